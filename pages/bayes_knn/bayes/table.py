"""One row of a table, chosen or typed, classified factor by factor."""

import numpy as np

from byhand.data.roles import FEW_LEVELS
from byhand.engine.bayes import MixedNB
from byhand.i18n import N_, _
from byhand.lab import Case, DataChoice, FromData, Needs, Number, Problem, Scene, Settings, Switch, Try, View
from byhand.lab.brevity import short
from byhand.lab.typed import case_of, cells_of

from .. import algorithms
from .account import Account, Query, value_name
from .controls import VARIANCE, ddof
from .panels import likelihoods
from .prediction import prediction_scene, prediction_script
from .solution import METHODS

_MOST_LISTED = 300
_MOST_NAMED = 4
_LI_HANG = DataChoice("li-hang-bayes")


def row_numbers(problem: Problem) -> list[str]:
    return [str(row + 1) for row in problem.rows[:_MOST_LISTED]]


def categorical(problem: Problem, settings: Settings) -> list[int]:
    def is_category(j: int) -> bool:
        column = problem.X[:, j]
        if problem.levels[j] is not None:
            return True
        if (column != column.round()).any():
            return False
        if settings.whole_numbers:
            return True
        return bool(settings.few_values) and len(np.unique(column)) <= min(FEW_LEVELS, len(column) / 3)

    return problem.cached(
        ("categorical", settings.few_values, settings.whole_numbers),
        lambda: [*filter(is_category, range(len(problem.features)))],
    )


def fit(problem: Problem, settings: Settings) -> MixedNB:
    model = MixedNB(
        settings.alpha, settings.smooth_prior, categorical=categorical(problem, settings), ddof=ddof(settings)
    )
    return problem.cached(repr(model), lambda: model.fit(problem.X, problem.y))


def query(problem: Problem, settings: Settings) -> Query:
    """The typed row, or else the chosen row of the table."""
    if not any(cells_of(settings.query)):
        listed = row_numbers(problem)
        row = listed.index(settings.row) if settings.row in listed else 0
        values = problem.X[row]
        return Query(values, [value_name(problem, j, value) for j, value in enumerate(values)], row=row)
    return Query(*case_of(problem, settings.query))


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


def account_of(problem: Problem, settings: Settings) -> Account:
    return Account(problem, fit(problem, settings), query(problem, settings))


def scene(problem: Problem, settings: Settings) -> Scene:
    account = account_of(problem, settings)
    return prediction_scene(account, likelihoods, notes(problem, settings, account.query))


def code(problem: Problem, settings: Settings) -> str:
    account = account_of(problem, settings)
    return prediction_script(account, categorical(problem, settings), settings.alpha, settings.smooth_prior)


VIEW = View(
    id="table",
    title=N_("Prior × likelihoods"),
    question=N_("How does naive Bayes classify a row?"),
    needs=Needs(task="classification", features=None, text="codes", editable=False, max_rows=20_000),
    default_data=_LI_HANG,
    controls=(
        FromData("row", N_("Row to classify"), "6", row_numbers, when={"query": ""}),
        Case("query", N_("A new case")),
        Number("alpha", N_("Smoothing α"), 1.0, 0, 10, 0.1),
        Switch("smooth_prior", N_("Smooth the prior too"), True, advanced=True),
        Switch(
            "few_values",
            N_("Count a few whole numbers as categories"),
            True,
            advanced=True,
            help=N_("For a column with at most 12 different values, and at least 3 rows for each on average."),
        ),
        Switch("whole_numbers", N_("Count all whole numbers as categories"), False, advanced=True),
        VARIANCE,
    ),
    tries=(
        Try(
            N_("Li Hang's example 4.1"),
            N_("With no smoothing, the products are 1/15 for class −1 and 1/45 for class 1, so −1 wins."),
            {"alpha": 0.0},
            data=_LI_HANG,
        ),
        Try(
            N_("Li Hang's example 4.2"),
            N_("With α = 1, the products are 28/459 and 5/153. Class −1 still wins, by less."),
            data=_LI_HANG,
        ),
        Try(
            N_("One zero vetoes a class"),
            N_("The measurements say Gentoo, but no Gentoo in the table lives on Dream. Raise α and Gentoo wins."),
            {"alpha": 0.0, "query": "Dream, 14.5, 220"},
            data=DataChoice("penguins", columns=("island", "bill_depth_mm", "flipper_length_mm")),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.NAIVE_BAYES,
    explanation=N_(
        "It scores each class by its **prior** times one **likelihood** for each feature, and predicts the class with "
        "the largest product. Dividing by the products' sum gives the **posterior**. Multiplying is the naive part: it "
        "assumes that the features are **conditionally independent** within a class.\n\n"
        "A category's likelihood is a count over a count, and a number's is the height of a bell curve. One count of 0 "
        "would wipe out a whole product, so **Laplace smoothing** adds $\\alpha$ to every count. A value that no "
        "class has seen is left out."
    ),
    methods=METHODS,
    paper=Try("", "", {"row": "1"}, data=DataChoice("paper-categories")),
)
