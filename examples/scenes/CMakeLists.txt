add_executable(scene_from_code from_code.cpp)
target_compile_options(scene_from_code PRIVATE -O0)
target_link_libraries(scene_from_code PRIVATE Rastrum::render)
set_target_properties(scene_from_code PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME scenes.from_code COMMAND scene_from_code)

file(GLOB scenes CONFIGURE_DEPENDS *.yaml)
foreach(scene IN LISTS scenes)
    cmake_path(GET scene STEM name)
    add_test(NAME scenes.${name}
             COMMAND ${CMAKE_COMMAND} -DRASTRUM=$<TARGET_FILE:rastrum-render> -DSCENE=${scene} -DNAME=${name}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
endforeach()
