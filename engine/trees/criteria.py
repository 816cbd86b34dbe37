"""What the grower needs to know of a task: each row's statistics, a score of their sums, and a node's value.

Statistics add up over rows, and the first is a weight. A split gains score(left) + score(right) − score(node).
"""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import numpy as np

from ..arrays import Floats, Ints
from .impurity import IMPURITIES, shares, x_log2_x


class Summary(NamedTuple):
    """The nodes of one level."""

    stats: Floats  # (s, entries)
    sums: Floats  # (s, nodes)
    totals: Floats  # this and the rest as in `Tree`
    value: Floats
    impurity: Floats


class Criterion:
    averaged: ClassVar[bool] = True  # whether a tree reports gains for each unit of weight

    def summarise(self, rows: Ints, weights: Floats, node: Ints, count: int) -> Summary:
        """Entry i is the row rows[i], with weights[i], in node[i] of `count` nodes."""
        raise NotImplementedError

    def of(self, rows: Ints) -> Self:
        """The criterion whose row i is this one's rows[i]."""
        raise NotImplementedError

    def score(self, sums: Floats) -> Floats:
        """−weight × impurity of sums (s, …), but for terms that are the same before and after a split."""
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

    def summarise(self, rows: Ints, weights: Floats, node: Ints, count: int) -> Summary:
        y, K = self.y.take(rows), self.n_classes
        totals = np.bincount(node * K + y, weights, count * K).reshape(count, K).astype(float)
        stats = (y == np.arange(K)[:, None]) * weights
        sums = totals.T.copy()
        stats[0], sums[0] = weights, sums.sum(axis=0)
        return Summary(stats, sums, totals, shares(totals), IMPURITIES[self.name](totals))

    def of(self, rows: Ints) -> Self:
        return replace(self, y=self.y[rows])

    def score(self, sums: Floats) -> Floats:
        weight, others = sums[0], sums[1:]
        if self.name == "gini" and self.n_classes == 2:
            return np.asarray(2 * others[0] ** 2 / weight)  # Gini is then twice the variance of a 0/1 target
        first = weight - others.sum(axis=0)
        if self.name == "gini":
            return np.asarray((first**2 + (others**2).sum(axis=0)) / weight)
        if self.name == "entropy":
            return np.asarray(x_log2_x(first) + x_log2_x(others).sum(axis=0) - x_log2_x(weight))
        return np.asarray(np.maximum(first, others.max(axis=0, initial=0)), dtype=float)


@dataclass(frozen=True, eq=False)
class SquaredError(Criterion):
    """The statistics are w and w(y − ȳ), about the node's own mean, so that an offset in y costs no digits."""

    y: Floats

    def summarise(self, rows: Ints, weights: Floats, node: Ints, count: int) -> Summary:
        y = self.y.take(rows)
        member = np.empty(count)
        member[node] = y  # measuring from any one of its rows gives a pure node an impurity of exactly 0
        y -= member.take(node)
        weight = np.bincount(node, weights, count).astype(float)
        shift = np.bincount(node, weights * y, count) / weight
        y -= shift.take(node)
        stats, mean = np.array([weights, weights * y]), member + shift
        impurity = np.bincount(node, stats[1] * y, count) / weight
        sums, totals = np.array([weight, np.zeros(count)]), np.array([weight, weight * mean]).T
        return Summary(stats, sums, totals, mean[:, None], impurity)

    def of(self, rows: Ints) -> Self:
        return replace(self, y=self.y[rows])

    def score(self, sums: Floats) -> Floats:
        score: Floats = sums[1] ** 2 / sums[0]
        return score
