add_library(gridkiln_common STATIC)
add_sources(gridkiln_common common/*.cpp)
target_include_directories(gridkiln_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gridkiln_common PUBLIC gridkiln_core PRIVATE CLI11::CLI11)
target_compile_definitions(gridkiln_common PRIVATE GRIDKILN_VERSION="${PROJECT_VERSION}")

add_library(gridkiln_main OBJECT main.cpp)
target_link_libraries(gridkiln_main PUBLIC gridkiln_common)

# Builds the program NAME from the folder of that name.
function(add_tool name)
    add_library(${name}_commands OBJECT)
    add_sources(${name}_commands ${name}/*.cpp)
    target_link_libraries(${name}_commands PUBLIC gridkiln_common)
    add_executable(${name})
    target_link_libraries(${name} PRIVATE ${name}_commands gridkiln_main)
    if(WIN32)
        target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/lib/platform/windows/program.rc)
        # As deep a stack as on Linux, and no date, so that a build gives the same bytes.
        target_link_options(${name} PRIVATE LINKER:--stack,8388608,--no-insert-timestamp)
    endif()
    # On Linux the player needs the system's own SDL2, which knows its display and sound.
    if(GRIDKILN_STATIC AND name STREQUAL lvlplay AND NOT WIN32)
        target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc)
    elseif(GRIDKILN_STATIC)
        target_link_options(${name} PRIVATE -static)
    endif()
endfunction()

set(programs alphamerge tilegen worldgen rleencode lvlpack)
foreach(name IN LISTS programs)
    add_tool(${name})
endforeach()

if(GRIDKILN_PLAYER)
    find_package(SDL2 REQUIRED)
    add_tool(lvlplay)
    target_link_libraries(lvlplay_commands PUBLIC SDL2::SDL2)
    include(lvlplay/bundle.cmake)
    list(APPEND programs lvlplay)
endif()
set(programs ${programs} PARENT_SCOPE)

# Loading the C++ library would be a fifth of alphamerge's time on a sprite sheet.
include(CheckLinkerFlag)
check_linker_flag(CXX -static-libstdc++ GRIDKILN_HAS_STATIC_LIBSTDCXX)
if(GRIDKILN_HAS_STATIC_LIBSTDCXX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_link_options(alphamerge PRIVATE -static-libstdc++ -static-libgcc)
    # As one unit, this would make every program load the libraries that only maps need.
    set_target_properties(gridkiln_common PROPERTIES UNITY_BUILD OFF)
endif()
