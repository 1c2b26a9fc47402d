rastrum_tests(ray rastrum_ray)
