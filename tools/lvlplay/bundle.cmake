# Bakes the samples with the five build tools, and compiles the result into lvlplay.

find_program(GRIDKILN_MAKE NAMES gmake make REQUIRED)
set(baked ${PROJECT_BINARY_DIR}/baked)
file(GLOB_RECURSE sample_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/art/* ${PROJECT_SOURCE_DIR}/samples/levels/*
     ${PROJECT_SOURCE_DIR}/samples/sounds/* ${PROJECT_SOURCE_DIR}/samples/topdown/* ${PROJECT_SOURCE_DIR}/samples/platformer/*
     ${PROJECT_SOURCE_DIR}/samples/overworld/*)
add_custom_command(
    OUTPUT bundle_files.cpp
    # Make can't name files under a path with spaces, so it works in a copy. A changed tool rebakes everything.
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${baked}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/samples ${baked}
    COMMAND ${CMAKE_COMMAND} -E env --unset=MAKEFLAGS "PATH=$<TARGET_FILE_DIR:lvlpack>:$ENV{PATH}"
            ${GRIDKILN_MAKE} -s -C ${baked} OUT=bundle
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${baked}/bundle -DOUTPUT=bundle_files.cpp -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
    DEPENDS alphamerge tilegen worldgen rleencode lvlpack ${sample_files} ${PROJECT_SOURCE_DIR}/samples/Makefile
            ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
    COMMENT "Baking the samples"
    VERBATIM)
add_library(lvlplay_bundle OBJECT ${CMAKE_CURRENT_BINARY_DIR}/bundle_files.cpp)
target_link_libraries(lvlplay_bundle PRIVATE gridkiln_common)
target_link_libraries(lvlplay PRIVATE lvlplay_bundle)
