"""Sequential minimal optimisation of the SVM dual.

    maximise Σαᵢ − ½ ΣΣ αᵢαⱼyᵢyⱼK(xᵢ, xⱼ)   subject to   0 ≤ αᵢ ≤ C,  Σαᵢyᵢ = 0

With βᵢ = αᵢyᵢ, each step raises one β and lowers another by the same amount, which keeps the sum at 0.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class PairStep:
    i: int
    j: int
    move: float
    alpha: Floats  # (n,)
    b: float
    violation: float  # how far the worst pair is from the KKT conditions


def smo(
    kernel_row: Callable[[int], Floats], diagonal: Floats, y: Floats, C: float, tol: float, cap: int
) -> Iterator[PairStep]:
    low, high = np.minimum(0, y * C), np.maximum(0, y * C)
    beta = np.zeros(len(y))
    wanted_b = y.copy()  # yᵢ − Σⱼβⱼ K(xⱼ, xᵢ): the b that would put point i on its margin
    i = j = -1
    move = 0.0
    for _ in range(cap + 1):
        rising = np.where(beta < high, wanted_b, -np.inf)
        falling = np.where(beta > low, wanted_b, np.inf)
        top, bottom = rising.max(), falling.min()
        yield PairStep(i, j, move, beta * y, float(top + bottom) / 2, float(top - bottom))
        if top - bottom < tol:
            return
        i = int(rising.argmax())
        gap = np.maximum(top - falling, 0)
        curvature = np.maximum(diagonal[i] + diagonal - 2 * kernel_row(i), 1e-12)
        j = int((gap * gap / curvature).argmax())
        move = min(gap[j] / curvature[j], high[i] - beta[i], beta[j] - low[j])
        beta[i] = min(beta[i] + move, high[i])
        beta[j] = max(beta[j] - move, low[j])
        wanted_b -= move * (kernel_row(i) - kernel_row(j))
