"""What the ways of pruning CART have in common: the errors, their curves, and where the panels go."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Bools
from engine.trees.tree import Tree
from engine.trees.walk import Losses, walk
from figures import Axis, Plot
from figures.theme import GREEN, HELD_OUT, INK, TRAINING
from figures.trees import Names
from i18n import _
from lab import Panel, Problem

from ..pictures import can_be_drawn, regions, staircase


def losses(problem: Problem, tree: Tree, names: Names) -> tuple[Losses, Losses]:
    """On the training rows and on the held-out rows."""
    classes = np.array(list(names.classes)) if names.classes else None
    training = Losses.of(tree, walk(tree, problem.X), problem.y, classes)
    return training, Losses.of(tree, walk(tree, problem.X_test), problem.y_test, classes)


def error_curves(problem: Problem, x: Axis, at: ArrayLike, errors: Mapping[str, ArrayLike]) -> Plot:
    """`errors` has "training", and may have "held out" and "folds"."""
    styles = {
        "training": (TRAINING, _("training")),
        "held out": (HELD_OUT, _("held out")),
        "folds": (GREEN, _("cross-validation")),
    }
    title = _("mean squared error") if problem.task == "regression" else _("error rate")
    plot = Plot("", x, Axis.over(title, [0], *errors.values()))
    for key, values in errors.items():
        plot.line(at, values, *styles[key])
    return plot


def mark(plot: Plot, x: float) -> Plot:
    plot.vline(x, INK, dash="dot")
    return plot


def tree_size(problem: Problem) -> tuple[int, int]:
    return 560 if can_be_drawn(problem) else 1000, 305


def with_fit(problem: Problem, tree: Tree, names: Names, split: Bools, *panels: Plot) -> list[Panel]:
    """The tree and the curves, and the fit on the data where it can be drawn."""
    if not can_be_drawn(problem):
        return list(panels)
    fit = regions(problem, tree, names, split) if names.classes else staircase(problem, tree, split)
    fit.held_out()
    return [*panels, fit]


def layout(problem: Problem) -> str:
    return "/".join(["ccccaaaaa" if can_be_drawn(problem) else "aaaaaaaaa"] * 3 + ["bbbbwwwww"] * 2)
