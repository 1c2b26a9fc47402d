find_path(RASTRUM_TEST_MODELS glTF2 PATHS /usr/share/assimp/models REQUIRED)
# Pillow writes the pictures that the tests read.
find_program(RASTRUM_SYSTEM_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH REQUIRED)

rastrum_tests(model rastrum_model meshoptimizer::meshoptimizer)
target_compile_options(model_tests PRIVATE -O0)
target_compile_definitions(model_tests PRIVATE RASTRUM_TEST_MODELS="${RASTRUM_TEST_MODELS}"
                           RASTRUM_PYTHON="${RASTRUM_SYSTEM_PYTHON}")
add_dependencies(model_tests read-model read-picture)
