"""Messages from the Compare page."""

from contextlib import suppress
from dataclasses import replace

from byhand.lab.run import USER_ERRORS

from .. import choices, comparing, labs, opening
from ..state import Box, State
from ..uploads import Source
from .base import Message, Typed, lab_at


class RunComparison(Message, frozen=True):
    on: bool

    def apply(self, state: State) -> State:
        compared = comparing.compared_now(state)
        return replace(state, compared=replace(compared, comparison=replace(compared.comparison, running=self.on)))


class SetParameter(Typed, frozen=True):
    model: str
    name: str

    @property
    def box(self) -> Box:
        return f"compare {self.model}", self.name

    def apply(self, state: State) -> State:
        compared = comparing.compared_now(state)
        if not (entrant := compared.comparison.entrants.get(self.model)):
            return state
        value = next(control for control in entrant.controls if control.name == self.name).parse(self.text)
        if value == compared.comparison.values_of(entrant)[self.name]:
            return state
        compared = replace(compared, comparison=compared.comparison.with_value(entrant, self.name, value))
        return replace(state, compared=compared, picks={**state.picks, "model": self.model})


class OpenModelsLab(Message, frozen=True):
    model: str

    def apply(self, state: State) -> State:
        comparison, chosen = comparing.compared_now(state).comparison, choices.chosen_table(state)
        entrant = comparison.entrants[self.model]
        lab = lab_at(entrant.lab)
        choice, view = chosen.choice or chosen.wish, labs.run_of(state, lab).view
        own = {labs.slot_of(lab, view, choice): choice}  # what Compare settled holds for this lab alone
        state = replace(state, followed=choice.data).with_lab(lab, own=own, upload=None, preset=None)
        values = {**entrant.fixed, **comparison.values_of(entrant)}
        for name in values.keys() & {control.name for control in lab.controls}:
            with suppress(*USER_ERRORS):  # the lab's control may have a narrower range
                state = labs.with_values(state, lab, {name: str(values[name])})
        return opening.going_to(state, lab)


class PredictFile(Message, frozen=True):
    source: Source

    def apply(self, state: State) -> State:
        return replace(state, to_predict=self.source)
