"""Between labs and models: the model that a view fits, and the lab that works a model from Python."""
