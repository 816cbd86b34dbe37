"""A code for the values of one column, against a belief that all are equally likely."""

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import Action, DataChoice, FromData, Problem, Scene, Settings, Try, View

from ..common.categories import ANY_COLUMN, BINS, column_names, missing_note, outcomes
from ..common.terms import UNIT, Unit
from .controls import OUTCOMES, translated
from .script import entropy_script
from .story import Story


def story(problem: Problem, settings: Settings) -> tuple[Story, list[str]]:
    """The column's counts as P, and notes on how they were counted."""
    column = outcomes(problem, settings.column, settings.bins)
    p = np.bincount(column.codes[column.codes >= 0]).astype(float)
    notes = [_("Q gives every outcome the same probability."), *column.notes]
    notes += missing_note(int((column.codes < 0).sum()))
    return Story(translated(list(column.names)), p, np.ones(len(p)), Unit(settings.unit)), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    told, notes = story(problem, settings)
    rows = list(zip(told.names, told.p_weights, told.q_weights, strict=True))
    action = Action(_("Edit P and Q"), settings={"mode": "typed", "outcomes": OUTCOMES.format(rows)})
    return Scene(told.steps, told.frame, notes=notes, actions=[action])


def code(problem: Problem, settings: Settings) -> str:
    told, _notes = story(problem, settings)
    return entropy_script(told)


VIEW = View(
    id="column",
    title=N_("A column"),
    question=N_("How many bits does a column need, and what does assuming equal shares cost?"),
    needs=ANY_COLUMN,
    default_data=DataChoice("penguins"),
    controls=(FromData("column", N_("Column to encode"), None, column_names), BINS, UNIT),
    scene=scene,
    code=code,
    paper=Try("", "", {"column": "weather"}, data=DataChoice("weather-diary")),
)
