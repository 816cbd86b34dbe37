"""The SVM derived by hand: why the widest margin, the dual problem, and SMO."""

import math
from dataclasses import replace

from byhand.engine.svm import InseparableError
from byhand.i18n import N_, say
from byhand.lab import SCALE, Choice, DataChoice, Lab, LogScale, Needs, Problem, Scene, Settings, Try
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from ..common import PRICE, SYMBOLS
from . import replay, stages, widest
from .solving import inseparable

_SCENES = {"widest": widest.scene, "derive": stages.scene, "smo": replay.scene}
_EXAMPLES = {
    "widest": DataChoice("two-blobs", n=14, noise=0.2, seed=1),
    "derive": DataChoice("three-points"),
    "smo": DataChoice("two-blobs", n=16, noise=0.5, seed=2),
}


def scene(problem: Problem, settings: Settings) -> Scene:
    try:
        return _SCENES[settings.mode](problem, settings)
    except InseparableError as error:
        return inseparable(problem, say(error))


def code(problem: Problem, settings: Settings) -> str:
    hard = math.isinf(settings.C)
    return f"""
        from {"byhand.engine" if hard else "sklearn.svm"} import SVC

        model = SVC(C={literal(settings.C)}, kernel="linear", tol=1e-9).fit(X, y)
        alpha = np.zeros(len(y))
        alpha[model.support_] = np.abs(model.dual_coef_[0])
        result = {{"alpha": alpha, "w": model.coef_[0], "b": model.intercept_[0]}}
        print(result)
    """


LAB = undivided(
    id="dual",
    order=3,
    title=N_("The dual"),
    question=N_("How is the widest margin found, and why do so few points matter?"),
    needs=Needs(task="classification", two_classes=True, max_rows=300),
    default_data=lambda settings: _EXAMPLES[settings.mode],
    controls=(
        Choice(
            "mode",
            N_("Part"),
            "derive",
            {"widest": N_("Why the widest?"), "derive": N_("From primal to dual"), "smo": N_("SMO, pair by pair")},
        ),
        LogScale(
            "C", PRICE, 1.0, 0.01, 1000, also=(math.inf,), help=N_("∞ is the hard margin, which allows no violation.")
        ),
        replace(SCALE, default=False),
    ),
    tries=(
        Try(
            N_("Li Hang's example 7.1"),
            N_("The hard margin has α = (1/4, 0, 1/4), w = (1/2, 1/2) and b = −2."),
            {"C": math.inf},
            data=_EXAMPLES["derive"],
        ),
        Try(
            N_("Shake the points"),
            N_("Play the steps. As the jitter grows, the SVM's line F is the last to be crossed."),
            {"mode": "widest", "C": math.inf},
            step=0,
        ),
        Try(
            N_("Watch the gap close"),
            N_("Play the steps. The dual value only rises, the primal stays above it, and they meet at the end."),
            {"mode": "smo"},
            step=0,
        ),
        Try(
            N_("No hard margin"),
            N_("The classes overlap, so no line meets every constraint. Lower C to allow slack."),
            {"C": math.inf},
            data=DataChoice("moons", n=60),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Of all separating lines, the SVM takes the one farthest from the nearest point. That is the **primal "
        "problem**: make $\\|w\\|$ small, with one constraint for each point.\n\n"
        "Give each constraint a **Lagrange multiplier** $\\alpha_i$ and eliminate $w$ and $b$. What is left is the "
        "**dual problem**, which has one unknown for each point and uses the data only through inner products. That "
        "is the door to kernels.\n\n"
        "**Sequential minimal optimisation** (SMO) solves it two $\\alpha$ at a time, since $\\sum \\alpha_i y_i = 0$ "
        "lets none move alone. It takes the point that most needs a higher score and the partner that gains most, "
        "moves them to their best place, and clips the move to the box $[0, C]$. It is done when the **KKT "
        "conditions** hold: then the primal and dual values meet."
    ),
    derivation=N_(
        "With multipliers $\\alpha_i, \\mu_i \\ge 0$:\n\n"
        "$$L = \\tfrac12\\|w\\|^2 + C\\sum_i \\xi_i - \\sum_i \\alpha_i (y_i (w^\\top x_i + b) - 1 + \\xi_i) - "
        "\\sum_i \\mu_i \\xi_i$$\n\n"
        "Setting the slopes along $w$, $b$ and $\\xi_i$ to 0 gives $w = \\sum_i \\alpha_i y_i x_i$, "
        "$\\sum_i \\alpha_i y_i = 0$ and $\\alpha_i = C - \\mu_i \\le C$. Put these back:\n\n"
        "$$D = \\sum_i \\alpha_i - \\tfrac12 \\sum_i \\sum_j \\alpha_i \\alpha_j y_i y_j\\, x_i^\\top x_j$$\n\n"
        "Li Hang minimises $-D$, so the book's optimal value has the other sign.\n\n"
        "An SMO step adds $y_i t$ to $\\alpha_i$ and takes $y_j t$ from $\\alpha_j$. That changes $D$ by "
        "$t (E_j - E_i) - \\tfrac12 \\eta t^2$, which is largest at $t = (E_j - E_i) / \\eta$."
    ),
    symbols=SYMBOLS
    | {
        r"\alpha_i, \mu_i": N_("the multipliers of point i's margin constraint and of ξ ≥ 0"),
        r"\xi": N_("slack: how far y·f(x) falls short of 1"),
        "P, D": N_("the primal and the dual value; for a hard margin, P first stretches w to meet every constraint"),
        "E_i": N_("the error f(x) − y of point i, before the step"),
        r"\eta": N_("the curvature along a pair's line: their squared distance"),
        "t, r": N_("a pair's move, and the room that the box leaves for it"),
    },
    related=("svm/margins", "svm/kernels"),
    paper=Try(
        "",
        N_(
            "A is y = −1, B is y = +1, and every α starts at 0. With w = Σ α y x, take Eᵢ = w·xᵢ − yᵢ (b cancels) and "
            "η = ‖xᵢ − xⱼ‖². A step adds yᵢt to αᵢ and takes yⱼt from αⱼ, and r is the largest t that keeps both "
            "between 0 and C."
        ),
        {"mode": "smo"},
        data=DataChoice("paper-points", n=6),
    ),
)
