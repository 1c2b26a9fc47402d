find_program(RASTRUM_RSVG_CONVERT rsvg-convert REQUIRED)

rastrum_tests(renderers rastrum_raster rastrum_ray rastrum_vector rastrum_output)
target_compile_definitions(renderers_tests PRIVATE RASTRUM_RSVG_CONVERT="${RASTRUM_RSVG_CONVERT}")
