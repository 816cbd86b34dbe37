"""Naive Bayes on a table: the prior times a factor for each feature."""

import numpy as np

from byhand.engine.bayes import GaussianNB
from byhand.i18n import N_, _, fmt
from byhand.lab import (
    Choice,
    DataChoice,
    Frame,
    FromData,
    Lab,
    Needs,
    Number,
    Pick,
    Problem,
    Scene,
    Settings,
    Switch,
    Text,
    Try,
    probe_control,
)
from byhand.lab.undivided import undivided

from . import duplicate, lines, panels, scripts, tables
from .account import Account

_TABLE = {"mode": "table"}
_NEEDS = {
    "table": Needs(task="classification", features=None, text="codes", editable=False, max_rows=20_000),
    "gaussian": Needs(task="classification", max_rows=20_000),
    "duplicate": Needs(task="classification", two_classes=True, holdout=True, max_rows=10_000),
}
_EXAMPLES = {
    "table": DataChoice("li-hang-bayes"),
    "gaussian": DataChoice("iris", drawn=("sepal length (cm)", "sepal width (cm)")),
    "duplicate": DataChoice("overlap", holdout=0.5),
}


def account_of(problem: Problem, settings: Settings) -> Account:
    if settings.mode == "table":
        return Account(problem, tables.fit(problem, settings), tables.query(problem, settings))
    model = problem.cached("gaussian", lambda: GaussianNB().fit(problem.X, problem.y))
    in_doubt = problem.cached("doubt", lambda: np.abs(model.predict_proba(problem.X).max(axis=1) - 0.7).argmin())
    probe = problem.probe(settings.probe, problem.X[in_doubt])
    return Account(problem, model, tables.Query(probe, [fmt(value) for value in probe]))


def scene(problem: Problem, settings: Settings) -> Scene:
    if settings.mode == "duplicate":
        return duplicate.scene(problem, settings)
    account = account_of(problem, settings)
    picture = panels.likelihoods if settings.mode == "table" else panels.plane

    def frame(step: int) -> Frame:
        shown = [picture(account, step), panels.table(account, step), panels.belief(account, step)]
        return Frame(shown, account.caption(step), lines.worked(account, step), _pick(account, step))

    layout = "aaaabbb/aaaabbb/aaaabbb/aaaaccc/aaaaccc/wwwwwww/wwwwwww"
    notes = account.notes() + (tables.notes(problem, settings, account.query) if settings.mode == "table" else [])
    return Scene(range(account.last + 1), frame, layout=layout, notes=notes)


def _pick(account: Account, step: int) -> Pick | None:
    """Asked at the last feature, since its picture shows the winner."""
    if step != account.last - 1 or len(account.shown) < 2:
        return None
    shares = account.posteriors[account.shown, -1]
    right = np.flatnonzero(np.isclose(shares, shares.max(), 1e-12, 0)).tolist()
    return Pick(
        _("With every feature counted, which class is predicted?"), [account.name(k) for k in account.shown], right
    )


def code(problem: Problem, settings: Settings) -> str:
    if settings.mode == "duplicate":
        return scripts.duplicate_script(problem, settings)
    categorical = tables.categorical(problem, settings) if settings.mode == "table" else []
    return scripts.table_script(problem, settings, account_of(problem, settings).query.values.tolist(), categorical)


