"""Sequential minimal optimisation of the SVM dual.

    maximise Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)   subject to   0 ≤ αᵢ ≤ C,  Σαᵢyᵢ = 0

With βᵢ = αᵢyᵢ, a step raises one β and lowers another by the same amount, which keeps their sum at 0. A point is
free if 0 < α < C. Its wanted b is yᵢ − Σⱼβⱼ K(xⱼ, xᵢ): the b that would put it on its margin, and also the dual's
slope along βᵢ. At the optimum no point that can rise wants a larger b than one that can fall.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ...lazy import lazy
from ..arrays import Bools, Floats, Ints

Stop = Literal["", "converged", "cap", "rounding"]

_PATIENCE = 12
_MOST_JOINT = 70
LARGEST_TERM = 1e13  # in a score whose terms are larger, rounding is no longer small beside the margin of 1


class Pair(NamedTuple):
    """βᵢ rose and βⱼ fell by `move`, which is slope / curvature cut to the `room` that the box leaves."""

    i: int
    j: int
    slope: float
    curvature: float  # Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ
    room: float
    move: float


@dataclass(frozen=True, eq=False)
class DualStep:
    """The state after a step. `pair` is None at the start, and where more than two points moved."""

    number: int
    pair: Pair | None
    y: Floats  # (n,): −1 or +1
    C: float
    beta: Floats  # (n,)
    wanted_b: Floats  # (n,)
    violation: float  # how far the worst pair is from the KKT conditions
    stop: Stop

    @property
    def alpha(self) -> Floats:
        return np.abs(self.beta)

    @property
    def free(self) -> Bools:
        return (self.alpha > 0) & (self.alpha < self.C)

    @property
    def b_range(self) -> tuple[float, float]:
        """The least and the most that the KKT conditions allow b to be. They cross until the optimum is reached."""
        can_rise, can_fall = (np.where(self.y == side, self.alpha < self.C, self.alpha > 0) for side in (1, -1))
        return float(self.wanted_b[can_rise].max()), float(self.wanted_b[can_fall].min())

    @lazy
    def b(self) -> float:
        free = self.free
        return float(self.wanted_b[free].mean()) if free.any() else sum(self.b_range) / 2

    @lazy
    def margins(self) -> Floats:
        """yᵢ f(xᵢ)."""
        return 1 + self.y * self.errors

    @property
    def errors(self) -> Floats:
        """Eᵢ = f(xᵢ) − yᵢ."""
        return self.b - self.wanted_b

    @property
    def slack(self) -> Floats:
        return np.maximum(0, 1 - self.margins)

    @property
    def norm_squared(self) -> float:
        """‖w‖² = ΣΣ βᵢβⱼKᵢⱼ."""
        return max(0.0, float(self.beta @ (self.y - self.wanted_b)))

    @property
    def dual(self) -> float:
        return float(self.alpha.sum()) - self.norm_squared / 2

    @property
    def primal(self) -> float:
        """½‖w‖² + CΣξ. For a hard margin, ½‖w‖² once w and b are stretched to meet every constraint."""
        if np.isfinite(self.C):
            return self.norm_squared / 2 + self.C * float(self.slack.sum())
        least = float(self.margins.min())
        return self.norm_squared / 2 / least**2 if least > 1e-9 else np.inf


def smo(
    row: Callable[[int], Floats],
    diagonal: Floats,
    y: Floats,
    C: float,
    tol: float,
    cap: int,
    beta: Floats,
    wanted_b: Floats,
) -> Iterator[DualStep]:
    """`row(i)` is row i of the Gram matrix, whose diagonal is `diagonal`. A fresh start has β = 0 and wanted b = y."""
    low, high = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)
    # Adding 0 or ±∞ hides the points that cannot move that way, and is quicker than a mask.
    no_rise, no_fall = np.where(beta < high, 0, -np.inf), np.where(beta > low, 0, np.inf)
    free_points = set(np.flatnonzero(no_rise == no_fall).tolist())
    pair, zigzags, half_diagonal, typical = None, 0, diagonal / 2, float(diagonal.mean()) or 1.0

    for number in range(cap + 1):
        i = int((wanted_b + no_rise).argmax())
        slopes = wanted_b + no_fall
        np.subtract(wanted_b[i], slopes, out=slopes)
        violation = slopes.item(slopes.argmax())
        stop: Stop = "converged" if violation < tol else "cap" if number == cap else ""
        reached = (number, pair, y, C, beta, wanted_b, violation)
        if stop:
            yield DualStep(*reached, stop)
            return
        beta = beta.copy()

        if zigzags >= _PATIENCE and len(free_points) >= 2 and zigzags >= min(len(free_points), _MOST_JOINT):
            free = np.array(sorted(free_points))
            if len(free) > _MOST_JOINT:  # keep those that disagree most about b
                free = np.delete(free[wanted_b[free].argsort()], slice(_MOST_JOINT // 2, -_MOST_JOINT // 2))
            rows = np.array([row(k) for k in free.tolist()])
            moved = _joint_move(rows[:, free], wanted_b[free], beta[free], low[free], high[free])
            largest_term = np.abs(moved) @ diagonal[free]
            wanted_b = wanted_b - (moved - beta[free]) @ rows
            beta[free] = moved
            pair, zigzags, changed = None, 0, free.tolist()
        else:
            row_i, K_ii = row(i), diagonal.item(i)
            half_curvatures = half_diagonal - row_i
            half_curvatures += K_ii / 2
            np.maximum(half_curvatures, 5e-16 * (K_ii or typical), out=half_curvatures)
            gains = np.abs(slopes)  # a full move gains slope² / 2 curvature
            gains *= slopes
            gains /= half_curvatures
            j = int(gains.argmax())
            slope, curvature = slopes.item(j), 2 * half_curvatures.item(j)
            headroom, legroom = high.item(i) - beta.item(i), beta.item(j) - low.item(j)
            room = min(headroom, legroom)
            move = min(slope / curvature, room)
            largest_term = move * max(K_ii, diagonal.item(j), typical * 1e-2)
            change = row(j) - row_i
            change *= move
            wanted_b = np.add(wanted_b, change, out=change)
            beta[i] = high[i] if headroom <= move * (1 + 1e-12) else beta[i] + move
            beta[j] = low[j] if legroom <= move * (1 + 1e-12) else beta[j] - move
            pair, zigzags, changed = Pair(i, j, slope, curvature, room, move), zigzags + (move < room), [i, j]

        if not largest_term < LARGEST_TERM:
            yield DualStep(*reached, "rounding")
            return
        yield DualStep(*reached, "")
        for k in changed:
            can_rise, can_fall = beta[k] < high[k], beta[k] > low[k]
            no_rise[k], no_fall[k] = 0.0 if can_rise else -np.inf, 0.0 if can_fall else np.inf
            (free_points.add if can_rise and can_fall else free_points.discard)(k)


def _joint_move(K: Floats, slopes: Floats, beta: Floats, low: Floats, high: Floats) -> Floats:
    """The free points' β after moving them all at once, along the valley that pairs can only zigzag down.

    Solve K d + b = slopes with Σd = 0, and go along d. A point that meets its bound stays there, and the rest go on.
    """
    beta, slopes, diagonal = beta.copy(), slopes.copy(), K.diagonal()
    ridged = K + np.diag(1e-13 * np.where(diagonal > 0, diagonal, diagonal.max() or 1))
    moving: Ints = np.arange(len(beta))
    for _ in range(len(beta) - 1):
        block, slope = ridged[moving][:, moving], slopes[moving] - slopes[moving].mean()
        by_slope, by_b = np.linalg.solve(block, np.column_stack([slope, np.ones(len(moving))])).T
        d = by_slope - by_b * by_slope.sum() / by_b.sum()
        d[np.abs(d).argmax()] -= d.sum()
        gain, curvature = slope @ d, d @ block @ d
        if not (gain > 0 and curvature > 0):
            break
        bounds = np.where(d > 0, high[moving], low[moving])
        rooms = np.divide(bounds - beta[moving], d, out=np.full(len(d), np.inf), where=d != 0)
        length = min(gain / curvature, rooms.min())
        blocked = rooms <= length * (1 + 1e-12)
        beta[moving] = np.where(blocked, bounds, beta[moving] + length * d)
        slopes -= length * (d @ K[moving])
        moving = moving[~blocked]
        if not blocked.any() or len(moving) < 2:
            break
    return beta
