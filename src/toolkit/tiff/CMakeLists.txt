# libtiff for this project's own programs. The shared one links JBIG-KIT, which is under the GPL and so must stay out of
# the tarball and the wheel. With the static one, no_jbig.cpp takes the place of the only object that needs it.
pkg_check_modules(tiff REQUIRED libtiff-4)
find_library(RASTRUM_TIFF_ARCHIVE libtiff.a HINTS ${tiff_LIBDIR} REQUIRED)
list(REMOVE_ITEM tiff_STATIC_LIBRARIES tiff jbig)

add_library(rastrum_tiff STATIC no_jbig.cpp)
target_include_directories(rastrum_tiff SYSTEM PUBLIC ${tiff_INCLUDE_DIRS})
target_link_libraries(rastrum_tiff PUBLIC ${RASTRUM_TIFF_ARCHIVE} ${tiff_STATIC_LIBRARIES})
target_link_options(rastrum_tiff INTERFACE LINKER:--undefined=TIFFInitJBIG)
