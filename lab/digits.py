"""How each number of a step is written: exactly while that is short, and otherwise to enough digits."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from byhand.i18n.numbers import DIGITS, fmt, rounded

from .worked import Worked

_MOST_DIGITS = 17
_CHAINED_DIGITS = 8  # past these, a line does not follow a result that later lines have lengthened
_EXACT_DIGITS = 12  # a number that agrees with 2/3 this far is 2/3: by chance, one in a million would
_SHORT_DECIMAL = 6  # digits
_SHORT_FRACTION = 5  # digits above and below the line together
_SHORT_ROOT = 3
_SMALL_BOTTOM = 20  # a fraction that is worth keeping beside rounded numbers
_NEARLY = 1 - 1e-6
_BOTTOMS = np.arange(1.0, 1000)


class Surd(NamedTuple):
    """top √root / bottom, without its sign."""

    top: int
    root: int
    bottom: int


class Numeral(NamedTuple):
    decimal: str  # a Python literal
    place: float  # one unit in its last place
    is_rounded: bool = False
    exact: Surd | None = None  # where it is rounded


@lru_cache(maxsize=8192, typed=True)
def numeral(value: float, digits: int = DIGITS) -> Numeral:
    if isinstance(value, int):
        return Numeral(str(value), 0.5)
    text, place = rounded(value, digits)
    if digits > _EXACT_DIGITS or not math.isfinite(value) or _agree(float(text), value):
        return Numeral(text, place)
    longer = (rounded(value, more) for more in range(digits + 1, _SHORT_DECIMAL + 1))
    if whole := next((found for found in longer if _agree(float(found[0]), value)), None):
        return Numeral(*whole)
    return Numeral(text, place, True, _surd(abs(value)))


def _agree(short: float, value: float) -> bool:
    return abs(short - value) <= abs(value) * 10.0**-_EXACT_DIGITS


def _surd(size: float) -> Surd | None:
    if found := _fraction(size, _SHORT_FRACTION):
        return Surd(found[0], 1, found[1])
    if not (found := _fraction(size * size, _SHORT_FRACTION)):
        return None
    square, bottom = found[0] * found[1], found[1]  # √(a/b) = √(ab) / b
    top = next(k for k in range(math.isqrt(square), 0, -1) if square % (k * k) == 0)
    common = math.gcd(top, bottom)
    surd = Surd(top // common, square // top**2, bottom // common)
    return surd if sum(len(str(part)) for part in surd if part > 1) <= _SHORT_ROOT else None


def _fraction(size: float, most_digits: int) -> tuple[int, int] | None:
    if not 1e-3 < size < 1e4:
        return None
    tops = size * _BOTTOMS
    first = int((np.abs(tops - np.rint(tops)) <= tops * 10.0**-_EXACT_DIGITS).argmax())
    top, bottom = round(tops.item(first)), first + 1
    return (top, bottom) if _agree(top / bottom, size) and len(f"{top}{bottom}") <= most_digits else None


class Digits:
    """One step's digits. A quantity has the same wherever it stands: four, or as many as it takes for every line's
    numbers, as shown, to give its result, as shown, to one unit in the last place.
    """

    def __init__(self, lines: Iterable[Worked] = (), within: "Digits | None" = None) -> None:
        self._more: dict[float, int] = dict(within._more) if within else {}
        # More digits in a result may call for more in the lines before it, so the last line goes first.
        sums = [line for line in lines if line.numbers and line.result is not None][::-1]
        self._cut_short: set[Worked] = set()
        self._as_decimals: set[float] = set(within._as_decimals) if within else set()
        for line in sums:
            self._as_decimals |= self._not_worth_exactness(line)
        while [line for line in sums if self._lengthen(line)]:
            pass

    def of(self, value: float) -> Numeral:
        if not (self._more or self._as_decimals):
            return numeral(value, DIGITS)
        shown = numeral(value, self._more.get(quantity := _quantity(value), DIGITS))
        return shown._replace(exact=None) if quantity in self._as_decimals else shown

    def of_result(self, line: Worked) -> "Digits":
        """Those of the step, but for a result that its own line cannot give to so many digits."""
        return Digits() if line in self._cut_short else self

    def read(self, value: float) -> float:
        """An operand, as a student would type it in."""
        shown = self.of(value)
        if not shown.exact:
            return float(shown.decimal)
        top, root, bottom = shown.exact
        return math.copysign(top * math.sqrt(root) / bottom, value)

    def decimal(self, value: Any) -> str:
        """For a table's cell."""
        return fmt(value) if not isinstance(value, float) else _typeset(self.of(float(value)).decimal)

    def in_sentence(self, text: str, lines: Iterable[Worked]) -> str:
        """A sentence whose numbers `fmt` wrote, with those that are results of these lines as the lines have them."""
        results = (float(value) for line in lines if line.result is not None for value in line.entries)
        longer = {fmt(abs(value)): self.decimal(abs(value)) for value in results if not value.is_integer()}
        return re.sub(r"(?<![0-9.])[0-9]+\.[0-9]+(e−?[0-9]+)?", lambda found: longer.get(found[0], found[0]), text)

    def last_place(self, line: Worked) -> Any:
        """One unit in the last place of each number of the result."""
        places = np.reshape([self.of_result(line).of(value).place for value in line.entries], np.shape(line.settled))
        return np.where(places == 0, line.zero_place, places)

    def _not_worth_exactness(self, line: Worked) -> set[float]:
        """Beside a number that has to be rounded, a root or an awkward fraction only gets in the way."""
        assert line.numbers
        shown = {leaf.args[0]: numeral(leaf.args[0], DIGITS) for leaf in line.numbers.leaves() if leaf.op != "pi"}
        if not any(one.is_rounded and not one.exact for one in shown.values()):
            return set()
        surds = ((value, one.exact) for value, one in shown.items() if one.exact)
        return {_quantity(value) for value, surd in surds if surd.root > 1 or surd.bottom > _SMALL_BOTTOM}

    def _lengthen(self, line: Worked) -> bool:
        """Returns whether this line's operands needed more digits."""
        assert line.numbers
        if self._gives_result(line):
            return False
        longest = max(self._more.get(_quantity(value), DIGITS) for value in line.entries)
        if self._tries_up_to(max(_CHAINED_DIGITS, longest + 1) if longest > DIGITS else _MOST_DIGITS, line):
            return True
        self._cut_short.add(line)
        return not self._gives_result(line) and self._tries_up_to(_MOST_DIGITS, line)

    def _tries_up_to(self, most: int, line: Worked) -> bool:
        assert line.numbers
        before = self._more
        quantities = [_quantity(leaf.args[0]) for leaf in line.numbers.leaves() if isinstance(leaf.args[0], float)]
        for digits in range(DIGITS + 1, min(most, _MOST_DIGITS) + 1):
            self._more = before | {quantity: max(digits, before.get(quantity, 0)) for quantity in quantities}
            if self._gives_result(line):
                return True
        self._more = before
        return False

    def _gives_result(self, line: Worked) -> bool:
        assert line.numbers
        with np.errstate(all="ignore"):
            try:
                got = line.numbers.value(self.read)
            except np.linalg.LinAlgError:  # rounding made the matrix singular
                return False
            shown = [self.of_result(line).of(value) for value in line.entries]
            if isinstance(got, float) and len(shown) == 1:  # NumPy is slow on single numbers
                result, place = float(shown[0].decimal), shown[0].place or line.zero_place
                return bool(got == result or abs(got - result) <= place * _NEARLY)
            results = np.reshape([float(one.decimal) for one in shown], np.shape(line.settled))
            return bool(np.all((got == results) | (np.abs(got - results) <= self.last_place(line) * _NEARLY)))


@lru_cache(maxsize=8192)
def _quantity(value: float) -> float:
    """Two ways to the same quantity may differ in sign, and in their last bits."""
    return float(f"{abs(value):.9e}") if value == value else 0.0


def _typeset(decimal: str) -> str:
    return decimal.replace("-", "−").replace("inf", "∞").replace("nan", "—")
