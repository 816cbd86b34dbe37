"""The picture, sentence and numbers of each line on the soft margin and kernels."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import SVC
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.shading import value_image
from byhand.figures.svm import class_marks, curved_margin, kernel_terms, slack_lines
from byhand.figures.theme import ERROR, INK, MODEL
from byhand.i18n import _
from byhand.lab import Frame, Problem, Worked
from byhand.lab.arithmetic import Expr, matrix, maximum, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lazy import lazy

from ..common import TOLERANCE, with_stop
from ..working import abridged, dot, row_point
from . import sketches
from .solving import solve
from .trial import Scored, TrialAlpha, TrialLine
from .working import Found


@dataclass
class Trying:
    """The lines that come before the dual is solved. Every trial μ is C/2 until the derivation has fixed it."""

    problem: Problem
    handles: TrialLine
    trial: TrialAlpha
    C: Expr

    def __post_init__(self) -> None:
        self.line = self.handles.scored
        self.slacks = np.maximum(0, 1 - self.line.margins).round(12)
        self.worst = self.line.nearest

    def slack(self) -> Frame:
        caption = _(
            "{k} of the {n} points fall short of the trial line's margin.",
            k=np.count_nonzero(self.slacks),
            n=len(self.slacks),
        )
        worked = [self.line.margin_line(self.worst), replace(self._slack_line(self.worst), ask=True)]
        return Frame([self._plot(_("A trial line: drag u and v"))], caption, worked)

    def primal(self) -> Frame:
        caption = _("Drag v away from u: the band widens and ½‖w‖² falls, but more points need slack.")
        return Frame(
            [self._plot(_("Width against slack"))],
            caption,
            [self.line.cost_line(), replace(self._primal_line(), ask=True)],
        )

    def hinge(self) -> Frame:
        x = Axis.over("y · f(x)", self.line.margins, [-1, 2])
        assert x.range
        plot = Plot(_("Each point's loss"), x, Axis.over("ξ", [0, 1 - x.range[0]]))
        plot.line([x.range[0], 1, x.range[1]], [1 - x.range[0], 0, 0], ERROR, _("hinge"))
        class_marks(plot, self.problem, self.line.margins, self.slacks, size=11)
        return Frame(
            [plot], _("A point beyond the margin costs nothing, however far it is."), [self._slack_line(self.worst)]
        )

    def lagrangian(self) -> Frame:
        def term(i: int) -> Expr:
            return self.trial.alpha(i) * (self.line.margin(i) - 1 + self._slack(i)) + self.C / 2 * self._slack(i)

        terms = self.trial.values * np.maximum(self.line.margins - 1, 0) + self.C.value() / 2 * self.slacks
        primal = self._primal_line()
        numbers = primal.ref - long_sum(terms, term, 1, whole=0, marks=self.problem.rows)
        line = Worked(_("At the trial α, and μ = C/2"), "L", numbers, primal.result - terms.sum(), ask=True)
        caption = _("Each point now has two multipliers: α for its margin, and μ for ξ ≥ 0.")
        return Frame([self._plot(_("Width against slack"))], caption, [line])

    def as_before(self) -> Frame:
        caption = _("For the trial α, L is lowest at this w, which points from one class's mean to the other's.")
        return Frame([sketches.means_plot(self.trial)], caption, [*map(self.trial.weight_line, (0, 1))])

    def box(self) -> Frame:
        plot = sketches.box_bars(self.problem, _("The trial α"), self.trial.values, self.C.value())
        alpha = self.trial.line(0)
        mu = Worked(
            _("Its μ"), r"\mu_i", self.C - alpha.ref, self.C.value() - alpha.result, ask=True, marks=alpha.marks
        )
        return Frame([plot], _("α and μ share C between them, so no point can pull harder than C."), [alpha, mu])

    def _slack_line(self, i: int) -> Worked:
        label = _("Slack of row {row}", row=self.problem.cells.name(i))
        return Worked(label, r"\xi", maximum(0, 1 - self.line.margin(i)), self.slacks[i], marks=[self.problem.rows[i]])

    def _slack(self, i: int) -> Expr:
        return operand(self.slacks[i], lambda: self._slack_line(i))

    def _primal_line(self) -> Worked:
        cost = self.line.cost_line()
        numbers = cost.ref + self.C * abridged(self.slacks, self._slack, 2, marks=self.problem.rows)
        return Worked(_("With the slack paid for"), "P", numbers, cost.result + self.C.value() * self.slacks.sum())

    def _plot(self, title: str) -> DataPlot:
        plot = sketches.points_plot(self.problem, title, margin=(self.line.w, self.line.b))
        slack_lines(plot, self.line.w, self.slacks)
        self.handles.add_handles(plot)
        return plot


@dataclass
class Solving:
    """The lines that follow from the dual's best α, first with inner products and then with the RBF kernel."""

    problem: Problem
    C: float
    gamma: float

    def __post_init__(self) -> None:
        self.model = solve(self.problem, self.C).model
        self.found = Found.of(self.problem, self.model.machines_[0])
        self.alpha, self.free = self.found.step.alpha, self.found.step.free
        self.capped = (self.alpha > 0) & ~self.free
        self.pair = int(self.alpha.argmax()), int(np.argsort(-self.alpha, kind="stable")[1])

    @lazy
    def curved(self) -> SVC:
        model = SVC(C=self.C, gamma=self.gamma, tol=TOLERANCE)
        return self.problem.cached(("rbf", self.C, self.gamma), lambda: model.fit(self.problem.Z, self.problem.y))

    def dual(self) -> Frame:
        plot = sketches.box_bars(self.problem, _("The best α, from SMO"), self.alpha, self.C)
        caption = _("The best α raises D to {D}.", D=self.found.dual)
        return Frame([plot], with_stop(caption, self.model), [self.found.dual_line("D")])

    def slackness(self) -> Frame:
        caption = _(
            "Points with α = 0: {zero}. With 0 < α < C: {free}. With α = C: {capped}.",
            zero=int((self.alpha == 0).sum()),
            free=int(self.free.sum()),
            capped=int(self.capped.sum()),
        )
        rows = [int(kind.argmax()) for kind in (self.alpha == 0, self.free, self.capped) if kind.any()]
        return Frame([self._kinds_plot()], caption, [*map(self.found.alpha_line, rows)])

    def line(self) -> Frame:
        found, plot = self.found, self._kinds_plot((self.found.w, self.found.b))
        slack_lines(plot, found.w, found.slacks)
        if self.free.any():
            caption = _(
                "A free support vector lies exactly on its margin, so any one of them gives b = {b}.", b=found.b
            )
            intercept = found.intercept_from(int(self.free.argmax()))
        else:
            caption = _("No α lies between 0 and C, so b is the middle of its optimal range.")
            intercept = found.intercept_line()
        weights = Worked(_("Weights"), "w", matrix(found.weights), found.w)
        return Frame([plot], caption, [weights, replace(intercept, ask=True)])

    def kinds(self) -> Frame:
        found, x = self.found, Axis.over("y · f(x)", self.found.margins, [0, 2])
        assert x.range
        plot = Plot(_("Every point lies on this step"), x, Axis.over("α", [0, self.C]))
        plot.line([x.range[0], 1, 1, x.range[1]], [self.C, self.C, 0, 0], INK, _("The KKT conditions"), width=1.5)
        class_marks(plot, self.problem, found.margins, self.alpha, size=11)
        caption = _("Beyond the margin a point has no pull, and inside it the full C. On the margin, anything between.")
        return Frame([plot], caption, [Scored(self.problem, found.linear).margin_line(self.pair[0])])

    def trick(self) -> Frame:
        u, v = (row_point(self.problem.cells, i) for i in self.pair)
        lifted = [[a**2, sqrt(2) * a * b, b**2] for a, b in (u, v)]
        names, marks = [*map(self.found.name, self.pair)], self.problem.rows[[*self.pair]]
        features = [
            Worked(_("Features of row {row}", row=name), r"\varphi(x)", matrix(own), matrix(own).value())
            for name, own in zip(names, lifted, strict=True)
        ]
        long_way = dot(*([line.at(k) for k in range(3)] for line in features))
        worked = [
            Worked(_("Through φ"), r"\varphi(u)^\top \varphi(v)", long_way, long_way.value(), marks=marks),
            Worked(_("Directly"), r"(u^\top v)^2", dot(u, v) ** 2, dot(u, v).value() ** 2, ask=True, marks=marks),
        ]
        terms = np.array([(a * b).value() for a, b in zip(*lifted, strict=True)])
        along = Axis(_("feature"), (-0.7, 2.7), ticks=["x₁²", "√2 x₁x₂", "x₂²"])
        caption = _(
            "For rows {i} and {j}, squaring one inner product gives the same as three features do.",
            i=names[0],
            j=names[1],
        )
        return Frame([kernel_terms(along, terms, len(terms), worked[1].result)], caption, worked)

    def kernel_dual(self) -> Frame:
        found, i = Found.of(self.problem, self.curved.machines_[0]), self.pair[0]
        plot = sketches.points_plot(self.problem, _("Shading shows K with the ringed row"))
        around = found.kernel.weighted_sum_on_grid(*plot.model_grid, self.problem.Z[i : i + 1], np.ones(1))
        plot.paint(value_image(around, 0, 1, MODEL), plot.xs, plot.ys)
        plot.ring([i])
        caption = _("With the RBF kernel, near points have K close to 1, and far ones close to 0.")
        return Frame([plot], caption, [replace(found.kernel_line(*self.pair), ask=True), found.dual_line("D")])

    def classifier(self) -> Frame:
        found, i = Found.of(self.problem, self.curved.machines_[0]), self.pair[0]
        plot = DataPlot(self.problem, _("RBF kernel with γ = {gamma}", gamma=self.gamma), equal=True, aspect=1.1)
        curved_margin(plot, plot.surface(self.curved))
        plot.points()
        plot.ring(self.curved.support_, _("support vector"))
        label, numbers = _("Score of row {row}", row=found.name(i)), found.sum_at(i) + found.intercept
        score = Worked(label, "f(x)", numbers, found.sums[i] + found.b, ask=True, marks=[self.problem.rows[i]])
        caption = _(
            "The kernel's boundary gets {curved:.0%} of these points right, where the line got {flat:.0%}.",
            curved=np.mean(found.margins > 0),
            flat=np.mean(self.found.margins > 0),
        )
        return Frame([plot], with_stop(caption, self.curved), [score])

    def _kinds_plot(self, margin: tuple[Floats, float] | None = None) -> DataPlot:
        plot = sketches.points_plot(self.problem, _("Support vectors"), margin=margin)
        plot.ring(np.flatnonzero(self.free), "0 < α < C")
        plot.ring(np.flatnonzero(self.capped), "α = C", ERROR)
        return plot
