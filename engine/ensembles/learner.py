"""What grows a booster's trees, round after round, on one table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from ..trees.columns import Columns
from ..trees.criteria import Criterion
from ..trees.frontier import Grown, Sample
from ..trees.growth import grow
from ..trees.limits import Limits
from ..trees.offers import Draw
from .stages import Weak


@dataclass(frozen=True, eq=False)
class Learner:
    X: Floats
    columns: Columns  # X, sorted
    criterion: Criterion
    limits: Limits
    rng: np.random.Generator
    offer: int | None  # how many columns each node draws, if it does

    def draw_rows(self, share: float) -> Ints:
        return _drawn(self.rng, len(self.X), share)

    def draw_columns(self, share: float) -> Ints:
        return _drawn(self.rng, self.X.shape[1], share)

    def fit(self, rows: Ints, y: NDArray[Any], weights: Floats | None = None, columns: Ints | None = None) -> Grown:
        """Equals: for each output k, grow a tree on these rows with the targets y[k] and weights[k]."""
        outputs, n = y.shape
        if len(rows) < n:
            y = y.take(rows, axis=1)
            weights = None if weights is None else weights.take(rows, axis=1)
        roots = None
        if outputs > 1:
            roots, rows = np.arange(outputs).repeat(len(rows)), np.tile(rows, outputs)
        w = np.ones(len(rows), dtype=np.int64) if weights is None else weights.ravel()
        draw = Draw(self.offer, self.rng) if self.offer else None
        return grow(self.columns, Sample(rows, y.ravel(), w, roots), self.criterion, self.limits, columns, draw)

    def with_values(self, tree: Grown, value: Floats) -> Weak:
        """The tree whose leaves say `value` (nodes, ·)."""
        return Weak.of(tree.sapling, value, tree.leaf, self.X)


def share_of(count: int, share: float) -> int:
    return max(1, int(share * count))


def _drawn(rng: np.random.Generator, count: int, share: float) -> Ints:
    """That share of 0 … count − 1, without replacement and in order."""
    if share == 1:
        return np.arange(count)
    return np.sort(rng.choice(count, share_of(count, share), replace=False))
