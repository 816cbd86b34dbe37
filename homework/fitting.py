"""Fitting the working to a page: a term that is too wide is written so that it can break, and a wide table is split.

Widths are in halves of a digit. They are estimates, and the same ones serve the screen, Word and LaTeX.
"""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import Any, ClassVar, NamedTuple
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

import numpy as np

from byhand.i18n import _
from byhand.lab import Panel, Worked
from byhand.lab.arithmetic import Expr, matrix
from byhand.lab.digits import Digits
from byhand.lab.notation import Notation, Written
from byhand.lab.notation.plain import tree_of
from byhand.lab.outline import Entry, Math, Tabulated

PAGE = 196  # between the margins, in a table's type
_TERM = 116  # the widest piece of a line, which has a label and a name before it
_MATRIX = 1.3  # times that: a matrix loses more by being laid flat
_NAME = 48
_TEXT = 64  # within a formula
_CELL = 84  # the widest piece of a table's entry
GAP = 5  # between columns
_COMFORTABLE = 32  # a column is not squeezed below this, though its entries could break
_INFIX = ("+", "-", "*", "@")
_UNDER_A_TREE = 20  # pixels, for the text that hangs below its last mark
_PLOT_MARGINS = 8
_SIGN = 5  # with the room on each side
_SCRIPT = 0.75  # of the type's size


def width_of(text: str) -> int:
    return 2 * len(text) + (0 if text.isascii() else 2 * sum(east_asian_width(letter) in "WF" for letter in text))


def shortened(name: str) -> str:
    """Nothing can break within a formula's text."""
    if width_of(name) <= _TEXT:
        return name
    kept = list(takewhile(lambda start: width_of(start) < _TEXT, accumulate(name)))
    return kept[-1] + "…"


def _blank(width: float) -> str:
    return " " * round(width)


class _Unbroken(Notation):
    """Lays no term flat for the count of its numbers."""

    def _laid_flat(self, expr: Expr) -> list[str]:
        return [self.whole(expr)]

    def _term(self, expr: Expr, rank: int, leading: bool = False) -> list[str]:
        return [self._inside(expr, rank, leading)]


class Ruler(_Unbroken):
    """Writes blanks, as many as the typeset line is wide."""

    SIGNS: ClassVar = dict.fromkeys("+-*", _blank(_SIGN)) | {"@": " ", "neg": "   ", "inv": "     "}
    SIGNS |= {"transpose": "   ", "sqrt": "    "} | dict.fromkeys(("pi", "(", ")", "/", ","), "  ")

    def formula(self, latex: str, names: Mapping[str, str]) -> str:
        slots = sum(width_of(shortened(str(names[slot]))) for slot in re.findall(r"\\text\{@(\w+)\}", latex))
        return _blank(_formula_width(latex) + slots)

    def number(self, decimal: str) -> str:
        return _blank(2 * len(decimal) + decimal.count("-") - decimal.count("."))

    def fraction(self, top: str, bottom: str) -> str:
        return max(top, bottom, key=len) + " "

    def power(self, base: str, exponent: str) -> str:
        return base + _blank(_SCRIPT * len(exponent))

    def root(self, inner: str) -> str:
        return inner + _blank(4)

    def fenced(self, inner: str, fences: str = "()") -> str:
        return inner + _blank(3)

    def name(self, function: str) -> str:
        return _blank(width_of(function))

    def matrix(self, rows: Sequence[Sequence[str]]) -> str:
        return "".join(max(column, key=len) + _blank(4) for column in zip(*rows, strict=True)) + "  "

    def under(self, written: str, note: str) -> str:
        return max(written, _blank(_SCRIPT * width_of(shortened(note))), key=len)


@lru_cache(maxsize=4096)
def _formula_width(latex: str) -> float:
    """Without its slots."""

    def width(part: Element) -> float:
        if not len(part):
            text = "" if (part.text or "").startswith("@") else part.text or ""
            return _SIGN if text in tuple("+−=×∑∏<>≤≥≈←→") else 1.1 * width_of(text)
        first, *rest = map(width, part)
        if part.tag in ("mfrac", "mtable", "mover", "munder", "munderover"):
            return max([first, *rest]) + 1
        if part.tag in ("msub", "msup", "msubsup"):
            return first + _SCRIPT * max(rest, default=0)
        return first + sum(rest) + 4 * (part.tag in ("msqrt", "mtd"))

    return width(tree_of(latex))


