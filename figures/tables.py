"""A table at a glance: each pair of columns against each other."""

import numpy as np

from byhand.data.prepare import Floats
from byhand.i18n import _, fmt
from byhand.lab.problem import Problem, spread

from .plot import Axis, Plot
from .stripes import Stripes, jittered
from .theme import FAINT, GREY, MUTED, TRAINING, class_color, class_symbol, faded, ramp

_MOST_POINTS = 600
_INSET = 0.07


def _range(low: float, high: float) -> str:
    """With enough digits to tell the ends apart, as for dates within one year."""
    digits = next((digits for digits in range(4, 16) if fmt(low, digits - 1) != fmt(high, digits - 1)), 4)
    return f"{fmt(low, digits)} … {fmt(high, digits)}"


def scatter_matrix(problem: Problem) -> Plot:
    """One cell for each pair, coloured by the target. The diagonal has each column's histogram and range."""
    count = len(problem.features)
    names = {j + 0.5: name if len(name) <= 22 else name[:21] + "…" for j, name in enumerate(problem.features)}
    title = _("Coloured by {target}", target=problem.target) if problem.target else ""
    plot = Plot(title, Axis(range=(0, count), ticks=names), Axis(range=(count, 0), ticks=names))
    low, high = problem.bounds[:count].T
    shown = spread(len(problem.X), _MOST_POINTS)
    stripes = [Stripes.of(column) for column in problem.X[shown].T]
    room = np.array([own.reach if own else 0.0 for own in stripes])
    width = np.where(high > low, high - low + 2 * room, 1)
    unit: Floats = _INSET + (1 - 2 * _INSET) * (problem.X - low + room) / width
    spots = unit + (1 - 2 * _INSET) * (jittered(problem.X, stripes, problem.rows) - problem.X) / width
    edges = np.arange(count + 1)[:, None]
    plot.lines(edges, [0, count], FAINT, width=1.5)
    plot.lines([0, count], edges, FAINT, width=1.5)
    for j, column in enumerate(unit.T):
        heights, bins = np.histogram(column[~np.isnan(column)], 16, (_INSET - 1e-9, 1 - _INSET + 1e-9))
        plot.boxes(
            j + bins[:-1], j + bins[1:], j + 1, j + 1 - 0.72 * heights / max(heights.max(), 1), faded(GREY, 0.55)
        )
    middles = np.arange(count) + 0.5
    ranges = map(_range, low, high)
    spans = [_("{column} (jittered)", column=span) if own else span for span, own in zip(ranges, stripes, strict=True)]
    plot.text(middles, middles - 0.37, spans, MUTED, size=12)

    across, down = np.nonzero(~np.eye(count, dtype=bool))

    def cloud(rows: np.ndarray, color: str | list[str], name: str, symbol: str = "circle") -> None:
        x, y = across + spots[rows][:, across], down + 1 - spots[rows][:, down]
        plot.markers(x.round(3), y.round(3), color, name, symbol=symbol, size=4, opacity=0.7, under=True)

    if problem.classes:
        for k, name in enumerate(problem.classes):
            cloud(shown[problem.y[shown] == k], class_color(k), name, class_symbol(k))
    elif problem.target:
        ends = problem.bounds[-1]
        for value, color in zip(ends, ramp(ends, *ends), strict=True):
            plot.markers([], [], color, fmt(value), under=True)
        cloud(shown, ramp(np.repeat(problem.y[shown], len(across)), *ends), "")
    else:
        cloud(shown, TRAINING, "")
    return plot
