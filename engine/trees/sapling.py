"""A tree while it grows: just enough to send rows down it. `finishing` makes a `Tree` of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from .columns import Columns
from .criteria import Criterion
from .offers import varies
from .scan import Scan
from .splits import cuts_after, side_of_missing, text_routes
from .tree import NO_ROUTES, branch


@dataclass(frozen=True)
class Limits:
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_child_weight: float = 0.0
    min_gain: float = 0.0  # of the criterion's score, so not divided by the node's weight


class Sapling:
    """The newest level is the nodes `first` … `size` − 1. A leaf is its own child, so its rows stay where they are."""

    # These three are set by `close`.
    criterion: Criterion
    own: Floats  # (·, nodes): a leaf's count of entries, then its criterion's `leaf_sums`
    value: Floats  # as in `Tree`, but for the leaves alone. A booster may put its own steps here

    def __init__(self, columns: Columns, limits: Limits, roots: int, room: int) -> None:
        self.columns, self.limits, self.roots, self.first, self.size = columns, limits, roots, 0, roots
        self.whole, self.real = np.zeros((5, room), dtype=np.intp), np.zeros((2, room))
        # `below` and `above` are as in `Cuts`, and `start` is that of the node's column in `columns.values`.
        self.child, self.below, self.above, self.missing, self.start = self.whole
        # `last_left` is the greatest value that goes left, or NaN for text. `gain` is that of the best split, in
        # score: −∞ if the limits bar every split, and NaN if the rows are alike.
        self.last_left, self.gain = self.real
        self.child[:], self.missing[:], self.last_left[:] = np.arange(room), -1, np.inf
        self.routes = [NO_ROUTES]

    @property
    def n_leaves(self) -> int:
        return (self.size + self.roots) // 2

    def split(self, nodes: Ints, found: Scan, offered: Ints, cells: Ints) -> None:
        """Add a level, by cutting these nodes' runs after `cells`."""
        columns, (below, above) = self.columns, cuts_after(self.columns, found, offered, cells)
        feature = below >> columns.bits
        self.first, self.size = self.size, self.size + 2 * len(nodes)
        self.child[nodes], self.below[nodes], self.above[nodes] = np.arange(self.first, self.size, 2), below, above
        self.start[nodes], self.last_left[nodes] = feature * columns.values.shape[1], columns.high.take(below)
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

    def close(self, criterion: Criterion, rows: Ints, weights: NDArray[Any], leaf: Ints, among: Ints) -> None:
        """Keep what a `Tree` needs to know of the entries, which ended at `leaf`, and let go of the spare room."""
        size, gain = self.size, self.gain[: self.size]
        if criterion.averaged and np.count_nonzero(barred := gain == -np.inf):
            gain[barred & ~varies(self.columns.ranks[among].take(rows, axis=1), leaf, size)] = np.nan
        sums, self.value = criterion.leaf_sums(weights, leaf, size)
        self.criterion = criterion.of(rows[:0])  # its formulas, without its entries
        self.own = np.array([np.bincount(leaf, minlength=size), *sums])
        self.whole, self.real = self.whole[:4, :size].copy(), self.real[:, :size].copy()
        del self.child, self.below, self.above, self.missing, self.start, self.last_left, self.gain
