"""What a careful student may come to, who rounds on the way."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product

from .calculation import Shorten
from .chain import Chain, Rounding
from .shortening import is_same, to_digits, to_places

LEAST_PLACES = 2
_MOST_MIXED = 3  # operands that are each rounded in their own way

TO_PLACES = {places: partial(to_places, places=places) for places in range(1, 6)}
TO_DIGITS = {digits: partial(to_digits, digits=digits, least_places=LEAST_PLACES) for digits in range(2, 5)}

_MIXED: tuple[Shorten, ...] = (TO_PLACES[2], TO_PLACES[3], TO_PLACES[4], float)
_USUAL = (TO_DIGITS[3], TO_DIGITS[4], TO_PLACES[2], TO_PLACES[3], TO_PLACES[4])
_THROUGHOUT = [way for short in _USUAL for way in (Rounding(short), Rounding(short, short))]
_IN_ONE_LINE = _THROUGHOUT + [
    way for short in (TO_DIGITS[2], TO_PLACES[5]) for way in (Rounding(short), Rounding(short, short))
]


def careful_results(chain: Chain) -> Iterator[float]:
    """From operands rounded to two decimals or more, in the last line or in them all. The likeliest come first."""
    yield chain.value
    for value in _rounded(chain):
        if math.isfinite(value) and (value or _may_cancel(chain)):
            yield value


def _may_cancel(chain: Chain) -> bool:
    """Two sides may round to the same, and leave 0. Any other rounding that leaves nothing is not careful."""
    numbers = chain.graph.numbers(chain.quantity.node)
    if not (numbers and numbers.op in ("+", "-") and len(chain.quantity.node.values) == 1):
        return False
    return all(to_places(float(side.value()), LEAST_PLACES) for side in numbers.args)


def _rounded(chain: Chain) -> Iterator[float]:
    operands = chain.operands
    last = chain.last_line(operands)
    for rounding in _IN_ONE_LINE:
        yield last.worked(rounding=rounding)
    long = [one for one, value in operands.items() if not is_same(value, to_places(value, LEAST_PLACES))]
    if 1 < len(long) <= _MOST_MIXED:
        for ways in product(_MIXED, repeat=len(long)):
            mixed = {one: shorten(operands[one]) for one, shorten in zip(long, ways, strict=True)}
            yield chain.last_line(operands | mixed).value
    if len(chain.lines) > 1:
        for rounding in _THROUGHOUT:
            yield chain.worked(rounding=rounding)
