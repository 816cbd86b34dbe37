"""Which columns are offered and chosen, and each one's share of the fall in impurity."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.ensembles.bagging import TreeStep
from byhand.engine.trees.impurity import shares
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import frac, operand
from byhand.lab.brevity import long_sum, short
from byhand.lab.counters import TREE
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import counted

from ...trees.common.needs import every_column
from .. import algorithms
from .controls import GROWTH, TABLE_EXAMPLE
from .fit import Forest, code, forest_of
from .working import Member

_MOST_COLUMNS = 15
_MOST_SPLITS = 14


def scene(problem: Problem, settings: Settings) -> Scene:
    forest = forest_of(problem, settings)
    each = forest.model.tree_importances()
    running = shares(each.cumsum(axis=0))
    listed = np.argsort(-running[-1], kind="stable")[:_MOST_COLUMNS]
    names = [short(problem.features[j]) for j in listed]
    rows = (len(listed) - 0.4, -0.6)
    most = min(_MOST_SPLITS, max(step.tree.n_leaves - 1 for step in forest.trees))

    def frame(m: int) -> Frame:
        step = forest.trees[m - 1]
        tree, top = step.tree, int(running[m - 1].argmax())
        x = Axis(_("share of the fall in impurity"), (0, 1.2 * running.max() or 1))
        bars = Plot(_("Importance after tree {m}", m=m), x, Axis(range=rows, ticks=names))
        values = running[m - 1, listed]
        bars.bars(
            range(len(listed)),
            values,
            MODEL,
            text=[f"{value:.2f}" for value in values],
            horizontal=True,
            marks=[f"column {j}" for j in listed],
        )
        panels = [bars, _offer_plot(step, m, most, listed, Axis(range=rows, ticks=names))]
        if len(tree) == 1:
            return Frame(panels, _("Tree {m} found nothing to split.", m=m))
        name, member = problem.features[tree.feature[0]], Member(forest, m)
        worked = [replace(member.fall(0, _("Fall in impurity at the root")), ask=True)]
        if tree.gain.any():
            share = replace(member.share(top), label=_("Share of {name} in this tree", name=problem.features[top]))
            worked += [share, _importance_line(forest, each[:m], top, running[m - 1, top])]
        caption = _(
            "The root of tree {m} was offered {k} of the {d} columns, and chose {name}.",
            m=m,
            k=step.offered.shape[1],
            d=len(problem.features),
            name=name,
        )
        return Frame(panels, caption, worked)

    notes = [_("The {k} most important columns are drawn.", k=len(listed))] * (len(listed) < len(problem.features))
    return Scene(range(1, len(forest.trees) + 1), frame, counter=TREE, layout=ABREAST, notes=notes)


def _importance_line(forest: Forest, each: Floats, column: int, result: float) -> Worked:
    grown = np.flatnonzero(each.any(axis=1))
    own = each[grown, column]
    terms = long_sum(own, lambda t: operand(own[t], partial(Member(forest, int(grown[t]) + 1).share, column)))
    numbers = frac(1, counted(len(grown), _("The trees so far that lowered the impurity."))) * terms
    return Worked(_("Its importance"), r"\frac1T \sum_t s_t", numbers, result, marks=[f"column {column}"])


def _offer_plot(step: TreeStep, m: int, most: int, listed: Ints, y: Axis) -> Plot:
    splits = np.flatnonzero(~step.tree.is_leaf)[:most]
    plot = Plot(
        _("The columns offered to tree {m}", m=m),
        Axis(_("split, from the root down"), (0.3, most + 0.7), whole=True),
        y,
    )
    at, row = np.nonzero((step.offered[splits, :, None] == listed).any(axis=1))
    plot.markers(at + 1, row, GREY, _("offered"), symbol="circle-open", size=14, under=True)
    at, row = np.nonzero(step.tree.feature[splits, None] == listed)
    plot.markers(at + 1, row, MODEL, _("chosen as the best"), size=14, under=True)
    return plot


VIEW = View(
    id="importance",
    title=N_("Feature importance"),
    question=N_("Which columns is each split offered, and which matter most?"),
    needs=every_column("either", max_rows=1000),
    default_data=TABLE_EXAMPLE,
    controls=GROWTH,
    explanation=N_(
        "Each split is offered a fresh random subset of the columns, usually $\\sqrt{d}$ of $d$ for classes, and takes "
        "the best among those. A column's **feature importance** is its share of the fall in impurity over a tree's "
        "splits, averaged over the trees: the **mean decrease in impurity**, or Gini importance.\n\nRead it with care. "
        "It is measured on the training rows, it favours columns with many distinct values, and correlated columns "
        "share the credit. **Permutation importance** on held-out rows avoids the first two faults. Neither shows a "
        "cause."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.FOREST,
)
