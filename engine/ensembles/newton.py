"""XGBoost's tree (Chen and Guestrin, 2016): it minimises Σ (g w + ½ h w²) + ½λ Σ w² + α Σ |w| over leaf weights w."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from ..trees.criteria import Criterion, Summary
from ..trees.sums import Amounts, are_even, whole
from ..trees.tree import TIE, Tree


class SecondOrder(Criterion):
    """A row's weight is h and its target g, and those are its amounts. A loss is the library's: twice the paper's."""

    averaged: ClassVar[bool] = False
    reg_lambda: float
    reg_alpha: float
    min_child_weight: float

    def leaf_weight(self, G: Floats, H: Floats) -> Floats:
        """w = −G / (H + λ), by the paper's equation 5. A root that is lighter than min_child_weight gets 0."""
        is_heavy = self.min_child_weight * (1 - TIE) < H
        w: Floats = -self.shrunk(G) / np.where(is_heavy, H + self.reg_lambda, np.inf)
        return w

    def leaf_loss(self, G: Floats, H: Floats) -> Floats:
        """−G² / (H + λ), the loss at that weight, by equation 6."""
        loss: Floats = self.shrunk(G) ** 2
        loss /= -self.reg_lambda - H
        return loss

    def loss(self, children: Floats) -> Floats:
        losses = self.leaf_loss(children[1], children[0])
        both: Floats = losses[0] + losses[1]
        return both

    def loss_unsplit(self, children: Floats) -> Floats:
        sums = children[:, 0] + children[:, 1]
        return self.leaf_loss(sums[1], sums[0])

    def amounts(self, y: Floats, weights: Floats) -> Amounts:
        if not are_even(weights, plus=max(self.reg_lambda, self.min_child_weight)):
            return Amounts(np.array([weights, y]))
        (h, h_unit), (g, g_unit) = whole(weights), whole(y)
        return Amounts(np.array([h, g]), np.array([[[h_unit]], [[g_unit]]]))

    def leaf_sums(self, y: Floats, weights: Floats, leaf: Ints, size: int) -> Sequence[NDArray[Any]]:
        """H and G."""
        return [np.bincount(leaf, weights, size), np.bincount(leaf, y, size)]

    def leaf_values(self, sums: Floats) -> Floats:
        return self.leaf_weight(sums[1], sums[0])[:, None]

    def summarise(self, sums: Floats, gained: Floats) -> Summary:
        return Summary(sums, self.leaf_values(sums.T), sums[:, 0], np.ones(len(sums)))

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
