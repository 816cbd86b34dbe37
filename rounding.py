"""Telling a column that varies from one that is constant but for rounding, such as a sum of shares."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

ROUNDING = 32 * float(np.finfo(float).eps)  # as a share of a value's size: what a few dozen operations can leave


def is_constant(values: Floats) -> NDArray[np.bool_]:
    """For each column, whether its values differ by rounding at most. NaN is passed over."""
    values = np.asarray(values, dtype=float)
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    return np.asarray(~(high / 2 - low / 2 > ROUNDING / 2 * np.abs(high)))  # halves cannot overflow


def steadied(X: Floats) -> Floats:
    """X (n, d) with such columns made exactly constant. Dividing by their spread would turn rounding into data."""
    ends = enumerate(zip(X[0].tolist(), X[-1].tolist(), strict=True))  # two rows clear most columns, and cost little
    suspects = [j for j, (first, last) in ends if first and not abs(first - last) > 2 * ROUNDING * abs(first)]
    constant = [j for j in suspects if is_constant(X[:, j])]
    if not constant:
        return X
    steady = X.copy()
    steady[:, constant] = np.where(np.isnan(X[:, constant]), np.nan, np.fmin.reduce(X[:, constant], initial=np.inf))
    return steady
