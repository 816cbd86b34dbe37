"""Word, with equations that can be edited."""

import base64
import io
import re
from collections.abc import Sequence
from html import escape
from itertools import count
from pathlib import Path
from string import punctuation
from zipfile import ZIP_DEFLATED, ZipFile

from byhand.i18n import language
from byhand.lab import Panel
from byhand.lab.notation.latex import printable

from ..solution import Solution
from . import pandoc
from .brackets import self_contained
from .pandoc import Nodes
from .recurring import copied
from .writer import Columns, Equation, Fitted, Writer

# In twentieths of a point: A4, with margins of 2 cm.
_PAGE = '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1134" w:right="1134" w:bottom="1134" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/>'  # noqa: E501
_TEXT_WIDTH = 9638
_PANDOCS_TEXT_WIDTH = 7920
# Pandoc reads a formula's text as TeX, and would curl a quote. So punctuation passes through it as private characters.
_HIDDEN = {ord(sign): 0x10FF00 + ord(sign) for sign in punctuation} | {ord(" "): ord("\N{NO-BREAK SPACE}")}
_RESTORED = {_HIDDEN[ord(sign)]: escape(sign) for sign in punctuation}
_RESTORED[_HIDDEN[ord('"')]] = "\N{DOUBLE PRIME}"  # at a plain one LibreOffice ends the text, and reads on as a formula
_PRIVATE = re.compile("[\U0010ff00-\U0010ff7f]")
_COLUMN = re.compile(r'(<w:gridCol w:w=")(\d+)')
_DOCUMENT = "word/document.xml"
_PICTURE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/image"


def word(solution: Solution) -> bytes:
    return joined([portion(Word.whole(solution)[0], language.get(), title=solution.title)])


def portion(blocks: Nodes, code: str, **meta: str) -> bytes:
    """Pandoc's own file, for `joined`."""
    return pandoc.written(blocks, "docx", lang={"en": "en-GB", "zh": "zh-CN"}[code], **meta)


def joined(portions: Sequence[bytes], *, keeps_together: bool = False) -> bytes:
    """One document. The first portion is its frame, and each brings its body and its pictures.

    With `keeps_together`, a page ends after a paragraph in the style LastBlank wherever it can.
    """
    sources = [ZipFile(io.BytesIO(one)) for one in portions]
    members = {name: sources[0].read(name) for name in sources[0].namelist()}
    head, body, foot = _parted(members[_DOCUMENT])
    bodies, links, kinds = [body], "", ""
    for place, source in enumerate(sources[1:]):
        bodies.append(_parted(source.read(_DOCUMENT))[1].replace('<a:blip r:embed="', f'<a:blip r:embed="p{place}'))
        for name in (name for name in source.namelist() if name.startswith("word/media/")):
            link = f"p{place}{Path(name).stem}"  # pandoc names a picture after its link
            members[f"word/media/{link}.png"] = source.read(name)
            links += f'<Relationship Type="{_PICTURE}" Id="{link}" Target="media/{link}.png" />'
            kinds += f'<Override PartName="/word/media/{link}.png" ContentType="image/png" />'
    for name, more in (("word/_rels/document.xml.rels", links), ("[Content_Types].xml", kinds)):
        start, sign, end = members[name].rpartition(b"</")
        members[name] = start + more.encode() + sign + end
    numbers = count(1)  # Word wants each picture to have its own

    def finished(text: str) -> bytes:
        text = re.sub(r'(<wp:docPr [^>]*\bid=")\d+', lambda found: f"{found[1]}{next(numbers)}", _laid_out(text))
        if keeps_together:
            text = re.sub(r'<w:pStyle w:val="(?!LastBlank)\w+" />', r"\g<0><w:keepNext />", text)
        return _PRIVATE.sub(lambda found: _RESTORED.get(ord(found[0]), found[0]), text).encode()

    members[_DOCUMENT] = b"".join(map(finished, [head, *copied(bodies), foot]))
    members["word/styles.xml"] = Path(__file__).with_name("styles.xml").read_bytes()
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as target:
        for name, content in members.items():
            target.writestr(name, content)
    return file.getvalue()


