"""The last digits of a classification tree's gains.

Splits and links of equal gain are taken in the order of those digits, and a stored link names a step by its place in
that order. So a tree of unweighted rows reports each gain by the arithmetic here, which must not be rearranged. It
equals the fall in `gini`, `entropy` or `error` but for rounding, and it chooses no split.
"""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from .impurity import x_log2_x
from .sums import whole
from .tree import Tree


def with_stored_order(tree: Tree, criterion: str) -> Tree:
    _, unit = whole(tree.weight[:1])
    purity = _purity(tree.totals.T / unit, tree.weight / unit, criterion)
    fall = (purity.take(tree.child) + purity.take(tree.child + 1) - purity) * unit
    return replace(tree, gain=np.where(tree.is_leaf, 0, np.maximum(fall, 0) / tree.weight))


def _purity(counts: Floats, n: Floats, criterion: str) -> Floats:
    """−n × impurity, but for terms that are the same before and after a split."""
    if criterion == "error":
        return np.asarray(counts.max(axis=0))
    if criterion == "entropy":
        return np.asarray(x_log2_x(counts[0]) + x_log2_x(counts[1:]).sum(axis=0) - x_log2_x(n))
    if len(counts) == 2:
        return np.asarray(2 * counts[1] ** 2 / n)
    return np.asarray((counts**2).sum(axis=0) / n)
