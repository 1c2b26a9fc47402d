rastrum_tests(jit rastrum_jit)
