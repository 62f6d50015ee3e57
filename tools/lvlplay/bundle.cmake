# Bakes the samples with the five build tools, and compiles the result into lvlplay.

set(GRIDKILN_BUNDLE "" CACHE FILEPATH "tools/bundle_files.cpp of a native build, for a build whose programs can't run here")
set(bundle ${GRIDKILN_BUNDLE})
if(NOT bundle)
    set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle_files.cpp)
    set(baked ${PROJECT_BINARY_DIR}/baked)
    find_program(GRIDKILN_MAKE NAMES gmake make mingw32-make REQUIRED)
    set(sample_files art levels sounds topdown platformer overworld)
    list(TRANSFORM sample_files REPLACE ".+" "${PROJECT_SOURCE_DIR}/samples/\\0/*")
    file(GLOB_RECURSE sample_files CONFIGURE_DEPENDS ${sample_files})
    add_custom_command(
        OUTPUT ${bundle}
        # Make can't name files under a path with spaces, so it works in a copy. A changed tool rebakes everything.
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${baked}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/samples ${baked}
        COMMAND ${CMAKE_COMMAND} -E env --unset=MAKEFLAGS --modify PATH=path_list_prepend:$<TARGET_FILE_DIR:lvlpack>
                ${GRIDKILN_MAKE} -s -C ${baked} OUT=bundle
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${baked}/bundle -DOUTPUT=${bundle} -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
        DEPENDS alphamerge tilegen worldgen rleencode lvlpack ${sample_files} ${PROJECT_SOURCE_DIR}/samples/Makefile
                ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
        COMMENT "Baking the samples"
        VERBATIM)
endif()
add_library(lvlplay_bundle OBJECT ${bundle})
target_link_libraries(lvlplay_bundle PRIVATE gridkiln_common)
target_link_libraries(lvlplay PRIVATE lvlplay_bundle)
