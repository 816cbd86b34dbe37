"""Logistic regression and support vector machines."""
