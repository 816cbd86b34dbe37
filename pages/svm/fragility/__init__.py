"""What an outlier, a change of units and blank cells do to logistic regression, an SVM and a tree."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.i18n import N_
from byhand.lab import SCALE, Choice, DataChoice, Lab, LogScale, Needs, Number, Point, Problem, Scene, Settings, Try
from byhand.lab.script import arguments, literal
from byhand.lab.undivided import undivided

from ..common import PRICE, SYMBOLS, TOLERANCE, Maker
from . import damage
from .trio import DEPTH

FACTOR = LogScale("factor", N_("Multiply the first column by k"), 0.02, 0.001, 1000, when={"mode": "units"})
_PARTS: dict[str, tuple[str, Maker]] = {
    "outlier": (N_("One far point"), damage.outlier),
    "units": (N_("Other units"), partial(damage.units, control=FACTOR)),
    "missing": (N_("Blank cells"), damage.missing),
}
_NEEDS = Needs(task="classification", two_classes=True, max_rows=500)


def scene(problem: Problem, settings: Settings) -> Scene:
    return _PARTS[settings.mode][1](problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    for_tree = "X, y"
    if settings.mode == "outlier":
        change = [f"X, y = np.vstack([X, {literal(damage.route(problem, settings)[-1])}]), np.append(y, 1)"]
    elif settings.mode == "units":
        change = [f"X = X * [{literal(settings.factor)}, 1]"]
    else:
        cells, for_tree = np.flatnonzero(damage.blanks(problem, settings.share)), "blanked, y_all"
        fill = (
            literal(problem.scaler.apply(np.zeros(2))) if settings.repair == "zero" else "np.nanmedian(blanked, axis=0)"
        )
        change = ["blanked, y_all = X.copy(), y", f"blanked.flat[{literal(cells)}] = np.nan"]
        if settings.repair == "drop":
            change += ["whole = ~np.isnan(blanked).any(axis=1)", "X, y = X[whole], y[whole]"]
        else:
            change.append(f"X = np.where(np.isnan(blanked), {fill}, blanked)")
    indented = "\n        ".join(change)
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import SVC
        from sklearn.tree import DecisionTreeClassifier

        {indented}
        logistic = LogisticRegression({arguments(settings, "C")}, solver="newton-cholesky", tol=1e-10).fit(X, y)
        svm = SVC({arguments(settings, "C")}, kernel="linear", tol={TOLERANCE}).fit(X, y)
        tree = DecisionTreeClassifier(max_depth={DEPTH}, random_state=0).fit({for_tree})
        result = {{"logistic": logistic, "svm": svm, "tree": tree}}
        print(logistic.coef_, svm.coef_, tree.tree_.threshold)
    """


LAB = undivided(
    id="fragility",
    order=6,
    title=N_("Fragility"),
    question=N_("Are SVMs insensitive to outliers? And to units, and to missing cells?"),
    needs=lambda settings: replace(_NEEDS, editable=settings.mode != "missing"),
    default_data=DataChoice("two-blobs", n=40, noise=0.25),
    controls=(
        Choice("mode", N_("Damage"), "outlier", {mode: part[0] for mode, part in _PARTS.items()}),
        LogScale("C", PRICE, 1.0, 0.01, 100),
        Point("outlier", N_("The far point"), when={"mode": "outlier"}),
        FACTOR,
        Number("share", N_("Share of cells made blank"), 0.3, 0, 0.6, 0.05, when={"mode": "missing"}),
        Choice(
            "repair",
            N_("For the two linear models"),
            "median",
            {"median": N_("Fill in the median"), "zero": N_("Fill in 0"), "drop": N_("Drop the row")},
            when={"mode": "missing"},
        ),
        SCALE,
    ),
    tries=(
        Try(N_("Yes: far on the right side"), N_("The far point has α = 0, so the SVM does not move at all."), step=1),
        Try(
            N_("No: far on the wrong side"),
            N_("At C = 100 the same point on the wrong side turns both lines by over 10°."),
            {"C": 100.0},
        ),
        Try(
            N_("Kilometres for metres"),
            N_("Both linear models all but ignore the shrunken column. Not one of the tree's predictions changes."),
            {"mode": "units", "factor": 0.001},
        ),
        Try(
            N_("Blanks filled with 0"),
            N_("A bill of 0 mm is a far outlier. Both linear models fall below 80%, and the tree stays above 90%."),
            {"mode": "missing", "repair": "zero"},
            data=DataChoice("penguins", drawn=("bill_length_mm", "bill_depth_mm")),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Yes and no: it depends on the **outlier**. Each line's $w$ is a sum of points, each times its "
        "pull. A far point on the right side has no pull on a linear SVM, and almost none on logistic regression. On "
        "the wrong side its pull is the cap $C$, or nearly so for logistic regression, and its leverage grows with "
        "its distance. How far the lines turn depends on $C$.\n\n"
        "The penalty $\\tfrac12\\|w\\|^2$ depends on units: a column of small numbers needs a large weight, which "
        "costs too much, so it is ignored. **Standardising** prevents that.\n\n"
        "A score $w^\\top x + b$ needs every cell, so **missing values** must be filled in or their rows dropped.\n\n"
        "The tree, of depth 3, is the control. It splits by the order of the values, so a column's units mean "
        "nothing to it."
    ),
    symbols=SYMBOLS
    | {
        r"\alpha": N_("a point's pull: its weight in w = Σ α y x, between 0 and C"),
        "k": N_("the factor on the first column"),
        "A": N_("accuracy: the share of rows that are right"),
    },
    related=("svm/margins", "losses/outliers", "trees/grow", "bayes-knn/knn"),
)
