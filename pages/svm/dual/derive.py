"""From the primal problem to w, b and the KKT conditions, each stage with the current numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.svm import DualStep
from byhand.figures import DataPlot
from byhand.figures.svm import slack_lines, width_arrow
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import frac, matrix, num, total
from byhand.lazy import lazy

from ..common import abridged, dot, line_of, scale_notes, squared_norm, width_line, with_stop
from .controls import CONTROLS, NEEDS
from .solving import Solved, code, gap_line, or_inseparable, picture, solve

_MOST_IN_GRAM = 6
_KKT_TOLERANCE = 1e-6
_LI_HANG = DataChoice("three-points")


def scene(problem: Problem, settings: Settings) -> Scene:
    stages = _Stages(problem, solve(problem, settings.C))
    frames = (stages.primal, stages.lagrangian, stages.dual, stages.weights, stages.intercept, stages.conditions)
    notes = [_("Li Hang's examples 7.1 and 7.2. Any C of at least 0.25 gives the book's hard-margin answer.")]
    layout = "ab/aw/aw" if len(problem.y) <= 4 else "ab/ab/aw/aw/aw"
    notes = notes * (problem.dataset == "three-points" and not problem.scaled) + scale_notes(problem)
    return Scene(range(1, 7), lambda stage: frames[stage - 1](), start=5, layout=layout, notes=notes)


def kkt_holds(step: DualStep) -> Bools:
    """A point below C is not inside the margin, and a point above 0 is not beyond it."""
    inside, beyond = step.margins < 1 - _KKT_TOLERANCE, step.margins > 1 + _KKT_TOLERANCE
    return ~(inside & (step.alpha < step.C)) & ~(beyond & (step.alpha > 0))


def _clean(values: Floats) -> Floats:
    """Without the solver's last few digits, so that a 0 reads as 0."""
    return np.where(np.abs(values) < 1e-7, 0, values)


