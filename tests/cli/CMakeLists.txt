find_program(RASTRUM_MPIRUN NAMES mpirun.openmpi mpirun REQUIRED)

rastrum_tests(cli Rastrum::toolkit)
target_compile_definitions(cli_tests PRIVATE RASTRUM_BUILD="${PROJECT_BINARY_DIR}" RASTRUM_VERSION="${PROJECT_VERSION}"
                                             RASTRUM_MPIRUN="${RASTRUM_MPIRUN}")
add_dependencies(cli_tests rastrum rastrum-render)
