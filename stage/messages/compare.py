"""Messages from the Compare page."""

from dataclasses import replace
from typing import get_args

from byhand.data.table import Option

from .. import comparing, counterparts, judging
from ..state import Box, State
from ..uploads import Source
from .base import Message, Typed

_ASKED_ABOUT = {"types", *get_args(Option)} - {"header"}  # which is a number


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
        comparison = comparing.compared_now(state).comparison
        if self.model not in comparison.entrants:  # the target has changed since the page was drawn
            return state
        return counterparts.opened(state, comparison, comparison.entrants[self.model])


class OpenModelsScores(Message, frozen=True):
    model: str
    detected: str  # the positive class
    threshold: float

    def apply(self, state: State) -> State:
        comparison = comparing.compared_now(state).comparison
        if self.model not in comparison.results or self.detected not in comparison.study.classes:
            return state  # the data has changed since the page was drawn
        return judging.opened(state, comparison.study, comparison.results[self.model], self.detected, self.threshold)


class PredictFile(Message, frozen=True):
    source: Source

    def apply(self, state: State) -> State:
        return replace(state, to_predict=self.source)


class ReadToPredict(Message, frozen=True):
    """Choose the sheet of the file to predict, or answer a question about it."""

    option: str  # a field of `Reading`
    column: str = ""
    text: str = ""

    def apply(self, state: State) -> State:
        if not (source := state.to_predict) or self.option not in _ASKED_ABOUT:
            return state
        if self.option == "sheet":  # the answers were about another sheet
            return replace(state, to_predict=replace(source, options={"sheet": self.text}))
        value = {**source.options.get("types", {}), self.column: self.text} if self.option == "types" else self.text
        return replace(state, to_predict=source.with_options(**{self.option: value}))
