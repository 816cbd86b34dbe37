"""y as one arrow with a coordinate for each row, and the fit as its shadow on the columns' plane."""

import numpy as np

from engine.arrays import Floats
from figures import Axis, Space
from figures.theme import ERROR, GREY, INK, MODEL, TRAINING
from i18n import _
from lab import Frame, Problem, Scene, Worked
from lab.arithmetic import num
from lab.brevity import short

from ..shared import least_squares, not_unique
from .picture import line_picture, square_notes
from .solve import Working, right_angles

_LEAST_HEIGHT = 0.4


def scene(problem: Problem) -> Scene:
    model, working = least_squares(problem), problem.cached("working", lambda: Working.of(problem))
    solution, n, flat = working.solution, len(problem.y), len(problem.features) == 1
    columns, shadow = coordinates(working)
    # Stretching along r leaves every right angle with the plane as it is.
    height = float(np.sqrt(solution.rss))
    stretch = max(1, round(_LEAST_HEIGHT * float(np.linalg.norm(shadow)) / height)) if height else 1
    y = shadow + np.array([0, 0, stretch * height])
    names = ["1", short(problem.features[0])] if flat else [short(name) for name in problem.features]
    target = working.equations.y
    length = float(target @ target) if flat else solution.tss
    pythagoras = Worked(
        _("Pythagoras"), r"\|y\|^2 = \|\hat y\|^2 + \|r\|^2", num(float(shadow @ shadow)) + solution.rss, length
    )

    def frame(step: int) -> Frame:
        panels = [_space(columns, names, y, shadow if step == 2 else None)]
        beta = np.append(model.intercept_, model.coef_) if step == 2 else None
        beside = [line_picture(problem, _("The same fit, row by row"), beta, squares=True, aspect=2)] if flat else []
        if step == 1:
            caption = _(
                "Each column is one arrow with {n} coordinates. Every possible fit Xβ lies in the grey plane.", n=n
            )
            return Frame([*panels, *beside], caption, [Worked("", r"\|y\|^2", None, length)])
        caption = _("ŷ is the point of the plane nearest to y, so r is at right angles to every column: Xᵀr = 0.")
        return Frame([*panels, *beside], caption, [*right_angles(working, ask=True), pythagoras])

    notes = [_("The columns' arrows are rescaled."), *not_unique(problem, model)]
    notes += [_("r is drawn {k} times too long, so that it can be seen.", k=stretch)] if stretch > 1 else []
    notes += square_notes(problem) if flat else [_("Means are taken off first, which accounts for the column of ones.")]
    return Scene([1, 2], frame, notes=notes)


def coordinates(working: Working) -> tuple[Floats, Floats]:
    """The two columns (2, 3) and ŷ (3,). Two columns and y span only three dimensions, and QR gives axes for them."""
    factors, coef = working.factors, working.solution.coef
    R = factors.R * factors.lengths
    if len(coef) == 2:
        return np.column_stack([R.T, np.zeros(2)]), np.append(R @ coef, 0)
    along_ones = np.sqrt(factors.rows) * np.append(1, factors.means)
    columns = np.array([[along_ones[0], 0, 0], [along_ones[1], R[0, 0], 0]])
    return columns, np.array([along_ones[2], R[0, 0] * coef[0], 0])


def _space(columns: Floats, names: list[str], y: Floats, shadow: Floats | None) -> Space:
    """Drawn with ‖y‖ = 1, and turned so that ŷ runs along the first axis."""
    angle = np.arctan2(y[1], y[0])
    turn = np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])
    tip, lengths = y @ turn / (np.linalg.norm(y) or 1), np.linalg.norm(columns, axis=1, keepdims=True)
    arrows = columns @ turn / np.where(lengths > 0, lengths, 1) * [[0.55], [0.75]]
    corners = np.vstack([arrows, tip, [0, -0.3, 0], [0.3, 0.3, 0.25]])
    low, high = corners.min(axis=0) - [0.1, 0.1, 0.02], corners.max(axis=0) + 0.1
    axes = (Axis(range=(float(a), float(b)), hidden=True) for a, b in zip(low, high, strict=True))
    space = Space(_("y and the column space"), *axes, equal=True, eye=(0.3, -1.65, 0.75))
    space.layout["scene"]["camera"]["center"]["z"] = -0.08
    space.sheet([low[0], high[0]], [[low[1]], [high[1]]], 0, GREY, opacity=0.25)
    for arrow in arrows:
        _arrow(space, arrow, INK, 4)
    space.words(arrows * 1.08, names)
    _arrow(space, tip, TRAINING, 8, _("target y"))
    space.words(tip + np.array([0, 0, 0.03]), ["y"], TRAINING)
    if shadow is not None:
        foot, side = tip * [1, 1, 0], min(0.06, tip[2] / 2, tip[0] / 2)
        _arrow(space, foot, MODEL, 8, _("fit ŷ"))
        space.path([foot, tip], ERROR, _("residual r"), width=8)
        space.path(foot + side * np.array([[-1, 0, 0], [-1, 0, 1], [0, 0, 1]]), INK, width=3)
        space.words(foot + np.array([[0.05, 0, -0.01], [0.05, 0, tip[2] / 2]]), ["ŷ", "r"])
    return space


def _arrow(space: Space, tip: Floats, color: str, width: float, name: str = "") -> None:
    back = -0.05 * tip / (np.linalg.norm(tip) or 1)
    across = 0.35 * np.cross(back, [0, 1, 0] if tip[2] else [0, 0, 1])
    space.path([0 * tip, tip, tip + back + across, tip, tip + back - across], color, name, width=width)
