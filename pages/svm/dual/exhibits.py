"""The tables and the picture of an exercise, for the lab and the solution alike."""

from collections.abc import Sequence

import numpy as np

from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.svm import curved_margin, linear_margin
from byhand.figures.theme import INK, MODEL, MUTED, class_color, class_symbol
from byhand.i18n import _
from byhand.lab import Sheet
from byhand.lab.outline import Block, Entry, Math, RowByRow, Tabulated

from ..common import with_view
from .posed import Exercise
from .solving import MOST_NAMED, name_points

MOST_WRITTEN = 8  # points whose every kernel value is worked
MOST_LISTED = 30


def gram_blocks(state: Exercise) -> list[Block]:
    n = len(state.rows)
    points = range(n if n <= MOST_LISTED else MOST_WRITTEN)
    if n <= MOST_WRITTEN:
        entries: list[list[Entry]] = [
            [Math(f"K{state.sub(i, j)}"), state.kernel_line(i, j)] for i in points for j in points[i:]
        ]
        return [
            _("The matrix is symmetric, so each pair is worked once."),
            Tabulated("", [_("entry of K"), Math("K(x_i, x_j)")], entries),
            square(state, _("The Gram matrix K"), points, [[state.K(i, j) for j in points] for i in points]),
        ]
    gram = state.posed.gram[: len(points)]
    blocks: list[Block] = [state.kernel_line(0, 0), state.kernel_line(0, 1), _("The other entries go in the same way.")]
    for first in points[::MOST_WRITTEN]:
        columns = points[first : first + MOST_WRITTEN]
        blocks.append(square(state, _("The Gram matrix K"), columns, gram[:, columns].tolist()))
    if len(points) < n:
        blocks.append(_("These are the first {k} of the {n} points.", k=len(points), n=n))
    return blocks


def square(state: Exercise, title: str, columns: Sequence[int], entries: Sequence[Sequence[Entry]]) -> Tabulated:
    rows = [[state.name(i), *row] for i, row in enumerate(entries)]
    return Tabulated(title, ["", *map(state.name, columns)], rows)


def gram_sheet(state: Exercise) -> Sheet:
    gram = state.posed.gram[:MOST_WRITTEN, :MOST_WRITTEN]
    rows = [[state.name(i), *row] for i, row in enumerate(gram.tolist())]
    title = _("The Gram matrix of {k} of the {n} rows", k=len(gram), n=len(state.rows))
    return Sheet(
        title, [state.problem.row_heading, *map(state.name, range(len(gram)))], rows, marks=state.marks[: len(gram)]
    )


def kkt_table(state: Exercise, tolerance: float) -> RowByRow:
    """Of many rows, the support vectors come first."""
    holds, needs = state.kkt_holds(tolerance), state.kkt_needs

    def row(i: int) -> list[Entry]:
        slack = [] if state.is_hard else [state.slack_line(i)]
        return [state.alpha(i), state.margin_line(i), str(needs[i]), "✓" if holds[i] else "✗", *slack]

    header: list[Entry] = [Math(r"\alpha_i"), Math(r"y_i\, f(x_i)"), _("so it needs"), _("holds"), Math(r"\xi_i")]
    order = np.argsort((state.step.alpha == 0) & (len(holds) > MOST_LISTED), kind="stable").tolist()
    return RowByRow(
        _("The KKT conditions"), header[: -1 if state.is_hard else None], state.problem.cells, row, only=order
    )


def kkt_sheet(state: Exercise, tolerance: float) -> Sheet:
    columns = state.step.alpha, state.kkt_needs, state.margins, np.where(state.kkt_holds(tolerance), "✓", "✗")
    rows = [[state.name(i), *row] for i, row in enumerate(zip(*(column.tolist() for column in columns), strict=True))]
    header, support = (
        [state.problem.row_heading, "α", _("so it needs"), "y·f(x)", _("holds")],
        np.flatnonzero(state.step.alpha).tolist(),
    )
    return Sheet(_("The KKT conditions"), header, rows, highlight=support, marks=state.marks)


