"""The pictures that several views draw: the sigmoid over the data, and the loss surface."""

import numpy as np
from scipy.special import expit

from byhand.engine.arrays import Floats
from byhand.engine.svm import LogisticRegression
from byhand.engine.svm.logistic import probabilities
from byhand.engine.svm.objective import logistic_loss
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.shading import value_image
from byhand.figures.svm import class_marks, draw_rows_at
from byhand.figures.theme import INK, MODEL, MUTED
from byhand.i18n import _
from byhand.lab import Problem

_SURFACE = 37


def chance_axis(problem: Problem) -> Axis:
    return Axis(_("probability of {name}", name=problem.classes[1]), (-0.08, 1.08))


def curve_plot(problem: Problem, title: str, theta: Floats) -> DataPlot:
    """One column: the rows at heights 0 and 1, and the sigmoid of θ = [[w, b]]."""
    plot = DataPlot(problem, title, y=chance_axis(problem))
    draw_rows_at(plot, np.column_stack([problem.X[:, 0], problem.y]))
    if plot.editable:
        plot.editable["y"] = plot.xy[problem.shown, 1]
    scores = theta[:, :1] * problem.scaler.apply(plot.xs[:, None]).T + theta[:, 1:]
    plot.hline(0.5, width=1)
    plot.line(plot.xs, probabilities(scores)[:, 1], MODEL, width=3.5)
    plot.points(opacity=0.7)
    return plot


def log_loss_plot(problem: Problem, margins: Floats, row: int | None) -> Plot:
    """−ln p. With a `row` to read off, every row is drawn on it."""
    losses, given = logistic_loss(margins), expit(margins)
    top = max(3.0, 1.1 * float(losses.max()))
    plot = Plot(
        _("Probability to loss"),
        Axis(_("probability of the true class"), (-0.04, 1.04)),
        Axis(_("loss"), (-0.05 * top, top)),
    )
    along = np.union1d(np.linspace(0, top, 40), np.linspace(0, 3, 40))
    plot.line(np.exp(-along), along, MODEL, width=1.5)
    if row is not None:
        class_marks(plot, problem, given, losses)
        read_off(plot, given[row], losses[row], guides=True)
    return plot


def read_off(plot: Plot, x: float, y: float, guides: bool) -> None:
    assert plot.x.range and plot.y.range
    if guides:
        plot.line([x, x, plot.x.range[0]], [plot.y.range[0], y, y], INK, width=1.5, dash="dot")
    plot.markers(x, y, INK, symbol="circle-open", size=19)


def landscape(problem: Problem, model: LogisticRegression, corners: Floats) -> tuple[Floats, Floats, Floats]:
    """ws, bs and the objective over a view that holds the (w, b) of `corners`."""
    x = problem.Z[:, 0]
    room = 0.25 * np.ptp(corners, axis=0) + [1 / x.std(), 1.5]
    ws, bs = np.linspace(corners.min(axis=0) - room, corners.max(axis=0) + room, _SURFACE).T
    return ws, bs, model.landscape(x, problem.y, ws, bs)


def landscape_plot(title: str, ws: Floats, bs: Floats, values: Floats) -> Plot:
    """Darker is higher, and the contours crowd towards the bottom so that the valley shows."""
    plot = Plot(title, Axis("w", (ws[0], ws[-1])), Axis("b", (bs[0], bs[-1])))
    low, high = float(values.min()), float(values.max())
    plot.paint(value_image(np.sqrt(values - low), 0, np.sqrt(high - low), MODEL), ws, bs)
    plot.contour(ws, bs, values, (low + (high - low) * np.linspace(0.1, 0.97, 10) ** 2).tolist(), MUTED, width=0.8)
    return plot


def trail(plot: Plot, path: Floats, color: str, ahead: Floats | None = None) -> None:
    """The steps so far, and faintly those `ahead`. Steps far outside the view are drawn in, to be plotted at all."""
    assert plot.x.range and plot.y.range
    reach = 1e3 * np.abs([plot.x.range, plot.y.range]).max(axis=1)
    if ahead is not None:
        w, b = np.clip(ahead, -reach, reach).T
        plot.line(w, b, color, width=1.5, dash="dot", opacity=0.6)
    w, b = np.clip(path, -reach, reach).T
    plot.mark([f"step {k}" for k in range(len(w))], w, b)
    plot.line(w, b, color, width=2)
    plot.markers(w, b, color, size=np.append(np.full(len(w) - 1, 6), 13))
