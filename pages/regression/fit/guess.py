"""The visitor's own line or plane, against least squares."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.linear import LinearRegression
from byhand.engine.linear.base import without_noise
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, MODEL, MUTED
from byhand.i18n import N_, _, fmt
from byhand.lab import Action, Frame, Point, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import short
from byhand.lab.controls import format_number
from byhand.lab.origins import setting
from byhand.lab.script import joined, literal

from ..predictions import Predictions, residuals_of
from ..rows import ROW, clicked, worked_row
from ..shared import equation, least_squares, not_unique
from ..sums import Sums
from ..working import Fit, intercept_line
from .example import EXAMPLE, NEEDS
from .picture import picture, square_notes
from .script import code as fit_script

YOURS = GREEN


def scene(problem: Problem, settings: Settings) -> Scene:
    model = least_squares(problem)
    best, beta = np.append(model.intercept_, model.coef_), coefficients(problem, settings.guess)
    fit, row = Fit.of(problem), worked_row(problem, settings)
    yours = _yours(fit.sums, beta, settings.guess)
    r, least = yours.residuals, model.solution_.rss
    # Rounding must not let anyone win: what a guess adds to the least RSS is itself a sum of squares.
    extra = float(np.sum((r - model.solution_.residuals) ** 2))
    rss = least + extra
    place = [f"{short(name)} = {fmt(x)}" for name, x in zip(problem.features, problem.X[row], strict=True)]
    total = replace(yours.rss_line(), label=_("Your RSS"))
    gap = r"\mathrm{RSS}(\beta) - \mathrm{RSS}(\beta^*)"
    worked = [total, Worked(_("Above the least"), gap, total.ref - fit.predictions.rss, rss - least)]

    def frame(step: int) -> Frame:
        title = equation(short(problem.target), beta[0], beta[1:], map(short, problem.features))
        plot = picture(problem, title, beta, squares=True, color=YOURS)
        if len(beta) == 3:
            companion = _bowl(problem, model, beta, reveal=step == 2)
        else:
            companion = _totals(rss, least)
            _add_handles(plot, problem, beta)
            if step == 2 and plot.x.range:
                ends = np.array(plot.x.range)
                plot.line(ends, best[0] + best[1] * ends, MODEL, _("least squares"), dash="dash")
        if step == 2:
            answer = equation(problem.target, best[0], best[1:], problem.features)
            caption = _("Least squares gives {equation}, with an RSS of {least}.", equation=answer, least=least)
        elif extra <= 1e-9 * model.solution_.tss:
            caption = _("Your squares add up to {rss}: a tie with least squares, and no fit does better.", rss=rss)
        else:
            caption = _(
                "Your squares add up to {rss}, against {least}. Drag a ring to shrink them.", rss=rss, least=least
            )
        label = _("Your prediction at {place}", place=place)
        return Frame([plot, companion], caption, [replace(yours.fitted_line(row), label=label, ask=step == 1), *worked])

    snap = Action(_("Jump to least squares"), settings={"guess": ",".join(map(format_number, best))})
    notes = not_unique(problem, model) + square_notes(problem)
    return Scene([1, 2], frame, start=1, actions=[snap], notes=notes, works=clicked(problem))


def _yours(sums: Sums, beta: Floats, guess: tuple[float, ...] | None) -> Predictions:
    """The guess as lines, in whichever of its forms it was given."""
    given = [setting("guess", value) for value in guess or [0.0] * sums.d]

    def line(k: int) -> Worked:
        if len(given) == sums.d:
            return replace(intercept_line(sums, beta, coefficient), label=_("Your intercept"))
        x1, y1, x2, y2 = given
        if k:
            return Worked(_("Your slope"), r"\beta_1", frac(y2 - y1, x2 - x1), beta[1])
        return Worked(_("Your intercept"), r"\beta_0", y1 - coefficient(1) * x1, beta[0])

    def coefficient(k: int) -> Expr:
        is_typed = len(given) == sums.d + 1 or (len(given) == sums.d and k > 0)
        return setting("guess", beta[k]) if is_typed else operand(beta[k], lambda: line(k))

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


def _add_handles(plot: Plot, problem: Problem, beta: Floats) -> None:
    """Each ring slides up and down, and the line goes through it and the other ring."""
    assert plot.x.range and plot.y.range
    xs = np.interp([0.04, 0.96], [0, 1], plot.x.range)
    ys = beta[0] + beta[1] * xs
    within = np.clip(ys, *np.interp([0.02, 0.98], [0, 1], plot.y.range))
    for this, other in ((0, 1), (1, 0)):
        value = f"{format_number(xs[this])},{{y}},{format_number(xs[other])},{format_number(ys[other])}"
        plot.handle("guess", xs[this], within[this], value=value, label=_("drag"), color=YOURS)


def _totals(rss: float, least: float) -> Plot:
    names = Axis(range=(-0.6, 1.6), ticks=[_("least squares"), _("your fit")])
    plot = Plot(_("Total area of the squares"), Axis("RSS", (0, 1.25 * rss or 1)), names)
    plot.bars([0, 1], [least, rss], [MODEL, YOURS], text=[fmt(least), fmt(rss)], horizontal=True)
    return plot


def _bowl(problem: Problem, model: LinearRegression, beta: Floats, reveal: bool) -> Plot:
    """Contours of the RSS over the two slopes, each pair with its best intercept."""
    factors, best = model.factors_, model.coef_
    reach = np.maximum(1.5 * np.abs(best), (np.sqrt(model.solution_.tss) or 1) / factors.lengths)
    axes = [
        Axis.over(_("slope of {x}", x=short(name, 14)), [w - room, w + room, mine])
        for name, w, room, mine in zip(problem.features, best, reach, beta[1:], strict=True)
    ]
    plot = Plot(_("RSS for every pair of slopes"), *axes)
    xs, ys = (np.linspace(*axis.range, 120) for axis in axes if axis.range)
    away = np.stack(np.meshgrid(xs, ys), axis=-1) - best
    height = np.linalg.norm(away @ (factors.R * factors.lengths).T, axis=-1)
    plot.contour(xs, ys, height, (np.linspace(0.08, 0.9, 7) * height.max()).tolist(), MUTED, width=1.2)
    if reveal:
        plot.markers(best[:1], best[1:], MODEL, _("least squares"), symbol="star", size=15)
    plot.handle("guess", beta[1], beta[2], label=_("drag"), color=YOURS)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    yours = f"""
        guess = np.array({literal(coefficients(problem, settings.guess))})
        print("your RSS:", np.sum((y - guess[0] - X @ guess[1:]) ** 2))
    """
    return joined(fit_script(problem, settings), yours)


VIEW = View(
    id="guess",
    title=N_("Beat it by hand"),
    question=N_("Can any line have a smaller sum of squared residuals than least squares?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(
        Point(
            "guess",
            N_("Your intercept and slopes"),
            sizes=_sizes,
            help=N_("Such as 2, 0.5. For a line, four numbers are two points on it: x, y, x, y."),
        ),
        ROW,
    ),
    tries=(
        Try(
            N_("Try to beat it"),
            N_("This line is close, but its RSS is above the least. Drag the rings: you can tie, but never win."),
            {"guess": (2.0, 0.55)},
        ),
    ),
    scene=scene,
    code=code,
)
