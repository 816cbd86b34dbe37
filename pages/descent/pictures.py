"""The model at one step, against the rows, and the loss so far."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import ERROR, INK, MODEL, TRAINING, class_color, class_symbol, faded
from byhand.i18n import _
from byhand.lab.arithmetic import Expr

from ..regression.rows import mark_case
from .links import Logistic
from .working import Working, when

_IN_VIEW = 10  # steps with more than this times the first loss do not widen the picture of the others
_MOST_ERRORS = 60  # that are drawn. Of more, only the worked row's is
_MOST_EARLIER = 4  # steps whose model is still drawn
_WIDE = 100  # a ratio of losses that calls for a log scale


def model_plot(working: Working, t: int, row: int, case: Sequence[Expr]) -> Plot:
    """Along the one column, or else along the score, where the model is the same curve at every step."""
    problem, link, step = working.problem, working.link, working.steps[t]
    is_flat, is_logistic = len(problem.features) == 1, isinstance(link, Logistic)
    if is_logistic and len(problem.features) == 2:
        return _plane(working, t, row, case)
    new = np.array([[x.value() for x in case]]) if case else np.empty((0, len(problem.features)))
    new_scores = _scores(working, t, new)
    if is_flat:
        along, new_along = problem.X[:, 0], new[:, 0]
        across = Axis.over(problem.features[0], along, new_along)
    else:
        along, new_along = step.scores, new_scores
        across = Axis.over(_("score") if is_logistic else _("fitted value"), *_score_ranges(working), along, new_along)
    up = (
        Axis(_("probability"), (-0.08, 1.08))
        if is_logistic
        else Axis.over(problem.target, problem.y, *_score_ranges(working))
    )
    plot = Plot(_("The model {when}", when=when(t)), across, up)
    assert across.range and up.range
    xs = np.linspace(*across.range, 120)
    low, high = np.array(up.range) + np.array([-20, 20]) * np.ptp(up.range)  # a browser draws far lines badly
    shown = problem.shown
    few = shown if len(shown) <= _MOST_ERRORS else np.array([row])
    ends = np.column_stack([along, np.clip(step.predictions, low, high)])
    plot.segments(np.column_stack([along, problem.y])[few], ends[few], faded(ERROR, 0.5), _("error"), width=1.5)
    if is_flat and t:
        earlier = [link.curve(_scores(working, before, xs[:, None])) for before in range(max(t - _MOST_EARLIER, 0), t)]
        plot.lines(xs, np.clip(earlier, low, high), MODEL, _("earlier steps"), width=1.2, opacity=0.4)
    plot.line(xs, np.clip(link.curve(_scores(working, t, xs[:, None]) if is_flat else xs), low, high), MODEL, width=3.5)
    size = float(np.interp(len(along), [30, 200, 2000], [10, 7, 4]))
    for k, name in enumerate(problem.classes):
        own = shown[problem.y[shown] == k]
        plot.markers(along[own], problem.y[own], class_color(k), name, symbol=class_symbol(k), size=size, under=True)
    if not is_logistic:
        plot.markers(along[shown], problem.y[shown], TRAINING, size=size, under=True)
    plot.mark(problem.rows[shown], along[shown], problem.y[shown])
    plot.markers([along[row]], [problem.y[row]], INK, symbol="circle-open", size=size + 8)
    mark_case(plot, new_along, link.curve(new_scores))
    return plot


def loss_plot(working: Working, t: int) -> Plot:
    losses, numbers = np.array([step.objective for step in working.steps]), np.arange(len(working.steps))
    is_wide = bool(losses.min() > 0 and losses.max() > _WIDE * losses.min())
    up = Axis.over(_("loss J"), losses, log=True) if is_wide else Axis.over(_("loss J"), losses, 0)
    plot = Plot(_("The loss"), Axis.over(_("step"), numbers, whole=True), up)
    plot.line(numbers[t:], losses[t:], ERROR, width=1.5, dash="dot", opacity=0.7)
    plot.line(numbers[: t + 1], losses[: t + 1], ERROR)
    plot.markers([t], [losses[t]], ERROR, size=12)
    plot.mark([f"step {number}" for number in range(t + 1)], numbers[: t + 1], losses[: t + 1])
    return plot


def _plane(working: Working, t: int, row: int, case: Sequence[Expr]) -> Plot:
    plot = DataPlot(working.problem, _("The model {when}", when=when(t)))
    grid = np.stack(np.meshgrid(plot.xs, plot.ys), axis=-1)
    scores = _scores(working, t, grid.reshape(-1, 2)).reshape(grid.shape[:2])
    p = working.link.curve(scores)
    plot.shade_classes(np.stack([1 - p, p], axis=-1))
    plot.contour(plot.xs, plot.ys, scores, [0], INK, "p = ½")
    plot.points()
    plot.ring([row])
    mark_case(plot, *np.reshape([x.value() for x in case], (2, -1)))
    return plot


def _scores(working: Working, t: int, X: Floats) -> Floats:
    """Of any rows in the user's units."""
    theta, d = working.steps[t].theta, X.shape[1]
    return np.asarray(working.problem.scaler.apply(X) @ theta[-d:] + theta[:-d].sum(), dtype=float)


def _score_ranges(working: Working) -> list[tuple[float, float]]:
    most = _IN_VIEW * working.steps[0].objective
    return [(step.scores.min(), step.scores.max()) for step in working.steps if step.objective <= most]
