"""Ridge regression: the w and b that make Σ(y − b − wᵀx)² + α‖w‖² least."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy.linalg import lapack, solve_triangular

from ..algebra import triangle
from ..arrays import Floats, check_range
from ..records import Record
from .base import LARGEST_ALPHA, LinearModel, Moments, intercept_for
from .factors import Factors, factorise

_WELL_CONDITIONED = 1e5


class Shrunk(Record):
    coef: Floats
    intercept: float

    symbols: ClassVar = {"w": "coef", "b": "intercept"}


def ridge_steps(X: Any, y: Any, alpha: float, fit_intercept: bool) -> Iterator[Moments | Shrunk]:
    """w = (XᵀX + αI)⁻¹Xᵀy for the centred columns. Both sides are divided by n."""
    moments = Moments.of(X, y, fit_intercept)  # XᵀX/n and Xᵀy/n
    yield moments
    n, d = moments.n, len(moments.gram)
    A = moments.gram + alpha / n * np.eye(d)
    w = solve_if_safe(A, moments.moment)  # A⁻¹Xᵀy/n
    if w is None:  # A is all but singular: QR is slower, and keeps twice the digits
        w = shrink(factorise(X, y, fit_intercept), alpha)  # the same w, from X = QR
    b = intercept_for(w, moments.means)  # ȳ − wᵀx̄
    yield Shrunk(w, b)


@dataclass(eq=False)
class Ridge(LinearModel):
    alpha: float = 1.0
    fit_intercept: bool = True

    def steps(self, X: Any, y: Any = None) -> Iterator[Moments | Shrunk]:
        check_range("alpha", self.alpha, 0, LARGEST_ALPHA)
        for step in ridge_steps(X, y, self.alpha, self.fit_intercept):
            if isinstance(step, Shrunk):
                self._keep(step.coef, step.intercept)
            yield step


def solve_if_safe(A: Floats, right: Floats) -> Floats | None:
    """`np.linalg.solve(A, right)`, or None if A, scaled to a diagonal of 1, has a condition number of 10⁵ or more."""
    if not A.diagonal().min() > 0:
        return None
    sd = np.sqrt(A.diagonal())
    scaled = A / (sd[:, None] * sd)
    lu, _, solved, is_singular = lapack.dgesv(scaled, right / sd)
    if is_singular:
        return None
    one_over_condition, _ = lapack.dgecon(lu, np.abs(scaled).sum(axis=0).max())
    if not one_over_condition * _WELL_CONDITIONED > 1:
        return None
    return np.asarray(solved / sd, dtype=float)


def shrink(factors: Factors, alpha: float) -> Floats:
    """Ridge by QR, as least squares with d more rows that each say √α·wⱼ = 0."""
    if alpha == 0:
        return factors.solve()
    d = len(factors.lengths)
    data = factors.U.T @ np.column_stack([factors.R * factors.lengths, factors.rotated])
    # The penalty's rows go first, or a large α would round the data's away.
    both = triangle(np.vstack([np.sqrt(alpha) * np.eye(d, d + 1), data]))[:d]
    return np.asarray(solve_triangular(both[:, :d], both[:, d], check_finite=False), dtype=float)