class Breaking(_Unbroken):
    """For a notation to inherit first. Whatever is wider than `room` is laid flat, as (a + b + …)/n is."""

    room = _TERM

    def __init__(self, *for_the_notation: Any) -> None:
        super().__init__(*for_the_notation)
        self.unbroken: dict[Expr, int] = {}  # widths so far, which notations with the same digits may share

    def entry(self, entry: Worked | Expr) -> Written:
        """In a table, where the header has the formula."""
        narrow = copy(self)
        narrow.room = _CELL
        return narrow.line(replace(entry, formula="") if isinstance(entry, Worked) else Worked("", "", entry))

    def line(self, line: Worked) -> Written:
        written = super().line(line)
        if np.ndim(line.result) and self._is_wide(result := matrix(line.settled)):
            shown = self.terms(line.numbers if line.numbers and line.is_bare else result)
            numbers = [*written.numbers, *_after(self._equals, shown)] if written.numbers else shown
            written = written._replace(numbers=numbers, exact="", result="")
        if written.name and len(self._ruler.line(Worked("", line.formula, names=line.names)).name) > _NAME:
            # It would push every other line's equals sign across the page.
            sides = _after(self._equals, written.formula) if written.formula else []
            return written._replace(name="", formula=[written.name, *sides])
        return written

    def formula(self, latex: str, names: Mapping[str, str]) -> str:
        return super().formula(latex, {slot: shortened(str(name)) for slot, name in names.items()})

    def under(self, written: str, note: str) -> str:
        return super().under(written, shortened(note))

    def terms(self, expr: Expr) -> list[str]:
        if (expr.op in _INFIX and not expr.note) or not self._is_wide(expr):
            return super().terms(expr)
        if expr.note:
            bare = self.terms(replace(expr, note=""))
            *others, last = bare if expr.op == "matrix" else self._bracketed(bare)
            return [*others, self.under(self.row(last), expr.note)]
        first = expr.args[0]
        match expr.op:
            case "**":
                return self._raised(first, self.exponent(expr.args[1]))
            case "sqrt":
                return self._raised(first, self.formula("1/2", {}))
            case "inv" | "transpose":
                return self._raised(first, self.SIGNS[expr.op])
            case "abs":
                return self._between("||", self.terms(first))
            case "det":
                return _after(self.name(expr.op), self.terms(first))
            case "matrix":
                return self._between("[]", self._entries(expr))
        return Notation._laid_flat(self, expr)

    def _term(self, expr: Expr, rank: int, leading: bool = False) -> list[str]:
        if not self._is_wide(expr):
            return super()._term(expr, rank, leading)
        is_bare = self._rank(expr) > rank and expr.op != "/" and (leading or not self._starts_negative(expr))
        return self.terms(expr) if is_bare or expr.note else self._bracketed(self.terms(expr))

    @property
    def _equals(self) -> str:
        return self.row(self.formula("=", {}))

    @property
    def _ruler(self) -> Ruler:
        return Ruler(self.digits)

    def _is_wide(self, expr: Expr) -> bool:
        if expr.is_leaf:
            return False
        if expr not in self.unbroken:
            self.unbroken[expr] = len(self._ruler.whole(expr))
        return self.unbroken[expr] > self.room * (_MATRIX if expr.op == "matrix" else 1)

    def _raised(self, base: Expr, exponent: str) -> list[str]:
        *others, last = _after(self.SIGNS["("], self.terms(base))
        return [*others, last + self.power(self.SIGNS[")"], exponent)]

    def _entries(self, listed: Expr) -> list[str]:
        """With commas between them, and a semicolon after each row."""
        pieces: list[str] = []
        for i, entry in enumerate(listed.args):
            if pieces:
                pieces[-1] += self.SIGNS[","] if i % listed.size else self.formula(";", {})
            pieces += self.terms(entry)
        return pieces

    def _between(self, fences: str, pieces: list[str]) -> list[str]:
        *others, last = _after(self.formula(fences[0], {}), pieces)
        return [*others, last + self.formula(fences[1], {})]


def _after(sign: str, pieces: list[str]) -> list[str]:
    return [sign + pieces[0], *pieces[1:]]


