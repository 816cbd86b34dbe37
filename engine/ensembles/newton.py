"""XGBoost's tree (Chen and Guestrin, 2016): it minimises Σ (g w + ½ h w²) + ½λ Σ w² + α Σ |w| over leaf weights w."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..trees.criteria import Criterion, Summary
from ..trees.tree import Tree


@dataclass(frozen=True, eq=False)
class SecondOrder(Criterion):
    """The statistics are h and g. A gain is the xgboost library's, which is twice the paper's."""

    averaged: ClassVar[bool] = False
    stats: Floats  # (2, rows)
    reg_lambda: float
    reg_alpha: float

    def summarise(self, rows: Ints, weights: Floats, node: Ints, count: int) -> Summary:
        stats = self.stats.take(rows, axis=1)
        sums = np.array([np.bincount(node, stats[0], count), np.bincount(node, stats[1], count)], dtype=float)
        return Summary(stats, sums, sums.T, self.leaf_weight(sums)[:, None], np.ones(count))

    def of(self, rows: Ints) -> Self:
        return replace(self, stats=self.stats[:, rows])

    def leaf_weight(self, sums: Floats) -> Floats:
        """−G / (H + λ)"""
        weight: Floats = self.shrunk(sums[1]) / (-self.reg_lambda - sums[0])
        return weight

    def score(self, sums: Floats) -> Floats:
        """G² / (H + λ)"""
        score: Floats = self.shrunk(sums[1]) ** 2 / (sums[0] + self.reg_lambda)
        return score

    def shrunk(self, G: Floats) -> Floats:
        """The L1 penalty moves G towards 0 by α."""
        return G - np.clip(G, -self.reg_alpha, self.reg_alpha) if self.reg_alpha else G

    def missing_branch(self, left: Floats, right: Floats) -> Ints:
        return np.zeros(len(left), dtype=np.intp)


def unpaid(tree: Tree, gamma: float) -> Bools:
    """The nodes that γ makes leaves: those with no split, at or below them, that gains γ or more."""
    closed = tree.is_leaf | (tree.gain < gamma)
    for nodes in reversed(list(tree.layers())):
        nodes = nodes[~tree.is_leaf[nodes]]
        closed[nodes] &= closed[tree.child[nodes]] & closed[tree.child[nodes] + 1]
    return closed
