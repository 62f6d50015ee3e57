add_library(gridkiln_platform STATIC)
target_include_directories(gridkiln_platform PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(gridkiln_platform PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
if(WIN32)
    enable_language(RC)
    add_sources(gridkiln_platform platform/windows/*.cpp)
    target_compile_definitions(gridkiln_platform PUBLIC NOMINMAX WIN32_LEAN_AND_MEAN)
    target_link_libraries(gridkiln_platform PUBLIC shlwapi)
    target_link_options(gridkiln_platform INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
else()
    add_sources(gridkiln_platform platform/posix/*.cpp)
endif()

add_library(gridkiln_core STATIC)
add_sources(gridkiln_core */*.cpp games/*/*.cpp)
target_include_directories(gridkiln_core SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${GIF_INCLUDE_DIRS} ${JPEG_INCLUDE_DIRS}
                           ${webp_INCLUDE_DIRS} PUBLIC ${highway_INCLUDE_DIRS})
# The archive where there is one, since each shared library slows every start.
list(FILTER webp_STATIC_LIBRARIES INCLUDE REGEX webp|sharpyuv)
foreach(name hwy deflate gif jpeg ${webp_STATIC_LIBRARIES})
    find_library(${name}_archive NAMES lib${name}.a ${name} REQUIRED NO_CACHE
                 HINTS ${highway_LIBRARY_DIRS} ${libraries_LIBRARY_DIRS} ${webp_LIBRARY_DIRS})
    target_link_libraries(gridkiln_core PUBLIC ${${name}_archive})
endforeach()
# For the same reason a release has fmt compiled in. The builds that only check the code compile sooner without.
target_link_libraries(gridkiln_core PUBLIC $<IF:$<CONFIG:Release>,fmt::fmt-header-only,fmt::fmt> PkgConfig::libraries
                      gridkiln_platform nlohmann_json::nlohmann_json)
if(GRIDKILN_ISAL AND isal_FOUND)
    target_sources(gridkiln_core PRIVATE imageio/streams/isal.cpp)
    target_link_libraries(gridkiln_core PUBLIC PkgConfig::isal)
else()
    find_package(ZLIB REQUIRED)
    target_sources(gridkiln_core PRIVATE imageio/streams/zlib.cpp)
    target_link_libraries(gridkiln_core PUBLIC ZLIB::ZLIB)
endif()
# libtiff's archive would bring in a codec under the GPL, so tiff_file.cpp loads the shared library when it is needed.
target_include_directories(gridkiln_core SYSTEM PRIVATE ${tiff_INCLUDE_DIRS})
list(GET tiff_LINK_LIBRARIES 0 tiff_library)
file(REAL_PATH ${tiff_library} tiff_library)
if(tiff_library MATCHES "libtiff\\.so\\.([0-9]+)")
    target_compile_definitions(gridkiln_core PRIVATE GRIDKILN_TIFF_SONAME="${CMAKE_MATCH_0}")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libtiff${CMAKE_MATCH_1} PARENT_SCOPE)
else()
    # glibc's math archive works only in a program that is all static, and the compiler adds the right one itself.
    list(FILTER tiff_LINK_LIBRARIES EXCLUDE REGEX "/libm\\.a$")
    target_link_libraries(gridkiln_core PUBLIC ${tiff_LINK_LIBRARIES})
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    # The kernels keep vectors in arrays, which SVE's can't be, and every such CPU has NEON.
    target_compile_definitions(gridkiln_core PUBLIC HWY_DISABLED_TARGETS=HWY_SVE+HWY_SVE2+HWY_SVE_256+HWY_SVE2_128)
else()
    # SSSE3 alone is rare enough that the portable code serves it.
    target_compile_definitions(gridkiln_core PUBLIC HWY_DISABLED_TARGETS=HWY_SSSE3)
endif()
# stb shifts negative numbers on purpose.
set_source_files_properties(imageio/stb.cpp PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=undefined")
