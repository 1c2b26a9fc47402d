# Process habits, application mistakes and oversized shaders. `run` gives each probe a process, and judges how it ends.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(robustness_probes ${sources})
target_include_directories(robustness_probes PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(robustness_probes PRIVATE -O1)
target_link_libraries(robustness_probes PRIVATE EGL OpenGL Threads::Threads)
set_target_properties(robustness_probes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
rastrum_unite(robustness_probes ${sources})
