# A game's own CMake project, which bakes its levels into a header and compiles them in.

cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)
find_package(gridkiln 1.0 REQUIRED)

set(LEVELS ${CMAKE_CURRENT_SOURCE_DIR}/../levels CACHE PATH "The folder of levels")

# CMake 3.25 drops the escape from a # when it rewrites a depfile for Ninja, which then rebuilds every time. This hands
# Ninja the file as it is. With no # in your names, or in a subdirectory, leave it out.
cmake_policy(SET CMP0116 OLD)

# The depfile lists the folder, every level in it and the legend, so none of them needs naming here.
add_custom_command(
    OUTPUT game.h
    COMMAND gridkiln::lvlpack pack ${LEVELS} --legend ${LEVELS}/legend.json -o game.h --depfile game.d
    DEPFILE game.d
    VERBATIM)

add_executable(game ../c/print_level.c game.h)
target_include_directories(game PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(game PRIVATE gridkiln::runtime)
