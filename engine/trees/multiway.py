"""ID3 and C4.5: a branch for each value of a column, chosen by information gain or by gain ratio."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Bools, Floats, as_classes, as_labels_like, check_count, check_range, distinct
from ..base import Classifier
from .branching import Branching
from .columns import Coding, Columns
from .quinlan import NodeStep, multiway_steps
from .regions import leaves_on_grid
from .subsets import MOST_LEVELS
from .walk import Losses, Visits, walk


@dataclass(eq=False)
class MultiwayTree(Classifier):
    """`min_gain` is Li Hang's ε: a node whose best score is below it stays a leaf."""

    cells = "anything"

    max_depth: int | None = None
    min_gain: float = 0.0
    min_cases: float = 1.0

    by_ratio: ClassVar[bool]
    fractional: ClassVar[bool]  # whether a row with a missing cell goes down every branch

    def steps(self, X: Any, y: Any = None) -> Iterator[NodeStep]:
        """The splits, level by level."""
        if self.max_depth is not None:
            check_count("max_depth", self.max_depth, 1)
        check_range("min_gain", self.min_gain, 0)
        check_range("min_cases", self.min_cases, 0, above=True)
        self.coding_, coded = Coding.learn(X)
        self.classes_, codes = as_classes(y, len(coded))
        self.n_features_in_ = coded.shape[1]
        # The books give a value a branch even if no row here has it. With many values those would swamp the tree.
        always = np.array([len(names) * (len(names) <= MOST_LEVELS) if names else 0 for names in self.coding_.levels])
        tree = Branching(Columns.of(*self._learn(coded)), codes, len(self.classes_), always, self.min_cases)
        yield from multiway_steps(tree, self.max_depth, self.min_gain, self.by_ratio, self._above_average)
        self.tree_ = tree.tree()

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

    @property
    def _above_average(self) -> bool:
        return False


@dataclass(eq=False)
class ID3Classifier(MultiwayTree):
    """Splits on the greatest information gain. Every column is categorical, and "missing" is one more value.

    `values_` holds the distinct values of each column of numbers. The tree's levels index them, and the level
    after a column's last is "missing". A row whose value has no branch stops at that node.
    """

    by_ratio = False
    fractional = False

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """All values that training did not see are alike, so one stands for them."""
        self.coding_.require_numbers()
        seen = (np.isin(axis, self.values_[j]) for j, axis in enumerate((xs, ys)))
        alike = (
            np.where(known, axis, axis[~known].max(initial=-np.inf)) for known, axis in zip(seen, (xs, ys), strict=True)
        )
        (xs, across), (ys, up) = map(distinct, alike)
        return super().on_grid(xs, ys).take(across, axis=1).take(up, axis=0)

    def _learn(self, coded: Floats) -> tuple[Floats, Bools]:
        numbers = np.flatnonzero(~self.coding_.is_text).tolist()
        self.values_ = {j: distinct(coded[:, j][~np.isnan(coded[:, j])])[0] for j in numbers}
        return self._as_levels(coded), np.ones(coded.shape[1], dtype=bool)

    def _encode(self, X: Any) -> Floats:
        return self._as_levels(self.coding_.encode(X))

    def _as_levels(self, coded: Floats) -> Floats:
        levels = coded.copy(order="F")
        for j, values in self.values_.items():
            places = values.searchsorted(coded[:, j])
            levels[:, j] = np.where(np.append(values, np.nan).take(places) == coded[:, j], places, np.nan)
        counts = [len(self.values_[j] if names is None else names) for j, names in enumerate(self.coding_.levels)]
        return np.where(np.isnan(coded), counts, levels)


@dataclass(eq=False)
class C45Classifier(MultiwayTree):
    """Splits on the greatest gain ratio. Numbers get thresholds, and rows with a missing cell fractional weights.

    With `average_gain`, only columns of at least average gain compete: a tiny split information inflates a ratio.
    """

    average_gain: bool = True

    by_ratio = True
    fractional = True

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        self.coding_.require_numbers()
        return self.tree_.value.take(leaves_on_grid(self.tree_, xs, ys), axis=0)

    @property
    def _above_average(self) -> bool:
        return self.average_gain
