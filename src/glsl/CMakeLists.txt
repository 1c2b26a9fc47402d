rastrum_layer(glsl rastrum_ir)
