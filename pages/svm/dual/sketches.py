"""The pictures of the derivations. Each starts from the bare points, and a line adds only what it has reached."""

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.shading import value_image
from byhand.figures.svm import linear_margin
from byhand.figures.theme import ERROR, GREEN, INK, MODEL, MUTED, PAPER, class_color, faded
from byhand.i18n import _, fmt
from byhand.lab import Problem
from byhand.lab.brevity import short

from ..common import signs
from .solving import name_points
from .trial import TOTAL, Scored, TrialAlpha, class_means, usual_total

_MOST_IN_GRAM = 4
_LONGEST = 2.0  # stretch of the trial line


def points_plot(
    problem: Problem, title: str, *, alpha: Floats | None = None, margin: tuple[Floats, float] | None = None
) -> DataPlot:
    """With `alpha`, a point's area shows its α. With `margin`, the band of that w and b lies under the points."""
    plot = DataPlot(problem, title, equal=True, aspect=1.1)
    if margin:
        linear_margin(plot, *margin)
    plot.points(size=None if alpha is None else plot.point_size * (0.6 + 1.3 * np.sqrt(alpha / (alpha.max() or 1))))
    name_points(plot, np.zeros(len(problem.y), dtype=bool))
    return plot


def perpendiculars(
    plot: DataPlot, line: Scored, rows: ArrayLike, name: str, *, level: float = 0, width: float = 2.5
) -> Floats:
    """From these rows to where y·f(x) = `level`. It returns the feet."""
    problem, rows = plot.problem, np.asarray(rows)
    beyond = signs(problem)[rows] * (line.margins[rows] - level)
    feet = problem.scaler.undo(problem.Z[rows] - np.outer(beyond, line.w / (line.w @ line.w)))
    feet += plot.xy[rows] - problem.X[rows]  # a jittered point keeps its distance
    plot.segments(plot.xy[rows], feet, MODEL, name, width=width)
    return feet


def direction_arrow(plot: DataPlot, w: Floats, start: Floats) -> None:
    if w.any():
        length = 0.16 * np.ptp(plot.model_grid[0]) / np.linalg.norm(w)
        tail, tip = plot.problem.scaler.undo(np.array([start, start + length * w]))
        plot.arrow(tail, tip, MODEL, width=3)
        plot.line([], [], MODEL, _("direction of w"))


def means_plot(trial: TrialAlpha) -> DataPlot:
    """With an equal total for each class, Σαyx points from one class's weighted mean to the other's."""
    plot = points_plot(trial.problem, _("Size shows the trial α"), alpha=trial.values)
    means = trial.problem.scaler.undo(class_means(trial.problem))
    plot.segments(plot.xy, means[trial.problem.y], MUTED, width=1, opacity=0.5)
    plot.markers(means[:, 0], means[:, 1], INK, _("mean, weighted by α"), symbol="x", size=10)
    plot.arrow(means[0], means[1], MODEL, width=3)
    plot.line([], [], MODEL, _("direction of w"))
    return plot


def balance_plot(trial: TrialAlpha) -> Plot:
    problem = trial.problem
    names = [f"{short(name)}, y = {sign}" for name, sign in zip(problem.classes, ("−1", "+1"), strict=True)]
    top = 1.15 * (trial.total or 1)
    plot = Plot(_("Each class's α, stacked"), Axis("", (-0.7, 1.7), ticks=names), Axis("α", (0, top)))
    for k in (0, 1):
        own = problem.y == k
        tops = np.cumsum(trial.values[own])
        edges = (np.full(len(tops), k - 0.3), np.full(len(tops), k + 0.3), tops - trial.values[own], tops)
        plot.boxes(*edges, class_color(k), outline=PAPER if len(tops) < 50 else None)
        plot.mark_boxes(problem.rows[own], *edges)
    plot.hline(trial.total, INK, _("equal totals"))
    return plot


