"""ID3 and C4.5: a branch for each value of a column, chosen by information gain or by gain ratio."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ...lazy import lazy
from ..arrays import Bools, Floats, Ints, as_classes, as_labels_like, check_count, check_range
from ..base import Classifier
from .branching import Entries, blank_level, branch_out, joined
from .columns import Coding, Columns
from .criteria import ClassImpurity
from .gains import TIE, Gains, gains
from .regions import leaves_on_grid
from .subsets import MOST_LEVELS
from .tree import Stop
from .walk import Losses, Visits, walk


@dataclass(frozen=True, eq=False)
class NodeStep:
    """`node` of `tree_` is split on the first of the columns that tie for `best`."""

    node: int
    eligible: Bools  # the columns that were in the running
    is_best: Bools
    level: Gains  # of all nodes that were scored with it
    place: int

    @lazy
    def gains(self) -> Gains:
        return self.level.at(self.place)

    @property
    def best(self) -> Ints:
        return np.flatnonzero(self.is_best)


@dataclass(eq=False)
class MultiwayTree(Classifier):
    """`min_gain` is Li Hang's ε: a node whose best score is below it stays a leaf."""

    max_depth: int | None = None
    min_gain: float = 0.0
    min_cases: float = 1.0

    fractional: ClassVar[bool]  # whether a row with a missing cell goes down every branch

    def steps(self, X: Any, y: Any = None) -> Iterator[NodeStep]:
        """The splits, level by level."""
        if self.max_depth is not None:
            check_count("max_depth", self.max_depth, 1)
        check_range("min_gain", self.min_gain, 0)
        check_range("min_cases", self.min_cases, 0, above=True)
        self.coding_, coded = Coding.learn(X)
        self.classes_, codes = as_classes(y, len(coded))
        self.n_features_in_, K = coded.shape[1], len(self.classes_)
        columns, classes = Columns.of(*self._learn(coded)), ClassImpurity(codes, K)
        # The books give a value a branch even if no row here has it. With many values those would swamp the tree.
        always = np.array([len(names) * (len(names) <= MOST_LEVELS) if names else 0 for names in self.coding_.levels])
        entries = Entries(np.arange(len(codes)), np.ones(len(codes)), np.zeros(len(codes), dtype=np.intp))
        levels, first = [blank_level(entries, classes, np.zeros((1, K)))], 0
        while True:
            level = levels[-1]
            # Slivers of shared-out rows would otherwise be chased through split after useless split.
            is_pure = level.weight - level.totals.max(axis=1) < 1 - 1e-9
            level.stop[:] = np.where(is_pure, np.where(level.n_rows, Stop.PURE, Stop.EMPTY), Stop.MAX_DEPTH)
            nodes = np.flatnonzero(~is_pure)
            if not len(nodes) or len(levels) - 1 == self.max_depth:
                break
            entries = entries.only(~is_pure)
            found = gains(columns, classes, *entries, self.min_cases)
            score, eligible = self._scores(found)
            top = np.where(eligible, score, -np.inf).max(axis=1)
            is_best, worth = eligible & (score >= top[:, None] - TIE), top >= self.min_gain - TIE
            level.stop[nodes] = np.where(worth, Stop.SPLIT, Stop.SMALL_GAIN)
            if (barred := top == -np.inf).any():
                varies = entries.vary(columns, barred)
                level.stop[nodes[barred]] = np.where(varies, Stop.SMALL_CHILD, Stop.NO_SPLIT)
            if not len(places := np.flatnonzero(worth)):
                break
            nodes, feature = nodes[places], is_best[places].argmax(axis=1)
            level.feature[nodes], level.threshold[nodes] = feature, found.threshold[places, feature]
            levels[-1], below, entries = branch_out(level, nodes, entries.only(worth), columns, classes, always)
            for node, place in zip((first + nodes).tolist(), places.tolist(), strict=True):
                yield NodeStep(node, eligible[place], is_best[place], found, place)
            levels.append(below)
            first += len(level)
        self.tree_ = joined(levels)

    def visits(self, X: Any) -> Visits:
        return walk(self.tree_, self._encode(X), self.fractional)

    def predict_proba(self, X: Any) -> Floats:
        tree, coded = self.tree_, self._encode(X)
        ends = tree.apply(coded)
        answers, stuck = tree.value.take(ends, axis=0), np.flatnonzero(~tree.is_leaf[ends])
        if self.fractional and len(stuck):
            row, node, part, ended = walk(tree, coded[stuck], fractional=True)
            answers[stuck] = 0
            np.add.at(answers, stuck[row[ended]], part[ended, None] * tree.value[node[ended]])
        return answers

    def losses(self, X: Any, y: Any) -> Losses:
        """The errors on these rows, for pruning. A row that goes down several branches counts in parts."""
        visits = self.visits(X)
        labels = as_labels_like(y, int(np.count_nonzero(visits.node == 0)), self.classes_)
        return Losses.of(self.tree_, visits, labels, self.classes_)

    def _learn(self, coded: Floats) -> tuple[Floats, Bools]:
        """The training table as it is split, and which of its columns get a branch for each value."""
        return coded, self.coding_.is_text

    def _encode(self, X: Any) -> Floats:
        return self.coding_.encode(X)

    def _scores(self, found: Gains) -> tuple[Floats, Bools]:
        raise NotImplementedError


