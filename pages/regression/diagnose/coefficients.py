"""The coefficient table, one column to a step."""

import numpy as np

from byhand.engine.linear import LinearRegression
from byhand.engine.linear.inference import ALONE, Inference, infer
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, MODEL, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, DataChoice, Frame, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, sqrt
from byhand.lab.brevity import folded_sum, short, window
from byhand.lab.layouts import WIDE

from ..shared import COLUMN, EVERY_COLUMN, least_squares, not_unique
from ..working import Fit
from .controls import EXAMPLE, LEVEL
from .script import significance, summary_script


def scene(problem: Problem, settings: Settings) -> Scene:
    model, robust = least_squares(problem), settings.errors == "robust"
    table = problem.cached(("infer", settings.level, robust), lambda: infer(model, problem.X, settings.level, robust))
    fit = Fit.of(problem)

    def frame(j: int) -> Frame:
        panels = [_sheet(problem, model, table, settings.level, j), _intervals(problem, model, table, j)]
        return Frame(panels, _caption(problem, table, j), _worked(fit, table, settings, j))

    notes = [_("A coefficient is an association, not a causal effect."), *not_unique(problem, model)]
    if np.any(np.isnan(table.robust) & ~np.isnan(table.classical)):
        notes.append(_("A coefficient that rests on a single row has no robust error."))
    return Scene.sweeping("column", problem.features, settings.column, frame, layout=WIDE, notes=notes)


def _sheet(problem: Problem, model: LinearRegression, table: Inference, level: float, j: int) -> Sheet:
    header = [_("term"), _("coefficient"), _("classical SE"), _("robust SE"), "t", "p"]
    header += [_("{level:.0%} interval: lower end", level=level), _("upper end")]
    numbers = np.column_stack([table.estimate, table.classical, table.robust, table.t, table.p, table.low, table.high])
    numbers[np.isnan(table.classical), 0] = np.nan  # any value would be arbitrary
    names = [_("intercept"), *(short(name, 36) for name in problem.features)]
    rows = [[name, *row[:4], _p_value(row[4]), *row[5:]] for name, row in zip(names, numbers.tolist(), strict=True)]
    solution = model.solution_
    title = _(
        "{y}: R² = {r2}, s = {s}, on {n} rows",
        y=short(problem.target, 36),
        r2=solution.r_squared,
        s=solution.sigma,
        n=len(problem.y),
    )
    clicks = {k: {"column": name} for k, name in enumerate(problem.features, 1)}
    return Sheet(
        title, header, rows, highlight=[j], clicks=clicks, marks=[f"coefficient {k}" for k in range(len(rows))]
    )


def _p_value(p: float) -> str:
    return "< 0.0001" if p < 1e-4 else fmt(p, 3)


def _intervals(problem: Problem, model: LinearRegression, table: Inference, j: int) -> Plot:
    """Each interval times its column's standard deviation, so that all are in the target's units."""
    sd = model.factors_.lengths / np.sqrt(len(problem.y))
    low, middle, high = (
        np.where(np.isnan(table.t), np.nan, v)[1:] * sd for v in (table.low, table.estimate, table.high)
    )
    page = window(j - 1, len(sd), 10)
    names = Axis(range=(page.stop - 0.4, page.start - 0.6), ticks={k: short(problem.features[k], 18) for k in page})
    plot = Plot(_("Intervals, per standard deviation of each column"), Axis.over(problem.target, low, high, 0), names)
    assert plot.x.range
    plot.boxes(*plot.x.range, j - 1.45, j - 0.55, faded(MODEL, 0.16))
    plot.vline(0)
    at, clear = np.array(page), (low > 0) | (high < 0)
    for rows, color in ((at[clear[at]], MODEL), (at[~clear[at]], GREY)):
        plot.segments(np.column_stack([low[rows], rows]), np.column_stack([high[rows], rows]), color, width=3.5)
    plot.markers(middle[at], at, [MODEL if clear[k] else GREY for k in at])
    plot.mark([f"coefficient {k + 1}" for k in page], middle[at], at)
    return plot


