include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

find_package(glm REQUIRED)
find_package(Freetype REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(rastrum_lcms2 REQUIRED IMPORTED_TARGET GLOBAL lcms2)
# Only headers are used of these two, so programs that link the toolkit need neither.
find_path(RASTRUM_HIGHWAY_HEADERS hwy/highway.h REQUIRED)
find_path(RASTRUM_UTF8_HEADERS utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

rastrum_layer(toolkit glm::glm)
add_library(Rastrum::toolkit ALIAS rastrum_toolkit)
target_compile_features(rastrum_toolkit PUBLIC cxx_std_20)
# Packing a Vec2's two halves into one register goes through memory, and stalls the loops that build outlines.
target_compile_options(rastrum_toolkit PRIVATE $<$<CONFIG:Release>:-O2> -fno-tree-slp-vectorize)
target_include_directories(rastrum_toolkit PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(rastrum_toolkit SYSTEM PRIVATE ${RASTRUM_HIGHWAY_HEADERS} ${RASTRUM_UTF8_HEADERS})
target_link_libraries(rastrum_toolkit PRIVATE rastrum_base Freetype::Freetype PNG::PNG JPEG::JPEG
                                              PkgConfig::rastrum_lcms2)

set_target_properties(rastrum_toolkit PROPERTIES EXPORT_NAME toolkit)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/Rastrum)
write_basic_package_version_file(RastrumConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS rastrum_toolkit rastrum_base EXPORT RastrumTargets
        ARCHIVE COMPONENT toolkit
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/rastrum TYPE INCLUDE COMPONENT toolkit)
install(EXPORT RastrumTargets NAMESPACE Rastrum:: DESTINATION ${package_directory} COMPONENT toolkit)
install(FILES RastrumConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/RastrumConfigVersion.cmake
        DESTINATION ${package_directory} COMPONENT toolkit)
install(FILES text/HERSHEY.txt TYPE DOC COMPONENT toolkit)

# Rastrum::render brings all the 3D parts, each of which is a directory here with a CMakeLists.txt.
add_library(rastrum_render INTERFACE)
add_library(Rastrum::render ALIAS rastrum_render)
set_target_properties(rastrum_render PROPERTIES EXPORT_NAME render)
install(TARGETS rastrum_render EXPORT RastrumRenderTargets)

# rastrum_toolkit_part(NAME DEPENDENCY...): the library rastrum_NAME, from the sources under the calling directory. It
# links the scene model, and the dependencies privately. A dependencies.cmake there finds their packages, both for this
# build and for a project that uses the installed library.
macro(rastrum_toolkit_part name)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/dependencies.cmake)
        include(${CMAKE_CURRENT_SOURCE_DIR}/dependencies.cmake)
        install(FILES dependencies.cmake DESTINATION ${package_directory}/parts RENAME ${name}.cmake COMPONENT toolkit)
    endif()
    rastrum_layer(${name} rastrum_toolkit)
    if(NOT "${name}" STREQUAL "scene")
        target_link_libraries(rastrum_${name} PUBLIC rastrum_scene)
    endif()
    target_link_libraries(rastrum_${name} PRIVATE rastrum_base ${ARGN})
    target_compile_options(rastrum_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
    target_link_libraries(rastrum_render INTERFACE rastrum_${name})
    set_target_properties(rastrum_${name} PROPERTIES EXPORT_NAME ${name})
    # Optional, so that the 2D library can be built and installed alone.
    install(TARGETS rastrum_${name} EXPORT RastrumRenderTargets ARCHIVE COMPONENT toolkit OPTIONAL)
endmacro()

file(GLOB toolkit_parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part IN LISTS toolkit_parts)
    cmake_path(GET part PARENT_PATH directory)
    add_subdirectory(${directory})
endforeach()
install(EXPORT RastrumRenderTargets NAMESPACE Rastrum:: DESTINATION ${package_directory} COMPONENT toolkit)
