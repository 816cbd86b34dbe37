"""A tree on every column, text too, with each column's best split at every node."""

import numpy as np

from byhand.engine.trees.tree import Tree
from byhand.figures.trees import BRANCH, Names
from byhand.i18n import N_, _
from byhand.lab import Count, DataChoice, Method, Panel, Problem, Scene, Settings, Sheet, View
from byhand.lab.layouts import WIDE

from .. import algorithms
from ..common.cart import CRITERION, ONE_LEVEL, Cuts, best_splits_title, column_marks, grown, nodes_of
from ..common.case import CASE, NAMED, Followed, NewCase
from ..common.needs import every_column
from .growth import MAX_DEPTH, MIN_SAMPLES_LEAF, PARAMETERS, Stage, code, growing

METHOD = Method(
    id="cart",
    title=N_("CART for classes"),
    hint=N_("Type a table whose last column is the class. You can add a new case."),
    example=N_(
        "home, status, income, default\nyes, single, 125, no\nno, married, 100, no\nno, single, 70, no\n"
        "yes, married, 120, no\nno, divorced, 95, yes\nno, married, 60, no\nno, single, 85, yes\n"
        "new = no, single, 90"
    ),
    settings={"max_depth": 30, "one_level": True},
    asks=("case", "criterion", "one_level", "max_depth", "min_samples_leaf"),
    named=NAMED | {"criterion": ("impurity", "准则")},
)


def scene(problem: Problem, settings: Settings) -> Scene:
    row = np.abs(problem.rows + 1 - settings.row).argmin()
    probe = problem.X[row]
    model = grown(problem, settings, *PARAMETERS)[0]
    nodes = nodes_of(problem, model)
    names, case = nodes.names, Followed(nodes, NewCase.typed(problem, settings.case))
    tested = dict.fromkeys(model.tree_.feature[model.tree_.decision_path(probe)[:-1]])
    asked = [f"{names.features[j]} = {names.cell(j, probe[j])}" for j in tested]
    title = _("The tree, with the path of row {row} lit: {cells}", row=problem.cells.name(row), cells=asked[:4])
    if case or not asked:
        title = _("The tree, with the new case's path lit") if case else _("The tree")
    return growing(problem, settings, probe, _panels, lead=2, size=(1070, 300), layout=WIDE, title=title, case=case)


def _panels(stage: Stage) -> list[Panel]:
    return [stage.diagram, _best_of_each(stage.tree, stage.names, stage.node, stage.cuts)]


def _best_of_each(tree: Tree, names: Names, node: int, cuts: list[Cuts]) -> Sheet:
    rows = [[names.features[c.column], names.test(c.best_left(tree, node)), c.best_gain] for c in cuts]
    chosen = [i for i, c in enumerate(cuts) if c.column == tree.feature[node]]
    header, marks = [_("column"), _("goes left"), _("gain")], column_marks(c.column for c in cuts)
    return Sheet(best_splits_title(tree, names, node), header, rows, highlight=chosen, marks=marks)


VIEW = View(
    id="columns",
    title=N_("Every column, text too"),
    question=N_("Which column does the tree split on at each node?"),
    needs=every_column("classification", max_rows=3000),
    default_data=DataChoice("penguins"),
    controls=(
        CRITERION,
        MAX_DEPTH,
        Count("row", N_("The row to use as probe"), 1, 1, 1000, on_data=True),
        CASE,
        ONE_LEVEL,
        MIN_SAMPLES_LEAF,
        BRANCH,
    ),
    explanation=N_(
        "On the column whose best split has the highest **gain** among that node's own rows. **CART** finds each "
        "column's best threshold, or for text its best subset of values, and compares the winners. It searches afresh "
        "at every node, so a column can come back further down.\n\nRows with a **missing value** go together to the "
        "side that gains more, and that branch says “or blank”. The counts in a box follow the legend's order. Where a "
        "label is cut short, click it to read all of it."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.CART,
    methods=(METHOD,),
)
