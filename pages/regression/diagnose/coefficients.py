"""Each coefficient's interval and test, one column to a step."""

import numpy as np

from byhand.engine.linear import LinearRegression
from byhand.engine.linear.inference import ALONE, Inference, infer
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, DataChoice, Frame, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, sqrt
from byhand.lab.brevity import folded_sum, short

from ..shared import COLUMN, EVERY_COLUMN, baseline_of, least_squares, not_unique
from ..working import Fit
from .controls import EXAMPLE, LEVEL
from .intervals import intervals_plot
from .script import significance, summary_script


def scene(problem: Problem, settings: Settings) -> Scene:
    model, robust = least_squares(problem), settings.errors == "robust"
    table = problem.cached(("infer", settings.level, robust), lambda: infer(model, problem.X, settings.level, robust))
    fit = Fit.of(problem)

    def frame(j: int) -> Frame:
        panels = [intervals_plot(problem, table, settings.level, j - 1), _sheet(problem, model, table, j)]
        return Frame(panels, _caption(problem, table, j), _worked(fit, table, settings, j))

    notes = [_("A coefficient is an association, not a causal effect."), *not_unique(problem, model)]
    if any(source not in problem.baselines for source in problem.sources):
        notes.append(_("In the picture, each number goes up by its standard deviation."))
    if robust and np.any(np.isnan(table.robust) & ~np.isnan(table.classical)):
        notes.append(_("A coefficient that rests on a single row has no robust error."))
    return Scene.sweeping("column", problem.features, settings.column, frame, notes=notes)


def _sheet(problem: Problem, model: LinearRegression, table: Inference, j: int) -> Sheet:
    header = [_("term"), _("coefficient"), _("SE"), "t", "p", _("lower"), _("upper")]
    numbers = np.column_stack([table.estimate, table.stderr, table.t, table.p, table.low, table.high])
    numbers[np.isnan(table.classical), 0] = np.nan  # any value would be arbitrary
    names = [_("intercept"), *map(short, problem.features)]
    rows = [[name, *row[:3], _p_value(row[3]), *row[4:]] for name, row in zip(names, numbers.tolist(), strict=True)]
    solution = model.solution_
    title = _(
        "{y}: R² = {r2}, s = {s}, on {n} rows",
        y=short(problem.target),
        r2=solution.r_squared,
        s=solution.sigma,
        n=len(problem.y),
    )
    clicks = {k: {"column": name} for k, name in enumerate(problem.features, 1)}
    return Sheet(
        title, header, rows, highlight=[j], clicks=clicks, marks=[f"coefficient {k}" for k in range(len(rows))]
    )


def _p_value(p: float) -> str:
    return "<0.0001" if p < 1e-4 else fmt(p, 3)


def _caption(problem: Problem, table: Inference, j: int) -> str:
    x, y, w = problem.features[j - 1], problem.target, table.estimate[j]
    if np.isnan(table.classical[j]):
        return _("The data cannot fix a coefficient for {x}: it is constant, or other columns repeat it.", x=x)
    if baseline := baseline_of(problem, j - 1):
        template = N_("With the other columns fixed, rows with {x} differ by {w} in {y} from those with {baseline}.")
        return _(template, x=x, w=w, y=y, baseline=baseline)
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
    margin = _("Margin, with t* = {t}", t=table.critical)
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
    title=N_("Confidence intervals"),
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
    explanation=N_(
        "A coefficient is known only up to its **confidence interval**: the estimate ± about two **standard errors**, "
        "at 95%. If the interval holds 0, the data cannot tell that coefficient from 0, and its **p value** is above "
        "0.05. Such intervals cover the truth in 95% of samples.\n\n"
        "A coefficient compares rows that differ in one column and agree in the others. It is not a causal effect. A "
        "text column becomes **dummy variables**, each compared with the **baseline**: the level that is left out. "
        "**Robust errors** stay valid when the noise has unequal variance, but cure no bias."
    ),
    paper=Try("", "", data=DataChoice("paper-line", n=5, noise=0.5)),
)
