"""A tree on the data itself, as regions or a staircase, and notes on what a picture leaves out."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.regions import boxes, leaves_on_grid
from byhand.engine.trees.tree import Tree
from byhand.figures import DataPlot
from byhand.figures.theme import GREY, INK, MODEL, MUTED, faded
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Problem


def can_be_drawn(problem: Problem) -> bool:
    return not any(problem.levels) and len(problem.features) == (1 if problem.task == "regression" else 2)


def regions(problem: Problem, tree: Tree, names: Names, split: Bools, current: int | None = None) -> DataPlot:
    """The rectangles of the tree with these splits. The `current` node is outlined, and its cut is bold."""
    plot, drawn = DataPlot(problem, _("Regions")), tree.pruned(~split)
    plot.shade_classes(drawn.value[leaves_on_grid(drawn, plot.xs, plot.ys)], list(names.classes), smooth=False)
    box = _in_view(tree, plot.xs, plot.ys)
    # A cut is the upper edge of the left child's box, in the column that is tested.
    nodes = np.flatnonzero(split & np.isfinite(tree.threshold))
    starts, ends = box[tree.child[nodes], :, 0], box[tree.child[nodes], :, 1]
    along = np.arange(len(nodes)), tree.feature[nodes]
    starts[along] = ends[along]
    plot.segments(starts, ends, MUTED, width=1.2)
    if current is not None:
        (left, right), (bottom, top) = box[current]
        plot.line([left, right, right, left, left], [bottom, bottom, top, top, bottom], INK, width=1.5, dash="dot")
        plot.segments(starts[nodes == current], ends[nodes == current], INK, width=3.5)
    plot.points()
    return plot


def staircase(problem: Problem, tree: Tree, split: Bools, beyond: float = 0.0) -> DataPlot:
    """The leaf means of a tree on one column. `beyond` widens the view by that share of the data on each side."""
    low, high = problem.bounds[0]
    wider = np.vstack([[low - beyond * (high - low), high + beyond * (high - low)], problem.bounds[1:]])
    plot, drawn = DataPlot(replace(problem, bounds=wider), _("The fit")), tree.pruned(~split)
    if beyond:
        edges = [plot.xs[0], high], [low, plot.xs[-1]]
        plot.boxes(*edges, plot.ys[0], plot.ys[-1], faded(GREY, 0.14), _("beyond the data"))
    spans = _in_view(drawn, plot.xs)[:, 0]
    leaves = np.flatnonzero(drawn.is_leaf & (spans[:, 0] < spans[:, 1]))
    leaves = leaves[spans[leaves, 0].argsort()]
    plot.line(spans[leaves], drawn.value[leaves, 0].repeat(2), MODEL, _("leaf means"), width=3)
    plot.points()
    return plot


def undrawn(problem: Problem) -> list[str]:
    """A note on the rows that have no place in a picture."""
    n = int(np.isnan(problem.X).any(axis=1).sum())
    return [_("Rows with a blank cell, which the tree counts but the picture cannot place: {n}.", n=n)] * bool(n)


def _in_view(tree: Tree, *axes: Floats) -> Floats:
    low, high = np.array([[axis[0], axis[-1]] for axis in axes]).T[..., None]
    return boxes(tree, len(axes)).clip(low, high)
