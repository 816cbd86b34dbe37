"""Messages that choose data and columns. They name a lab, or none for the pages that use a whole table."""

from itertools import dropwhile
from typing import Literal

from byhand.data.datasets import datasets
from byhand.lab.choice import UPLOAD, feature_options

from .. import choices
from ..choices import Chosen
from ..state import Box, State
from .base import Message, Typed, lab_at


def _chosen(state: State, key: str) -> Chosen | None:
    return choices.chosen_in(state, lab_at(key)) if key else choices.chosen_table(state)


class Follow(Message, frozen=True):
    """`text` is a dataset's id, "upload", or "" for each lab's own example."""

    text: str

    def apply(self, state: State) -> State:
        is_there = self.text in ("", *datasets()) or (self.text == UPLOAD and state.upload)
        return choices.following(state, self.text or None) if is_there else state


class Choose(Typed, frozen=True):
    """`name` is one of a link's data keys."""

    name: str
    lab: str = ""
    slot: int = 0

    @property
    def box(self) -> Box:
        return self.lab and lab_at(self.lab).id, self.name

    def apply(self, state: State) -> State:
        if not (chosen := _chosen(state, self.lab)):
            return state
        return choices.adjusted(state, chosen, choices.changed(chosen, self.name, self.text, self.slot))


class TickFeature(Message, frozen=True):
    lab: str = ""
    option: str = ""
    on: bool | Literal["only", "from", "all"] = True

    def apply(self, state: State) -> State:
        chosen = _chosen(state, self.lab)
        if not (chosen and chosen.choice):
            return state
        ticked = set(chosen.choice.columns or ())
        options = feature_options(chosen.table, chosen.needs, chosen.choice.target)
        names = {
            True: ticked | {self.option},
            False: ticked - {self.option},
            "only": {self.option},
            "from": set(dropwhile(lambda name: name != self.option, options)),
            "all": set(options),
        }[self.on]
        return choices.adjusted(state, chosen, choices.with_features(chosen, names))
