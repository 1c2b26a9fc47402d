find_package(GIF REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PNG REQUIRED)
find_file(RASTRUM_CMYK_PROFILE default_cmyk.icc PATHS /usr/share/color/icc/ghostscript REQUIRED)

rastrum_tests(output Rastrum::render rastrum_tiff GIF::GIF PNG::PNG tinyexr::tinyexr)
target_compile_definitions(output_tests PRIVATE RASTRUM_CMYK_PROFILE="${RASTRUM_CMYK_PROFILE}")
