"""A decision tree in words and as a picture."""

from .names import Names
from .plot import BRANCH, TreePlot

__all__ = ["BRANCH", "Names", "TreePlot"]
