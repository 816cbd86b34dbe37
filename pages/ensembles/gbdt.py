"""Gradient boosting: each small tree is fitted to what the sum so far gets wrong."""

from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.ensembles import GradientBoostingClassifier, GradientBoostingRegressor
from byhand.engine.ensembles.boosting import BoostStep
from byhand.engine.ensembles.gbdt import GradientBoosting
from byhand.engine.ensembles.tree_sum import TreeSum
from byhand.figures import Axis, Plot, shading
from byhand.figures.ensembles import SumPlot
from byhand.figures.theme import ERROR, GREEN, GREY, MUTED, faded, ramp
from byhand.i18n import N_, _
from byhand.lab import (
    Choice,
    Count,
    DataChoice,
    Frame,
    Lab,
    LogScale,
    Number,
    Problem,
    Scene,
    Settings,
    Try,
    View,
    Worked,
    probe_control,
)
from byhand.lab.arithmetic import frac, ln, num, sign
from byhand.lab.brevity import long_sum
from byhand.lab.script import arguments, joined

from .common import FEW_ROWS, Boosted, drawn_needs, loss_script, picked, place, probe_of

Fit = Boosted[GradientBoosting, BoostStep]
_BOOK = {"learning_rate": 1, "max_depth": 1, "subsample": 1, "loss": "squared_error", "init": "zero"}


def parameters(settings: Settings) -> dict[str, Any]:
    chosen = picked(settings, "n_estimators", "learning_rate", "max_depth", "subsample")
    chosen["loss"] = settings.loss if settings.task == "regression" else "log_loss"
    return chosen | {"init": "zero" if settings.init == "zero" else None, "random_state": 0}


def fit(problem: Problem, chosen: dict[str, Any]) -> Fit:
    model = (GradientBoostingRegressor if problem.task == "regression" else GradientBoostingClassifier)(**chosen)
    return Boosted.of(problem, model, model.steps(problem.X, problem.y))


def scene(problem: Problem, settings: Settings) -> Scene:
    chosen = parameters(settings)
    fitted = problem.cached(("gbdt", *chosen.values()), lambda: fit(problem, chosen))
    probe = probe_of(problem, settings)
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
            return Frame(panels, caption, [_start_line(fitted, k), _residual_line(fitted, 1, k, row)])
        worked = [_residual_line(fitted, m, k, row), _leaf_line(fitted, m, k, probe), *fitted.probe_lines(m, probe)]
        if chosen["loss"] == "squared_error" and len(problem.y) <= FEW_ROWS:
            squares = 2 * len(problem.y) * fitted.training[m]
            worked.append(Worked(_("Sum of squared residuals"), rf"\sum (y - F_{{{m}}})^2", None, squares))
        return Frame(panels, fitted.loss_caption(m), worked)

    notes = []
    if problem.dataset == "lihang-boosting" and _BOOK.items() <= chosen.items():
        notes.append(
            _(
                "The book rounds the residuals to 2 decimals in each round, so it prints 0.79, 0.47 and 0.30 for "
                "0.8007, 0.478 and 0.3056."
            )
        )
    if len(fitted.rounds[0].g) > 1:
        notes.append(
            _(
                "Each round fits one tree for each class. The one shown is for {name}, the class nearest the probe.",
                name=fitted.class_of(k),
            )
        )
    return Scene(range(len(fitted.rounds) + 1), frame, layout="aaabbb/aaabbb/aaabbb/ccwwww/ccwwww", notes=notes)


def _residual_plot(fitted: Fit, m: int, k: int, row: int, extent: Floats) -> Plot:
    """What tree m was fitted to, and that fit. Before the first tree, what it will be fitted to."""
    problem, step = fitted.problem, fitted.rounds[max(m - 1, 0)]
    residuals, tree, outputs = -step.g[k], step.tree, len(step.g)
    measure = _("residual") if fitted.model.loss == "squared_error" else _("pseudo-residual")
    title = _("Tree {m} fits what is left", m=m) if m else _("What is left to fit")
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
        plot.ring([row])
        return plot
    flat, x = Plot(title, plot.x, Axis.over(measure, 0, extent)), problem.X[:, 0]
    flat.hline(0)
    if len(shown) <= 300:
        flat.lines(x[shown[used], None], np.outer(residuals[shown[used]], [0, 1]), faded(ERROR, 0.3), width=1)
    flat.markers(x[shown[used]], residuals[shown[used]], ERROR, measure, size=size - 1, opacity=0.8, under=True)
    if not used.all():
        left = shown[~used]
        flat.markers(x[left], residuals[left], GREY, _("not sampled"), symbol="circle-open", size=size - 2, under=True)
    if m:
        flat.line(plot.xs, fit_of_tree[0, :, k], GREEN, _("tree {m}", m=m), width=3.5, shape="hvh")
    flat.markers(x[row], residuals[row], MUTED, symbol="circle-open", size=size + 8, under=True)
    return flat


