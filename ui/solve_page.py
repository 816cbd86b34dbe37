"""The page that solves a typed exercise."""

from byhand.i18n import _
from byhand.stage.page import solve
from byhand.stage.state import State

from . import mounting, shell

_METHODS_WIDTH = 400


def show(state: State) -> None:
    """The form goes to the browser before the solution is worked out."""
    side, body = shell.frame(state, _("Solve my exercise"), side=_METHODS_WIDTH)
    with side:
        mounting.form("methods", solve.method_list(state))
    with body:
        mounting.form("exercise", solve.form(state))
        mounting.form("answer", solve.answer(state))
