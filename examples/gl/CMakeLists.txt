# Ordinary OpenGL programs: they link the system's libGL, and `rastrum run` decides which driver answers.
set(OpenGL_GL_PREFERENCE LEGACY)
find_package(OpenGL REQUIRED)
find_package(GLUT REQUIRED)
find_package(PNG REQUIRED)

add_library(example_support STATIC example.cpp)
target_link_libraries(example_support PUBLIC GLUT::GLUT OpenGL::GLU OpenGL::GL PRIVATE PNG::PNG)
target_compile_options(example_support PUBLIC -O1)
add_custom_target(gl_examples)

file(GLOB programs CONFIGURE_DEPENDS *.cpp)
list(FILTER programs EXCLUDE REGEX /example.cpp$)
foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE example_support)
    set_target_properties(example_${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
    add_dependencies(gl_examples example_${name})
endforeach()
