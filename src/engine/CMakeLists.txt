rastrum_layer(engine rastrum_stages)

# The kernels say which loops to unroll. At -O3 every loop is, and they take five times as long to compile.
set_source_files_properties(tile/kernels.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
# With a check on every access as well, optimising them takes minutes.
if(RASTRUM_SANITIZE)
    set_source_files_properties(tile/kernels.cpp PROPERTIES COMPILE_OPTIONS
                                "-O0;$<$<BOOL:${RASTRUM_FUZZ}>:-fno-sanitize=fuzzer-no-link,undefined>")
endif()
