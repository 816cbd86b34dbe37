"""How much one column tells about another, three ways."""

from dataclasses import replace

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.information import as_distribution
from byhand.i18n import N_, _
from byhand.lab import Action, Choice, DataChoice, FromData, Matrix, Problem, Scene, Settings, Try
from byhand.lab.brevity import short
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from .categories import ANY_COLUMN, bins_control, column_names, missing_note, outcomes
from .mutual_information_steps import Crossing
from .terms import UNIT, Unit

TWO_COLUMNS = replace(ANY_COLUMN, task="either")  # Y is the target
JOINT = Matrix(
    "joint",
    N_("Joint table: a row for each x, a column for each y"),
    ((30.0, 10.0), (12.0, 18.0), (3.0, 27.0)),
    most=12,
    when={"mode": "table"},
    help=N_("Type probabilities, fractions such as 1/3, or counts."),
)


def crossing(problem: Problem, settings: Settings) -> tuple[Crossing, list[str]]:
    """The joint table without the values that never occur, and notes on how it was made."""
    notes = []
    if settings.mode == "table":
        if not settings.joint:
            raise InputError(N_("Type the joint table: one line of numbers for each value of X."))
        counts, x_name, y_name = np.array(settings.joint), "X", "Y"
        as_distribution(counts, "P(X, Y)", ndim=2)
        x_values, y_values = ([f"{v}{k + 1}" for k in range(size)] for v, size in zip("xy", counts.shape, strict=True))
        if not np.isclose(counts.sum(), 1):
            notes.append(_("{name} is divided by its total, {total}.", name="P(X, Y)", total=counts.sum()))
    else:
        x, y = (outcomes(problem, column, settings.bins) for column in (settings.x, problem.target))
        both = (x.codes >= 0) & (y.codes >= 0)
        if not both.any():
            raise InputError(N_("No row has both {x} and {y}. Choose other columns."), x=settings.x, y=problem.target)
        x_name, y_name, x_values, y_values = settings.x, problem.target, list(x.names), list(y.names)
        counts = np.zeros((len(x_values), len(y_values)))
        np.add.at(counts, (x.codes[both], y.codes[both]), 1)
        notes += [*dict.fromkeys(x.notes + y.notes), *missing_note(int((~both).sum()))]
    rows, columns = np.flatnonzero(counts.any(axis=1)), np.flatnonzero(counts.any(axis=0))
    x_values, y_values = [short(x_values[k], 30) for k in rows], [short(y_values[m], 30) for m in columns]
    names = short(x_name, 30), short(y_name, 30)
    return Crossing(counts[np.ix_(rows, columns)], names[0], x_values, names[1], y_values, Unit(settings.unit)), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    table, notes = crossing(problem, settings)
    if settings.mode == "table":
        swap = {"joint": JOINT.format(table.counts.T.tolist())}
        actions = [Action(_("Swap X and Y"), settings=swap)]
    else:
        edit = {"mode": "table", "joint": JOINT.format(table.counts.tolist())}
        actions = [Action(_("Edit these counts"), settings=edit)]
    if problem.dataset == "loan":
        notes.append(_("The book gives these figures in bits, rounded to three decimals."))
    layout = "ab/" * 5 + "ww/ww/ww"
    return Scene(table.steps, table.frame, start=table.steps[-2], layout=layout, notes=notes, actions=actions)


def code(problem: Problem, settings: Settings) -> str:
    table, _notes = crossing(problem, settings)
    return f"""
        from scipy.stats import entropy

        counts = np.array({literal(table.counts)})  # a row for each x, a column for each y
        joint, base = counts / counts.sum(), {table.unit.base}
        px, py = joint.sum(axis=1), joint.sum(axis=0)
        H, conditional = entropy(py, base=base), px @ entropy(joint, base=base, axis=1)
        KL = entropy(joint.ravel(), np.outer(px, py).ravel(), base=base)
        result = {{"entropy": H, "conditional": conditional, "mutual_information": H - conditional, "kl": KL}}
        print(result)
    """


LAB = undivided(
    id="mutual-information",
    order=3,
    title=N_("Mutual information"),
    question=N_("How much does knowing one column tell you about another?"),
    needs=lambda settings: TWO_COLUMNS if settings.mode == "columns" else None,
    default_data=DataChoice("penguins"),
    controls=(
        Choice(
            "mode",
            N_("Take the joint table from"),
            "columns",
            {"columns": N_("Two columns"), "table": N_("Numbers that I type")},
        ),
        FromData("x", N_("X, the clue to the target Y"), None, column_names, when={"mode": "columns"}),
        JOINT,
        bins_control("columns"),
        UNIT,
    ),
    tries=(
        Try(
            N_("A useless clue"),
            N_("Every strip has nearly the same mix: a penguin's sex tells under 0.001 bits about its species."),
            {"x": "sex"},
        ),
        Try(
            N_("A perfect clue"),
            N_("Each x leaves one y, so H(Y|X) is 0 and the mutual information is all of H(Y)."),
            {"mode": "table", "joint": ((2.0, 0.0), (0.0, 3.0), (1.0, 0.0))},
        ),
        Try(
            N_("One answer adds doubt"),
            N_("After x2 you are less sure of Y than before. On average, X still helps."),
            {"mode": "table", "joint": ((12.0, 0.0), (2.0, 2.0))},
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
        "The entropy $H(Y)$ is your uncertainty about $Y$. Once you are told that $X = x$, only that strip of the "
        "picture is left, with an entropy of its own. Weighting the strips by their widths $p(x)$ gives the "
        "**conditional entropy** $H(Y|X)$.\n\n"
        "The drop is the **mutual information**. One value of $X$ can leave you less sure, but the average cannot. "
        "It is 0 exactly when every strip has the same mix, and it is the same with $X$ and $Y$ swapped.\n\n"
        "A decision tree calls this number the **information gain** of splitting on $X$. It is also the KL "
        "divergence from the joint distribution to the one that independent columns would have.\n\n"
        "Counted from few rows and many values, it tends to be too high: chance alone makes the strips differ."
    ),
    derivation=N_(
        "Write both entropies as sums over all cells, using $p(y) = \\sum_x p(x, y)$:\n\n"
        "$$H(Y) - H(Y|X) = -\\sum_{x,y} p(x, y) \\log p(y) + \\sum_{x,y} p(x, y) \\log p(y|x).$$\n\n"
        "Since $p(y|x) = p(x, y)/p(x)$, this is\n\n"
        "$$\\sum_{x,y} p(x, y) \\log\\frac{p(x, y)}{p(x)\\,p(y)} = "
        "\\mathrm{KL}\\big(p(x, y)\\,\\|\\,p(x)\\,p(y)\\big),$$\n\n"
        "which is symmetric in $X$ and $Y$, and never negative."
    ),
    symbols={
        "p(x, y)": N_("the share of rows with both values: a tile's area"),
        "p(x)": N_("the share of rows with one value of X: a strip's width"),
        "p(y|x)": N_("the share of y among those rows: a tile's height"),
        "I(X; Y)": N_("the mutual information"),
    },
    related=("losses/codes", "losses/kl", "trees/split", "trees/families"),
    paper=Try("", "", {"x": "umbrella"}, data=DataChoice("weather-diary", class_target="weather")),
)
