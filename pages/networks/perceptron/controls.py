"""The rate, the start, and the order of the rows, on which books differ."""

import re
from dataclasses import replace

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, LogScale, Needs, Point, Position, Problem, Text

from ...regression.shared import INTERCEPT
from ...svm.dual.controls import UNSCALED
from ...svm.dual.posed import POSITIVE


class RowList(Text):
    """Rows by their names or their numbers."""

    def check(self, value: str, problem: Problem) -> None:
        rows_named(problem, value)


def rows_named(problem: Problem, text: str) -> list[int]:
    places = {str(row + 1): i for i, row in enumerate(problem.rows.tolist())}
    places |= {problem.cells.name(i): i for i in range(len(problem.rows))}
    names = re.findall(r"[^\s,;，；、]+", text)
    for name in names:
        if name not in places:
            raise InputError(N_("Row {row} is not among the rows in use."), row=name[:40])
    return [places[name] for name in names]


PLANE = Needs(task="classification", two_classes=True, max_rows=300)
POINTS = DataChoice("two-sides", seed=21)
BOOK = DataChoice("three-points")

ETA = LogScale("eta", N_("Learning rate η"), 1.0, 0.001, 100)
PICK = Choice(
    "pick",
    N_("The mistake to correct"),
    "first",
    {"first": N_("The first in the table"), "turn": N_("The next, in turn")},
    rewinds=True,
)
ORDER = RowList(
    "order",
    N_("Or try the rows in this order"),
    "",
    on_data=True,
    rewinds=True,
    help=N_("Such as 1, 3, 2. The list repeats. If none of its rows is a mistake, the first row that is one is taken."),
)
MOST = Count("max_iter", N_("Corrections, at most"), 1000, 1, 2000, advanced=True, rewinds=True)
START = (
    Point("weights", N_("Starting weights"), help=N_("One for each column, or all 0 if blank."), advanced=True),
    Position("bias", N_("Starting intercept"), when={"fit_intercept": True}, advanced=True),
)
RULE = (PICK, ORDER, ETA, UNSCALED, MOST, POSITIVE, replace(INTERCEPT, advanced=True))
