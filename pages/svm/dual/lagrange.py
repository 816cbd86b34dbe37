"""The second derivation: the Lagrangian, the swap of min and max, the dual, KKT, w and b."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import DataPlot, Plot
from byhand.figures.svm import width_arrow
from byhand.figures.theme import INK, MODEL
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import joined

from ..common import scale_notes, signs, with_stop
from ..multipliers import Multipliers
from ..working import squared_norm, width_line
from . import sketches
from .controls import NEEDS, UNSCALED
from .primal import trial_script
from .solving import Solved, or_inseparable, solve
from .trial import HANDLES, TOTAL, TrialAlpha, TrialLine, separable_part, set_aside_notes
from .working import Found

_MOST_IN_GRAM = 6


@dataclass
class _Trying:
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
        caption = _("The trial line meets all {n} constraints, but may not be the cheapest that does.", n=len(self.spare))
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
        caption = _("Where the constraints hold, no α lifts L above ½‖w‖². Where one is broken, a larger α lifts it more.")
        return Frame([plot], caption, [self.cost, self._lagrangian_line()])

    def min_max(self) -> Frame:
        caption = _("Of this line's multiples, the cheapest that is allowed costs {cost}.", cost=self.cost.result)
        return Frame([self._corner_plot()], caption, [self.cost])

    def weak(self) -> Frame:
        plot = self._corner_plot()
        sketches.add_lagrangian(plot, self.line, self.trial.values, _("L at the trial α"), lowest=True)
        caption = _("The trial α's curve lies under the black one, so its lowest point is no higher than the star.")
        return Frame([plot], caption, [self.cost, self._lagrangian_line()])

    def strong(self) -> Frame:
        plot = self._corner_plot()
        sketches.add_lagrangian(plot, self.line, self.touching, _("L at the best α"), lowest=True)
        caption = _("Among these multiples, one α lifts its lowest point right up to the star. So it is for all w and b.")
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
            "The best line costs at least D = {D}, and at most the trial line's {cost}.", D=dual.result, cost=self.cost.result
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
        Z = problem.Z[:_MOST_IN_GRAM]
        names = [*map(cells.name, range(len(Z)))]
        sheet = Sheet(
            _("Inner products xᵢ·xⱼ of {k} of the {n} rows", k=len(Z), n=n),
            [problem.row_heading, *names],
            [[name, *row] for name, row in zip(names, (Z @ Z.T).tolist(), strict=True)],
            marks=problem.rows[: len(Z)],
        )
        return Frame([sheet], _("The same D, with no w or b: the data enters only through inner products."), [double, dual])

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
class _Solving:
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
        return Frame([self._ringed(self._plot())], caption, [Worked(_("Support vectors"), "S", count, len(self.support))])

    def weights(self) -> Frame:
        plot = self._ringed(self._plot())
        sketches.direction_arrow(plot, self.found.w, self.alpha @ self.problem.Z / self.alpha.sum())
        caption = _("The support vectors give w, and so the line's direction. Its place is still open.")
        return Frame([plot], caption, self.found.weights_lines())

    def intercept(self) -> Frame:
        j, plot = int(self.support[0]), self._plot((self.found.w, self.found.b))
        plot.ring([j], "j", MODEL)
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


def _trial_line(part: Problem, settings: Settings) -> tuple[TrialLine, list[str]]:
    """The visitor's line if it separates the classes, and otherwise the lab's, with a note."""
    usual = TrialLine.separating(part)
    placed = TrialLine.placed(usual, settings)
    if placed.scored.margins.min() > 1e-6 * np.abs(placed.scored.margins).max():
        return placed, []
    return usual, [_("Your trial line does not separate the classes, so the lab's own is used.")]


def scene(problem: Problem, settings: Settings) -> Scene:
    part = separable_part(problem)
    handles, notes = _trial_line(part, settings)
    trying, solving = _Trying(part, handles, TrialAlpha.of(part, settings)), _Solving(part, solve(part, np.inf))
    lines = [
        Line(
            "primal",
            r"\min_{w, b}\; \tfrac12 \|w\|^2 \allowbreak \quad \text{s.t.}\;\; y_i\,(w^\top x_i + b) \ge 1",
            N_("The primal problem, from “Derive the primal”."),
            trying.primal,
        ),
        Line(
            "L",
            r"L = \tfrac12 \|w\|^2 \allowbreak {} - \sum_i \alpha_i \left(y_i\,(w^\top x_i + b) - 1\right)",
            N_("The Lagrangian: give each constraint of {primal} a multiplier αᵢ ≥ 0."),
            trying.lagrangian,
        ),
        Line(
            "inner",
            r"\max_{\alpha \ge 0} L = \tfrac12 \|w\|^2 \;\text{ or }\; \infty",
            N_("If every constraint holds, α = 0 is best in {L}. If one is broken, its α can grow without end."),
            trying.inner_max,
        ),
        Line(
            "minmax",
            r"P = \min_{w, b}\; \max_{\alpha \ge 0} L",
            N_("By {inner}, this is the problem {primal} again, with its constraints built in."),
            trying.min_max,
        ),
        Line(
            "weak",
            r"\max_{\alpha \ge 0}\; \min_{w, b} L \le P",
            N_("Weak duality: for any one α, L is at most its maximum, so its minimum is at most {minmax}."),
            trying.weak,
        ),
        Line(
            "strong",
            r"\max_{\alpha \ge 0}\; \min_{w, b} L = P",
            N_("Strong duality: {primal} is convex and its linear constraints can be met, so {weak} is an equality."),
            trying.strong,
        ),
        Line(
            "w",
            r"\nabla_w L = w - \sum_i \alpha_i y_i x_i = 0 \allowbreak \;\Rightarrow\; w = \sum_i \alpha_i y_i x_i",
            N_("For the inner minimum of {strong}, set the gradient of {L} along w to 0."),
            trying.along_w,
        ),
        Line("b", r"\frac{\partial L}{\partial b} = -\sum_i \alpha_i y_i = 0", N_("And the slope of {L} along b."), trying.along_b),
        Line(
            "back",
            r"D = \tfrac12 \|w\|^2 - w^\top w - b \cdot 0 + \sum_i \alpha_i \allowbreak {} = \sum_i \alpha_i - \tfrac12 \|w\|^2",
            N_("Multiply out {L}, and put in {w} and {b}. This is the least L for a given α."),
            trying.substituted,
        ),
        Line(
            "dual",
            r"\max_\alpha\; \sum_i \alpha_i - \tfrac12 \sum_i \sum_j \alpha_i \alpha_j y_i y_j\, x_i^\top x_j "
            r"\allowbreak \quad \text{s.t.}\;\; \alpha_i \ge 0,\;\; \sum_i \alpha_i y_i = 0",
            N_("The dual problem: write out ‖w‖² in {back} by {w}, and keep {b}."),
            lambda: trying.dual(solving.found),
        ),
        Line(
            "best",
            r"\alpha^* = \arg\max_\alpha D",
            N_("{dual} is a quadratic programme. SMO solves it, two α at a time."),
            solving.best,
        ),
        Line(
            "kkt",
            r"\alpha_i^* \left(y_i\,(w^{*\top} x_i + b^*) - 1\right) = 0",
            N_("KKT's complementary slackness: by {strong}, the sum in {L} is 0 at the optimum, and no term is negative."),
            solving.slackness,
        ),
        Line(
            "wbest",
            r"w^* = \sum_i \alpha_i^* y_i x_i",
            N_("Put {best} into {w}. Points with α = 0 drop out."),
            solving.weights,
        ),
        Line(
            "bbest",
            r"b^* = y_j - w^{*\top} x_j, \quad \alpha_j^* > 0",
            N_("By {kkt}, a support vector has y·f(x) = 1. Multiply by y, since y² = 1."),
            solving.intercept,
        ),
        Line(
            "f",
            r"f(x) = \sum_i \alpha_i^* y_i\, x_i^\top x + b^*",
            N_("The classifier is the sign of this, from {wbest} and {bbest}. It too needs only inner products."),
            solving.classifier,
        ),
    ]
    return derivation(lines, notes=notes + set_aside_notes(problem, part) + scale_notes(problem))


def code(problem: Problem, settings: Settings) -> str:
    part = separable_part(problem)
    rest = f"""
        least = np.min(y * (X @ w + b))
        w, b = w / least, b / least
        alpha = {TrialAlpha.of(part, settings).total!r} / np.array([np.sum(y == own) for own in y])
        print("trial: least margin", np.min(y * (X @ w + b)), "cost", w @ w / 2)
        print("trial: L", w @ w / 2 - alpha @ (y * (X @ w + b) - 1), "D", alpha.sum() - np.sum((alpha * y @ X) ** 2) / 2)

        model = SVC(C=np.inf, kernel="linear", tol=1e-9).fit(X, y)
        result = {{"alpha": np.abs(model.dual_coef_[0]), "w": model.coef_[0], "b": model.intercept_[0]}}
        print(result)
    """
    return joined("from byhand.engine import SVC", trial_script(problem, _trial_line(part, settings)[0]), rest)


VIEW = View(
    id="lagrange",
    title=N_("Derive the dual"),
    question=N_("How do Lagrange multipliers turn the primal problem into the dual, and give back w and b?"),
    needs=NEEDS,
    default_data=DataChoice("three-points"),
    controls=(TOTAL, UNSCALED, *HANDLES),
    scene=or_inseparable(scene),
    code=code,
explanation=N_(
        "Give each constraint a **Lagrange multiplier** $\\alpha_i \\ge 0$. The primal is then a minimum over $w$ "
        "and $b$ of a maximum over $\\alpha$, and **strong duality** lets us swap the two. The inner minimum gives "
        "$w = \\sum \\alpha_i y_i x_i$ and $\\sum \\alpha_i y_i = 0$. Putting these back leaves the **dual "
        "problem**, in $\\alpha$ and inner products alone.\n\n"
        "Its solution gives $w$. By the **KKT conditions**, a point with $\\alpha > 0$ lies on the margin, which "
        "gives $b$. Until the dual is solved, the numbers use a trial line and a trial $\\alpha$."
),
)
