add_library(gridkiln_core STATIC)
add_sources(gridkiln_core */*.cpp games/*/*.cpp)
target_include_directories(gridkiln_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(gridkiln_core SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${GIF_INCLUDE_DIRS} ${JPEG_INCLUDE_DIRS})
# The archive where there is one, since each shared library slows every start.
foreach(name deflate gif jpeg)
    find_library(${name}_archive NAMES lib${name}.a ${name} HINTS ${libraries_LIBRARY_DIRS} REQUIRED)
    target_link_libraries(gridkiln_core PUBLIC ${${name}_archive})
endforeach()
target_link_libraries(gridkiln_core PUBLIC fmt::fmt PkgConfig::libraries Threads::Threads nlohmann_json::nlohmann_json)
# SSSE3 alone is rare enough that the portable code serves it.
target_compile_definitions(gridkiln_core PUBLIC HWY_DISABLED_TARGETS=HWY_SSSE3)
# stb shifts negative numbers on purpose.
set_source_files_properties(imageio/stb.cpp PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=undefined")
