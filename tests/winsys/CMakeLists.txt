add_executable(draw_scene scene/draw_scene.cpp)
target_link_libraries(draw_scene PRIVATE gl_test_support)
set_target_properties(draw_scene PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

rastrum_tests(winsys gl_test_support X11 ${CMAKE_DL_LIBS})
target_compile_definitions(winsys_tests PRIVATE RASTRUM_BUILD="${PROJECT_BINARY_DIR}")
add_dependencies(winsys_tests rastrum draw_scene)

# These choose their libraries differently, so each is a program of its own.
add_subdirectory(beside_mesa)
add_subdirectory(osmesa)
