rastrum_layer(jit rastrum_ir)
