"""The lasso: the w and b that make Σ(y − b − wᵀx)² / 2n + α‖w‖₁ least, by coordinate descent."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, check_count, check_range
from .base import LARGEST_ALPHA, LinearModel, Moments
from .factors import EPS


@dataclass(frozen=True, eq=False)
class Sweep:
    """One pass over the columns."""

    coef: Floats
    pulls: Floats  # ρⱼ = xⱼᵀ(y − the other columns' fit) / n. At the optimum, wⱼ = 0 exactly where |ρⱼ| ≤ α
    objective: float
    converged: bool


@dataclass(eq=False)
class Lasso(LinearModel):
    """`converged_` is False if `max_iter` ended the fit."""

    alpha: float = 1.0
    fit_intercept: bool = True
    max_iter: int = 1000
    tol: float = 1e-4

    def steps(self, X: Any, y: Any = None) -> Iterator[Sweep]:
        check_range("alpha", self.alpha, 0, LARGEST_ALPHA)
        check_count("max_iter", self.max_iter, 1)
        check_range("tol", self.tol, 0)
        moments = Moments.of(X, y, self.fit_intercept)
        start = np.zeros(len(moments.moment))
        for count, sweep in enumerate(descend(moments, self.alpha, start, self.tol, self.max_iter), 1):
            self._keep(sweep.coef, moments.means)
            self.n_iter_, self.converged_ = count, sweep.converged
            yield sweep


def descend(moments: Moments, alpha: float, w: Floats, tol: float, max_iter: int) -> Iterator[Sweep]:
    """Sweeps from `w`, until every column's optimality condition holds to `tol`·α."""
    gram, squares = moments.gram, moments.gram.diagonal()
    varying = np.flatnonzero(squares).tolist()
    for _ in range(max_iter):
        w = w.copy()
        for j in varying:
            pull = moments.moment[j] - gram[j] @ w + squares[j] * w[j]
            w[j] = math.copysign(abs(pull) - alpha, pull) / squares[j] if abs(pull) > alpha else 0.0
        w = min(w, _settled(moments, alpha, w), key=lambda v: _objective(moments, v, alpha))
        slopes = moments.moment - gram @ w
        violations = np.where(w == 0, np.abs(slopes) - alpha, np.abs(slopes - alpha * np.sign(w)))
        rounding = 16 * len(w) * EPS * (np.abs(moments.moment) + np.abs(gram) @ np.abs(w))
        converged = bool(np.all(violations <= tol * alpha + rounding))
        yield Sweep(w, slopes + squares * w, _objective(moments, w, alpha), converged)
        if converged:
            return


def _objective(moments: Moments, w: Floats, alpha: float) -> float:
    return float((moments.variance + w @ moments.gram @ w) / 2 - moments.moment @ w + alpha * np.abs(w).sum())


def _settled(moments: Moments, alpha: float, w: Floats) -> Floats:
    """The best weights that keep w's zeros and change no sign.

    Among correlated columns, sweeps alone zigzag for thousands of passes. But while the signs hold the objective is
    a quadratic: head for its lowest point, and if a weight reaches 0 on the way, leave it there and aim again.
    """
    w = w.copy()
    while len(active := np.flatnonzero(w)):  # each turn but the last zeroes a weight
        sd, now = np.sqrt(moments.gram.diagonal()[active]), w[active]
        downhill = (moments.moment - moments.gram @ w)[active] - alpha * np.sign(now)
        curvature = moments.gram[np.ix_(active, active)] / np.outer(sd, sd)
        # The nudge keeps collinear columns solvable: along their flat direction, the step runs to the next zero.
        step = np.linalg.solve(curvature + 64 * len(active) * EPS * np.eye(len(active)), downhill / sd) / sd
        overshoot = -step / now
        first = overshoot.argmax()
        if overshoot[first] <= 1:
            w[active] += step
            break
        w[active] += step / overshoot[first]
        w[active[first]] = 0
    return w
