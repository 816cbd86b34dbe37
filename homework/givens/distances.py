"""A matrix of distances: full or triangular, with or without its diagonal and labels, or given pair by pair."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens

from .cells import Row, is_number, line_at, lines_of, number_of, refusal, unbracketed
from .grids import rows_of

MOST_POINTS = 30

_PAIR = re.compile(r"\b(?:d|D|dist)\( ?([^\s,()]+) ?, ?([^\s,()]+) ?\) ?[:=] ?([^\s,;]+)")
_NAMED_MATRIX = re.compile(r"\A(\s*)\w+ ?[:=](?=\s*\[|[ \t]*\n)|\A(\s*)\w+ ?=(?= *0)")
_BLANKS = ("", "-", "--", "*", "/", "\\", "×", ".")

Entry = tuple[int, int, str, int]  # row, column, text and line


def read_distances(text: str) -> Givens:
    labels, count, entries = _pairs(text) if _PAIR.search(text) else _matrix(text)
    if not 2 <= count <= MOST_POINTS:
        raise InputError(N_("A matrix of distances needs 2 to {n} points."), n=MOST_POINTS)
    names = labels or [str(i + 1) for i in range(count)]
    known = {(i, i): 0.0 for i in range(count)}
    for i, j, cell, line in entries:
        value = number_of(cell, line)
        if value < 0:
            raise refusal(line, N_("A distance cannot be negative, and {text} is."), text=cell)
        if known.setdefault((min(i, j), max(i, j)), value) != value:
            template = N_("The distance from {a} to {b} is {text} here, and must be {other:g}.")
            raise refusal(line, template, a=names[i], b=names[j], text=cell, other=known[min(i, j), max(i, j)])
    for i, j in combinations(range(count), 2):
        if (i, j) not in known:
            raise InputError(N_("The distance from {a} to {b} is missing."), a=names[i], b=names[j])
    numbers = tuple(tuple(known[min(i, j), max(i, j)] for j in range(count)) for i in range(count))
    return Givens(labels=tuple(labels), numbers=numbers)


def _pairs(text: str) -> tuple[list[str], int, list[Entry]]:
    for line in lines_of(_PAIR.sub("", text)):
        raise refusal(line.number, N_("“{text}” is not a distance such as d(A, B) = 2."), text=line.text.strip()[:40])
    pairs = list(_PAIR.finditer(text))
    places = {name: i for i, name in enumerate(dict.fromkeys(name for one in pairs for name in one.groups()[:2]))}
    entries = [(places[one[1]], places[one[2]], one[3].rstrip("."), line_at(text, one.start())) for one in pairs]
    return list(places), len(places), entries


def _matrix(text: str) -> tuple[list[str], int, list[Entry]]:
    text = _NAMED_MATRIX.sub(lambda found: found[1] or found[2] or "", text)
    rows = rows_of(unbracketed(text) if "[" in text else text)
    rows = [Row(row.line, cells) for row in rows if (cells := [c for c in row.cells if c not in _BLANKS])]
    header: list[str] = []
    if rows and _is_header(rows):
        header = list(rows.pop(0).cells)
    are_counted = bool(header) and is_number(header[-1]) and _are_counted(rows)
    are_labelled = are_counted or all(not is_number(row.cells[0]) for row in rows)
    side = [row.cells[0] for row in rows] if are_labelled else []
    rows = [Row(row.line, row.cells[are_labelled:]) for row in rows if row.cells[are_labelled:]]
    if not rows:
        return [], 0, []
    count, entries = _placed(rows)
    return _labels(header, side, count, rows[0].line), count, entries


def _is_header(rows: Sequence[Row]) -> bool:
    cells = rows[0].cells
    if len(cells) > 1 and not any(map(is_number, cells)):
        return True
    numbers = [cell for cell in cells if is_number(cell)]
    counts = len(numbers) > 2 and numbers == [str(k + 1) for k in range(len(numbers))]
    return counts and (_are_counted(rows[1:]) or len(rows) == len(numbers) + 1)


def _are_counted(rows: Sequence[Row]) -> bool:
    """Whether they begin with 1, 2, 3, and go on to a distance from a point to itself."""
    return [row.cells[0] for row in rows] == [str(k + 1) for k in range(len(rows))] and all(
        any(is_number(cell) and number_of(cell, row.line) == 0 for cell in row.cells[1:]) for row in rows
    )


def _placed(rows: Sequence[Row]) -> tuple[int, list[Entry]]:
    """The number of points, and each cell with its place."""
    size, first = len(rows), len(rows[0].cells)

    def is_zero(row: Row, j: int) -> bool:
        return number_of(row.cells[j], row.line) == 0

    def cells(down: int, across: Sequence[int], lengths: Sequence[int]) -> Iterator[Entry]:
        for i, row in enumerate(rows):
            if len(row.cells) != lengths[i]:
                template = N_("It has {n} distances, and a full or triangular matrix needs {usual} here.")
                raise refusal(row.line, template, n=len(row.cells), usual=lengths[i])
            yield from ((i + down, j + across[i], cell, row.line) for j, cell in enumerate(row.cells))

    if first == 1 and (size == 1 or len(rows[-1].cells) > 1):  # the lower triangle
        lacks = int(not is_zero(rows[0], 0))
        return size + lacks, list(cells(lacks, [0] * size, range(1, size + 1)))
    if len(rows[-1].cells) == 1 < first:  # the upper one
        lacks = int(not is_zero(rows[-1], 0))
        return size + lacks, list(cells(0, range(lacks, size + lacks), range(size, 0, -1)))
    if all(len(row.cells) == size - 1 for row in rows) and not is_zero(rows[0], 0):  # dashes on the diagonal
        return size, [(i, j + (j >= i), *rest) for i, j, *rest in cells(0, [0] * size, [size - 1] * size)]  # type: ignore[misc]
    entries = list(cells(0, [0] * size, [size] * size))
    for half in ([one for one in entries if one[0] < one[1]], [one for one in entries if one[0] > one[1]]):
        if not any(number_of(cell, line) for _i, _j, cell, line in half):  # zeros stand for the empty half
            return size, [one for one in entries if one not in set(half)]
    return size, entries


def _labels(header: list[str], side: list[str], count: int, line: int) -> list[str]:
    """Without the diagonal, the header and the side each lack one point. The header may have a word in its corner."""
    if not (header or side):
        return []
    joined = (list(dict.fromkeys(one)) for one in (header + side, side + header, header[1:] + side, side + header[1:]))
    for labels in (side, header[-count:] if not side else [], *(one for one in joined if _keeps(one, header, side))):
        if len(labels) == len(set(labels)) == count:
            return labels
    template = N_("The matrix has {n} points, and needs a different label for each, or none.")
    raise refusal(line, template, n=count)


def _keeps(labels: list[str], header: list[str], side: list[str]) -> bool:
    """Whether both run in this order."""
    return all(
        [name for name in labels if name in one] == [name for name in one if name in labels] for one in (header, side)
    )
