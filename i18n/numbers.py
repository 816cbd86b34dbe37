"""Numbers as people read them."""

import math
from numbers import Integral
from typing import SupportsFloat

DIGITS = 4
_PLAIN_EXPONENTS = range(-4, 12)


def rounded(value: float, digits: int = DIGITS) -> tuple[str, float]:
    """`value` to `digits` significant digits as a Python literal, and one unit in its last place.

    Digits before the decimal point are never rounded away, so 123456.7 gives 123457.
    """
    if value == 0 or not math.isfinite(value):
        return f"{value + 0.0:g}", 0.0
    exponent = math.floor(math.log10(abs(value)))
    if exponent in _PLAIN_EXPONENTS or 0 < exponent < digits:
        decimals = max(0, digits - 1 - exponent)
        return _trimmed(f"{value:.{decimals}f}"), 10.0**-decimals
    mantissa, power = f"{value:.{digits - 1}e}".split("e")
    return f"{_trimmed(mantissa)}e{int(power)}", 10.0 ** (int(power) - digits + 1)


def fmt(value: SupportsFloat, digits: int = DIGITS) -> str:
    """A number for a caption, label or table cell. An undefined one is a dash."""
    is_whole = not isinstance(value, float) and isinstance(value, (int, Integral))  # the built-in types are quicker
    text = str(value) if is_whole else rounded(float(value), digits)[0]
    return text.replace("-", "−").replace("inf", "∞").replace("nan", "—")


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text
