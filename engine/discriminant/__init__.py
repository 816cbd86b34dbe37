"""Discriminant analysis: a normal distribution for each class, with one shared covariance or with one each."""

from .linear import Directions, LinearDiscriminantAnalysis
from .quadratic import Normal, QuadraticDiscriminantAnalysis
from .scatter import Means, Scatter

__all__ = ["Directions", "LinearDiscriminantAnalysis", "Means", "Normal", "QuadraticDiscriminantAnalysis", "Scatter"]
