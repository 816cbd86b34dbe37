"""What the linear models share."""

from typing import Any, ClassVar, Self

import numpy as np

from ...rounding import steadied
from ..algebra import gram
from ..arrays import Floats, as_matrix, as_target, check_option
from ..base import Regressor
from ..grids import outer_sum
from ..records import Record

LARGEST_ALPHA = 1e300
_NOISE = 1e-12


def without_noise(values: Any, size: Any) -> Floats:
    """With 0 for each value that is only what rounding left of numbers of this size."""
    return np.where(np.abs(values) < _NOISE * size, 0.0, values)


def centred(X: Any, y: Any, fit_intercept: bool) -> tuple[Floats, Floats]:
    """[X | y] with each column's mean taken off, as a new column-major (n, d + 1) array, and those means.

    The best intercept always puts the fit through the means, so centring removes it from the problem.
    """
    check_option("fit_intercept", fit_intercept, (True, False))
    X = steadied(as_matrix(X))
    columns = np.empty((len(X), X.shape[1] + 1), order="F")
    columns[:, :-1], columns[:, -1] = X, as_target(y, len(X))
    if not fit_intercept:
        return columns, np.zeros(columns.shape[1])
    # Taking off the first row first makes a constant column exactly 0, and costs a large offset no digits.
    first = columns[0].copy()
    columns -= first
    rest = columns.sum(axis=0) / len(columns)
    columns -= rest
    return columns, first + rest


def intercept_for(w: Floats, means: Floats) -> float:
    """b = ȳ − wᵀx̄, from the means of X's columns and then of y."""
    return float(means[-1] - means[:-1] @ w)


class Moments(Record):
    """All that a penalised fit needs of the centred rows."""

    n: int
    gram: Floats  # XᵀX / n
    moment: Floats  # Xᵀy / n
    variance: float  # yᵀy / n
    means: Floats  # (d + 1,) of X's columns, then of y; zeros with no intercept

    symbols: ClassVar = {"XᵀX/n": "gram", "Xᵀy/n": "moment"}

    @classmethod
    def of(cls, X: Any, y: Any, fit_intercept: bool = True) -> Self:
        columns, means = centred(X, y, fit_intercept)
        products = gram(columns) / len(columns)
        return cls(len(columns), products[:-1, :-1], products[-1, :-1], float(products[-1, -1]), means)


class LinearModel(Regressor):
    """ŷ = b + wᵀx."""

    coef_: Floats
    intercept_: float
    n_features_in_: int

    def predict(self, X: Any) -> Floats:
        return as_matrix(X, self.n_features_in_) @ self.coef_ + self.intercept_

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        w = self.coef_[:, None, None]
        grid: Floats = outer_sum(w[1] * ys + self.intercept_, w[0] * xs)[0]
        return grid

    def _keep(self, coef: Floats, intercept: float) -> None:
        self.coef_, self.intercept_, self.n_features_in_ = coef.copy(), intercept, len(coef)
