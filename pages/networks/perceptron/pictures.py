"""The line after a correction, and the tables and counts beside it."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.plot import barbs
from byhand.figures.svm import plane, straight
from byhand.figures.theme import ERROR, INK, MODEL, MUTED, class_color, class_symbol, faded
from byhand.i18n import _, fmt
from byhand.lab import Problem, Sheet
from byhand.lab.brevity import window

from ...svm.common import with_view
from .working import Working, when

_NEAR = 1.0  # times the data's own width: an origin this near is kept in view, since the first lines pass by it
_MOST_LISTED = 12  # corrections
_MOST_COLUMNS = 4
_MOST_RINGED = 60


def canvas(problem: Problem, title: str) -> DataPlot:
    low, high = problem.bounds[:2].T
    origin, width = problem.scaler.mean, high - low
    is_near = ((origin > low - _NEAR * width) & (origin < high + _NEAR * width)).all()
    roomy = with_view(
        problem, np.array([low - 0.1 * width, high + 0.1 * width, *[origin - 0.15 * width] * int(is_near)])
    )
    return DataPlot(roomy, title, equal=True)


def line_plot(working: Working, k: int) -> Plot:
    """In the plane of two columns, or else by each row's score."""
    problem, walk = working.problem, working.walk
    if len(problem.features) != 2:
        return _scores_plot(working, k)
    plot = canvas(problem, _("The line {when}", when=when(k)))
    w, b = walk.W[k], walk.b[k]
    shade(plot, plane(plot, w, b), walk.plan.plus)
    if k:
        straight(plot, walk.W[k - 1], walk.b[k - 1], [0], MUTED, _("before"), width=2, dash="dash")
    straight(plot, w, b, [0], MODEL, "w·x + b = 0", width=3.5)
    _normal(plot, w, b)
    if walk.plan.dual:
        plot.points(size=plot.point_size * (0.8 + 1.4 * np.sqrt(walk.alpha[k] / (walk.alpha.max() or 1))))
        used = np.flatnonzero(walk.alpha[k])
        texts = [f"\n\n\nα = {fmt(alpha)}" for alpha in walk.alpha[k, used]]
        if len(used) <= _MOST_LISTED:
            plot.text(plot.xy[used, 0], plot.xy[used, 1], texts)
    else:
        plot.points()
    mark_mistakes(plot, working, k)
    return plot


def shade(plot: DataPlot, scores: Floats, plus: int) -> None:
    plot.shade_regions(np.where(scores == 0, -1, (scores > 0) == plus))


def mark_mistakes(plot: DataPlot, working: Working, k: int) -> None:
    walk = working.walk
    wrong = np.flatnonzero(walk.is_wrong[k])
    if len(wrong) <= _MOST_RINGED:
        plot.ring(wrong, _("mistake"), ERROR)
    if k:
        i = walk.corrected[k - 1]
        plot.markers(
            plot.xy[i, 0], plot.xy[i, 1], INK, _("just corrected"), symbol="square-open", size=plot.point_size + 17
        )
        plot.name_rows(np.array([i]))


def corrections_sheet(working: Working, k: int) -> Sheet:
    walk, shown = working.walk, window(k, k + 1, _MOST_LISTED)
    columns = working.columns[:_MOST_COLUMNS]
    header = ["k", working.problem.row_heading, *(f"w{'₁₂₃₄'[j]}" for j in columns), "b", _("mistakes")]
    rows = [
        [t, working.name(walk.corrected[t - 1]) if t else "", *walk.W[t, columns], walk.b[t], walk.is_wrong[t].sum()]
        for t in shown
    ]
    marks = [f"correction {t}" for t in shown]
    title = _("The corrections so far")
    if len(columns) < len(working.columns):
        title = _("The corrections so far: {k} of the {n} weights", k=len(columns), n=len(working.columns))
    return Sheet(title, header, rows, highlight=[len(rows) - 1], marks=marks)


def gram_sheet(working: Working, k: int) -> Sheet:
    """The rows that count so far, against the few that were corrected last."""
    walk = working.walk
    is_small = len(walk.y) <= _MOST_COLUMNS + 1
    latest = list(dict.fromkeys(walk.corrected[: max(k, 1)][::-1])) or [0]
    down, across = (range(len(walk.y)) if is_small else sorted(latest[:most]) for most in (_MOST_LISTED, _MOST_COLUMNS))
    header = [working.problem.row_heading, "α", "y", *(f"G({working.name(i)})" for i in across)]
    rows = [[working.name(j), walk.alpha[k, j], walk.y[j], *(walk.Z[across] @ walk.Z[j])] for j in down]
    now = [list(down).index(latest[0])] if k else []
    tints = {(row, 3 + list(across).index(latest[0])): faded(MODEL, 0.18) for row in range(len(rows)) if k}
    marks = working.problem.rows[down]
    return Sheet(_("α, and the Gram matrix G"), header, rows, highlight=now, tints=tints, marks=marks)


def mistakes_plot(working: Working, k: int) -> Plot:
    counts = working.walk.is_wrong.sum(axis=1)
    numbers = np.arange(len(counts))
    up = Axis.over(_("mistakes"), counts, 0, whole=True)
    plot = Plot(_("Rows that are mistakes"), Axis.over(_("corrections"), numbers, whole=True), up)
    plot.line(numbers[: k + 1], counts[: k + 1], ERROR, width=2)
    plot.markers([k], [counts[k]], ERROR, size=12)
    return plot


def _normal(plot: DataPlot, w: Floats, b: float) -> None:
    """An arrow along w, from the point of the line that is nearest to the middle of the picture."""
    if not w.any():
        return
    low, high = np.array([(along[0], along[-1]) for along in plot.model_grid]).T
    unit, middle, size = w / np.linalg.norm(w), (low + high) / 2, (high - low).min()
    foot = middle - (w @ middle + b) / np.linalg.norm(w) * unit
    tip = foot + 0.1 * size * unit
    if ((low < [foot, tip]) & (high > [foot, tip])).all():
        undo = plot.problem.scaler.undo
        plot.segments(undo(np.array([foot, *barbs(tip, -0.025 * size * unit, 0.45)])), undo(tip), MODEL, width=2.2)
        x, y = undo(tip + 0.03 * size * unit)
        plot.text(x, y, ["w"], MODEL, size=16)


def _scores_plot(working: Working, k: int) -> Plot:
    problem, walk = working.problem, working.walk
    scores, numbers = walk.margins[k] * walk.y, problem.rows + 1
    across = Axis.over(_("score w·x + b"), scores, -scores, pad=0.08)
    plot = Plot(_("Each row's score {when}", when=when(k)), across, Axis.over(_("row"), numbers, whole=True))
    plot.vline(0, MODEL, width=3, dash="solid")
    size = float(np.interp(len(scores), [30, 300], [11, 6]))
    for c, name in enumerate(problem.classes):
        own = problem.y == c
        plot.markers(scores[own], numbers[own], class_color(c), name, symbol=class_symbol(c), size=size, under=True)
    wrong = walk.is_wrong[k]
    plot.markers(scores[wrong], numbers[wrong], ERROR, _("mistake"), symbol="circle-open", size=size + 7, under=True)
    plot.mark(problem.rows, scores, numbers)
    return plot
