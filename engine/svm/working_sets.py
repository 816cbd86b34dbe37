"""SMO for many rows. It starts from a sample's solution, and runs on a few hundred rows at a time."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Ints
from .kernels import Kernel
from .smo import LARGEST_TERM, DualStep, Stop, smo

_COSTLIEST_ROW = 40_000  # a kernel row costs about n (d + 8) operations
_CACHED_ROWS = 256
_NEW = 128  # from each end
_CARRIED = 512
_MOST_FROM_ZERO = 1200
_THINNING = 4


def solve_dual(kernel: Kernel, points: Floats, y: Floats, C: float, tol: float, cap: int) -> Iterator[DualStep]:
    """A record for every step, or on a large table, one for each working set."""
    beta, wanted_b, diagonal = np.zeros(len(y)), y, kernel.diagonal(points)
    if len(y) > _MOST_FROM_ZERO and C * float(diagonal.max()) < LARGEST_TERM:
        beta = _sampled_start(kernel, points, y, C, cap)
        wanted_b = y - kernel.weighted_sum(points, points[beta != 0], beta[beta != 0])

    def on(rows: Ints, tol: float, cap: int, cached: int) -> Iterator[DualStep]:
        gram_row = lru_cache(maxsize=cached)(kernel.gram_row(points[rows]))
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


def _sampled_start(kernel: Kernel, points: Floats, y: Floats, C: float, cap: int) -> Floats:
    """β = ±C for the points deepest inside the margin of a machine fitted to a sample, and 0 for the rest.

    From 0, most steps do no more than take two such points to C.
    """
    classes = [np.flatnonzero(y == side) for side in (1, -1)]
    sample = np.concatenate([rows[::_THINNING] for rows in classes])
    (rough,) = deque(solve_dual(kernel, points[sample], y[sample], C * len(y) / len(sample), 0.05, cap), maxlen=1)
    beta, used = np.zeros(len(y)), rough.beta != 0
    if rough.stop == "converged":
        margins = y * (kernel.weighted_sum(points, points[sample[used]], rough.beta[used]) + rough.b)
        count = min(int(rough.alpha.sum() / C / 2), *(int(np.sum(margins[rows] < 1)) for rows in classes))
        for rows in classes:  # as many of each, since Σβ = 0
            deepest = rows[margins[rows].argsort()[:count]]
            beta[deepest] = C * y[deepest]
    return beta
