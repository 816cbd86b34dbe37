"""Values that are given by name, such as `k = 2` or a matrix `A = …` on one line or several."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice

from byhand.data import Note
from byhand.i18n import N_
from byhand.lab import Givens, Method, View
from byhand.lab.method import Texts

from ..methods import offers, single_valued
from .cells import (
    OPENING,
    Line,
    as_share,
    cells_of,
    closing_of,
    is_number,
    line_at,
    lines_of,
    refusal,
    row_of,
    unbracketed,
)
from .labelled import labelled_matrix
from .parts import Part, chained, check_squares, joined, subscript_of
from .plain import ROW_BREAK

_MOST_WORDS = 4  # in a name
_LONGEST_NAME = 40
_MOST_COLUMN_LINES = 30
_FEWEST_IN_A_COLUMN = 3
_SIGN = re.compile(r"(?<![<>=!])[:=]=?")
_LINE_END = re.compile(f"[\n{ROW_BREAK}]|$")
_ONE_VALUE = re.compile(r"[ \t]*([^\s,;()\[\]{}]+)(?![^\s,;]|[ \t,]+[-+.\d])")
_NEXT_GROUP = re.compile(r"[ \t,;]*(?:and |和)? ?(?=[(\[{])")
_INNER_NAME = re.compile(r"[^\s,;:=()\[\]{}]+ ?=? ?(?=[(\[])")
_POINT = re.compile(r"\b[A-Z] ?[:=] ?\(")
_FEWEST_POINTS = 3  # that are given so, for M = (1, 2) to be one more
_COLUMN = re.compile(r"[xy]\d*")
_OVER_POINTS = {"正例", "正类"}  # elsewhere, these stand before the points of a class
_GREEK = {
    "α": "alpha", "β": "beta", "γ": "gamma", "η": "eta", "θ": "theta", "λ": "lambda", "μ": "mu", "µ": "mu", "π": "pi",
    "σ": "sigma",
}  # fmt: skip


def take_named(text: str, method: Method, view: View | None) -> tuple[str, Givens]:
    """The text with the named values blanked out, and those values."""
    single = single_valued(view) if view else set()
    parts: dict[str, list[Part]] = {}
    unused: list[Note] = []
    if method.takes == "nothing":
        text = _with_signs(text, method)
    rest, done = list(text), 0
    for sign in _SIGN.finditer(text):
        if sign.start() < done:
            continue
        start, key, is_part = _name_before(text, done, sign.start(), method)
        line, name = line_at(text, sign.start()), text[start : sign.start()].strip()
        if key is None:
            end = _end_of_stranger(text, name, start, sign.end(), method)
            if end:
                unused.append(Note(N_("Line {line}: this method does not use “{name}”."), line=line, name=name))
        elif found := _value(text, sign.end(), name, method, is_single=key in single):
            rows, end = found
            if not rows and not _is_followed_by_parts(text, end, key, method):
                raise refusal(line, N_("“{name}” has no value."), name=name)
            parts.setdefault(key, []).append(Part(name, line, rows, subscript_of(name) if is_part else None))
        else:
            end = 0
        if end:
            rest[start:end] = re.sub(r"[^\n]", " ", text[start:end])
            done = end
    _settle_squares(parts, method)
    check_squares([part for listed in parts.values() for part in listed])
    values = {key: joined(chained(listed)) for key, listed in parts.items()}
    return "".join(rest), Givens(
        named={key: rows for key, (rows, _places) in values.items()},
        lines={key: listed[0].line for key, listed in parts.items()},
        subscripts={key: places for key, (_rows, places) in values.items() if places},
        unused=tuple(unused),
    )


def _settle_squares(parts: dict[str, list[Part]], method: Method) -> None:
    """σ2 is σ² as a PDF gives it, but beside σ1 it is the second σ."""
    names, _caseless = _keys_by_name(method)
    for key, listed in list(parts.items()):
        owner = names.get(_spelling(listed[0].name).removesuffix("2"), key)
        if owner != key and owner in parts and not any("^" in part.name for part in listed):
            parts[owner] += [replace(part, subscript=2) for part in parts.pop(key)]


def _with_signs(text: str, method: Method) -> str:
    """A matrix's name may stand alone over it, or in its corner."""
    names, caseless = _keys_by_name(method)
    signed = {_name_before(text, 0, sign.start(), method)[1] for sign in _SIGN.finditer(text)}
    lines, is_below_a_name = text.split("\n"), False
    for i, line in enumerate(lines):
        first, *others = re.split(r"[\s|]+", line.strip(" \t|"))
        alone = caseless.get(_spelling(line.strip()).casefold())
        key = alone or (None if any("." in cell or "/" in cell for cell in others) else names.get(_spelling(first)))
        if key and key not in signed and not is_below_a_name and not _SIGN.search(line):
            lines[i] = f"{line}:" if alone else f"{first}: {line.partition(first)[2]}"
            signed.add(key)
        if line.strip():
            is_below_a_name = lines[i].rstrip().endswith((":", "="))
    return "\n".join(lines)


