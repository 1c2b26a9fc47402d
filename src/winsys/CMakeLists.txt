# The driver's libraries find each other beside themselves, wherever the folder is moved.
function(rastrum_driver_library name soversion)
    add_library(${name} SHARED ${ARGN})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/generated)
    target_link_options(${name} PRIVATE LINKER:--as-needed LINKER:--gc-sections LINKER:-Bsymbolic LINKER:-O1)
    set_target_properties(${name} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
    if(NOT soversion STREQUAL "")
        set_target_properties(${name} PROPERTIES SOVERSION ${soversion})
    endif()
endfunction()

# The core is never unloaded: its workers and its hooks in Xlib outlive the door that brought it in.
file(GLOB sources CONFIGURE_DEPENDS *.cpp egl/*.cpp glx/*.cpp osmesa/*.cpp x11/*.cpp)
rastrum_driver_library(rastrum_core "" ${sources})
rastrum_unite(rastrum_core ${sources})
target_compile_options(rastrum_core PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(rastrum_core PRIVATE rastrum_gl ${CMAKE_DL_LIBS})
target_compile_definitions(rastrum_core PRIVATE GL_GLEXT_PROTOTYPES RASTRUM_VERSION_MAJOR=${PROJECT_VERSION_MAJOR}
    RASTRUM_VERSION_MINOR=${PROJECT_VERSION_MINOR} RASTRUM_VERSION_PATCH=${PROJECT_VERSION_PATCH})
target_link_options(rastrum_core PRIVATE LINKER:-z,nodelete LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/core.map)
# A sanitizer's runtime comes from the program, and must see every allocation and exception.
if(NOT RASTRUM_SANITIZE)
    target_link_options(rastrum_core PRIVATE -static-libstdc++ -static-libgcc LINKER:-z,defs)
endif()
set_target_properties(rastrum_core PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/core.map)

function(rastrum_door name soversion source)
    rastrum_driver_library(${name} ${soversion} ${source})
    target_compile_options(${name} PRIVATE -fno-exceptions)
    target_link_libraries(${name} PRIVATE rastrum_core)
endfunction()

rastrum_door(EGL_rastrum 0 doors/egl.cpp)
rastrum_door(GLX_rastrum 0 doors/glx.cpp)
rastrum_door(OSMesa 8 doors/osmesa.cpp)
add_dependencies(OSMesa rastrum_gl_generated)
add_custom_command(TARGET OSMesa POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink libOSMesa.so.8 ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libOSMesa.so.6)
configure_file(doors/rastrum_egl.json ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/rastrum_egl.json COPYONLY)

add_custom_target(driver)
add_dependencies(driver EGL_rastrum GLX_rastrum OSMesa)
