find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_file(RASTRUM_GL_XML gl.xml PATHS /usr/share/khronos-api REQUIRED DOC "Khronos's registry of the OpenGL API")

rastrum_layer(gl rastrum_engine rastrum_glsl)

# The generator looks through the sources for commands, and rewrites only the files that change.
set(generated ${PROJECT_BINARY_DIR}/generated/gl)
set(generated_files dispatch.h dispatch.cpp entry_points.cpp entry_point_list.inc enumerant_lists.inc
    extension_list.inc)
list(TRANSFORM generated_files PREPEND ${generated}/)
file(GLOB_RECURSE generator_inputs CONFIGURE_DEPENDS *.cpp *.py)
add_custom_command(
    OUTPUT ${generated}/stamp
    BYPRODUCTS ${generated_files}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generator/generate.py
            ${RASTRUM_GL_XML} ${CMAKE_CURRENT_SOURCE_DIR} ${generated}
    COMMAND ${CMAKE_COMMAND} -E touch ${generated}/stamp
    DEPENDS ${generator_inputs} extensions.txt ${RASTRUM_GL_XML}
    COMMENT "Generating the OpenGL entry points")
add_custom_target(rastrum_gl_generated DEPENDS ${generated}/stamp)

add_dependencies(rastrum_gl rastrum_gl_generated)
target_sources(rastrum_gl PRIVATE ${generated}/dispatch.cpp ${generated}/entry_points.cpp)
target_include_directories(rastrum_gl PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/generated>)
target_compile_definitions(rastrum_gl PRIVATE RASTRUM_VERSION="${PROJECT_VERSION}")

# Branchy code gains nothing from -O3 but size. The loops over pixels that should be vectorised say so.
target_compile_options(rastrum_gl PRIVATE -fopenmp-simd $<$<CONFIG:Release>:-O2>)
