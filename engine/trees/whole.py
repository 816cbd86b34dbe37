"""Fixed point. The grower adds up whole numbers: their running sums are exact, and several times faster."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints

FULL = 2.0**61  # a sum is scaled to about this, which keeps more digits of it than a float would


def whole(x: NDArray[Any]) -> tuple[Ints, float]:
    """x in units, and the unit: a power of two, so that round amounts stay exact. What is positive stays so."""
    if x.dtype.kind == "i":
        return x, 1.0
    unit = max(math.ldexp(1 / FULL, math.frexp(np.abs(x).sum())[1]), math.ulp(0))
    return np.ceil(x / unit).astype(np.int64), unit
