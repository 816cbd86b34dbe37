"""The probe among its neighbours, the errors over k, and the list of neighbours."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.base import surface
from byhand.engine.neighbors import Neighborhood
from byhand.engine.neighbors.models import METRICS
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.balls import draw_ball
from byhand.figures.theme import ERROR, GREY, INK, MODEL, class_color, faded
from byhand.i18n import _, fmt
from byhand.lab import Problem, Sheet
from byhand.lab.brevity import short, window

from .sweep import Errors, Model, voted_on
from .working import Working

_MOST_STRETCH = 6
_MOST_BARS = 14
_BEYOND = 3  # rows that are shown after the k-th
_MOST_COLUMNS = 4
_LEAST_LISTED = 30


def has_equal_scales(problem: Problem) -> bool:
    """Equal scales would flatten the points into a line where one column's range dwarfs the other's."""
    spans = np.ptp(problem.bounds[:-1], axis=1) / problem.scaler.sd
    return bool(spans.max() <= _MOST_STRETCH * spans.min() or spans.min() == 0)


def picture(working: Working) -> Plot:
    problem, near = working.problem, working.near
    bounds = problem.bounds.copy()
    if working.control != "probe":  # a typed case may lie outside the data
        bounds[:-1] = np.column_stack([np.minimum(bounds[:-1, 0], working.at), np.maximum(bounds[:-1, 1], working.at)])
        problem = replace(problem, bounds=bounds)
    plot = DataPlot(problem, _("The probe and its neighbours"), equal=has_equal_scales(problem), aspect=1.05)
    (_on_a_line if len(working.at) == 1 else _in_the_plane)(plot, working.model, near, working.at)
    plot.probe(working.at, near.output[0], working.control)
    if working.control != "probe":
        plot.title, plot.handles[-1]["label"] = _("The nearest rows"), _("the new case")
    is_near = np.isin(np.arange(len(problem.y)), near.rows)
    plot.points(size=plot.point_size + 4 * is_near, opacity=np.where(is_near, 1, 0.6))
    return plot


def unvoted(working: Working) -> Plot:
    """With no regions and no ball, which would tell the winner and the distance."""
    problem = working.problem
    plot = DataPlot(problem, _("The probe and its neighbours"), equal=has_equal_scales(problem), aspect=1.05)
    plot.points()
    plot.probe(working.at)
    return plot


def _on_a_line(plot: DataPlot, model: Model, near: Neighborhood, probe: Floats) -> None:
    scaler = plot.problem.scaler
    # With weights 1 / d the curve has a spike at each training row, which an even grid would miss.
    xs = np.union1d(np.linspace(plot.xs[0], plot.xs[-1], 500), plot.xy[plot.problem.shown, 0])
    reach = near.distances[-1] * scaler.sd[0]
    plot.boxes(probe[0] - reach, probe[0] + reach, plot.ys[0], plot.ys[-1], faded(MODEL, 0.13))
    plot.line(xs, model.predict(scaler.apply(xs[:, None])), MODEL, _("prediction"))
    plot.held_out()


def _in_the_plane(plot: DataPlot, model: Model, near: Neighborhood, probe: Floats) -> None:
    problem = plot.problem
    every = 1 if model.n_neighbors <= 3 else 2  # a larger k costs more, and has no fine detail to lose
    plot.xs, plot.ys = (np.linspace(v[0], v[-1], len(v) // every) for v in (plot.xs, plot.ys))
    values = surface(model, *plot.model_grid)
    if problem.task == "classification":
        plot.shade_classes(values, voted_on(problem))
    else:
        plot.shade_values(values)
    plot.segments(probe, plot.xy[near.rows], INK, width=1, opacity=0.55)
    draw_ball(plot, probe, near.distances[-1], METRICS[model.metric])


def ranking_plot(working: Working) -> Plot:
    """A bar for each of the nearest rows, with a rule after the k-th. It needs no picture of the columns."""
    problem, k = working.problem, working.k
    rows, distances = working.ranked(max(k + _BEYOND, _MOST_BARS))
    places = np.array(window(k + _BEYOND - 1, len(rows), _MOST_BARS))
    rows, distances, at = rows[places], distances[places], np.arange(len(places))
    x = Axis(_("distance from the new case"), (0, 1.18 * distances.max() or 1))
    y = Axis(_("row"), (len(rows) - 0.4, -0.6), ticks=[short(problem.cells.name(i), 12) for i in rows])
    plot = Plot(_("Nearest first"), x, y)
    colors = [class_color(c) if problem.classes else GREY for c in problem.y[rows]]
    colors = [faded(color, 1 if place < k else 0.3) for color, place in zip(colors, places, strict=True)]
    plot.bars(at, distances, colors, text=[*map(fmt, distances)], horizontal=True, marks=problem.rows[rows])
    for c in np.unique(problem.y[rows]).tolist() if problem.classes else ():
        plot.markers([], [], class_color(c), short(problem.classes[c]), symbol="square")
    plot.hline(k - places[0] - 0.5, INK, f"k = {k}")
    return plot


def leading(working: Working) -> Plot:
    """The points themselves, where a picture can hold every column."""
    columns, is_number = len(working.at), working.problem.task == "regression"
    return picture(working) if columns == 2 or (columns == 1 and is_number) else ranking_plot(working)


def rows_sheet(working: Working, worked: int) -> Sheet:
    """The nearest rows with their values. The k neighbours are tinted, and row `worked` is highlighted."""
    problem = working.problem
    rows, distances = working.ranked(max(working.k + _BEYOND, _LEAST_LISTED))
    shown = len(problem.features) if len(problem.features) <= _MOST_COLUMNS else 0
    header = [
        _("row"),
        *(short(name, 18) for name in problem.features[:shown]),
        _("distance"),
        short(problem.target, 12),
    ]
    body = [
        [problem.cells.name(i), *problem.X[i, :shown], d, working.target(i)]
        for i, d in zip(rows, distances, strict=True)
    ]
    colors = [class_color(c) if problem.classes else MODEL for c in problem.y[rows[: working.k]]]
    tints = {(place, shown + 2): color for place, color in enumerate(colors)}
    highlight = np.flatnonzero(rows == worked).tolist()
    return Sheet(_("The nearest rows"), header, body, highlight=highlight, tints=tints, marks=problem.rows[rows])


def error_curves(problem: Problem, errors: Errors, k: int) -> Plot:
    ks = np.arange(1, len(errors.training) + 1)
    title = _("error rate") if problem.task == "classification" else "RMSE"
    x = Axis.over(_("k (small overfits, large underfits)"), ks, whole=True)
    plot = Plot(_("Error for each k"), x, Axis.over(title, errors.training, errors.held_out, 0))
    plot.vline(k)
    # Blue and orange, the usual colours of these two, stand for classes or values in the picture beside this one.
    for curve, color, name in ((errors.training, GREY, _("training")), (errors.held_out, ERROR, _("held out"))):
        if len(curve):
            plot.line(ks, curve, color, name)
            plot.markers([k], [curve[k - 1]], color)
    return plot
