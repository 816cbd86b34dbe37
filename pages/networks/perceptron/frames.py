"""The scene of a run: one correction to a step."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from byhand.figures import DataPlot
from byhand.i18n import N_, _
from byhand.lab import Action, Frame, Panel, Scene, Worked
from byhand.lab.arithmetic import Expr

from ...regression.rows import mark_case
from .pictures import corrections_sheet, gram_sheet, line_plot
from .solution import ending, outline
from .working import Working

_COUNTER = N_("correction {step} of {last}")
_MOST_SIDE_BY_SIDE = 4  # weights in one line
_SHORT_RUN = 12  # corrections. Such a run is an exercise, whose last step is the answer


def usual_panels(working: Working, k: int) -> list[Panel]:
    return [line_plot(working, k), (gram_sheet if working.walk.plan.dual else corrections_sheet)(working, k)]


def run_scene(
    working: Working,
    panels: Callable[[Working, int], list[Panel]] = usual_panels,
    case: Sequence[Expr] = (),
    short_run: int = _SHORT_RUN,
) -> Scene:
    """A run of at most `short_run` corrections opens on its end, and a longer one on the way."""
    walk = working.walk

    def frame(k: int) -> Frame:
        shown, lines = panels(working, k), _lines(working, k)
        if case:
            lines.append(working.case_line(k, case))
        if case and isinstance(shown[0], DataPlot):
            mark_case(shown[0], *working.problem.scaler.undo(np.array([[x.value() for x in case]])).T)
        return Frame(shown, _caption(working, k), lines)

    is_slow = walk.stop == "cap" and not working.problem.scaled
    return Scene(
        range(walk.last + 1),
        frame,
        lead=_telling(working) if walk.last > short_run and not case else None,
        counter=_COUNTER,
        notes=[] if walk.stop == "converged" else [ending(working)],
        actions=[Action(_("Standardise the columns"), settings={"scale": "1"})] * is_slow,
        outline=lambda: outline(working, case, lambda: panels(working, walk.last)[0]),
    )


def _telling(working: Working) -> int:
    """An early correction that puts its row right and leaves fewer mistakes, but some."""
    walk = working.walk

    def faults(k: int) -> tuple[bool, bool, int]:
        i, (before, after) = walk.corrected[k - 1], walk.is_wrong[k - 1 : k + 1].sum(axis=1)
        return bool(walk.is_wrong[k, i]), bool(after >= before), int(after)

    return min(range(2, min(walk.last, 50)), key=faults)


def _lines(working: Working, k: int) -> list[Worked]:
    walk = working.walk
    if not k:
        return [working.margin_line(0, walk.corrected[0] if walk.last else 0), working.mistakes_line(0)]
    margin, intercept = working.margin_line(k - 1, walk.corrected[k - 1]), [working.intercept_line(k)]
    if walk.plan.dual:
        lines = [replace(margin, ask=True), working.alpha_line(k)]
    else:
        is_short = len(working.columns) <= _MOST_SIDE_BY_SIDE
        lines = [margin, replace(working.weights_line(k) if is_short else working.weight_line(k, 0), ask=True)]
    return lines + intercept * walk.plan.fit_intercept


def _caption(working: Working, k: int) -> str:
    walk = working.walk
    left = int(walk.is_wrong[k].sum())
    if not k:
        if not (walk.W[0].any() or walk.b[0]):
            return _("With w = 0 and b = 0 every margin is 0, and that counts as a mistake.")
        return _("Mistakes at the start: {n}.", n=left)
    i = walk.corrected[k - 1]
    said = {"row": working.name(i), "m": walk.margins[k - 1, i], "n": left, "k": k}
    if not left:
        return _("Correction {k}, of row {row}, leaves no mistake, so the perceptron stops.", **said)
    if k == walk.last and walk.stop == "cycle":
        return _("Correcting row {row} brings w and b back to where they were before. It never stops.", **said)
    if k == walk.last:
        return ending(working) + " " + _("Mistakes left: {n}.", n=left)
    if walk.plan.dual:
        return _("Row {row} had margin {m}, so its α grows by η. Mistakes left: {n}.", **said)
    if walk.y[i] > 0:
        return _("Row {row} had margin {m} and y = +1, so η times the row is added to w. Mistakes left: {n}.", **said)
    return _("Row {row} had margin {m} and y = −1, so η times the row is taken from w. Mistakes left: {n}.", **said)
