"""Which columns are offered and chosen, and each one's share of the fall in impurity."""

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.ensembles.bagging import TreeStep
from byhand.engine.trees.impurity import shares
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.brevity import long_sum, short

from ..common import table_needs
from .controls import GROWTH, TABLE_EXAMPLE
from .fit import code, forest_of

_MOST_COLUMNS = 15
_MOST_SPLITS = 14


def scene(problem: Problem, settings: Settings) -> Scene:
    forest = forest_of(problem, settings)
    each = forest.model.tree_importances()
    running = shares(each.cumsum(axis=0))
    listed = np.argsort(-running[-1], kind="stable")[:_MOST_COLUMNS]
    names = [short(problem.features[j]) for j in listed]
    rows = (len(listed) - 0.4, -0.6)

    def frame(m: int) -> Frame:
        step = forest.trees[m - 1]
        tree, top = step.tree, int(running[m - 1].argmax())
        x = Axis(_("share of the fall in impurity"), (0, 1.2 * running.max() or 1))
        bars = Plot(_("Importance after tree {m}", m=m), x, Axis(range=rows, ticks=names))
        values = running[m - 1, listed]
        bars.bars(range(len(listed)), values, MODEL, text=[f"{value:.2f}" for value in values], horizontal=True)
        panels = [_offer_plot(step, m, listed, Axis(range=rows, ticks=names)), bars]
        if len(tree) == 1:
            return Frame(panels, _("Tree {m} found nothing to split.", m=m), layout="ab")
        name, fall, grown = problem.features[tree.feature[0]], tree.weight * tree.gain, each[:m].any(axis=1)
        children = [frac(round(tree.weight[c]), round(tree.weight[0])) * tree.impurity[c] for c in (1, 2)]
        worked = [
            Worked(
                _("Fall in impurity at the root"),
                r"\Delta I = I - \frac{n_L}{n} I_L - \frac{n_R}{n} I_R",
                tree.impurity[0] - children[0] - children[1],
                tree.gain[0],
                ask=True,
            )
        ]
        if fall.any():
            mine = frac(long_sum(fall[tree.feature == top]), fall.sum())
            worked.append(
                Worked(
                    _("Share of {name} in this tree", name=problem.features[top]),
                    r"s_t = \frac{\sum_{\text{@own}} n\,\Delta I}{\sum n\,\Delta I}",
                    mine,
                    each[m - 1, top],
                    names={"own": _("its splits")},
                )
            )
            worked.append(
                Worked(
                    _("Its importance"),
                    r"\frac1T \sum_t s_t",
                    frac(1, int(grown.sum())) * long_sum(each[:m][grown, top]),
                    running[m - 1, top],
                )
            )
        caption = _(
            "The root of tree {m} was offered {k} of the {d} columns, and chose {name}.",
            m=m,
            k=step.offered.shape[1],
            d=len(problem.features),
            name=name,
        )
        return Frame(panels, caption, worked)

    notes = [_("The {k} most important columns are drawn.", k=len(listed))] * (len(listed) < len(problem.features))
    return Scene(range(1, len(forest.trees) + 1), frame, layout="aaaabbb/" * 5 + "wwwwwww/wwwwwww", notes=notes)


def _offer_plot(step: TreeStep, m: int, listed: Ints, y: Axis) -> Plot:
    splits = np.flatnonzero(~step.tree.is_leaf)[:_MOST_SPLITS]
    plot = Plot(
        _("The columns offered to tree {m}", m=m), Axis(_("split, from the root down"), (0.3, _MOST_SPLITS + 0.7)), y
    )
    at, row = np.nonzero((step.offered[splits, :, None] == listed).any(axis=1))
    plot.markers(at + 1, row, GREY, _("offered"), symbol="circle-open", size=14, under=True)
    at, row = np.nonzero(step.tree.feature[splits, None] == listed)
    plot.markers(at + 1, row, MODEL, _("chosen as the best"), size=14, under=True)
    return plot


VIEW = View(
    id="importance",
    title=N_("Columns and importance"),
    question=N_("Which columns is each split offered, and which matter most?"),
    needs=table_needs(1000, holdout=False),
    default_data=TABLE_EXAMPLE,
    controls=GROWTH,
    scene=scene,
    code=code,
)