@dataclass
class _Stages:
    problem: Problem
    solved: Solved

    def __post_init__(self) -> None:
        self.step = self.solved.steps[-1]
        self.w, self.b = line_of(self.solved.model)
        self.alpha, self.y, self.hard = self.step.alpha, self.step.y.astype(int), bool(np.isinf(self.step.C))
        self.slack = _clean(self.step.slack)
        self.half_norm = float(self.w @ self.w) / 2

    @lazy
    def order(self) -> Ints:
        """The rows as the tables list them: in a long table the support vectors come first."""
        return np.argsort((self.alpha == 0) & (len(self.alpha) > 6), kind="stable")

    def primal(self) -> Frame:
        plot = self._plot(_("The widest margin"), sized=False)
        width_arrow(plot, self.w, self.b)
        sheet = self._sheet(
            _("One constraint for each point"),
            ["y", *self.problem.features, "y·f(x)", "ξ"],
            self.y,
            *self.problem.Z.T,
            _clean(self.step.margins),
            self.slack,
        )
        rule = r"y_i\,(w^\top x_i + b) \ge 1" + ("" if self.hard else r" - \xi_i,\quad \xi_i \ge 0")
        worked = [self._primal_line(), Worked(_("Subject to"), rule), width_line(self.w)]
        caption = _("The primal problem has 3 unknowns (two weights and b) and {n} margin constraints.", n=len(self.y))
        return self._frame(plot, sheet, caption, worked)

    def lagrangian(self) -> Frame:
        spare = _clean(self.step.margins - 1 + self.slack)
        header = ["α", "y·f(x) − 1 + ξ", _("product")]
        sheet = self._sheet(_("Each constraint gets a multiplier α"), header, self.alpha, spare, self.alpha * spare)
        paid = float(self.alpha @ spare + (0 if self.hard else (self.step.C - self.alpha) @ self.slack))
        formula = r"L = P - \sum_i \alpha_i\,(y_i f(x_i) - 1" + (
            ")" if self.hard else r" + \xi_i) - \sum_i \mu_i \xi_i"
        )
        balance = abridged(self.step.beta, lambda i: num(self.alpha[i]) * self.y[i])
        worked = [
            self._primal_line(),
            Worked(_("Lagrangian"), formula, num(self._primal_value()) - paid, self._primal_value() - paid),
            Worked(_("Flat along w"), r"w = \sum_i \alpha_i y_i x_i"),
            Worked(_("Flat along b"), r"\sum_i \alpha_i y_i", balance, 0.0),
        ]
        if not self.hard:
            worked.append(Worked(_("Flat along ξ"), r"\mu_i = C - \alpha_i \ge 0"))
        caption = _(
            "The Lagrangian is the primal value P, less each constraint times its multiplier. That takes off {paid} "
            "here.",
            paid=paid,
        )
        return self._frame(self._plot(_("Size shows α")), sheet, caption, worked)

    def dual(self) -> Frame:
        rows = self.order[:_MOST_IN_GRAM]
        Z, numbers = self.problem.Z[rows], [str(row + 1) for row in self.problem.rows[rows]]
        gram = [[number, *products] for number, products in zip(numbers, (Z @ Z.T).tolist(), strict=True)]
        sheet = Sheet(
            _("Inner products xᵢ·xⱼ of {k} of the {n} rows", k=len(rows), n=len(self.y)), [_("row"), *numbers], gram
        )
        i, j = rows[0], rows[-1]
        label = _("Inner product of rows {i} and {j}", i=numbers[0], j=numbers[-1])
        worked = [
            self._primal_line(),
            self._dual_line(),
            Worked(_("Subject to"), r"\sum_i \alpha_i y_i = 0,\quad 0 \le \alpha_i" + ("" if self.hard else r" \le C")),
            Worked(label, r"x_i^\top x_j", dot(self.problem.Z[i], self.problem.Z[j]), gram[0][-1], ask=True),
        ]
        caption = _(
            "The dual has one unknown α for each of the {n} points, in place of w and b, and uses only inner products.",
            n=len(self.y),
        )
        return self._frame(self._plot(_("Size shows α")), sheet, caption, worked)

    def weights(self) -> Frame:
        plot, Z = self._plot(_("Size shows α")), self.problem.Z
        if self.w.any():
            middle = Z[self.alpha > 0].mean(axis=0)
            foot = middle - (self.w @ middle + self.b) * self.w / (2 * self.half_norm)
            length = 0.16 * np.ptp(plot.model_grid[0]) / np.linalg.norm(self.w)
            start, end = self.problem.scaler.undo(np.array([foot, foot + length * self.w]))
            plot.arrow(start, end, MODEL, width=3)
            plot.label(end[0], end[1], _("direction of w"), MODEL, side="above" if self.w[1] >= 0 else "below")
        shares = self.step.beta[:, None] * Z
        header = ["α", "y", *self.problem.features, "α y x₁", "α y x₂"]
        sheet = self._sheet(_("Each point's share of w"), header, self.alpha, self.y, *Z.T, *shares.T)
        worked = [self._primal_line(), self._dual_line(), self._weights_line()]
        caption = _(
            "w is a weighted sum of the {k} support vectors alone: every other point has α = 0.",
            k=np.count_nonzero(self.alpha),
        )
        return self._frame(plot, sheet, caption, worked)

    def intercept(self) -> Frame:
        free, plot = self.step.free, self._plot(_("Size shows α"))
        plot.markers(
            plot.xy[free, 0],
            plot.xy[free, 1],
            MODEL,
            _("free: 0 < α < C"),
            symbol="circle-open",
            size=3 * plot.point_size,
        )
        products = self.problem.Z @ self.w
        header = ["α", "y", "w·x", "y − w·x"]
        sheet = self._sheet(
            _("The b that would put each point on its margin"),
            header,
            self.alpha,
            self.y,
            products,
            self.y - products,
            lit=free,
        )
        caption = (
            _("A free support vector lies exactly on its margin, so any one of them gives b = {b}.", b=self.b)
            if free.any()
            else _("No α lies between 0 and C, so b is the middle of its optimal range.")
        )
        boundary = Worked(
            _("Boundary"),
            r"\text{@line} = 0",
            names={"line": f"{fmt(self.w[0])} x₁ + {fmt(self.w[1])} x₂ + {fmt(self.b)}".replace("+ −", "− ")},
        )
        earlier = [self._primal_line(), self._dual_line(), self._weights_line()]
        return self._frame(plot, sheet, caption, [*earlier, self._intercept_line(), boundary])

    def conditions(self) -> Frame:
        holds = kkt_holds(self.step)
        rules = np.where(self.alpha == 0, "y·f ≥ 1", np.where(self.step.free, "y·f = 1", "y·f ≤ 1"))
        header = ["α", _("so it needs"), "y·f(x)", _("holds")]
        sheet = self._sheet(
            _("The KKT conditions"), header, self.alpha, rules, _clean(self.step.margins), np.where(holds, "✓", "✗")
        )
        worked = [
            Worked(_("Beyond the margin"), r"\alpha_i = 0 \Rightarrow y_i f(x_i) \ge 1"),
            Worked(_("On the margin"), r"0 < \alpha_i < C \Rightarrow y_i f(x_i) = 1"),
            *[Worked(_("Inside it, or wrong"), r"\alpha_i = C \Rightarrow y_i f(x_i) \le 1")] * (not self.hard),
            gap_line(self._primal_value(), float(self.alpha.sum() - self.half_norm)),
        ]
        caption = _(
            "The KKT conditions hold for {k} of the {n} points. If they hold for all, no other line is better.",
            k=int(holds.sum()),
            n=len(holds),
        )
        return self._frame(self._plot(_("Size shows α")), sheet, caption, worked)

    def _weights_line(self) -> Worked:
        Z, (first, others) = self.problem.Z, np.split(np.flatnonzero(self.alpha), [3])
        terms = [num(self.alpha[i]) * self.y[i] * matrix(Z[i]) for i in first]
        if len(others):
            terms.append(num(matrix(self.step.beta[others] @ Z[others]), _("{n} more", n=len(others))))
        return Worked(_("Weights"), r"w = \sum_i \alpha_i y_i x_i", total(terms), self.w)

    def _intercept_line(self) -> Worked:
        free = np.flatnonzero(self.step.free)
        if not len(free):
            shift = self.b - self.step.b  # the solver works on centred rows
            low, high = (end + shift for end in self.step.b_range)
            return Worked(
                _("Intercept, from its range"),
                r"b = \frac{b_{\min} + b_{\max}}{2}",
                (num(low) + high) / 2,
                self.b,
                ask=True,
            )
        j, label = free[0], _("Intercept, from row {row}", row=self.problem.rows[free[0]] + 1)
        z = self.problem.Z[j]
        return Worked(label, r"b = y_j - w^\top x_j", self.y[j] - dot(self.w, z), self.y[j] - self.w @ z, ask=True)

    def _primal_value(self) -> float:
        return self.half_norm + (0 if self.hard else self.step.C * float(self.slack.sum()))

    def _primal_line(self) -> Worked:
        goal, numbers = r"\min\ \tfrac12\|w\|^2", frac(1, 2) * squared_norm(self.w)
        if not self.hard:
            goal, numbers = goal + r" + C \sum_i \xi_i", numbers + num(self.step.C) * self.slack.sum()
        return Worked(_("Primal"), goal, numbers, self._primal_value())

    def _dual_line(self) -> Worked:
        goal = r"\max\ \sum_i \alpha_i - \tfrac12 \sum_i \sum_j \alpha_i \alpha_j y_i y_j\, x_i^\top x_j"
        numbers = abridged(self.alpha, lambda k: num(self.alpha[k])) - frac(1, 2) * num(2 * self.half_norm, "‖w‖²")
        return Worked(_("Dual"), goal, numbers, self.alpha.sum() - self.half_norm)

    def _plot(self, title: str, sized: bool = True) -> DataPlot:
        plot = picture(
            self.problem, title, (self.w, self.b), self.alpha > 0, self.alpha / self.alpha.max() if sized else None
        )
        slack_lines(plot, self.w, self.slack)
        return plot

    def _sheet(self, title: str, header: Sequence[str], *columns: Any, lit: Bools | None = None) -> Sheet:
        cells = zip(*(column[self.order].tolist() for column in (self.problem.rows + 1, *columns)), strict=True)
        highlight = np.flatnonzero((self.alpha > 0 if lit is None else lit)[self.order]).tolist()
        return Sheet(title, [_("row"), *header], list(cells), highlight=highlight)

    def _frame(self, plot: DataPlot, sheet: Sheet, caption: str, worked: list[Worked]) -> Frame:
        return Frame([plot, sheet], with_stop(caption, self.solved.model), worked)


VIEW = View(
    id="derive",
    title=N_("From primal to dual"),
    question=N_("How is the widest margin found, and why do so few points matter?"),
    needs=NEEDS,
    default_data=_LI_HANG,
    controls=CONTROLS,
    tries=(
        Try(
            N_("Li Hang's example 7.1"),
            N_("The hard margin has α = (1/4, 0, 1/4), w = (1/2, 1/2) and b = −2."),
            {"C": math.inf},
            data=_LI_HANG,
        ),
        Try(
            N_("No hard margin"),
            N_("The classes overlap, so no line meets every constraint. Lower C to allow slack."),
            {"C": math.inf},
            data=DataChoice("moons", n=60),
        ),
    ),
    scene=or_inseparable(scene),
    code=code,
)
