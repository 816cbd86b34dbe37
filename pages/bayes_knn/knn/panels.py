"""The probe among its neighbours, the errors over k, and the list of neighbours."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.base import surface
from byhand.engine.neighbors import Neighborhood
from byhand.engine.neighbors.models import METRICS
from byhand.engine.neighbors.search import length
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import HELD_OUT, INK, MODEL, TRAINING, class_color, faded
from byhand.i18n import _
from byhand.lab import Problem, Sheet
from byhand.lab.brevity import short

from .sweep import Errors, Model, voted_on

_MOST_STRETCH = 6


def has_equal_scales(problem: Problem) -> bool:
    """Equal scales would flatten the points into a line where one column's range dwarfs the other's."""
    spans = np.ptp(problem.bounds[:-1], axis=1) / problem.scaler.sd
    return bool(spans.max() <= _MOST_STRETCH * spans.min() or spans.min() == 0)


def picture(problem: Problem, model: Model, near: Neighborhood, probe: Floats) -> Plot:
    plot = DataPlot(problem, _("The probe and its neighbours"), equal=has_equal_scales(problem), aspect=1.25)
    (_on_a_line if len(probe) == 1 else _in_the_plane)(plot, model, near, probe)
    is_near = np.isin(np.arange(len(problem.y)), near.rows)
    plot.points(size=plot.point_size + 4 * is_near, opacity=np.where(is_near, 1, 0.6))
    return plot


def _on_a_line(plot: DataPlot, model: Model, near: Neighborhood, probe: Floats) -> None:
    scaler = plot.problem.scaler
    # With weights 1 / d the curve has a spike at each training row, which an even grid would miss.
    xs = np.union1d(np.linspace(plot.xs[0], plot.xs[-1], 500), plot.xy[plot.problem.shown, 0])
    reach = near.distances[-1] * scaler.sd[0]
    plot.boxes(probe[0] - reach, probe[0] + reach, plot.ys[0], plot.ys[-1], faded(MODEL, 0.13))
    plot.line(xs, model.predict(scaler.apply(xs[:, None])), MODEL, _("prediction"))
    plot.held_out()
    plot.probe(probe, near.output[0])


def _in_the_plane(plot: DataPlot, model: Model, near: Neighborhood, probe: Floats) -> None:
    problem = plot.problem
    every = 1 if model.n_neighbors <= 3 else 2  # a larger k costs more, and has no fine detail to lose
    plot.xs, plot.ys = (np.linspace(v[0], v[-1], len(v) // every) for v in (plot.xs, plot.ys))
    values = surface(model, *plot.model_grid)
    if problem.task == "classification":
        plot.shade_classes(values, voted_on(problem))
    else:
        plot.shade_values(values)
    angles = np.linspace(0, 2 * np.pi, 97)  # every 45°, for the corners, is among these
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    ball = directions / length(directions, METRICS[model.metric])[:, None]
    outline = probe + near.distances[-1] * ball * problem.scaler.sd
    plot.segments(probe, plot.xy[near.rows], INK, width=1, opacity=0.55)
    plot.line(outline[:, 0], outline[:, 1], INK, width=2)
    plot.probe(probe)


def error_curves(problem: Problem, errors: Errors, k: int) -> Plot:
    ks = np.arange(1, len(errors.training) + 1)
    title = _("share misclassified") if problem.task == "classification" else "RMSE"
    plot = Plot(
        _("Error for each k"), Axis.over("k", ks, whole=True), Axis.over(title, errors.training, errors.held_out, 0)
    )
    plot.vline(k)
    for curve, color, name in ((errors.training, TRAINING, _("training")), (errors.held_out, HELD_OUT, _("held out"))):
        if len(curve):
            plot.line(ks, curve, color, name)
            plot.markers([k], [curve[k - 1]], color)
    return plot


def listing(problem: Problem, near: Neighborhood, weighted: bool) -> Sheet:
    targets = problem.y[near.rows]
    names = [short(problem.classes[k], 12) for k in targets] if problem.classes else targets
    header = [_("row"), "d", short(problem.target, 12), "w"]
    rows = list(zip(problem.rows[near.rows] + 1, near.distances, names, near.weights, strict=True))
    tints = {(i, 2): class_color(k) for i, k in enumerate(targets)} if problem.classes else {}
    shown = 3 + weighted
    return Sheet(
        _("Nearest first"), header[:shown], [row[:shown] for row in rows], highlight=[len(rows) - 1], tints=tints
    )
