add_library(rastrum_python MODULE load.cpp)
# RPATH, unlike RUNPATH, comes before LD_LIBRARY_PATH.
set_target_properties(rastrum_python PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN;$ORIGIN/loaders")
target_link_options(rastrum_python PRIVATE LINKER:--disable-new-dtags LINKER:--as-needed)
target_link_libraries(rastrum_python PRIVATE ${CMAKE_DL_LIBS})
