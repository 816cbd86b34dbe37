"""Distributions as the visitor gives them: in a grid, or in the box of an exercise."""

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.information import as_distribution
from byhand.i18n import N_, _
from byhand.lab import Givens, Grid, Settings
from byhand.lab.origins import setting

from ..common.terms import Distribution
from .controls import translated


def outcome_marks(count: int) -> list[str]:
    return [f"node {k}" for k in range(count)]


def typed(grid: Grid, settings: Settings, name: str) -> Distribution:
    """The grid's column P or Q."""
    rows, marks = settings[grid.name], outcome_marks(len(settings[grid.name]))
    weights = np.array([row[grid.headers.index(name)] for row in rows], dtype=float)
    as_distribution(weights, name)
    outcomes = translated([row[0] for row in rows])
    return Distribution(name, outcomes, weights, lambda k: setting(grid.name, weights[k], marks=[marks[k]]), marks)


def total_notes(*given: Distribution) -> list[str]:
    totals = {one.name: one.weights.sum() for one in given if not np.isclose(one.weights.sum(), 1)}
    return [_("{name} is divided by its total, {total}.", name=name, total=total) for name, total in totals.items()]


def read_lists(grid: Grid, givens: Givens) -> dict[str, str]:
    """The link text of a grid. The lists fill its columns in order, unless they are named Q and then P."""
    wanted, lists = grid.headers[1:], list(givens.numbers)
    if len(lists) != len(wanted):
        raise InputError(N_("Type one list of numbers for each of these, and no more: {names}."), names=wanted)
    if [name[:1].upper() for name in givens.list_names] == ["Q", "P"]:
        lists.reverse()
    count = len(lists[0])
    if len(lists[-1]) != count:
        raise InputError(N_("P has {k} outcomes, so Q needs {k} numbers, not {got}."), k=count, got=len(lists[-1]))
    if count > grid.most:
        raise InputError(N_("There can be at most {n} outcomes."), n=grid.most)
    names = givens.labels if len(givens.labels) == count else [f"x{k + 1}" for k in range(count)]
    return {grid.name: grid.format(list(zip(names, *lists, strict=True)))}
