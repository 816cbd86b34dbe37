"""Gradient boosting (Friedman, 2001): fit a tree to −g by least squares, then give each leaf its best step."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ...lazy import lazy
from ..arrays import Floats, check_option
from ..trees.cart import DecisionTreeRegressor
from ..trees.columns import Columns
from ..trees.criteria import SquaredError
from ..trees.parameters import feature_count, limits_of
from .boosting import BoostedClassifier, BoostedRegressor, Booster, BoostStep, constant
from .learner import Learner
from .losses import Absolute, Loss, Squared
from .members import members, tree_parameters
from .resizing import Fitted, generator_after, steps_done


def gradient_boosting_steps(
    learner: Learner, L: Loss, y: Floats, F: Floats, M: int, eta: float, subsample: float, done: int = 0
) -> Iterator[BoostStep]:
    """Li Hang's algorithm 8.4, from the scores F = F₀. With K > 2 classes, each line acts on K scores and K trees."""
    for m in range(done + 1, M + 1):
        g, h = L.derivatives(y, F)  # the first and second, by F
        r = -g  # for the squared loss, the residuals y − F
        rows = learner.draw_rows(subsample)
        regions = learner.fit(rows, r)  # a regression tree, by least squares
        c = L.leaf_steps(regions, rows, y, F, h)  # argmin Σ L(y, F + c) in each leaf; for classes, −Σg / Σh
        tree = learner.with_values(regions, c)
        F_next = F + eta * tree.predictions()
        yield BoostStep(m, tree.stage, rows, tree.leaf, g, h, F, F_next)
        F = F_next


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

    def steps(self, X: Any, y: Any = None, *, earlier: Fitted[Self, BoostStep] | None = None) -> Iterator[BoostStep]:
        check_option("init", self.init, [None, "zero"])
        coded, target = self._begin(X, y)
        (n, d), self._rng = coded.shape, generator_after(earlier, self.random_state)
        columns, offer = Columns.of(coded, self.coding_.is_text), feature_count(self.max_features, d)
        limits = limits_of(self, n, int(self.subsample * n))
        learner = Learner(coded, columns, SquaredError(), limits, self._rng, offer if offer < d else None)
        start = np.zeros(len(target)) if self.init else self.loss_.start(target)
        done, stages = steps_done(earlier, self.n_estimators), []
        F = done[-1].after if done else constant(start, n)
        rest = gradient_boosting_steps(
            learner, self.loss_, target, F, self.n_estimators, self.learning_rate, self.subsample, len(done)
        )
        for step in chain(done, rest):
            yield step
            stages.append(step.stage)
        self._tree_parameters = tree_parameters(self)
        self._finish(stages, start)

    @lazy
    def estimators_(self) -> NDArray[np.object_]:
        """(rounds, outputs). A tree's predictions are not yet multiplied by the learning rate."""
        trees = members(self, DecisionTreeRegressor, self._tree_parameters)
        return np.array(trees, dtype=object).reshape(-1, self.sum_.width)

    @property
    def feature_importances_(self) -> Floats:
        return self.sum_.trees.importances(self.n_features_in_)


@dataclass(eq=False)
class GradientBoostingRegressor(GradientBoosting, BoostedRegressor):
    """A leaf steps by the mean of its residuals y − F, or for "absolute_error" by their (lower) median."""

    loss: str = "squared_error"

    def _loss_for(self, y: Any, rows: int) -> Loss:
        check_option("loss", self.loss, ["squared_error", "absolute_error"])
        return Squared() if self.loss == "squared_error" else Absolute()


@dataclass(eq=False)
class GradientBoostingClassifier(GradientBoosting, BoostedClassifier):
    """A leaf takes one Newton step, Σ(y − p) / Σ p(1 − p), times (K − 1)/K for K > 2 classes."""

    loss: str = "log_loss"

    def _loss_for(self, y: Any, rows: int) -> Loss:
        check_option("loss", self.loss, ["log_loss"])
        return self._class_loss(y, rows)
