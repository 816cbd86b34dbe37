"""A decision tree in words and as a picture."""

from .names import Names
from .plot import BRANCH, TreePlot, unopened

__all__ = ["BRANCH", "Names", "TreePlot", "unopened"]
