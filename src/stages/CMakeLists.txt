rastrum_layer(stages rastrum_jit)
