rastrum_layer(engine rastrum_stages)
