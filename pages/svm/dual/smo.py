"""SMO pair by pair: the pair in the data, its move in the box, and the duality gap."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import DualStep, Pair
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, GREY, INK, MODEL, MUTED, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, minimum, num, total
from byhand.lab.script import arguments

from ..common import scale_notes, with_stop
from .controls import CONTROLS, NEEDS
from .solving import TOLERANCE, gap_line, line_at, or_inseparable, picture, solve


def scene(problem: Problem, settings: Settings) -> Scene:
    solved = solve(problem, settings.C)
    steps = solved.steps
    curves = problem.cached(("gap", settings.C), lambda: np.array([(step.primal, step.dual) for step in steps]))
    largest = max(float(step.alpha.max()) for step in steps)

    def frame(number: int) -> Frame:
        step, before = steps[number], steps[max(0, number - 1)]
        line, moved = line_at(problem, solved, step), step.alpha != before.alpha
        plot = picture(problem, _("Size shows α"), line, moved, step.alpha / largest)
        rows = (problem.rows[[step.pair.i, step.pair.j] if step.pair else moved] + 1).tolist()
        plot.markers(
            problem.X[moved, 0],
            problem.X[moved, 1],
            MODEL,
            _("moved"),
            symbol="circle-open",
            size=2.1 * plot.point_size + 9,
        )
        worked = _pair_lines(problem, before, step, step.pair, rows) if step.pair else []
        worked.append(gap_line(step.primal, step.dual))
        caption = _caption(step, rows)
        if step.stop:
            done = caption + " " + _("No pair breaks the KKT conditions now.")
            caption = done if solved.model.converged_ else with_stop(caption, solved.model)
        return Frame([plot, _box(before, step, rows, largest), _gap_plot(curves, number)], caption, worked)

    layout = "aaaaabbbbcccc/" * 3 + "aaaaawwwwwwww/aaaaawwwwwwww"
    return Scene(range(len(steps)), frame, start=_opening(steps), layout=layout, notes=scale_notes(problem))


def _opening(steps: list[DualStep]) -> int:
    """The last move that is long enough to see, and if possible one that is clipped."""
    largest = max(float(step.alpha.max()) for step in steps)
    return max((s.pair.move > largest / 5, s.pair.move == s.pair.room, s.number) for s in steps if s.pair)[-1]


def _caption(step: DualStep, rows: list[int]) -> str:
    if step.number == 0:
        return _("SMO starts with every α at 0, so w = 0 and the dual value is 0.")
    if step.pair is None:
        return _("Pairs were zigzagging, so {k} free points moved together, by one linear solve.", k=len(rows))
    if step.pair.move == step.pair.room:
        return _("Rows {i} and {j} move, and are clipped at the edge of the box.", i=rows[0], j=rows[1])
    return _("Rows {i} and {j} move to the best place on their line.", i=rows[0], j=rows[1])


def _box(before: DualStep, step: DualStep, rows: list[int], largest: float) -> Plot:
    """The pair's two α. Keeping Σαy = 0 ties them to a diagonal line."""
    side, pair = min(step.C, 1.5 * largest), step.pair
    names = [_("α of row {row}", row=row) for row in rows] if pair else ["αᵢ", "αⱼ"]
    view = (-0.3 * side, 1.3 * side)
    plot = Plot(_("The box 0 ≤ α ≤ C"), Axis(names[0], view), Axis(names[1], view), equal=True)
    edge = min(step.C, 2 * side)
    plot.boxes(0, edge, 0, edge, faded(GREY, 0.12), outline=MUTED)
    if pair is None:
        plot.text([side / 2], [side / 2], [_("no pair at this step")], MUTED)
        return plot
    both = [pair.i, pair.j]
    start, end, direction = before.alpha[both], step.alpha[both], step.y[both] * [1, -1]
    plot.segments(start - 2 * side * direction, start + 2 * side * direction, MUTED, width=1, dash="dash")
    if pair.move == pair.room:
        wish = start + min(pair.slope / pair.curvature, 2 * side) * direction
        plot.segments(end, wish, ERROR, _("clipped off"), dash="dot")
        plot.markers(wish[0], wish[1], ERROR, symbol="x")
    plot.segments(start, end, MODEL, width=4)
    plot.markers(start[0], start[1], MODEL, symbol="circle-open", size=11)
    plot.markers(end[0], end[1], MODEL, size=11)
    return plot


