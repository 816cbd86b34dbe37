"""y as one arrow with a coordinate for each row, and the fit as its shadow on the columns' plane."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.plot import barbs
from byhand.figures.theme import ERROR, GREY, INK, MODEL, TRAINING, faded
from byhand.i18n import N_, _
from byhand.lab import Count, DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.brevity import long_sum, short
from byhand.lab.script import joined

from ..shared import least_squares, named, not_unique
from ..sums import Y
from ..working import Fit
from .example import EXAMPLE, NEEDS
from .picture import line_picture, square_notes
from .script import code as fit_script
from .working import Working, right_angles

_LEAST_HEIGHT = 0.4
_TILT = 0.5  # radians above the plane
_TURN = -15  # degrees


def scene(problem: Problem, settings: Settings) -> Scene:
    model, working = least_squares(problem), problem.cached("working", lambda: Working.of(problem))
    n, flat = len(problem.y), len(problem.features) == 1
    shadow = coordinates(working)[1]
    fit = working.fit(problem)
    length = replace(fit.sums.total_line(Y, Y, centred=not flat), formula=r"\|y\|^2")
    numbers = operand(shadow @ shadow, lambda: _shadow_line(fit, float(shadow @ shadow))) + fit.predictions.rss
    pythagoras = Worked(_("Pythagoras"), r"\|y\|^2 = \|\hat y\|^2 + \|r\|^2", numbers, length.result)

    def frame(step: int) -> Frame:
        panels = [space_of(problem, working, settings.turn, with_fit=step == 2)]
        beta = np.append(model.intercept_, model.coef_) if step == 2 else None
        beside = [line_picture(problem, _("The same fit, row by row"), beta, squares=True, aspect=1.3)] if flat else []
        if step == 1:
            caption = _(
                "Each column is one arrow with {n} coordinates. Every possible fit Xβ lies in the grey plane.", n=n
            )
            return Frame([*panels, *beside], caption, [length])
        caption = _("ŷ is the point of the plane nearest to y, so r is at right angles to every column: Xᵀr = 0.")
        return Frame([*panels, *beside], caption, [*right_angles(fit, ask=True), pythagoras])

    notes = [_("The columns' arrows are rescaled."), *not_unique(problem, model)]
    notes += square_notes(problem) if flat else [_("Means are taken off first, which accounts for the column of ones.")]
    return Scene([1, 2], frame, counter=named(N_("the column space"), N_("the projection")), notes=notes)


def space_of(problem: Problem, working: Working, turn: float = _TURN, *, with_fit: bool = True) -> Plot:
    columns, shadow = coordinates(working)
    y = shadow + np.array([0, 0, _stretch(working) * np.sqrt(working.solution.rss)])
    names = ["1", *map(short, problem.features)][-2:]
    return _space(columns, names, y, shadow if with_fit else None, turn, _stretch(working))


def _stretch(working: Working) -> int:
    """Stretching along r leaves every right angle with the plane as it is."""
    height, length = float(np.sqrt(working.solution.rss)), float(np.linalg.norm(coordinates(working)[1]))
    return max(1, round(_LEAST_HEIGHT * length / height)) if height else 1


def _shadow_line(fit: Fit, length: float) -> Worked:
    """‖ŷ‖², which for two columns is measured from the mean."""
    sums, predictions, is_centred = fit.sums, fit.predictions, fit.sums.d > 1

    def term(i: int) -> Expr:
        fitted = predictions.fitted_value(i)
        return (fitted - sums.mean(Y) if is_centred else fitted) ** 2

    numbers = long_sum((predictions.fitted - is_centred * sums.means[Y]) ** 2, term, marks=sums.cells.rows)
    return Worked(_("Squared length of the fit"), r"\|\hat y\|^2", numbers, length, marks=sums.cells.rows)


def coordinates(working: Working) -> tuple[Floats, Floats]:
    """The two columns (2, 3) and ŷ (3,). Two columns and y span only three dimensions, and QR gives axes for them."""
    factors, coef = working.factors, working.solution.coef
    R = factors.R * factors.lengths
    if len(coef) == 2:
        return np.column_stack([R.T, np.zeros(2)]), np.append(R @ coef, 0)
    along_ones = np.sqrt(factors.rows) * np.append(1, factors.means)
    columns = np.array([[along_ones[0], 0, 0], [along_ones[1], R[0, 0], 0]])
    return columns, np.array([along_ones[2], R[0, 0] * coef[0], 0])


def _space(columns: Floats, names: list[str], y: Floats, shadow: Floats | None, turn: float, stretch: int) -> Plot:
    """Drawn with ‖y‖ = 1. Unturned, ŷ runs from left to right."""
    along = _rotation(-np.arctan2(y[1], y[0]))
    tip, lengths = y @ along / (np.linalg.norm(y) or 1), np.linalg.norm(columns, axis=1, keepdims=True)
    arrows = columns @ along / np.where(lengths > 0, lengths, 1) * [[0.55], [0.75]]
    inside = np.vstack([arrows, tip, [0, -0.3, 0], [0.3, 0.3, 0]])
    low, high = inside.min(axis=0) - 0.1, inside.max(axis=0) + 0.1
    plane = np.array([[low[0], low[1], 0], [high[0], low[1], 0], [high[0], high[1], 0], [low[0], high[1], 0]])
    # A parallel projection from a little above, so that r stays upright however the plane is turned.
    view = _rotation(np.radians(turn)) @ np.array([[1, 0], [0, np.sin(_TILT)], [0, np.cos(_TILT)]])

    def seen(points: ArrayLike) -> tuple[Floats, Floats]:
        across, up = ((np.atleast_2d(points) - plane.mean(axis=0)) @ view).T
        return across, up

    reach = float(np.linalg.norm(plane[2] - plane[0])) / 2
    rise = reach * np.sin(_TILT)
    axes = Axis(range=(-reach, reach), hidden=True), Axis(range=(-rise, rise + tip[2] * np.cos(_TILT)), hidden=True)
    plot = Plot(_("y and the column space"), *axes, equal=True)

    def arrow(end: Floats, color: str, width: float, word: str, above: bool) -> None:
        tail, head = np.column_stack(seen([0 * end, end]))
        back = 0.045 * (tail - head) / (np.linalg.norm(tail - head) or 1)
        plot.segments([tail, *barbs(head, back, 0.35)], head, color, width=width)
        position = "top center" if above else "bottom center"
        plot.text(head[0], head[1] + (0.02 if above else -0.02), [word], color, size=16, position=position)

    plot.polygons(*seen(plane), faded(GREY, 0.25))
    for column, name in zip(arrows, names, strict=True):
        arrow(column, INK, 2, name, above=column[1] * view[1, 1] > 0)  # on the side away from ŷ
    if shadow is not None:
        foot, side = tip * [1, 1, 0], min(0.06, tip[2] / 2, tip[0] / 2)
        plot.line(*seen(foot + side * np.array([[-1, 0, 0], [-1, 0, 1], [0, 0, 1]])), INK, width=1.5)
        name = _("residual r, drawn {k} times as long", k=stretch) if stretch > 1 else _("residual r")
        plot.line(*seen([foot, tip]), ERROR, name, width=4)
        plot.text(*seen((foot + tip) / 2), ["  r"], ERROR, size=16, position="middle right")
        arrow(foot, MODEL, 4, _("fit ŷ"), False)
    arrow(tip, TRAINING, 4, _("target y"), True)
    return plot


def _rotation(angle: float) -> Floats:
    """Turns rows anticlockwise about the third axis."""
    return np.array([[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0], [0, 0, 1]])


def code(problem: Problem, settings: Settings) -> str:
    pythagoras = 'print("Pythagoras:", y @ y, "=", fit.fittedvalues @ fit.fittedvalues, "+", fit.ssr)'
    return joined(fit_script(problem, settings), pythagoras)


VIEW = View(
    id="projection",
    title=N_("Projection"),
    question=N_("Why is the least-squares fit the projection of y onto the column space?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(Count("turn", N_("Turn the view, in degrees"), _TURN, -180, 180, 5),),
    tries=(
        Try(
            N_("The right angle"),
            N_("The residual stands at right angles to both columns, so ‖y‖² = ‖ŷ‖² + ‖r‖²."),
            data=DataChoice("line", n=6, noise=0.6, seed=1),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Because the RSS is a squared distance. Think of $y$ as one arrow with a coordinate for each row. Every "
        "possible fit $X\\beta$ is a combination of the columns, so it lies in their plane, the **column space**. The "
        "point of a plane nearest to $y$ is its **orthogonal projection**.\n\n"
        "So the residual stands at right angles to every column: $X^\\top r = 0$, which is the normal equations again. "
        "With a column of ones, the residuals add up to 0. The **hat matrix** $X(X^\\top X)^{-1}X^\\top$ does the "
        "projecting."
    ),
)
