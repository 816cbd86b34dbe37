"""What the ways of pruning CART have in common: the errors, their curves, and where the panels go."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Bools
from byhand.engine.trees.tree import Tree
from byhand.engine.trees.walk import Losses, walk
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MODEL, MUTED
from byhand.figures.trees import Names
from byhand.i18n import _, fmt
from byhand.lab import Panel, Problem

from ..common.pictures import can_be_drawn, regions, staircase

TREE_SIZE = (560, 480)


def losses(problem: Problem, tree: Tree, names: Names) -> tuple[Losses, Losses]:
    """On the training rows and on the held-out rows."""
    classes = np.array(list(names.classes)) if names.classes else None
    training = Losses.of(tree, walk(tree, problem.X), problem.y, classes)
    return training, Losses.of(tree, walk(tree, problem.X_test), problem.y_test, classes)


def error_curves(problem: Problem, x: Axis, at: ArrayLike, errors: Mapping[str, ArrayLike]) -> Plot:
    """`errors` has "training", and may have "held out" and "folds"."""
    styles = {  # blue and orange are the classes' on this screen
        "training": (MUTED, _("training")),
        "held out": (INK, _("held out")),
        "folds": (MODEL, _("cross-validation")),
    }
    title = _("mean squared error") if problem.task == "regression" else _("error rate")
    plot = Plot(_("Error curves"), x, Axis.over(title, [0], *errors.values()))
    for key, values in errors.items():
        plot.line(at, values, *styles[key], dash="dash" if key == "training" else "solid")
    return plot


def log_axis(title: str, values: ArrayLike) -> Axis:
    """With ticks at 1, 2, 5, 10, …, or at the powers of ten alone where those would crowd."""
    axis = Axis.over(title, values, log=True)
    low, high = np.log10(axis.range or (1, 10))
    leads = (1, 2, 5) if high - low < 3.2 else (1,)
    ticks = [float(f"{lead}e{power}") for power in range(int(low) - 1, int(high) + 1) for lead in leads]
    return replace(axis, ticks={tick: fmt(tick) for tick in ticks})


def mark(plot: Plot, x: float) -> Plot:
    plot.vline(x, MUTED, dash="dot")
    return plot


def with_fit(problem: Problem, tree: Tree, names: Names, split: Bools, *panels: Plot) -> list[Panel]:
    """The tree and the curves, and the fit on the data where it can be drawn."""
    if not can_be_drawn(problem):
        return list(panels)
    fit = regions(problem, tree, names, split) if names.classes else staircase(problem, tree, split)
    fit.held_out()
    return [*panels, fit]