def _gap_plot(curves: Floats, number: int) -> Plot:
    top, at = 2.5 * float(curves[-1, 1]), np.arange(len(curves))
    primal, dual = np.minimum(curves[:, 0], 2 * top), curves[:, 1]
    plot = Plot(_("The gap closes"), Axis.over(_("step"), at, whole=True), Axis("", (-0.04 * top, top)))
    plot.lines(at, [primal, dual], MUTED, width=1, opacity=0.4)
    now = slice(number + 1)
    plot.line(at[now], primal[now], ERROR, _("primal P"))
    plot.line(at[now], dual[now], GREEN, _("dual D"))
    plot.line([number, number], [dual[number], primal[number]], INK, width=1.5, dash="dot")
    plot.markers([number, number], [primal[number], dual[number]], [ERROR, GREEN])
    return plot


def _pair_lines(problem: Problem, before: DualStep, step: DualStep, pair: Pair, rows: list[int]) -> list[Worked]:
    u, v = problem.Z[pair.i], problem.Z[pair.j]
    distance = float((u - v) @ (u - v))
    errors = before.errors.round(13)  # so that the 0 of a point on its margin reads as 0
    slope = num(errors[pair.j]) - errors[pair.i]
    label = _("Squared distance of rows {i} and {j}", i=rows[0], j=rows[1])
    old, new = before.alpha[pair.i], step.alpha[pair.i]
    return [
        Worked(label, r"\eta", total((num(a) - b) ** 2 for a, b in zip(u, v, strict=True)), distance),
        Worked(
            _("Move of rows i = {i} and j = {j}", i=rows[0], j=rows[1]),
            r"t = \min\left(\frac{E_j - E_i}{\eta},\, r\right)",
            minimum(frac(slope, distance), num(pair.room, _("room left"))),
            pair.move,
            ask=True,
        ),
        Worked(
            _("New α of row {row}", row=rows[0]),
            r"\alpha_i + y_i t",
            num(old) + int(step.y[pair.i]) * num(pair.move),
            new,
        ),
    ]


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine import SVC

        model = SVC({arguments(settings, "C")}, kernel="linear", tol={TOLERANCE})
        steps = list(model.steps(X, y))
        step = steps[{_opening(solve(problem, settings.C).steps)}]
        print("alpha:", step.alpha, "duality gap:", step.primal - step.dual)
        result = {{"alpha": steps[-1].alpha, "w": model.coef_[0], "b": model.intercept_[0]}}
        print("At the end:", result)
    """


VIEW = View(
    id="smo",
    title=N_("SMO, pair by pair"),
    question=N_("How does SMO solve the dual problem, two multipliers at a time?"),
    needs=NEEDS,
    default_data=DataChoice("two-blobs", n=16, noise=0.5, seed=2),
    controls=CONTROLS,
    tries=(
        Try(
            N_("Watch the gap close"),
            N_("Play the steps. The dual value only rises, the primal stays above it, and they meet at the end."),
            step=0,
        ),
    ),
    scene=or_inseparable(scene),
    code=code,
    paper=Try(
        "",
        N_(
            "A is y = −1, B is y = +1, and every α starts at 0. With w = Σ α y x, take Eᵢ = w·xᵢ − yᵢ (b cancels) and "
            "η = ‖xᵢ − xⱼ‖². A step adds yᵢt to αᵢ and takes yⱼt from αⱼ, and r is the largest t that keeps both "
            "between 0 and C."
        ),
        data=DataChoice("paper-points", n=6),
    ),
)
