"""The terms that the searches for merges share. Each search finds all merges ahead, in an order of its own."""

from collections.abc import Callable
from typing import Any

from ..arrays import Floats, Labels

Link = tuple[int, int, float]  # a merge: a row of one cluster, a row of the other, and the clusters' distance
Metric = Callable[[Any, Labels], Floats]  # from one row to several

MOST_TREE_COLUMNS = 5  # with more, a KD-tree is no help
