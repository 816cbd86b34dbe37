"""Ridge regression: the w and b that make Σ(y − b − wᵀx)² + α‖w‖² least."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from ..arrays import Floats, check_range
from .base import LARGEST_ALPHA, LinearModel, Moments
from .factors import Factors, factorise, triangle

_WELL_CONDITIONED = 1e5


@dataclass(frozen=True, eq=False)
class Shrunk:
    coef: Floats
    intercept: float


@dataclass(eq=False)
class Ridge(LinearModel):
    alpha: float = 1.0
    fit_intercept: bool = True

    def steps(self, X: Any, y: Any = None) -> Iterator[Moments | Shrunk]:
        check_range("alpha", self.alpha, 0, LARGEST_ALPHA)
        moments = Moments.of(X, y, self.fit_intercept)
        yield moments
        # w = (XᵀX + αI)⁻¹Xᵀy. Solving it as written is twice as fast as QR, and is safe unless it is near singular.
        system = moments.gram + self.alpha / len(X) * np.eye(len(moments.gram))
        sd = np.sqrt(system.diagonal())
        if sd.all() and np.linalg.cond(scaled := system / np.outer(sd, sd), 1) < _WELL_CONDITIONED:
            coef = np.linalg.solve(scaled, moments.moment / sd) / sd
        else:
            coef = shrink(factorise(X, y, self.fit_intercept), self.alpha)
        self._keep(coef, moments.means)
        yield Shrunk(self.coef_, self.intercept_)


def shrink(factors: Factors, alpha: float) -> Floats:
    """Ridge by QR, as least squares with d more rows that each say √α·wⱼ = 0."""
    if alpha == 0:
        return factors.solve()
    d = len(factors.lengths)
    data = factors.U.T @ np.column_stack([factors.R * factors.lengths, factors.rotated])
    # The penalty's rows go first, or a large α would round the data's away.
    both = triangle(np.vstack([np.sqrt(alpha) * np.eye(d, d + 1), data]))[:d]
    return np.asarray(solve_triangular(both[:, :d], both[:, d], check_finite=False), dtype=float)
