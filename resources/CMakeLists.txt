add_layer(stepscope_demo)
