"""The records of the SVM's dual problem: where α stands, and what follows from it.

    maximise W(α) = Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ   subject to   0 ≤ αᵢ ≤ C,  Σαᵢyᵢ = 0

A point can rise if the box lets its αy grow, and fall if the box lets it shrink. It is free if it can do both, which
is when 0 < α < C. The KKT conditions hold when no point that can fall has a larger error E than one that can rise.
"""

import math
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from ...lazy import lazy
from ...stopping import checkpoint
from ..arrays import Bools, Floats
from ..records import Record

Stop = Literal["", "converged", "cap", "rounding"]


def can_rise(y: Floats, C: float, alpha: Floats) -> Bools:
    return ((y > 0) & (alpha < C)) | ((y < 0) & (alpha > 0))


def can_fall(y: Floats, C: float, alpha: Floats) -> Bools:
    return ((y > 0) & (alpha > 0)) | ((y < 0) & (alpha < C))


class Pair(NamedTuple):
    """αᵢyᵢ rose and αⱼyⱼ fell by `move`, which is slope / curvature cut to the `room` that the box leaves.

    The slope and the move are negative only for a pair that was given.
    """

    i: int
    j: int
    slope: float  # Eⱼ − Eᵢ
    curvature: float  # η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ
    room: float
    move: float
    L: float  # the least that αⱼ could become
    H: float  # and the most

    @classmethod
    def of(cls, i: int, j: int, E: Floats, eta: float, alpha: Floats, to_L: float, to_H: float, delta: float) -> "Pair":
        """From the E and α before the step. `to_L`, `to_H` and the change `delta` are measured from αⱼ."""
        room = float(to_H if delta > 0 else -to_L)
        old = alpha.item(j)
        slope = E.item(j) - E.item(i)
        return cls(i, j, slope, eta, room, math.copysign(delta, slope), old + float(to_L), old + float(to_H))


class DualStep(Record):
    """The state after a step. `pair` is None at the start, and where more than two points moved."""

    number: int
    pair: Pair | None
    y: Floats  # (n,): −1 or +1
    C: float
    alpha: Floats  # (n,)
    errors_without_b: Floats  # (n,): Σⱼ αⱼyⱼKᵢⱼ − yᵢ
    violation: float  # how far the worst pair is from the KKT conditions
    stop: Stop

    symbols: ClassVar = {
        "i": "pair.i",
        "j": "pair.j",
        "η": "pair.curvature",
        "L": "pair.L",
        "H": "pair.H",
        "α": "alpha",
        "W": "dual",
        "stop": "stop",
    }

    def __post_init__(self) -> None:
        checkpoint()
        # These arrays are the solver's own, so they are locked as they are. Views would add a tenth to a step's time.
        for values in (self.y, self.alpha, self.errors_without_b):
            values.setflags(write=False)

    @property
    def beta(self) -> Floats:
        """αᵢyᵢ."""
        return self.alpha * self.y + 0.0  # adding 0 turns −0 into 0

    @property
    def free(self) -> Bools:
        return (self.alpha > 0) & (self.alpha < self.C)

    @property
    def b_range(self) -> tuple[float, float]:
        """The least and the most that the KKT conditions allow b to be. They cross until the optimum is reached."""
        least = self._b_of_each[can_rise(self.y, self.C, self.alpha)].max()
        most = self._b_of_each[can_fall(self.y, self.C, self.alpha)].min()
        return float(least), float(most)

    @lazy
    def b(self) -> float:
        """The b that puts the free points on their margins, or with none, the middle of its range."""
        free = self.free
        return float(self._b_of_each[free].mean()) if free.any() else sum(self.b_range) / 2

    @property
    def margins(self) -> Floats:
        """yᵢ f(xᵢ)."""
        return 1 + self.y * self.errors

    @property
    def errors(self) -> Floats:
        """Eᵢ = f(xᵢ) − yᵢ."""
        return self.errors_without_b + self.b

    @property
    def slack(self) -> Floats:
        return np.maximum(0, 1 - self.margins)

    @property
    def norm_squared(self) -> float:
        """‖w‖² = ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ."""
        return max(0.0, float(self.beta @ (self.errors_without_b + self.y)))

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

    @property
    def _b_of_each(self) -> Floats:
        """yᵢ − Σⱼ αⱼyⱼKᵢⱼ: the b that would put each point on its margin."""
        return 0 - self.errors_without_b
