"""Pictures of scores, margins and probabilities, shared by the logistic regression and SVM labs."""

from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import LogisticRegression
from byhand.i18n import _
from byhand.lab import Problem

from .places import Places
from .plot import Axis, Plot, barbs
from .points import DataPlot
from .theme import ERROR, GREEN, INK, MODEL, MUTED, class_color, class_symbol, faded


def straight(
    plot: DataPlot, w: Floats, b: float, levels: list[float], color: str = INK, name: str = "", **style: Any
) -> None:
    """The lines on which wᵀz + b has these levels, where z is a point as the model sees it."""
    xs, ys = (along[[0, -1]] for along in plot.model_grid)
    corners = np.add.outer(w[1] * ys, w[0] * xs) + b
    plot.contour(plot.xs[[0, -1]], plot.ys[[0, -1]], corners, levels, color, name, **style)


def hulls(plot: DataPlot) -> None:
    """Each class's convex hull. A line separates the classes just if these do not meet."""
    from scipy.spatial import ConvexHull

    problem = plot.problem
    for k in (0, 1):
        corners = problem.X[problem.y == k]
        if len(corners) > 3:  # "QJ" lets points on one line through
            unit = (corners - corners[0]) / np.maximum(np.ptp(corners, axis=0), 1e-300)
            corners = corners[ConvexHull(unit, qhull_options="QJ").vertices]
        plot.polygons(corners[:, 0], corners[:, 1], faded(class_color(k), 0.15), outline=class_color(k))


def draw_rows_at(plot: DataPlot, xy: Floats) -> None:
    """Put the rows somewhere other than their own values, before anything else is marked."""
    shown = plot.problem.shown
    plot.xy = xy
    plot.places = Places()
    plot.mark(plot.problem.rows[shown], *xy[shown].T)


def class_marks(plot: Plot, problem: Problem, x: Floats, y: Floats, size: float = 8) -> None:
    """A mark for each drawn row of two classes, in its class's colour and shape."""
    plot.mark(problem.rows[problem.shown], x[problem.shown], y[problem.shown])
    for k in (0, 1):
        rows = problem.shown[problem.y[problem.shown] == k]
        plot.markers(x[rows], y[rows], class_color(k), symbol=class_symbol(k), size=size, opacity=0.75, under=True)


def plane(plot: DataPlot, w: Floats, b: float) -> Floats:
    """wᵀz + b over the whole picture."""
    xs, ys = plot.model_grid
    scores: Floats = np.add.outer(w[1] * ys + b, w[0] * xs)
    return scores


def linear_margin(plot: DataPlot, w: Floats, b: float) -> None:
    """Each side in its class's colour, and the band |f| < 1 left clear."""
    scores = plane(plot, w, b)
    plot.shade_regions(np.where(np.abs(scores) < 1, -1, scores > 0))
    straight(plot, w, b, [-1, 1], MUTED, width=1.5, dash="dash")
    straight(plot, w, b, [0])


def curved_margin(plot: DataPlot, scores: Floats) -> None:
    """For any kernel. The band is tinted too, since far from the data it can fill the picture."""
    second = 0.5 + np.copysign(np.where(np.abs(scores) < 1, 0.08, 0.35), scores)
    plot.shade_classes(np.moveaxis(np.array([1 - second, second]), 0, -1))
    coarse = plot.xs[1::2], plot.ys[1::2], scores[1::2, 1::2]  # half as many corners to send
    plot.contour(*coarse, [-1, 1], MUTED, width=1, dash="dash")
    plot.contour(*coarse, [0], INK)


def slack_lines(plot: DataPlot, w: Floats, slack: Floats) -> None:
    """A segment from each point that has slack to its own edge of the margin."""
    problem = plot.problem
    rows = problem.shown[slack[problem.shown] > 1e-5]
    if len(rows) and w.any():
        feet = problem.Z[rows] + np.outer((2 * problem.y[rows] - 1) * slack[rows], w / (w @ w))
        width = 1.8 if len(rows) < 60 else 0.7
        ends = problem.scaler.undo(feet) + plot.xy[rows] - problem.X[rows]  # a jittered point keeps its slack's length
        plot.segments(plot.xy[rows], ends, ERROR, _("slack ξ"), width=width, opacity=0.8)


def width_arrow(plot: DataPlot, w: Floats, b: float) -> None:
    """A labelled arrow across the band, towards one end of it. It is left out if it does not fit in the picture."""
    if not w.any():
        return
    low, high = np.array([(along[0], along[-1]) for along in plot.model_grid]).T
    across, middle = w / (w @ w), (low + high) / 2
    sideways = np.array([w[1], -w[0]]) / np.linalg.norm(w)
    for share in (0.36, -0.36, 0.2, 0):
        centre = middle - (w @ middle + b) * across + share * (high - low).min() * sideways
        ends = np.array([centre - across, centre + across])
        if ((low < ends) & (ends < high)).all():
            back = min(0.02 * (high - low).min(), 0.6 * np.linalg.norm(across)) * w / np.linalg.norm(w)
            tips = ends[[0, 0, 0, 1, 1]]
            tails = [ends[1], *barbs(ends[0], back, 0.4), *barbs(ends[1], -back, 0.4)]
            undo = plot.problem.scaler.undo
            plot.segments(undo(np.array(tails)), undo(tips), width=1.3)
            x, y = undo(ends[ends[:, 0].argmax()][None])[0]
            plot.text(x, y, ["  2/‖w‖"], position="middle right")
            return


def kernel_terms(along: Axis, terms: Floats, count: int, exact: float) -> Plot:
    """The first `count` terms of φ(u)·φ(v), each standing on the sum of those before it."""
    sums, at = np.cumsum(terms), np.arange(count + 1)
    plot = Plot(
        _("The terms of φ(u)·φ(v) add up to K(u, v)"), along, Axis.over(_("sum so far"), sums, [0, exact], pad=0.12)
    )
    plot.hline(exact, GREEN, _("K(u, v), computed directly"), width=2.5)
    plot.line(at - 0.35, np.append(sums[:count], sums[count - 1]), MUTED, width=1, shape="hv")
    marks = [f"term {k}" for k in range(count)]
    plot.bars(at[:-1], terms[:count], MODEL, _("term"), base=(sums - terms)[:count], marks=marks)
    return plot


def shade_probability(plot: DataPlot, model: LogisticRegression) -> None:
    """For two classes: the shading, and the line on which p = ½."""
    plot.shade_classes(plot.surface(model))
    straight(plot, model.coef_[0], model.intercept_[0], [0])
