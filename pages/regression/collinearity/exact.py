"""Exact collinearity: the coefficients slide, and the fit does not move."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.base import without_noise
from byhand.engine.linear.collinearity import Dependence, dependences, slide
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, MODEL, MUTED
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.brevity import long_sum, short
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import drawn, solved
from byhand.lab.problem import spread

from ..predictions import Predictions
from ..rows import ROW, clicked, worked_row
from ..shared import EVERY_COLUMN, MOST_BARS, least_squares, not_unique, relation
from ..sums import Sums, sum_of
from ..working import by_qr, intercept_line

_MOST_RINGED = 80
_SHIFTS = np.arange(-5, 6) / 5


def collinear(problem: Problem) -> tuple[Problem, list[int]]:
    """The problem as it is if a column repeats others, or else with the sum of these two columns added."""
    if least_squares(problem).rank_ < len(problem.features):
        return problem, []
    X = problem.X
    # The two numeric columns that are most alike in spread: a sum of very unlike ones would round to the larger.
    sizes = np.log10(X.std(axis=0))
    numeric = np.flatnonzero(np.array(problem.features) == np.array(problem.sources))
    order = numeric[np.argsort(sizes[numeric], kind="stable")]
    gaps = np.diff(sizes[order])
    pair = sorted(order[gaps.argmin() :][:2].tolist()) if gaps.min(initial=np.inf) < 2 else [0, 0]
    wider = np.column_stack([X, X[:, pair].sum(axis=1)])
    return replace(problem, X=wider, features=(*problem.features, _("added column"))), pair


def _sums(given: Problem, problem: Problem, pair: list[int]) -> Sums:
    cells = given.cells

    def added(i: int) -> Worked:
        label = _("{column} of row {row}", column=problem.features[-1], row=cells.name(i))
        return Worked(label, "", cells.x(i, pair[0]) + cells.x(i, pair[1]), problem.X[i, -1])

    def cell(i: int, j: int) -> Expr:
        return cells.x(i, j) if j < len(given.features) else operand(problem.X[i, j], lambda: added(i))

    return Sums.over(given, problem.X, cell, problem.features)


def _moved(sums: Sums, shortest: Floats, tie: Dependence, amount: float, beta: Floats) -> Callable[[int], Expr]:
    """The coefficients, once `amount` of weight has moved to the dependent column."""
    shift = drawn(amount, _("How much weight the lab moves at this step. Any amount would do."))

    def line(j: int) -> Worked:
        numbers = by_qr(shortest[j])
        if j == tie.column:
            numbers += shift
        elif tie.weights[j]:
            numbers -= shift * solved(tie.weights[j], _("This column's weight in the relation, from LAPACK's SVD."))
        label = _("Coefficient of {x}", x=sums.names[j])
        return Worked(label, rf"\beta_{{{j + 1}}}", numbers, beta[j + 1], marks=[f"coefficient {j + 1}"])

    def coefficient(k: int) -> Expr:
        return operand(beta[k], lambda: line(k - 1) if k else intercept_line(sums, beta, coefficient))

    return coefficient


def scene(given: Problem, settings: Settings) -> Scene:
    problem, pair = given.cached("collinear", lambda: collinear(given))
    sums, row = _sums(given, problem, pair), worked_row(given, settings)
    model = least_squares(problem)
    factors, solution = model.factors_, model.solution_
    tie = max(dependences(factors), key=lambda each: each.weights.any())
    tied = np.append(np.flatnonzero(tie.weights)[: MOST_BARS - 1], tie.column)
    # Enough to turn the tied columns' coefficients round.
    size = np.abs(model.coef_[tied]).max() or (np.sqrt(solution.tss) or 1) / factors.lengths[tie.column]
    amounts = _SHIFTS * float(f"{2 * size / max(1, np.abs(tie.weights).max()):.1g}")
    fits = [slide(model.coef_, model.intercept_, tie, amount) for amount in amounts]
    across = Axis.over(_("coefficient"), *(coef[tied] for coef, _intercept in fits), 0, pad=0.16)
    names = Axis(range=(len(tied) - 0.4, -0.6), ticks=[short(problem.features[j], 26) for j in tied])
    square = Axis.over(problem.target, problem.y, solution.fitted)
    shown = np.union1d(spread(len(problem.y), _MOST_RINGED), [row])
    offsets = problem.X - factors.means[:-1]

    def frame(step: int) -> Frame:
        coef, intercept = fits[step - 1]
        coef = without_noise(coef, np.abs(model.coef_))
        moved = offsets @ coef
        fitted = factors.means[-1] + moved
        bars = Plot(_("The coefficients move"), across, names)
        texts, marks = [fmt(w, 3) for w in coef[tied]], [f"coefficient {j + 1}" for j in tied]
        places, name = np.arange(len(tied)), _("this solution")
        bars.bars(places + 0.17, coef[tied], MODEL, name, width=0.32, text=texts, horizontal=True, marks=marks)
        usual = model.coef_[tied]
        texts = [fmt(w, 3) for w in usual]
        bars.bars(places - 0.17, usual, GREY, _("another solution"), width=0.32, text=texts, horizontal=True)
        same = Plot(_("The fit does not: each dot stays in its ring"), square, replace(square, title=_("fitted value")))
        same.line(square.range or (), square.range or (), MUTED, width=1.5, dash="dash")
        same.markers(problem.y[shown], fitted[shown], MODEL, size=7, under=True)
        rings = problem.y[shown], solution.fitted[shown]
        same.markers(*rings, GREY, symbol="circle-open", size=13, opacity=0.7, under=True)
        same.mark(problem.rows[shown], problem.y[shown], fitted[shown])
        beta = np.append(intercept, coef)
        coefficient = _moved(sums, model.coef_, tie, amounts[step - 1], beta)
        parts = coef[tied] * problem.X[row, tied]
        share = long_sum(parts, lambda m: coefficient(tied[m] + 1) * sums.entry(row, tied[m]), keep=3, whole=4)
        r = problem.y - factors.means[-1] - moved if solution.rss else solution.residuals
        label = _("Their part of row {row}", row=given.cells.name(row))
        worked = [
            Worked(label, r"\sum \beta_j x_j", share, sum_of(parts), ask=True, marks=[problem.rows[row], *marks]),
            Predictions(sums, beta, coefficient, without_noise(r, np.ptp(problem.y))).rss_line(),
        ]
        caption = _(
            "In every row, {relation}. So weight can move among these columns at no cost.",
            relation=relation(problem, tie),
        )
        if not tie.weights.any():
            caption = _("{x} is constant, so any coefficient for it fits equally well.", x=problem.features[tie.column])
        return Frame([bars, same], caption, worked)

    notes = not_unique(problem, model)
    if problem is not given:
        notes = [_("No chosen column repeats others exactly, so the lab added one that does.")]
    if len(shown) < len(problem.y):
        notes.append(_("{k} of the points are drawn.", k=len(shown)))
    steps = range(1, len(fits) + 1)
    counter = N_("solution {step} of {last}")
    return Scene(steps, frame, start=len(fits) - 2, counter=counter, layout=ABREAST, notes=notes, works=clicked(given))


def code(problem: Problem, settings: Settings) -> str:
    return """
        import statsmodels.api as sm

        # A column that others give exactly changes neither the rank nor the fit.
        fit = sm.OLS(y, sm.add_constant(np.column_stack([X, 2 * X[:, 0]]), has_constant="add")).fit()
        result = {"rank": fit.df_model, "rss": fit.ssr}
        print(result)
    """


VIEW = View(
    id="exact",
    title=N_("Exact collinearity"),
    question=N_("What happens when one column is an exact combination of others?"),
    needs=EVERY_COLUMN,
    default_data=DataChoice("cars"),
    controls=(ROW,),
    scene=scene,
    code=code,
    explanation=N_(
        "The coefficients are no longer unique, but the fitted values still are. $X^\\top X$ is **singular**, so the "
        "normal equations have infinitely many solutions: weight can move among the tied columns without changing any "
        "row's prediction.\n\n"
        "It happens with a duplicated column, with a dummy for every level beside an intercept (the **dummy variable "
        "trap**), and whenever there are more coefficients than rows. To get one answer, drop a column, take the "
        "shortest solution by the **pseudoinverse**, or add a ridge penalty."
    ),
)
