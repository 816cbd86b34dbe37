"""The second derivation: the Lagrangian, the swap of min and max, the dual, KKT, w and b."""

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import DataChoice, Problem, Scene, Settings, View
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import joined

from .controls import NEEDS, UNSCALED
from .lagrange_frames import Solving, Trying
from .primal import trial_script
from .solving import or_inseparable, solve, unit_notes
from .trial import HANDLES, TOTAL, TrialAlpha, TrialLine, separable_part, set_aside_notes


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
    trying, solving = Trying(part, handles, TrialAlpha.of(part, settings)), Solving(part, solve(part, np.inf))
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
            r"\max_{\alpha \ge 0} L \in \left\{\tfrac12 \|w\|^2,\; \infty\right\}",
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
        Line(
            "b",
            r"\frac{\partial L}{\partial b} = -\sum_i \alpha_i y_i = 0",
            N_("{L} is linear in b, so it has a minimum only if its slope along b is 0."),
            trying.along_b,
        ),
        Line(
            "back",
            r"D = \tfrac12 \|w\|^2 - w^\top w - b \cdot 0 + \sum_i \alpha_i "
            r"\allowbreak {} = \sum_i \alpha_i - \tfrac12 \|w\|^2",
            N_("Multiply out {L}, and put in {w} and {b}. This is the least L for any α that meets {b}."),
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
            N_("KKT's complementary slackness: by {strong}, the sum in {L} is now 0, and no term of it is negative."),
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
    return derivation(lines, notes=notes + set_aside_notes(problem, part) + unit_notes(problem))


def code(problem: Problem, settings: Settings) -> str:
    part = separable_part(problem)
    rest = f"""
        least = np.min(y * (X @ w + b))
        w, b = w / least, b / least
        alpha = {TrialAlpha.of(part, settings).total!r} / np.array([np.sum(y == own) for own in y])
        print("trial: least margin", np.min(y * (X @ w + b)), "cost", w @ w / 2)
        print("trial: L", w @ w / 2 - alpha @ (y * (X @ w + b) - 1))
        print("trial: D", alpha.sum() - np.sum((alpha * y @ X) ** 2) / 2)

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
