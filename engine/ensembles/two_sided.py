"""The books' stump, sign(x − v) or its opposite: its two sides vote for different classes, whichever is heavier."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from ..trees.criteria import ClassImpurity
from ..trees.sapling import Sapling
from ..trees.subsets import first_least
from ..trees.sums import Amounts


class TwoSidedError(ClassImpurity):
    """The amounts are a row's weight, and then its weight in each class.

    With three amounts or more the grower tries every set of a text column's levels. It must: for this loss the best
    set need not come first in the order of their class shares.
    """

    def amounts(self, y: Ints, weights: NDArray[Any]) -> Amounts:
        values, unit = super().amounts(y, weights)
        return Amounts(np.vstack([values.sum(axis=0), values]), unit)

    def weight(self, sums: Floats) -> Floats:
        weight: Floats = sums[0]
        return weight

    def loss(self, children: Floats) -> Floats:
        """The weighted error e of the best two classes."""
        least: Floats = errors_of_pairs(children[1:, 0], children[1:, 1]).min(axis=(0, 1))
        return least

    def loss_unsplit(self, children: Floats) -> Floats:
        """All of the weight, so that some split is always taken."""
        weight: Floats = children[0, 0] + children[0, 1]
        return weight


def errors_of_pairs(left: Floats, right: Floats) -> Floats:
    """[a, b, …]: the error if the left votes a and the right b, from their class weights (K, …). It is ∞ for a = b."""
    K = len(left)
    others = 1 - np.eye(K)
    errors: Floats = np.tensordot(others, left, 1)[:, None] + np.tensordot(others, right, 1)[None]
    errors[range(K), range(K)] = np.inf
    return errors


def best_pair(left: Floats, right: Floats) -> tuple[int, int]:
    """The classes that the two sides vote for. Of equally good pairs, the first."""
    return divmod(int(first_least(errors_of_pairs(left, right).ravel())), len(left))


def two_sided_votes(stump: Sapling) -> Floats:
    """(nodes, K): 1 for the class that each leaf votes for."""
    if len(stump.value) == 1:  # the rows are alike in every column
        return stump.value
    left, right = stump.sums[1:, 1:].T
    votes = np.zeros(stump.value.shape)
    votes[[1, 2], best_pair(left, right)] = 1
    return votes
