"""A step's code as the stage draws it: the function's coloured lines, which of them are lit, and the names' values."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from byhand.i18n import _
from byhand.i18n.comments import docstring_of
from byhand.lab.tracing.follower import Follower, Held
from byhand.lab.tracing.source import Source, parameters
from byhand.lab.tracing.values import Piece

_LOGARITHM = re.compile(r"(^|\.)log_[^.]*$")
_LONGEST_OLD_MATRIX = 60  # letters


def code_wire(follower: Follower, step: int) -> tuple[dict[str, Any], dict[str, Any]]:
    """The listing, which frames share, and what is this step's own."""
    stretch, notes = follower.stretch(step), []
    if stretch.is_past_end:
        notes.append(_("The function has finished."))
    if follower.run.problem.scaled:
        notes.append(_("The code gets standardised columns."))
    if follower.algorithm.note:
        notes.append(_prose(follower.algorithm.note))
    if not stretch.lines:
        notes = [_("The run is too long to follow as far as this step. Try fewer rows or rounds.")]
    values = [row for held in stretch.held for row in _rows(held, follower)]
    return listing(stretch.source), {"lit": stretch.lines, "values": values, "note": " ".join(notes)}


def listing(source: Source) -> dict[str, Any]:
    module = source.function.__module__.removeprefix("byhand.")
    lines = [line | {"comment": _prose(line["comment"])} for line in _lines(source)]
    about = _prose(docstring_of(source.tree))
    return {"name": source.tree.name, "file": module.replace(".", "/") + ".py", "about": about, "lines": lines}


def _prose(text: str) -> str:
    return _(text).replace("`", "")


@cache
def _lines(source: Source) -> list[dict[str, Any]]:
    """The signature is cut down to one line of names. The docstring, which each must have, is shown apart."""
    tree = source.tree
    after_docstring = source.statements[tree.body[0].lineno].lines.stop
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


def _rows(held: Held, follower: Follower) -> Iterator[dict[str, Any]]:
    """Where the code works in logs or in standardised units, the working's own numbers follow."""
    value, problem = held.value, follower.run.problem
    if value.entries.tolist() in ([], [""]):
        return  # an empty list, or a reason to stop while there is none
    changed = value.differences(held.before)
    has_changed = held.is_set and (changed != [] or not value.is_whole)
    before = held.before if held.is_updated and changed != [] else None
    row = {"name": held.label, "owner": held.label.partition(".")[0], "changed": has_changed, "was": None}
    was = before and "".join(text for text, _is_marked in before.written(changed))
    if was and len(value.shape) > 1 and len(was) > _LONGEST_OLD_MATRIX:
        was = None  # the marks on its entries must do
    yield row | {"was": was, "now": _joined(value.written(changed if before else None))}
    if _LOGARITHM.search(held.label) and value.shape:
        numbers = replace(value, entries=np.exp(value.entries))
        yield row | {"name": f"exp({held.label})", "now": _joined(numbers.written())}
    if held.label in follower.algorithm.points and problem.scaled and value.is_whole:
        numbers = replace(value, entries=problem.scaler.undo(value.entries.reshape(value.shape)).ravel())
        yield row | {"name": _("{name} in the table's units", name=held.label), "now": _joined(numbers.written())}


def _joined(pieces: list[Piece]) -> list[str]:
    """Plain text and changed entries by turns, from plain text."""
    texts = [""]
    for text, has_changed in pieces:
        if has_changed:
            texts += [text, ""]
        else:
            texts[-1] += text
    return texts
