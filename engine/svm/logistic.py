"""Logistic regression, and softmax regression for three or more classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np

from ...rounding import steadied
from ..arrays import Floats, Labels, as_classes, as_matrix, check_count, check_option, check_range
from ..errors import N_, InputError
from ..grids import outputs_last, softmax_of_sum
from ..probability import sigmoid, softmax
from ..records import Record
from .descent import Move, Stop, gradient_descent, newton_steps
from .linear import LinearClassifier
from .objective import LOSSES, Objective, logistic_loss

_MOST_L1_WEIGHTS = 2500


class LogisticStep(Record):
    """The state after a step, in the units of X. Step 0 is the start."""

    number: int
    theta: Floats  # (m, d + 1): each row is w, then b
    objective: float  # the mean loss plus the penalty divided by Cn
    loss: float  # the mean loss
    gradient: Floats  # (m, d + 1), here
    length: float  # of the step that led here: η, or the share of Newton's step that was taken
    hessian: Floats | None  # (d + 1, d + 1), that Newton's step used, for two classes
    stop: Stop

    symbols: ClassVar = {"step": "number", "θ": "theta", "J": "objective", "∇J": "gradient", "stop": "stop"}


@dataclass(eq=False)
class LogisticRegression(LinearClassifier):
    """Minimises C Σ −ln p(yᵢ | xᵢ) + ½(1 − ρ)‖w‖² + ρ‖w‖₁, where ρ is `l1_ratio`. C = ∞ has no penalty.

    `start` is θ to begin from. Gradient descent moves in the units of X, and Newton's method is blind to units.
    """

    C: float = 1.0
    l1_ratio: float = 0.0
    tol: float = 1e-4
    fit_intercept: bool = True
    max_iter: int = 100
    solver: str = "newton"
    learning_rate: float = 1.0
    loss: str = "log_loss"
    start: Any = None

    def steps(self, X: Any, y: Any = None) -> Iterator[LogisticStep]:
        X = steadied(as_matrix(X))
        classes, codes = as_classes(y, len(X), at_least=2)
        targets = (codes == np.arange(len(classes) == 2, len(classes))[:, None]).astype(float)
        start = self._checked_start(len(targets), X.shape[1] + 1)
        units = self._units(X)
        objective = self._objective(X, targets, units)
        record = partial(self._record, units)
        if self.solver == "newton":
            steps = newton_steps(objective, units.inward(start), self.tol, self.max_iter, record)
        else:
            steps = gradient_descent(objective, start, self.learning_rate, self.tol, self.max_iter, record)
        for step in steps:
            yield step
        self.classes_, self.n_features_in_, self.n_iter_ = classes, X.shape[1], np.array([step.number])
        self.coef_, self.intercept_ = step.theta[:, :-1].copy(), step.theta[:, -1].copy()
        self.stop_, self.converged_, self.separated_ = step.stop, step.stop == "converged", step.stop == "separated"

    def predict_proba(self, X: Any) -> Floats:
        return probabilities(self._scores(X))

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        up, across = self.grid_terms(xs, ys)
        if len(self.coef_) == 1:  # the sigmoid is the softmax of 0 and the score
            up, across = (np.concatenate([np.zeros_like(term), term]) for term in (up, across))
        return outputs_last(softmax_of_sum(up, across))

    def landscape(self, x: Floats, y: Labels, ws: Floats, bs: Floats) -> Floats:
        """The objective for one column x and 0/1 classes y, indexed [row of bs, column of ws]."""
        signs = 2.0 * y - 1
        loss = logistic_loss if self.loss == "log_loss" else lambda margins: (1 - np.tanh(margins / 2)) ** 2 / 4
        by_b = np.outer(bs, signs)
        losses = np.column_stack([loss(by_b + w * signs * x).mean(axis=1) for w in ws])
        values: Floats = losses + ((1 - self.l1_ratio) * ws**2 / 2 + self.l1_ratio * np.abs(ws)) / (self.C * len(x))
        return values

    def _checked_start(self, *shape: int) -> Floats:
        check_range("C", self.C, 1e-100)
        check_range("l1_ratio", self.l1_ratio, 0, 1)
        check_range("tol", self.tol, 0, 1)
        check_option("fit_intercept", self.fit_intercept, (True, False))
        check_count("max_iter", self.max_iter, 0)
        check_option("solver", self.solver, ("newton", "gradient"))
        check_range("learning_rate", self.learning_rate, 0, 1e12, above=True)
        check_option("loss", self.loss, LOSSES if self.solver == "gradient" and shape[0] == 1 else ["log_loss"])
        if self.l1_ratio and self.solver == "newton" and shape[0] * shape[1] > _MOST_L1_WEIGHTS:
            raise InputError(N_("An L1 penalty takes at most {k} weights. Use fewer columns."), k=_MOST_L1_WEIGHTS)
        start = np.zeros(shape) if self.start is None else as_matrix(np.atleast_2d(self.start))
        if start.shape != shape:
            raise InputError(N_("The start must have the shape {shape}: each row is w, then b."), shape=str(shape))
        return _joined(start[:, :-1], start[:, -1] * self.fit_intercept)

    def _units(self, X: Floats) -> "_Units":
        if self.solver == "gradient":
            return _Units(np.zeros(X.shape[1]), np.ones(X.shape[1]))
        standard = _Units.standard(X)
        return (
            standard if self.fit_intercept else _Units(0 * standard.centre, np.hypot(standard.centre, standard.spread))
        )

    def _objective(self, X: Floats, targets: Floats, units: "_Units") -> Objective:
        design = np.full((X.shape[1] + 1, len(X)), float(self.fit_intercept))
        np.subtract(X.T, units.centre[:, None], out=design[:-1])
        design[:-1] /= units.spread[:, None]
        strength = np.append(1 / units.spread, 0) / (self.C * len(X))  # b is not penalised
        l2 = (1 - self.l1_ratio) * strength / np.append(units.spread, 1)
        return Objective(design, targets, l2, self.l1_ratio * strength, LOSSES[self.loss])

    def _record(self, units: "_Units", move: Move, stop: Stop) -> LogisticStep:
        place, hessian = move.place, None
        theta = units.outward(place.theta)
        if len(theta) > 1:  # adding the same to every class changes no probability: report what sums to 0
            loose = slice(-1 if self.l1_ratio and np.isfinite(self.C) else 0, None)
            theta[:, loose] -= theta[:, loose].mean(axis=0)
        elif move.hessian is not None:
            hessian = units.slope_outward(units.slope_outward(move.hessian).T)
        gradient = units.slope_outward(place.gradient)
        return LogisticStep(move.number, theta, place.value, place.loss, gradient, move.length, hessian, stop)


def probabilities(scores: Floats) -> Floats:
    """From scores (m, …) to probabilities (…, K): the sigmoid of one score, or the softmax of several."""
    shares = sigmoid(np.concatenate([-scores, scores])) if len(scores) == 1 else softmax(scores, axis=0)
    return np.moveaxis(shares, 0, -1)


@dataclass(frozen=True, eq=False)
class _Units:
    """The solver works on (x − centre) / spread, so that offsets and units cost no digits."""

    centre: Floats
    spread: Floats

    @classmethod
    def standard(cls, X: Floats) -> "_Units":
        shifted = X - X[0]  # makes a constant column exactly 0
        mean = shifted.mean(axis=0)
        variance = np.einsum("ij,ij->j", shifted, shifted) / len(X) - mean**2
        return cls(X[0] + mean, np.sqrt(np.where(variance > 0, variance, 1)))

    def inward(self, theta: Floats) -> Floats:
        return _joined(theta[:, :-1] * self.spread, theta[:, -1] + theta[:, :-1] @ self.centre)

    def outward(self, theta: Floats) -> Floats:
        w = theta[:, :-1] / self.spread
        return _joined(w, theta[:, -1] - w @ self.centre)

    def slope_outward(self, slopes: Floats) -> Floats:
        return _joined(slopes[:, :-1] * self.spread + slopes[:, -1:] * self.centre, slopes[:, -1])


def _joined(w: Floats, b: Floats) -> Floats:
    return np.concatenate([w, b[:, None]], axis=1)
