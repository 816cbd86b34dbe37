"""SMO pair by pair: the pair in the data, its move in the box, and the duality gap."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import DualStep
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, INK, MODEL, MUTED
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View
from byhand.lab.counters import ITERATION
from byhand.lab.layouts import ABREAST
from byhand.lab.script import arguments

from .. import algorithms
from ..common import with_stop
from .box import box_plot
from .controls import CONTROLS, NEEDS
from .solving import TOLERANCE, or_inseparable, picture, solve, unit_notes
from .working import Progress


def scene(problem: Problem, settings: Settings) -> Scene:
    solved = solve(problem, settings.C)
    steps = solved.steps
    curves = problem.cached(("gap", settings.C), lambda: np.array([(step.primal, step.dual) for step in steps]))
    largest = max(float(step.alpha.max()) for step in steps)

    def frame(number: int) -> Frame:
        step, before = steps[number], steps[max(0, number - 1)]
        now, moved = Progress.at(problem, solved, number), step.alpha != before.alpha
        plot = picture(problem, _("Size shows α"), (now.w, now.b), moved, step.alpha / largest)
        rows = [*map(now.name, step.pair[:2] if step.pair else np.flatnonzero(moved).tolist())]
        plot.markers(
            problem.X[moved, 0],
            problem.X[moved, 1],
            MODEL,
            _("moved"),
            symbol="circle-open",
            size=2.1 * plot.point_size + 9,
        )
        worked = [now.distance_line(), now.move_line(), now.alpha_line(step.pair.i)] if step.pair else []
        worked.append(now.gap_line())
        caption = _caption(step, rows)
        if step.stop:
            done = caption + " " + _("No pair breaks the KKT conditions now.")
            caption = done if solved.model.converged_ else with_stop(caption, solved.model)
        return Frame([plot, box_plot(before, step, rows, largest), _gap_plot(curves, number)], caption, worked)

    return Scene(
        range(len(steps)), frame, start=_opening(steps), counter=ITERATION, layout=ABREAST, notes=unit_notes(problem)
    )


def _opening(steps: list[DualStep]) -> int:
    """The last move that is long enough to see, and if possible one that is clipped."""
    largest = max(float(step.alpha.max()) for step in steps)
    return max((s.pair.move > largest / 5, s.pair.move == s.pair.room, s.number) for s in steps if s.pair)[-1]


def _caption(step: DualStep, rows: list[str]) -> str:
    if step.number == 0:
        return _("SMO starts with every α at 0, so w = 0 and the dual value is 0.")
    if step.pair is None:
        return _("Pairs were zigzagging, so {k} free points moved together, by one linear solve.", k=len(rows))
    if step.pair.move == step.pair.room:
        return _("Rows {i} and {j} move, and are clipped at the edge of the box.", i=rows[0], j=rows[1])
    return _("Rows {i} and {j} move to the best place on their line.", i=rows[0], j=rows[1])


def _gap_plot(curves: Floats, number: int) -> Plot:
    top, at = 2.5 * float(curves[-1, 1]), np.arange(len(curves))
    primal, dual = np.minimum(curves[:, 0], 2 * top), curves[:, 1]
    plot = Plot(_("The gap closes"), Axis.over(_("step"), at, whole=True), Axis(_("objective"), (-0.04 * top, top)))
    plot.lines(at, [primal, dual], MUTED, width=1, opacity=0.4)
    now = slice(number + 1)
    plot.line(at[now], primal[now], ERROR, _("primal P"))
    plot.line(at[now], dual[now], GREEN, _("dual D"))
    plot.line([number, number], [dual[number], primal[number]], INK, width=1.5, dash="dot")
    plot.markers([number, number], [primal[number], dual[number]], [ERROR, GREEN])
    return plot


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
    algorithm=algorithms.SMO,
    explanation=N_(
        "**Sequential minimal optimisation** (SMO) picks two multipliers, moves them to their best place with all "
        "others fixed, and repeats. It takes two because $\\sum \\alpha_i y_i = 0$ lets none move alone. Along the "
        "pair's line the dual is a parabola, so its top has a formula, and the move is then **clipped** to the "
        "box $[0, C]$.\n\n"
        "It takes the point that most needs a higher score, and the partner that gains most. The dual value only "
        "rises. It is done when the **KKT conditions** hold, and then the primal and dual values meet."
    ),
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
