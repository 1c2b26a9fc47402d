rastrum_tests(osmesa OSMesa ${CMAKE_DL_LIBS})
