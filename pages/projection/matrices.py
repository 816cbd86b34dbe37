"""Worked lines for vectors and small matrices, whose every entry opens."""

from collections.abc import Callable, Sequence

import numpy as np

from byhand.engine.arrays import Floats
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, matrix, sqrt, total
from byhand.lab.brevity import Marks, long_sum


def indices(*places: int) -> str:
    """A subscript, from places that count from 0: 12, or 1,12 where digits would run together."""
    return ("," if max(places) >= 9 else "").join(str(place + 1) for place in places)


def matrix_line(label: str, symbol: str, entry: Callable[[int, int], Expr], size: int) -> Worked:
    """A square matrix of operands, shown once."""
    numbers = matrix([[entry(i, j) for j in range(size)] for i in range(size)])
    return Worked(label, symbol, numbers, numbers.value())


def vector_line(label: str, formula: str, entries: Sequence[Expr], result: Floats, marks: Marks = ()) -> Worked:
    return Worked(label, formula, matrix(entries), np.reshape(result, (-1, 1)), marks=marks)


def dot(left: Callable[[int], Expr], right: Callable[[int], Expr], products: Floats, marks: Marks = ()) -> Expr:
    """Σ left(i) × right(i), folded where it is long. `products` holds the terms' values."""
    return long_sum(products, lambda i: left(i) * right(i), marks=marks)


def length(entries: Sequence[Expr]) -> Expr:
    return sqrt(total(entry**2 for entry in entries))


def unit(entries: Sequence[Expr], size: Expr) -> list[Expr]:
    """The entries of a vector over its length."""
    return [frac(entry, size) for entry in entries]


def quadratic_form(entry: Callable[[int, int], Expr], u: Sequence[Expr]) -> Expr:
    """uᵀ M u for a symmetric 2 × 2 matrix, multiplied out."""
    return entry(0, 0) * u[0] ** 2 + 2 * entry(0, 1) * u[0] * u[1] + entry(1, 1) * u[1] ** 2
