"""The ways in which a number is shortened on paper."""

import math
from collections.abc import Iterable

LEAST_DIGITS = 2
_LISTED_DIGITS = 4  # from here on, the shortened forms lie so close together that they are one interval
_SAME = 1e-9

Interval = tuple[float, float]


def is_same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=_SAME)


def digits_of(number: float) -> int:
    """Significant ones, without zeros at the end."""
    return len(f"{abs(number):.9e}".partition("e")[0].replace(".", "").rstrip("0"))


def unit_of(number: float, digits: int) -> float:
    """One unit in the last of that many significant digits."""
    return float(10.0 ** (int(f"{number:.9e}".partition("e")[2]) + 1 - digits))


def to_places(number: float, places: int) -> float:
    """A half goes away from zero, as it does at school."""
    if not abs(number) < 1e12:
        return number
    return math.copysign(math.floor(abs(number) * 10**places + 0.5 + _SAME), number) / 10.0**places


def to_digits(number: float, digits: int, least_places: int) -> float:
    if not 1e-200 < abs(number) < 1e12:
        return number
    return to_places(number, max(digits - 1 - math.floor(math.log10(abs(number))), least_places))


def cut_and_rounded(number: float, digits: int) -> tuple[float, float]:
    unit = unit_of(number, digits)
    units = abs(number) / unit * (1 + _SAME / 100) if unit else 0.0
    return math.copysign(math.floor(units) * unit, number), math.copysign(math.floor(units + 0.5) * unit, number)


def is_rounded(given: float, number: float, digits: int) -> bool:
    return bool(number) and math.isfinite(number) and is_same(given, cut_and_rounded(number, digits)[1])


def is_short_for(given: float, number: float, least_digits: int = LEAST_DIGITS) -> bool:
    """Whether it is the number itself, or the number rounded or cut to at least that many significant digits."""
    if is_same(given, number):
        return True
    if not (number and math.isfinite(number) and abs(given - number) <= abs(number) / 10):
        return False
    return any(is_same(given, short) for short in cut_and_rounded(number, max(digits_of(given), least_digits)))


def intervals_for(numbers: Iterable[float]) -> list[Interval]:
    """What `is_short_for` accepts, for a page or a system that can only compare. They are in order, and apart."""
    found = []
    for number in numbers:
        if not (number and math.isfinite(number)):
            found.append((number, number))
            continue
        found += [(x, x) for digits in range(LEAST_DIGITS, _LISTED_DIGITS) for x in cut_and_rounded(number, digits)]
        near = [number, *cut_and_rounded(number, _LISTED_DIGITS)]
        if digits_of(number) > _LISTED_DIGITS:  # rounding to five digits may go past the number too
            near += cut_and_rounded(number, _LISTED_DIGITS + 1)
            near.append(number + math.copysign(unit_of(number, _LISTED_DIGITS + 2), number))
        found.append((min(near), max(near)))
    joined: list[Interval] = []
    for low, high in sorted(found):
        low, high = low - _slack(low), high + _slack(high)
        if joined and low <= joined[-1][1]:
            low, high = joined[-1][0], max(high, joined.pop()[1])
        joined.append((low, high))
    return joined


def _slack(number: float) -> float:
    return abs(number) * _SAME if math.isfinite(number) else 0.0
