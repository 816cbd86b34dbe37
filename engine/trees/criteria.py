"""What the grower needs to know of a task: each row's statistics, a score of their sums, and a node's value.

Statistics add up over rows, and the first is a weight. A split gains score(left) + score(right) − score(node).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from .impurity import IMPURITIES, shares, x_log2_x
from .whole import FULL, whole

_TINY = float(np.finfo(float).tiny)
_ROUNDING = (1e-4 * FULL) ** 2  # beside a node's Σ|wy|, which is FULL, so that only gains of about 0 tie by it


class Whole(NamedTuple):
    """A criterion in fixed point, and what a weight and a score of 1 then stand for."""

    criterion: "Criterion"
    stats: Ints  # (s, entries)
    weight_unit: float
    score_unit: float


class Summary(NamedTuple):
    """As in `Tree`."""

    totals: Floats
    value: Floats
    weight: Floats
    impurity: Floats


class Criterion:
    """It holds a target for each entry. `node` and `leaf` say where each entry is."""

    averaged: ClassVar[bool] = True  # whether a tree reports gains for each unit of weight

    def of(self, entries: Ints) -> Self:
        """The criterion of these entries alone."""
        raise NotImplementedError

    def statistics(self, weights: NDArray[Any]) -> NDArray[Any]:
        """(s, entries), as one node."""
        raise NotImplementedError

    def in_fixed_point(self, weights: NDArray[Any]) -> Whole:
        raise NotImplementedError

    def begin_level(self, stats: Ints, node: Ints, count: int) -> tuple[Bools | None, Floats | None]:
        """Which of `count` nodes are impure, if not all. If `stats` is rescaled by node, also what a score is worth."""
        return None, None

    def score(self, sums: Floats) -> Floats:
        """−weight × impurity of sums (s, …), but for terms that are the same before and after a split."""
        raise NotImplementedError

    def split_score(self, sides: Floats) -> Floats:
        """Of the children's sums (s, 2, …). Less `baseline`, it is the gain."""
        scores = self.score(sides)
        both: Floats = scores[0] + scores[1]
        return both

    def baseline(self, sums: Floats) -> tuple[Floats | float, Floats]:
        """The score of not splitting, and the size beside which a difference of scores is only rounding."""
        score = self.score(sums)
        return score, np.abs(score)

    def leaf_sums(self, weights: NDArray[Any], leaf: Ints, size: int) -> tuple[Sequence[NDArray[Any]], Floats]:
        """Amounts (m, nodes) that add up from leaves to their ancestors, and each leaf's value (nodes, outputs)."""
        raise NotImplementedError

    def summarise(self, sums: Floats, gained: Floats) -> Summary:
        """Every node, from the sums (nodes, m) of those amounts and of the gains in score at and below it."""
        raise NotImplementedError

    def missing_branch(self, left: Floats, right: Floats) -> Ints:
        """Where missing cells go at a node that was trained on none, from the children's weights."""
        return (right >= left).astype(np.intp)


