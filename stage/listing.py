"""A step's code as the stage draws it: the function's coloured lines, which of them are lit, and the names' values."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from byhand.i18n import _
from byhand.lab.tracing.follower import Follower, Held
from byhand.lab.tracing.source import Source, parameters
from byhand.lab.tracing.values import Piece

_LOGARITHM = re.compile(r"(^|\.)log_[^.]*$")


def code_wire(follower: Follower, step: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """The listing, which frames share, and what is this step's own."""
    stretch, note = follower.stretch(step), follower.algorithm.note
    if not stretch.lines:
        note = _("The run is too long to follow as far as this step. Try fewer rows or rounds.")
    elif note:
        note = _(note)
    values = [row for held in stretch.held for row in _rows(held)]
    return listing(stretch.source), {"lit": stretch.lines, "values": values, "note": note}


def listing(source: Source) -> dict[str, Any]:
    module = source.function.__module__.removeprefix("byhand.")
    lines = [line | {"comment": line["comment"] and _(line["comment"])} for line in _lines(source)]
    return {"name": source.tree.name, "file": module.replace(".", "/") + ".py", "lines": lines}


@cache
def _lines(source: Source) -> list[dict[str, Any]]:
    """The signature is cut down to one line of names. The docstring and blank lines are left out."""
    tree = source.tree
    body = tree.body[1] if ast.get_docstring(tree) else tree.body[0]
    after_docstring = (tree.body[0].end_lineno or 0) + 1 if body is not tree.body[0] else body.lineno
    texts = {tree.lineno: f"def {tree.name}({', '.join(parameters(tree))}):"}
    texts |= {number: text for number, text in source.text.items() if number >= after_docstring and text}
    return [{"number": number, **_coloured(text)} for number, text in texts.items()]


def _coloured(text: str) -> dict[str, Any]:
    from pygments.lexers import PythonLexer  # slow to import, and seldom needed
    from pygments.token import Comment, Keyword, Literal, Name, Operator

    styles = {Keyword: "keyword", Operator.Word: "keyword", Literal: "literal", Name.Function: "called"}
    found = [(kind, word) for _at, kind, word in PythonLexer().get_tokens_unprocessed(text.strip())]
    tokens, comment = [], ""
    for (kind, word), (_kind, following) in zip(found, [*found[1:], (None, "")], strict=True):
        style = next((style for family, style in styles.items() if kind in family), "")
        if kind in Comment:
            comment = word.removeprefix("#").strip()
        elif kind in Name and not style:
            tokens.append((word, "called" if following == "(" else "name"))
        else:
            tokens.append((word, style))
    return {"indent": len(text) - len(text.lstrip()), "tokens": tokens, "comment": comment}


def _rows(held: Held) -> Iterator[dict[str, Any]]:
    """A logarithm is followed by the number itself, which is what the working shows."""
    if held.value.entries.tolist() == [""] and not held.value.shape:
        return  # a reason to stop, while there is none
    changed = held.value.differences(held.before)
    has_changed = held.is_set and changed != []
    before = held.before if held.is_updated and has_changed else None
    row = {"name": held.label, "changed": has_changed, "was": before and _joined(before.written(changed))}
    yield row | {"now": _joined(held.value.written(changed if held.is_updated else None))}
    if _LOGARITHM.search(held.label) and held.value.shape:
        yield row | {"name": f"exp({held.label})", "was": None, "now": _joined(held.value.exp().written())}


def _joined(pieces: list[Piece]) -> list[str]:
    """Plain text and changed entries by turns, from plain text."""
    texts = [""]
    for text, has_changed in pieces:
        if has_changed:
            texts += [text, ""]
        else:
            texts[-1] += text
    return texts
