"""What makes one split better than another: for classes, and for a number.

Each row brings a few amounts, which add up over the rows of a child. A criterion's `loss` is a formula in those sums.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Ints
from ..records import Record
from .impurity import IMPURITIES, shares, total
from .sums import FULL, Amounts, are_even, whole

_TINY = float(np.finfo(float).tiny)
_BLUR = 1e-4  # of a node's Σ|wy|: it makes gains tie that are 0 but for rounding, and no others


class Level(NamedTuple):
    """What a criterion makes of the nodes of one level."""

    amounts: Amounts
    is_mixed: Bools | None = None  # None if any node may be worth splitting
    unit: Floats | None = None  # what a loss of 1 stands for in each node, if not for 1
    blur: Floats | float | None = None  # beside blur² / the node's weight, a small difference of losses is rounding

    def of(self, nodes: Ints) -> "Level":
        """For these nodes alone, which are numbered afresh."""
        if self.unit is None:
            return self
        blur = self.blur[nodes] if isinstance(self.blur, np.ndarray) else self.blur
        return Level(self.amounts, None, self.unit[nodes], blur)


class Summary(NamedTuple):
    """As in `Tree`."""

    totals: Floats
    value: Floats
    weight: Floats
    impurity: Floats


class Criterion(Record):
    """Sums of amounts lie along the first axis. Those of `children` are (s, 2, cuts): left, then right."""

    averaged: ClassVar[bool] = True  # whether a tree reports gains for each unit of weight

    def loss(self, children: Floats) -> Floats:
        """What each cut leaves to be explained. The best cut has the least."""
        raise NotImplementedError

    def loss_unsplit(self, children: Floats) -> Floats | float:
        """The same with the two children as one. A cut gains this less its `loss`."""
        raise NotImplementedError

    def weight(self, sums: Floats) -> Floats:
        weight: Floats = sums[0]
        return weight

    def amounts(self, y: NDArray[Any], weights: NDArray[Any]) -> Amounts:
        raise NotImplementedError

    def in_nodes(self, amounts: Amounts, y: NDArray[Any], node: Ints, count: int) -> Level:
        """Entry i is in node[i], of `count` nodes."""
        return Level(amounts)

    def leaf_sums(self, y: NDArray[Any], weights: NDArray[Any], leaf: Ints, size: int) -> Sequence[NDArray[Any]]:
        """What a tree keeps of the entries in each leaf: (m, nodes)."""
        raise NotImplementedError

    def leaf_values(self, sums: Floats) -> Floats:
        """(nodes, outputs): what each leaf predicts, from its `leaf_sums`."""
        raise NotImplementedError

    def summarise(self, sums: Floats, gained: Floats) -> Summary:
        """Every node, from the totals (nodes, m) of the `leaf_sums` and of the gains at and below it."""
        raise NotImplementedError

    def missing_branch(self, left: Floats, right: Floats) -> Ints:
        """Where missing cells go at a node that was trained on none, from the children's weights."""
        return (right >= left).astype(np.intp)


class ClassImpurity(Criterion):
    """The amounts are a row's weight in each class."""

    n_classes: int
    name: str = "gini"

    def loss(self, children: Floats) -> Floats:
        """N_L I(L) + N_R I(R)"""
        both = self._weighted_impurity(children.T)
        loss: Floats = both[..., 0] + both[..., 1]
        return loss.T

    def loss_unsplit(self, children: Floats) -> Floats:
        """N I(D)"""
        # Twice over, since NumPy adds up a lone node's classes in another order, and no tree may depend on its batch.
        return self._weighted_impurity((children + children[:, ::-1]).T)[..., 0].T

    def _weighted_impurity(self, counts: Floats) -> Floats:
        n = total(counts)
        impurity = IMPURITIES[self.name](counts, n)
        impurity *= n
        return impurity

    def weight(self, sums: Floats) -> Floats:
        return total(sums.T).T

    def amounts(self, y: Ints, weights: NDArray[Any]) -> Amounts:
        (w,), unit = _weighed(weights)
        return Amounts((y == np.arange(self.n_classes)[:, None]) * w, unit)

    def in_nodes(self, amounts: Amounts, y: Ints, node: Ints, count: int) -> Level:
        present = np.zeros(self.n_classes * count, dtype=bool)
        present[y * count + node] = True
        return Level(amounts, np.add.reduce(present.reshape(-1, count), dtype=np.intp) > 1)

    def leaf_sums(self, y: Ints, weights: NDArray[Any], leaf: Ints, size: int) -> Sequence[NDArray[Any]]:
        return list(np.bincount(y * size + leaf, weights, self.n_classes * size).reshape(-1, size))

    def leaf_values(self, sums: Floats) -> Floats:
        return shares(sums.T)

    def summarise(self, sums: Floats, gained: Floats) -> Summary:
        return Summary(sums, shares(sums), total(sums), IMPURITIES[self.name](sums))


