"""What the formats share: the walk over a solution, and its lines in rows that fit the page."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import ClassVar, NamedTuple

from byhand.lab import Panel, Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.notation import Latex, Written
from byhand.lab.outline import Entry, Math, Tabulated

from ..fitting import GAP, PAGE, Band, Breaking, BreakingRuler, bands, cell_text, pieces_of, shortened, width_of
from ..solution import Chapter, Solution
from . import pandoc
from .pandoc import Nodes

_WIDEST_LABEL = 46
_NARROWEST_LABEL = 24
_SLACK = 1.1  # a table is widened by this where there is room, since fonts differ


class Fitted(Breaking, Latex):
    pass


class Equation(NamedTuple):
    """A worked line. Its name and rows are LaTeX, and the first row begins with the equals sign."""

    label: str
    name: str
    rows: list[str]


class Columns(NamedTuple):
    """Shares of the page's width. With no room for them beside the lines, the labels stand above."""

    label: float
    name: float

    @property
    def rest(self) -> float:
        return 1 - self.label - self.name


class Writer:
    """One chapter, as pandoc's blocks."""

    NOTATION: ClassVar[type[Fitted]] = Fitted
    # The page's width. A worked line has larger type than a table.
    TABLE: ClassVar[int] = PAGE
    LINE: ClassVar[int] = 184

    def __init__(self, chapter: Chapter, pictures: list[Panel]) -> None:
        self.chapter = chapter
        self.pictures = pictures
        self.notation = self.NOTATION(chapter.digits)
        self.ruler = BreakingRuler(chapter.digits)
        self.notation.unbroken = self.ruler.unbroken

    @classmethod
    def whole(cls, solution: Solution) -> tuple[Nodes, list[Panel]]:
        """With the pictures, in the order in which they are numbered."""
        pictures: list[Panel] = []
        return [block for chapter in solution.chapters for block in cls(chapter, pictures).blocks()], pictures

    def blocks(self) -> Iterator[pandoc.Node]:
        if self.chapter.title:
            yield self.heading(self.chapter.title)
        for are_lines, parts in groupby(self.chapter.parts, lambda part: isinstance(part, Worked)):
            if are_lines:
                yield from self._lines([part for part in parts if isinstance(part, Worked)])
                continue
            for part in parts:
                if isinstance(part, str):
                    yield pandoc.paragraph(self.words(self.chapter.sentence(part)))
                elif isinstance(part, Tabulated):
                    for band in bands(part, self.chapter.digits, self.TABLE, self.ruler):
                        yield from self._table(part, band)
                elif isinstance(part, Panel):
                    self.pictures.append(part)
                    yield from self.picture(part)

    def _lines(self, lines: list[Worked]) -> Nodes:
        measured = [self.ruler.line(line) for line in lines]
        widths = [self.ruler.widths(one, line.unit) for one, line in zip(measured, lines, strict=True)]
        name = max(len(one.name) for one in measured) + GAP
        widest = max(max(pieces, default=0) for pieces in widths)
        label = min(max(width_of(line.label) for line in lines) + GAP, _WIDEST_LABEL)
        if (spare := self.LINE - name - widest - GAP) < label:
            label = spare if spare >= _NARROWEST_LABEL else 0
        equations = []
        for line, sizes in zip(lines, widths, strict=True):
            written = self.notation.line(line)
            rows = _packed(self._pieces(written, line.unit), sizes, self.LINE - label - name - GAP)
            equations.append(Equation(line.label, written.name, rows))
        return self.equations(equations, Columns(label / self.LINE, name / self.LINE))

    def _table(self, table: Tabulated, band: Band) -> Nodes:
        def cells(row: Sequence[Entry], i: int) -> list[Nodes]:
            entries = zip(band.of(row), band.columns, band.widths, strict=True)
            return [self._cell(entry, width, i < 0 or (i, j) in table.chosen, i < 0) for entry, j, width in entries]

        rows = [cells(row, i) for i, row in enumerate(table.rows)]
        whole = max(self.TABLE / _SLACK, sum(band.widths) + GAP * len(band.widths))
        shares = [(width + GAP) / whole for width in band.widths]
        return self.table(band.title, cells(table.header, -1), rows, shares)

    def _cell(self, entry: Entry, room: float, is_bold: bool, is_header: bool) -> Nodes:
        has_won = is_bold and not is_header
        if isinstance(entry, Math):
            return self.cell_of_math([self.notation.formula(entry.latex, entry.names)], has_won)
        if not isinstance(entry, Worked | Expr):
            text = self.words(cell_text(entry, self.chapter.digits))
            return self.cell_of_text(pandoc.strong(text) if is_bold else text, has_won)
        written, unit = self.notation.entry(entry), entry.unit if isinstance(entry, Worked) else ""
        if has_won and written.result:
            written = written._replace(result=rf"\mathbf{{{written.result}}}")
        elif has_won:
            written = written._replace(numbers=[rf"\mathbf{{{piece}}}" for piece in written.numbers])
        rows = _packed(self._pieces(written, unit), self.ruler.of_entry(entry), room)
        return self.cell_of_math(rows, has_won)

    def _pieces(self, written: Written, unit: str) -> list[str]:
        pieces = pieces_of(written, about=r" \approx ")
        if unit and pieces:
            pieces[-1] += self.notation.text(" " + shortened(unit))
        return pieces

    def words(self, text: str) -> Nodes:
        return pandoc.words(text)

    def heading(self, title: str) -> pandoc.Node:
        return pandoc.heading(1, self.words(title))

    def equations(self, equations: list[Equation], columns: Columns) -> Nodes:
        raise NotImplementedError

    def table(self, title: str, header: list[Nodes], rows: list[list[Nodes]], shares: list[float]) -> Nodes:
        raise NotImplementedError

    def cell_of_math(self, rows: list[str], has_won: bool) -> Nodes:
        raise NotImplementedError

    def cell_of_text(self, text: Nodes, has_won: bool) -> Nodes:
        return [pandoc.plain(text)]

    def picture(self, panel: Panel) -> Nodes:
        raise NotImplementedError


def _packed(pieces: list[str], widths: list[int], room: float) -> list[str]:
    """Each row takes as many pieces as fit."""
    rows: list[str] = []
    used = 0
    for piece, width in zip(pieces, widths, strict=True):
        if rows and used + width <= room:
            rows[-1] += " " + piece.strip()
            used += width
        else:
            rows.append(piece.strip())
            used = width
    return rows


def continued(row: str) -> str:
    """A sign that begins a row has nothing on its left, and would be set as the sign of a number."""
    return "{}" + row if row.startswith(("=", "+", "- ", r"\times", r"\approx", "/")) else row
