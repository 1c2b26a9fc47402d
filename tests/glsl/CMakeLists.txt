set(RASTRUM_PIGLIT /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/piglit CACHE PATH "Where piglit is installed")
rastrum_tests(glsl rastrum_glsl rastrum_jit)
target_compile_definitions(glsl_tests PRIVATE RASTRUM_PIGLIT="${RASTRUM_PIGLIT}")

if(RASTRUM_FUZZ)
    add_subdirectory(fuzz)
endif()
