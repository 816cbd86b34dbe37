"""The stage's files, made to load with no server: from within a page, or from a folder that is opened as files."""

import base64
import gzip
import io
import re
from collections.abc import Callable
from functools import cache

from byhand.lab.wire import dumps

from .assets import FONT, assets, text_font

ENTRY = "deck.js"
_MATH_FONT = "math.woff"
_TEXT_FONT = "text.woff2"
_SHEETS = ("form.css", "stage.css", "code.css", "blanks.css", "guide.css", "deck.css")
_IMPORT = re.compile(r'^(import\b[^;"]*")\./([\w.-]+)"', re.MULTILINE)


@cache
def script() -> str:
    """Makes the stage's modules importable by name. A browser loads no module from a file, so they are data: URLs."""
    imports: dict[str, str] = {}
    waiting = [ENTRY]
    while waiting:
        if (name := waiting.pop()) not in imports:
            source = _text(name)
            waiting += [found[2] for found in _IMPORT.finditer(source)]
            imports[name] = data_url("text/javascript", _IMPORT.sub(r'\1\2"', source).encode())
    mapping = f'{{ type: "importmap", text: JSON.stringify({dumps({"imports": imports}).decode()}) }}'
    return f'document.head.append(Object.assign(document.createElement("script"), {mapping}));'


def style(url_of: Callable[[str], str]) -> str:
    """`url_of` takes the name of one of `fonts`."""
    text = f'@font-face {{ font-family: "Source Sans"; font-weight: 200 900; src: url("{url_of(_TEXT_FONT)}"); }}'
    return "".join([text, _text("font.css").replace(FONT, url_of(_MATH_FONT)), *map(_text, _SHEETS)])


@cache
def plotly() -> bytes:
    """Compressed, since neither a file nor every web host does that."""
    return gzip.compress(assets()["plotly.min.js"].read_bytes(), 6, mtime=0)


@cache
def fonts() -> dict[str, bytes]:
    """By their files' names. As WOFF, the math font is half the size."""
    from fontTools.ttLib import TTFont  # slow to import, and seldom needed

    with TTFont(assets()[FONT], recalcTimestamp=False) as whole:
        whole.flavor = "woff"
        whole.save(packed := io.BytesIO())
    return {_MATH_FONT: packed.getvalue(), _TEXT_FONT: text_font().read_bytes()}


def in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{in_base64(content)}"


def _text(name: str) -> str:
    return assets()[name].read_text(encoding="utf-8")
