"""XGBoost's tree (Chen and Guestrin, 2016): it minimises Σ (g w + ½ h w²) + ½λ Σ w² + α Σ |w| over leaf weights w."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from ..trees.criteria import Criterion, Summary, Whole
from ..trees.tree import Tree
from ..trees.whole import whole


@dataclass(frozen=True, eq=False)
class SecondOrder(Criterion):
    """The statistics are h and g. A gain is the xgboost library's, which is twice the paper's."""

    averaged: ClassVar[bool] = False
    stats: Floats  # (2, rows)
    reg_lambda: float
    reg_alpha: float

    def of(self, entries: Ints) -> Self:
        return type(self)(self.stats.take(entries, axis=1), self.reg_lambda, self.reg_alpha)

    def statistics(self, weights: NDArray[Any]) -> Floats:
        return self.stats

    def in_fixed_point(self, weights: NDArray[Any]) -> Whole:
        (h, h_unit), (g, g_unit) = whole(self.stats[0]), whole(self.stats[1])
        scaled = SecondOrder(self.stats, self.reg_lambda / h_unit, self.reg_alpha / g_unit)
        return Whole(scaled, np.array([h, g]), h_unit, g_unit / h_unit * g_unit)

    def leaf_sums(self, weights: NDArray[Any], leaf: Ints, size: int) -> tuple[Sequence[NDArray[Any]], Floats]:
        sums = [np.bincount(leaf, stat, size) for stat in self.stats]
        return sums, self.leaf_weight(np.array(sums))[:, None]

    def summarise(self, sums: Floats, gained: Floats) -> Summary:
        return Summary(sums, self.leaf_weight(sums.T)[:, None], sums[:, 0], np.ones(len(sums)))

    def leaf_weight(self, sums: Floats) -> Floats:
        """−G / (H + λ)"""
        weight: Floats = self.shrunk(sums[1]) / (-self.reg_lambda - sums[0])
        return weight

    def score(self, sums: Floats) -> Floats:
        """G² / (H + λ)"""
        score: Floats = self.shrunk(sums[1]) ** 2
        score /= sums[0] + self.reg_lambda
        return score

    def shrunk(self, G: Floats) -> Floats:
        """The L1 penalty moves G towards 0 by α."""
        return G - np.clip(G, -self.reg_alpha, self.reg_alpha) if self.reg_alpha else G

    def missing_branch(self, left: Floats, right: Floats) -> Ints:
        return np.zeros(len(left), dtype=np.intp)


def paid(tree: Tree, gamma: float) -> Tree:
    return tree.pruned(unpaid(tree, gamma))


def unpaid(tree: Tree, gamma: float) -> Bools:
    """The nodes that γ makes leaves: those with no split, at or below them, that gains γ or more."""
    closed = tree.is_leaf | (tree.gain < gamma)
    for nodes in reversed(list(tree.layers())):
        nodes = nodes[~tree.is_leaf[nodes]]
        closed[nodes] &= closed[tree.child[nodes]] & closed[tree.child[nodes] + 1]
    return closed
