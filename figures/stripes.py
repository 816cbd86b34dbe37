"""A column of a few values, such as a ticket's class, on which many points would hide one another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Self

import numpy as np

from byhand.data.roles import FEW_LEVELS, FEW_ROWS
from byhand.engine.arrays import Floats, Ints
from byhand.i18n import fmt

from .plot import Axis

_ON_STRIPES = 0.9  # the share of the points that must lie on them; the rest may have been moved by hand
_POINTS_PER_STRIPE = 6
_REACH = 0.3  # of the narrowest gap, to either side
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)


@dataclass(frozen=True, eq=False)
class Stripes:
    levels: Floats

    @classmethod
    def of(cls, values: Floats) -> Self | None:
        """None for a column that draws well as it is, and for an exercise, whose points must be read off exactly."""
        present = values[~np.isnan(values)]
        levels, counts = np.unique(present, return_counts=True)
        stripes = levels[counts > 1]
        most = min(FEW_LEVELS, len(present) / _POINTS_PER_STRIPE)
        if len(present) <= FEW_ROWS or not 2 <= len(stripes) <= most:
            return None
        return cls(stripes) if np.isin(present, stripes).mean() >= _ON_STRIPES else None

    @property
    def reach(self) -> float:
        return _REACH * float(np.diff(self.levels).min())

    def axis(self, title: str, bounds: Floats) -> Axis:
        """With a tick at each value, and room for the jitter."""
        span = Axis.over(title, bounds, self.levels - self.reach, self.levels + self.reach).range
        return Axis(title, span, ticks={level: fmt(level, 6) for level in self.levels.tolist()})


def jittered(X: Floats, stripes: Sequence[Stripes | None], rows: Ints) -> Floats:
    """A row's offset depends on its number alone, so it holds still while other points are edited."""
    moved = X.copy()
    for j, (own, prime) in enumerate(zip(stripes, cycle(_PRIMES), strict=False)):
        if own:
            shares = (rows + 1) * np.sqrt(prime) % 1  # multiples of an irrational number fill 0 … 1 evenly
            moved[:, j] += np.isin(X[:, j], own.levels) * own.reach * (2 * shares - 1)
    return moved
