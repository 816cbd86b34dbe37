"""Least squares, and what it assumes."""
