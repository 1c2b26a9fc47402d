rastrum_tests(stages rastrum_engine)