def _next_name(text: str, start: int, method: Method) -> int:
    """Where the next named value begins. In a matrix, `S1: 0.5 0.5` is a row."""
    found = (_name_before(text, start, sign.start(), method) for sign in _SIGN.finditer(text, start))
    return next((begins for begins, key, is_part in found if key and not is_part), len(text))


def _spelling(name: str) -> str:
    """Without what differs from one sheet to the next: π is pi, and w_0 is w0."""
    return "".join(_GREEK.get(letter, letter) for letter in name if letter not in " _-^(){}")


def _starts(text: str, first: int, sign: int) -> Iterator[int]:
    """Where a name that ends at `sign` may begin, the longest first."""
    first = max(first, sign - _LONGEST_NAME)
    before = re.split(f"[\n{ROW_BREAK},;:=|]", text[first:sign])[-1]
    starts = [sign - len(before) + word.start() for word in re.finditer(r"\S+", before)]
    yield from starts[-_MOST_WORDS:]


@lru_cache
def _keys_by_name(method: Method) -> tuple[dict[str, str], dict[str, str]]:
    """By its spelling, and by that without case."""
    names = {_spelling(name): key for key, listed in method.named.items() for name in (key, *listed)}
    return names, {name.casefold(): key for name, key in names.items()}


def _name_before(text: str, first: int, sign: int, method: Method) -> tuple[int, str | None, bool]:
    """Its start, its key in the method's `named`, and whether it is one part of that, as μ2 is of μ."""
    names, caseless = _keys_by_name(method)
    starts = list(_starts(text, first, sign))
    for start in starts:
        name = _spelling(text[start:sign].strip())
        if key := names.get(name) or caseless.get(name.casefold()):
            return start, key, False
        stem = name.rstrip("0123456789")
        if method.takes == "nothing" and stem not in names:  # a₁₂ is an entry of A
            stem = stem.upper()
        if stem in names and not _COLUMN.fullmatch(name):
            return start, names[stem], True
    return next(iter(starts), sign), None, False


def _is_followed_by_parts(text: str, end: int, key: str, method: Method) -> bool:
    """As in `centres: m1 = (1, 1), m2 = (2, 1)`."""
    sign = _SIGN.search(text, end)
    return sign is not None and _name_before(text, end, sign.start(), method)[1:] == (key, True)


def _value(text: str, start: int, name: str, method: Method, *, is_single: bool) -> tuple[Texts, int] | None:
    """Its rows and its end. None where the name is a point's or a column's after all, as in C = (4, 3)."""
    if is_single and (len(name.rstrip("0123456789")) <= 1 or _ONE_VALUE.match(text, start)):
        found = _ONE_VALUE.match(text, start)
        if not (found or text[start : _line_end(text, start)].strip()):
            return (), start
        return found and (((as_share(found[1].rstrip(".")),),), found.end())
    if method.takes == "table" and _POINT.match(f"{name}={text[start : start + 2]}") and _has_lettered_points(text):
        return None
    if method.takes == "table" and _follows_b(name, text):
        return None
    is_whole = method.takes == "nothing" and subscript_of(name) is None
    if is_whole and (matrix := labelled_matrix(text, start, _next_name(text, start, method))):
        return matrix
    end = _end_of_value(text, start, method)
    value = text[start:end].strip().rstrip(".")
    rows = _rows(value, line_at(text, start))
    is_one_case = len(rows) == 1 and (value.startswith("(") or len(rows[0]) == 1)
    if method.takes == "table" and _COLUMN.fullmatch(name.lower()) and not is_one_case:
        return None
    return rows, end


