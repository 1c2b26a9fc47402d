rastrum_tests(engine rastrum_engine)
