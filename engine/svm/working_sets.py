"""SMO for many rows. It starts from a sample's solution, and runs on a few hundred rows at a time."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Ints
from .box import LARGEST_TERM
from .dual import DualStep, Stop, can_fall, can_rise
from .gram import Gram
from .smo import smo_steps

_COSTLIEST_ROW = 40_000  # a kernel row costs about n (d + 8) operations
_NEW = 128  # from each end
_CARRIED = 512
_MOST_FROM_ZERO = 1200
_THINNING = 4


def working_set_steps(
    K: Gram, y: Floats, C: float, alpha: Floats, E: Floats, tol: float, cap: int
) -> Iterator[DualStep]:
    """Decomposition: hold every α outside a working set B still, and run SMO on B. E is as in `smo_steps`."""
    number = 0  # of SMO's steps: each round takes at least one
    still_free = np.arange(0)
    swamped = False  # whether rounding has grown as large as the margin
    while True:
        # The KKT conditions hold when no point whose yα can fall has a larger E than one whose yα can rise.
        violation = float(E[can_fall(y, C, alpha)].max() - E[can_rise(y, C, alpha)].min())
        stop: Stop = "rounding" if swamped else "converged" if violation < tol else "cap" if number >= cap else ""
        yield DualStep(number, None, y, C, alpha, E, violation, stop)
        if stop:
            return
        B = np.union1d(worst_kkt_violators(y, C, alpha, E), still_free)
        rough_tol = max(tol / 2, violation / 10)  # the points outside B will change the answer anyway
        solved = _last(smo_steps(K.among(B), y[B], C, alpha[B], E[B], rough_tol, min(2 * len(B), cap - number)))
        old, alpha = alpha, alpha.copy()
        alpha[B] = solved.alpha
        E = E + K @ (y * (alpha - old))
        still_free = most_moved(B[solved.free], alpha - old)  # 0 < α < C; without these the sets zigzag
        number += solved.number
        swamped = solved.stop == "rounding"


def worst_kkt_violators(y: Floats, C: float, alpha: Floats, E: Floats) -> Ints:
    """The 128 points of least E among those that can rise, and of most E among those that can fall, in no order.

    Where fewer can, other points make up the number.
    """
    ends = np.where(can_rise(y, C, alpha), E, np.inf), np.where(can_fall(y, C, alpha), -E, np.inf)
    return np.concatenate([np.argpartition(values, _NEW)[:_NEW] for values in ends])


def most_moved(rows: Ints, change: Floats) -> Ints:
    """Of these rows, the 512 with the largest |change|."""
    return rows[np.argsort(-np.abs(change[rows]))[:_CARRIED]]


def solve_dual(K: Gram, y: Floats, C: float, tol: float, cap: int) -> Iterator[DualStep]:
    """A record for every step, or on a large table, one for each working set."""
    n, d = K.points.shape
    alpha, E = np.zeros(n), -y
    if n > _MOST_FROM_ZERO and C * float(K.diagonal.max()) < LARGEST_TERM:
        alpha = _sampled_start(K, y, C, cap)
        E = K @ (alpha * y) - y
    if n <= 2 * _CARRIED or n * (d + 8) <= _COSTLIEST_ROW:
        return smo_steps(K, y, C, alpha, E, tol, cap)
    return working_set_steps(K, y, C, alpha, E, tol, cap)


def _sampled_start(K: Gram, y: Floats, C: float, cap: int) -> Floats:
    """α = C for the points deepest inside the margin of a machine fitted to a sample, and 0 for the rest.

    From 0, most steps do no more than take two such points to C.
    """
    classes = [np.flatnonzero(y == side) for side in (1, -1)]
    sample = np.concatenate([rows[::_THINNING] for rows in classes])
    rough = _last(solve_dual(Gram(K.kernel, K.points[sample]), y[sample], C * len(y) / len(sample), 0.05, cap))
    alpha = np.zeros(len(y))
    if rough.stop == "converged":
        used = rough.alpha > 0
        margins = y * (K.kernel.weighted_sum(K.points, K.points[sample[used]], rough.beta[used]) + rough.b)
        count = min(int(rough.alpha.sum() / C / 2), *(int(np.sum(margins[rows] < 1)) for rows in classes))
        for rows in classes:  # as many of each, since Σαy = 0
            alpha[rows[margins[rows].argsort()[:count]]] = C
    return alpha


def _last(steps: Iterator[DualStep]) -> DualStep:
    return deque(steps, maxlen=1)[0]
