"""Ordinary least squares: the w and b that make Σ(y − b − wᵀx)² least."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ...lazy import lazy
from ..algebra import by_column
from ..arrays import Floats, as_matrix, as_target
from ..records import Record, read_only
from .base import LinearModel, intercept_for, without_noise
from .factors import EPS, Factors, factorise


class NormalEquations(Record):
    """XᵀXβ = Xᵀy. The products are made on request only: forming XᵀX loses twice the digits that QR does."""

    X: Floats
    y: Floats
    fit_intercept: bool

    symbols: ClassVar = {"XᵀX": "gram", "Xᵀy": "moment"}

    @lazy
    def design(self) -> Floats:
        """X, after a column of ones for the intercept."""
        design: Floats = read_only(np.column_stack([np.ones(len(self.X)), self.X])) if self.fit_intercept else self.X
        return design

    @lazy
    def gram(self) -> Floats:
        gram: Floats = read_only(self.design.T @ self.design)
        return gram

    @lazy
    def moment(self) -> Floats:
        moment: Floats = read_only(self.design.T @ self.y)
        return moment


class Solution(Record):
    coef: Floats
    intercept: float
    fitted: Floats
    residuals: Floats  # y − ŷ; all 0 where the fit is exact but for rounding
    rss: float  # Σ(y − ŷ)²
    tss: float  # Σ(y − ȳ)², or Σy² with no intercept
    freedom: int  # rows, less the number of coefficients that they determine

    symbols: ClassVar = {"w": "coef", "b": "intercept", "RSS": "rss", "R²": "r_squared"}

    @property
    def r_squared(self) -> float:
        """NaN for a constant target, which leaves nothing to explain."""
        return max(0.0, 1 - self.rss / self.tss) if self.tss else np.nan

    @property
    def sigma(self) -> float:
        """s = √(RSS / (n − p)), the estimate of the noise. NaN with no row to spare."""
        return float(np.sqrt(self.rss / self.freedom)) if self.freedom else np.nan


def least_squares_steps(X: Floats, y: Floats, fit_intercept: bool) -> Iterator[NormalEquations | Factors | Solution]:
    """w = (XᵀX)⁻¹Xᵀy for the centred columns. With X = QR, that is R⁻¹Qᵀy."""
    yield NormalEquations(X, y, fit_intercept)  # XᵀXβ = Xᵀy
    qr = factorise(X, y, fit_intercept)  # X = QR, with each column scaled to length 1
    yield qr
    w = qr.solve()  # R (w × lengths) = Qᵀy
    b = intercept_for(w, qr.means)  # ȳ − wᵀx̄
    w, b = with_exact_zeros(w, b, qr)  # what is 0 but for rounding becomes 0
    freedom = max(len(y) - qr.rank - fit_intercept, 0)  # n − p, where p counts the intercept
    deviations, r = deviations_and_residuals(X, y, w, qr)  # y − ȳ and y − ŷ
    rss = float(r @ r)
    tss = float(deviations @ deviations)
    yield Solution(w, b, y - r, r, rss, tss, freedom)


def with_exact_zeros(w: Floats, b: float, qr: Factors) -> tuple[Floats, float]:
    """A slope or an intercept that is only rounding noise beside the rest of the fit is 0."""
    parts = np.abs(w) * qr.lengths
    stored = np.abs(qr.means[-1]) + np.abs(qr.means[:-1]) @ np.abs(w)
    is_noise = abs(b) <= 4 * EPS * stored or not without_noise(b, qr.spread / np.sqrt(qr.rows))
    return np.where(without_noise(parts, qr.spread) > 0, w, 0.0), 0.0 if is_noise else b


def deviations_and_residuals(X: Floats, y: Floats, w: Floats, qr: Factors) -> tuple[Floats, Floats]:
    """y − ȳ and y − b − Xw, taken from the means so that an offset costs no digits. An exact fit gets exact zeros."""
    n, means = len(y), qr.means
    deviations = y - means[-1]
    residuals = deviations - by_column(X, means[:-1]) @ w
    if qr.fit_intercept:  # the means themselves were rounded
        deviations -= deviations.sum() / n
        residuals -= residuals.sum() / n
    stored = np.abs(means[-1]) + np.abs(means[:-1]) @ np.abs(w)
    computed = np.abs(deviations).max() + qr.lengths @ np.abs(w)
    if n <= qr.rank + qr.fit_intercept or np.abs(residuals).max() <= EPS * (2 * stored + 8 * computed):
        residuals = np.zeros(n)
    return deviations, without_noise(residuals, np.abs(deviations).max())


@dataclass(eq=False)
class LinearRegression(LinearModel):
    """Solved by QR. A standard error is NaN where the data does not determine it."""

    fit_intercept: bool = True

    def steps(self, X: Any, y: Any = None) -> Iterator[NormalEquations | Factors | Solution]:
        X = as_matrix(X)
        for step in least_squares_steps(X, as_target(y, len(X)), self.fit_intercept):
            if isinstance(step, Factors):
                factors = step
            elif isinstance(step, Solution):
                self._keep(step.coef, step.intercept)
                self.factors_, self.solution_, self.rank_ = factors, step, factors.rank
            yield step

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
