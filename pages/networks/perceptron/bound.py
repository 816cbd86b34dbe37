"""Novikoff's theorem, line by line: a floor that rises as k, under a ceiling that rises as √k."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.perceptron.bound import Bound
from byhand.engine.svm.svc import InseparableError
from byhand.figures import Axis, Plot
from byhand.figures.svm import straight
from byhand.figures.theme import ERROR, GREEN, INK, MODEL, MUTED, TEAL
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, num, sqrt
from byhand.lab.derivation import Line, derivation
from byhand.lab.origins import counted, setting, solved
from byhand.lab.script import joined

from ...svm.dual.controls import UNSCALED
from ...svm.dual.solving import or_inseparable
from ...svm.working import dot, squared_norm
from .controls import ETA, MOST, PICK, PLANE, POINTS
from .pictures import canvas, line_plot
from .walk import Plan, Walk, walk_of
from .working import Working


def separable(walk: Walk) -> Bound:
    if walk.bound is None:
        raise InseparableError(N_("No line parts these classes by more than rounding, so the perceptron never stops."))
    return walk.bound


@dataclass(frozen=True, eq=False)
class Squeeze:
    """The frames of the derivation, with the numbers of the run's last correction."""

    working: Working
    bound: Bound

    def margin(self) -> Frame:
        plot, u = canvas(self.working.problem, _("A line that parts the classes with room to spare")), self.bound.u
        straight(plot, u[:-1], u[-1], [-self.bound.gamma, self.bound.gamma], GREEN, "±γ", width=1.5, dash="dash")
        straight(plot, u[:-1], u[-1], [0], GREEN, "u·x̂ = 0", width=3)
        plot.points()
        plot.ring([self._nearest])
        caption = _("No unit vector gives these rows a larger least margin than γ = {gamma}.", gamma=self.bound.gamma)
        return Frame([plot], caption, [self._gamma])

    def radius(self) -> Frame:
        problem = self.working.problem
        plot, around = canvas(problem, _("Every row lies within reach of the origin")), np.linspace(0, 2 * np.pi, 361)
        reach = np.linalg.norm(problem.Z[self._longest])
        circle = problem.scaler.undo(reach * np.column_stack([np.cos(around), np.sin(around)]))
        plot.line(circle[:, 0], circle[:, 1], ERROR, "‖x̂‖ = R", width=2, dash="dash")
        plot.segments(problem.scaler.mean, problem.X[self._longest], ERROR, width=2)
        plot.points()
        plot.ring([self._longest])
        caption = _("Row {row} is the longest, with R = {R}.", row=self.working.name(self._longest), R=self.bound.R)
        return Frame([plot], caption, [self._R])

    def update(self) -> Frame:
        working, k = self.working, self.working.walk.last
        caption = _("The numbers here are those of this run's last correction, k = {k}.", k=k)
        return Frame([line_plot(working, k)], caption, [working.weights_line(k), working.intercept_line(k)])

    def floor(self) -> Frame:
        along = dot(self._u, self._w(self.working.walk.last))
        least = self._k * self._eta * self._gamma.ref
        lines = [_line(_("Along u"), r"u \cdot \hat w_k", along), _line(_("The floor"), r"k \eta \gamma", least)]
        return Frame([self._chart(1)], _("Along u, the weights never fall below the floor."), lines)

    def growth(self) -> Frame:
        k, i = self.working.walk.last, self.working.walk.corrected[-1]
        margin = self.working.margin_line(k - 1, i)
        gained = 2 * self._eta * margin.ref + self._eta**2 * squared_norm(self._x(i))
        caption = _("The last row to be corrected had margin {m}, so the middle term is at most 0.", m=margin.settled)
        line = _line(_("Squared length"), r"\|\hat w_k\|^2", squared_norm(self._w(k - 1)) + gained)
        return Frame([self._chart(2)], caption, [line])

    def ceiling(self) -> Frame:
        length, most = sqrt(squared_norm(self._w(self.working.walk.last))), sqrt(self._k) * self._eta * self._R.ref
        lines = [_line(_("Length"), r"\|\hat w_k\|", length), _line(_("The ceiling"), r"\sqrt{k}\, \eta R", most)]
        return Frame([self._chart(3)], _("The length of the weights never rises above the ceiling."), lines)

    def between(self) -> Frame:
        caption = _("The run is caught between the two, and the floor rises faster.")
        return Frame([self._chart(3)], caption, [self.floor().worked[-1], self.ceiling().worked[-1]])

    def end(self) -> Frame:
        line = Worked(_("The bound"), r"(R / \gamma)^2", frac(self._R.ref, self._gamma.ref) ** 2, self.bound.mistakes)
        said = {"most": self.bound.mistakes, "k": self.working.walk.last}
        caption = _("Floor and ceiling meet at {most}, so no run is longer. This one ends at correction {k}.", **said)
        if self.working.walk.stop != "converged":
            caption = _("Floor and ceiling meet at {most}. This run was stopped early, at correction {k}.", **said)
        return Frame([self._chart(4)], caption, [replace(line, ask=True)])

    def _chart(self, parts: int) -> Plot:
        walk, bound = self.working.walk, self.bound
        path, ks = np.column_stack([walk.W, walk.b])[1:], np.arange(1, walk.last + 1)
        ends = np.array([1, 2.5 * bound.mistakes])
        floor, ceiling = ends * walk.plan.eta * bound.gamma, np.sqrt(ends) * walk.plan.eta * bound.R
        across, up = Axis.over(_("corrections k"), ends, log=True, pad=0.02), Axis.over("", floor, ceiling, log=True)
        plot = Plot(_("The weights, between a floor and a ceiling"), across, up)
        if parts > 2:
            plot.line(ends, ceiling, ERROR, _("ceiling √k ηR"), dash="dash")
        if parts > 1:
            plot.line(ks, np.linalg.norm(path, axis=1), MODEL, "‖ŵ‖")
        plot.line(ks, path @ bound.u, TEAL, "u·ŵ")
        plot.line(ends, floor, GREEN, _("floor kηγ"), dash="dash")
        plot.markers([walk.last], [path[-1] @ bound.u], TEAL)
        if parts > 3:
            height = bound.mistakes * walk.plan.eta * bound.gamma
            plot.vline(bound.mistakes, MUTED, dash="dot")
            plot.markers([bound.mistakes], [height], INK, size=12)
            plot.label(bound.mistakes, floor[0], "(R/γ)²", side="left", size=15)
        return plot

    @property
    def _nearest(self) -> int:
        walk, u = self.working.walk, self.bound.u
        return int((walk.y * (walk.Z @ u[:-1] + u[-1])).argmin())

    @property
    def _longest(self) -> int:
        return int(np.linalg.norm(self.working.walk.Z, axis=1).argmax())

    @property
    def _gamma(self) -> Worked:
        i = self._nearest
        numbers, marks = self.working.y(i) * dot(self._u, self._x(i)), [int(self.working.problem.rows[i])]
        return Worked(_("Least margin"), r"\gamma = y\, u \cdot \hat x", numbers, self.bound.gamma, marks=marks)

    @property
    def _R(self) -> Worked:
        numbers, marks = sqrt(squared_norm(self._x(self._longest))), [int(self.working.problem.rows[self._longest])]
        return Worked(_("Greatest length"), r"R = \|\hat x\|", numbers, self.bound.R, marks=marks)

    @property
    def _u(self) -> list[Expr]:
        how = _("An entry of the unit vector with the largest least margin, found by non-negative least squares.")
        return [solved(entry, how) for entry in self.bound.u]

    @property
    def _k(self) -> Expr:
        return counted(self.working.walk.last, _("The corrections that this run made."))

    @property
    def _eta(self) -> Expr:
        return setting("eta", self.working.walk.plan.eta)

    def _x(self, i: int) -> list[Expr]:
        return [*self.working.x(i), num(1)]

    def _w(self, k: int) -> list[Expr]:
        return [*self.working.w(k), self.working.b(k)]


