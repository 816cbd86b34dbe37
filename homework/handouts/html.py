"""Handouts as HTML, for the preview and for printing. Users' text is escaped here, or by the notation."""

import base64
from collections.abc import Iterator
from html import escape
from itertools import groupby

from byhand.i18n import language
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.notation import MathML, Written
from byhand.lab.outline import Entry, Math, Tabulated

from ..fitting import Breaking, bands, cell_text, pieces_of, shortened
from ..solution import Chapter, Part
from .content import Blank, Block, Handout, Heading, Lettered


class _Fitted(Breaking, MathML):
    pass


class Printout:
    """A page for each handout that is added. Whoever prints it brings the style."""

    def __init__(self) -> None:
        self._pages: list[str] = []

    def add(self, handout: Handout) -> None:
        self._pages.append(html_of(handout))

    def finished(self) -> bytes:
        head = f'<!doctype html><html lang="{language.get()}"><meta charset="utf-8">'
        return (head + "".join(self._pages)).encode()


def html_of(handout: Handout) -> str:
    head = f"<header><h1>{escape(handout.title)}</h1><p>{escape(handout.student)}</p></header>"
    sections: list[list[Block]] = [[]]
    for block in handout.blocks:
        if isinstance(block, Heading):
            sections.append([])
        sections[-1].append(block)
    return f'<article class="bh-handout">{head}{"".join(map(_section, sections))}</article>'


def _section(blocks: list[Block]) -> str:
    is_set = any(isinstance(block, Lettered) for block in blocks)
    return ('<section class="bh-set">' if is_set else "<section>") + "".join(map(_block, blocks)) + "</section>"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h2>{escape(block.text)}<small>{escape(block.aside)}</small></h2>"
    if isinstance(block, Lettered):
        asked = f"<p><b>{block.letter}</b><span>{escape(block.text)}</span><small>{escape(block.marks)}</small></p>"
        blanks = "".join(map(_blank, block.blanks))
        return f'<div class="bh-asked">{asked}<div style="--lines: {block.lines}">{blanks}</div></div>'
    return "".join(_Chapter(block).written())


def _blank(blank: Blank) -> str:
    options = "".join(f"<span>☐ {escape(option)}</span>" for option in blank.options)
    return f"<p><span>{escape(blank.label)}</span>{options or f'<u></u>{escape(blank.unit)}'}</p>"


class _Chapter:
    def __init__(self, chapter: Chapter) -> None:
        self.chapter = chapter
        self.notation = _Fitted(chapter.digits)

    def written(self) -> Iterator[str]:
        if self.chapter.title:
            yield f"<h3>{escape(self.chapter.title)}</h3>"
        for are_lines, parts in groupby(self.chapter.parts, lambda part: isinstance(part, Worked)):
            written = "".join(map(self._part, parts))
            yield f'<div class="bh-workings">{written}</div>' if are_lines else written

    def _part(self, part: Part) -> str:
        if isinstance(part, str):
            return f"<p>{escape(self.chapter.sentence(part))}</p>"
        if isinstance(part, Worked):
            line = self.notation.line(part)
            return f"<p><small>{escape(part.label)}</small><math>{line.name}</math>{_pieces(line, part.unit)}</p>"
        if isinstance(part, Tabulated):
            return "".join(self._tables(part))
        from ..documents.pictures import png_of

        return f'<img alt="{escape(part.title)}" src="data:image/png;base64,{base64.b64encode(png_of(part)).decode()}">'

    def _tables(self, table: Tabulated) -> Iterator[str]:
        for band in bands(table, self.chapter.digits):
            head = "".join(f"<th>{self._entry(entry)}</th>" for entry in band.of(table.header))
            body = ""
            for i, row in enumerate(table.rows):
                tags = ('<td class="bh-won">' if (i, j) in table.chosen else "<td>" for j in band.columns)
                body += "<tr>" + "".join(tag + self._entry(e) for tag, e in zip(tags, band.of(row), strict=True))
            caption = f"<h4>{escape(band.title)}</h4>" if band.title else ""
            yield f"{caption}<table><thead><tr>{head}</thead><tbody>{body}</tbody></table>"

    def _entry(self, entry: Entry) -> str:
        if isinstance(entry, Worked | Expr):
            return _pieces(self.notation.entry(entry), entry.unit if isinstance(entry, Worked) else "")
        if isinstance(entry, Math):
            return f"<math>{self.notation.formula(entry.latex, entry.names)}</math>"
        return escape(cell_text(entry, self.chapter.digits))


def _pieces(line: Written, unit: str) -> str:
    pieces = pieces_of(line, '<mo form="infix">=</mo>', '<mo form="infix">≈</mo>')
    return "<span>" + "<wbr>".join(f"<math>{piece}</math>" for piece in pieces) + f" {escape(shortened(unit))}</span>"
