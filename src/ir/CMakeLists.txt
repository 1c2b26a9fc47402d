rastrum_layer(ir rastrum_base)
# Kernels run with every exception masked. Saying so lets the compiler vectorise the interpreter's rounding.
target_compile_options(rastrum_ir PRIVATE -fno-trapping-math)
