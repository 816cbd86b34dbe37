"""Many lines separate the classes. Shake the points harder and harder, and the widest margin is the last to fail."""

import math
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.errors import InputError
from byhand.engine.svm import Machine
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.svm import straight
from byhand.figures.theme import ERROR, GREY, INK, MODEL, MUTED, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Pick, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, sqrt
from byhand.lab.origins import solved
from byhand.lab.script import joined

from ..common import line_of, linear_svm, signs
from ..multipliers import Multipliers
from ..working import Linear, row_point, squared_norm
from .controls import CONTROLS, NEEDS
from .solving import code as dual_script
from .solving import or_inseparable, solve, unit_notes

_NAMES = "ABCDEF"
_MOST_DISCS = 60
# For each other line: its turn as a share of the largest that still separates, and its place across the gap.
_CANDIDATES = ((0.75, 0.5), (0.0, 0.12), (-0.4, 0.68), (-0.8, 0.5), (0.3, 0.3))


@dataclass(frozen=True)
class Lines:
    """The last is the SVM's."""

    w: Floats  # (lines, 2)
    b: Floats
    kept: Bools  # the rows that all of them separate
    distances: Floats  # (lines, n), signed, and ∞ for a row that is not kept
    machine: Machine  # of the kept rows


def separating_lines(problem: Problem, C: float) -> Lines:
    run = solve(problem, C)
    model, y, kept = run.model, signs(problem), run.steps[-1].slack < 1e-6
    if len(set(y[kept])) < 2 or not model.coef_.any():
        raise InputError(
            N_("At this C a whole class is inside the margin. Raise C, or choose columns that part the classes.")
        )
    if not kept.all():
        model = linear_svm(problem.Z[kept], y[kept], np.inf)
    w, b = line_of(model)
    turns = np.geomspace(1e-6, np.pi / 2, 200)
    length, angle = np.linalg.norm(w), np.arctan2(w[1], w[0])

    def gaps(turn: Floats) -> tuple[Floats, Floats, Floats]:
        normals = length * np.column_stack([np.cos(angle + turn), np.sin(angle + turn)])
        scores = normals @ problem.Z.T
        return normals, scores[:, kept & (y < 0)].max(axis=1), scores[:, kept & (y > 0)].min(axis=1)

    most = {}
    for side in (1, -1):
        _normals, low, high = gaps(side * turns)
        most[side] = turns[low < high].max(initial=0)
    shares, places = np.array(_CANDIDATES).T
    normals, low, high = gaps(shares * np.where(shares > 0, most[1], most[-1]))
    ws, bs = np.vstack([normals, w]), np.append(-(low + places * (high - low)), b)
    return Lines(
        ws, bs, kept, np.where(kept, y * (ws @ problem.Z.T + bs[:, None]) / length, np.inf), model.machines_[0]
    )


def scene(problem: Problem, settings: Settings) -> Scene:
    lines = problem.cached(("widest", settings.C), lambda: separating_lines(problem, settings.C))
    clearances = lines.distances.min(axis=1)
    order = np.argsort(clearances.round(9 - int(np.log10(clearances.max()))), kind="stable")

    def frame(step: int) -> Frame:
        line = int(order[step - 1]) if step else None
        radius = 0.0 if line is None else float(clearances[line])
        colors = [MUTED if k in order[:step] else INK for k in range(len(_NAMES))]
        if line is not None:
            colors[line] = MODEL if step == len(order) else ERROR
        panels = [_picture(problem, lines, radius, colors), _bars(clearances, order[:step], radius, colors)]
        if line is None:
            caption = _("All {k} lines separate the solid points. Which would you trust with new points?", k=len(order))
            return Frame(panels, caption, [Worked(_("Distance to a line"), r"\frac{|w^\top x + b|}{\|w\|}")])
        row = int(lines.distances[line].argmin())
        values = {"r": radius, "line": _NAMES[line], "row": problem.cells.name(row)}
        caption = (
            _(
                "Line {line}, the hard-margin SVM of the solid points, is the last: it survives any jitter below {r}.",
                **values,
            )
            if step == len(order)
            else _("A jitter of more than {r} can carry row {row} across line {line}.", **values)
        )
        linear = _operands(problem, lines, line)
        numbers = frac(abs(linear.score(row_point(problem.cells, row))), sqrt(squared_norm(linear.w)))
        label, marks = _("From row {row} to line {line}", **values), [problem.rows[row], f"line {_NAMES[line]}"]
        worked = Worked(label, r"\frac{|w^\top x + b|}{\|w\|}", numbers, radius, marks=marks)
        right = np.flatnonzero(np.isclose(clearances, radius, rtol=1e-9, atol=0)).tolist()
        return Frame(
            panels, caption, [worked], Pick(_("Which line do the growing circles reach next?"), list(_NAMES), right)
        )

    aside = int((~lines.kept).sum())
    notes = [_("Faded points violate the margin at this C, and are set aside: {n}.", n=aside)] * bool(aside)
    notes += unit_notes(problem)
    return Scene(range(len(order) + 1), frame, counter=N_("lines reached: {step} of {last}"), notes=notes)


