"""Messages about the exercise on /solve."""

from dataclasses import replace
from typing import Any, Literal

from byhand.homework import methods
from byhand.homework.exercise import UNDECIDED
from byhand.i18n import _
from byhand.lab.saved import Experiment

from .. import choices, exercise, opening
from ..state import SOLVE, Box, Reply, State, without
from .base import Message, Typed


def _with(state: State, **changes: Any) -> State:
    return replace(state, solving=replace(state.solving, **changes))


class OpenMethod(Message, frozen=True):
    """From any page. A box that was left blank opens on the method's example."""

    method: str

    def apply(self, state: State) -> State:
        state = replace(state, page=SOLVE)
        if self.method not in methods.offers():
            return state.saying(_("There is no method called “{name}”.", name=self.method[:40]))
        text = state.solving.text
        return _with(state, method=self.method, text=text if text and text.strip() else None)


class TypeGivens(Message, frozen=True):
    """Whatever is typed is kept, and the page says what it makes of it."""

    text: str = ""

    def apply(self, state: State) -> State:
        return _with(state, text=self.text, wish=state.solving.wish if self.text.strip() else UNDECIDED)


class ReplyTo(Typed, frozen=True):
    """One of a method's `asks`."""

    method: str
    name: str

    @property
    def box(self) -> Box:
        return SOLVE, f"{methods.offers()[self.method].lab.id} {self.name}"

    def apply(self, state: State) -> State:
        lab = methods.offers()[self.method].lab
        control = lab.control(self.name)
        control.parse(self.text)
        reply = Reply(self.text, exercise.stated_in(state).get(self.name))
        replies = without(state.solving.replies, *((lab.id, name) for name in control.clears))
        return _with(state, replies=replies | {(lab.id, self.name): reply})


class Unreply(Message, frozen=True):
    """Go back to what the box says."""

    name: str

    def apply(self, state: State) -> State:
        return _with(state, replies=without(state.solving.replies, (exercise.offer_of(state).lab.id, self.name)))


class UseColumn(Message, frozen=True):
    name: Literal["names", "target", "task", "drawn", "pair"]
    slot: int = 0
    text: str = ""

    def apply(self, state: State) -> State:
        if self.name == "names":
            return _with(state, wish=replace(state.solving.wish, names=self.text))
        chosen = exercise.chosen_of(state)
        return _with(state, wish=choices.changed(chosen, self.name, self.text, self.slot)) if chosen else state


class OpenInLab(Message, frozen=True):
    def apply(self, state: State) -> State:
        run = exercise.run_of(state)
        return opening.with_saved_page(state, Experiment(run.setup, None, run.upload, _("My exercise")))
