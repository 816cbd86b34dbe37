"""Ridge regression: the w and b that make Σ(y − b − wᵀx)² + α‖w‖² least."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from ..arrays import Floats, check_range
from .base import LinearModel
from .factors import Factors, factorise, triangle

LARGEST_ALPHA = 1e300


@dataclass(frozen=True, eq=False)
class Shrunk:
    coef: Floats
    intercept: float


@dataclass(eq=False)
class Ridge(LinearModel):
    alpha: float = 1.0
    fit_intercept: bool = True

    def steps(self, X: Any, y: Any = None) -> Iterator[Factors | Shrunk]:
        check_range("alpha", self.alpha, 0, LARGEST_ALPHA)
        factors = factorise(X, y, self.fit_intercept)
        yield factors
        self._keep(shrink(factors, self.alpha), factors.means)
        yield Shrunk(self.coef_, self.intercept_)


def shrink(factors: Factors, alpha: float) -> Floats:
    """w = (XᵀX + αI)⁻¹Xᵀy, as least squares with d more rows that each say √α·wⱼ = 0."""
    if alpha == 0:
        return factors.solve()
    d = len(factors.lengths)
    data = factors.U.T @ np.column_stack([factors.R * factors.lengths, factors.rotated])
    both = triangle(np.vstack([data, np.sqrt(alpha) * np.eye(d, d + 1)]))[:d]
    return np.asarray(solve_triangular(both[:, :d], both[:, d], check_finite=False), dtype=float)