class SquaredError(Criterion):
    """The amounts are w and wy. Each node has its own origin and unit, so no offset or outlier costs it digits."""

    def loss(self, children: Floats) -> Floats:
        """The children's squared error less their parent's: −wₗwᵣ/(wₗ + wᵣ) × (ȳₗ − ȳᵣ)²."""
        w_left, w_right = children[0, 0], children[0, 1]
        change: Floats = children[1, 0] / w_left
        change -= children[1, 1] / w_right
        change *= change
        change *= w_left
        change *= w_right
        change /= w_left + w_right
        return np.negative(change, out=change)

    def loss_unsplit(self, children: Floats) -> float:
        return 0.0

    def amounts(self, y: Floats, weights: NDArray[Any]) -> Amounts:
        return _weighed(weights)

    def in_nodes(self, amounts: Amounts, y: Floats, node: Ints, count: int) -> Level:
        w = amounts.values[0]
        if not amounts.are_whole:
            return self._in_uneven_nodes(w, y, node, count)
        wy = y - _member(y, node, count).take(node)
        wy *= w
        spread = np.bincount(node, np.abs(wy), count)
        unit = np.maximum(spread / FULL, _TINY)
        wy /= unit.take(node)
        values = np.empty((2, len(w)), dtype=np.int64)
        values[0], values[1] = w, wy
        unit *= unit
        if amounts.unit is not None:
            unit *= amounts.unit.item()
        return Level(Amounts(values), spread > 0, unit, _BLUR * FULL)

    def _in_uneven_nodes(self, w: Floats, y: Floats, node: Ints, count: int) -> Level:
        y = y - _heaviest_member(y, w, node, count).take(node)
        spread, weight = np.bincount(node, np.abs(y), count), np.bincount(node, w, count)
        w = np.maximum(w / weight.take(node), _TINY)
        wy = y / np.maximum(spread, _TINY).take(node) * w
        blur = np.bincount(node, _BLUR * np.abs(wy), count).astype(float)
        return Level(Amounts(np.array([w, wy])), spread > 0, weight * spread * spread, blur)

    def leaf_sums(self, y: Floats, weights: NDArray[Any], leaf: Ints, size: int) -> Sequence[NDArray[Any]]:
        """Σw, Σwy, the squared error, and the mean, which in a pure leaf is exactly its y."""
        member = _member(y, leaf, size) if weights.dtype.kind == "i" else _heaviest_member(y, weights, leaf, size)
        y = y - member.take(leaf)
        weight = np.bincount(leaf, weights, size)
        shift = np.bincount(leaf, weights * y, size) / np.maximum(weight, _TINY)
        y -= shift.take(leaf)
        mean = member + shift
        return [weight, weight * mean, np.bincount(leaf, weights * y * y, size), mean]

    def leaf_values(self, sums: Floats) -> Floats:
        return sums[3, :, None]

    def summarise(self, sums: Floats, gained: Floats) -> Summary:
        """A node's squared error is what its leaves have left, plus what the splits on the way removed."""
        weight, weighted_y, left_over, _ = sums.T
        return Summary(sums[:, :2], (weighted_y / weight)[:, None], weight, (left_over + gained) / weight)


def _weighed(weights: NDArray[Any]) -> Amounts:
    """The weights as one row of amounts. Counts are whole already."""
    if weights.dtype.kind == "i" or not are_even(weights):
        return Amounts(weights[None])
    values, unit = whole(weights)
    return Amounts(values[None], np.array([[[unit]]]))


def _member(y: Floats, node: Ints, count: int) -> Floats:
    """The y of each node's last entry. Measured from it, y is exactly 0 throughout a pure node."""
    member = np.zeros(count)
    member[node] = y
    return member


def _heaviest_member(y: Floats, weights: Floats, node: Ints, count: int) -> Floats:
    """Measured from this, the heaviest row adds no rounding error to the others' sum."""
    order = weights.argsort(kind="stable")
    return _member(y[order], node[order], count)
