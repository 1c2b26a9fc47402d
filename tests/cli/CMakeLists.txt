rastrum_tests(cli)
target_compile_definitions(cli_tests PRIVATE RASTRUM_BUILD="${PROJECT_BINARY_DIR}" RASTRUM_VERSION="${PROJECT_VERSION}")
add_dependencies(cli_tests rastrum)
