"""Settings of a page that are no lab's controls."""

from typing import Any

from byhand.engine.errors import InputError
from byhand.i18n import N_, _, say
from byhand.lab import Control, Count, Text

from .state import State

STUDENT = Count("student", N_("Student number"), 1, 1, 999_999)
PASTED = Text("pasted", N_("Copy cells in a spreadsheet, with their headings, and paste them here."), "", 10**8)


def required(state: State, control: Control) -> Any:
    """A pick's value, for an action that must not go ahead on its default while the box says something else."""
    try:
        return control.parse(state.picks.get(control.name, control.format(control.default)))
    except InputError as error:
        raise InputError(N_("“{name}” was not used. {reason}"), name=_(control.label), reason=say(error)) from None
