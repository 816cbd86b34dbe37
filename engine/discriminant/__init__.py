"""Discriminant analysis: a normal distribution for each class, with one shared covariance or with one each."""

from .fisher import Cut, Direction, criterion, fisher_steps
from .linear import Directions, LinearDiscriminantAnalysis
from .quadratic import Normal, QuadraticDiscriminantAnalysis
from .scatter import Means, Scatter

__all__ = [
    "Cut",
    "Direction",
    "Directions",
    "LinearDiscriminantAnalysis",
    "Means",
    "Normal",
    "QuadraticDiscriminantAnalysis",
    "Scatter",
    "criterion",
    "fisher_steps",
]
