"""An HMM's matrices as a sheet prints them. Their labels name the states and the symbols, and settle the order."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab.controls import parse_number
from byhand.lab.method import Texts

from ..stated import cells_in


class Labelled(NamedTuple):
    letter: str
    numbers: Texts
    side: Sequence[str] = ()
    top: Sequence[str] = ()

    def ordered(self, side: Sequence[str], top: Sequence[str]) -> list[list[str]]:
        rows = [self.numbers[i] for i in self._places(self.side, side)] if self.side else self.numbers
        return [[row[j] for j in self._places(self.top, top)] if self.top else list(row) for row in rows]

    def _places(self, labels: Sequence[str], wanted: Sequence[str]) -> list[int]:
        keys = [label.casefold() for label in labels]
        if sorted(keys) != sorted(name.casefold() for name in wanted) or len(set(keys)) < len(keys):
            template = N_("{letter} has the labels {labels}, and needs each of these once: {wanted}.")
            raise InputError(template, letter=self.letter, labels=list(labels), wanted=list(dict.fromkeys(wanted)))
        return [keys.index(name.casefold()) for name in wanted]


def matrix_of(letter: str, rows: Texts) -> Labelled:
    top: Sequence[str] = ()
    has_corner = len(rows) > 1 and rows[0][:1] == ("",)
    if has_corner or (len(rows) > 1 and not any(map(_is_number, rows[0]))):
        top, rows = rows[0][has_corner:], rows[1:]
    has_side = has_corner or all(len(row) > 1 and not _is_number(row[0]) for row in rows)
    numbers = tuple(row[has_side:] for row in rows)
    if top and any(len(row) != len(top) for row in numbers):
        template = N_("Each row of {letter} needs one number for each of {labels}.")
        raise InputError(template, letter=letter, labels=list(top))
    return Labelled(letter, numbers, [one_word(row[0]) for row in rows if has_side], [*map(one_word, top)])


def start_of(rows: Texts) -> Labelled:
    """π as one row, from `0.6, 0.4`, `hot: 0.6, cold: 0.4` or a small table."""
    cells = [part for cell in cells_in(rows) for part in re.split(r"[:=]| (?=[\d.])", cell) if part.strip()]
    numbers = tuple(cell.strip() for cell in cells if _is_number(cell))
    words = [one_word(cell) for cell in cells if not _is_number(cell)]
    if words and len(words) != len(numbers):
        raise InputError(N_("Each row of {letter} needs one number for each of {labels}."), letter="π", labels=words)
    return Labelled("π", (numbers,), top=words)


def one_word(label: str) -> str:
    return "_".join(label.split())


def _is_number(cell: str) -> bool:
    try:
        parse_number(cell)
    except InputError:
        return False
    return True
