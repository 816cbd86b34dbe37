"""Curves that are linear in their weights: ŷ = b + Σ wₖφₖ(x). A basis maps x (n,) to its columns φ (n, m)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..errors import N_, InputError
from .base import without_noise
from .least_squares import LinearRegression

Basis = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Powers:
    """t, t², …, where t = (x − middle) / half runs from −1 to 1. Powers of x itself are nearly collinear."""

    middle: float
    half: float
    degree: int

    @classmethod
    def over(cls, x: Floats, degree: int) -> Self:
        half = float(np.ptp(x)) / 2
        return cls(float(x.min()) + half, half or 1.0, degree)

    def __call__(self, x: Floats) -> Floats:
        t = without_noise((x - self.middle) / self.half, 1)
        return np.vander(t, self.degree + 1, increasing=True)[:, 1:].astype(float)


@dataclass(frozen=True, eq=False)
class Hinges:
    """max(0, x − knot) for each inner knot, after x − (the first knot): straight pieces that join."""

    knots: Floats

    def __call__(self, x: Floats) -> Floats:
        past = x[:, None] - self.knots[:-1]
        return np.column_stack([past[:, 0], np.maximum(past[:, 1:], 0)])


@dataclass(frozen=True, eq=False)
class Splines:
    """Cubic B-splines: bumps that each span four pieces. They add up to 1, so they take the intercept's place."""

    knots: Floats

    def __call__(self, x: Floats) -> Floats:
        """Cox and de Boor: start from steps, and three times blend each function with its neighbour."""
        t, at = np.pad(self.knots, 3, mode="edge"), x[:, None]
        piece = 3 + np.searchsorted(self.knots[1:-1], at, side="right")  # the end pieces go on past the data
        B = (piece == np.arange(len(t) - 1)).astype(float)
        for degree in (1, 2, 3):
            widths = t[degree:] - t[:-degree]
            along = (at - t[:-degree]) / np.where(widths > 0, widths, 1)
            B = (along * B)[:, :-1] + ((1 - along) * B)[:, 1:]
        return np.asarray(B)


def quantile_knots(x: Floats, inner: int) -> Floats:
    """The ends of x with `inner` knots between, at even quantiles of its distinct values, so that none repeats."""
    distinct = np.unique(x)
    if len(distinct) < 2:
        distinct = distinct[0] + np.array([-0.5, 0.5]) * (abs(distinct[0]) or 1)
    return np.unique(np.quantile(distinct, np.linspace(0, 1, inner + 2)))


def logarithm(x: Floats) -> Floats:
    if (x <= 0).any():
        raise InputError(N_("A logarithm needs values above 0, but the lowest is {low}."), low=float(x.min()))
    return np.log(x)[:, None]


@dataclass(frozen=True, eq=False)
class Curve:
    """Least squares on a basis."""

    basis: Basis
    weights: Floats
    intercept: float
    unique: bool  # False where the rows are too few to fix every weight
    model: LinearRegression | None = None  # of y − ȳ, where the basis has any columns

    @classmethod
    def fit(cls, basis: Basis, x: Floats, y: Floats) -> Self:
        """Splines are fitted to y − ȳ, so that their weights are heights above the mean."""
        columns, mean = basis(x), float(y[0] + np.mean(y - y[0]))
        if not columns.shape[1]:
            return cls(basis, np.empty(0), mean, True)
        model = LinearRegression(fit_intercept=not isinstance(basis, Splines)).fit(columns, y - mean)
        intercept = float(without_noise(mean + model.intercept_, np.ptp(y)))
        return cls(basis, model.coef_, intercept, model.rank_ == columns.shape[1], model)

    def terms(self, x: Floats) -> Floats:
        """wₖφₖ(x), of shape (n, m)."""
        return self.basis(x) * self.weights

    def predict(self, x: Floats) -> Floats:
        terms = self.terms(x)
        return without_noise(self.intercept + terms.sum(axis=1), np.abs(terms).max(axis=1, initial=0))

    def error(self, x: Floats, y: Floats) -> float:
        """The mean squared error, or NaN with no rows."""
        return _mean_squared_error(y, self.predict(x)) if len(y) else np.nan


@dataclass(frozen=True, eq=False)
class Interaction:
    """ŷ = β₀ + β₁x₁ + β₂x₂ + β₃x₁x₂. It is fitted on centred columns, as the raw product nearly repeats them."""

    centre: Floats
    model: LinearRegression

    @classmethod
    def fit(cls, X: Floats, y: Floats, product: bool) -> Self:
        """Without `product`, β₃ = 0."""
        centre = np.median(X, axis=0)
        return cls(centre, LinearRegression().fit(cls._columns(X - centre)[:, : 2 + product], y))

    @property
    def betas(self) -> Floats:
        (c1, c2), (w1, w2, w3) = self.centre, np.append(self.model.coef_, 0)[:3]
        parts = np.array([self.model.intercept_, -w1 * c1, -w2 * c2, w3 * c1 * c2])
        betas = np.array([parts.sum(), w1 - w3 * c2, w2 - w3 * c1, w3])
        return without_noise(betas, np.abs([np.abs(parts).max(), w1, w2, 0]))

    def predict(self, X: Floats) -> Floats:
        return self.model.predict(self._columns(X - self.centre)[:, : self.model.n_features_in_])

    def effect(self, x2: Floats) -> Floats:
        """∂ŷ/∂x₁ = β₁ + β₃x₂."""
        at_centre = self.model.coef_[0]
        return without_noise(at_centre + self.betas[3] * (x2 - self.centre[1]), abs(at_centre))

    def error(self, X: Floats, y: Floats) -> float:
        return _mean_squared_error(y, self.predict(X)) if len(y) else np.nan

    @staticmethod
    def _columns(X: Floats) -> Floats:
        return np.column_stack([X, X[:, 0] * X[:, 1]])


def _mean_squared_error(y: Floats, predicted: Floats) -> float:
    return float(np.mean(without_noise(y - predicted, np.ptp(y)) ** 2))
