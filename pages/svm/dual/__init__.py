"""The SVM derived by hand: why the widest margin, the dual problem, and SMO."""

from byhand.i18n import N_
from byhand.lab import Lab

from ..common import SYMBOLS
from . import derive, exercise, pairs, smo, widest

LAB = Lab(
    id="dual",
    order=3,
    title=N_("The dual"),
    question=N_("How is the widest margin found, and why do so few points matter?"),
    views=(widest.VIEW, derive.VIEW, smo.VIEW, exercise.VIEW, pairs.VIEW),
    opens_on=derive.VIEW,
    one_problem=True,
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
        "L, H": N_("the least and the most that the box lets a pair's second α become"),
        "W": N_("the dual's objective in an exercise: D, or −D where it is minimised"),
        "t, r": N_("a pair's move, and the room that the box leaves for it"),
    },
    related=("svm/margins", "svm/kernels"),
)
