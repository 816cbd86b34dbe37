"""A code for the values of one column, against a belief that all are equally likely."""

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import Action, DataChoice, FromData, Problem, Scene, Settings, Try, View
from byhand.lab.arithmetic import Expr, num

from .. import algorithms
from ..common.categories import ANY_COLUMN, BINS, column_names, missing_note, outcomes, rows_counted
from ..common.terms import UNIT, UNITS, Distribution
from .controls import OUTCOMES, translated
from .givens import outcome_marks
from .script import entropy_script
from .story import Story
from .working import Costs


def costs_of(problem: Problem, settings: Settings) -> tuple[Costs, list[str]]:
    """The column's counts as P, and notes on how they were counted."""
    column = outcomes(problem, settings.column, settings.bins)
    counts = np.bincount(column.codes[column.codes >= 0]).astype(float)
    names, marks = translated(list(column.names)), outcome_marks(len(counts))
    notes = [_("Q gives every outcome the same probability."), *column.notes]
    notes += missing_note(int((column.codes < 0).sum()))

    def count(k: int) -> Expr:
        condition = f"{settings.column} = {names[k]}"
        what = _("Rows with {condition}", condition=condition)
        return rows_counted(problem, counts[k], lambda: column.codes == k, what, settings.column)

    P = Distribution("P", names, counts, count, marks)
    Q = Distribution("Q", names, np.ones(len(counts)), lambda k: num(1), marks)
    return Costs(P, Q, UNITS[settings.unit]), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    costs, notes = costs_of(problem, settings)
    rows = list(zip(costs.P.outcomes, costs.P.weights, costs.Q.weights, strict=True))
    action = Action(_("Edit P and Q"), settings={"mode": "typed", "outcomes": OUTCOMES.format(rows)})
    return Story(costs).scene(notes, action)


def code(problem: Problem, settings: Settings) -> str:
    return entropy_script(costs_of(problem, settings)[0])


VIEW = View(
    id="column",
    title=N_("Entropy of a column"),
    question=N_("How many bits does a column need, and what does assuming equal shares cost?"),
    needs=ANY_COLUMN,
    default_data=DataChoice("penguins"),
    controls=(FromData("column", N_("Column to encode"), None, column_names), BINS, UNIT),
    scene=scene,
    code=code,
    algorithm=algorithms.HUFFMAN,
    explanation=N_(
        "A column needs its **empirical entropy** in bits per row: $-\\sum p \\log_2 p$, where $p$ is each value's "
        "share of the rows. No code that takes the rows one at a time does better, and **Huffman's code** comes within "
        "one bit.\n\n"
        "Assuming that all $K$ values are equally likely costs $\\log_2 K$ bits per row. The excess, $\\log_2 K - "
        "H(P)$, is the **KL divergence** to the uniform distribution. It is 0 only for equal shares, which is why they "
        "have the largest entropy."
    ),
    paper=Try("", "", {"column": "weather"}, data=DataChoice("weather-diary")),
)
