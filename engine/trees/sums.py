"""The sums on each side of every cut. A *run* is a stretch of cells that is summed by itself.

Amounts are made whole numbers where that loses no row, since one exact `cumsum` then serves all runs. Where a few
rows outweigh the others too far for that, the amounts stay floats and no sum is ever subtracted from another.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...stopping import checkpoint
from ..arrays import Floats, Ints

FULL = 2.0**61  # a sum of whole amounts is scaled to about this, which keeps more digits of it than a float would
_LEAST_SHARE = 1e-7  # a row with this share of the weight keeps 11 digits as a whole number
_BLOCK = 16_384  # cuts
_LONG = 64  # cells in a run


class Amounts(NamedTuple):
    """What each entry adds to a sum: `values` (s, entries) times `unit` (s, 1, 1), where there is one."""

    values: NDArray[Any]
    unit: Floats | None = None

    @property
    def are_whole(self) -> bool:
        return self.values.dtype.kind == "i"

    def only(self, entries: Ints) -> "Amounts":
        return Amounts(self.values.take(entries, axis=1), self.unit)


def whole(x: Floats) -> tuple[Ints, float]:
    """x in units, and the unit: a power of two, so that round amounts stay exact. What is positive stays so."""
    unit = max(math.ldexp(1 / FULL, math.frexp(np.abs(x).sum())[1]), math.ulp(0))
    return np.ceil(x / unit).astype(np.int64), unit


def are_even(weights: Floats, plus: float = 0.0) -> bool:
    """Whether `whole` keeps the digits of the lightest weight, to which `plus` is always added."""
    return bool(weights.min() + plus >= _LEAST_SHARE * weights.sum())


def running_sums(cells: NDArray[Any], starts: Ints) -> Floats:
    """(s, 2, cells): `run[: i + 1].sum()` and `run[i + 1 :].sum()` at each cell i of each run of `cells` (s, cells).

    Run r is the cells starts[r] … starts[r + 1] − 1.
    """
    checkpoint()
    return _all_runs_together(cells, starts) if cells.dtype.kind == "i" else _each_run_alone(cells, starts)


def at_each_cut(formula: Callable[[Floats], Floats], sides: Floats) -> Floats:
    """Equals `formula(sides)`, a block of cuts at a time: its passes then stay in the processor's cache."""
    count = sides.shape[-1]
    if count <= 4 * _BLOCK:
        return formula(sides)
    blocks = []
    for at in range(0, count, _BLOCK):
        checkpoint()
        blocks.append(formula(sides[..., at : at + _BLOCK]))
    return np.concatenate(blocks)


def _all_runs_together(cells: Ints, starts: Ints) -> Floats:
    """Differences of one running sum. If that overflows, they are still right."""
    running = np.empty((len(cells), cells.shape[1] + 1), cells.dtype)
    running[:, 0] = 0
    through = np.add.accumulate(cells, axis=1, out=running[:, 1:])
    begin, end = starts[:-1], starts[1:]
    sums = running.take(np.array([begin, end]), axis=1).repeat(end - begin, axis=2)
    left, right = sums[:, 0], sums[:, 1]
    np.subtract(through, left, out=left)
    right -= through
    sides = sums.view(np.float64)  # with the next line, `sums.astype(float)` in the same memory
    sides.ravel()[:] = sums.ravel()
    return sides


def _each_run_alone(cells: Floats, starts: Ints) -> Floats:
    """From both ends. Short runs of one length are the rows of one table."""
    sides, sizes = np.zeros((len(cells), 2, cells.shape[1])), np.diff(starts)
    left, right = sides[:, 0], sides[:, 1]
    for r in np.flatnonzero(sizes >= _LONG).tolist():
        run = slice(starts[r], starts[r + 1])
        cells[:, run].cumsum(axis=1, out=left[:, run])
        cells[:, run][:, :0:-1].cumsum(axis=1, out=right[:, run][:, -2::-1])
    for size in set(sizes[sizes < _LONG].tolist()):
        places = starts[:-1][sizes == size, None] + np.arange(size)
        left[:, places] = cells[:, places].cumsum(axis=2)
        right[:, places[:, -2::-1]] = cells[:, places[:, :0:-1]].cumsum(axis=2)
    return sides
