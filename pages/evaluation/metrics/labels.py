"""A confusion matrix counted from a column of actual classes and a column of predicted ones."""

from dataclasses import dataclass

import numpy as np

from byhand.engine import DecisionTreeClassifier, InputError
from byhand.engine.arrays import Ints
from byhand.engine.evaluation import cross_count
from byhand.engine.folds import stratified_folds
from byhand.engine.trees import Coded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, FromData, Needs, Problem, Scene, Settings, View
from byhand.lab.arithmetic import Expr
from byhand.lab.brevity import short
from byhand.lab.controls import format_number
from byhand.lab.script import joined, literal

from .averaging import averages_source, averaging
from .controls import BETA, MACRO_F, MOST_ROWS
from .crossing import Crossing
from .methods import PREDICTION, TWO_COLUMNS

_TREE = N_("a small tree")
_DEPTH = 4
_MOST_TREE_COLUMNS = 20
_MOST_LEVELS = 100
_SIGNS = {"+": "1", "-": "-1", "正": "1", "负": "-1"}  # as an exercise's target is read


def _labels_in(problem: Problem, j: int) -> tuple[list[str], Ints]:
    """A column's distinct values, spelled as classes are, and each row's place among them. A blank's is −1."""
    column = problem.X[:, j]
    values = np.unique(column[~np.isnan(column)])
    if len(values) > _MOST_LEVELS:
        return [], np.full(len(column), -1)
    levels = problem.levels[j]
    labels = [levels[int(value)] if levels else format_number(value) for value in values]
    if set(problem.classes) == set(_SIGNS.values()):
        labels = [label if label in problem.classes else _SIGNS.get(label[:1], label) for label in labels]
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
    """Both index `names`. A row that lacks either has −1."""

    actual: Ints
    predicted: Ints
    names: list[str]
    note: str
    source: str


def _from_column(problem: Problem, column: str) -> Labelled:
    j = problem.features.index(column)
    labels, places = _labels_in(problem, j)
    names = list(dict.fromkeys([*problem.classes, *labels]))
    codes = [names.index(label) for label in labels]
    sides, columns = [problem.y, np.array([*codes, -1])[places]], [problem.target, column]
    own = f"np.array({literal(codes)})[np.unique(X[known, {j}], return_inverse=True)[1]]"
    sources = ["y[known]", own]
    # Typed as "actual, predicted", the last column is taken for the target.
    first = int(bool(PREDICTION.search(problem.target)) and not PREDICTION.search(column))
    note = _(
        "“{actual}” holds the actual classes, and “{said}” the predicted.",
        actual=columns[first],
        said=columns[1 - first],
    )
    source = f"known = ~np.isnan(X[:, {j}])\nactual = {sources[first]}\npredicted = {sources[1 - first]}"
    return Labelled(sides[first], sides[1 - first], names, note, source)


def _from_tree(problem: Problem) -> Labelled:
    X, levels = problem.X[:, :_MOST_TREE_COLUMNS], problem.levels[:_MOST_TREE_COLUMNS]

    def predict() -> Ints:
        half, predicted = stratified_folds(problem.y, 2), np.zeros_like(problem.y)
        for held in (half == 0, half == 1):
            tree = DecisionTreeClassifier(max_depth=_DEPTH).fit(Coded(X[~held], levels), problem.y[~held])
            predicted[held] = tree.predict(Coded(X[held], levels))
        return predicted

    note = _(
        "Each half of the rows is predicted by a tree of depth {depth}, grown on the other half. Columns used: {d}.",
        depth=_DEPTH,
        d=X.shape[1],
    )
    source = f"""
        from byhand.engine.folds import stratified_folds
        from byhand.engine.trees import Coded, DecisionTreeClassifier

        X, levels = X[:, :{X.shape[1]}], {literal(levels)}
        actual, predicted, half = y, np.zeros_like(y), stratified_folds(y, 2)
        for held in (half == 0, half == 1):
            tree = DecisionTreeClassifier(max_depth={_DEPTH}).fit(Coded(X[~held], levels), y[~held])
            predicted[held] = tree.predict(Coded(X[held], levels))
    """
    return Labelled(problem.y, problem.cached("tree", predict), list(problem.classes), note, source)


def _labelled(problem: Problem, settings: Settings) -> Labelled:
    return _from_column(problem, settings.predicted) if settings.predicted in problem.features else _from_tree(problem)


def _crossing(problem: Problem, settings: Settings, rows: Labelled) -> Crossing:
    """Over the classes that either column has, as in scikit-learn."""
    known = (rows.actual >= 0) & (rows.predicted >= 0)
    present = np.union1d(rows.actual[known], rows.predicted[known])
    if len(present) < 2:
        raise InputError(N_("A confusion matrix has one row and one column for each class, and at least two classes."))
    matrix = cross_count(rows.actual[known], rows.predicted[known], len(rows.names))[np.ix_(present, present)]
    names = [short(rows.names[k]) for k in present]
    if len(set(names)) < len(names):
        names = [rows.names[k] for k in present]

    def cell(i: int, j: int) -> Expr:
        which = (rows.actual == present[i]) & (rows.predicted == present[j])
        return problem.cells.count(which, _("Rows of {actual} predicted as {said}", actual=names[i], said=names[j]))

    return Crossing(matrix, cell, names, 1, settings.beta, settings.macro_f)


def scene(problem: Problem, settings: Settings) -> Scene:
    rows = _labelled(problem, settings)
    notes = [rows.note]
    if blanks := int(np.sum((rows.actual < 0) | (rows.predicted < 0))):
        notes.append(_("Rows left out for a missing cell: {n}.", n=blanks))
    return averaging(_crossing(problem, settings, rows), notes, is_typed=False)


def code(problem: Problem, settings: Settings) -> str:
    rows = _labelled(problem, settings)
    shown = "print(metrics.confusion_matrix(actual, predicted))"
    return joined(
        "from sklearn import metrics", rows.source, shown, averages_source(_crossing(problem, settings, rows))
    )


VIEW = View(
    id="labels",
    title=N_("From predictions"),
    question=N_("How does a list of predictions become a confusion matrix?"),
    needs=Needs(
        task="classification", features=None, text="codes", keep_missing=True, editable=False, max_rows=MOST_ROWS
    ),
    default_data=DataChoice("pets"),
    controls=(FromData("predicted", N_("Predictions come from"), None, predictors), MACRO_F, BETA),
    scene=scene,
    code=code,
    explanation=N_(
        "Each row falls into one cell: that of its actual class and its predicted class. Rows on the diagonal are "
        "right. Any other cell shows which class is taken for which, and that is what one number hides.\n\n"
        "The predictions are a column of your table that holds class names. If it has none, a small tree makes them, "
        "for rows that it was not grown on. Compare can send those of any model."
    ),
    methods=(TWO_COLUMNS,),
)
