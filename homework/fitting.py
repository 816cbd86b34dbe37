"""Fitting the working to a page: a term that is too wide is written so that it can break, and a wide table is split.

Widths are in halves of a digit. They are estimates, and the same ones serve the screen, Word and LaTeX.
"""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, NamedTuple
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element

from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.digits import Digits
from byhand.lab.notation import Notation, Written
from byhand.lab.notation.plain import tree_of
from byhand.lab.outline import Entry, Math, Tabulated

PAGE = 196  # between the margins, in a table's type
_TERM = 116  # the widest piece of a line, which has a label and a name before it
_NAME = 48
_CELL = 84  # the widest piece of a table's entry
GAP = 5  # between columns
_COMFORTABLE = 32  # a column is not squeezed below this, though its entries could break
_INFIX = ("+", "-", "*", "@")
_FUNCTIONS = {"log2": r"\log_2", "log10": r"\log_{10}", "sign": r"\mathrm{sign}"}
_SIGN = 5  # with the room on each side
_SCRIPT = 0.75  # of the type's size


def width_of(text: str) -> int:
    return 2 * len(text) + (0 if text.isascii() else 2 * sum(east_asian_width(letter) in "WF" for letter in text))


def _blank(width: float) -> str:
    return " " * round(width)


class Ruler(Notation):
    """Writes blanks, as many as the typeset line is wide."""

    SIGNS: ClassVar = dict.fromkeys("+-*", _blank(_SIGN)) | {"@": " ", "neg": "   ", "inv": "     "}
    SIGNS |= {"transpose": "   ", "pi": "  "}

    def formula(self, latex: str, names: Mapping[str, str]) -> str:
        slots = sum(width_of(str(names[slot])) for slot in re.findall(r"\\text\{@(\w+)\}", latex))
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

    def function(self, name: str, arguments: Sequence[str]) -> str:
        return _blank(width_of(name)) + self.fenced("  ".join(arguments))

    def matrix(self, rows: Sequence[Sequence[str]]) -> str:
        return "".join(max(column, key=len) + _blank(4) for column in zip(*rows, strict=True)) + "  "

    def under(self, written: str, note: str) -> str:
        return max(written, _blank(_SCRIPT * width_of(note)), key=len)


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


class Breaking(Notation):
    """For a notation to inherit first. A long sum over a line becomes (a + b + …)/n, and under a root (a + b + …)^½."""

    room = _TERM

    def entry(self, entry: Worked | Expr) -> Written:
        """In a table, where the header has the formula."""
        narrow = copy(self)
        narrow.room = _CELL
        return narrow.line(replace(entry, formula="") if isinstance(entry, Worked) else Worked("", "", entry))

    def line(self, line: Worked) -> Written:
        written = super().line(line)
        if line.numbers and written.numbers and max(map(len, self._ruler.terms(line.numbers))) > self.room:
            written = written._replace(numbers=self._pieces(line.numbers))
        if written.name and len(self._ruler.line(Worked("", line.formula, names=line.names)).name) > _NAME:
            # It would push every other line's equals sign across the page.
            sides = _after(self._sign("="), written.formula) if written.formula else []
            written = written._replace(name="", formula=[written.name, *sides])
        return written

    @property
    def _ruler(self) -> Ruler:
        return Ruler(self.digits)

    def _pieces(self, expr: Expr) -> list[str]:
        if expr.is_leaf or max(map(len, self._ruler.terms(expr))) <= self.room:
            return self.terms(expr)
        if expr.note:
            bare = self._pieces(replace(expr, note=""))
            *first, last = bare if expr.op == "matrix" else self._bracketed(bare)
            return [*first, self.under(self.row(last), expr.note)]
        first_arg, rank = expr.args[0], self._rank(expr)
        if expr.op in _INFIX:
            left = self._part(first_arg, rank - 1, leading=True)
            return [*left, *_after(self.SIGNS[expr.op], self._part(expr.args[1], rank))]
        match expr.op:
            case "neg":
                return _after(self.SIGNS["neg"], self._part(first_arg, rank))
            case "/":
                top = self._part(first_arg, rank, leading=True)
                return [*top, *_after(self._sign("/"), self._part(expr.args[1], rank))]
            case "**":
                return self._bracketed(self._pieces(first_arg), self.exponent(expr.args[1]))
            case "sqrt":
                return self._bracketed(self._pieces(first_arg), self._sign("1/2"))
            case "inv" | "transpose":
                return self._bracketed(self._pieces(first_arg), self.SIGNS[expr.op])
            case "abs":
                return self._bracketed(self._pieces(first_arg), fences="||")
            case "matrix":
                return self._bracketed(self._listed(expr.args, expr.size), fences="[]")
        name = self._sign(_FUNCTIONS.get(expr.op, "\\" + expr.op))
        return _after(name, self._bracketed(self._listed(expr.args, len(expr.args))))

    def _part(self, expr: Expr, rank: int, leading: bool = False) -> list[str]:
        if len(self._ruler.whole(expr)) <= self.room:
            return [self._inside(expr, rank, leading)]
        needs_brackets = self._rank(expr) <= rank or (self._starts_negative(expr) and not leading)
        return self._bracketed(self._pieces(expr)) if needs_brackets else self._pieces(expr)

    def _listed(self, entries: Sequence[Expr], in_a_row: int) -> list[str]:
        """With commas between them, and a semicolon after each row."""
        pieces: list[str] = []
        for i, entry in enumerate(entries):
            if pieces:
                pieces[-1] += self._sign("," if i % in_a_row else ";")
            pieces += self._pieces(entry)
        return pieces

    def _bracketed(self, pieces: list[str], exponent: str = "", fences: str = "()") -> list[str]:
        *first, last = _after(self._sign(fences[0]), pieces)
        closing = self._sign(fences[1])
        return [*first, last + (self.power(closing, exponent) if exponent else closing)]

    def _sign(self, latex: str) -> str:
        return self.row(self.formula(latex, {}))