@dataclass(frozen=True, eq=False)
class ClassImpurity(Criterion):
    """The statistics are a row's weight, then its weight in each class but the first."""

    y: Ints
    n_classes: int
    name: str = "gini"

    def of(self, entries: Ints) -> Self:
        return type(self)(self.y.take(entries), self.n_classes, self.name)

    def statistics(self, weights: NDArray[Any]) -> NDArray[Any]:
        stats: NDArray[Any] = (self.y == np.arange(self.n_classes)[:, None]) * weights
        stats[0] = weights
        return stats

    def in_fixed_point(self, weights: NDArray[Any]) -> Whole:
        weights, unit = whole(weights)
        return Whole(self, self.statistics(weights), unit, unit)

    def begin_level(self, stats: Ints, node: Ints, count: int) -> tuple[Bools, None]:
        present = np.zeros(self.n_classes * count, dtype=bool)
        present[self.y * count + node] = True
        return np.add.reduce(present.reshape(-1, count), dtype=np.intp) > 1, None

    def score(self, sums: Floats) -> Floats:
        weight, others = sums[0], sums[1:]
        if self.name == "gini" and self.n_classes == 2:
            score: Floats = 2 * others[0] ** 2  # Gini is then twice the variance of a 0/1 target
            score /= weight
            return score
        first = weight - others.sum(axis=0)
        if self.name == "gini":
            return np.asarray((first**2 + (others**2).sum(axis=0)) / weight)
        if self.name == "entropy":
            return np.asarray(x_log2_x(first) + x_log2_x(others).sum(axis=0) - x_log2_x(weight))
        return np.asarray(np.maximum(first, others.max(axis=0, initial=0)), dtype=float)

    def leaf_sums(self, weights: NDArray[Any], leaf: Ints, size: int) -> tuple[Sequence[NDArray[Any]], Floats]:
        totals = np.bincount(self.y * size + leaf, weights, self.n_classes * size).reshape(-1, size)
        return list(totals), shares(totals.T)

    def summarise(self, sums: Floats, gained: Floats) -> Summary:
        return Summary(sums, shares(sums), np.einsum("nk->n", sums), IMPURITIES[self.name](sums))


@dataclass(frozen=True, eq=False)
class SquaredError(Criterion):
    """The statistics are w and wy, with y measured from within the node, so that an offset costs no digits."""

    y: Floats

    def of(self, entries: Ints) -> Self:
        return type(self)(self.y.take(entries))

    def statistics(self, weights: NDArray[Any]) -> Floats:
        _, y = self._from_a_member(np.zeros(len(weights), dtype=np.intp), 1)
        return np.array([weights, weights * (y - np.average(y, weights=weights))])

    def in_fixed_point(self, weights: NDArray[Any]) -> Whole:
        weights, unit = whole(weights)
        return Whole(self, np.array([weights, weights]), unit, unit)  # each level fills the second row

    def begin_level(self, stats: Ints, node: Ints, count: int) -> tuple[Bools, Floats]:
        _, wy = self._from_a_member(node, count)
        wy *= stats[0]
        spread = np.bincount(node, np.abs(wy), count)
        unit = np.maximum(spread / FULL, _TINY)  # each node has its own, so an outlier blunts no other node's sums
        wy /= unit.take(node)
        stats[1] = wy
        return spread > 0, unit * unit

    def split_score(self, sides: Floats) -> Floats:
        """The fall in squared error, wₗwᵣ/(wₗ + wᵣ) × (ȳₗ − ȳᵣ)²."""
        w_left, w_right = sides[0, 0], sides[0, 1]
        fall: Floats = sides[1, 0] / w_left
        fall -= sides[1, 1] / w_right
        fall *= fall
        fall *= w_left
        fall *= w_right
        fall /= w_left + w_right
        return fall

    def baseline(self, sums: Floats) -> tuple[float, Floats]:
        return 0.0, _ROUNDING / sums[0]

    def leaf_sums(self, weights: NDArray[Any], leaf: Ints, size: int) -> tuple[Sequence[NDArray[Any]], Floats]:
        """Σw, Σwy and the squared error."""
        member, y = self._from_a_member(leaf, size)
        weight = np.bincount(leaf, weights, size)
        shift = np.bincount(leaf, weights * y, size) / np.maximum(weight, _TINY)
        y -= shift.take(leaf)
        mean = member + shift
        return [weight, weight * mean, np.bincount(leaf, weights * y * y, size)], mean[:, None]

    def summarise(self, sums: Floats, gained: Floats) -> Summary:
        """A node's squared error is what its leaves have left, plus what the splits on the way removed."""
        weight, total, left_over = sums.T
        return Summary(sums[:, :2], (total / weight)[:, None], weight, (left_over + gained) / weight)

    def _from_a_member(self, node: Ints, count: int) -> tuple[Floats, Floats]:
        """One y of each node, and every y less its node's: exactly 0 throughout a pure node."""
        member = np.zeros(count)
        member[node] = self.y
        return member, self.y - member.take(node)