def _start_line(fitted: Fit, k: int) -> Worked:
    model, y, start = fitted.model, fitted.problem.y, fitted.model.sum_.start
    if model.init:
        return Worked(_("Start from zero"), "F_0", None, 0)
    if model.loss == "squared_error":
        return Worked(_("Start from the mean"), r"F_0 = \bar y", frac(long_sum(y, keep=7), len(y)), start[0], ask=True)
    if model.loss == "absolute_error":
        return Worked(_("Start from the median"), r"F_0 = \operatorname{median}(y)", None, start[0])
    if len(start) > 1:
        counts, formula = np.unique(y, return_counts=True)[1], r"F_0 = \ln n_k - \frac1K \sum_j \ln n_j"
        numbers = ln(counts[k]) - long_sum(np.log(counts), lambda j: ln(counts[j])) / len(counts)
        return Worked(_("Start from the log counts, centred"), formula, numbers, start[k])
    ones = int(model.targets(y, len(y)).sum())
    return Worked(_("Start from the log odds"), r"F_0 = \ln\frac{n_1}{n_0}", ln(frac(ones, len(y) - ones)), start[0])


def _residual_line(fitted: Fit, m: int, k: int, row: int) -> Worked:
    problem, step, model = fitted.problem, fitted.rounds[m - 1], fitted.model
    y, F, r = model.targets(problem.y, len(problem.y))[k, row], step.before[k, row], -step.g[k, row]
    number = problem.rows[row] + 1
    if model.loss == "squared_error":
        return Worked(_("Residual of row {row}", row=number), rf"r = y - F_{{{m - 1}}}", num(y) - F, r)
    label = _("Negative gradient, row {row}", row=number)
    if model.loss == "absolute_error" and y == F:
        return Worked(_("Row {row} is fitted exactly, which counts as above", row=number), "r", None, r)
    if model.loss == "absolute_error":
        return Worked(label, rf"r = \operatorname{{sign}}(y - F_{{{m - 1}}})", sign(num(y) - F), r)
    return Worked(label, "r = y - p", num(int(y)) - (y - r), r)


def _leaf_line(fitted: Fit, m: int, k: int, probe: Floats) -> Worked:
    step, loss = fitted.rounds[m - 1], fitted.model.loss
    leaf = step.tree.apply(probe[None], k)[0]
    rows, value, K = step.rows[step.leaf[k, step.rows] == leaf], step.tree.value[leaf, 0], len(step.g)
    few = len(fitted.problem.y) <= FEW_ROWS
    label = _("Leaf of tree {m} at {place}", m=m, place=place(fitted.problem, probe)) if few else _("The probe's leaf")
    residuals = long_sum(-step.g[k, rows], keep=5) if few else num(step.tree.totals[leaf, 1])
    if loss == "squared_error":
        return Worked(label, r"\frac{\sum r}{n}", residuals / len(rows), value, ask=True)
    if loss == "absolute_error":
        return Worked(label, rf"\operatorname{{median}}(y - F_{{{m - 1}}})", None, value, ask=True)
    formula, newton = r"\frac{\sum r}{\sum p(1 - p)}", residuals / step.h[k, rows].sum()
    if K > 1:
        formula, newton = r"\frac{K - 1}{K}" + formula, frac(K - 1, K) * newton
    return Worked(label, formula, newton if value else None, value, ask=True)


def code(problem: Problem, settings: Settings) -> str:
    name, output = "GradientBoostingRegressor", "predict"
    if problem.task == "classification":
        name, output = "GradientBoostingClassifier", "predict_proba"
    chosen = parameters(settings)
    fitting = f"""
        from {"sklearn.ensemble" if settings.subsample == 1 else "byhand.engine"} import {name}

        # scikit-learn's differs from the lab's in the subsamples that it draws, and breaks tied splits at random.
        model = {name}({arguments(chosen, *chosen)}).fit(X, y)
        result = model.{output}(X)
    """
    return joined(fitting, loss_script(problem, settings.loss))


