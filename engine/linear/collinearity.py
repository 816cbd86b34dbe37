"""How nearly some columns repeat others."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .base import without_noise
from .factors import Factors


@dataclass(frozen=True, eq=False)
class Collinearity:
    """Of the standardised columns. Exact collinearity, and a constant column, make a VIF and the condition ∞."""

    correlation: Floats  # (d, d); NaN for a constant column
    vif: Floats  # 1 / (1 − R²ⱼ)
    explained: Floats  # R²ⱼ, of column j regressed on the others
    largest: float  # singular value
    smallest: float
    condition: float


@dataclass(frozen=True, eq=False)
class Dependence:
    """In every row, x[column] = constant + weightsᵀx, where only earlier columns have weights."""

    column: int
    weights: Floats  # (d,)
    constant: float


def measure(factors: Factors) -> Collinearity:
    d, varies = len(factors.lengths), factors.R.any(axis=0)
    correlation = np.where(np.outer(varies, varies), np.clip(factors.R.T @ factors.R, -1, 1), np.nan)
    inverse_diagonal = ((factors.V / factors.singular) ** 2).sum(axis=1)
    vif = np.where(factors.determines(np.eye(d)), np.maximum(inverse_diagonal, 1), np.inf)
    largest, smallest = factors.singular.max(initial=0), factors.singular[-1] if factors.rank == d else 0.0
    explained = without_noise(1 - 1 / vif, 1)
    return Collinearity(correlation, vif, explained, largest, smallest, largest / smallest if smallest else np.inf)


def dependences(factors: Factors) -> list[Dependence]:
    """Each column that the columns before it give exactly: Gauss-Jordan on the null directions, last column first."""
    rows = factors.null.T.copy()
    pivots: list[int] = []
    for j in reversed(range(rows.shape[1])):
        done = len(pivots)
        if done == len(rows) or np.abs(rows[done:, j]).max() <= factors.blur:
            continue
        best = done + np.abs(rows[done:, j]).argmax()
        pivot = rows[best] / rows[best, j]
        rows[best] = rows[done]
        rows -= np.outer(rows[:, j], pivot)
        rows[done] = pivot
        pivots.append(j)
    found = []
    for j, row in sorted(zip(pivots, rows, strict=False), key=lambda pair: pair[0]):
        matters = (np.abs(row) > factors.blur) & (np.arange(len(row)) < j)
        weights = np.where(matters, -row * factors.lengths[j] / factors.lengths, 0.0)
        parts = np.append(factors.means[j], -weights * factors.means[:-1])
        is_zero = abs(parts.sum()) <= 1e-12 * (np.abs(parts).sum() + matters.any() * factors.lengths[j])
        found.append(Dependence(j, weights, 0.0 if is_zero else float(parts.sum())))
    return found


def slide(coef: Floats, intercept: float, dependence: Dependence, amount: float) -> tuple[Floats, float]:
    """The same fit, with `amount` more weight on the dependent column and as much less on those that make it up."""
    moved = coef - amount * dependence.weights
    moved[dependence.column] += amount
    return moved, intercept - amount * dependence.constant
