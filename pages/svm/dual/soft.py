"""The third derivation: slack, the box 0 ≤ α ≤ C, the three kinds of point, and kernels."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import SVC
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.shading import value_image
from byhand.figures.svm import class_marks, curved_margin, slack_lines
from byhand.figures.theme import ERROR, INK, MODEL
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.arithmetic import Expr, matrix, maximum, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.derivation import Line, derivation
from byhand.lab.origins import setting
from byhand.lab.script import joined, literal
from byhand.lazy import lazy

from ..common import TOLERANCE, scale_notes, with_stop
from ..working import abridged, dot, row_point
from . import sketches
from .controls import GAMMA, NEEDS, PENALTY, UNSCALED
from .primal import trial_script
from .solving import solve
from .trial import HANDLES, TOTAL, TrialAlpha, TrialLine
from .working import Found


@dataclass
class _Trying:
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
        caption = _("{k} of the {n} points fall short of the trial line's margin.", k=np.count_nonzero(self.slacks), n=len(self.slacks))
        worked = [self.line.margin_line(self.worst), replace(self._slack_line(self.worst), ask=True)]
        return Frame([self._plot(_("A trial line: drag u and v"))], caption, worked)

    def primal(self) -> Frame:
        caption = _("Drag v away from u: the band widens and ½‖w‖² falls, but more points need slack.")
        return Frame([self._plot(_("Width against slack"))], caption, [self.line.cost_line(), replace(self._primal_line(), ask=True)])

    def hinge(self) -> Frame:
        x = Axis.over("y · f(x)", self.line.margins, [-1, 2])
        assert x.range
        plot = Plot(_("Each point's loss"), x, Axis.over("ξ", [0, 1 - x.range[0]]))
        plot.line([x.range[0], 1, x.range[1]], [1 - x.range[0], 0, 0], ERROR, _("hinge"))
        class_marks(plot, self.problem, self.line.margins, self.slacks, size=11)
        return Frame([plot], _("A point beyond the margin costs nothing, however far it is."), [self._slack_line(self.worst)])

    def lagrangian(self) -> Frame:
        def term(i: int) -> Expr:
            return self.trial.alpha(i) * (self.line.margin(i) - 1 + self._slack(i)) + self.C / 2 * self._slack(i)

        terms = self.trial.values * np.maximum(self.line.margins - 1, 0) + self.C.value() / 2 * self.slacks
        primal = self._primal_line()
        numbers = primal.ref - long_sum(terms, term, 1, whole=0, marks=self.problem.rows)
        line = Worked(_("At the trial α, and μ = C/2"), "L", numbers, primal.result - terms.sum(), ask=True)
        caption = _("Each point now has two multipliers: α for its margin, and μ for ξ ≥ 0.")
        return Frame([self._plot(_("Size shows the trial α"), self.trial.values)], caption, [line])

    def as_before(self) -> Frame:
        caption = _("For the trial α, L is lowest at this w, which points from one class's mean to the other's.")
        return Frame([sketches.means_plot(self.trial)], caption, [*map(self.trial.weight_line, (0, 1))])

    def box(self) -> Frame:
        plot = sketches.box_bars(self.problem, _("The trial α"), self.trial.values, self.C.value())
        alpha = self.trial.line(0)
        mu = Worked(_("Its μ"), r"\mu_i", self.C - alpha.ref, self.C.value() - alpha.result, ask=True, marks=alpha.marks)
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

    def _plot(self, title: str, alpha: Floats | None = None) -> DataPlot:
        plot = sketches.points_plot(self.problem, title, alpha=alpha, margin=(self.line.w, self.line.b))
        slack_lines(plot, self.line.w, self.slacks)
        self.handles.add_handles(plot)
        return plot


@dataclass
class _Solving:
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
            caption = _("A free support vector lies exactly on its margin, so any one of them gives b = {b}.", b=found.b)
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
        return Frame([plot], caption, [found.margin_line(self.pair[0])])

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
        rows = [
            [name, *(feature.value() for feature in own), own[0].value() * own[1].value()]
            for name, *own in zip(("x₁²", "√2 x₁x₂", "x₂²"), *lifted, strict=True)
        ]
        sheet = Sheet(_("u is row {i}, and v is row {j}", i=names[0], j=names[1]), ["φ(x)", "φ(u)", "φ(v)", _("product")], rows)
        return Frame([sheet], _("Squaring one inner product gives the same number as building three features."), worked)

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


def _price(settings: Settings) -> float:
    return float(min(settings.C, PENALTY.high))


def scene(problem: Problem, settings: Settings) -> Scene:
    C = _price(settings)
    solving = _Solving(problem, C, settings.gamma)
    handles = TrialLine.placed(TrialLine.between_means(problem), settings)
    trying = _Trying(problem, handles, TrialAlpha.of(problem, settings, C), setting("C", C))
    lines = [
        Line(
            "slack",
            r"y_i\, f(x_i) \ge 1 - \xi_i, \quad \xi_i \ge 0",
            N_("Let each point fall short of the margin by a slack ξ. As before, f(x) = wᵀx + b."),
            trying.slack,
        ),
        Line(
            "primal",
            r"\min_{w, b, \xi}\; P = \tfrac12 \|w\|^2 + C \sum_i \xi_i",
            N_("The soft-margin primal: each unit of the slack in {slack} costs C."),
            trying.primal,
        ),
        Line(
            "hinge",
            r"\xi_i = \max(0,\, 1 - y_i\, f(x_i))",
            N_("{primal} takes the least slack that {slack} allows. This is the hinge loss."),
            trying.hinge,
        ),
        Line(
            "L",
            r"L = P - \sum_i \alpha_i\,(y_i f(x_i) - 1 + \xi_i) \allowbreak {} - \sum_i \mu_i \xi_i",
            N_("The Lagrangian of {primal}, with αᵢ ≥ 0 and μᵢ ≥ 0 for the two constraints of {slack}."),
            trying.lagrangian,
        ),
        Line(
            "w",
            r"w = \sum_i \alpha_i y_i x_i, \quad \sum_i \alpha_i y_i = 0",
            N_("Swap min and max, and set the slopes of {L} along w and b to 0, as for the hard margin."),
            trying.as_before,
        ),
        Line(
            "box",
            r"\frac{\partial L}{\partial \xi_i} = C - \alpha_i - \mu_i = 0 \allowbreak \;\Rightarrow\; 0 \le \alpha_i \le C",
            N_("Set the slope of {L} along ξᵢ to 0, and remember that μᵢ ≥ 0."),
            trying.box,
        ),
        Line(
            "dual",
            r"\max_\alpha\; \sum_i \alpha_i - \tfrac12 \sum_i \sum_j \alpha_i \alpha_j y_i y_j\, x_i^\top x_j "
            r"\allowbreak \quad \text{s.t.}\;\; 0 \le \alpha_i \le C,\;\; \sum_i \alpha_i y_i = 0",
            N_("Put {w} and {box} into {L}. Every ξ cancels, and only the cap C is new."),
            solving.dual,
        ),
        Line(
            "kkt",
            r"\alpha_i\,(y_i f(x_i) - 1 + \xi_i) = 0, \allowbreak \quad (C - \alpha_i)\, \xi_i = 0",
            N_("KKT's complementary slackness: at the optimum each product in {L} is 0, with μ from {box}."),
            solving.slackness,
        ),
        Line(
            "b",
            r"b = y_j - w^\top x_j, \quad 0 < \alpha_j < C",
            N_("By {kkt}, such a point has ξ = 0 and y·f(x) = 1. Take w from {w}."),
            solving.line,
        ),
        Line(
            "kinds",
            r"\alpha_i = 0 \Rightarrow y_i f(x_i) \ge 1, \allowbreak \quad \alpha_i = C \Rightarrow y_i f(x_i) \le 1",
            N_("The other two cases of {kkt}: α = 0 leaves no slack, and α = C makes y·f(x) = 1 − ξ."),
            solving.kinds,
        ),
        Line(
            "trick",
            r"x_i^\top x_j \;\to\; \varphi(x_i)^\top \varphi(x_j) = K(x_i, x_j)",
            N_("On features φ(x), {dual} needs only their inner products. A kernel gives those without building φ."),
            solving.trick,
        ),
        Line(
            "kernel",
            r"\max_\alpha\; \sum_i \alpha_i - \tfrac12 \sum_i \sum_j \alpha_i \alpha_j y_i y_j\, K(x_i, x_j)",
            N_("Put {trick} into {dual}. Any positive semi-definite K will do, such as the RBF, exp(−γ‖u − v‖²)."),
            solving.kernel_dual,
        ),
        Line(
            "f",
            r"f(x) = \sum_i \alpha_i y_i\, K(x_i, x) + b",
            N_("Put {w} into wᵀφ(x) + b, with the α of {kernel} and b as in {b}. w itself is never built."),
            solving.classifier,
        ),
    ]
    notes = [_("A soft margin needs a finite C, so {C} is used.", C=C)] * (C < settings.C)
    return derivation(lines, notes=notes + scale_notes(problem))


def code(problem: Problem, settings: Settings) -> str:
    rest = f"""
        C, margins = {literal(_price(settings))}, y * (X @ w + b)
        slack = np.maximum(0, 1 - margins)
        print("trial: least margin", margins.min(), "its slack", slack.max(), "P", w @ w / 2 + C * slack.sum())

        line = SVC(C=C, kernel="linear", tol=1e-9).fit(X, y)
        curve = SVC(C=C, kernel="rbf", gamma={literal(settings.gamma)}, tol=1e-9).fit(X, y)
        result = {{"w": line.coef_[0], "b": line.intercept_[0], "scores": curve.decision_function(X)}}
        print(result)
    """
    trial = TrialLine.placed(TrialLine.between_means(problem), settings)
    return joined("from sklearn.svm import SVC", trial_script(problem, trial), rest)


VIEW = View(
    id="soft",
    title=N_("Soft margin, kernels"),
    question=N_("How do slack and a kernel change the derivation?"),
    needs=NEEDS,
    default_data=DataChoice("moons", n=30),
    controls=(PENALTY, replace(GAMMA, when={}), replace(TOTAL, advanced=True), UNSCALED, *HANDLES),
    scene=scene,
    code=code,
explanation=N_(
        "Very little: slack caps each multiplier at $C$, and a kernel replaces each inner product. The **soft "
        "margin** lets a point fall short by a **slack** $\\xi$ at the price $C\\xi$, which is the hinge loss. In "
        "the dual every $\\xi$ cancels, and only $0 \\le \\alpha_i \\le C$ is left of it. The KKT conditions then "
        "sort the points: beyond the margin, on it, or violating it.\n\n"
        "The dual and the classifier use the data only through inner products. Replacing them by $K(x_i, x_j)$ is "
        "the **kernel trick**, and makes the boundary curve."
),
)
