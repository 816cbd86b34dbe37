"""Gaussian elimination, as it is done on paper to the normal equations."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from ..arrays import Floats
from ..records import Record
from .base import without_noise


class RowOperation(Record):
    """`row` has had `multiplier` times row `pivot` taken off."""

    pivot: int
    row: int
    multiplier: float
    augmented: Floats  # [A | b] afterwards

    symbols: ClassVar = {"row": "row", "pivot": "pivot", "m": "multiplier", "[A|b]": "augmented"}


def elimination_steps(A: Floats, b: Floats) -> Iterator[RowOperation]:
    """Clear what lies below A's diagonal. A is positive definite, so no pivot is 0 and no rows are swapped."""
    augmented = np.column_stack([A, b])
    for pivot in range(len(A)):
        for row in range(pivot + 1, len(A)):
            if not augmented[row, pivot]:
                continue
            multiplier = augmented[row, pivot] / augmented[pivot, pivot]
            reduced = augmented[row] - multiplier * augmented[pivot]
            augmented = augmented.copy()
            augmented[row] = without_noise(reduced, np.abs(augmented[row]))  # what is 0 but for rounding becomes 0
            yield RowOperation(pivot, row, float(multiplier), augmented)
