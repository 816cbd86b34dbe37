"""The data with a line or a plane through it, and each residual as a square."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, DataPlot, Plot, Space
from byhand.figures.theme import ERROR, MODEL, TRAINING, faded
from byhand.i18n import _
from byhand.lab import Problem
from byhand.lab.arithmetic import Expr
from byhand.lab.brevity import short
from byhand.lab.problem import spread

from ..predictions import Predictions
from ..rows import mark_case
from ..shared import least_squares

MOST_SQUARES = 60


def picture(
    problem: Problem, title: str, beta: Floats | None = None, *, squares: bool = False, color: str = MODEL
) -> Plot:
    """`beta` is the intercept, then the slopes."""
    if len(problem.features) == 1:
        return line_picture(problem, title, beta, squares=squares, color=color)
    return _plane_picture(problem, title, beta, squares, color)


def line_picture(
    problem: Problem, title: str, beta: Floats | None, *, squares: bool, color: str = MODEL, aspect: float = 1.15
) -> DataPlot:
    plot = DataPlot(problem, title)
    # With the axes' scales tied together, a square stays square in any window.
    ratio = float(np.ptp(plot.xs) / np.ptp(plot.ys) / aspect)
    plot.layout = Plot(title, plot.x, plot.y, equal=ratio).layout
    if beta is not None and squares:
        x, y, fitted = _squared_rows(problem, beta)
        far = x[:, 0] + _inwards(x[:, 0], plot.xs) * np.abs(y - fitted) * ratio
        (left, right), (bottom, top) = np.sort([x[:, 0], far], axis=0), np.sort([y, fitted], axis=0)
        plot.boxes(left, right, bottom, top, faded(ERROR, 0.16), _("squared residual"), outline=faded(ERROR, 0.45))
        add_gaps(plot, problem, beta, None, ERROR, "")
    if beta is not None:
        add_fit(plot, beta, color, "")
    plot.points()
    return plot


def fit_picture(problem: Problem, predictions: Predictions, case: Sequence[Expr] = ()) -> Plot:
    """For any number of columns: along the one column, or else along the fitted values. It reaches out to a case."""
    beta, shown, is_flat = predictions.beta, problem.shown, len(problem.features) == 1
    new_y = [predictions.at(case, "").result] if case else []
    along, new_x = (problem.X[:, 0], [x.value() for x in case]) if is_flat else (predictions.fitted, new_y)
    across = Axis.over(problem.features[0] if is_flat else _("fitted value"), along, new_x)
    plot = Plot(_("The fit"), across, Axis.over(problem.target, problem.y, predictions.fitted, new_y))
    ends = np.array(across.range)
    points, feet = np.column_stack([along, problem.y]), np.column_stack([along, predictions.fitted])
    if len(points) <= MOST_SQUARES:
        plot.segments(points, feet, ERROR, _("residual"), width=2)
    plot.line(ends, beta[0] + beta[1] * ends if is_flat else ends, MODEL, "ŷ", width=3.5)
    size = float(np.interp(len(along), [30, 200, 2000], [10, 7, 4]))
    plot.markers(along[shown], problem.y[shown], TRAINING, size=size, under=True)
    plot.mark(problem.rows[shown], along[shown], problem.y[shown])
    mark_case(plot, new_x, new_y)
    return plot


def add_fit(plot: Plot, beta: Floats, color: str, name: str) -> None:
    """One more line or plane on a `picture`."""
    xs, ys = np.array(plot.x.range), np.array(plot.y.range)
    if isinstance(plot, Space):
        plot.sheet(xs, ys[:, None], beta[0] + beta[1] * xs + beta[2] * ys[:, None], color, name)
    else:
        plot.line(xs, beta[0] + beta[1] * xs, color, name, width=3.5)


def add_gaps(plot: Plot, problem: Problem, beta: Floats, other: Floats | None, color: str, name: str) -> None:
    """Upright sticks on a `picture`, from one fit to another, or else to the rows."""
    X, y, fitted = _squared_rows(problem, beta)
    ends = y if other is None else _squared_rows(problem, other)[2]
    if isinstance(plot, Space):
        sticks = np.stack([np.column_stack([X, z]) for z in (ends, fitted, np.full(len(y), np.nan))], axis=1)
        plot.path(sticks.reshape(-1, 3), color, name)
    else:
        plot.segments(np.column_stack([X, ends]), np.column_stack([X, fitted]), color, name, width=2)


def square_notes(problem: Problem) -> list[str]:
    if len(problem.y) <= MOST_SQUARES:
        return []
    return [_("{k} of the squares are drawn; the sums use every row.", k=MOST_SQUARES)]


def _plane_picture(problem: Problem, title: str, beta: Floats | None, squares: bool, color: str) -> Space:
    names = (*problem.features, problem.target)
    axes = [Axis.over(short(name), bounds) for name, bounds in zip(names, problem.bounds, strict=True)]
    space = Space(title, *axes, eye=_eye(problem))
    xs, zs = np.array(axes[0].range), np.array(axes[2].range)
    if beta is not None:
        add_fit(space, beta, color, "")
    if beta is not None and squares:
        X, y, fitted = _squared_rows(problem, beta)
        far = X[:, 0] + _inwards(X[:, 0], xs) * np.abs(y - fitted) * np.ptp(xs) / np.ptp(zs)
        corners = [(X[:, 0], y), (X[:, 0], fitted), (far, fitted), (far, y)]
        space.faces(np.stack([np.column_stack([x, X[:, 1], z]) for x, z in corners], axis=1), ERROR, opacity=0.14)
        add_gaps(space, problem, beta, None, ERROR, _("residual"))
    space.dots(np.column_stack([problem.X, problem.y])[problem.shown], TRAINING, size=5)
    return space


def _eye(problem: Problem) -> tuple[float, float, float]:
    """A corner from which the least-squares plane rises away from the viewer, so that it is not seen edge on."""
    rise = least_squares(problem).coef_ * np.ptp(problem.bounds[:2], axis=1)
    across, along = np.where(rise > 0, -1.0, 1.0)
    return 1.15 * across, 1.65 * along, 0.6


def _squared_rows(problem: Problem, beta: Floats) -> tuple[Floats, Floats, Floats]:
    rows: Ints = problem.shown[spread(len(problem.shown), MOST_SQUARES)]
    return problem.X[rows], problem.y[rows], beta[0] + problem.X[rows] @ beta[1:]


def _inwards(x: Floats, axis: Floats) -> Floats:
    """Each square opens towards the middle of the picture."""
    return np.where(x < axis.mean(), 1.0, -1.0)
