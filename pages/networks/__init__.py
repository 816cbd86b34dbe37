"""Learning by small steps: optimisers, the perceptron and backpropagation."""