def _line(label: str, formula: str, numbers: Expr) -> Worked:
    return Worked(label, formula, numbers, numbers.value())


def plan_of(problem: Problem, settings: Settings) -> Plan:
    return Plan(tuple(range(len(problem.y))) if settings.pick == "turn" else (), settings.eta, settings.max_iter)


def scene(problem: Problem, settings: Settings) -> Scene:
    walk = walk_of(problem, plan_of(problem, settings))
    shown = Squeeze(Working(problem, walk), separable(walk))
    lines = [
        Line(
            "margin",
            r"y_i\, u \cdot \hat x_i \ge \gamma > 0, \quad \allowbreak \|u\| = 1",
            N_("Write x̂ = (x, 1) and ŵ = (w, b). Suppose that some unit vector u parts the classes."),
            shown.margin,
        ),
        Line("radius", r"\|\hat x_i\| \le R", N_("Let R be the length of the longest row."), shown.radius),
        Line(
            "update",
            r"\hat w_k = \hat w_{k-1} + \eta y_i \hat x_i, \quad \allowbreak \hat w_0 = 0",
            N_("Correction k is of some row i that was a mistake."),
            shown.update,
        ),
        Line(
            "floor",
            r"u \cdot \hat w_k \ge u \cdot \hat w_{k-1} + \eta \gamma \allowbreak \ge k \eta \gamma",
            N_("Multiply {update} by u. By {margin}, each correction adds at least ηγ."),
            shown.floor,
        ),
        Line(
            "growth",
            r"\|\hat w_k\|^2 = \|\hat w_{k-1}\|^2 \allowbreak {} + 2 \eta y_i \hat w_{k-1} \cdot \hat x_i"
            r" \allowbreak {} + \eta^2 \|\hat x_i\|^2",
            N_("Square both sides of {update}."),
            shown.growth,
        ),
        Line(
            "ceiling",
            r"\|\hat w_k\|^2 \le \|\hat w_{k-1}\|^2 + \eta^2 R^2 \allowbreak \le k \eta^2 R^2",
            N_("Row i was a mistake, so the middle term of {growth} is at most 0. Use {radius} on the last."),
            shown.ceiling,
        ),
        Line(
            "between",
            r"k \eta \gamma \le u \cdot \hat w_k \allowbreak \le \|\hat w_k\| \allowbreak \le \sqrt{k}\, \eta R",
            N_("Join {floor} and {ceiling}: no vector reaches further along u than its own length."),
            shown.between,
        ),
        Line("bound", r"k \le (R / \gamma)^2", N_("Divide the ends of {between} by √k ηγ, and square."), shown.end),
    ]
    return derivation(lines, lead=len(lines))


