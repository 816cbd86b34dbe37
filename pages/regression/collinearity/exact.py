"""Exact collinearity: the coefficients slide, and the fit does not move."""

from dataclasses import replace

import numpy as np

from engine.linear.collinearity import dependences, slide
from figures import Axis, Plot
from figures.theme import GREY, MODEL, MUTED, TRAINING
from i18n import _, fmt
from lab import Frame, Problem, Scene, Worked
from lab.arithmetic import num

from ..shared import MOST_BARS, check_width, least_squares, long_sum, not_unique, relation, short

_SHIFTS = np.linspace(-1, 1, 11)


def collinear(problem: Problem) -> Problem:
    """The problem as it is if a column repeats others, or else with such a column added."""
    check_width(problem)
    if least_squares(problem).rank_ < len(problem.features):
        return problem
    X, names = problem.X, problem.features
    sizes = X[:, :2].std(axis=0)
    # A sum of columns in very different units would round to the larger one.
    if len(names) > 1 and sizes.max() < 1e3 * sizes.min():
        extra, name = X[:, 0] + X[:, 1], f"({names[0]} + {names[1]})"
    else:
        extra, name = 2 * X[:, 0], f"(2 × {names[0]})"
    return replace(problem, X=np.column_stack([X, extra]), features=(*names, name))


def scene(given: Problem) -> Scene:
    problem = given.cached("collinear", lambda: collinear(given))
    model = least_squares(problem)
    factors, solution = model.factors_, model.solution_
    tie = max(dependences(factors), key=lambda each: each.weights.any())
    tied = np.append(np.flatnonzero(tie.weights)[: MOST_BARS - 1], tie.column)
    # Enough to turn the tied columns' coefficients round.
    size = np.abs(model.coef_ * factors.lengths)[tied].max() or np.sqrt(solution.tss) or 1
    amounts = _SHIFTS * float(f"{2 * size / factors.lengths[tie.column]:.1g}")
    fits = [slide(model.coef_, model.intercept_, tie, amount) for amount in amounts]
    listed = np.union1d(tied, np.setdiff1d(np.arange(len(model.coef_)), tied)[: max(0, 8 - len(tied))])
    across = Axis.over(_("coefficient"), *(coef[listed] for coef, _intercept in fits), 0, pad=0.16)
    names = Axis(range=(len(listed) - 0.4, -0.6), ticks=[short(problem.features[j], 26) for j in listed])
    square = Axis.over(problem.target, problem.y, solution.fitted)
    offsets = problem.X - factors.means[:-1]

    def frame(step: int) -> Frame:
        coef = fits[step - 1][0]
        moved = offsets @ coef
        fitted = factors.means[-1] + moved
        bars = Plot(_("The coefficients move"), across, names)
        colors = [MODEL if j in tied else GREY for j in listed]
        bars.bars(range(len(listed)), coef[listed], colors, text=[fmt(w, 3) for w in coef[listed]], horizontal=True)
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
        notes = [_("No chosen column repeats others exactly, so {x} was added.", x=problem.features[-1])]
    return Scene(range(1, len(fits) + 1), frame, start=len(fits) - 2, layout="aaabb/aaabb/aaaww", notes=notes)
