"""SMO for many rows. A step on all of them costs two whole kernel rows, so it runs on a few hundred at a time."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from .kernels import Kernel
from .smo import DualStep, Stop, smo

_COSTLIEST_ROW = 120_000  # a kernel row costs about n (d + 8) operations
_CACHED_ROWS = 256
_NEW = 128  # from each end
_CARRIED = 512


def solve_dual(kernel: Kernel, points: Floats, y: Floats, C: float, tol: float, cap: int) -> Iterator[DualStep]:
    """A record for every step, or on a large table, one for each working set."""
    beta, wanted_b, diagonal = np.zeros(len(y)), y, kernel.diagonal(points)

    def on(rows: Ints, tol: float, cap: int, cached: int) -> Iterator[DualStep]:
        chosen = points[rows]
        gram_row = lru_cache(maxsize=cached)(lambda i: kernel(chosen[i : i + 1], chosen)[0])
        return smo(gram_row, diagonal[rows], y[rows], C, tol, cap, beta[rows], wanted_b[rows])

    if len(y) <= 2 * _CARRIED or len(y) * (points.shape[1] + 8) <= _COSTLIEST_ROW:
        yield from on(np.arange(len(y)), tol, cap, _CACHED_ROWS)
        return

    number, carried, swamped = 0, np.arange(0), False
    while True:  # each round takes at least one of the `cap` steps
        rising = np.where(beta < np.where(y > 0, C, 0), wanted_b, -np.inf)
        falling = np.where(beta > np.where(y > 0, 0, -C), wanted_b, np.inf)
        violation = float(rising.max() - falling.min())
        stop: Stop = "rounding" if swamped else "converged" if violation < tol else "cap" if number >= cap else ""
        yield DualStep(number, None, y, C, beta, wanted_b, violation, stop)
        if stop:
            return
        # The worst offenders, and the points that were still free: leaving those out makes the sets zigzag.
        worst = [np.argpartition(values, _NEW)[:_NEW] for values in (-rising, falling)]
        rows = np.unique(np.concatenate([*worst, carried]))
        (last,) = deque(on(rows, max(tol / 2, violation / 10), min(2 * len(rows), cap - number), len(rows)), maxlen=1)
        change = last.beta - beta[rows]
        moved = np.flatnonzero(change)
        wanted_b = wanted_b - kernel.weighted_sum(points, points[rows[moved]], change[moved])
        beta = beta.copy()
        beta[rows] = last.beta
        free = np.flatnonzero(last.free)
        carried = rows[free[np.argsort(-np.abs(change[free]))[:_CARRIED]]]
        number, swamped = number + last.number, last.stop == "rounding"