def code(problem: Problem, settings: Settings) -> str:
    bound = """
        from byhand.engine.perceptron.bound import novikoff_bound

        if bound := novikoff_bound(X, y):
            print("gamma:", bound.gamma, "R:", bound.R, "most corrections:", bound.mistakes)
    """
    return joined(plan_of(problem, settings).script(), bound)


VIEW = View(
    id="bound",
    title=N_("Why it stops"),
    question=N_("How many mistakes can it make before it must stop?"),
    needs=PLANE,
    default_data=POINTS,
    controls=(PICK, ETA, UNSCALED, MOST),
    tries=(
        Try(
            N_("The bound for example 2.1"),
            N_("The theorem allows 117 corrections, and the run needs 7."),
            data=DataChoice("three-points"),
            step=8,
        ),
    ),
    scene=or_inseparable(scene),
    code=code,
    explanation=N_(
        "At most $(R/\\gamma)^2$, by **Novikoff's theorem**, if some line parts the classes. $R$ is the length of the "
        "longest row, and $\\gamma$ is the least margin under the best unit vector $u$.\n\n"
        "Every correction moves the weights at least $\\eta\\gamma$ along $u$, so they grow at least as fast as $k$. "
        "But a correction is made only on a mistake, so their length grows no faster than $\\sqrt{k}$. Both can hold "
        "for only so long. The bound does not depend on $\\eta$, the order, or the number of rows or columns. It "
        "grows quickly as the gap between the classes narrows."
    ),
)
