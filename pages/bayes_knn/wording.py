"""Text that the labs of this topic share."""

import math

from byhand.i18n import fmt

SMALLEST_LOG = -600  # beyond ± this, a product is close to the limits of float64


def chance(p: float, certain: bool) -> str:
    """A probability to three digits. Only a `certain` one reads as a plain 1."""
    text = fmt(p, 3)
    return "≈ 1" if text == "1" and not certain else text


def from_log(log: float) -> str:
    """A number from its natural log, also where float64 cannot hold the number itself."""
    if math.isinf(log) or abs(log) < -SMALLEST_LOG:
        return fmt(math.exp(log))
    return f"exp({fmt(log)})"
