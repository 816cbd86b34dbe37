"""The full solution as a field, with the ways to hand it in."""

from byhand.homework.solution import MOST_ROWS, rows_named
from byhand.i18n import _, say
from byhand.lab import Lab, Problem
from byhand.lab.run import USER_ERRORS

from .. import solving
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
    except Exception as error:
        reason = say(error) if isinstance(error, USER_ERRORS) else apology(error)
        return field | {"fields": [*back, fields.note("refusal", reason, "notice", role="alert")]}
    ways = [
        {"kind": "button", "id": "print", "label": _("Print"), "prints": True},
        fields.download("solution.docx", "Word"),
        fields.download("solution.tex", "LaTeX"),
        fields.download("solution.md", "Markdown"),
    ]
    tools = [*back, *_rows(state, solved.run.problem), fields.group("ways", "row ways", ways)]
    return field | {"fields": tools, "solution": solved.wire}


def _rows(state: State, problem: Problem) -> Fields:
    if max(len(problem.y), len(problem.y_test)) <= MOST_ROWS:
        return []
    field = fields.pick(state, solving.ROWS) | {"style": "inline", "placeholder": "1-5, 12, 20"}
    try:
        rows_named(problem, state.picked(solving.ROWS))
    except USER_ERRORS as error:
        field["fault"] = say(error)
    return [field]