def _after(sign: str, pieces: list[str]) -> list[str]:
    return [sign + pieces[0], *pieces[1:]]


class BreakingRuler(Breaking, Ruler):
    def widths(self, written: Written) -> list[int]:
        """Of `pieces_of` the same line in any notation."""
        return [len(piece) for piece in pieces_of(written, _blank(_SIGN), _blank(_SIGN))]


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


def bands(table: Tabulated, digits: Digits) -> list[Band]:
    """Each starts with the first column, which names the rows."""
    ruler, rows = BreakingRuler(digits), [table.header, *table.rows]
    least: list[int] = []
    full: list[int] = []
    for j in range(max(map(len, rows))):
        entries = [_widths(row[j], ruler) for row in rows if j < len(row)]
        full.append(max(map(sum, entries)))
        least.append(max(min(full[j], _COMFORTABLE), *(max(entry, default=0) for entry in entries)))
    groups = [[0]] if full else []
    for j in range(1, len(full)):
        if len(groups[-1]) > 1 and sum(least[k] + GAP for k in (*groups[-1], j)) > PAGE:
            groups.append([0])
        groups[-1].append(j)
    further = _("{title} (continued)", title=table.title).strip()
    return [
        Band(further if k else table.title, group, _shared([least[j] for j in group], [full[j] for j in group]))
        for k, group in enumerate(groups)
    ]


def _shared(least: list[int], full: list[int]) -> list[float]:
    """What is left of the page goes to the columns as they want it."""
    spare = max(PAGE - sum(least) - GAP * len(least), 0)
    share = min(1, spare / (sum(full) - sum(least) or 1))
    return [low + share * (high - low) for low, high in zip(least, full, strict=True)]


def _widths(entry: Entry, ruler: BreakingRuler) -> list[int]:
    """Of the pieces that an entry can break into."""
    if isinstance(entry, Worked | Expr):
        unit = entry.unit if isinstance(entry, Worked) else ""
        return [*ruler.widths(ruler.entry(entry)), width_of(unit)]
    if isinstance(entry, Math):
        return [len(ruler.formula(entry.latex, entry.names))]
    return [min(width_of(word) + 2, _CELL) for word in cell_text(entry, ruler.digits).split()]


def cell_text(entry: str | float | None, digits: Digits) -> str:
    return entry if isinstance(entry, str) else "" if entry is None else digits.decimal(entry)