LAB = undivided(
    id="bayes",
    order=1,
    title=N_("Naive Bayes"),
    question=N_("How do a prior and one factor for each feature multiply into a prediction?"),
    needs=lambda settings: _NEEDS[settings.mode],
    default_data=lambda settings: _EXAMPLES[settings.mode],
    controls=(
        Choice(
            "mode",
            N_("Show"),
            "table",
            {
                "table": N_("One row, factor by factor"),
                "gaussian": N_("Bell curves in two columns"),
                "duplicate": N_("A duplicated column"),
            },
        ),
        FromData("row", N_("Row to classify"), "6", tables.row_numbers, when=_TABLE | {"query": ""}),
        Text(
            "query",
            N_("Or type a row"),
            "",
            when=_TABLE,
            on_data=True,
            help=N_("One value for each column, with commas between them, such as: 2, S"),
        ),
        Number("alpha", N_("Smoothing α"), 1.0, 0, 10, 0.1, when=_TABLE),
        Switch("smooth_prior", N_("Smooth the prior too"), True, when=_TABLE, advanced=True),
        Switch(
            "few_values",
            N_("Count a few whole numbers as categories"),
            True,
            when=_TABLE,
            advanced=True,
            help=N_("For a column with at most 12 different values, and at least 3 rows for each on average."),
        ),
        FromData("column", N_("Column to copy"), None, lambda problem: problem.features, when={"mode": "duplicate"}),
        duplicate.COPIES,
        probe_control(when={"mode": ("gaussian", "duplicate")}),
    ),
    tries=(
        Try(
            N_("Li Hang's example 4.1"),
            N_("With no smoothing, the products are 1/15 for class −1 and 1/45 for class 1, so −1 wins."),
            {"alpha": 0.0},
            data=_EXAMPLES["table"],
        ),
        Try(
            N_("Li Hang's example 4.2"),
            N_("With α = 1, the products are 28/459 and 5/153. Class −1 still wins, by less."),
            data=_EXAMPLES["table"],
        ),
        Try(
            N_("One zero vetoes a class"),
            N_("The measurements say Gentoo, but no Gentoo in the table lives on Dream. Raise α and Gentoo wins."),
            {"alpha": 0.0, "query": "Dream, 14.5, 220"},
            data=DataChoice("penguins", columns=("island", "bill_depth_mm", "flipper_length_mm")),
        ),
        Try(
            N_("Count one column ten times"),
            N_("Under 10% of the predictions change, yet the model is over 95% sure and under 85% right."),
            {"mode": "duplicate", "copies": 9},
            data=_EXAMPLES["duplicate"],
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Naive Bayes scores each class by its **prior**, the share of rows that it has, times one **likelihood** "
        "for each feature: how usual that value is within the class. A category's likelihood is a count over a "
        "count. A number's is the height of a bell curve, a density that can exceed 1. Dividing the products by "
        "their sum gives the **posterior**.\n\n"
        "One count of 0 would wipe out a whole product, so **smoothing** adds $\\alpha$ to every count. A value "
        "that no class has seen is left out.\n\n"
        "Multiplying assumes that the features are **conditionally independent** within a class. Related features "
        "break this: the same evidence is counted again, and probabilities are pushed towards 0 and 1. The "
        "predicted class often survives, but **calibration** does not. Logistic regression fits its weights "
        "together, so copies share one weight."
    ),
    derivation=N_(
        "Bayes' rule gives\n\n"
        "$$P(c \\mid x) = \\frac{P(c)\\,P(x \\mid c)}{\\sum_{c'} P(c')\\,P(x \\mid c')}$$\n\n"
        "A table of $P(x \\mid c)$ would need a cell for every combination of values. Assuming independence within "
        "a class leaves one small table for each feature:\n\n"
        "$$P(x \\mid c) = \\prod_j P(x_j \\mid c)$$\n\n"
        "Maximum likelihood gives $P(x_j = v \\mid c) = N_{cv} / N_c$ for a category, and the class's mean and "
        "variance (dividing by $N_c$) for a number. Under a symmetric Dirichlet prior with parameter $\\alpha$, the "
        "posterior mean is $(N_{cv} + \\alpha) / (N_c + S\\alpha)$ instead. Li Hang writes $\\lambda$ for $\\alpha$."
    ),
    symbols={
        "c": N_("a class, one of K"),
        "N, N_c": N_("the count of training rows, and of those in class c"),
        "N_{cv}": N_("the count of rows in class c that have the value v"),
        "S": N_("the count of different values in the column"),
        r"\alpha": N_("smoothing: what is added to every count"),
        r"\mu, \sigma": N_("the column's mean and standard deviation within the class"),
        "L": N_("the log-odds of the second class against the first"),
    },
    related=("bayes-knn/text", "svm/logistic", "clustering/mixture"),
    paper=Try("", "", {"row": "1"}, data=DataChoice("paper-categories")),
)
