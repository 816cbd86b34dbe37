"""Each tree beside the residuals that it was fitted to, and the sum so far."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.ensembles.tree_sum import TreeSum
from byhand.figures import Axis, Plot, shading
from byhand.figures.ensembles import SumPlot
from byhand.figures.theme import ERROR, GREEN, GREY, MUTED, faded, ramp
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, probe_control
from byhand.lab.counters import ROUND

from .. import algorithms
from ..boosting_solution import outline
from ..case import at_probe, place
from ..common import FEW_ROWS, probe_of
from ..needs import drawn_needs
from .controls import CONTROLS
from .fit import Fit, code, fit, parameters
from .working import Working

_CLEAREST = 2  # the first round with a sum before it, while the residuals still have a shape
_MOST_LABELLED = 4  # leaves
_LEAST_LABELLED_WIDTH = 0.12  # of the picture
_BOOK = {"learning_rate": 1, "max_depth": 1, "subsample": 1, "loss": "squared_error", "init": "zero"}


def scene(problem: Problem, settings: Settings) -> Scene:
    chosen = parameters(settings)
    fitted = fit(problem, chosen)
    probe = probe_of(problem, settings)
    working, point = Working(fitted), at_probe(problem, probe)
    row = problem.nearest_row(probe)
    k = fitted.output_for(row)
    extents = [(-step.g[k].max(), -step.g[k].min()) for step in fitted.rounds]

    def frame(m: int) -> Frame:
        # From zero, the first residuals are the targets themselves, and would flatten all the later ones.
        extent = np.array(extents[1:] if chosen["init"] and m > 1 else extents)
        panels = [_residual_plot(fitted, m, k, row, extent), fitted.sum_plot(m, probe), fitted.loss_plot(m)]
        if m == 0:
            caption = _(
                "Before any tree, every row gets the same score. The training loss is {loss}.", loss=fitted.training[0]
            )
            start = replace(working.start(k), ask=chosen["loss"] == "squared_error" and not chosen["init"])
            return Frame(panels, caption, [start, working.residual(1, k, row)])
        label = _("The probe's leaf")
        if len(problem.y) <= FEW_ROWS:
            label = _("Leaf of tree {m} at {place}", m=m, place=place(problem, [*map(fmt, probe)]))
        leaf = replace(working.leaf(m, working.leaf_of(m, k, point)), label=label, ask=True)
        worked = [working.residual(m, k, row), leaf, *working.prediction(m, k, point)]
        if chosen["loss"] == "squared_error" and len(problem.y) <= FEW_ROWS:
            worked.append(working.loss(m))
        return Frame(panels, fitted.loss_caption(m), worked)

    notes = []
    if problem.dataset == "lihang-boosting" and _BOOK.items() <= chosen.items():
        notes.append(
            _(
                "The book rounds the residuals to 2 decimals in each round, so it prints 0.79, 0.47 and 0.30 for "
                "0.8007, 0.478 and 0.3056."
            )
        )
    if problem.classes and fitted.training.max() > 2 * fitted.training[0]:
        notes.append(_("The loss runs away: where Σp(1 − p) in a leaf is near 0, its step overshoots. Lower η."))
    if len(fitted.rounds[0].g) > 1:
        notes.append(
            _(
                "Each round fits one tree for each class. The one shown is for {name}, the class nearest the probe.",
                name=fitted.class_of(k),
            )
        )
    return Scene(
        range(len(fitted.rounds) + 1),
        frame,
        lead=min(_CLEAREST, len(fitted.rounds)),
        counter=ROUND,
        notes=notes,
        outline=partial(outline, working, point),
    )


def _residual_plot(fitted: Fit, m: int, k: int, row: int, extent: Floats) -> Plot:
    """What tree m was fitted to, and that fit. Before the first tree, what it will be fitted to."""
    problem, step = fitted.problem, fitted.rounds[max(m - 1, 0)]
    residuals, tree, outputs = -step.g[k], step.tree, len(step.g)
    measure = _("residual") if fitted.model.loss == "squared_error" else _("pseudo-residual")
    title = _("Tree {m} fits the residuals", m=m) if m else _("The residuals of the start")
    if fitted.model.loss != "squared_error":
        title = _("Tree {m} fits the negative gradients", m=m) if m else _("The negative gradients at the start")
    plot = SumPlot(problem, title)
    fit_of_tree = plot.values(
        TreeSum(tree, tree.totals[:, 1:] / tree.totals[:, :1], np.zeros(outputs), outputs), slice(1)
    )
    shown, size = problem.shown, plot.point_size
    used = np.isin(shown, step.rows) | (m == 0)
    if not plot.flat:
        reach = float(np.abs(extent).max()) or 1
        plot.editable = None
        if m:
            plot.paint(shading.value_image(fit_of_tree[..., k], -reach, reach), plot.xs, plot.ys, smooth=False)
            plot.cuts(tree, k)
        plot.markers([], [], ramp([1], -1, 1)[0], _("{measure} above 0", measure=measure), under=True)
        plot.markers([], [], ramp([-1], -1, 1)[0], _("below 0"), under=True)
        sizes, colors = (
            3 + 1.3 * size * np.sqrt(np.abs(residuals[shown]) / reach),
            ramp(np.sign(residuals[shown]), -1, 1),
        )
        plot.markers(
            plot.xy[shown, 0], plot.xy[shown, 1], colors, size=sizes, opacity=np.where(used, 0.9, 0.2), under=True
        )
        plot.mark(problem.rows[shown], *plot.xy[shown].T)
        plot.ring([row])
        return plot
    flat, x = Plot(title, plot.x, Axis.over(measure, 0, extent, extent.max() + 0.1 * np.ptp(extent))), problem.X[:, 0]
    flat.hline(0)
    flat.mark(problem.rows[shown], x[shown], residuals[shown])
    if len(shown) <= 300:
        flat.lines(x[shown[used], None], np.outer(residuals[shown[used]], [0, 1]), faded(ERROR, 0.3), width=1)
    flat.markers(x[shown[used]], residuals[shown[used]], ERROR, measure, size=size - 1, opacity=0.8, under=True)
    if not used.all():
        left = shown[~used]
        flat.markers(x[left], residuals[left], GREY, _("not sampled"), symbol="circle-open", size=size - 2, under=True)
    if m:
        flat.line(plot.xs, fit_of_tree[0, :, k], GREEN, _("tree {m}", m=m), width=3.5, shape="hvh")
        _label_leaves(flat, plot.xs, fit_of_tree[0, :, k])
    flat.markers(
        x[row], residuals[row], MUTED, _("the row that is worked"), symbol="circle-open", size=size + 8, under=True
    )
    return flat


def _label_leaves(plot: Plot, xs: Floats, heights: Floats) -> None:
    """Above each wide step of the tree, its height: the mean of the residuals there."""
    steps = np.split(np.arange(len(xs)), np.flatnonzero(np.diff(heights)) + 1)
    wide = [step for step in steps if len(step) >= _LEAST_LABELLED_WIDTH * len(xs)]
    if len(steps) > _MOST_LABELLED or not wide:
        return
    assert plot.y.range
    plot.lines(xs[[step[0] for step in steps[1:]], None], plot.y.range, faded(GREEN, 0.5), width=1, dash="dot")
    texts = [_("mean\n{value}", value=fmt(heights[step[0]])) for step in wide]
    top = np.full(len(wide), np.interp(0.99, [0, 1], plot.y.range))
    plot.text([xs[step].mean() for step in wide], top, texts, GREEN, size=14, position="bottom center")


VIEW = View(
    id="fits",
    title=N_("Fitting residuals"),
    question=N_("Why does each new tree fit the residuals?"),
    needs=drawn_needs("either"),
    default_data=DataChoice("sine"),
    controls=(*CONTROLS, probe_control()),
    tries=(
        Try(
            N_("Overfit it"),
            N_("The training loss falls to almost 0, while the held-out loss is lowest within the first ten rounds."),
            {"n_estimators": 100, "learning_rate": 1.0},
        ),
        Try(
            N_("Li Hang's example 8.2"),
            N_("Six stumps, started from zero, bring the sum of squared residuals from 1.93 down to 0.17."),
            {"n_estimators": 6, "learning_rate": 1.0, "max_depth": 1, "init": "zero"},
            data=DataChoice("lihang-boosting"),
        ),
        Try(
            N_("Only the sign counts"),
            N_("With absolute error, every pseudo-residual is +1 or −1, however far off the row is."),
            {"loss": "absolute_error"},
            step=2,
        ),
        Try(
            N_("Boost the log odds"),
            N_("For classes the trees fit y − p. The rows that the sum still gets wrong are the largest marks."),
            {"learning_rate": 0.5},
            data=DataChoice("moons"),
            step=4,
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.GBDT,
    explanation=N_(
        "Because the **residual** $y - F$ is what the sum still has to add. For the squared error it is also the "
        "**negative gradient** of the loss, so adding a tree that fits it is a step of gradient descent. That is "
        "**gradient boosting**, or GBDT.\n\n"
        "Start from the best constant, here the mean. Fit a small regression tree to the residuals, shrink it by the "
        "**learning rate** $\\eta$, add it, and repeat. Other losses have other **pseudo-residuals**: the sign of $y - "
        "F$ for the absolute error, and $y - p$ for the log loss. Too many rounds fit the noise, so watch the held-out "
        "loss."
    ),
    paper=Try(
        "",
        N_(
            "Each tree cuts x once, where the squared error of the residuals r = y − F is least "
            "(in a tie, at the lowest x). A leaf holds the mean r of its n rows, and F gains η times that."
        ),
        {"n_estimators": 3, "learning_rate": 0.5, "max_depth": 1},
        data=DataChoice("paper-line"),
    ),
)
