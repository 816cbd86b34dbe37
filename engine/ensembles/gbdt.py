"""Gradient boosting (Friedman, 2001): fit a tree to −g by least squares, then give each leaf its best step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, check_option
from ..trees.columns import Columns
from ..trees.criteria import SquaredError
from ..trees.grower import grow
from ..trees.offers import Draw
from ..trees.parameters import feature_count, generator, limits_of
from ..trees.tree import Tree
from .boosting import BoostedClassifier, BoostedRegressor, Booster, BoostStep, entries, sample
from .losses import Absolute, Loss, Squared


@dataclass(eq=False)
class GradientBoosting(Booster):
    """`init` is None to start from the best constant, or "zero"."""

    loss: str = ""
    max_depth: int | None = 3
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_impurity_decrease: float = 0.0
    max_features: int | float | str | None = None
    init: str | None = None

    def steps(self, X: Any, y: Any = None) -> Iterator[BoostStep]:
        check_option("init", self.init, [None, "zero"])
        coded, target = self._begin(X, y)
        (n, d), outputs, rng = coded.shape, len(target), generator(self.random_state)
        columns, size = Columns.of(coded, self.coding_.is_text), feature_count(self.max_features, d)
        limits, draw = limits_of(self, n, int(self.subsample * n)), Draw(size, rng) if size < d else None
        start = np.zeros(outputs) if self.init else self.loss_.start(target)
        F, trees = start[:, None].repeat(n, axis=1), []
        for _ in range(self.n_estimators):
            g, h = self.loss_.derivatives(target, F)
            rows = sample(rng, n, self.subsample)
            criterion = SquaredError(-g.take(rows, axis=1).ravel())
            tree, leaf, _offered = grow(columns, criterion, limits, *entries(rows, outputs), draw=draw)
            tree = self._with_steps(tree, leaf, rows, target, F, h)
            leaf = leaf.reshape(outputs, n) if len(rows) == n else tree.apply(coded, np.arange(outputs))
            before, F = F, F + self.learning_rate * tree.value.take(leaf)
            trees.append(tree)
            yield BoostStep(tree, rows, leaf, g, h, before, F)
        self._finish(trees, start)

    @property
    def feature_importances_(self) -> Floats:
        return self.sum_.trees.importances(self.n_features_in_)

    def _with_steps(self, tree: Tree, leaf: Ints, rows: Ints, target: Floats, F: Floats, h: Floats) -> Tree:
        """The tree with each leaf's value set to the step that lowers its rows' loss."""
        raise NotImplementedError


@dataclass(eq=False)
class GradientBoostingRegressor(GradientBoosting, BoostedRegressor):
    """A leaf steps by the mean of its residuals y − F, or for "absolute_error" by their (lower) median."""

    loss: str = "squared_error"

    def _loss_for(self, y: Any, rows: int) -> Loss:
        check_option("loss", self.loss, ["squared_error", "absolute_error"])
        return Squared() if self.loss == "squared_error" else Absolute()

    def _with_steps(self, tree: Tree, leaf: Ints, rows: Ints, target: Floats, F: Floats, h: Floats) -> Tree:
        if self.loss == "squared_error":
            return tree
        residuals, counts = (target - F)[0, rows], np.bincount(leaf, minlength=len(tree))
        middle = counts.cumsum() - counts + (counts - 1) // 2
        medians = residuals[np.lexsort((residuals, leaf))[middle]]
        return replace(tree, value=np.where(tree.is_leaf, medians, 0)[:, None])


@dataclass(eq=False)
class GradientBoostingClassifier(GradientBoosting, BoostedClassifier):
    """A leaf takes one Newton step, Σ(y − p) / Σ p(1 − p), times (K − 1)/K for K > 2 classes."""

    loss: str = "log_loss"

    def _loss_for(self, y: Any, rows: int) -> Loss:
        check_option("loss", self.loss, ["log_loss"])
        return self._class_loss(y, rows)

    def _with_steps(self, tree: Tree, leaf: Ints, rows: Ints, target: Floats, F: Floats, h: Floats) -> Tree:
        curvature = np.bincount(leaf, h.take(rows, axis=1).ravel(), len(tree))
        steps = tree.totals[:, 1] / np.where(curvature > 1e-150, curvature, np.inf)
        return replace(tree, value=steps[:, None] * (1 - 1 / len(F) if len(F) > 1 else 1))
