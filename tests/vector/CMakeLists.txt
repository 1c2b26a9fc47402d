find_program(RASTRUM_RSVG_CONVERT rsvg-convert REQUIRED)

rastrum_tests(vector rastrum_vector rastrum_output rastrum_ray)
target_compile_definitions(vector_tests PRIVATE RASTRUM_RSVG_CONVERT="${RASTRUM_RSVG_CONVERT}")
