"""Text that the labs of this topic share."""

import math
from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import _, fmt

SMALLEST_LOG = -600  # beyond ± this, a product is close to the limits of float64
NEW_CASE = ("new", "query", "case", "predict", "test", "x", "x*", "新样本", "测试样本", "待分类", "预测")
SMOOTHING = ("alpha", "lambda", "smoothing", "平滑")


def leaders(shares: Floats) -> list[int]:
    """Those that are the largest, but for rounding."""
    return np.flatnonzero(np.isclose(shares, shares.max(), 1e-12, 0)).tolist()


def verdict(names: Sequence[str], shares: Floats) -> str:
    best = [names[k] for k in leaders(shares)]
    if len(best) > 1:
        return _("Classes {names} tie, so the prediction is the first, {name}.", names=best, name=best[0])
    return _("The prediction is class {name}.", name=best[0])


def chance(p: float, certain: bool) -> str:
    """A probability to three digits. Only a `certain` one reads as a plain 1."""
    text = fmt(p, 3)
    return "≈ 1" if text == "1" and not certain else text


def from_log(log: float) -> str:
    """A number from its natural log, also where float64 cannot hold the number itself."""
    if math.isinf(log) or abs(log) < -SMALLEST_LOG:
        return fmt(math.exp(log))
    return f"exp({fmt(log)})"