def _operands(problem: Problem, lines: Lines, k: int) -> Linear:
    if k == len(_CANDIDATES):
        return Multipliers.of(problem, lines.machine, among=np.flatnonzero(lines.kept)).linear
    how = _(
        "Line {line} is the SVM's line, turned and shifted. A search found how far it can go and still separate.",
        line=_NAMES[k],
    )
    return Linear([solved(weight, how) for weight in lines.w[k]], solved(lines.b[k], how))


def _picture(problem: Problem, lines: Lines, radius: float, colors: list[str]) -> Plot:
    plot = DataPlot(problem, _("Every point may move within its circle"), equal=True, aspect=1.1)
    nearest = np.argsort(lines.distances.min(axis=0))[: min(_MOST_DISCS, lines.kept.sum())]
    around = np.linspace(0, 2 * np.pi, 33)
    x, y = (
        problem.X[nearest, j, None] + radius * problem.scaler.sd[j] * f(around) for j, f in enumerate((np.cos, np.sin))
    )
    touching = np.isclose(lines.distances[:, nearest], radius, rtol=1e-6, atol=0).any(axis=0)
    plot.lines(x, y, faded(GREY, 0.22), width=1)
    plot.polygons(x[touching], y[touching], faded(ERROR, 0.12), outline=ERROR)
    for w, b, color, name in zip(lines.w, lines.b, colors, _NAMES, strict=True):
        failed = color == MUTED
        straight(
            plot, w, b, [0], color, width=1.2 if failed else 2 if color == INK else 4, dash="dot" if failed else "solid"
        )
        drawn = np.column_stack([plot.traces[-1]["x"], plot.traces[-1]["y"]])
        ends = sorted(drawn[~np.isnan(drawn[:, 0])].tolist(), key=lambda end: end[1])
        if ends:
            share = (0.05, 0.95, 0.11, 0.89, 0.17, 0.83)[_NAMES.index(name)]
            at = share * np.array(ends[0]) + (1 - share) * np.array(ends[-1])
            plot.label(at[0], at[1], name, color, size=15)
    plot.points(opacity=np.where(lines.kept, 0.95, 0.2))
    return plot


def _bars(clearances: Floats, reached: Ints, radius: float, colors: list[str]) -> Plot:
    """A line gets its bar once the circles reach it, so that the next one is left to guess."""
    lines = Axis(_("candidate line"), (-0.6, len(_NAMES) - 0.4), ticks=list(_NAMES))
    plot = Plot(_("Distance to the nearest point"), lines, Axis(_("margin"), (0, 1.15 * float(clearances.max()))))
    plot.bars(
        np.arange(len(_NAMES)),
        clearances * np.isin(np.arange(len(_NAMES)), reached),
        colors,
        marks=[f"line {name}" for name in _NAMES],
    )
    plot.hline(radius, ERROR, _("jitter"))
    return plot


def code(problem: Problem, settings: Settings) -> str:
    widest = """
        solid = (2 * y - 1) * model.decision_function(X - centre) > 1 - 1e-4  # the points that keep the margin
        line = SVC(C=1e12, kernel="linear", tol=1e-9).fit(X[solid] - centre, y[solid])
        print("the jitter that the widest line survives:", 1 / np.linalg.norm(line.coef_))
    """
    return joined(dual_script(problem, settings), widest)


VIEW = View(
    id="widest",
    title=N_("Why the widest?"),
    question=N_("Many lines separate the classes. Why choose the one with the widest margin?"),
    needs=NEEDS,
    default_data=DataChoice("two-blobs", n=14, noise=0.2, seed=1),
    controls=CONTROLS,
    tries=(
        Try(
            N_("Shake the points"),
            N_("Play the steps. As the jitter grows, the SVM's line F is the last to be crossed."),
            {"C": math.inf},
            step=0,
        ),
    ),
    scene=or_inseparable(scene),
    code=code,
    explanation=N_(
        "Because it tolerates the most noise. A line's **margin** is its distance to the nearest point, so every "
        "point can move that far, in any direction, and still be classified correctly. New points tend to fall "
        "near old ones, so the **maximum-margin** line is the safest guess.\n\n"
        "Many lines separate the classes, and a perceptron stops at any of them. The widest is unique. "
        "Generalisation bounds agree: they depend on the data's radius over the margin, and not on the number of "
        "columns."
    ),
)