@dataclass(eq=False)
class ID3Classifier(MultiwayTree):
    """Splits on the greatest information gain. Every column is categorical, and "missing" is one more value.

    `values_` holds the distinct values of each column of numbers. The tree's levels index them, and the level
    after a column's last is "missing". A row whose value has no branch stops at that node.
    """

    fractional = False

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """All values that training did not see are alike, so one stands for them."""
        self.coding_.require_numbers()
        seen = (np.isin(axis, self.values_[j]) for j, axis in enumerate((xs, ys)))
        alike = (
            np.where(known, axis, axis[~known].max(initial=-np.inf)) for known, axis in zip(seen, (xs, ys), strict=True)
        )
        (xs, across), (ys, up) = (np.unique(axis, return_inverse=True) for axis in alike)
        return super().on_grid(xs, ys).take(across, axis=1).take(up, axis=0)

    def _learn(self, coded: Floats) -> tuple[Floats, Bools]:
        numbers = np.flatnonzero(~self.coding_.is_text).tolist()
        self.values_ = {j: np.unique(coded[~np.isnan(coded[:, j]), j]) for j in numbers}
        return self._as_levels(coded), np.ones(coded.shape[1], dtype=bool)

    def _encode(self, X: Any) -> Floats:
        return self._as_levels(self.coding_.encode(X))

    def _as_levels(self, coded: Floats) -> Floats:
        levels = coded.copy()
        for j, values in self.values_.items():
            levels[:, j] = np.where(np.isin(coded[:, j], values), values.searchsorted(coded[:, j]), np.nan)
        counts = [len(self.values_[j] if names is None else names) for j, names in enumerate(self.coding_.levels)]
        return np.where(np.isnan(coded), counts, levels)

    def _scores(self, found: Gains) -> tuple[Floats, Bools]:
        return found.gain, found.usable


@dataclass(eq=False)
class C45Classifier(MultiwayTree):
    """Splits on the greatest gain ratio. Numbers get thresholds, and rows with a missing cell fractional weights.

    With `average_gain`, only columns of at least average gain compete: a tiny split information inflates a ratio.
    """

    average_gain: bool = True

    fractional = True

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        self.coding_.require_numbers()
        return self.tree_.value.take(leaves_on_grid(self.tree_, xs, ys), axis=0)

    def _scores(self, found: Gains) -> tuple[Floats, Bools]:
        return found.ratio, found.usable & (
            found.gain >= (found.average_gain[:, None] - TIE if self.average_gain else 0)
        )
