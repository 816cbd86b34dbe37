"""Row by row: g and h, and the parabola that they make of a row's loss."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from byhand.engine.ensembles.second_order import XGBStep
from byhand.engine.ensembles.xgb import XGB
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, INK, MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.brevity import window

from .. import algorithms
from ..boosting_solution import outline
from ..common import ROW, Boosted, followed_row, following
from .controls import EXAMPLE, N_ESTIMATORS, TABLE_NEEDS, TREE_SIZE, TUNING
from .fit import fit, parameters, round_script, working_of
from .working import Working

_OPENING = 3  # the round on show at first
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
    target, name = model.targets(problem.y, len(problem.y)), fitted.class_of(k)
    path = np.array([rounds[0].before[k, row], *(step.after[k, row] for step in rounds)])
    reach = 3.0 if name else 1.5 * float(np.abs(path - target[0, row]).max()) or 1.0
    scores = np.linspace(path.min() - reach, path.max() + reach, 161)

    def loss_at(step: XGBStep, values: np.ndarray) -> np.ndarray:
        """The row's loss as its k-th score alone moves."""
        F = step.before[:, [row]].repeat(len(values), axis=1)
        F[k] = values
        return np.asarray(model.loss_(target[:, [row]], F))

    x = Axis.over(_("score F of {name}", name=name) if name else _("prediction F"), scores, pad=0)
    highest = float(loss_at(rounds[0], scores).max())
    y = Axis(_("the row's loss"), (-0.1 * highest, highest or 1))

    def frame(m: int) -> Frame:
        step = rounds[m - 1]
        F, g, h, moved = step.before[k, row], step.g[k, row], step.h[k, row], step.after[k, row]
        now, after = loss_at(step, np.array([F, moved]))
        plot = Plot(_("Row {row}: its loss as a parabola", row=problem.cells.name(row)), x, y)
        plot.line(scores, loss_at(step, scores), INK, _("true loss"), width=4)
        plot.line(
            scores,
            now + g * (scores - F) + h * (scores - F) ** 2 / 2,
            MODEL,
            _("second-order curve"),
            dash="dash",
            width=3,
        )
        plot.markers(F, now, MODEL, _("before round {m}", m=m), size=20)
        plot.markers(moved, after, GREEN, _("after it"), symbol="diamond", size=12)
        cells = [[problem.cells.name(i), target[k, i], step.before[k, i], step.g[k, i], step.h[k, i]] for i in listed]
        sheet = Sheet(
            _("Before round {m} (click a row)", m=m),
            [_("row number"), "y", "F", "g", "h"],
            cells,
            highlight=[listed.index(row)],
            marks=problem.rows[listed],
        )
        shift = model.learning_rate * step.tree.value[step.leaf[k, row], 0]
        guess = now + g * shift + h * shift**2 / 2
        # A quiz has no earlier frame to show in place of the first, whose table holds g.
        slope = replace(working.slope(m, k, row), label=_("Slope of the loss"), ask=m > 1)
        curvature = replace(working.curvature(m, k, row), label=_("Its curvature"))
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

    if len(target) > 1:
        notes.append(_("For softmax the xgboost library doubles h, so the parabola is narrower than the true curve."))
    return Scene(
        range(1, len(rounds) + 1),
        frame,
        start=min(_OPENING, len(rounds)),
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
    title=N_("Each row's g and h"),
    question=N_("How do the gradient g and the Hessian h approximate a row's loss?"),
    needs=TABLE_NEEDS,
    default_data=EXAMPLE,
    controls=(N_ESTIMATORS, *TREE_SIZE, *TUNING, ROW),
    scene=scene,
    code=code,
    algorithm=algorithms.XGBOOST,
)
