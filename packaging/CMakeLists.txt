# What is installed, and the packages made of it. The C++ library is internal and is left out.

if(WIN32)
    # Whoever unpacks the zip sees the README at once.
    set(CMAKE_INSTALL_DOCDIR .)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridkiln)

add_library(runtime INTERFACE)
target_include_directories(runtime INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS ${programs} runtime EXPORT gridkiln)
install(EXPORT gridkiln NAMESPACE gridkiln:: FILE gridkilnConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(gridkilnConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridkilnConfigVersion.cmake DESTINATION ${package_dir})

# Make looks for an included file where C looks for a header.
install(FILES gridkiln.mk ../lib/runtime/gridkiln_rle.h ../lib/runtime/gridkiln_lvp.h TYPE INCLUDE)
install(DIRECTORY ../samples DESTINATION ${CMAKE_INSTALL_DATADIR}/gridkiln PATTERN out EXCLUDE PATTERN baked EXCLUDE
        PATTERN .godot EXCLUDE PATTERN node_modules EXCLUDE)
install(DIRECTORY ../docs TYPE DOC)
install(FILES ../README.md ../LICENSE TYPE DOC)
if(WIN32)
    # Windows has no man, so the pages go as HTML.
    find_program(GRIDKILN_MANDOC mandoc)
    file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/man/*)
    if(GRIDKILN_MANDOC)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
        foreach(page IN LISTS pages)
            cmake_path(GET page STEM name)
            execute_process(COMMAND ${GRIDKILN_MANDOC} -Thtml -Oman=%N.html ${page} COMMAND_ERROR_IS_FATAL ANY
                            OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/${name}.html)
            install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.html DESTINATION manual)
        endforeach()
    endif()
else()
    foreach(section 1 5 7)
        install(DIRECTORY ../man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section} FILES_MATCHING PATTERN *.${section})
    endforeach()
endif()
# The terms of the libraries that `./dev package` built into the programs.
if(GRIDKILN_STATIC)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/libraries/licenses TYPE DOC OPTIONAL)
endif()

# Each program's completions come from its own flag definitions, so the build must be able to run it.
if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_library(completions_main OBJECT ../tools/completions.cpp)
    target_link_libraries(completions_main PUBLIC gridkiln_common)
    foreach(name IN LISTS programs)
        add_executable(complete_${name})
        target_link_libraries(complete_${name} PRIVATE ${name}_commands completions_main $<TARGET_NAME_IF_EXISTS:${name}_bundle>)
        set(made ${CMAKE_CURRENT_BINARY_DIR}/completions)
        add_custom_command(TARGET complete_${name} POST_BUILD COMMAND complete_${name} ${made} VERBATIM)
        install(FILES ${made}/${name} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
        install(FILES ${made}/_${name} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
        install(FILES ${made}/${name}.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
    endforeach()
endif()

set(CPACK_GENERATOR DEB TGZ)
string(TOLOWER gridkiln-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The gridkiln maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Command-line tools for alpha channels, terrain sets, worlds, sprites and level packs,
and a player for what they make.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "make, tiled")
include(CPack)
