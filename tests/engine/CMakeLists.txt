rastrum_tests(engine rastrum_engine)

# The instruction set and the number of threads are chosen once for a process.
add_test(NAME engine_on_portable COMMAND engine_tests)
add_test(NAME engine_on_avx2_with_7_threads COMMAND engine_tests)
set_tests_properties(engine_on_portable PROPERTIES ENVIRONMENT "RASTRUM_ISA=portable;RASTRUM_THREADS=1")
set_tests_properties(engine_on_avx2_with_7_threads PROPERTIES ENVIRONMENT "RASTRUM_ISA=avx2;RASTRUM_THREADS=7")