LAB = Lab(
    id="gbdt",
    order=3,
    title=N_("Gradient boosting"),
    question=N_("How do small trees add up to a good fit?"),
    views=(
        View(
            needs=drawn_needs(2000),
            default_data=DataChoice("sine"),
            controls=(
                Count("n_estimators", N_("Rounds"), 12, 1, 200),
                LogScale("learning_rate", N_("η, the learning rate"), 0.3, 0.01, 1),
                Count("max_depth", N_("Depth of each tree"), 2, 1, 6),
                Choice(
                    "loss",
                    N_("Loss to descend"),
                    "squared_error",
                    {"squared_error": N_("Squared error"), "absolute_error": N_("Absolute error")},
                    when={"task": "regression"},
                ),
                Number("subsample", N_("Share of rows for each tree"), 1.0, 0.1, 1, 0.05),
                Choice(
                    "init",
                    N_("Start from"),
                    "best",
                    {"best": N_("The best constant"), "zero": N_("Zero")},
                    advanced=True,
                ),
                probe_control(),
            ),
            tries=(
                Try(
                    N_("Overfit it"),
                    N_(
                        "The training loss falls to almost 0, while the held-out loss is lowest "
                        "within the first ten rounds."
                    ),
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
                    N_(
                        "For classes the trees fit y − p. The rows that the sum still gets wrong are the largest marks."
                    ),
                    {"learning_rate": 0.5},
                    data=DataChoice("moons"),
                    step=4,
                ),
            ),
            scene=scene,
            code=code,
            paper=Try(
                "",
                N_(
                    "Each tree cuts x once, where the squared error of the residuals r = y − F is least "
                    "(in a tie, at the lowest x). A leaf holds the mean r of its n rows, and F gains η times that."
                ),
                {"n_estimators": 3, "learning_rate": 0.5, "max_depth": 1},
                data=DataChoice("paper-line"),
            ),
        ),
    ),
    explanation=N_(
        "Gradient boosting starts from a constant $F_0$ and repairs it round by round. Each round works out, for "
        "every row, which way its prediction should move to lower the loss. That is the negative gradient, or "
        "**pseudo-residual**: $y - F$ for the squared error $\\frac12(y - F)^2$, its sign for the absolute error, and "
        "$y - p$ for the log loss of classes.\n\n"
        "A small regression tree is fitted to these, each leaf is given the step that suits its rows, and the tree is "
        "added to the sum, shrunk by the **learning rate** $\\eta$.\n\n"
        "No single tree is good: each only corrects those before it. Given enough rounds the sum fits the noise too, "
        "so watch the held-out loss. A smaller $\\eta$ and **subsampling** the rows both slow that down."
    ),
    derivation=N_(
        "Treat the predictions $F(x_1), \\dots, F(x_n)$ as the unknowns of $\\sum_i L(y_i, F(x_i))$. Gradient descent "
        "would move each along\n\n$$r_i = -\\frac{\\partial L(y_i, F)}{\\partial F}\\Big|_{F = F_{m-1}(x_i)}.$$\n\n"
        "That says nothing of new points, so a tree is fitted to the $r_i$ by least squares. Each of its leaves $R$ "
        "then takes the step\n\n$$c_R = \\arg\\min_c \\sum_{x_i \\in R} L(y_i, F_{m-1}(x_i) + c).$$\n\n"
        "For the squared error this is the mean of $y - F$, and for the absolute error a median (we take the lower "
        "one). The log loss has no closed form, so one Newton step is used: $c_R = \\sum r_i / \\sum p_i(1 - p_i)$. "
        "Finally $F_m = F_{m-1} + \\eta\\, c_R$ in each leaf."
    ),
    symbols={
        "F_m": N_("the sum after m rounds: a prediction, the log odds of two classes, or a softmax score"),
        r"\eta": N_("the learning rate, which shrinks each tree"),
        "r": N_("a row's pseudo-residual: the negative gradient of its loss"),
        "p": N_("the probability that the sum gives to the class"),
        "n, n_k": N_("the number of rows in a leaf, and in class k"),
        "K": N_("the number of classes"),
    },
    related=("ensembles/xgboost", "ensembles/adaboost", "trees/regression", "losses/outliers"),
)