def _follows_b(name: str, text: str) -> bool:
    """C1 = … is a point where B1 = … is one, and otherwise a centre."""
    before = {"c": "b", "C": "B"}.get(_spelling(name).rstrip("0123456789"))
    return bool(before and re.search(rf"\b{before}_?\d* ?[:=]", text))


def _has_lettered_points(text: str) -> bool:
    return len(list(islice(_POINT.finditer(text), _FEWEST_POINTS))) == _FEWEST_POINTS


def _rows(value: str, line: int) -> Texts:
    rows = (cells_of(Line(line, one.text)) for one in lines_of(unbracketed(_INNER_NAME.sub("", value))))
    return tuple(tuple(as_share(cell) for cell in row if cell not in ("", "and", "和")) for row in rows)


def _line_end(text: str, start: int) -> int:
    found = _LINE_END.search(text, start)
    return found.start() if found else len(text)


def _end_of_value(text: str, start: int, method: Method) -> int:
    end = _end_on_its_line(text, start, method)
    rows = _rows(text[start:end], line_at(text, start))
    is_below = not rows
    width = len(rows[0]) if rows else 0
    is_closed = len(rows) > 1 or width == 1
    while not is_closed and end < len(text) and not text[end : _line_end(text, end)].strip(" \t,;"):
        first = _line_end(text, end) + 1
        line = text[first : _line_end(text, first)]
        if _SIGN.search(line) or not (line.strip() or (is_below and not width and first < len(text))):
            break
        last = _end_on_its_line(text, first, method)
        more = _rows(text[first:last], line_at(text, first))
        if width:
            goes_on = is_below or method.takes != "table" or line[0].isspace()
            if not (goes_on and more and len(more[0]) == width and all(map(is_number, more[0]))):
                break
        end, width = last, len(more[0]) if more else 0
    return end


def _end_on_its_line(text: str, start: int, method: Method) -> int:
    """Brackets may run on over further lines. Anything else ends where the next name begins."""
    end = start
    while group := _NEXT_GROUP.match(text, end):
        end = closing_of(text, group.end())
    if end > start:
        return end
    end = _line_end(text, start)
    for sign in _SIGN.finditer(text, start, end):
        begins, key, _is_part = _name_before(text, start, sign.start(), method)
        if key:
            return begins
    return end


def _end_of_stranger(text: str, name: str, start: int, value: int, method: Method) -> int:
    """The end of a value that this method has no use for, such as another method's. 0 for part of the data."""
    opens_line = not text[text.rfind("\n", 0, start) + 1 : start].strip()
    one = _ONE_VALUE.match(text, value)
    is_known = _spelling(name).casefold() in _names_elsewhere()
    if method.takes == "lists" or not name or _COLUMN.fullmatch(name.lower()) or name[-1] in ")]":
        return 0
    is_equation = text[value - 1] == "="
    if one and is_number(one[1].rstrip(".")):
        is_alone = opens_line and not text[one.end() : _line_end(text, value)].strip(" ,;")
        is_point = len(name) == 1 and name.isupper() and name != "K" and not (name == "C" and is_alone)
        is_setting = (is_known or (is_alone and name.islower())) if is_equation else (is_known and is_alone)
        return one.end() if is_setting and not is_point and (is_equation or len(name) > 1) else 0
    is_word = len(name) > 2 or not name.isascii()
    if not (is_known and is_word and opens_line) or method.takes == "nothing":
        return 0
    if text[value:].lstrip(" ").startswith(tuple(OPENING)) or (is_equation and not _is_column(text, value)):
        return _end_on_its_line(text, value, method)
    return 0


def _is_column(text: str, place: int) -> bool:
    """Whether the line has several values, and another has just as many."""
    number = line_at(text, place)
    widths = {line.number: len(row_of(line).cells) for line in lines_of(text)[:_MOST_COLUMN_LINES]}
    width = widths.pop(number, 0)
    return width > _FEWEST_IN_A_COLUMN and width in widths.values()


@cache
def _names_elsewhere() -> frozenset[str]:
    listed = (names for offer in offers().values() for names in offer.method.named.values())
    return frozenset(_spelling(name).casefold() for names in listed for name in names) - _OVER_POINTS
