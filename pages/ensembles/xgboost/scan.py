"""The gain of every split of a node, column by column."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.candidates import Candidates
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, GREY, INK, MODEL, OLIVE, PINK
from byhand.i18n import _, fmt
from byhand.lab.brevity import short

from .working import Working

_MOST_SCANNED = 30
_RIVAL_COLORS = (GREY, GREEN, PINK, OLIVE)
_MOST_LARGE_DOTS = 40
_OVER_THE_RING = 0.045  # of the axis: above the best split, a label is clear of the curves


class Scan(Plot):
    """In the last tree. `winner` is the column of the best split, and `top` the greatest gain that must fit."""

    def __init__(
        self, working: Working, node: int, winner: int, top: float, *, marked: bool = True, measure: str = ""
    ) -> None:
        x = Axis(_("threshold, as the share of rows on its left"), (-0.02, 1.02))
        super().__init__(
            _("The gain of every split"), x, Axis(measure or _("gain of the split"), (-0.08 * top, 1.2 * top))
        )
        self.working, self.node = working, node
        self.model, self.step = working.fitted.model, working.fitted.rounds[-1]
        self.rows = self.model.rows_at(self.step, node)
        columns = dict.fromkeys([winner, *self.step.columns[:_MOST_SCANNED].tolist()])
        scanned = {j: self.model.candidates(self.step, node, j) for j in columns}
        rivals = [j for j in scanned if j != winner and len(scanned[j].gain)]
        rivals.sort(key=lambda j: -scanned[j].gain.max())
        self._column(winner, scanned[winner], MODEL)
        for j, color in zip(rivals, _RIVAL_COLORS, strict=False):
            self._column(j, scanned[j], color)
        if marked:
            self._mark_best(winner, scanned[winner])
        if self.model.gamma:
            self.hline(working.gamma, ERROR, "γ")

    def _column(self, j: int, found: Candidates, color: str) -> None:
        problem, factor = self.working.problem, self.working.gain_factor
        exact, name = self.model.candidates(self.step, self.node, j, binned=False), short(problem.features[j])
        share, gains = self.model.both_ways(self.step, self.node, j, exact)
        if problem.levels[j] is not None:
            self.markers(self._shares(j, exact), factor * exact.gain, color, name, symbol="diamond", under=True)
        elif color == MODEL and np.isnan(problem.X[self.rows, j]).any():
            self.line(share, factor * gains[0], color, _("{name}, missing go left", name=name), dash="dot")
            self.line(share, factor * gains[1], color, _("{name}, missing go right", name=name))
        else:
            self.line(share, factor * exact.gain, color, name, width=2.5 if color == MODEL else 1.2)
        if len(found.gain) < len(exact.gain):
            size = 9 if len(found.gain) < _MOST_LARGE_DOTS else 4
            self.markers(self._shares(j, found), factor * found.gain, color, size=size, under=True)

    def _shares(self, j: int, found: Candidates) -> Floats:
        if found.subsets:
            return np.asarray(found.n_rows[:, 0] / len(self.rows))
        return np.asarray(self.model.both_ways(self.step, self.node, j, found)[0])

    def _mark_best(self, j: int, found: Candidates) -> None:
        x, gain = self._shares(j, found)[found.best], self.working.gain_factor * found.gain[found.best]
        self.markers(x, gain, INK, symbol="circle-open", size=18)
        assert self.y.range
        self.text(x, gain + _OVER_THE_RING * self.y.range[1], [fmt(gain)], position="top center", size=15)


def gain_the_other_way(working: Working, node: int) -> float:
    """Of a split of the last tree, with its missing values on the other side. NaN if it has none."""
    model, step = working.fitted.model, working.fitted.rounds[-1]
    column = int(step.grown.feature[node])
    if not np.isnan(working.problem.X[model.rows_at(step, node), column]).any():
        return np.nan
    found = model.candidates(step, node, column)
    gains = model.both_ways(step, node, column, found)[1]
    return working.gain_factor * float(gains[int(found.missing_left[found.best]), found.best])
