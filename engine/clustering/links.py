"""The terms that the searches for merges share. Each search finds all merges ahead, in an order of its own."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats, Ints, Labels
from ..threads import WORKERS

Link = tuple[int, int, float]  # a merge: a row of one cluster, a row of the other, and the clusters' distance
Metric = Callable[[Any, Labels], Floats]  # from one row to several

MOST_TREE_COLUMNS = 5  # with more, a KD-tree is no help
_MOST_FOR_ONE_THREAD = 1500  # rows
_BLOCK = 16_384  # rows looked up at once


def nearest_few(X: Floats, count: int, p: float = 2) -> tuple[Floats, Ints]:
    """The distances from each row to its `count` nearest, itself among them, and those rows. From a KD-tree."""
    from scipy.spatial import KDTree

    tree = KDTree(X, balanced_tree=False)
    workers = WORKERS if len(X) > _MOST_FOR_ONE_THREAD else 1
    apart, near = np.empty((len(X), count)), np.empty((len(X), count), dtype=np.intp)
    for top in range(0, len(X), _BLOCK):
        checkpoint()
        rows = slice(top, top + _BLOCK)
        apart[rows], near[rows] = tree.query(X[rows], count, p=p, workers=workers)
    return apart, near
