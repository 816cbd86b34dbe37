"""The perceptron's rule, in its primal and its dual form. Each y is −1 or +1."""

from collections.abc import Iterator
from itertools import count
from typing import ClassVar

import numpy as np

from ..arrays import Floats
from ..records import Record
from .search import Search


class Correction(Record):
    """w and b after `number` mistakes, of which the last was on row `i`."""

    number: int
    i: int | None
    w: Floats
    b: float

    symbols: ClassVar = {"k": "number", "i": "i", "w": "w", "b": "b"}


class DualCorrection(Record):
    """The same, with w held as Σ αⱼyⱼxⱼ. So αⱼ is η times the mistakes on row j."""

    number: int
    i: int | None
    alpha: Floats
    b: float

    symbols: ClassVar = {"k": "number", "i": "i", "α": "alpha", "b": "b"}


def perceptron_steps(
    X: Floats, y: Floats, w: Floats, b: float, eta: float, fit_intercept: bool, search: Search
) -> Iterator[Correction]:
    """While some row is a mistake, move the line towards it. `search` picks the row, and ends a hopeless run."""
    yield Correction(0, None, w, b)
    for k in count(1):
        i = search.next_mistake(w, b)  # a row with y(w·x + b) ≤ 0
        if i is None:
            return
        w = w + eta * y[i] * X[i]
        if fit_intercept:
            b = b + eta * y[i]
        yield Correction(k, i, w, b)


def dual_perceptron_steps(y: Floats, eta: float, fit_intercept: bool, search: Search) -> Iterator[DualCorrection]:
    """The same mistakes, counted row by row. `search` sees only the Gram matrix G, of the rows' inner products."""
    alpha = np.zeros(len(y))
    b = 0.0
    yield DualCorrection(0, None, alpha, b)
    for k in count(1):
        i = search.next_mistake(alpha * y, b)  # a row with yᵢ(Σ αⱼyⱼGⱼᵢ + b) ≤ 0
        if i is None:
            return
        alpha = alpha.copy()
        alpha[i] += eta
        if fit_intercept:
            b = b + eta * y[i]
        yield DualCorrection(k, i, alpha, b)
