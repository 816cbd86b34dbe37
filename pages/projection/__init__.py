"""Fewer columns: the directions that keep the variance, or that part the classes."""
