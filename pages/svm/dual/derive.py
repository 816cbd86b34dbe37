"""A check of the solved optimum: its primal and dual values, w, b and the KKT conditions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.figures import DataPlot
from byhand.figures.svm import slack_lines, width_arrow
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _, fmt
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.brevity import long_sum
from byhand.lazy import lazy

from ..common import line_of, named_steps, with_stop
from ..working import width_line
from .controls import CONTROLS, NEEDS
from .sketches import direction_arrow, points_plot
from .solving import Solved, code, gap_line, name_points, or_inseparable, solve, unit_notes
from .working import Optimum

_MOST_IN_GRAM = 6
_KKT_TOLERANCE = 1e-6
_LI_HANG = DataChoice("three-points")


def scene(problem: Problem, settings: Settings) -> Scene:
    stages = _Stages(problem, solve(problem, settings.C))
    frames = (stages.primal, stages.lagrangian, stages.dual, stages.weights, stages.intercept, stages.conditions)
    notes = [_("Li Hang's examples 7.1 and 7.2. Any C of at least 0.25 gives the book's hard-margin answer.")]
    solver = [_("Every number here belongs to the optimum that SMO found.")]
    notes = solver + notes * (problem.dataset == "three-points" and not problem.scaled) + unit_notes(problem)
    names = _("Primal"), _("Lagrangian"), _("Dual"), "w", "b", "KKT"
    return Scene(
        range(1, 7), lambda stage: frames[stage - 1](), start=5, lead=6, counter=named_steps(names), notes=notes
    )


@dataclass
class _Stages:
    problem: Problem
    solved: Solved

    def __post_init__(self) -> None:
        self.step = self.solved.steps[-1]
        self.w, self.b = line_of(self.solved.model)
        self.alpha, self.y, self.hard = self.step.alpha, self.step.y.astype(int), bool(np.isinf(self.step.C))
        self.lines = Optimum.of(self.problem, self.solved.model.machines_[0])
        self.slack = self.lines.slacks

    @lazy
    def order(self) -> Ints:
        """The rows as the tables list them: in a long table the support vectors come first."""
        return np.argsort((self.alpha == 0) & (len(self.alpha) > 6), kind="stable")

    def primal(self) -> Frame:
        plot = points_plot(self.problem, _("The points"))
        rules = [self._constraint(i) for i in range(len(self.y))]
        sheet = self._sheet(
            _("One constraint for each point"),
            ["y", _("constraint")],
            self.y,
            np.array(rules),
            lit=np.zeros(len(rules), dtype=bool),
        )
        rule = r"y_i\,(w^\top x_i + b) \ge 1" + ("" if self.hard else r" - \xi_i,\quad \xi_i \ge 0")
        worked = [self._primal_line(), Worked(_("Subject to"), rule), width_line(self.lines.weights)]
        caption = _("The primal problem has 3 unknowns (two weights and b) and {n} margin constraints.", n=len(self.y))
        return self._frame(plot, sheet, caption, worked)

    def lagrangian(self) -> Frame:
        spare = self.lines.clean(self.step.margins - 1 + self.slack)
        header = ["α", "y·f(x) − 1 + ξ", _("product")]
        sheet = self._sheet(_("Each constraint gets a multiplier α"), header, self.alpha, spare, self.alpha * spare)
        paid = float(self.alpha @ spare + (0 if self.hard else (self.step.C - self.alpha) @ self.slack))
        paid = paid if abs(paid) > self.lines.NOISE * self.lines.primal else 0.0
        formula = r"L = P - \sum_i \alpha_i\,(y_i f(x_i) - 1" + (
            ")" if self.hard else r" + \xi_i) - \sum_i \mu_i \xi_i"
        )
        primal = self._primal_line()
        numbers = primal.ref - operand(paid, lambda: self._paid_line(spare, paid))
        worked = [
            primal,
            Worked(_("Lagrangian"), formula, numbers, self.lines.primal - paid),
            Worked(_("Flat along w"), r"w = \sum_i \alpha_i y_i x_i"),
            self.lines.balance_line(_("Flat along b")),
        ]
        if not self.hard:
            worked.append(Worked(_("Flat along ξ"), r"\mu_i = C - \alpha_i \ge 0"))
        caption = _(
            "The Lagrangian is the primal value P, less each constraint times its multiplier. That takes off {paid} "
            "here.",
            paid=paid,
        )
        return self._frame(self._sized(), sheet, caption, worked)

    def dual(self) -> Frame:
        rows = self.order[:_MOST_IN_GRAM]
        Z, numbers = self.problem.Z[rows], [*map(self.lines.name, rows)]
        gram = [[number, *products] for number, products in zip(numbers, (Z @ Z.T).tolist(), strict=True)]
        sheet = Sheet(
            _("Inner products xᵢ·xⱼ of {k} of the {n} rows", k=len(rows), n=len(self.y)),
            [self.problem.row_heading, *numbers],
            gram,
            marks=self.problem.rows[rows],
        )
        worked = [
            self._primal_line(),
            self._dual_line(),
            Worked(_("Subject to"), r"\sum_i \alpha_i y_i = 0,\quad 0 \le \alpha_i" + ("" if self.hard else r" \le C")),
            replace(self.lines.kernel_line(rows[0], rows[-1]), formula=r"x_i^\top x_j", ask=True),
        ]
        caption = _(
            "The dual has one unknown α for each of the {n} points, in place of w and b, and uses only inner products.",
            n=len(self.y),
        )
        return self._frame(self._sized(), sheet, caption, worked)

    def weights(self) -> Frame:
        plot, Z = self._sized(), self.problem.Z
        direction_arrow(plot, self.w, self.alpha @ Z / self.alpha.sum())
        shares = self.step.beta[:, None] * Z
        header = ["α", "y", *self.problem.features, "α y x₁", "α y x₂"]
        sheet = self._sheet(_("Each point's share of w"), header, self.alpha, self.y, *Z.T, *shares.T)
        worked = [self._primal_line(), self._dual_line(), *self.lines.weights_lines()]
        caption = _(
            "w is a weighted sum of the {k} support vectors alone: every other point has α = 0.",
            k=np.count_nonzero(self.alpha),
        )
        return self._frame(plot, sheet, caption, worked)

    def intercept(self) -> Frame:
        free, plot = self.step.free, self._with_line()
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
            r"f(x) = \text{@line} = 0",
            names={"line": f"{fmt(self.w[0])} x₁ + {fmt(self.w[1])} x₂ + {fmt(self.b)}".replace("+ −", "− ")},
        )
        earlier = [self._primal_line(), self._dual_line(), *self.lines.weights_lines()]
        return self._frame(plot, sheet, caption, [*earlier, self._intercept_line(), boundary])

    def conditions(self) -> Frame:
        holds = self.lines.kkt_holds(_KKT_TOLERANCE)
        header = ["α", _("so it needs"), "y·f(x)", _("holds")]
        sheet = self._sheet(
            _("The KKT conditions"),
            header,
            self.alpha,
            self.lines.kkt_needs,
            self.lines.margins,
            np.where(holds, "✓", "✗"),
        )
        worked = [
            Worked(_("Beyond the margin"), r"\alpha_i = 0 \Rightarrow y_i f(x_i) \ge 1"),
            Worked(_("On the margin"), r"0 < \alpha_i < C \Rightarrow y_i f(x_i) = 1"),
            *[Worked(_("Inside it, or wrong"), r"\alpha_i = C \Rightarrow y_i f(x_i) \le 1")] * (not self.hard),
            gap_line(self.lines.primal, self._primal_line, self.lines.dual, self._dual_line),
        ]
        caption = _(
            "The KKT conditions hold for {k} of the {n} points. If they hold for all, no other line is better.",
            k=int(holds.sum()),
            n=len(holds),
        )
        return self._frame(self._with_line(), sheet, caption, worked)

    def _intercept_line(self) -> Worked:
        free = np.flatnonzero(self.step.free)
        return replace(self.lines.intercept_from(free[0]) if len(free) else self.lines.intercept_line(), ask=True)

    def _primal_line(self) -> Worked:
        return self.lines.primal_line(r"P = \min\ ")

    def _dual_line(self) -> Worked:
        return self.lines.dual_line(
            r"D = \max\ \sum_i \alpha_i - \tfrac12 \sum_i \sum_j \alpha_i \alpha_j y_i y_j\, x_i^\top x_j"
        )

    def _paid_line(self, spare: Floats, paid: float) -> Worked:
        lines = self.lines

        def term(i: int) -> Expr:
            if self.hard:
                return lines.alpha(i) * (lines.margin(i) - 1)
            return lines.alpha(i) * (lines.margin(i) - 1 + lines.slack(i)) + (lines.C - lines.alpha(i)) * lines.slack(i)

        terms = self.alpha * spare + (0 if self.hard else (self.step.C - self.alpha) * self.slack)
        used = np.flatnonzero((self.alpha > 0) | (self.slack > 0))
        numbers = long_sum(lines.clean(terms[used]), lambda k: term(used[k]), marks=lines.marks[used])
        return Worked(_("The constraints times their multipliers"), "", numbers, paid, marks=lines.marks[used])

    def _constraint(self, i: int) -> str:
        first, second = map(fmt, self.problem.Z[i])
        score = f"{first} w₁ + {second} w₂ + b".replace("+ −", "− ")
        return (score if self.y[i] > 0 else f"−({score})") + (" ≥ 1" if self.hard else " ≥ 1 − ξ")

    def _sized(self) -> DataPlot:
        """Until the check reaches b, there is no line to draw."""
        plot = points_plot(self.problem, _("Size shows the solver's α"), alpha=self.alpha)
        name_points(plot, self.alpha > 0)
        return plot

    def _with_line(self) -> DataPlot:
        plot = points_plot(self.problem, _("Size shows the solver's α"), alpha=self.alpha, margin=(self.w, self.b))
        name_points(plot, self.alpha > 0)
        slack_lines(plot, self.w, self.slack)
        width_arrow(plot, self.w, self.b)
        return plot

    def _sheet(self, title: str, header: Sequence[str], *columns: Any, lit: Bools | None = None) -> Sheet:
        names = np.array([*map(self.lines.name, range(len(self.y)))])
        cells = zip(*(column[self.order].tolist() for column in (names, *columns)), strict=True)
        highlight = np.flatnonzero((self.alpha > 0 if lit is None else lit)[self.order]).tolist()
        return Sheet(
            title,
            [self.problem.row_heading, *header],
            list(cells),
            highlight=highlight,
            marks=self.problem.rows[self.order],
        )

    def _frame(self, plot: DataPlot, sheet: Sheet, caption: str, worked: list[Worked]) -> Frame:
        return Frame([plot, sheet], with_stop(caption, self.solved.model), worked)


VIEW = View(
    id="derive",
    title=N_("Check the optimum"),
    question=N_("The solver has found α. How do we check that it gives the best line?"),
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
    explanation=N_(
        "Put its numbers into the **KKT conditions**. If they hold for every point, and the primal and dual values "
        "are equal, no other line is better.\n\n"
        "This view is a check, and not a derivation: every number belongs to the optimum that SMO has already "
        "found. It evaluates the primal, the Lagrangian and the dual there, then rebuilds $w = \\sum \\alpha_i y_i "
        "x_i$ and $b$. Only the **support vectors**, with $\\alpha > 0$, take part. To see where the formulas "
        "come from, open “Derive the primal” and the two views after it."
    ),
)
