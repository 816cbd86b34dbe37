"""The picture, sentence and numbers of each line that leads from the primal problem to w and b."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import DataPlot, Plot
from byhand.figures.svm import width_arrow
from byhand.figures.theme import INK, MODEL
from byhand.i18n import _
from byhand.lab import Frame, Problem, Worked
from byhand.lab.arithmetic import Expr, frac
from byhand.lab.brevity import long_sum

from ..common import signs, with_stop
from ..multipliers import Multipliers
from ..working import squared_norm, width_line
from . import sketches
from .solving import Solved
from .trial import TrialAlpha, TrialLine
from .working import Found


@dataclass
class Trying:
    """The lines that come before the dual is solved."""

    problem: Problem
    handles: TrialLine
    trial: TrialAlpha

    def __post_init__(self) -> None:
        self.line = self.handles.scored.rescaled()
        self.cost = self.line.cost_line()
        self.spare = (self.line.margins - 1).round(12)
        # All on the nearest point: the α whose L is lowest at the trial line itself.
        self.touching = 2 * self.cost.result * (np.arange(len(self.spare)) == self.line.nearest)

    def primal(self) -> Frame:
        caption = _(
            "The trial line meets all {n} constraints, but may not be the cheapest that does.", n=len(self.spare)
        )
        worked = [self.line.margin_line(self.line.nearest), replace(self.cost, ask=True)]
        return Frame([self._plot(_("A trial line: drag u and v"))], caption, worked)

    def lagrangian(self) -> Frame:
        plot = self._plot(_("Size shows the trial α"), self.trial.values)
        sketches.perpendiculars(plot, self.line, np.arange(len(self.spare)), "y·f(x) − 1", level=1, width=1.5)
        caption = _("Each point's room to spare is taken off the cost, at that point's price α.")
        return Frame([plot], caption, [self.trial.line(0), replace(self._lagrangian_line(), ask=True)])

    def inner_max(self) -> Frame:
        plot = sketches.stretch_plot(self.line)
        for k, share in enumerate((0.5, 1.5, 4)):
            sketches.add_lagrangian(plot, self.line, share * self.touching, "" if k else _("L for three fixed α"))
        caption = _(
            "Where the constraints hold, no α lifts L above ½‖w‖². Where one is broken, a larger α lifts it more."
        )
        return Frame([plot], caption, [self.cost, self._lagrangian_line()])

    def min_max(self) -> Frame:
        caption = _("Of this line's multiples, the cheapest that is allowed costs {cost}.", cost=self.cost.result)
        return Frame([self._corner_plot()], caption, [self.cost])

    def weak(self) -> Frame:
        plot = self._corner_plot()
        sketches.add_lagrangian(plot, self.line, self.trial.values, _("L at the trial α"), lowest=True)
        caption = _("The trial α's curve lies under the thick one, so its lowest point is no higher than the star.")
        return Frame([plot], caption, [self.cost, self._lagrangian_line()])

    def strong(self) -> Frame:
        plot = self._corner_plot()
        sketches.add_lagrangian(plot, self.line, self.touching, _("L at the best α"), lowest=True)
        caption = _("Here one α lifts the lowest point right up to the star. The same holds over all w and b.")
        return Frame([plot], caption, [self.cost])

    def along_w(self) -> Frame:
        caption = _("For the trial α, L is lowest at this w, which points from one class's mean to the other's.")
        worked = [self.trial.weight_line(0), replace(self.trial.weight_line(1), ask=True)]
        return Frame([sketches.means_plot(self.trial)], caption, worked)

    def along_b(self) -> Frame:
        caption = _("The two classes' α must balance, or moving b would lower L without end.")
        return Frame([sketches.balance_plot(self.trial)], caption, [self.trial.balance_line()])

    def substituted(self) -> Frame:
        dual = replace(self.trial.dual_line(), ask=True)
        caption = _(
            "The best line costs at least D = {D}, and at most the trial line's {cost}.",
            D=dual.result,
            cost=self.cost.result,
        )
        return Frame([sketches.dual_plot(self.trial, self.cost.result)], caption, [dual])

    def dual(self, found: Multipliers) -> Frame:
        """Of `found` it uses only the inner products."""
        problem, cells, trial = self.problem, self.problem.cells, self.trial
        n, beta = len(problem.y), trial.values * signs(problem)
        terms = (np.outer(beta, beta) * (problem.Z @ problem.Z.T)).ravel()

        def term(k: int) -> Expr:
            i, j = divmod(k, n)
            return trial.alpha(i) * trial.alpha(j) * cells.sign(i) * cells.sign(j) * found.K(i, j)

        double = Worked(_("The double sum"), r"\sum_i \sum_j", long_sum(terms, term, 1, whole=0), trial.w @ trial.w)
        dual = replace(trial.dual_line(), numbers=trial.sum() - frac(1, 2) * double.ref, ask=True)
        caption = _("The same D, with no w or b: the data enters only through inner products.")
        return Frame([sketches.gram_plot(problem)], caption, [double, dual])

    def _lagrangian_line(self) -> Worked:
        def term(i: int) -> Expr:
            return self.trial.alpha(i) * (self.line.margin(i) - 1)

        terms = self.trial.values * self.spare
        numbers = self.cost.ref - long_sum(terms, term, 1, whole=3, marks=self.problem.rows)
        return Worked(_("At the trial α"), "L", numbers, self.cost.result - terms.sum())

    def _plot(self, title: str, alpha: Floats | None = None) -> DataPlot:
        plot = sketches.points_plot(self.problem, title, alpha=alpha, margin=(self.line.w, self.line.b))
        self.handles.add_handles(plot)
        return plot

    def _corner_plot(self) -> Plot:
        plot = sketches.stretch_plot(self.line)
        plot.markers(1, self.cost.result, INK, _("min of the max"), symbol="star", size=20)
        return plot


@dataclass
class Solving:
    """The lines that follow from the dual's best α."""

    problem: Problem
    run: Solved

    def __post_init__(self) -> None:
        self.found = Found.of(self.problem, self.run.model.machines_[0])
        self.alpha = self.found.step.alpha
        self.support = np.flatnonzero(self.alpha)

    def best(self) -> Frame:
        caption = _("The best α raises D to {D}.", D=self.found.dual)
        worked = [*map(self.found.alpha_line, self.support[:3].tolist())]
        return Frame([self._plot()], with_stop(caption, self.run.model), worked)

    def slackness(self) -> Frame:
        caption = _(
            "{k} of the {n} points have α > 0. These support vectors must lie exactly on the margin.",
            k=len(self.support),
            n=len(self.alpha),
        )
        count = self.problem.cells.count(self.support, _("support vectors"))
        return Frame(
            [self._ringed(self._plot())], caption, [Worked(_("Support vectors"), "S", count, len(self.support))]
        )

    def weights(self) -> Frame:
        plot = self._ringed(self._plot())
        sketches.direction_arrow(plot, self.found.w, self.alpha @ self.problem.Z / self.alpha.sum())
        caption = _("The support vectors give w, and so the line's direction. Its place is still open.")
        return Frame([plot], caption, self.found.weights_lines())

    def intercept(self) -> Frame:
        j, plot = int(self.support[0]), self._plot((self.found.w, self.found.b))
        plot.markers(
            plot.xy[j, 0], plot.xy[j, 1], MODEL, _("row j"), symbol="circle-open", size=2 * plot.point_size + 9
        )
        caption = _("Row {row} lies on its margin, which fixes b = {b}.", row=self.found.name(j), b=self.found.b)
        return Frame([plot], caption, [replace(self.found.intercept_from(j), ask=True)])

    def classifier(self) -> Frame:
        found = self.found
        plot = self._ringed(self._plot((found.w, found.b)))
        width_arrow(plot, found.w, found.b)
        cost = Worked(_("Primal"), r"\tfrac12 \|w\|^2", frac(1, 2) * squared_norm(found.weights), found.primal)
        caption = _("The line's cost equals the dual's value, so no line has a wider margin.")
        return Frame([plot], caption, [cost, found.dual_line("D"), width_line(found.weights)])

    def _plot(self, margin: tuple[Floats, float] | None = None) -> DataPlot:
        return sketches.points_plot(self.problem, _("Size shows α"), alpha=self.alpha, margin=margin)

    def _ringed(self, plot: DataPlot) -> DataPlot:
        x, y = plot.xy[self.support].T
        plot.markers(x, y, INK, _("support vector"), symbol="circle-open", size=2 * plot.point_size + 9)
        return plot
