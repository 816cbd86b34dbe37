"""Markdown with $LaTeX$ and pipe tables, as both GitHub and Jupyter read it. Its pictures are within the file."""

import base64
import re

from byhand.i18n import _
from byhand.lab import Panel
from byhand.lab.notation.latex import printable

from ..solution import Solution
from . import pandoc
from .pandoc import Nodes
from .writer import Columns, Equation, Fitted, Writer, continued

# Some readers go through a formula as Markdown first, and each has its own escapes within \text. All leave these alone.
_FULL_WIDTH = {ord(sign): ord(sign) + 0xFEE0 for sign in "\\{}$%#&_^~*`|<>[]"}
_SPELLED = {r"\\": r"\cr ", r"\{": r"\lbrace ", r"\}": r"\rbrace ", r"\|": r"\Vert ", "|": r"\vert ", "*": r"\ast "}
_SPELLED |= {r"\,": r"\thinspace ", r"\;": r"\ ", r"\:": r"\ ", r"\!": "", "<": r"\lt ", ">": r"\gt ", "](": "] ("}
_SPELLED |= {r"\%": r"\text{％}", r"\#": r"\text{＃}", r"\operatorname*": r"\mathrm", r"\operatorname": r"\mathrm"}
_MARKUP = re.compile("|".join(map(re.escape, _SPELLED)))


def markdown(solution: Solution, *, with_pictures: bool = True, level: int = 1) -> str:
    """The pictures' data comes last, so that the text can still be read. Without it, a sentence stands for each."""
    body, pictures = (_Illustrated if with_pictures else _Markdown).whole(solution)
    blocks = [pandoc.heading(level, pandoc.words(solution.title)), *body]
    if with_pictures:
        blocks += [_definition(number, panel) for number, panel in enumerate(pictures, 1)]
    text = pandoc.written(blocks, "gfm-tex_math_gfm+tex_math_dollars-raw_html").decode()
    return text.replace("\r\n", "\n")


def _definition(number: int, panel: Panel) -> pandoc.Node:
    from .pictures import png_of

    data = base64.b64encode(png_of(panel)).decode()
    return pandoc.node("RawBlock", ["markdown", f"[picture-{number}]: data:image/png;base64,{data}"])


class _Notation(Fitted):
    def text(self, plain: str) -> str:
        return r"\text{" + printable(plain).translate(_FULL_WIDTH) + "}"


class _Markdown(Writer):
    NOTATION = _Notation

    def words(self, text: str) -> Nodes:
        """Pandoc leaves a single ~ as it is, and GitHub strikes out what stands between two."""
        tilde = pandoc.node("RawInline", ["markdown", r"\~"])
        inlines: Nodes = []
        for word in pandoc.words(text):
            first, *others = word["c"].split("~") if "~" in word.get("c", "") else [""]
            parts = [part for other in others for part in (tilde, pandoc.node("Str", other))]
            inlines += [pandoc.node("Str", first), *parts] if others else [word]
        return inlines

    def heading(self, title: str) -> pandoc.Node:
        return pandoc.heading(2, self.words(title))

    def equations(self, equations: list[Equation], columns: Columns) -> Nodes:
        blocks = []
        for label, name, rows in equations:
            body = " ".join([name, *rows])
            if len(rows) > 1:
                body = rf"\begin{{aligned}} {name} &" + " \\\\\n&".join(map(continued, rows)) + r" \end{aligned}"
            blocks += [pandoc.paragraph(self.words(label))] if label else []
            # GitHub wants the dollars on lines of their own.
            blocks.append(pandoc.node("RawBlock", ["markdown", f"$$\n{_unmarked(body).strip()}\n$$"]))
        return blocks

    def table(self, title: str, header: list[Nodes], rows: list[list[Nodes]], shares: list[float]) -> Nodes:
        caption = [pandoc.paragraph(pandoc.strong(self.words(title)))] if title else []
        return [*caption, pandoc.table(header, rows, [0] * len(shares))]

    def cell_of_math(self, rows: list[str], has_won: bool) -> Nodes:
        return [pandoc.plain(pandoc.spaced([pandoc.math(_unmarked(continued(row))) for row in rows if row]))]

    def picture(self, panel: Panel) -> Nodes:
        said = _("A picture is left out here: “{title}”.", title=panel.title)
        return [pandoc.paragraph(self.words(said if panel.title else _("A picture is left out here.")))]


class _Illustrated(_Markdown):
    def picture(self, panel: Panel) -> Nodes:
        opening = pandoc.node("RawInline", ["markdown", "!["])
        closing = pandoc.node("RawInline", ["markdown", f"][picture-{len(self.pictures)}]"])
        return [pandoc.paragraph([opening, *self.words(panel.title), closing])]


def _unmarked(latex: str) -> str:
    """The same formula, with nothing in it that Markdown would take for its own."""
    spelled = _MARKUP.sub(lambda found: _SPELLED[found[0]], latex)
    return re.sub(r"(?<![A-Za-z0-9])_", " _ ", spelled).removesuffix(r"\ ")  # it could open an emphasis
