"""The nodes of pandoc's tree, and the program that writes one out. Nothing passes through the disk."""

import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import Any

import orjson

from byhand.lab.notation.latex import printable

Node = dict[str, Any]
Nodes = list[Node]

_TREE_VERSION = [1, 23]
_PATIENCE = 120  # seconds
# For pandoc's garbage collector: new objects fit the processor's cache, and old ones are seldom copied.
_SELDOM_COLLECTING = ("+RTS", "-A1m", "-O128m", "-RTS")
SPACE: Node = {"t": "Space"}


def written(blocks: Nodes, form: str, **meta: str) -> bytes:
    import pypandoc

    about = {name: node("MetaString", printable(text)) for name, text in meta.items()}
    tree = orjson.dumps({"pandoc-api-version": _TREE_VERSION, "meta": about, "blocks": blocks})
    options = ["--sandbox", "--from=json", f"--to={form}", "--wrap=none", "--output=-"]
    command = [pypandoc.get_pandoc_path(), *_SELDOM_COLLECTING, *options]
    return _output_of(command, tree)


def _output_of(command: list[str], tree: bytes) -> bytes:
    """The tree goes in one write. `subprocess.run` sends it in hundreds, and each waits its turn behind our thread."""
    reading, writing = os.pipe()

    def send() -> None:
        with suppress(OSError), open(writing, "wb") as pipe:  # pandoc's own failure says more
            pipe.write(tree)

    Thread(target=send, daemon=True).start()
    with open(reading, "rb") as source:
        return subprocess.run(command, stdin=source, capture_output=True, check=True, timeout=_PATIENCE).stdout


def sealed(blocks: Nodes) -> list[Any]:
    """Ready for `written`. Kept as they are, a class's many small nodes would keep Python's collector busy."""
    return [orjson.Fragment(orjson.dumps(block)) for block in blocks]


def node(kind: str, content: Any) -> Node:
    return {"t": kind, "c": content}


def attributes(style: str = "") -> list[Any]:
    """`style` is one of Word's."""
    return ["", [], [["custom-style", style]] if style else []]


def words(text: str) -> Nodes:
    return spaced([node("Str", word) for word in printable(text).split()])


def spaced(inlines: Nodes) -> Nodes:
    return [part for inline in inlines for part in (SPACE, inline)][1:]


def strong(inlines: Nodes) -> Nodes:
    return [node("Strong", inlines)] if inlines else []


def math(latex: str, *, display: bool = False) -> Node:
    return node("Math", [{"t": "DisplayMath" if display else "InlineMath"}, latex.strip()])


def plain(inlines: Nodes) -> Node:
    return node("Plain", inlines)


def paragraph(inlines: Nodes) -> Node:
    return node("Para", inlines)


def heading(level: int, inlines: Nodes) -> Node:
    return node("Header", [level, attributes(), inlines])


def styled(style: str, *paragraphs: Nodes) -> Node:
    return node("Div", [attributes(style), [paragraph(inlines) for inlines in paragraphs]])


def table(header: Sequence[Nodes], rows: Sequence[Sequence[Nodes]], shares: Sequence[float], style: str = "") -> Node:
    """A cell is a list of blocks. Each column takes its share of the page's width, or with 0, what it needs."""

    def row(cells: Sequence[Nodes]) -> list[Any]:
        return [attributes(), [[attributes(), {"t": "AlignDefault"}, 1, 1, blocks] for blocks in cells]]

    widths = [node("ColWidth", share) if share else {"t": "ColWidthDefault"} for share in shares]
    columns = [[{"t": "AlignDefault"}, width] for width in widths]
    head = [attributes(), [row(header)] if header else []]
    body = [attributes(), 0, [], [row(cells) for cells in rows]]
    return node("Table", [attributes(style), [None, []], columns, head, [body], [attributes(), []]])
