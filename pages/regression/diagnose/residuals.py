"""The residuals against the fit, beside one other check. The steps go through the most influential rows."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.inference import influence
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, INK, MODEL, MUTED, TRAINING, faded
from byhand.i18n import N_, _
from byhand.lab import Choice, DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, operand, sqrt
from byhand.lab.brevity import long_sum

from ..rows import ROW, clicked, worked_row
from ..shared import EVERY_COLUMN, least_squares, not_unique
from ..working import Fit
from .controls import EXAMPLE
from .script import summary_script

_RINGED = 5
_BINS = 8
_CHECKS = {"leverage": N_("Leverage"), "normal": N_("Q-Q plot"), "order": N_("Order of the rows")}


def scene(problem: Problem, settings: Settings) -> Scene:
    model = least_squares(problem)
    solution, found = model.solution_, problem.cached("influence", lambda: influence(model, problem.X))
    r, z, h, p = solution.residuals, found.standardised, found.leverage, len(problem.y) - solution.freedom
    places = (problem.rows + 1).astype(np.float64)
    has_residual = ~np.isnan(z)
    ranked = np.argsort(-found.cook, kind="stable")[: has_residual.sum()]
    chosen = int(np.argmax(ranked == worked_row(problem, settings, int(ranked[0])))) + 1
    steps = sorted({*range(1, min(_RINGED, len(ranked)) + 1), chosen})
    fit = Fit.of(problem)
    drawn = np.union1d(problem.shown, ranked[np.array(steps) - 1])
    drawn = drawn[has_residual[drawn]]
    size = float(np.interp(len(drawn), [30, 200, 2000], [9, 5.5, 3.5]))
    raw, standard = Axis.over(_("residual"), r, pad=0.1), Axis.over(_("standardised residual"), z, pad=0.1)

    def frame(step: int) -> Frame:
        i = int(ranked[step - 1])

        def scatter(title: str, name: str, x: Floats, axis: Axis, y: Floats) -> Plot:
            plot = Plot(title, Axis.over(name, x[drawn]), axis)
            plot.markers(x[drawn], y[drawn], TRAINING, size=size, opacity=0.7, under=True)
            plot.markers(x[i], y[i], INK, symbol="circle-open", size=size + 9)
            plot.mark(problem.rows[drawn], x[drawn], y[drawn])
            return plot

        shape = scatter(_("Residuals: a curve or a funnel?"), _("fitted value"), solution.fitted, raw, r)
        _add_trend(shape, solution.fitted, r)
        if settings.check == "normal":
            check = scatter(_("Q-Q: normal noise?"), _("normal quantile"), found.quantiles, standard, z)
            check.line([-5, 5], [-5, 5], MUTED, width=1.5, dash="dash")
        elif settings.check == "order":
            check = scatter(_("Order: runs or drift?"), _("row"), places, raw, r)
            _add_trend(check, places, r)
        else:
            check = scatter(_("Leverage: does one row steer?"), _("leverage"), h, standard, z)
            _add_cook(check, p)
        leverage, marks = fit.leverage(i, h[i]), [problem.rows[i]]
        numbers = frac(fit.predictions.residual(i), fit.noise_line().ref * sqrt(1 - leverage))
        scaled = Worked(_("Standardised residual"), r"z = \frac{r}{s\sqrt{1 - h}}", numbers, z[i], marks=marks)
        cook = frac(scaled.ref**2, fit.p) * frac(leverage, 1 - leverage)
        worked = [
            scaled,
            Worked(
                _("Cook's distance"), r"\frac{z^2}{p} \cdot \frac{h}{1 - h}", cook, found.cook[i], ask=True, marks=marks
            ),
            Worked(
                _("Durbin-Watson, near 2 with no runs"),
                r"\frac{\sum (r_i - r_{i-1})^2}{\sum r_i^2}",
                frac(operand(found.jumps, lambda: _jumps(fit, found.jumps)), fit.predictions.rss),
                found.durbin_watson,
            ),
        ]
        caption = _(
            "The ringed row, {row}, is number {rank} by influence on the fit: its Cook's distance is {cook}.",
            row=problem.cells.name(i),
            rank=step,
            cook=found.cook[i],
        )
        return Frame([shape, check], caption, worked)

    def place(step: int) -> str:
        return _("row {row}, number {rank} by influence", row=problem.cells.name(int(ranked[step - 1])), rank=step)

    notes = not_unique(problem, model)
    if alone := int(np.count_nonzero(~has_residual)):
        notes.append(_("Rows not drawn, as each has a coefficient to itself: {n}.", n=alone))
    if len(problem.shown) < len(r):
        notes.append(_("{k} of the points are drawn.", k=len(problem.shown)))
    return Scene(steps, frame, start=chosen, counter=place, notes=notes, works=clicked(problem))


def _jumps(fit: Fit, jumps: float) -> Worked:
    def term(i: int) -> Expr:
        return (fit.predictions.residual(i + 1) - fit.predictions.residual(i)) ** 2

    numbers = long_sum(np.diff(fit.predictions.residuals) ** 2, term, marks=fit.sums.cells.rows[1:])
    return Worked(_("Squared jumps from row to row"), r"\sum (r_i - r_{i-1})^2", numbers, jumps)


def _add_trend(plot: Plot, x: Floats, r: Floats) -> None:
    """The residuals' mean and spread in bins of equal count, where there are enough rows for them to mean something."""
    plot.hline(0)
    if len(x) < 5 * _BINS:
        return
    bins = np.array_split(np.argsort(x, kind="stable"), _BINS)
    middles, means, spreads = np.transpose([[x[rows].mean(), r[rows].mean(), r[rows].std()] for rows in bins])
    plot.band(middles, means - 2 * spreads, means + 2 * spreads, faded(MODEL, 0.14), _("± 2 SD"))
    plot.line(middles, means, MODEL, _("local mean"), width=3.5)


