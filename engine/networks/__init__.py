"""Feed-forward networks, trained by backpropagation."""

from .models import MLPClassifier, MLPRegressor

__all__ = ["MLPClassifier", "MLPRegressor"]