def _caption(problem: Problem, table: Inference, j: int) -> str:
    x, y, w = problem.features[j - 1], problem.target, table.estimate[j]
    if np.isnan(table.classical[j]):
        return _("The data cannot fix a coefficient for {x}: it is constant, or other columns repeat it.", x=x)
    if x != problem.sources[j - 1]:
        return _(
            "With the other columns fixed, rows with {x} differ by {w} in {y} from the level left out.", x=x, w=w, y=y
        )
    return _("With the other columns fixed, one more unit of {x} goes with a change of {w} in {y}.", x=x, w=w, y=y)


def _robust(fit: Fit, j: int) -> Expr:
    """HC3's variance of slope j. A row of leverage 1 has no residual, and adds nothing."""
    X, r = fit.sums.table[:, :-1], fit.predictions.residuals
    h = fit.model.leverage(X)
    rows = np.flatnonzero(h <= ALONE)
    terms = (fit.sums.deviations[rows, :-1] @ fit.C[j] * r[rows] / (1 - h[rows])) ** 2

    def term(m: int) -> Expr:
        i = rows[m]
        return frac(fit.weight(i, j) * fit.predictions.residual(i), 1 - fit.leverage(i, h[i])) ** 2

    return folded_sum(terms, term, _("{n} rows", n=len(rows)), marks=fit.sums.cells.rows[rows])


def _worked(fit: Fit, table: Inference, settings: Settings, j: int) -> list[Worked]:
    noise, se = fit.noise_line(), table.stderr[j]
    if np.isnan(table.t[j]):
        return [noise]
    if settings.errors == "robust":
        label, formula, numbers = _("robust SE"), r"\sqrt{\sum a_i^2 r_i^2 / (1 - h_i)^2}", sqrt(_robust(fit, j - 1))
    else:
        label, formula = _("classical SE"), r"s\sqrt{[(X^\top X)^{-1}]_{jj}}"
        numbers = noise.ref * sqrt(fit.inverse(j - 1, j - 1))
    error = Worked(label, formula, numbers, se, marks=[f"coefficient {j}"])
    critical = fit.critical(table.critical, settings.level)
    margin = _("Margin of the interval, with t* = {t}", t=table.critical)
    ends = {"low": fmt(table.low[j]), "high": fmt(table.high[j])}
    return [
        noise,
        error,
        Worked(_("t statistic"), r"\beta / \mathrm{SE}", frac(fit.coefficient(j), error.ref), table.t[j]),
        # The one number that the table does not give away.
        Worked(margin, r"t^* \mathrm{SE}", critical * error.ref, table.critical * se, ask=True),
        Worked(_("Confidence interval"), r"\beta \pm t^* \mathrm{SE} = [\text{@low},\, \text{@high}]", names=ends),
    ]


def code(problem: Problem, settings: Settings) -> str:
    intervals = f"fit.conf_int({significance(settings.level)})"
    answer = f'{{"coefficients": fit.params, "p": fit.pvalues, "intervals": {intervals}}}'
    return summary_script(problem, answer, settings.level, "HC3" if settings.errors == "robust" else "nonrobust")


VIEW = View(
    id="coefficients",
    title=N_("Coefficient table"),
    question=N_("How sure is each coefficient, and could it be 0?"),
    needs=EVERY_COLUMN,
    default_data=EXAMPLE,
    controls=(
        COLUMN,
        Choice(
            "errors",
            N_("Standard errors for t, p and intervals"),
            "classical",
            {"classical": N_("Classical"), "robust": N_("Robust (HC3)")},
        ),
        LEVEL,
    ),
    scene=scene,
    code=code,
    paper=Try("", "", data=DataChoice("paper-line", n=5, noise=0.5)),
)
