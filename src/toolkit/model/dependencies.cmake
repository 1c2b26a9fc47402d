find_package(meshoptimizer REQUIRED GLOBAL)
find_package(simdjson REQUIRED GLOBAL)
