"""An exercise, from its typed givens to the solution that is handed in."""
