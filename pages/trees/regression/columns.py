"""A regression tree on every column, text too, with each column's best split at every node."""

from functools import partial

from byhand.figures.trees import BRANCH, TreePlot, unopened
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Method, Problem, Scene, Settings, Sheet, View
from byhand.lab.layouts import WIDE

from .. import algorithms
from ..common.cart import (
    ONE_LEVEL,
    Cuts,
    best_splits_title,
    column_marks,
    cuts_at,
    grown,
    nodes_of,
    split_counter,
    view,
    which_split,
)
from ..common.case import CASE, NAMED, Followed, NewCase
from ..common.needs import every_column
from ..common.nodes import Nodes
from .fitting import LEAD, LIMITS, PARAMETERS, caption, code, lines, outline

METHOD = Method(
    id="regression-tree",
    title=N_("CART for a number"),
    hint=N_("Type a table whose last column is the number to predict. You can add a depth and a new case."),
    example=N_("x: 1 2 3 4 5 6\ny: 2 3 3 7 8 10\ndepth = 2\nnew = 4.2"),
    settings={"max_depth": 2},
    asks=("max_depth", "case", "min_samples_leaf", "one_level"),
    named=NAMED,
)


def scene(problem: Problem, settings: Settings) -> Scene:
    model, order = grown(problem, settings, *PARAMETERS)
    nodes = nodes_of(problem, model)
    tree, names, case = nodes.tree, nodes.names, Followed(nodes, NewCase.typed(problem, settings.case))

    def frame(step: int) -> Frame:
        split, current = view(order, step, len(tree))
        node = current or 0
        cuts = cuts_at(model, problem.X, node) if step else []
        title = _("The tree, with the new case's path lit") if case else _("The tree")
        picture = TreePlot(
            tree,
            names,
            title,
            size=(1070, 300),
            split=split,
            opened=settings.branch,
            current=current,
            lit=case.ends(split),
        )
        pick = None
        if current is not None:
            prompt = _("Which split leaves the least squared error for {rows}?", rows=names.where(tree, node, most=3))
            gains = {names.condition(c.best_left(tree, node)): c.best_gain / (tree.gain[node] or 1) for c in cuts}
            pick = which_split(prompt, gains)
        worked = [*lines(nodes, current, step), *case.lines(split)]
        return Frame([picture, _best_of_each(nodes, node, cuts)], caption(tree, names, current, split), worked, pick)

    return Scene(
        range(len(order) + 1 + bool(order)),
        frame,
        lead=min(LEAD, len(order)),
        counter=split_counter(len(order)),
        layout=WIDE,
        notes=unopened(settings.branch, range(len(tree))),
        outline=partial(outline, nodes, case),
    )


def _best_of_each(nodes: Nodes, node: int, cuts: list[Cuts]) -> Sheet:
    tree, names = nodes.tree, nodes.names
    rows = [
        [names.features[c.column], names.test(c.best_left(tree, node)), c.remainder[c.found.best] * tree.weight[node]]
        for c in cuts
    ]
    return Sheet(
        best_splits_title(tree, names, node),
        [_("column"), _("goes left"), _("squared error")],
        rows,
        highlight=[i for i, c in enumerate(cuts) if c.column == tree.feature[node]],
        marks=column_marks(c.column for c in cuts),
    )


VIEW = View(
    id="columns",
    title=N_("Every column, text too"),
    question=N_("Which column and threshold leave the least squared error at each node?"),
    needs=every_column("regression", max_rows=3000),
    default_data=DataChoice("penguins"),
    controls=(*LIMITS, CASE, ONE_LEVEL, BRANCH),
    explanation=N_(
        "The pair that leaves the least **squared error** about the two sides' means, over that node's own rows. A "
        "**regression tree** (CART) finds each column's best threshold, or for text its best subset of values, and "
        "takes the best of those. That is the same as the largest fall in variance.\n\nEach leaf predicts the mean of "
        "its rows, which is the constant with the least squared error. Leaves run from blue for a low mean to orange "
        "for a high one, and n counts their rows."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.CART,
    methods=(METHOD,),
)
