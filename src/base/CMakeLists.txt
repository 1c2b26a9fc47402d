rastrum_layer(base Threads::Threads)
