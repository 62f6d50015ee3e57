set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Makes the program PREFIX_NAME of each FOLDER/NAME.cpp, and lists the names in `names`.
function(add_programs folder prefix)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    set(names)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_executable(${prefix}_${name} ${source})
        target_include_directories(${prefix}_${name} PRIVATE .)
        target_link_libraries(${prefix}_${name} PRIVATE gridkiln_common ${ARGN})
        list(APPEND names ${name})
    endforeach()
    set(names ${names} PARENT_SCOPE)
endfunction()

if(GRIDKILN_FUZZ)
    add_programs(fuzz fuzz -fsanitize=fuzzer)
    return()
endif()

find_package(Catch2 REQUIRED)
find_package(PNG REQUIRED)
# The system's Python is the one that the system's pytest, Pillow and numpy belong to.
find_program(GRIDKILN_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp lib/*/*.cpp tools/*.cpp)
add_executable(unit_tests ${sources})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE gridkiln_common Catch2::Catch2WithMain PNG::PNG)
target_compile_definitions(unit_tests PRIVATE GRIDKILN_SOURCE="${PROJECT_SOURCE_DIR}")
# Optimizing Catch2's macros takes longer than it saves.
target_compile_options(unit_tests PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
target_precompile_headers(unit_tests PRIVATE support/catch.hpp <filesystem> <functional> <map> <mutex> <set> <span>)
add_test(NAME unit COMMAND unit_tests --warn NoAssertions)

add_library(replay_main OBJECT fuzz/replay/main.cpp)
target_link_libraries(replay_main PRIVATE gridkiln_common)
add_programs(fuzz replay replay_main)
foreach(name IN LISTS names)
    add_test(NAME replay_${name} COMMAND replay_${name} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/${name})
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py cli/test_*.py tools/test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${name} COMMAND ${GRIDKILN_PYTHON} -m pytest -q ${script})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT GRIDKILN_BIN=${PROJECT_BINARY_DIR}/bin)
endforeach()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_programs(bench bench)
