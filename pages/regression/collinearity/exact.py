"""Exact collinearity: the coefficients slide, and the fit does not move."""

from dataclasses import replace

import numpy as np

from byhand.engine.linear.collinearity import dependences, slide
from byhand.figures import Axis, Plot
from byhand.figures.theme import MODEL, MUTED, TRAINING
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import num
from byhand.lab.brevity import long_sum, short

from ..shared import EVERY_COLUMN, MOST_BARS, check_width, least_squares, not_unique, relation

_SHIFTS = np.linspace(-1, 1, 11)


def collinear(problem: Problem) -> Problem:
    """The problem as it is if a column repeats others, or else with such a column added."""
    check_width(problem)
    if least_squares(problem).rank_ < len(problem.features):
        return problem
    X = problem.X
    # The two numeric columns that are most alike in spread: a sum of very unlike ones would round to the larger.
    sizes = np.log10(X.std(axis=0))
    numeric = np.flatnonzero(np.array(problem.features) == np.array(problem.sources))
    order = numeric[np.argsort(sizes[numeric], kind="stable")]
    gaps = np.diff(sizes[order])
    if gaps.min(initial=np.inf) < 2:
        i, j = np.sort(order[gaps.argmin() :][:2])
        extra = X[:, i] + X[:, j]
    else:
        extra = 2 * X[:, 0]
    return replace(problem, X=np.column_stack([X, extra]), features=(*problem.features, _("added column")))


def scene(given: Problem, settings: Settings) -> Scene:
    problem = given.cached("collinear", lambda: collinear(given))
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
    offsets = problem.X - factors.means[:-1]

    def frame(step: int) -> Frame:
        coef = fits[step - 1][0]
        moved = offsets @ coef
        fitted = factors.means[-1] + moved
        bars = Plot(_("The coefficients move"), across, names)
        bars.bars(range(len(tied)), coef[tied], MODEL, text=[fmt(w, 3) for w in coef[tied]], horizontal=True)
        same = Plot(_("The fit does not"), square, replace(square, title=_("fitted value")))
        same.line(square.range or (), square.range or (), MUTED, width=1.5, dash="dash")
        same.markers(problem.y[problem.shown], fitted[problem.shown], TRAINING, size=6, opacity=0.7, under=True)
        parts = coef[tied] * problem.X[0, tied]
        share = long_sum(parts, lambda i: num(coef[tied[i]]) * problem.X[0, tied[i]], keep=3)
        r = problem.y - factors.means[-1] - moved if solution.rss else solution.residuals
        worked = [
            Worked(
                _("Their part of row {row}", row=problem.rows[0] + 1), r"\sum \beta_j x_j", share, parts.sum(), ask=True
            ),
            Worked(_("Residual sum of squares"), r"\sum (y - \hat y)^2", None, r @ r),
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
    return Scene(range(1, len(fits) + 1), frame, start=len(fits) - 2, layout="ab/ab/ab/ab/ww", notes=notes)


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
    controls=(),
    scene=scene,
    code=code,
)
