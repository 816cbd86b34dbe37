"""Each row's actual and predicted class: from a column of the table, or else from a small tree."""

from dataclasses import dataclass

import numpy as np

from byhand.engine import DecisionTreeClassifier, InputError
from byhand.engine.arrays import Ints
from byhand.engine.folds import stratified_folds
from byhand.engine.trees import Coded
from byhand.i18n import N_, _
from byhand.lab import Problem
from byhand.lab.controls import format_number
from byhand.lab.script import literal

from .methods import ACTUAL, PREDICTION, signed

_TREE = N_("a small tree")
_DEPTH = 4
_MOST_TREE_COLUMNS = 20
_MOST_WORK = 100_000  # rows times classes, past which a tree is grown on every second row, or third, and so on
_MOST_LEVELS = 100


def _labels_in(problem: Problem, j: int) -> tuple[list[str], Ints]:
    """A column's distinct values, spelled as classes are, and each row's place among them. A blank's is −1."""
    column = problem.X[:, j]
    values = np.unique(column[~np.isnan(column)])
    if len(values) > _MOST_LEVELS:
        return [], np.full(len(column), -1)
    levels = problem.levels[j]
    labels = [levels[int(value)] if levels else format_number(value) for value in values]
    if set(problem.classes) == {"1", "-1"}:
        labels = [*map(signed, labels)]
    return labels, np.where(np.isnan(column), -1, np.searchsorted(values, column))


def predictors(problem: Problem) -> list[str]:
    """The columns that hold class names, and the tree. A column of numbers may do so by chance, so it comes last."""

    def find() -> tuple[list[str], list[str]]:
        likely: list[str] = []
        possible: list[str] = []
        for j, name in enumerate(problem.features):
            labels = _labels_in(problem, j)[0]
            if labels and 2 * sum(label in problem.classes for label in labels) >= len(labels):
                is_likely = problem.levels[j] or PREDICTION.search(name) or len(problem.features) == 1
                (likely if is_likely else possible).append(name)
        return sorted(likely, key=lambda name: not PREDICTION.search(name)), possible

    likely, possible = problem.cached("predictors", find)
    return [*likely, _(_TREE), *possible]


@dataclass(frozen=True, eq=False)
class Labelled:
    """`rows` are those that have a prediction. `actual` and `predicted` have one entry for each, and index `names`."""

    rows: Ints
    actual: Ints
    predicted: Ints
    names: list[str]
    note: str
    source: str


def _sounds_actual(name: str) -> int:
    return -1 if PREDICTION.search(name) else int(bool(ACTUAL.search(name)))


def _from_column(problem: Problem, column: str) -> Labelled:
    j = problem.features.index(column)
    labels, places = _labels_in(problem, j)
    names = list(dict.fromkeys([*problem.classes, *labels]))
    codes = [names.index(label) for label in labels]
    rows = np.flatnonzero(places >= 0)
    sides, columns = [problem.y[rows], np.array(codes)[places[rows]]], [problem.target, column]
    own = f"np.array({literal(codes)})[np.unique(X[known, {j}], return_inverse=True)[1]]"
    sources = ["y[known]", own]
    # Typed as "actual, predicted", the last column is taken for the target.
    first = int(_sounds_actual(column) > _sounds_actual(problem.target))
    note = _(
        "“{actual}” holds the actual classes, and “{said}” the predicted.",
        actual=columns[first],
        said=columns[1 - first],
    )
    source = f"known = ~np.isnan(X[:, {j}])\nactual = {sources[first]}\npredicted = {sources[1 - first]}"
    return Labelled(rows, sides[first], sides[1 - first], names, note, source)


def _from_tree(problem: Problem) -> Labelled:
    X, levels = problem.X[:, :_MOST_TREE_COLUMNS], problem.levels[:_MOST_TREE_COLUMNS]
    every = 1 + len(X) * len(problem.classes) // _MOST_WORK

    def predict() -> Ints:
        half, predicted = stratified_folds(problem.y, 2), np.zeros_like(problem.y)
        for held in (half == 0, half == 1):
            rows = np.flatnonzero(~held)[::every]
            tree = DecisionTreeClassifier(max_depth=_DEPTH).fit(Coded(X[rows], levels), problem.y[rows])
            predicted[held] = tree.predict(Coded(X[held], levels))
        return predicted

    note = _(
        "Each half of the rows is predicted by a tree of depth {depth}, grown on the other half. Columns used: {d}.",
        depth=_DEPTH,
        d=X.shape[1],
    )
    if every > 1:
        note += " " + _("It is grown on one row in {k}.", k=every)
    source = f"""
        from byhand.engine.folds import stratified_folds
        from byhand.engine.trees import Coded, DecisionTreeClassifier

        X, levels = X[:, :{X.shape[1]}], {literal(levels)}
        actual, predicted, half = y, np.zeros_like(y), stratified_folds(y, 2)
        for held in (half == 0, half == 1):
            rows = np.flatnonzero(~held)[::{every}]
            tree = DecisionTreeClassifier(max_depth={_DEPTH}).fit(Coded(X[rows], levels), y[rows])
            predicted[held] = tree.predict(Coded(X[held], levels))
    """
    return Labelled(np.arange(len(X)), problem.y, problem.cached("tree", predict), list(problem.classes), note, source)


def labelled(problem: Problem, predictor: str) -> Labelled:
    """Over the classes that either side has, as in scikit-learn."""
    found = _from_column(problem, predictor) if predictor in problem.features else _from_tree(problem)
    present, codes = np.unique(np.append(found.actual, found.predicted), return_inverse=True)
    if len(present) < 2:
        raise InputError(N_("A confusion matrix has one row and one column for each class, and at least two classes."))
    actual, predicted = codes.reshape(2, -1)
    return Labelled(found.rows, actual, predicted, [found.names[k] for k in present], found.note, found.source)
