"""A value that is given in parts, such as θ₀ and θ₁. They go by their subscripts, in whatever order they were typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from byhand.i18n import N_
from byhand.lab.method import Texts

from .cells import refusal

_AT_THE_START = re.compile(r"\^[({]*0[)}]*$|\(0\)$")  # as in μ₁⁽⁰⁾
_ENTRIES = range(11, 100)  # a₁₂ is in row 1 and column 2


@dataclass(frozen=True)
class Part:
    name: str  # as typed
    line: int
    rows: Texts
    subscript: int | None = None  # None for the whole


def subscript_of(name: str) -> int | None:
    digits = re.search(r"\d+$", re.sub(r"[ _^(){}-]", "", _AT_THE_START.sub("", name)))
    return int(digits[0]) if digits else None


def joined(parts: Sequence[Part]) -> tuple[Texts, range | None]:
    """The rows, and their subscripts where each part is one number."""
    if len(parts) == 1 and parts[0].subscript is None:
        return parts[0].rows, None
    is_beside_zero = len(parts) == 2 and {part.subscript for part in parts} == {None, 0}  # w = (1, 2) and w₀ = 3
    placed: dict[int, Part] = {}
    for part in parts:
        place = 1 if part.subscript is None else part.subscript
        clashes = (one for one in placed.values() if None in (one.subscript, part.subscript) and not is_beside_zero)
        if first := placed.get(place) or next(clashes, None):
            template = N_("“{name}” was given already, on line {first}.")
            raise refusal(part.line, template, name=part.name, first=first.line)
        placed[place] = part
    are_numbers = all(len(part.rows) == 1 == len(part.rows[0]) for part in parts)
    if are_numbers and all(place in _ENTRIES for place in placed):
        return _matrix(placed), None
    places = range(min(*placed, 1), min(*placed, 1) + len(placed))
    _check_complete(placed, places)
    return tuple(row for place in places for row in placed[place].rows), places if are_numbers else None


def chained(parts: Sequence[Part]) -> list[Part]:
    """In θ₀ = θ₁ = 0, both are 0. A heading over parts has no value of its own."""
    filled: list[Part] = []
    for part in reversed(parts):
        if part.rows:
            filled.append(part)
        elif part.subscript is not None:
            if not filled or filled[-1].line != part.line:
                raise refusal(part.line, N_("“{name}” has no value."), name=part.name)
            filled.append(replace(part, rows=filled[-1].rows))
    return filled[::-1]


def check_squares(parts: Sequence[Part]) -> None:
    """A method lists σ₁² and σ₂² as values of their own, and they too may have no gap."""
    found = ((re.fullmatch(r"\D+(\d)(?:²|\^2)", part.name), part) for part in parts)
    if placed := {int(square[1]): part for square, part in found if square}:
        _check_complete(placed, range(1, len(placed) + 1))


def _matrix(placed: dict[int, Part]) -> Texts:
    height, width = max(placed) // 10, max(place % 10 or 1 for place in placed)
    places = [[10 * i + j for j in range(1, width + 1)] for i in range(1, height + 1)]
    _check_complete(placed, [place for row in places for place in row])
    return tuple(tuple(placed[place].rows[0][0] for place in row) for row in places)


def _check_complete(placed: dict[int, Part], places: Sequence[int]) -> None:
    if odd := set(places) ^ set(placed):
        last = placed[max(placed)]
        template = N_("“{name}” is given, but nothing with the subscript {n}. Number them without a gap.")
        raise refusal(last.line, template, name=last.name, n=min(odd - set(placed) or {1}))
