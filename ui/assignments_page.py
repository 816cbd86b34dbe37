"""The page that sets an assignment."""

from byhand.i18n import _
from byhand.stage.page import assignment
from byhand.stage.state import State

from . import mounting, shell

_FORM_WIDTH = 520


def show(state: State) -> None:
    """The form goes to the browser before the preview is worked out."""
    side, body = shell.frame(state, _("Set an assignment"), side=_FORM_WIDTH)
    with side:
        mounting.form("assignment", assignment.form(state))
    with body:
        mounting.form("preview", assignment.preview(state))
