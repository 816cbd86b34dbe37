"""A line or plane that the visitor places, as the value of a `Point` control."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.linear.base import without_noise
from byhand.figures import Plot
from byhand.figures.theme import GREEN
from byhand.i18n import N_, _
from byhand.lab import Point, Problem, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.controls import format_number
from byhand.lab.origins import setting

from ..predictions import Predictions, residuals_of
from ..sums import Sums
from ..working import intercept_line

YOURS = GREEN


def trial_control(name: str) -> Point:
    hint = N_("Such as 2, 0.5. For a line, four numbers are two points on it: x, y, x, y.")
    return Point(name, N_("Your intercept and slopes"), sizes=_sizes, help=hint)


def predictions_of(control: str, sums: Sums, beta: Floats, guess: tuple[float, ...] | None) -> Predictions:
    """The guess as lines, in whichever of its forms it was given."""
    given = [setting(control, value) for value in guess or [0.0] * sums.d]

    def line(k: int) -> Worked:
        if len(given) == sums.d:
            return replace(intercept_line(sums, beta, coefficient), label=_("Your intercept"))
        x1, y1, x2, y2 = given
        if k:
            return Worked(_("Your slope"), r"\beta_1", frac(y2 - y1, x2 - x1), beta[1])
        return Worked(_("Your intercept"), r"\beta_0", y1 - coefficient(1) * x1, beta[0])

    def coefficient(k: int) -> Expr:
        is_typed = len(given) == sums.d + 1 or (len(given) == sums.d and k > 0)
        return setting(control, beta[k]) if is_typed else operand(beta[k], lambda: line(k))

    return Predictions(sums, beta, coefficient, residuals_of(sums, beta))


def coefficients(problem: Problem, guess: tuple[float, ...] | None) -> Floats:
    """The intercept and slopes that a guess stands for. With slopes alone, the fit goes through the means."""
    d = len(problem.features)
    given = np.array(guess or np.zeros(d), dtype=float)
    if len(given) == d + 1:
        return given
    if len(given) == d:
        intercept = problem.y.mean() - problem.X.mean(axis=0) @ given
        return np.append(without_noise(intercept, np.ptp(problem.y)), given)
    if d == 1 and len(given) == 4 and given[0] != given[2]:
        slope = (given[3] - given[1]) / (given[2] - given[0])
        if abs(slope) < 1e100:
            return np.array([without_noise(given[1] - slope * given[0], abs(given[3] - given[1])), slope])
    template = N_("Your fit needs {p} numbers: the intercept, then a slope for each column. Retype or clear it.")
    raise InputError(template, p=d + 1)


def _sizes(problem: Problem) -> tuple[int, ...]:
    """The slopes alone, or after the intercept, or two points on a line."""
    d = len(problem.features)
    return (1, 2, 4) if d == 1 else (d, d + 1)


def add_handles(plot: Plot, control: str, beta: Floats) -> None:
    """Each ring slides up and down, and the line goes through it and the other ring."""
    assert plot.x.range and plot.y.range
    xs = np.interp([0.04, 0.96], [0, 1], plot.x.range)
    ys = beta[0] + beta[1] * xs
    within = np.clip(ys, *np.interp([0.02, 0.98], [0, 1], plot.y.range))
    for this, other in ((0, 1), (1, 0)):
        value = f"{format_number(xs[this])},{{y}},{format_number(xs[other])},{format_number(ys[other])}"
        plot.handle(control, xs[this], within[this], value=value, label=_("drag"), color=YOURS)
