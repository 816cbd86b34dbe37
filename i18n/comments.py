"""The prose in the engine's functions that the stage shows as code: docstrings and comments."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from pathlib import Path

_WORD = re.compile(r"[A-Za-z]{2,}")


def docstring_of(function: ast.FunctionDef) -> str:
    """On one line."""
    return " ".join((ast.get_docstring(function) or "").split())


def shown_prose(root: Path) -> Iterator[tuple[Path, str]]:
    """With its file, for each engine function that an `algorithms.py` imports. A bare formula is no prose."""
    for declared in sorted(root.glob("pages/**/algorithms.py")):
        for node in ast.parse(declared.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("byhand.engine."):
                path = root.joinpath(*node.module.split(".")[1:]).with_suffix(".py")
                texts = _prose(path.read_text(encoding="utf-8"), {alias.name for alias in node.names})
                yield from ((path, text) for text in texts if _WORD.search(text))


def _prose(source: str, names: set[str]) -> Iterator[str]:
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    comments = {token.start[0]: token.string[1:].strip() for token in tokens if token.type == tokenize.COMMENT}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name in names:
            yield docstring_of(node)
            yield from (text for line, text in comments.items() if node.lineno <= line <= (node.end_lineno or 0))
