# CPack reads this once for each format.
set(components runtime)

if(CPACK_GENERATOR STREQUAL "DEB")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
        "A command that renders models and scenes, and an OpenGL driver for the CPU.
A program gets the driver only through `rastrum run` or `rastrum env`.")
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    # These are loaded when first used, so dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libembree3-3, libx11-6, libx11-xcb1, libxcb1, libxcb-shm0")
    # Neither the command nor OSMesa needs these loaders, but a program that uses EGL does.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libopengl0")
else()
    list(APPEND components bundle)
endif()

list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
set(CPACK_INSTALL_CMAKE_PROJECTS "")
foreach(component IN LISTS components)
    list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build} Rastrum ${component} /)
endforeach()
