"""The mutual information of a column and the target, counted from the rows."""

from dataclasses import replace

import numpy as np

from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Action, DataChoice, FromData, Problem, Scene, Settings, Try, View
from byhand.lab.arithmetic import Expr

from ..common.categories import ANY_COLUMN, BINS, column_names, missing_note, outcomes, rows_counted
from ..common.terms import UNIT, UNITS
from .controls import JOINT
from .crossing import joint_scene
from .script import information_script
from .working import Joint

TWO_COLUMNS = replace(ANY_COLUMN, task="either")  # Y is the target


def crossing(problem: Problem, settings: Settings) -> tuple[Joint, list[str]]:
    """The joint table, and notes on how it was counted."""
    x, y = (outcomes(problem, column, settings.bins) for column in (settings.x, problem.target))
    both = (x.codes >= 0) & (y.codes >= 0)
    if not both.any():
        raise InputError(N_("No row has both {x} and {y}. Choose other columns."), x=settings.x, y=problem.target)
    counts = np.zeros((len(x.names), len(y.names)))
    np.add.at(counts, (x.codes[both], y.codes[both]), 1)
    notes = [*dict.fromkeys(x.notes + y.notes), *missing_note(int((~both).sum()))]

    def cell(k: int, m: int) -> Expr:
        what = _(
            "Rows with {condition}", condition=[f"{settings.x} = {x.names[k]}", f"{problem.target} = {y.names[m]}"]
        )
        return rows_counted(problem, counts[k, m], lambda: (x.codes == k) & (y.codes == m), what, settings.x)

    return Joint.of(counts, cell, settings.x, x.names, problem.target, y.names, UNITS[settings.unit]), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    table, notes = crossing(problem, settings)
    if problem.dataset == "loan":
        notes.append(_("The book gives these figures in bits, rounded to three decimals."))
    edit = {"mode": "table", "joint": JOINT.format(table.counts.tolist())}
    return joint_scene(table, notes, Action(_("Edit these counts"), settings=edit))


def code(problem: Problem, settings: Settings) -> str:
    table, _notes = crossing(problem, settings)
    return information_script(table)


VIEW = View(
    id="columns",
    title=N_("Two columns"),
    question=N_("How much does knowing one column tell you about another?"),
    needs=TWO_COLUMNS,
    default_data=DataChoice("penguins"),
    controls=(FromData("x", N_("X, the clue to the target Y"), None, column_names), BINS, UNIT),
    tries=(
        Try(
            N_("A useless clue"),
            N_("Every strip has nearly the same mix: a penguin's sex tells under 0.001 bits about its species."),
            {"x": "sex"},
        ),
        Try(
            N_("Li Hang's loan table"),
            N_("Owning a house tells 0.420 of the 0.971 bits: the gain of the book's first split."),
            {"x": "house"},
            data=DataChoice("loan"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "It tells you their **mutual information**, $I(X; Y) = H(Y) - H(Y|X)$: the uncertainty about $Y$ before you "
        "learn $X$, less what is left afterwards. Each strip is one value of $X$, with an entropy of its own. "
        "Weighting the strips by their widths gives the **conditional entropy** $H(Y|X)$.\n\n"
        "ID3 calls the same number the **information gain** of splitting on $X$. It is 0 exactly when every strip has "
        "the same mix. Counted from few rows and many values, it tends to be too high, because chance alone makes the "
        "strips differ."
    ),
    paper=Try("", "", {"x": "umbrella"}, data=DataChoice("weather-diary", class_target="weather")),
)
