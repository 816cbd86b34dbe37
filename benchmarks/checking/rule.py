"""What is right, written again in decimal arithmetic, so that the checker does not judge itself."""

import math
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import partial


def to_places(value, places, rounding=ROUND_HALF_UP):
    if not abs(value) < 1e12:
        return value
    return float(Decimal(f"{value:.12g}").scaleb(places).to_integral_value(rounding).scaleb(-places))


def to_digits(value, digits, rounding=ROUND_HALF_UP, least_places=-math.inf):
    if not (value and math.isfinite(value)):
        return value
    return to_places(value, max(digits - 1 - Decimal(f"{value:.12g}").adjusted(), least_places), rounding)


def is_short_for(written, value):
    """Rounded or cut to two digits or more."""
    return any(written == to_digits(value, digits, way) for digits in (2, 3, 4) for way in (ROUND_HALF_UP, ROUND_DOWN))


def kept_to(digits):
    """So many digits, and never fewer than two decimals."""
    return partial(to_digits, digits=digits, least_places=2)


CAREFUL = (float, kept_to(3), kept_to(4), *(partial(to_places, places=places) for places in (2, 3, 4)))
