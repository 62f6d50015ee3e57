cmake_minimum_required(VERSION 3.21)
project(gridkiln VERSION 1.0.0 DESCRIPTION "Bakes assets and worlds for 2D games" LANGUAGES C CXX)

option(GRIDKILN_PLAYER "Build lvlplay, which needs SDL2" ON)
option(GRIDKILN_TESTS "Build the tests and benchmarks, which need Catch2 and libpng" OFF)
option(GRIDKILN_FUZZ "Build the fuzzers, which need clang" OFF)
option(GRIDKILN_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Only clang counts sign changes under -Wconversion in C++; coordinates are signed and index containers throughout.
add_compile_options(-Wall -Wextra -Wconversion $<$<COMPILE_LANGUAGE:CXX>:-Wno-sign-conversion>
                    $<$<BOOL:${GRIDKILN_WERROR}>:-Werror> -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 sees overlaps in every "text" + std::string (GCC bug 105329).
    add_compile_options(-Wno-restrict)
endif()
add_link_options(LINKER:--as-needed)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libhwy libisal libdeflate libzstd pugixml)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)

add_subdirectory(lib)
add_subdirectory(tools)
if(GRIDKILN_TESTS OR GRIDKILN_FUZZ)
    enable_testing()
    add_subdirectory(tests)
endif()
