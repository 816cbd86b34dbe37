"""The models to time, a module for each family."""