class BreakingRuler(Breaking, Ruler):
    def __init__(self, digits: Digits | None = None) -> None:
        super().__init__(digits)
        self._measured: dict[Worked | Expr, list[int]] = {}

    def of_entry(self, entry: Worked | Expr) -> list[int]:
        """Its widths in a table. They are wanted once for the columns, and again for the cell."""
        if entry not in self._measured:
            self._measured[entry] = self.widths(self.entry(entry), entry.unit if isinstance(entry, Worked) else "")
        return self._measured[entry]

    def widths(self, written: Written, unit: str) -> list[int]:
        """Of `pieces_of` the same line in any notation. The unit goes with the last."""
        widths = [len(piece) for piece in pieces_of(written, _blank(_SIGN), _blank(_SIGN))]
        if unit and widths:
            widths[-1] += width_of(shortened(unit)) + 1
        return widths


def pieces_of(written: Written, equals: str = " = ", about: str = " ≈ ") -> list[str]:
    """All that follows the name, with its signs."""
    pieces: list[str] = []
    parts = [written.formula, written.numbers, [written.exact], [written.result]]
    for sign, part in zip([equals, equals, equals, about if written.exact else equals], parts, strict=True):
        if part and part[0]:
            pieces += _after(sign if written.name or pieces else "", part)
    return pieces


class Band(NamedTuple):
    """Some of a table's columns, which fit the page together."""

    title: str
    columns: list[int]
    widths: list[float]

    def of(self, row: Sequence[Entry]) -> list[Entry]:
        return [row[j] if j < len(row) else None for j in self.columns]


def bands(table: Tabulated, digits: Digits, page: int = PAGE, ruler: BreakingRuler | None = None) -> list[Band]:
    """Each starts with the first column, if that names the rows."""
    ruler, rows = ruler or BreakingRuler(digits), [table.header, *table.rows]
    least: list[int] = []
    full: list[int] = []
    for j in range(max(map(len, rows))):
        entries = [_widths(row[j], ruler) for row in rows if j < len(row)]
        full.append(max(map(sum, entries)))
        least.append(max(min(full[j], _COMFORTABLE), *(max(entry, default=0) for entry in entries)))
    names_rows = not any(row and isinstance(row[0], Worked | Expr | float) for row in table.rows)
    groups = [[0]] if full else []
    for j in range(1, len(full)):
        if len(groups[-1]) > 1 and sum(least[k] + GAP for k in (*groups[-1], j)) > page:
            groups.append([0] if names_rows else [])
        groups[-1].append(j)
    further = _("{title} (continued)", title=table.title).strip()
    return [
        Band(further if k else table.title, group, _shared([least[j] for j in group], [full[j] for j in group], page))
        for k, group in enumerate(groups)
    ]


def _shared(least: list[int], full: list[int], page: int) -> list[float]:
    """What is left of the page goes to the columns as they want it."""
    spare = max(page - sum(least) - GAP * len(least), 0)
    share = min(1, spare / (sum(full) - sum(least) or 1))
    return [low + share * (high - low) for low, high in zip(least, full, strict=True)]


def _widths(entry: Entry, ruler: BreakingRuler) -> list[int]:
    """Of the pieces that an entry can break into."""
    if isinstance(entry, Worked | Expr):
        return ruler.of_entry(entry)
    if isinstance(entry, Math):
        return [len(ruler.formula(entry.latex, entry.names))]
    return [min(width_of(word) + 2, _CELL) for word in cell_text(entry, ruler.digits).split()]


def cropped(picture: Panel) -> dict[str, Any]:
    """Its wire data. A tree that has not grown yet is drawn at the top of a panel, and the rest is cut off."""
    wire = picture.wire()
    layout = wire["layout"]
    if "meta" not in layout:
        return wire
    (width, height), (bottom, top) = layout["meta"]["fits"], layout["yaxis"]["range"]
    marks = (*wire["traces"], *wire["clouds"], *layout.get("annotations", ()))
    lowest = np.nanmax(np.concatenate([[top], *(np.ravel(mark["y"]) for mark in marks)])) + _UNDER_A_TREE
    if not top < lowest < bottom:
        return wire
    fits = [width, round(height * (lowest - top) / (bottom - top)) + _PLOT_MARGINS]
    return wire | {"layout": layout | {"meta": {"fits": fits}, "yaxis": layout["yaxis"] | {"range": [lowest, top]}}}


def cell_text(entry: str | float | None, digits: Digits) -> str:
    return entry if isinstance(entry, str) else "" if entry is None else digits.decimal(entry)
