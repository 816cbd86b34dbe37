"""Messages about where the visitor is, and how the page is shown."""

from dataclasses import replace
from typing import ClassVar

from byhand.guide import links
from byhand.i18n import LANGUAGES, _, speaking
from byhand.lab import Lab, address
from byhand.pages import TOPICS, key_of

from .. import labs, opening
from ..state import SOLVE, Box, State, without
from .base import Message, lab_at
from .lab import OpenView
from .solve import OpenMethod


def stamp_of(state: State) -> str:
    """Marks an address that the page wrote. It no longer fits once another link has set the lab up."""
    lab = labs.open_lab(state)
    return f"{state.origin} {state.of(lab).links if lab else 0}/{state.hops.get(_place(state), 0)}"


def _place(state: State) -> str:
    lab = labs.open_lab(state)
    return key_of(lab) if lab else state.page


class Arrive(Message, frozen=True):
    """The browser has come to an address. One that bears our stamp, as after a reload or Back, sets nothing up."""

    quiet: ClassVar[bool] = True
    path: str
    query: str = ""
    stamp: str = ""

    def apply(self, state: State) -> State:
        query = address.decoded(self.query)
        state = replace(state, page=self.path, notices=state.notices if self.path == state.page else ())
        topic = next((topic for topic in TOPICS if topic.path == self.path), None)
        name = query.get("lab", [""])[-1]
        if topic and name in topic.labs:
            state = opening.going_to(state, topic.labs[name])
        if self.stamp == stamp_of(state):
            return state
        if self.stamp.partition("/")[0] == stamp_of(state).partition("/")[0]:
            return _hopped(state, query)  # Back, from a search's result
        code = query.get("lang", [""])[-1]
        with speaking(code if code in LANGUAGES else state.language):
            state = replace(state, notices=()) if query else state
            if topic and name and name not in topic.labs:
                state = state.saying(_("There is no lab called “{name}” here.", name=name[:40]))
            if self.path == SOLVE and "method" in query:
                state = _hopped(state, query)
            lab = labs.open_lab(state)
            if lab and query.keys() & {links.KEEP, links.TRY}:
                return _as_by_hand(opening.with_link(state, None, query), lab, query)
            return opening.with_link(state, lab, query)


def _hopped(state: State, query: address.Query) -> State:
    """With the view or the method that the address names, as its tab or button would open it."""
    lab = labs.open_lab(state)
    if lab and (view := lab.view({"mode": query.get("mode", [""])[-1]})) is not labs.run_of(state, lab).view:
        state = OpenView(key_of(lab), view.id).apply(state)
    elif state.page == SOLVE and "method" in query:
        state = OpenMethod(query["method"][-1]).apply(state)
    place = _place(state)
    return replace(state, hops={**state.hops, place: state.hops.get(place, 0) + 1})


def _as_by_hand(state: State, lab: Lab, query: address.Query) -> State:
    """A link that does what a preset's button or a view's tab does."""
    presets = {str(number): preset for number, preset in enumerate(lab.tries)}
    if preset := presets.get(query.get(links.TRY, [""])[-1]):
        return opening.with_preset(state, lab, preset).with_lab(lab, links=state.of(lab).links + 1)
    state = _hopped(opening.with_example_in_language(state, lab), query)
    return labs.at_lead(state, labs.run_of(state, lab))


class Go(Message, frozen=True):
    path: str

    def apply(self, state: State) -> State:
        return replace(state, page=self.path)


class OpenLab(Message, frozen=True):
    lab: str

    def apply(self, state: State) -> State:
        lab = lab_at(self.lab)
        return opening.with_example_in_language(opening.going_to(state, lab), lab)


class Speak(Message, frozen=True):
    language: str

    def apply(self, state: State) -> State:
        return replace(state, language=self.language) if self.language in LANGUAGES else state


class Project(Message, frozen=True):
    text: str

    def apply(self, state: State) -> State:
        return replace(state, projector=self.text == "1")


class Code(Message, frozen=True):
    """The switch among the stage's tools. It holds from one lab to the next."""

    quiet: ClassVar[bool] = True
    lab: str
    on: bool

    def apply(self, state: State) -> State:
        return replace(state, code=self.on)


class Fold(Message, frozen=True):
    quiet: ClassVar[bool] = True
    name: str
    open: bool

    def apply(self, state: State) -> State:
        folds = state.open_folds | {self.name} if self.open else state.open_folds - {self.name}
        return replace(state, open_folds=folds)


class Pick(Message, frozen=True):
    name: str
    text: str

    def apply(self, state: State) -> State:
        return replace(state, picks={**state.picks, self.name: self.text})


class Untype(Message, frozen=True):
    """Clear text that was refused, so that its box shows the value in use again."""

    box: Box

    def apply(self, state: State) -> State:
        return replace(state, mistyped=without(state.mistyped, self.box))


class Tick(Message, frozen=True):
    """One option of a list that opens with those `shown`. One too many takes the place of the first."""

    name: str
    shown: tuple[str, ...]
    most: int
    option: str = ""
    on: bool = True

    def apply(self, state: State) -> State:
        before = state.ticks.get(self.name, ())
        others = [name for name in (before if set(before) & set(self.shown) else self.shown) if name != self.option]
        ticked = (*others, self.option)[-self.most :] if self.on else tuple(others)
        return replace(state, ticks={**state.ticks, self.name: ticked})


class CarryOn(Message, frozen=True):
    """The visitor has read what is gone."""

    quiet: ClassVar[bool] = True

    def apply(self, state: State) -> State:
        return replace(state, gone=())
