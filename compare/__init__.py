"""Every model on all chosen columns and the same folds: scores, a look inside each model, and things to take away."""
