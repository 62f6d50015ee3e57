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

add_executable(unit_tests)
add_sources(unit_tests support/*.cpp lib/*/*.cpp)
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE gridkiln_common Catch2::Catch2WithMain PNG::PNG)
target_compile_definitions(unit_tests PRIVATE GRIDKILN_SOURCE="${PROJECT_SOURCE_DIR}")
# Optimizing Catch2's macros any further takes longer than it saves.
target_compile_options(unit_tests PRIVATE -Og)
add_test(NAME unit COMMAND unit_tests --warn NoAssertions ~[corpus])
add_test(NAME unit_corpus COMMAND ${GRIDKILN_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/support/with_corpus.py
                                  $<TARGET_FILE:unit_tests> --warn NoAssertions [corpus])
set_tests_properties(unit_corpus PROPERTIES SKIP_RETURN_CODE 77)

add_library(replay_main OBJECT fuzz/replay/main.cpp)
target_link_libraries(replay_main PRIVATE gridkiln_common)
add_programs(fuzz replay replay_main)
foreach(name IN LISTS names)
    add_test(NAME replay_${name} COMMAND replay_${name} ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/${name})
endforeach()

# Runs the tests under PATH whose markers match MARKED. One skipped test makes CTest report them all as skipped.
function(add_pytest name marked path)
    add_test(NAME ${name} COMMAND ${GRIDKILN_PYTHON} -m pytest -q -m "${marked}" ${path})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT GRIDKILN_BIN=${PROJECT_BINARY_DIR}/bin SKIP_RETURN_CODE 77)
endfunction()

# So the tests that may be skipped are kept apart from those that always run.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py cli/test_*.py tools/test_*.py)
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    file(STRINGS ${script} marked_as_a_whole REGEX "^pytestmark")
    if(marked_as_a_whole)
        add_pytest(${name} "not corpus" ${script})
    else()
        add_pytest(${name} "not corpus and not unsanitized" ${script})
        list(APPEND mixed_scripts ${script})
    endif()
endforeach()
add_pytest(test_memory_use "unsanitized and not corpus" "${mixed_scripts}")
add_pytest(test_corpus corpus "${scripts}")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_programs(bench bench)
pkg_check_modules(peer_sdl IMPORTED_TARGET sdl2)
if(peer_sdl_FOUND)
    target_link_libraries(bench_blit PRIVATE PkgConfig::peer_sdl)
else()
    set_target_properties(bench_blit PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
