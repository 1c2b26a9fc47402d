rastrum_tests(base rastrum_base)
