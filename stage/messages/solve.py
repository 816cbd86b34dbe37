"""Messages about the exercise on /solve."""

from dataclasses import replace
from typing import Literal

from byhand.homework import methods
from byhand.i18n import _
from byhand.lab import SCALE
from byhand.lab.saved import Experiment

from .. import choices, exercise, holdings, opening, sheets
from ..state import SOLVE, Box, Reply, State, without
from ..uploads import Upload
from .base import Message, Typed


class OpenMethod(Message, frozen=True):
    """From any page. A box that was left blank opens on the method's example."""

    method: str

    def apply(self, state: State) -> State:
        state = replace(state, page=SOLVE)
        if self.method not in methods.offers():
            return state.saying(_("There is no method called “{name}”.", name=self.method[:40]))
        return sheets.opened(state, self.method)


class TypeGivens(Message, frozen=True):
    """Whatever is typed is kept, and the page says what it makes of it."""

    text: str = ""

    def apply(self, state: State) -> State:
        solving = replace(state.solving, last_typed=exercise.offer_of(state).method.id)
        return sheets.with_text(replace(state, solving=solving), self.text)


class ReplyTo(Typed, frozen=True):
    """One of a method's `asks`."""

    method: str
    name: str

    @property
    def box(self) -> Box:
        return sheets.box_of(self.method, self.name)

    def apply(self, state: State) -> State:
        """It is for its own method, though another may have been opened meanwhile."""
        control, on_show = methods.offers()[self.method].controls[self.name], state.solving.method
        control.parse(self.text)
        state = sheets.without_replies(_on(state, self.method), *control.clears)
        reply = Reply(self.text, exercise.stated_in(state).get(self.name), sheets.rows_in(state))
        replies = {**exercise.sheet_of(state).replies, self.name: reply}
        return _on(sheets.with_sheet(state, replies=replies, cleared={}), on_show)


def _on(state: State, method: str) -> State:
    return replace(state, solving=replace(state.solving, method=method))


class Unreply(Message, frozen=True):
    """Go back to what the box says, or else to the method's own values."""

    names: tuple[str, ...]

    def apply(self, state: State) -> State:
        return sheets.without_replies(state, *self.names)


class UseColumn(Message, frozen=True):
    name: Literal["names", "target", "task", "drawn", "pair"]
    slot: int = 0
    text: str = ""

    def apply(self, state: State) -> State:
        if self.name == "names":
            wish = replace(exercise.sheet_of(state).wish, names=self.text)
        elif chosen := exercise.chosen_of(state):
            wish = choices.changed(chosen, self.name, self.text, self.slot)
        else:
            return state
        return sheets.with_sheet(state, wish=wish, wish_rows=sheets.rows_in(state))


class OpenInLab(Message, frozen=True):
    def apply(self, state: State) -> State:
        run, name = exercise.run_of(state), _("My exercise")
        if run.upload and run.setup.choice:
            state = holdings.with_exercise(state, Upload(name, run.upload, is_exercise=True), run.setup.choice)
        state = opening.with_saved_page(state, Experiment(run.setup, None, run.upload, name))
        lab, own = run.setup.lab, state.of(run.setup.lab)
        # An exercise keeps its own units by default, so the next upload is not left unscaled by it.
        entries = own.entries if run.setup.values.get(SCALE.name) else without(own.entries, SCALE.name)
        return state.with_lab(lab, entries=entries, upload=own.upload and replace(own.upload, is_exercise=True))
