"""The third derivation: slack, the box 0 ≤ α ≤ C, the three kinds of point, and kernels."""

from dataclasses import replace

from byhand.i18n import N_, _
from byhand.lab import DataChoice, Problem, Scene, Settings, View
from byhand.lab.derivation import Line, derivation
from byhand.lab.origins import setting
from byhand.lab.script import joined, literal

from .controls import GAMMA, NEEDS, PENALTY, UNSCALED
from .primal import trial_script
from .soft_frames import Solving, Trying
from .solving import unit_notes
from .trial import HANDLES, TOTAL, TrialAlpha, TrialLine


def _price(settings: Settings) -> float:
    return float(min(settings.C, PENALTY.high))


def scene(problem: Problem, settings: Settings) -> Scene:
    C = _price(settings)
    solving = Solving(problem, C, settings.gamma)
    handles = TrialLine.placed(TrialLine.between_means(problem), settings)
    trying = Trying(problem, handles, TrialAlpha.of(problem, settings, C), setting("C", C))
    lines = [
        Line(
            "slack",
            r"y_i\, f(x_i) \ge 1 - \xi_i, \quad \xi_i \ge 0",
            N_("Let each point fall short of the margin by a slack ξ."),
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
            r"\frac{\partial L}{\partial \xi_i} = C - \alpha_i - \mu_i = 0 "
            r"\allowbreak \;\Rightarrow\; 0 \le \alpha_i \le C",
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
    return derivation(lines, notes=notes + unit_notes(problem))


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
