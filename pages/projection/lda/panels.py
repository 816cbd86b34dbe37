"""The pictures that several views draw."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.clustering.clusters import ellipse
from byhand.figures.projection import Rail, degrees_of
from byhand.figures.theme import INK, MODEL, MUTED, class_color, faded
from byhand.i18n import _
from byhand.lab import Problem

from .moments import Moments
from .working import Fisher

_BINS = 24
_MARGIN = 0.07  # of a column's range: the picture has this much room around the data


def in_units(problem: Problem, points: Floats) -> Floats:
    """From what the model sees back to the user's units."""
    return np.asarray(points * problem.scaler.sd + problem.scaler.mean, dtype=float)


def holding(problem: Problem, at: Floats) -> Problem:
    """With a view that reaches towards a new case outside it, by at most its own width."""
    low, high = problem.bounds[:-1].T
    width = high - low
    if np.all((low - _MARGIN * width <= at) & (at <= high + _MARGIN * width)):
        return problem
    near = np.clip(at, low - width, high + width)
    ends = np.column_stack([np.minimum(low, near), np.maximum(high, near)])
    return replace(problem, bounds=np.vstack([ends, problem.bounds[-1:]]))


def draw_means(plot: DataPlot, moments: Moments, *, labelled: bool = True) -> None:
    centres = in_units(moments.problem, moments.means)
    plot.markers(centres[:, 0], centres[:, 1], INK, _("class means") if labelled else "", symbol="x", size=13)
    plot.mark([f"mean {k}" for k in range(len(centres))], centres[:, 0], centres[:, 1])


def draw_ellipse(plot: DataPlot, moments: Moments, k: int, covariance: Floats) -> None:
    """Two standard deviations from the class's mean."""
    x, y = in_units(moments.problem, ellipse(moments.means[k], covariance)).T
    plot.line(x, y, class_color(moments.classes[k]), width=2.5)


def rail_of(plot: DataPlot, direction: Floats) -> Rail:
    return Rail(plot, plot.problem.Z.mean(axis=0), direction)


def dropped(fisher: Fisher, direction: Floats, name: str, problem: Problem | None = None) -> DataPlot:
    """The points, and where each lands on a line."""
    plot = DataPlot(problem or fisher.problem, equal=True)
    rail = rail_of(plot, direction)
    rail.drop(color=MUTED)
    rail.draw(MODEL, name)
    plot.points(opacity=0.55)
    rail.feet(by_class=True)
    draw_means(plot, fisher.moments)
    return plot


def histograms(moments: Moments, z: Floats, title: str, axis: Axis) -> Plot:
    """The classes along one direction. The heights are shares of the tallest bar, and the axis holds still."""
    plot = Plot(title, axis, Axis(range=(0, 1.2), hidden=True))
    edges = np.linspace(z.min(), z.max(), _BINS + 1)
    assert axis.range
    if np.ptp(z) < 1e-3 * np.ptp(axis.range):
        edges = np.linspace(*axis.range, _BINS + 1)
    bins = np.clip(np.searchsorted(edges, z, side="right") - 1, 0, _BINS - 1)
    counts = np.array([np.bincount(bins[moments.members(k)], minlength=_BINS) for k in range(len(moments.classes))])
    for own, k in zip(counts / counts.max(), moments.classes, strict=True):
        color = class_color(k)
        plot.polygons(edges.repeat(2), [0, *own.repeat(2), 0], faded(color, 0.4), outline=color)
    return plot


def along_line(fisher: Fisher, direction: Floats, title: str) -> Plot:
    """On an axis that is the same for every direction."""
    centred = fisher.problem.Z - fisher.problem.Z.mean(axis=0)
    reach = 1.05 * float(np.hypot(*centred.T).max())
    z = centred @ direction
    plot = histograms(fisher.moments, z, title, Axis(_("place along the line"), (-reach, reach)))
    means = [z[fisher.moments.members(k)].mean() for k in (0, 1)]
    plot.line(means, [1.1, 1.1], INK, width=1.5)
    plot.markers(means, [1.1, 1.1], INK, symbol="x", size=10)
    return plot


def criterion_plot(fisher: Fisher, angle: float) -> Plot:
    """J at every angle, with a ring to drag."""
    best = degrees_of(fisher.direction)
    angles = np.union1d(np.linspace(0, 180, 181), [best, angle])
    J = fisher.J(np.array([np.cos(np.radians(angles)), np.sin(np.radians(angles))]))
    ticks = {float(at): f"{at}°" for at in range(0, 181, 45)}
    plot = Plot(
        _("The criterion at each angle"),
        Axis(_("angle of the line"), (0, 180), ticks=ticks),
        Axis("J", (-0.08 * fisher.best.J, 1.3 * fisher.best.J)),
    )
    plot.line(angles, J, MODEL)
    plot.handle("angle", angle, float(np.interp(angle, angles, J)), value="{x}", color=MODEL)
    return plot
