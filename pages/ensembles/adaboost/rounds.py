"""What the views show of a round: its stump, the weights, the vote so far, and its mistakes."""

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, Plot
from byhand.figures.ensembles import SumPlot
from byhand.figures.theme import ERROR, GREY, INK, MODEL
from byhand.i18n import _
from byhand.lab import Problem, Settings
from byhand.lab.brevity import short

from ..common import FEW_ROWS
from .fit import VOTE_DECIMALS, Fit, fit_of
from .working import Working


def working_of(problem: Problem, settings: Settings) -> Working:
    return Working(problem, fit_of(problem, settings), settings.criterion, has_half=settings.say == "half")


def stump_plot(working: Working, m: int) -> Plot:
    problem, fitted = working.problem, working.fitted
    step, model = fitted.rounds[m - 1], fitted.model
    plot = SumPlot(problem, _("Stump {m}: {rule}", m=m, rule=working.rule(m)))
    if step.alpha:
        plot.shade_regions(model.classes_[plot.values(model.sum_, slice(m - 1, m)).argmax(axis=2)])
    plot.cuts(step.tree, width=2.5)
    _weighted_points(
        plot, fitted, m, step.weights, 0.85 if step.counts is None else np.where(step.counts > 0, 0.9, 0.2)
    )
    return plot


def _weighted_points(plot: SumPlot, fitted: Fit, m: int, weights: Floats, opacity: ArrayLike = 0.85) -> None:
    """The rows that stump m gets wrong are ringed."""
    problem, sizes = plot.problem, weight_sizes(fitted, weights, plot.point_size)
    plot.points(size=sizes, opacity=opacity)
    wrong = problem.shown[fitted.rounds[m - 1].wrong[problem.shown]]
    x, y = plot.xy[wrong].T
    plot.markers(x, y, ERROR, _("misclassified"), symbol="circle-open", size=1.3 * sizes[wrong] + 2, under=True)


def weight_sizes(fitted: Fit, weights: Floats, point_size: float) -> Floats:
    """Area in proportion to weight, on one scale for all rounds."""
    largest = min(38, 1.5 * point_size * np.sqrt(fitted.heaviest * len(weights)))
    return np.asarray(np.maximum(largest * np.sqrt(weights / fitted.heaviest), 3.5))


def reweighted_plot(problem: Problem, fitted: Fit, m: int) -> Plot:
    """A few rows get a bar each, whose number can be read."""
    if len(problem.y) <= FEW_ROWS:
        return weight_plot(problem, fitted, m)
    plot = SumPlot(problem, _("New weights: its mistakes grow"))
    _weighted_points(plot, fitted, m, fitted.rounds[m - 1].updated)
    for cloud in plot.clouds:
        cloud.pop("name", None)  # the stump's picture has the legend
    return plot


def weight_plot(problem: Problem, fitted: Fit, m: int) -> Plot:
    step, n = fitted.rounds[m - 1], len(problem.y)
    y = Axis(_("weight of the row"), (0, 1.2 * fitted.heaviest))
    if n <= FEW_ROWS:
        x = Axis(_("row number"), (-0.6, n - 0.4), ticks=[short(problem.cells.name(i), 6) for i in range(n)])
        plot = Plot(_("Weights for the next round"), x, y)
        texts = [f"{weight:.3f}" if n <= 10 else f"{weight:.2f}" for weight in step.updated]
        plot.markers([], [], ERROR, _("misclassified"), symbol="square", under=True)
        plot.bars(
            range(n), step.updated, [ERROR if wrong else GREY for wrong in step.wrong], text=texts, marks=problem.rows
        )
    else:
        plot = Plot(_("Weights for the next round"), Axis(_("rows, heaviest first"), (0, n)), y)
        plot.line(
            np.arange(n + 1), np.sort(np.append(step.updated, step.updated.min()))[::-1], MODEL, "AdaBoost", shape="hv"
        )
    plot.hline(1 / n, INK, _("at first: 1/{n} each", n=n))
    return plot


def vote_plot(problem: Problem, fitted: Fit, m: int, probe: Floats | None = None) -> Plot:
    model, plot = fitted.model, SumPlot(problem, _("The vote after round {m}", m=m))
    cast = plot.values(model.sum_, slice(m)).round(VOTE_DECIMALS)
    every = cast.sum(axis=2, keepdims=True)
    if every.all():  # a first stump that is no better than chance casts no vote
        plot.shade_classes(cast / every, model.classes_.tolist(), smooth=False)
        _outline_winners(plot, cast.argmax(axis=2))
    plot.points()
    plot.held_out()
    if probe is not None:
        plot.probe_at(probe, 0)
    return plot


def _outline_winners(plot: SumPlot, winners: Ints) -> None:
    """The decision boundary, which the shading alone leaves faint where the vote is close."""
    winners = np.broadcast_to(winners, (len(plot.ys), len(plot.xs)))
    for k in np.unique(winners)[1:].tolist():
        plot.contour(plot.xs, plot.ys, (winners == k).astype(float), [0.5], INK, width=2)


def caption(working: Working, m: int) -> str:
    problem, fitted = working.problem, working.fitted
    step, n = fitted.rounds[m - 1], len(problem.y)
    if step.stopped == "chance":
        return _(
            "Stump {m} has error {e}, no better than chance. Its weight is 0, and boosting stops.", m=m, e=step.error
        )
    if step.stopped == "perfect":
        return _(
            "Stump {m} makes no mistake. Its α would be infinite, so it gets {alpha}, enough to decide alone, and "
            "boosting stops.",
            m=m,
            alpha=working.alphas[m - 1],
        )
    values = {"m": m, "k": int(step.wrong.sum()), "n": n, "left": fitted.mistakes[m - 1]}
    if step.counts is None:
        return _("Of {n} training rows, stump {m} gets {k} wrong, and the vote so far gets {left} wrong.", **values)
    drawn = np.count_nonzero(step.counts)
    return _(
        "The draw took {drawn} of the {n} rows. Stump {m} gets {k} of all rows wrong, and the vote so far {left}.",
        drawn=drawn,
        **values,
    )


def book_notes(problem: Problem, settings: Settings) -> list[str]:
    notes = []
    if problem.dataset == "lihang-adaboost" and (settings.weights, settings.learning_rate, settings.say) == (
        "reweight",
        1,
        "half",
    ):
        notes.append(
            _(
                "The book rounds the weights, so it prints e = 0.1820 and α = 0.7514 in round 3. Exactly, they are "
                "2/11 and 0.7520."
            )
        )
    return notes
