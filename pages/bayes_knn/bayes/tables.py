"""A table's naive Bayes model, and the row that it is asked about."""

import csv
from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.data.roles import FEW_LEVELS
from byhand.engine.arrays import Floats
from byhand.engine.bayes import MixedNB
from byhand.engine.errors import InputError
from byhand.i18n import N_, _, fmt
from byhand.lab import Problem, Settings
from byhand.lab.brevity import short
from byhand.lab.controls import parse_number

_MOST_LISTED = 300
_MOST_NAMED = 4
_UNSEEN = -1.0


@dataclass(frozen=True, eq=False)
class Query:
    values: Floats  # as the model takes them: a text value is its code
    texts: list[str]


def row_numbers(problem: Problem) -> list[str]:
    return [str(row + 1) for row in problem.rows[:_MOST_LISTED]]


def categorical(problem: Problem, settings: Settings) -> list[int]:
    def is_category(j: int) -> bool:
        if problem.levels[j] is not None or not settings.few_values:
            return problem.levels[j] is not None
        column = problem.X[:, j]
        return bool((column == column.round()).all()) and len(np.unique(column)) <= min(FEW_LEVELS, len(column) / 3)

    return problem.cached(
        ("categorical", settings.few_values), lambda: [*filter(is_category, range(len(problem.features)))]
    )


def fit(problem: Problem, settings: Settings) -> MixedNB:
    model = MixedNB(settings.alpha, settings.smooth_prior, categorical=categorical(problem, settings))
    return problem.cached(repr(model), lambda: model.fit(problem.X, problem.y))


def query(problem: Problem, settings: Settings) -> Query:
    """The typed row, or else the chosen row of the table."""
    if not settings.query:
        values = problem.X[row_numbers(problem).index(settings.row)]
        return Query(values, [value_name(problem, j, value) for j, value in enumerate(values)])
    line = " ".join(settings.query.replace("，", ",").split())
    texts = [cell.strip() for cell in next(csv.reader([line], skipinitialspace=True))]
    if len(texts) != len(problem.features):
        template = N_("Type one value for each of these columns, with commas between them: {columns}.")
        raise InputError(template, columns=problem.features)
    return Query(np.array([_code(*cell) for cell in zip(texts, problem.levels, strict=True)]), texts)


def value_name(problem: Problem, j: int, value: Any) -> str:
    levels = problem.levels[j]
    return levels[int(value)] if levels else fmt(value, 6)


def notes(problem: Problem, settings: Settings, asked: Query) -> list[str]:
    counted = [short(problem.features[j]) for j in categorical(problem, settings) if problem.levels[j] is None]
    if len(counted) > _MOST_NAMED:
        counted[_MOST_NAMED:] = ["…"]
    return (
        [_("Whole numbers counted as categories: {columns}.", columns=counted)]
        if counted
        else _book_notes(problem, settings, asked)
    )


def _book_notes(problem: Problem, settings: Settings, asked: Query) -> list[str]:
    if problem.dataset != "li-hang-bayes" or (problem.features, asked.texts) != (("X1", "X2"), ["2", "S"]):
        return []
    if settings.alpha == 1 and settings.smooth_prior:
        return [_("This is Li Hang's example 4.2. The book rounds the two products to 0.0610 and 0.0327.")]
    return [_("This is Li Hang's example 4.1.")] if settings.alpha == 0 else []


def _code(text: str, levels: tuple[str, ...] | None) -> float:
    if levels is None:
        return parse_number(text)
    return levels.index(text) if text in levels else _UNSEEN
