"""Our own Markdown and code as HTML. Users' text reaches this only inside a script, where it is escaped."""

from functools import lru_cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from byhand.lab.notation.mathml import converted

_LONGEST_COLOURED = 400  # a line of data would be thousands of tokens


def _math(latex: str, options: dict[str, Any]) -> str:
    display = "block" if options["display_mode"] else "inline"
    pieces = (converted(piece) for piece in latex.split(r"\allowbreak") if piece.strip())
    return f'<math display="{display}">{"".join(pieces)}</math>'


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin, renderer=_math)


@lru_cache(maxsize=256)
def from_markdown(text: str) -> str:
    html: str = _MARKDOWN.render(text)
    return html


def from_python(source: str) -> str:
    from pygments import highlight  # slow to import, and seldom needed
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    lexer, formatter = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
    lines = (line + "\n" for line in source.removesuffix("\n").split("\n"))
    return "".join(
        escape(line) if len(line) > _LONGEST_COLOURED else highlight(line, lexer, formatter) for line in lines
    )
