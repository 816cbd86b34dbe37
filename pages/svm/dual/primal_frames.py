"""The picture, sentence and numbers of each line that leads to the primal problem."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from byhand.figures import DataPlot
from byhand.figures.svm import plane, straight, width_arrow
from byhand.figures.theme import ERROR, INK, MODEL, MUTED
from byhand.i18n import _
from byhand.lab import Frame, Problem, Worked
from byhand.lab.arithmetic import frac, matrix, minimum, sqrt

from ..working import squared_norm, width_line
from .sketches import perpendiculars, points_plot
from .trial import TrialLine

_MOST_COMPARED = 4  # distances that the minimum lists


@dataclass
class Shown:
    problem: Problem
    trial: TrialLine

    def __post_init__(self) -> None:
        self.line = self.trial.scored
        self.distances = self.line.margins / np.linalg.norm(self.line.w)
        self.row = int(np.where(self.problem.y == 1, self.distances, np.inf).argmin())  # the one that is worked
        self.name = self.problem.cells.name(self.row)

    def score(self) -> Frame:
        plot = self._plot(_("A trial line: drag u and v"))
        straight(plot, self.line.w, self.line.b, [1], MUTED, "f = 1", width=1.5, dash="dash")
        plot.shade_regions((plane(plot, self.line.w, self.line.b) > 0).astype(int))
        given = [
            Worked(_("Trial w"), "w", matrix([*self.line.linear.w]), self.line.w),
            Worked(_("Trial b"), "b", self.line.linear.b, self.line.b),
        ]
        caption = _("The trial line passes through u, and w points towards v, where the score is 1.")
        return Frame([plot], caption, [*given, replace(self.line.score_line(self.row), ask=True)])

    def foot(self) -> Frame:
        caption = _("Row {row} lies r from its foot x₀ on the line, in the direction of w.", row=self.name)
        return Frame([self._foot_plot()], caption, [replace(self.line.length_line(), ask=True)])

    def distance(self) -> Frame:
        score = self.line.score_line(self.row)
        r = Worked(
            _("Signed distance"),
            "r",
            frac(score.ref, sqrt(squared_norm(self.line.linear.w))),
            self.distances[self.row],
            ask=True,
            marks=score.marks,
        )
        caption = _("Row {row}'s score, divided by the length of w, is its distance: {r}.", row=self.name, r=r.result)
        return Frame([self._foot_plot()], caption, [score, r])

    def geometric(self) -> Frame:
        plot = self._plot(_("Each point's distance"))
        perpendiculars(plot, self.line, np.arange(len(self.distances)), "γᵢ", width=1.5)
        other = int(np.where(self.problem.y == 0, self.distances, np.inf).argmin())
        right = int((self.distances > 0).sum())
        caption = _("{k} of the {n} points are on their own side, and have γᵢ > 0.", k=right, n=len(self.distances))
        return Frame([plot], caption, [self.line.margin_line(other), replace(self._distance_line(other), ask=True)])

    def margin(self) -> Frame:
        plot, nearest = self._plot(_("The nearest point sets the margin")), self.line.nearest
        least = self.line.margins[nearest]
        straight(plot, self.line.w, self.line.b, [-least, least], MUTED, width=1.5, dash="dash")
        perpendiculars(plot, self.line, [nearest], "γ", width=4)
        rows = np.sort(np.argsort(self.distances, kind="stable")[:_MOST_COMPARED]).tolist()
        numbers = minimum(*(self._distance_line(i).ref for i in rows))
        line = Worked(_("Least of the nearest distances"), r"\gamma", numbers, self.distances[nearest], ask=True)
        name = self.problem.cells.name(nearest)
        caption = _(
            "Row {row} gives this line a margin of {gamma}. Drag the line to widen it.", row=name, gamma=line.result
        )
        return Frame([plot], caption, [self._distance_line(nearest), line])

    def free_scale(self) -> Frame:
        plot, (w, b), nearest = self._plot(_("Doubling w and b")), (self.line.w, self.line.b), self.line.nearest
        straight(plot, w, b, [-1, 1], MUTED, "f = ±1", width=1.5, dash="dash")
        straight(plot, 2 * w, 2 * b, [-1, 1], MODEL, "2f = ±1", width=1.5, dash="dot")
        numbers = frac(2 * self.line.margin(nearest), sqrt(squared_norm([2 * weight for weight in self.line.linear.w])))
        doubled = Worked(_("With k = 2"), r"\gamma_i", numbers, self.distances[nearest], ask=True)
        caption = _("Doubling w and b moves the lines that score ±1, but neither the boundary nor any distance.")
        return Frame([plot], caption, [self._distance_line(nearest), doubled])

    def rescale(self) -> Frame:
        nearest = self.line.nearest
        plot = self._rescaled_plot(_("Rescaled: f = ±1 touches the nearest point"))
        plot.ring([nearest], "y·f(x) = 1")
        caption = _(
            "Dividing w and b by {least} gives row {row} a functional margin of exactly 1.",
            least=self.line.margins[nearest],
            row=self.problem.cells.name(nearest),
        )
        return Frame([plot], caption, [self.line.margin_line(nearest), self.line.rescaled_line()])

    def width(self) -> Frame:
        line, plot = self.line.rescaled(), self._rescaled_plot(_("No point is inside the band"))
        width_arrow(plot, line.w, line.b)
        margin = Worked(_("Margin"), r"\gamma", frac(1, sqrt(squared_norm(line.linear.w))), self.distances.min())
        caption = _("The margin is still {gamma}, and now depends on w alone.", gamma=margin.result)
        return Frame([plot], caption, [margin, width_line(line.linear.w)])

    def primal(self) -> Frame:
        line, plot = self.line.rescaled(), self._rescaled_plot(_("A smaller ‖w‖ is a wider band"))
        width_arrow(plot, line.w, line.b)
        cost = replace(line.cost_line(), ask=True)
        caption = _(
            "This line meets every constraint, at a cost of {cost}. Drag it to find a cheaper one.", cost=cost.result
        )
        return Frame([plot], caption, [cost])

    def if_separating(self, shown: Callable[[], Frame]) -> Callable[[], Frame]:
        return shown if self.distances.min() > 1e-9 * np.abs(self.distances).max() else self._wrong_side

    def _wrong_side(self) -> Frame:
        plot, worst = self._plot(_("A trial line: drag u and v")), self.line.nearest
        plot.ring(np.union1d(np.flatnonzero(self.distances <= 0), [worst]), _("wrong"), ERROR)
        caption = _(
            "Row {row} is not on its own side, so no k > 0 gives it a score of 1. Drag the line between the classes.",
            row=self.problem.cells.name(worst),
        )
        return Frame([plot], caption, [self.line.margin_line(worst)])

    def _distance_line(self, i: int) -> Worked:
        cells = self.problem.cells
        numbers = frac(self.line.margin(i), sqrt(squared_norm(self.line.linear.w)))
        label = _("Geometric margin of row {row}", row=cells.name(i))
        return Worked(label, r"\gamma_i", numbers, self.distances[i], marks=[cells.rows[i]])

    def _plot(self, title: str) -> DataPlot:
        plot = points_plot(self.problem, title)
        straight(plot, self.line.w, self.line.b, [0], INK, "f = 0")
        self.trial.add_handles(plot)
        return plot

    def _foot_plot(self) -> DataPlot:
        plot = self._plot(_("From a point to the line"))
        ((x, y),) = perpendiculars(plot, self.line, [self.row], _("distance r"), width=3.5)
        plot.markers(x, y, MODEL, _("foot x₀"), symbol="square", size=11)
        return plot

    def _rescaled_plot(self, title: str) -> DataPlot:
        line = self.line.rescaled()
        plot = points_plot(self.problem, title, margin=(line.w, line.b))
        self.trial.add_handles(plot)
        return plot
