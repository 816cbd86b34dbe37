"""Gradient descent on a linear score. It is no topic: the regressions and the optimisers make views of it."""
