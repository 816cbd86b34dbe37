"""A tree on two numeric columns, with its rectangles and the gain of every threshold."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.tree import Tree
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MODEL, MUTED
from byhand.figures.trees import BRANCH
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Needs, Panel, Problem, Scene, Settings, Try, View, probe_control
from byhand.lab.layouts import BESIDE

from ..common.cart import CRITERION, Cuts
from ..common.pictures import regions, undrawn
from .growth import MAX_DEPTH, MIN_SAMPLES_LEAF, Stage, code, growing

_MOST_DOTS = 30


def scene(problem: Problem, settings: Settings) -> Scene:
    probe = problem.probe(settings.probe, problem.bounds[:2] @ [0.42, 0.58])

    def panels(stage: Stage) -> list[Panel]:
        picture = regions(problem, stage.tree, stage.names, stage.split, stage.current)
        picture.probe(probe)
        curves = [_gain_curve(problem, stage.tree, stage.node, stage.cuts, column) for column in range(2)]
        return [picture, stage.diagram, *curves]

    title = _("The tree, with the probe's path lit")
    return growing(
        problem, settings, probe, panels, diagram_width=560, layout=BESIDE, title=title, notes=undrawn(problem)
    )


def _gain_curve(problem: Problem, tree: Tree, node: int, cuts: list[Cuts], column: int) -> Plot:
    """Both columns share a y axis. It holds still from step to step, unless a node's gains would be too flat to see."""
    top, most = 1.2 * (float(tree.gain.max()) or 1), max((c.best_gain for c in cuts), default=0)
    if most > 1e-9 * top:
        top /= 8.0 ** np.floor(np.log(top / most / 1.1) / np.log(8))
    x, y = Axis.over(problem.features[column], problem.bounds[column]), Axis("" if column else _("gain"), (0, top))
    plot = Plot(_("Gain of each threshold"), x, y)
    for own in (c for c in cuts if c.column == column):
        won, best = tree.feature[node] == column, own.found.best
        at: Floats = own.found.thresholds.clip(max=problem.bounds[column, 1])
        plot.line(at, own.found.gain, MODEL if won else MUTED, width=2)
        if len(own) <= _MOST_DOTS:
            plot.markers(at, own.found.gain, MODEL if won else MUTED, size=5, under=True)
        plot.markers(at[best], own.best_gain, INK if won else MUTED, symbol="star", size=14 if won else 9)
    return plot


VIEW = View(
    id="regions",
    title=N_("Two numeric columns"),
    question=N_("How does a tree cut up the data, one question at a time?"),
    needs=Needs(task="classification", keep_missing=True),
    default_data=DataChoice("moons"),
    controls=(CRITERION, MAX_DEPTH, MIN_SAMPLES_LEAF, probe_control(), BRANCH),
    tries=(
        Try(
            N_("One question finds setosa"),
            N_("The first split leaves a pure leaf of 50 setosa. Both columns gain 1/3, and the first wins the tie."),
            data=DataChoice("iris"),
            step=1,
        ),
        Try(
            N_("Greed is blind to XOR"),
            N_("No first split gains even 0.03, so the tree misses the cross that two levels could draw."),
            {"max_depth": 2},
            data=DataChoice("xor"),
        ),
        Try(
            N_("Grow until pure"),
            N_("Every training row ends up right, at the price of leaves that hold a single row."),
            {"max_depth": 30},
        ),
    ),
    scene=scene,
    code=code,
    paper=Try("", "", data=DataChoice("paper-points", n=10, noise=0.45)),
)
