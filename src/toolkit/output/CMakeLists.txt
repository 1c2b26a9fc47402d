rastrum_toolkit_part(output rastrum_raster rastrum_ray rastrum_vector GIF::GIF TIFF::TIFF ZLIB::ZLIB tinyexr::tinyexr
                     PkgConfig::rastrum_isal)
target_include_directories(rastrum_output SYSTEM PRIVATE ${RASTRUM_HIGHWAY_HEADERS} ${RASTRUM_UTF8_HEADERS})
# At -O2, GCC vectorises only loops whose length it knows.
target_compile_options(rastrum_output PRIVATE -ftree-vectorize)
