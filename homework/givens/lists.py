"""Lists of numbers, such as `P = 1/2, 1/4, 1/4`, or one whose items have labels, as in `a: 0.4, b: 0.3`."""

import re
from collections.abc import Sequence

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens

from .cells import Row, as_share, is_number, number_of, refusal, unbracketed
from .grids import check_widths, rows_of
from .plain import ROW_BREAK

MOST_ITEMS = 100

_LIST_NAME = re.compile(r"(?i)[pq]_?\w?(\(.*\))?|prob\w*|freq\w*|counts?|weights?|概率|频率|频数|次数|权重|权值")
_OF_AN_ITEM = re.compile(r"\b([PpQq])\((?:\w ?= ?)?([^()\n=]{1,40})\) ?= ?([^\s,;]+)(?![^\s,;]|[ ,]+[\d.])")
_ITEM = re.compile(r"([^\s,;:=(){}\[\]]{1,40}) ?[:=] ?([\d./%]+)(?=[ ,;]+[^\s,;:=]{1,40} ?[:=] ?[\d.]|[ ,;.})\]]*$)")
_PAIRS = re.compile(r"^(?:[^\W\d]\w* [\d./%]+(?:[,;] ?|$)){2,}$", re.MULTILINE)  # a 0.4, b 0.6
_CORNER = re.compile(r"([^\W\d]\w*) ?[\\/] ?[^\W\d]\w*")  # X\Y, of a joint table
_TITLE = re.compile(r"\s*([^\s:=]{1,40}) ?[:=] ?[{(\[]?")


def read_lists(text: str) -> Givens:
    text = _OF_AN_ITEM.sub(rf"{ROW_BREAK}\1: \2=\3{ROW_BREAK}", text)
    text = _PAIRS.sub(lambda found: re.sub("[,;]", ROW_BREAK, found[0]), text)
    if items := _items(text):
        return items
    if re.search(r"\[\s*\[|\[[^\]]*;", text):
        text = unbracketed(re.sub(r"\w{1,40} ?[:=](?=\s*\[)", "", text))
    rows = rows_of(text)
    if not rows:
        return Givens()
    rows = [Row(row.line, [as_share(cell) for cell in row.cells], row.is_labelled) for row in rows]
    header: Sequence[str] = ()
    corner = _CORNER.fullmatch(rows[0].cells[0])
    if len(rows) > 1 and (corner or _is_header(rows)):
        header = rows.pop(0).cells
    check_widths(rows)
    has_side = not any(is_number(row.cells[0]) for row in rows) or rows[0].is_labelled or bool(corner)
    has_side = has_side or (len(header) > 1 and _names_lists(header[1:]) and not _names_lists(header))
    side = [row.cells[0] for row in rows] if has_side else []
    numbers = [[number_of(cell, row.line) for cell in row.cells[has_side:]] for row in rows]
    width = len(numbers[0])
    if not width or (header and len(header) - width not in (0, 1)):
        raise refusal(
            rows[0].line, N_("It has {n} numbers, and there are {labels} labels."), n=width, labels=len(header or side)
        )
    header = header[-width:]
    is_turned = corner and corner[1].lower() == "y"
    if (
        is_turned
        or (width == 1 and len(rows) > 1)
        or (header and _names_lists(header) and not (side and _names_lists(side)))
    ):
        return _givens(side, header, list(zip(*numbers, strict=True)))
    return _givens(header, side, numbers)


def _names_lists(cells: Sequence[str]) -> bool:
    return all(map(_LIST_NAME.fullmatch, cells))


def _is_header(rows: Sequence[Row]) -> bool:
    """Words, or the values of X over a line of their probabilities."""
    first = rows[0].cells
    if not any(map(is_number, first)):
        return True
    return not _names_lists(first[:1]) and not is_number(first[0]) and _names_lists([row.cells[0] for row in rows[1:]])


def _items(text: str) -> Givens | None:
    """Where every line is items with labels, perhaps after the name of their list."""
    lists: dict[str, dict[str, float]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for part in line.split(ROW_BREAK):
            items, rest = _ITEM.findall(part.rstrip()), _ITEM.sub("", part.rstrip()).strip(" \t,;.{}()[]")
            title = _TITLE.fullmatch(rest)
            if rest and not (title and items):
                return None
            listed = lists.setdefault(title[1] if title else "", {}) if items else {}
            for label, cell in items:
                if label in listed:
                    raise refusal(number, N_("“{name}” is listed twice."), name=label)
                listed[label] = number_of(as_share(cell.rstrip(".")), number)
    labels = list(dict.fromkeys(label for listed in lists.values() for label in listed))
    for name, listed in lists.items():
        for label in (label for label in labels if label not in listed):
            raise InputError(N_("The list “{name}” has no number for “{label}”."), name=name, label=label)
    numbers = [[listed[label] for label in labels] for listed in lists.values()]
    return _givens(labels, list(lists) if all(lists) else [], numbers) if lists else None


def _givens(labels: Sequence[str], names: Sequence[str], numbers: Sequence[Sequence[float]]) -> Givens:
    if max(len(numbers), len(numbers[0])) > MOST_ITEMS:
        raise InputError(N_("A list can have at most {n} numbers."), n=MOST_ITEMS)
    return Givens(labels=tuple(labels), list_names=tuple(names), numbers=tuple(map(tuple, numbers)))
