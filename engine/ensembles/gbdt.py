"""Gradient boosting (Friedman, 2001): fit a tree to −g by least squares, then give each leaf its best step."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, check_option
from ..randomness import generator
from ..trees.columns import Columns
from ..trees.criteria import SquaredError
from ..trees.grower import Grown, grow
from ..trees.offers import Draw
from ..trees.parameters import feature_count, limits_of
from .boosting import BoostedClassifier, BoostedRegressor, Booster, BoostStep, entries, sample
from .losses import Absolute, Loss, Squared
from .stages import Stage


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
        F, stages = start[:, None].repeat(n, axis=1), []
        for _ in range(self.n_estimators):
            g, h = self.loss_.derivatives(target, F)
            rows = sample(rng, n, self.subsample)
            criterion = SquaredError(-g.take(rows, axis=1).ravel())
            grown = grow(columns, criterion, limits, *entries(rows, outputs), draw=draw)
            grown.sapling.value = self._steps(grown, rows, target, F, h)
            stages.append(Stage(grown.sapling))
            leaf, values = stages[-1].leaves(grown.leaf, coded)
            before, F = F, F + (self.learning_rate * values).take(leaf)
            yield BoostStep(stages[-1], rows, leaf, g, h, before, F)
        self._finish(stages, start)

    @property
    def feature_importances_(self) -> Floats:
        return self.sum_.trees.importances(self.n_features_in_)

    def _steps(self, grown: Grown, rows: Ints, target: Floats, F: Floats, h: Floats) -> Floats:
        """(nodes, 1): for each leaf, the step that lowers its rows' loss."""
        raise NotImplementedError


@dataclass(eq=False)
class GradientBoostingRegressor(GradientBoosting, BoostedRegressor):
    """A leaf steps by the mean of its residuals y − F, or for "absolute_error" by their (lower) median."""

    loss: str = "squared_error"

    def _loss_for(self, y: Any, rows: int) -> Loss:
        check_option("loss", self.loss, ["squared_error", "absolute_error"])
        return Squared() if self.loss == "squared_error" else Absolute()

    def _steps(self, grown: Grown, rows: Ints, target: Floats, F: Floats, h: Floats) -> Floats:
        if self.loss == "squared_error":
            return grown.sapling.value
        residuals, counts = (target - F)[0, rows], np.bincount(grown.leaf, minlength=grown.sapling.size)
        middle = counts.cumsum() - counts + (counts - 1) // 2
        medians: Floats = residuals[np.lexsort((residuals, grown.leaf))[middle, None]]
        return medians


@dataclass(eq=False)
class GradientBoostingClassifier(GradientBoosting, BoostedClassifier):
    """A leaf takes one Newton step, Σ(y − p) / Σ p(1 − p), times (K − 1)/K for K > 2 classes."""

    loss: str = "log_loss"

    def _loss_for(self, y: Any, rows: int) -> Loss:
        check_option("loss", self.loss, ["log_loss"])
        return self._class_loss(y, rows)

    def _steps(self, grown: Grown, rows: Ints, target: Floats, F: Floats, h: Floats) -> Floats:
        counts, means = grown.sapling.own[0], grown.sapling.value[:, 0]
        curvature = np.bincount(grown.leaf, h.take(rows, axis=1).ravel(), len(counts))
        steps: Floats = counts * means / np.where(curvature > 1e-150, curvature, np.inf)
        return steps[:, None] * (1 - 1 / len(F) if len(F) > 1 else 1)
