"""Lines, the cells of a line, and numbers. Every form of givens is made of these."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from byhand.data import Note
from byhand.data.reader.dialect import Dialect
from byhand.engine.errors import InputError
from byhand.i18n import N_, say
from byhand.lab.controls import parse_number

from .plain import ROW_BREAK

NUMBER = r"[-+]?(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d+)?"
OPENING, CLOSING = "([{", ")]}"
MISSING = ("", "?")

_NUMBER = re.compile(rf"{NUMBER}(?:/{NUMBER})?", re.ASCII)
_UNIT = re.compile(r"\([^\d()]+\)")  # as in "height (cm)"
_LABELLED = re.compile(r"\s*([^\s,;:=|<>\"][^\t,;:=|<>\"]*)[:=](?!=)")


@dataclass(frozen=True)
class Line:
    number: int  # in the box, from 1
    text: str


@dataclass(frozen=True)
class Row:
    line: int
    cells: Sequence[str]
    is_labelled: bool = False  # its first cell stood before a colon or an equals sign
    separator: str = " "


@dataclass(frozen=True)
class Grid:
    """A table's cells as typed, a row for each point."""

    header: Sequence[str]  # empty where the columns have no names
    rows: Sequence[Row]
    header_line: int = 1
    has_names: bool | None = None  # whether the first column names the points, where the form settles that
    has_labels: bool = False  # the last column stood apart from the coordinates
    column_lines: Sequence[int] = ()  # where each column was typed as a line


def refusal(line: int, template: str, **values: Any) -> InputError:
    return InputError(N_("Line {line}: {reason}"), line=line, reason=say(Note(template, **values)))


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def lines_of(text: str) -> list[Line]:
    """Those that hold anything."""
    parts = ((n, part) for n, line in enumerate(text.split("\n"), 1) for part in line.split(ROW_BREAK))
    return [Line(n, part) for n, part in parts if part.strip(" \t,;.|")]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def number_of(cell: str, line: int) -> float:
    try:
        return parse_number(cell if is_number(cell) else "")
    except InputError:
        raise refusal(line, N_("“{text}” is not a number that can be used here."), text=cell[:40]) from None


def as_share(cell: str) -> str:
    """25% is 25/100."""
    return f"{cell[:-1]}/100" if cell.endswith("%") and is_number(cell[:-1]) else cell


def closing_of(text: str, start: int) -> int:
    """The place after the bracket that closes the one at `start`."""
    depth = 0
    for found in re.compile(r"[()\[\]{}]").finditer(text, start):
        depth += 1 if found[0] in OPENING else -1
        if not depth:
            return found.end()
    raise refusal(line_at(text, start), N_("A “{bracket}” is not closed."), bracket=text[start])


def _separator(text: str) -> str:
    return next((mark for mark in "|\t&;," if mark in text), " ")


def cells_of(line: Line, width: int = 0) -> list[str]:
    """Parted by the strongest separator in the line. Words that are parted by spaces may make `width` cells."""
    text = line.text.strip(" ").rstrip(",;")
    if "|" in text:
        text = text.strip().removeprefix("|").removesuffix("|")
    separator = _separator(text)
    try:
        [cells] = Dialect(separator, '"').rows([text])
        if separator == " " and len(cells) != width:
            [spaced] = Dialect("  ", '"').rows([text])
            cells = spaced if len(spaced) == width else cells
    except (csv.Error, ValueError):
        raise refusal(line.number, N_("Its cells cannot be told apart.")) from None
    cells = [cell.strip() for cell in cells]
    if len(cells) == width - 1 and line.text.rstrip(" ").endswith(","):  # its last cell is blank
        cells.append("")
    for j in reversed(range(1, len(cells))):
        if separator == " " and _UNIT.fullmatch(cells[j]) and not is_number(cells[j - 1]):
            cells[j - 1 : j + 1] = [f"{cells[j - 1]} {cells[j]}"]
    return [cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == "'" else cell for cell in cells]


def row_of(line: Line, width: int = 0) -> Row:
    """`x: 1 2 3` and `x = (1, 2, 3)` have x as their first cell."""
    label = _LABELLED.match(line.text)
    if not label:
        return Row(line.number, cells_of(line, width), separator=_separator(line.text))
    values = line.text[label.end() :].strip().rstrip(",;.")
    if values[:1] in OPENING and values[-1:] in CLOSING:
        values = values[1:-1]
    cells = cells_of(Line(line.number, values)) if values.strip() else []
    return Row(line.number, [label[1].strip(), *cells], is_labelled=True)


def unbracketed(text: str) -> str:
    """A matrix in brackets, as NumPy or MATLAB writes it, with a row break after each row."""
    rows = re.sub(r"[)\]}][ \t]*,?|;", ROW_BREAK, text)
    return re.sub(r"[(\[{]", " ", rows)
