# The build's bin, lib and libexec are installed as they are, under a folder that no loader searches. So everything finds
# its neighbours as it does in the build, and no program gets the driver unasked.
set(home lib/rastrum)
set(bundle lib/bundled)

set(commands rastrum rastrum-render rastrum-view)
set(helpers read-model read-picture)
install(TARGETS ${commands} DESTINATION ${home}/bin COMPONENT runtime)
install(TARGETS ${helpers} DESTINATION ${home}/libexec/rastrum COMPONENT runtime)
install(TARGETS rastrum_core EGL_rastrum GLX_rastrum LIBRARY DESTINATION ${home}/lib COMPONENT runtime NAMELINK_SKIP)
install(TARGETS OSMesa DESTINATION ${home}/lib COMPONENT runtime)
install(FILES ${PROJECT_BINARY_DIR}/lib/libOSMesa.so.6 ${PROJECT_BINARY_DIR}/lib/rastrum_egl.json
        DESTINATION ${home}/lib COMPONENT runtime)

set(notices share/doc/rastrum)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${notices} RENAME copyright COMPONENT runtime)
install(FILES ${PROJECT_SOURCE_DIR}/src/toolkit/text/HERSHEY.txt DESTINATION ${notices} COMPONENT runtime)

# A wheel can hold no links, and pip makes its command.
if(NOT SKBUILD)
    file(CREATE_LINK ../${home}/bin/rastrum ${CMAKE_CURRENT_BINARY_DIR}/rastrum SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/rastrum DESTINATION bin COMPONENT runtime)
endif()

# Unlike RUNPATH, the older RPATH also serves the libraries' own libraries, so none of the bundled ones needs patching.
function(rastrum_search_bundle way_home)
    foreach(program IN LISTS ARGN)
        set_target_properties(${program} PROPERTIES INSTALL_RPATH $ORIGIN/${way_home}/${bundle}
                              INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
        target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
    endforeach()
endfunction()
rastrum_search_bundle(.. rastrum-render rastrum-view)
rastrum_search_bundle(../.. ${helpers})

# The components `bundle` and `python` are installed only by name, for the tarball and the wheel.
install(TARGETS rastrum_python DESTINATION ${home}/lib COMPONENT python EXCLUDE_FROM_ALL)
find_library(RASTRUM_EMBREE_LIBRARY libembree3.so.3 REQUIRED)
find_path(RASTRUM_GLVND_FOLDER libGLdispatch.so.0 PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
set(programs ${commands} ${helpers})
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>")
install(CODE "set(CMAKE_OBJDUMP [[${CMAKE_OBJDUMP}]])
              set(notices ${notices})
              include([[${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake]])" ALL_COMPONENTS)
# What is compiled into the programs needs its notice however they are installed.
set(compiled_in glm/glm.hpp hwy/highway.h utf8cpp/utf8.h xbyak/xbyak.h)
list(TRANSFORM compiled_in PREPEND /usr/include/)
install(CODE "rastrum_bundle_notices(${compiled_in} /usr/share/khronos-api/gl.xml [[${RASTRUM_TIFF_ARCHIVE}]])"
        COMPONENT runtime)
install(CODE "rastrum_bundle_dependencies(${home}/${bundle} [[${programs}]] [[${RASTRUM_EMBREE_LIBRARY}]])"
        COMPONENT bundle EXCLUDE_FROM_ALL)
install(CODE "rastrum_bundle_loaders(${home}/lib/loaders [[${RASTRUM_GLVND_FOLDER}]])" COMPONENT python EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/formats.cmake)
set(CPACK_PACKAGE_NAME rastrum)
set(CPACK_PACKAGE_CONTACT "The Rastrum authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "3D graphics for machines with no GPU")
set(CPACK_PACKAGE_FILE_NAME rastrum-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
