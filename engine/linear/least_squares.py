"""Ordinary least squares: the w and b that make Σ(y − b − wᵀx)² least."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...lazy import lazy
from ..arrays import Floats, as_matrix, as_target
from .base import LinearModel
from .factors import EPS, Factors, factorise


@dataclass(frozen=True, eq=False)
class NormalEquations:
    """XᵀXβ = Xᵀy. The products are made on request only: forming XᵀX loses twice the digits that QR does."""

    X: Floats
    y: Floats
    fit_intercept: bool

    @lazy
    def design(self) -> Floats:
        """X, after a column of ones for the intercept."""
        return np.column_stack([np.ones(len(self.X)), self.X]) if self.fit_intercept else self.X

    @lazy
    def gram(self) -> Floats:
        return self.design.T @ self.design

    @lazy
    def moment(self) -> Floats:
        return self.design.T @ self.y


@dataclass(frozen=True, eq=False)
class Solution:
    coef: Floats
    intercept: float
    fitted: Floats
    residuals: Floats  # y − ŷ; all 0 where the fit is exact but for rounding
    rss: float  # Σ(y − ŷ)²
    tss: float  # Σ(y − ȳ)², or Σy² with no intercept
    freedom: int  # rows, less the number of coefficients that they determine

    @property
    def r_squared(self) -> float:
        """NaN for a constant target, which leaves nothing to explain."""
        return max(0.0, 1 - self.rss / self.tss) if self.tss else np.nan

    @property
    def sigma(self) -> float:
        """s = √(RSS / (n − p)), the estimate of the noise. NaN with no row to spare."""
        return float(np.sqrt(self.rss / self.freedom)) if self.freedom else np.nan


@dataclass(eq=False)
class LinearRegression(LinearModel):
    """Solved by QR. A standard error is NaN where the data does not determine it."""

    fit_intercept: bool = True

    def steps(self, X: Any, y: Any = None) -> Iterator[NormalEquations | Factors | Solution]:
        X = as_matrix(X)
        y = as_target(y, len(X))
        yield NormalEquations(X, y, self.fit_intercept)
        factors = factorise(X, y, self.fit_intercept)
        yield factors
        self._keep(factors.solve(), factors.means)
        self.factors_, self.solution_ = factors, self._solution(X, y, factors)
        self.rank_ = factors.rank
        yield self.solution_

    @property
    def coef_stderr_(self) -> Floats:
        """s·√[(XᵀX)⁻¹]ⱼⱼ."""
        factors = self.factors_
        spread = np.hypot.reduce(factors.root, axis=1, initial=0)
        return np.where(factors.determines(np.eye(self.n_features_in_)), self.solution_.sigma * spread, np.nan)

    @property
    def intercept_stderr_(self) -> float:
        """The intercept is the prediction at x = 0."""
        return float(self.solution_.sigma * np.sqrt(self.leverage(np.zeros((1, self.n_features_in_)))[0]))

    def leverage(self, X: Any) -> Floats:
        """h = xᵀ(XᵀX)⁻¹x for each row: its prediction has variance σ²h. NaN where the data does not determine it."""
        factors = self.factors_
        offsets = as_matrix(X, self.n_features_in_) - factors.means[:-1]
        h = factors.fit_intercept / factors.rows + ((offsets @ factors.root) ** 2).sum(axis=1)
        return np.where(factors.determines(offsets), h, np.nan)

    def _solution(self, X: Floats, y: Floats, factors: Factors) -> Solution:
        n, means = len(y), factors.means
        deviations = y - means[-1]
        residuals = deviations - (X - means[:-1]) @ self.coef_
        if self.fit_intercept:  # the means themselves were rounded
            deviations -= deviations.mean()
            residuals -= residuals.mean()
        freedom = max(n - factors.rank - self.fit_intercept, 0)
        stored = np.abs(means[-1]) + np.abs(means[:-1]) @ np.abs(self.coef_)
        computed = np.abs(deviations).max() + factors.lengths @ np.abs(self.coef_)
        if not freedom or np.abs(residuals).max() <= EPS * (2 * stored + 8 * computed):
            residuals = np.zeros(n)
        rss, tss = float(residuals @ residuals), float(deviations @ deviations)
        return Solution(self.coef_, self.intercept_, y - residuals, residuals, rss, tss, freedom)
