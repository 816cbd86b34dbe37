"""A code for a truth P and a belief Q that the visitor types."""

import numpy as np

from byhand.engine.information import as_distribution
from byhand.i18n import N_, _
from byhand.lab import Action, Problem, Scene, Settings, Try, View

from ..common.terms import UNIT, Unit
from .controls import CLIMATE, OUTCOMES, forecast, translated
from .script import entropy_script
from .story import Story

HALVES = (0.5, 0.25, 0.125, 0.125)


def story(settings: Settings) -> tuple[Story, list[str]]:
    """The two distributions as the visitor gave them, and notes on what was done to them."""
    names = [row[0] for row in settings.outcomes]
    p, q = np.array([row[1:] for row in settings.outcomes], dtype=float).T
    notes = []
    for name, weights in (("P", p), ("Q", q)):
        as_distribution(weights, name)
        if not np.isclose(weights.sum(), 1):
            notes.append(_("{name} is divided by its total, {total}.", name=name, total=weights.sum()))
    return Story(translated(names), p, q, Unit(settings.unit)), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    told, notes = story(settings)
    action = Action(_("Take P from a column of a table"), settings={"mode": "column"})
    return Scene(told.steps, told.frame, notes=notes, actions=[action])


def code(problem: Problem, settings: Settings) -> str:
    told, _notes = story(settings)
    return entropy_script(told)


VIEW = View(
    id="typed",
    title=N_("Numbers that I type"),
    question=N_("How many bits does a message need, and what does a wrong belief cost?"),
    needs=None,
    default_data=None,
    controls=(OUTCOMES, UNIT),
    tries=(
        Try(
            N_("Powers of two"),
            N_("Every ideal length is a whole number, so Huffman's code meets the entropy exactly: 1.75 bits."),
            {"outcomes": forecast(HALVES, (0.25,) * 4)},
        ),
        Try(
            N_("The belief is right"),
            N_("With Q = P, KL is 0. The cross-entropy is not: it equals the entropy."),
            {"outcomes": forecast(CLIMATE, CLIMATE)},
        ),
        Try(
            N_("“It never snows”"),
            N_("Q gives snow probability 0. It does snow, so the cross-entropy and KL are infinite."),
            {"outcomes": forecast(CLIMATE, (0.55, 0.25, 0.2, 0.0))},
        ),
        Try(
            N_("Almost always sunny"),
            N_("The entropy is under a quarter of a bit, but no word can be shorter than 1 bit."),
            {"outcomes": forecast((0.97, 0.01, 0.01, 0.01), (0.25,) * 4)},
        ),
    ),
    scene=scene,
    code=code,
)