def stretch_plot(line: Scored) -> Plot:
    """The most that α can make of L, along the multiples of a line whose least y·f(x) is 1."""
    cost = float(line.w @ line.w / 2)
    top = _LONGEST**2 * cost
    x = Axis(_("multiple of the trial w and b"), (0, _LONGEST))
    plot = Plot(_("The Lagrangian"), x, Axis("L", (-0.1 * top, top)))
    plot.boxes(0, 1, -top, top, faded(ERROR, 0.08))
    plot.label(0.5, 0.92 * top, _("a constraint is broken:\nα drives L to ∞"), ERROR)
    along = np.linspace(1, _LONGEST, 30)
    plot.line([1, *along], [top, *cost * along**2], INK, _("max over α"), width=4)
    return plot


def add_lagrangian(plot: Plot, line: Scored, alpha: Floats, name: str, *, lowest: bool = False) -> None:
    """L for one α, on a `stretch_plot`. Its lowest point is read off the curve."""
    along = np.linspace(0, _LONGEST, 201)
    values = along**2 * (line.w @ line.w) / 2 - along * (alpha @ line.margins) + alpha.sum()
    plot.line(along[::5], values[::5], MODEL, name, width=2)
    if lowest:
        plot.markers(along[values.argmin()], values.min(), MODEL, size=12)


def dual_plot(trial: TrialAlpha, cost: float) -> Plot:
    """D as the trial α grows, under the cost of a line that meets the constraints."""
    totals = np.linspace(0, 4.4 * usual_total(trial.problem), 60)
    values = 2 * totals - totals**2 * np.square(np.diff(class_means(trial.problem), axis=0)).sum() / 2
    top = 1.15 * max(cost, values.max())
    x = Axis.over(_("Trial α: each class's total"), totals, [trial.total], pad=0.02)
    plot = Plot(_("The least L for each α"), x, Axis("D", (-0.15 * top, top)))
    plot.hline(cost, INK, _("cost of the trial line"))
    plot.line(totals, values, GREEN, _("dual D"))
    value = 2 * trial.total - trial.w @ trial.w / 2
    plot.handle(TOTAL.name, trial.total, float(np.maximum(value, -0.1 * top)), value="{x}", label=_("drag"))
    return plot


def gram_plot(problem: Problem) -> Plot:
    """The inner products of the first few rows."""
    Z = problem.Z[:_MOST_IN_GRAM]
    gram, n, along = Z @ Z.T, len(Z), np.arange(float(len(Z)))
    names = [short(problem.cells.name(i), 8) for i in range(n)]
    axes = (Axis(problem.row_heading, ends, ticks=names) for ends in ((-0.5, n - 0.5), (n - 0.5, -0.5)))
    plot = Plot(_("Inner products xᵢ·xⱼ of {k} of the {n} rows", k=n, n=len(problem.y)), *axes, equal=True)
    plot.paint(value_image(np.abs(gram), 0, float(np.abs(gram).max()) or 1, MODEL), along, along, smooth=False)
    columns, rows = np.meshgrid(along, along)
    plot.text(columns, rows, [fmt(entry, 3) for entry in gram.ravel()], size=16)
    plot.mark_boxes(problem.rows[:n], np.full(n, -0.5), np.full(n, n - 0.5), along - 0.5, along + 0.5)
    return plot


def box_bars(problem: Problem, title: str, alpha: Floats, C: float) -> Plot:
    """Each row's α, and above it the μ that fills up to C."""
    at = problem.rows + 1
    plot = Plot(title, Axis.over(_("row"), at - 0.6, at + 0.6, pad=0.01, whole=True), Axis("α", (0, 1.1 * C)))
    plot.boxes(at - 0.4, at + 0.4, alpha, C, faded(MODEL, 0.15), "μ = C − α")
    for k, name in enumerate(problem.classes):
        own = problem.y == k
        plot.boxes(at[own] - 0.4, at[own] + 0.4, 0, alpha[own], class_color(k), name)
    plot.mark_boxes(problem.rows, at - 0.4, at + 0.4, 0 * alpha, 0 * alpha + C)
    plot.hline(C, INK, "C")
    return plot
