"""The full solution as a field, with the ways to hand it in."""

from typing import Any

from byhand.homework.solution import MOST_ROWS, rows_named
from byhand.i18n import _, say
from byhand.lab import Lab, Problem
from byhand.lab.run import USER_ERRORS

from .. import attempts, solving
from ..messages.checking import ClearPaper
from ..messages.page import Fold
from ..state import State
from ..visit import apology
from . import fields
from .fields import Field, Fields


def fold_of(lab: Lab) -> str:
    """While this fold is open, the lab shows its solution in place of its picture."""
    return f"solution {lab.id}"


def solution_field(state: State, lab: Lab | None = None) -> Field:
    """Of the open lab, or of the typed exercise. With `lab`, it has a way back to that lab's picture."""
    back = [fields.button("back", "‹ " + _("Back to the picture"), Fold(fold_of(lab), False))] if lab else []
    field = {"kind": "solution", "id": "solution"}
    try:
        solved = solving.solved(state)
        is_checking = solving.CHECK in state.open_folds
        wire = solved.blank_wire if is_checking else solved.wire
        marked = attempts.marked(state, attempts.key_of(state, solved.run), solved.paper) if is_checking else None
    except Exception as error:
        reason = say(error) if isinstance(error, USER_ERRORS) else apology(error)
        return field | {"fields": [*back, fields.note("refusal", reason, "notice", role="alert")]}
    modes = {"solution": _("Solution"), "check": _("Check my work")}
    tabs = fields.tabs("mode", _("Solution"), "check" if marked else "solution", modes, _open)
    ways = _clearing(marked) if marked else _handing_in(state)
    tools = [*back, tabs, *_rows(state, solved.run.problem), fields.group("ways", "row ways", ways)]
    return field | {"fields": tools, "solution": wire, "marked": marked}


def _open(mode: str) -> Fold:
    return Fold(solving.CHECK, mode == "check")


def _handing_in(state: State) -> Fields:
    printing = {"kind": "button", "id": "print", "label": _("Print"), "prints": True}
    return [
        *([] if state.in_cell else [printing]),  # the browser would print the notebook
        fields.download("solution.docx", "Word"),
        fields.download("solution.tex", "LaTeX"),
        fields.download("solution.md", "Markdown"),
    ]


def _clearing(marked: dict[str, Any]) -> Fields:
    return [fields.button("clear", _("Clear my numbers"), ClearPaper(marked["paper"]), disabled=not marked["marks"])]


def _rows(state: State, problem: Problem) -> Fields:
    if max(len(problem.y), len(problem.y_test)) <= MOST_ROWS:
        return []
    field = fields.pick(state, solving.ROWS) | {"style": "inline", "placeholder": "1-5, 12, 20"}
    try:
        rows_named(problem, state.picked(solving.ROWS))
    except USER_ERRORS as error:
        field["fault"] = say(error)
    return [field]
