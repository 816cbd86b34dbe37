"""The steps of both views: the farthest point slides out, and the three fits follow or stay."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.linear.robust import fit_absolute
from byhand.figures import Plot
from byhand.figures.losses.outliers import shares_plot
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Worked

from .controls import huber_delta
from .fits import arrays, farthest, fit_all
from .working import MOVES, Stop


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

    def stop_at(step: int) -> Stop:
        moved = np.where(np.arange(len(y)) == row, heights[step], y)
        fits = fit_all(X, moved, delta, absolute if step == MOVES else None)
        # On the way, the ringed point is not where the data has it, so there is nothing to take hold of.
        shown = replace(problem, editable=problem.editable and step == MOVES)
        return Stop(step, shown, settings, moved, fits, delta, row, home, partial(stop_at, MOVES))

    def frame(step: int) -> Frame:
        stop = stop_at(step)
        fits = stop.fits
        shares = {
            _("Share of the loss"): {name: fit.losses for name, fit in fits.items()},
            pull_title: {name: fit.pulls for name, fit in fits.items()},
        }
        picture, caption, worked = tell(stop)
        return Frame([picture, shares_plot(shares, row)], caption, worked)

    notes = [
        _("The steps slide row {row} out from where the other rows predict it.", row=problem.cells.name(row)),
        _("Huber's δ = {delta}.", delta=delta),
        *notes,
    ]
    return Scene(range(MOVES + 1), frame, counter=N_("move {step} of {last}"), notes=notes)