def _add_cook(plot: Plot, p: int) -> None:
    """Where Cook's distance is ½, if that is in view."""
    assert plot.x.range and plot.y.range
    plot.hline(0)
    h = np.linspace(max(plot.x.range[0], 1e-6), min(plot.x.range[1], 1 - 1e-6), 60)
    z = np.sqrt(0.5 * p * (1 - h) / h)
    if z[-1] < np.abs(plot.y.range).max():
        plot.lines(h, [z, -z], ERROR, _("Cook's distance 0.5"), width=1.5, dash="dot")


def code(problem: Problem, settings: Settings) -> str:
    answer = '{"cook": fit.get_influence().cooks_distance[0], "durbin_watson": sm.stats.durbin_watson(fit.resid)}'
    return summary_script(problem, answer)


VIEW = View(
    id="residuals",
    title=N_("Residual plots"),
    question=N_("Do the residuals look like noise, and does any one row steer the fit?"),
    needs=EVERY_COLUMN,
    default_data=EXAMPLE,
    controls=(Choice("check", N_("Second plot"), "leverage", _CHECKS), ROW),
    tries=(
        Try(
            N_("A good R², a wrong model"),
            N_("Anscombe's second set has the same line and R² = 0.67 as his first, but its residuals form an arch."),
            data=DataChoice("anscombe", number_target="y2"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Under a sound model, the **residuals** form an even band around 0. A curve means that the form is wrong, and "
        "a funnel means unequal variance: **heteroscedasticity**. A **Q-Q plot** bends where the noise is not normal. "
        "Runs in the rows' order mean **autocorrelation**, and take the Durbin-Watson statistic below 2.\n\n"
        "A row with unusual columns has high **leverage**. If it also has a large residual, it steers the fit. "
        "**Cook's distance** combines the two: it measures how far the fit would move without that row."
    ),
)
