"""Gradient descent on a linear score. It is no topic: linear and logistic regression each make a view of it."""
