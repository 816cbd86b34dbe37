"""Nearest neighbours: a prediction is the vote, or the mean, of the k closest training rows."""

from .cells import Cells, SearchCost
from .models import KNeighborsClassifier, KNeighborsRegressor, Neighborhood
from .vote import Stored

__all__ = ["Cells", "KNeighborsClassifier", "KNeighborsRegressor", "Neighborhood", "SearchCost", "Stored"]
