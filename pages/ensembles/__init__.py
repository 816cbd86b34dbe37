"""Bagging, boosting and stacking."""
