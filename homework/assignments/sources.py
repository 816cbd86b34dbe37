"""A source of any sort: its method, its sizes, and runs drawn from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from byhand.data import Table
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Case, Control, FromData, Matrix, Point, Settings, Text
from byhand.lab.choice import UPLOAD
from byhand.lab.run import Run

from ..exercise import Exercise, first_values
from ..givens import read_givens
from ..methods import Offer, offers, offers_of
from ..solution import MOST_ROWS
from .model import Generated, Shown, Source, Typed
from .recipes import RECIPES, Dice, Order, Recipe

Draw = Callable[[Dice], Run]

_FEWEST_ROWS = 3
_USUAL_ROWS = 8
_SPARE_ROWS = 4  # beyond the columns, or a fit would be exact
_MOST_GLANCES = 5000
_GIVENS = (Case, FromData, Matrix, Point, Text)  # such a control is about one table, and so is no convention


def offer_of(source: Source) -> Offer:
    """For a view with several methods, the one that is nearest to its settings."""
    if not isinstance(source, Shown):
        if source.method not in (RECIPES if isinstance(source, Generated) else offers()):
            raise InputError(N_("There is no method called “{name}”."), name=source.method[:40])
        return offers()[source.method]
    run = Run(source.setup, source.table)
    settings = source.setup.lab.settings(source.setup.values)

    def distance(offer: Offer) -> tuple[bool, int]:
        is_other_task = bool(offer.method.task) and run.choice is not None and offer.method.task != run.choice.task
        wanted = {name: control.default for name, control in offer.controls.items()} | dict(offer.method.settings)
        return is_other_task, sum(settings[name] != value for name, value in wanted.items())

    return min(offers_of(source.setup.lab, run.view), key=distance)


def recipe_of(source: Source) -> Recipe | None:
    return RECIPES.get(offer_of(source).method.id)


def title_of(source: Source) -> str:
    return offer_of(source).title


def default_wording(source: Source) -> str:
    """It holds no numbers, so it suits every variant."""
    offer, recipe = offer_of(source), recipe_of(source)
    if recipe:
        return _(recipe.wording)
    return _(
        "{question} Work it out by hand from the givens below.", question=_(offer.view.question or offer.lab.question)
    )


def can_tie(source: Source) -> bool:
    """Whether `Task.ties` may make any difference."""
    recipe = recipe_of(source)
    return (recipe is None or recipe.decides) and is_varied(source)


def is_varied(source: Source) -> bool:
    return isinstance(source, Generated) or (source.size is not None and bool(sizes_of(source)[0]))


def conventions_of(source: Generated) -> tuple[list[Control], Settings]:
    """The controls that the teacher may set and that apply at present, and every control's value."""
    offer, recipe = offer_of(source), RECIPES[source.method]
    settings = offer.lab.settings(first_values(offer) | {"task": offer.method.task or "none"} | _answers(source))
    controls = (offer.controls[name] for name in offer.method.asks if name not in recipe.fixed)
    return [one for one in controls if one.applies(settings) and not isinstance(one, _GIVENS)], settings


def sizes_of(source: Source) -> tuple[range, int]:
    """The sizes that it can have, which are none for a source with no table, and the usual one."""
    if isinstance(source, Generated):
        recipe = RECIPES[offer_of(source).method.id]
        return recipe.sizes, recipe.size
    run = _exercise(source).run if isinstance(source, Typed) else Run(source.setup, source.table)
    if run.choice is None:
        return range(0), 0
    most = MOST_ROWS if run.dataset and run.dataset.generate else min(MOST_ROWS, len(run.table.frame))
    return range(_FEWEST_ROWS, most + 1), min(max(_USUAL_ROWS, len(run.problem.features) + _SPARE_ROWS), most)


def draw_of(source: Source, ties: bool) -> Draw:
    """A draw may raise one of USER_ERRORS, at once or when its run is worked."""
    sizes, usual = sizes_of(source)
    if sizes and source.size is not None and source.size not in sizes:
        raise InputError(N_("The size must be between {low} and {high}."), low=sizes[0], high=sizes[-1])
    size = source.size if sizes else None
    if isinstance(source, Generated):
        return _made_up(source, size or usual, ties)
    return _of_typed(_exercise(source), size) if isinstance(source, Typed) else _of_shown(source, size)


def _answers(source: Generated) -> dict[str, Any]:
    return {**RECIPES[source.method].settings, **source.conventions}


def _made_up(source: Generated, size: int, ties: bool) -> Draw:
    offer, recipe, settings = offer_of(source), RECIPES[source.method], conventions_of(source)[1]

    def draw(dice: Dice) -> Run:
        order = Order(dice, size, settings, ties and recipe.decides)
        text = next(filter(None, (recipe.draw(order) for _glance in range(_MOST_GLANCES))), None)
        if text is None:
            raise Unsuited(N_("No givens of this size suit these settings. Change the size, or ask for less."))
        return Exercise(offer, read_givens(text, offer.method, offer.view), _answers(source)).run

    return draw


class Unsuited(InputError):
    """Drawing again would not help."""


def _exercise(source: Typed) -> Exercise:
    offer = offer_of(source)
    return Exercise(offer, read_givens(source.text, offer.method, offer.view), source.conventions, source.wish)


def _of_typed(whole: Exercise, size: int | None) -> Draw:
    def draw(dice: Dice) -> Run:
        if size is None or whole.choice is None:
            return whole.run
        givens = replace(whole.givens, table=_sample(whole.table, size, dice))
        return replace(whole, givens=givens, wish=whole.choice).run

    return draw


@dataclass(eq=False)
class _Sampled(Run):
    """Rows of a built-in table keep their Chinese names."""

    whole: Run | None = None

    def word(self, name: str) -> str:
        return self.whole.word(name) if self.whole else name


def _of_shown(source: Shown, size: int | None) -> Draw:
    whole = Run(source.setup, source.table)

    def draw(dice: Dice) -> Run:
        choice, dataset, table = whole.choice, whole.dataset, None
        if size is None or choice is None or whole.needs is None:
            return whole
        if dataset and dataset.generate:
            table = _rounded(dataset.table(size, choice.noise or 0.0, dice.whole(0, 10**9)))
        holdout = choice.holdout if whole.needs.scores_held_out else 0.0
        drawn = choice.drawn and (*choice.drawn, "")  # or a second column would be added to a single one
        own = replace(choice, data=UPLOAD, drawn=drawn, n=None, noise=None, holdout=holdout)
        setup = replace(source.setup, choice=own, edits=())
        return _Sampled(setup, _sample(table or whole.table, size, dice), whole=whole)

    return draw


def _sample(table: Table, size: int, dice: Dice) -> Table:
    rows = sorted(dice.some_of(range(len(table.frame)), size))
    return replace(table, frame=table.frame.iloc[rows].reset_index(drop=True), notes=(), file_rows=None)


def _rounded(table: Table) -> Table:
    """To one decimal, or to two digits in a column of small numbers."""

    def friendly(column: pd.Series) -> pd.Series:
        if not pd.api.types.is_float_dtype(column):
            return column
        return column.round(1 if column.abs().max() >= 1 else 2) + 0.0

    return Table(table.frame.apply(friendly))
