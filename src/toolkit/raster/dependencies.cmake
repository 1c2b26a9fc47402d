find_package(meshoptimizer REQUIRED GLOBAL)
