"""A tree while it grows: just enough to send rows down it. All else is worked out once, at the end."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from .columns import Columns
from .criteria import Criterion
from .scan import Scan
from .splits import Cuts, cuts_after, midpoints, side_of_missing, text_routes
from .tree import NO_ROUTES, Tree, branch


class Sapling:
    """The newest level is the nodes `first` … `size` − 1. A leaf is its own child, so its rows stay where they are."""

    def __init__(self, columns: Columns, roots: int, room: int) -> None:
        self.columns, self.roots, self.first, self.size = columns, np.arange(roots), 0, roots
        self.child, self.missing = np.arange(room), np.full(room, -1)
        self.cuts = Cuts(np.zeros(room, dtype=np.intp), np.zeros(room, dtype=np.intp))
        self.start = np.zeros(room, dtype=np.intp)  # of the node's column in `columns.values`
        self.last_left = np.full(room, np.inf)  # the greatest value that goes left, and NaN for text
        self.gain = np.zeros(room)  # in score, of the best split that was found
        self.routes = [NO_ROUTES]
        self.levels: list[Ints] = []  # the nodes that were split

    @property
    def n_leaves(self) -> int:
        return (self.size + len(self.roots)) // 2

    def split(self, nodes: Ints, found: Scan, offered: Ints, cells: Ints) -> None:
        """Add a level, by cutting these nodes' runs after `cells`."""
        columns, cuts = self.columns, cuts_after(self.columns, found, offered, cells)
        feature = cuts.below >> columns.bits
        self.first, self.size = self.size, self.size + 2 * len(nodes)
        self.child[nodes] = np.arange(self.first, self.size, 2)
        self.start[nodes] = feature * columns.values.shape[1]
        self.last_left[nodes] = columns.high.take(cuts.below)
        self.levels.append(nodes)
        self.cuts.below[nodes], self.cuts.above[nodes] = cuts
        if columns.has_missing:
            self.missing[nodes] = side_of_missing(columns, found, cells)
        if columns.has_text:
            text = columns.is_text[feature]
            self.last_left[nodes[text]] = np.nan
            self.routes.append(text_routes(columns, found, cells[text], feature[text], nodes[text], self.missing))

    def descend(self, rows: Ints, at: Ints) -> Ints:
        """Where rows that are `at` these nodes go in the newest level."""
        columns, places, child = self.columns, self.start.take(at), self.child.take(at)
        places += rows
        missing = self.missing if columns.has_missing or columns.has_text else None
        taken = branch(columns.values.take(places), at, self.last_left, missing, self.routes[-1])
        child += taken if missing is None else taken * (child > at)
        return child

    def finished(self, criterion: Criterion, weights: NDArray[Any], leaf: Ints) -> Tree:
        """The tree in which the entries end at `leaf`. Its `stop` is left for the grower to fill."""
        columns, size = self.columns, self.size
        split = (self.child[:size] != np.arange(size)).nonzero()[0]
        cuts, left = Cuts(self.cuts.below[split], self.cuts.above[split]), self.child[split]
        feature, child, missing = np.full((3, size), -1)
        threshold, gain, (n_children, stop) = np.full(size, np.nan), np.zeros(size), np.zeros((2, size), dtype=np.intp)
        feature[split], child[split], n_children[split] = cuts.below >> columns.bits, left, 2
        threshold[split] = midpoints(columns, cuts)
        if columns.has_text:
            threshold[np.isnan(self.last_left[:size])] = np.nan
        gain[split] = np.maximum(self.gain[split], 0)
        n_rows, totals, value, weight, impurity = criterion.summarise(weights, leaf, gain, self._add_up)
        missing[split] = criterion.missing_branch(weight[left], weight[left + 1])
        if columns.has_missing:
            np.copyto(missing, self.missing[:size], where=self.missing[:size] >= 0)
        shape = feature, threshold, child, n_children, missing, gain / weight if criterion.averaged else gain
        return Tree(totals, value, weight, n_rows, impurity, stop, *shape, np.concatenate(self.routes), self.roots)

    def _add_up(self, leaf: Ints, amounts: Sequence[NDArray[Any]]) -> tuple[Ints, Floats]:
        sums, end = np.array([np.bincount(leaf, minlength=self.size), *amounts]).T.copy(), self.size
        for nodes in reversed(self.levels):
            start = end - 2 * len(nodes)
            sums[nodes] = sums.take(nodes, axis=0) + sums[start:end:2] + sums[start + 1 : end : 2]
            end = start
        return sums[:, 0].astype(np.intp), sums[:, 1:]
