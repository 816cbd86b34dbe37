"""The steps of both views: the farthest point slides out, and the three fits follow or stay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.robust import fit_absolute
from byhand.figures import Plot
from byhand.figures.losses.outliers import shares_plot
from byhand.i18n import _
from byhand.lab import Frame, Problem, Scene, Settings, Worked

from .controls import huber_delta
from .fits import Fit, arrays, farthest, fit_all

MOVES = 12


@dataclass(frozen=True, eq=False)
class Stop:
    """One step of the slide. `y` has the value of `row` on its way out from `home`."""

    step: int
    problem: Problem
    y: Floats
    fits: dict[str, Fit]
    delta: float
    row: int
    home: float


def slide_scene(
    problem: Problem,
    settings: Settings,
    tell: Callable[[Stop], tuple[Plot, str, list[Worked]]],
    pull_title: str,
    notes: Sequence[str] = (),
) -> Scene:
    """`tell` gives a stop's main picture, its caption and its working."""
    X, y = arrays(problem)
    delta = huber_delta(problem, settings)
    row, home = farthest(X, y)
    heights = np.linspace(home, y[row], MOVES + 1)
    absolute = problem.cached("absolute", lambda: fit_absolute(X, y))

    def frame(step: int) -> Frame:
        moved = np.where(np.arange(len(y)) == row, heights[step], y)
        fits = fit_all(X, moved, delta, absolute if step == MOVES else None)
        # On the way, the ringed point is not where the data has it, so there is nothing to take hold of.
        shown = replace(problem, editable=problem.editable and step == MOVES)
        shares = [
            shares_plot(_("Each point's share of the loss"), {name: fit.losses for name, fit in fits.items()}, row),
            shares_plot(pull_title, {name: fit.pulls for name, fit in fits.items()}, row),
        ]
        picture, caption, worked = tell(Stop(step, shown, moved, fits, delta, row, home))
        return Frame([picture, *shares], caption, worked)

    notes = [
        _("The steps slide row {row} out from where the other rows predict it.", row=problem.rows[row] + 1),
        _("Huber's δ = {delta}.", delta=delta),
        *notes,
    ]
    return Scene(range(MOVES + 1), frame, layout="aaabb/aaabb/aaacc/aaacc/aaaww/aaaww/aaaww", notes=notes)
