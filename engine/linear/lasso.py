"""The lasso: the w and b that make Σ(y − b − wᵀx)² / 2n + α‖w‖₁ least, by coordinate descent."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats, check_count, check_range
from ..records import Record
from .base import LARGEST_ALPHA, LinearModel, Moments, intercept_for
from .factors import EPS


class Sweep(Record):
    """One pass over the columns."""

    coef: Floats
    pulls: Floats  # ρⱼ = xⱼᵀ(y − the other columns' fit) / n. At the optimum, wⱼ = 0 exactly where |ρⱼ| ≤ α
    objective: float
    converged: bool

    symbols: ClassVar = {"w": "coef", "ρ": "pulls", "J": "objective", "converged": "converged"}


def lasso_steps(data: Moments, alpha: float, w: Floats, tol: float, max_iter: int) -> Iterator[Sweep]:
    """Coordinate descent from `w`: each weight in turn becomes the best that it can be, given the others."""
    v = data.gram.diagonal()  # vⱼ = xⱼᵀxⱼ / n
    for _ in range(max_iter):
        w = w.copy()
        for j in range(len(w)):
            rho = pull(data, w, j)  # xⱼᵀ(y − the other columns' fit) / n
            if abs(rho) <= alpha or v[j] == 0:  # soft thresholding
                w[j] = 0
            elif rho > 0:
                w[j] = (rho - alpha) / v[j]
            else:
                w[j] = (rho + alpha) / v[j]
        J = objective(data, alpha, w)
        # A short cut that the books do not take: solve exactly for the weights that are not 0, keeping their signs.
        leap = best_with_same_signs(data, alpha, w)
        if (J_leap := objective(data, alpha, leap)) < J:
            w, J = leap, J_leap
        c = data.moment - data.gram @ w  # cⱼ = xⱼᵀ(y − Xw) / n
        # At the optimum, |cⱼ| ≤ α where wⱼ = 0, and cⱼ = α sign(wⱼ) elsewhere.
        violations = np.where(w == 0, np.abs(c) - alpha, np.abs(c - alpha * np.sign(w)))
        converged = bool((violations <= tol * alpha + _rounding(data, w)).all())  # c is known no better than that
        rhos = c + v * w
        yield Sweep(w, rhos, J, converged)
        if converged:
            return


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
        for count, sweep in enumerate(lasso_steps(moments, self.alpha, start, self.tol, self.max_iter), 1):
            self._keep(sweep.coef, intercept_for(sweep.coef, moments.means))
            self.n_iter_, self.converged_ = count, sweep.converged
            yield sweep


def pull(moments: Moments, w: Floats, j: int) -> float:
    """ρⱼ = xⱼᵀ(y − Σ wₖxₖ over k ≠ j) / n, from XᵀX and Xᵀy, with no pass over the rows."""
    return float(moments.moment[j] - moments.gram[j] @ w + moments.gram[j, j] * w[j])


def objective(moments: Moments, alpha: float, w: Floats) -> float:
    """J = ‖y − Xw‖² / 2n + α‖w‖₁, likewise."""
    return float((moments.variance + w @ moments.gram @ w) / 2 - moments.moment @ w + alpha * np.abs(w).sum())


def _rounding(moments: Moments, w: Floats) -> Floats:
    """How far rounding alone can put each xⱼᵀ(y − Xw) / n out."""
    terms: Floats = np.abs(moments.moment) + np.abs(moments.gram) @ np.abs(w)
    return 16 * len(w) * EPS * terms


def best_with_same_signs(moments: Moments, alpha: float, w: Floats) -> Floats:
    """The best weights that keep w's zeros and change no sign.

    Among correlated columns, sweeps alone zigzag for thousands of passes. But while the signs hold the objective is
    a quadratic: head for its lowest point, and if a weight reaches 0 on the way, leave it there and aim again.
    """
    w = w.copy()
    while len(active := np.flatnonzero(w)):  # each turn but the last zeroes a weight
        checkpoint()
        sd, now = np.sqrt(moments.gram.diagonal()[active]), w[active]
        downhill = (moments.moment - moments.gram @ w)[active] - alpha * np.sign(now)
        curvature = moments.gram[active[:, None], active] / (sd[:, None] * sd)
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