def alpha_blocks(state: Exercise) -> list[Block]:
    """Every α, or of many, those that are not 0."""
    support = np.flatnonzero(state.step.alpha).tolist()
    if len(state.rows) <= MOST_WRITTEN:
        return [Tabulated("", [Math(rf"\alpha{state.sub(i)}") for i in state.rows], [[*map(state.alpha, state.rows)]])]
    table = RowByRow("", [Math(r"\alpha_i")], state.problem.cells, lambda i: [state.alpha(i)], only=support)
    return [table, _("Every other α is 0.")]


def support_sentence(state: Exercise) -> str:
    support = np.flatnonzero(state.step.alpha).tolist()
    if not support:
        return _("Every α is 0, so there is no support vector.")
    return _("The support vectors are the points with α > 0: {names}.", names=listed(state, support))


def listed(state: Exercise, points: Sequence[int]) -> list[str]:
    return [*map(state.name, points[:MOST_LISTED])] + ["…"] * (len(points) > MOST_LISTED)


def picture(state: Exercise, ringed: Sequence[int], name: str) -> Plot:
    """The boundary where there are two columns, and otherwise each point's score."""
    problem, case = state.problem, state.posed.case
    if len(problem.features) != 2:
        return _scores_plot(state, ringed, name)
    plot = DataPlot(
        problem if case is None else with_view(problem, case[None]),
        _("The boundary and the margin") if state.step.alpha.any() else _("Every α is 0: no boundary yet"),
        equal=True,
        aspect=1.1,
    )
    side = 1 if state.posed.plus else -1  # the shading takes a positive score for the second class
    if state.is_linear:
        linear_margin(plot, side * state.w, side * state.b)
    else:
        sums = state.kernel.weighted_sum_on_grid(*plot.model_grid, state.points, state.step.beta)
        curved_margin(plot, side * (sums + state.b))
    plot.points()
    plot.ring(ringed, name if len(ringed) else "", MODEL)
    name_points(plot, np.isin(state.rows, ringed))
    if case is not None:
        _mark_case(plot, *case)
    return plot


def _scores_plot(state: Exercise, ringed: Sequence[int], name: str) -> Plot:
    problem, case, n = state.problem, state.posed.case, len(state.rows)
    rows = problem.X if case is None else np.vstack([problem.X, case])
    scores, is_curve = state.scores(problem.scaler.apply(rows)), rows.shape[1] == 1
    x = rows[:, 0] if is_curve else np.append(problem.rows + 1.0, problem.rows.max() + 2)[: len(rows)]
    axis = Axis.over(problem.features[0], x, pad=0.08) if is_curve else Axis.over(_("row"), x, pad=0.08, whole=True)
    plot = Plot(_("Each point's score"), axis, Axis.over("f(x)", scores, [-1.5, 1.5], pad=0.12))
    assert axis.range and plot.y.range
    for level in (-1, 1):
        plot.hline(level, MUTED, width=1.5)
    plot.hline(0, INK, dash="solid")
    if is_curve:
        along = np.linspace(*axis.range, 200)
        plot.line(along, state.scores(problem.scaler.apply(along[:, None])), MODEL)
    for k, label in enumerate(problem.classes):
        own = np.flatnonzero(problem.y == k)
        plot.markers(x[own], scores[own], class_color(k), label, symbol=class_symbol(k), size=11)
    if len(ringed):
        plot.markers(x[[*ringed]], scores[[*ringed]], MODEL, name, symbol="circle-open", size=19)
    if n <= MOST_NAMED:
        plot.text(x[:n], scores[:n] - 0.07 * np.ptp(plot.y.range), [*map(state.name, range(n))], size=14)
    plot.mark(state.marks, x[:n], scores[:n])
    if case is not None:
        _mark_case(plot, x[n], scores[n])
    return plot


def _mark_case(plot: Plot, x: float, y: float) -> None:
    plot.markers(x, y, INK, _("the new case"), symbol="star", size=16)
    plot.mark(["case"], x, y)
