"""Row by row: g and h, and the parabola that they make of a row's loss."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from byhand.engine.ensembles.second_order import XGBStep
from byhand.engine.ensembles.xgb import XGB
from byhand.figures.theme import GREEN
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.brevity import short, window
from byhand.lab.counters import ROUND

from .. import algorithms
from ..boosting_solution import outline
from ..common import ROW, Boosted, followed_row, following
from .controls import EXAMPLE, N_ESTIMATORS, TABLE_NEEDS, TREE_SIZE, TUNING
from .fit import fit, parameters, round_script, working_of
from .row_loss import RowLoss
from .working import Working

_OPENING = 3  # the round that a link means when it names none
_MOST_LISTED = 40


def _parameters(settings: Settings) -> dict[str, Any]:
    return parameters(settings, settings.n_estimators)


def _followed(fitted: Boosted[XGB, XGBStep], settings: Settings) -> tuple[int, list[str]]:
    middling = np.abs(fitted.rounds[-1].g).max(axis=0).argsort()[len(fitted.problem.y) // 2]
    return followed_row(fitted.problem, settings.row, int(middling))


def scene(problem: Problem, settings: Settings) -> Scene:
    working = working_of(problem, settings, _parameters(settings))
    fitted = working.fitted
    model, rounds = fitted.model, fitted.rounds
    row, notes = _followed(fitted, settings)
    listed, k = window(row + _MOST_LISTED - 4, len(problem.y), _MOST_LISTED), fitted.output_for(row)
    target = working.target
    y = _("y for {name}", name=short(problem.classes[k])) if len(problem.classes) > 2 else "y"
    path = np.array([rounds[0].before[k, row], *(step.after[k, row] for step in rounds)])
    axes = RowLoss(working, 1, k, row).axes_over(path)

    def frame(m: int) -> Frame:
        step, loss = rounds[m - 1], RowLoss(working, m, k, row)
        moved = step.after[k, row]
        after = loss.true(np.array([moved]))[0]
        plot = loss.plot(axes, order=2)
        plot.markers(moved, after, GREEN, _("after tree {m}", m=m), symbol="diamond", size=13)
        cells = [[problem.cells.name(i), target[k, i], step.before[k, i], step.g[k, i], step.h[k, i]] for i in listed]
        sheet = Sheet(
            _("Before round {m} (click a row)", m=m),
            [_("row number"), y, "F", "g", "h"],
            cells,
            highlight=[listed.index(row)],
            marks=problem.rows[listed],
        )
        shift = model.learning_rate * step.tree.value[step.leaf[k, row], 0]
        guess = float(loss.parabola(shift))
        # A quiz has no earlier frame to show in place of the first, whose table holds g.
        slope = replace(working.slope(m, k, row), label=_("Gradient"), ask=m > 1)
        curvature = replace(working.curvature(m, k, row), label=_("Hessian"))
        worked = [slope, curvature, _second_order_line(working, m, k, row, guess)]
        caption = _(
            "Tree {m} moves this row's score by Δ = {shift}. The parabola expects a loss of {guess}, and the true "
            "loss there is {loss}.",
            m=m,
            shift=shift,
            guess=guess,
            loss=after,
        )
        return Frame([plot, sheet], caption, worked)

    if working.outputs > 1:
        notes.append(_("For softmax the xgboost library doubles h, so the parabola is narrower than the true curve."))
    return Scene(
        range(1, len(rounds) + 1),
        frame,
        start=min(_OPENING, len(rounds)),
        lead=1,
        counter=ROUND,
        notes=notes,
        works=following(problem),
        outline=partial(outline, working, None),
    )


def _second_order_line(working: Working, m: int, k: int, row: int, guess: float) -> Worked:
    leaf, marks = working.leaf(m, working.leaf_of_row(m, k, row)).ref, [working.problem.rows[row]]
    shift = Worked(
        _("What tree {m} adds", m=m), r"\Delta = \eta w", working.rate * leaf, (working.rate * leaf).value()
    ).ref
    numbers = (
        working.row_loss(m - 1, row).ref + working.g(m, k, row) * shift + frac(1, 2) * working.h(m, k, row) * shift**2
    )
    return Worked(_("Second-order loss"), r"L + g \Delta + \frac12 h \Delta^2", numbers, guess, marks=marks)


def code(problem: Problem, settings: Settings) -> str:
    fitted = fit(problem, _parameters(settings))
    row = _followed(fitted, settings)[0]
    printing = f"""
        at = {fitted.output_for(row)}, {row}  # the score and the row that the lab follows
        print("g:", step.g[at], "h:", step.h[at], "moved by:", step.after[at] - step.before[at])
    """
    return round_script(problem, _parameters(settings), min(_OPENING, len(fitted.rounds)), printing)


VIEW = View(
    id="rows",
    title=N_("Gradient and Hessian"),
    question=N_("How do the gradient g and the Hessian h approximate a row's loss?"),
    needs=TABLE_NEEDS,
    default_data=EXAMPLE,
    controls=(N_ESTIMATORS, *TREE_SIZE, *TUNING, ROW),
    scene=scene,
    code=code,
    algorithm=algorithms.XGBOOST,
    explanation=N_(
        "They make a parabola that touches the row's loss at its current score: the **second-order Taylor expansion** "
        "$L + g\\Delta + \\frac12 h\\Delta^2$. The **gradient** $g$ is the slope, and says which way the score should "
        "move. The **Hessian** $h$ is the curvature, and says how far. The tangent alone has no lowest point.\n\n"
        "For the squared error $g = F - y$ and $h = 1$, and the parabola is exact. For the log loss $g = p - y$ and $h "
        "= p(1 - p)$, and it is close for small moves. XGBoost can use any loss that supplies these two numbers, with "
        "$h$ positive."
    ),
)
