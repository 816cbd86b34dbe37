"""The leaves of a KD-tree, kept in the open so that the work of a search can be counted."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats, Ints, check_count


@dataclass(frozen=True, eq=False)
class SearchCost:
    """One entry for each query."""

    checked: Ints  # rows whose distance an exact search has to compute
    found: Ints  # true neighbours that a search finds if it stops after a few leaves


@dataclass(frozen=True, eq=False)
class Cells:
    leaf_of: Ints  # (n,)
    low: Floats  # (leaves, d): each leaf's bounding box
    high: Floats

    @classmethod
    def split(cls, X: Floats, leaf_size: int) -> Self:
        """Halve the rows at the median of their widest column until no part has more than `leaf_size`."""
        check_count("leaf_size", leaf_size, 1)
        leaf_of, boxes, parts = np.empty(len(X), dtype=np.intp), [], [np.arange(len(X))]
        while parts:
            checkpoint()
            rows = parts.pop()
            points = X[rows]
            low, high = points.min(axis=0), points.max(axis=0)
            if len(rows) <= leaf_size:
                boxes.append((low, high))
                leaf_of[rows] = len(boxes) - 1
            else:
                rows = rows[np.argsort(points[:, (high - low).argmax()], kind="stable")]
                parts += [rows[: len(rows) // 2], rows[len(rows) // 2 :]]
        return cls(leaf_of, *np.array(boxes).swapaxes(0, 1))

    def cost(self, queries: Floats, distances: Floats, neighbors: Ints, most_leaves: int) -> SearchCost:
        """The work of a Euclidean search that opens the nearest box first, given the true neighbours (n, k).

        It can skip a leaf only if the leaf's whole box lies beyond the k-th neighbour.
        """
        boxes = zip(self.low, self.high, strict=True)
        gaps = (queries - np.minimum(np.maximum(queries, low), high) for low, high in boxes)
        to_box = np.sqrt([np.einsum("ij,ij->i", gap, gap) for gap in gaps]).T
        checked = (to_box <= distances[:, -1:] * (1 + 1e-12)) @ np.bincount(self.leaf_of)
        turn = to_box.argsort(axis=1, kind="stable").argsort(axis=1)
        found = np.take_along_axis(turn, self.leaf_of[neighbors], axis=1) < most_leaves
        return SearchCost(checked, found.sum(axis=1))
