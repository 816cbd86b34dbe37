"""Which row a view works, where it has no probe to say so, and the new case that it predicts."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.errors import InputError
from byhand.figures import Plot
from byhand.figures.theme import GREEN
from byhand.i18n import N_, _
from byhand.lab import Case, Position, Problem, Settings
from byhand.lab.arithmetic import Expr
from byhand.lab.origins import setting
from byhand.lab.typed import case_of, cells_of


class RowNumber(Position):
    """A row's place in the table, from 1."""

    def check(self, value: float | None, problem: Problem) -> None:
        if value is not None and value - 1 not in problem.rows:
            raise InputError(N_("Row {row} is not among the rows in use."), row=value)


ROW = RowNumber(
    "row", N_("Row to work"), advanced=True, rewinds=True, help=N_("Its number in the table. You can also click it.")
)
CASE = Case("case", N_("A new case to predict"))
CASE_NAMES = ("new", "predict", "新样本", "预测")


def worked_row(problem: Problem, settings: Settings, otherwise: int = 0) -> int:
    found = np.flatnonzero(problem.rows + 1 == settings.row)
    return int(found[0]) if len(found) else otherwise


def clicked(problem: Problem) -> Callable[[int], dict[str, str]]:
    """For `Scene.works`."""
    return lambda i: {ROW.name: str(problem.rows[i] + 1)}


def new_case(problem: Problem, settings: Settings) -> list[Expr]:
    """Its value in each column, in the user's units. There are none while it is blank."""
    if not any(cells_of(settings.case)):
        return []
    return [setting(CASE.name, value, marks=[CASE.name]) for value in case_of(problem, settings.case)[0]]


def mark_case(plot: Plot, x: ArrayLike, y: ArrayLike) -> None:
    """x and y are empty where there is no case."""
    if np.size(x):
        plot.markers(x, y, GREEN, _("new case"), symbol="star", size=17)
        plot.mark([CASE.name], x, y)