def _parted(document: bytes) -> tuple[str, str, str]:
    text = document.decode()
    start, end = text.index("<w:body>") + len("<w:body>"), text.rindex("<w:sectPr")
    return text[:start], text[start:end], text[end:]


def _laid_out(document: str) -> str:
    """What pandoc's tree cannot say: the paper, equations at the left, and rows that stay on one page."""
    document = document.replace("</w:sectPr>", _PAGE + "</w:sectPr>")
    document = _COLUMN.sub(lambda found: f"{found[1]}{int(found[2]) * _TEXT_WIDTH // _PANDOCS_TEXT_WIDTH}", document)
    document = re.sub(
        r'(<w:pStyle w:val="Name" /></w:pPr><m:oMathPara><m:oMathParaPr><m:jc m:val=)"center"', r'\1"right"', document
    )
    document = document.replace('<m:jc m:val="center"', '<m:jc m:val="left"')
    document = document.replace("<w:tr><w:tc>", "<w:tr><w:trPr><w:cantSplit /></w:trPr><w:tc>")
    shading = '<w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="E3EEF8" /></w:tcPr>'
    return re.sub(r'<w:tcPr />(?=<w:p><w:pPr><w:pStyle w:val="Won")', shading, document)


class _Notation(Fitted):
    def text(self, plain: str) -> str:
        return r"\text{" + printable(plain).translate(_HIDDEN) + "}"


class Word(Writer):
    NOTATION = _Notation
    # LibreOffice sets every equation in 12 points, and cuts off what a cell cannot hold.
    TABLE = LINE = 170

    def words(self, text: str) -> Nodes:
        """As one node, since Word breaks its own lines."""
        return [pandoc.node("Str", " ".join(printable(text).split()))] if text.strip() else []

    def equations(self, equations: list[Equation], columns: Columns) -> Nodes:
        """A table with no rules, and a row for each row of an equation."""
        if not columns.label and len(equations) > 1:
            return [block for equation in equations for block in self.equations([equation], columns)]
        rows = []
        for label, name, rest in equations:
            for i, row in enumerate(rest or [""]):
                cells = [self._equation("Name", "" if i else name), self._equation("Equation", row)]
                rows.append([[self.in_cell("Label", self.words("" if i else label))], *cells][not columns.label :])
        above = [] if columns.label else [pandoc.styled("Caption", self.words(equations[0].label))]
        shares = [share for share in (columns.label, columns.name, columns.rest) if share]
        return [*above, pandoc.table([], rows, shares, "Working")]

    def table(self, title: str, header: list[Nodes], rows: list[list[Nodes]], shares: list[float]) -> Nodes:
        caption = [pandoc.styled("Caption", self.words(title))] if title else []
        return [*caption, pandoc.table(header, rows, shares)]

    def cell_of_math(self, rows: list[str], has_won: bool) -> Nodes:
        return [block for row in rows for block in self._equation("Won" if has_won else "Compact", row)]

    def cell_of_text(self, text: Nodes, has_won: bool) -> Nodes:
        return [self.in_cell("Won" if has_won else "Compact", text)]

    def picture(self, panel: Panel) -> Nodes:
        from .pictures import png_of

        source = "data:image/png;base64," + base64.b64encode(png_of(panel)).decode()
        image = pandoc.node("Image", [pandoc.attributes(), self.words(panel.title), [source, ""]])
        return [pandoc.paragraph([image])]

    def in_cell(self, style: str, inlines: Nodes) -> pandoc.Node:
        """One of its paragraphs."""
        return pandoc.styled(style, inlines)

    def _equation(self, style: str, latex: str) -> Nodes:
        return [self.in_cell(style, [pandoc.math(self_contained(latex), display=True)] if latex else [])]
