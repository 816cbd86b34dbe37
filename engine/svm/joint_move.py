"""Many multipliers moved at once, along the valley that SMO's pairs can only zigzag down."""

import numpy as np

from ..arrays import Floats, Ints

MOST_JOINT = 70


def most_at_odds(free: Ints, E: Floats) -> Ints:
    """The free points, or where they are too many for one solve, those of lowest and of highest E."""
    if len(free) <= MOST_JOINT:
        return free
    return np.delete(free[(-E[free]).argsort()], slice(MOST_JOINT // 2, -MOST_JOINT // 2))


def joint_move(K: Floats, y: Floats, C: float, alpha: Floats, E: Floats) -> Floats:
    """The α of these free points that gives them all the same E, as far as the box allows.

    For the change d of β = αy, solve K d + b = −E with Σd = 0, and go along d. A point that meets its bound stays
    there, and the rest go on.
    """
    beta = alpha * y
    slopes = -E  # of the dual, along each β
    low, high = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)
    diagonal = K.diagonal()
    ridged = K + np.diag(1e-13 * np.where(diagonal > 0, diagonal, diagonal.max() or 1))
    moving: Ints = np.arange(len(beta))
    for _ in range(len(beta) - 1):
        block = ridged[moving][:, moving]
        slope = slopes[moving]
        slope -= slope.sum() / len(slope)
        sides = np.ones((len(moving), 2))
        sides[:, 0] = slope
        by_slope, by_b = np.linalg.solve(block, sides).T
        d = by_slope - by_b * by_slope.sum() / by_b.sum()
        d[np.abs(d).argmax()] -= d.sum()
        gain, curvature = slope @ d, d @ block @ d
        if not (gain > 0 and curvature > 0):
            break
        now = beta[moving]
        bounds = np.where(d > 0, high[moving], low[moving])
        rooms = np.divide(bounds - now, d, out=np.full(len(d), np.inf), where=d != 0)
        length = min(gain / curvature, rooms.min())
        blocked = rooms <= length * (1 + 1e-12)
        beta[moving] = np.where(blocked, bounds, now + length * d)
        if not 0 < np.count_nonzero(blocked) < len(moving) - 1:
            break
        slopes -= length * (d @ K[moving])
        moving = moving[~blocked]
    return np.abs(beta)
