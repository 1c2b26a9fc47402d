rastrum_tests(ir rastrum_jit)
