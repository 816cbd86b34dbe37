"""A regression tree on one column: the squared error of each threshold, and the staircase of leaf means."""

from functools import partial

import numpy as np

from byhand.engine.trees.tree import Tree
from byhand.figures import DataPlot
from byhand.figures.theme import ERROR, INK
from byhand.figures.trees import BRANCH, TreePlot, unopened
from byhand.figures.trees.margins import Margin
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Needs, Problem, Scene, Settings, Try, View, probe_control

from .. import algorithms
from ..common.cart import Cuts, cuts_at, grown, nodes_of, split_counter, view, which_split
from ..common.case import Followed, NewCase
from ..common.pictures import staircase, undrawn
from .fitting import LEAD, LIMITS, PARAMETERS, caption, code, lines, outline, squared_errors

BOOK = "lihang-boosting"
_BEYOND = 0.15
_MOST_LABELS = 12
_MARGIN = 0.4  # of the data's height
# These are times the squared error with no split.
_HEADROOM = 1.4
_LIFT = 0.08  # of a label over its mark


def scene(problem: Problem, settings: Settings) -> Scene:
    model, order = grown(problem, settings, *PARAMETERS)
    nodes = nodes_of(problem, model)
    tree, names = nodes.tree, nodes.names
    probe = problem.probe(settings.probe, problem.bounds[:1] @ [-0.12, 1.12])
    path = tree.decision_path(probe)

    def frame(step: int) -> Frame:
        split, current = view(order, step, len(tree))
        leaf, node = next(n for n in path if not split[n]), current or 0
        cuts = cuts_at(model, problem.X, node)[0] if step else None
        fit = staircase(problem, tree, split, _BEYOND)
        if current is not None:
            _mark_split(fit, tree, node)
        _draw_errors(fit, tree, node, cuts)
        fit.probe(probe, tree.value[leaf, 0])
        title = _("The tree, with the probe's path lit")
        picture = TreePlot(
            tree, names, title, size=(490, 280), split=split, opened=settings.branch, current=current, lit=leaf
        )
        worked = [*lines(nodes, current, step), nodes.prediction_line(leaf, _("The probe's leaf"))]
        pick = (
            None
            if cuts is None or current is None
            else which_split(
                _("Which split leaves the least squared error for {rows}?", rows=names.where(tree, node)),
                {names.condition(cuts.left(i)): cuts.found.gain[i] / (cuts.best_gain or 1) for i in _offered(cuts)},
            )
        )
        return Frame([fit, picture], caption(tree, names, current, split), worked, pick)

    notes = undrawn(problem) + unopened(settings.branch, range(len(tree)))
    if problem.dataset == BOOK:
        notes.append(_("The book rounds on the way: it prints 12.07 and 8.36 for 12.083 and 8.366."))
    solution = partial(outline, nodes, Followed(nodes, NewCase.at(probe)))
    return Scene(
        range(len(order) + 1 + bool(order)),
        frame,
        lead=min(LEAD, len(order)),
        counter=split_counter(len(order)),
        notes=notes,
        outline=solution,
    )


def _mark_split(plot: DataPlot, tree: Tree, node: int) -> None:
    """The new threshold, and the residuals that it leaves in its node."""
    problem = plot.problem
    rows = np.intersect1d(tree.rows_at(problem.X, node), problem.shown[:: 1 + len(problem.shown) // 300])
    x, means = problem.X[rows, 0], tree.value[tree.child[node] + (problem.X[rows, 0] > tree.threshold[node]), 0]
    plot.lines(x[:, None], np.column_stack([problem.y[rows], means]), ERROR, _("residuals"), width=1, opacity=0.6)
    plot.vline(tree.threshold[node], INK)


def _draw_errors(plot: DataPlot, tree: Tree, node: int, cuts: Cuts | None) -> None:
    """Above the data, so that the lowest point stands in line with the threshold."""
    before = squared_errors(tree)[node]
    margin = Margin.added_to(plot, 0, _HEADROOM * before or 1, _MARGIN)
    if not cuts:
        return
    at, errors = cuts.found.thresholds.clip(max=plot.problem.bounds[0, 1]), cuts.remainder * tree.weight[node]
    plot.line(*margin.xy(at, errors), INK, _("squared error of each threshold"), width=1.8)
    labelled = np.array([cuts.found.best])
    if len(cuts) <= _MOST_LABELS and np.diff(at).min(initial=np.inf) > np.ptp(plot.xs) / 15:
        labelled = np.arange(len(cuts))
        plot.markers(*margin.xy(at, errors), INK, size=6)
    places = margin.xy(at[labelled], errors[labelled] + _LIFT * before)
    plot.text(*places, [fmt(error) for error in errors[labelled]], size=12.5, position="top center")
    plot.markers(*margin.xy(at[cuts.found.best], errors[cuts.found.best]), INK, symbol="star", size=15)


def _offered(cuts: Cuts) -> list[int]:
    return sorted({cuts.found.best, *np.linspace(0, len(cuts) - 1, 5).round().astype(int).tolist()})


VIEW = View(
    id="staircase",
    title=N_("One numeric column"),
    question=N_("How does a tree predict a number, and what does it say beyond the data?"),
    needs=Needs(task="regression", features=1, keep_missing=True),
    default_data=DataChoice("sine"),
    controls=(*LIMITS, probe_control(), BRANCH),
    tries=(
        Try(
            N_("Li Hang's ten points"),
            N_("Of the nine thresholds, 6.5 leaves the least squared error, 1.93. The leaf means are 6.24 and 8.91."),
            {"max_depth": 1},
            data=DataChoice(BOOK),
        ),
        Try(
            N_("A trend that stops"),
            N_("The data keeps rising, but beyond the last point the tree repeats its last leaf's mean."),
            data=DataChoice("line", n=60, noise=0.1),
        ),
        Try(
            N_("A step for every point"),
            N_("With a leaf for each row the squared error is 0: the tree has learnt the noise."),
            {"max_depth": 30},
            data=DataChoice("sine", n=40),
        ),
    ),
    explanation=N_(
        "It predicts the mean of the training rows in a leaf, so the fit is a staircase, and beyond the data it stays "
        "flat. To split a node, a **regression tree** (CART) tries every midpoint, takes the mean on each side, and "
        "keeps the threshold that leaves the least **squared error**: the lowest point of the curve above the "
        "data.\n\nMore depth gives narrower steps, which follow first the shape and then the noise. A tree cannot "
        "**extrapolate**: it never predicts above the largest target or below the smallest."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.CART,
    paper=Try("", "", {"max_depth": 2}, data=DataChoice("paper-line")),
)
