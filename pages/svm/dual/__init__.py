"""The SVM derived by hand: why the widest margin, the dual problem, and SMO."""

from byhand.i18n import N_
from byhand.lab import Lab

from ..common import SYMBOLS
from . import derive, exercise, lagrange, pairs, primal, smo, soft, widest

LAB = Lab(
    id="dual",
    order=3,
    title=N_("The dual"),
    question=N_("How is the widest margin found, and why do so few points matter?"),
    views=(widest.VIEW, primal.VIEW, lagrange.VIEW, soft.VIEW, derive.VIEW, smo.VIEW, exercise.VIEW, pairs.VIEW),
    opens_on=derive.VIEW,
    one_problem=True,
    derivation=N_(
        "“Derive the dual” reaches $D$ line by line. "
        "Li Hang minimises $-D$, so the book's optimal value has the other sign.\n\n"
        "An SMO step adds $y_i t$ to $\\alpha_i$ and takes $y_j t$ from $\\alpha_j$. That changes $D$ by "
        "$t (E_j - E_i) - \\tfrac12 \\eta t^2$, which is largest at $t = (E_j - E_i) / \\eta$."
    ),
    symbols=SYMBOLS
    | {
        r"\alpha_i, \mu_i": N_("the multipliers of point i's margin constraint and of ξ ≥ 0"),
        r"\gamma_i, \gamma": N_(
            "a point's geometric margin, and the least of them; in the RBF kernel, γ is its narrowness"
        ),
        r"\xi": N_("slack: how far y·f(x) falls short of 1"),
        "P, D": N_("the primal and the dual value; for a hard margin, P first stretches w to meet every constraint"),
        "E_i": N_("the error f(x) − y of point i, before the step"),
        r"\eta": N_("the curvature along a pair's line: their squared distance"),
        "L, H": N_("the least and the most that a pair's second α may become; in a derivation, L is the Lagrangian"),
        "W": N_("the dual's objective in an exercise: D, or −D where it is minimised"),
        "t, r": N_("a pair's move, and the room that the box leaves for it"),
    },
    related=("svm/margins", "svm/kernels"),
)
