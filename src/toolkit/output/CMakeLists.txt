rastrum_toolkit_part(output rastrum_raster rastrum_ray rastrum_vector GIF::GIF ZLIB::ZLIB tinyexr::tinyexr
                     PkgConfig::rastrum_isal $<BUILD_INTERFACE:rastrum_tiff> $<INSTALL_INTERFACE:TIFF::TIFF>)
target_include_directories(rastrum_output SYSTEM PRIVATE ${RASTRUM_UTF8_HEADERS})
# At -O2, GCC vectorises only loops whose length it knows.
target_compile_options(rastrum_output PRIVATE -ftree-vectorize)
