"""Fisher's direction, derived from his criterion, beside a trial line."""

from byhand.i18n import N_
from byhand.lab import SCALE, DataChoice, Problem, Scene, Settings, View
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import literal

from ...svm.common import scale_notes
from .controls import ANGLE, TWO_CLASSES
from .derive_frames import Shown
from .turn import angle_of
from .working import Fisher, Trial

_FIRST_ANGLE = 100.0


def scene(problem: Problem, settings: Settings) -> Scene:
    shown = Shown(Trial(Fisher.of(problem), angle_of(settings, _FIRST_ANGLE)))
    lines = [
        Line(
            "z",
            r"z = w^\top x, \quad m_k = w^\top \mu_k",
            N_("Project each row onto a direction w. A class's mean lands on the mean of its projections."),
            shown.projected,
        ),
        Line(
            "between",
            r"(m_2 - m_1)^2 = w^\top S_b w, \allowbreak \quad S_b = d\, d^\top, \ d = \mu_2 - \mu_1",
            N_("By {z}, the gap between the projected means is wᵀd. It should be large."),
            shown.between,
        ),
        Line(
            "within",
            r"\sum_k \sum_{i \in k} (z_i - m_k)^2 = w^\top S_w w, \allowbreak \quad "
            r"S_w = \sum_k \sum_{i \in k} (x_i - \mu_k)(x_i - \mu_k)^\top",
            N_("By {z}, a row lands wᵀ(x − μ) from its class's mean. These squares should be small."),
            shown.within,
        ),
        Line(
            "J",
            r"J = \frac{w^\top S_b w}{w^\top S_w w}",
            N_("Fisher's criterion asks for both: it is {between} over {within}, a generalised Rayleigh quotient."),
            shown.ratio,
        ),
        Line(
            "fixed",
            r"\max_w\ w^\top S_b w \quad \text{s.t.}\ w^\top S_w w = 1",
            N_("Scaling w leaves {J} as it is, so choose the length that makes its denominator 1."),
            shown.constrained,
        ),
        Line(
            "eigen",
            r"\nabla_w \left[ w^\top S_b w - \lambda (w^\top S_w w - 1) \right] = 0 "
            r"\allowbreak \ \Rightarrow\ S_b w = \lambda S_w w",
            N_("Give the constraint of {fixed} a Lagrange multiplier λ, and set the gradient to 0."),
            shown.stationary,
        ),
        Line(
            "along",
            r"S_b w = d\, (d^\top w)",
            N_("By {between}. dᵀw is only a number, so for any w this vector lies along d."),
            shown.along_d,
        ),
        Line(
            "w",
            r"w = \frac{d^\top w}{\lambda}\, S_w^{-1} d \ \propto\ S_w^{-1} d",
            N_("Put {along} into {eigen}, and multiply by the inverse. The number in front only sets the length."),
            shown.solved,
        ),
        Line(
            "best",
            r"\lambda = J = d^\top S_w^{-1} d",
            N_("Multiply {eigen} by wᵀ to see that λ is J. The w of {w} gives this, and the only other λ is 0."),
            shown.largest,
        ),
    ]
    return derivation(lines, notes=scale_notes(problem))


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        angle = np.radians({literal(angle_of(settings, _FIRST_ANGLE))})
        w = np.array([np.cos(angle), np.sin(angle)])
        mu = np.array([X[y == k].mean(axis=0) for k in (0, 1)])
        d, gaps = mu[1] - mu[0], X - mu[y]
        S_w = gaps.T @ gaps
        result = {{
            "projected means": mu @ w,
            "J": (w @ d) ** 2 / (w @ S_w @ w),
            "largest J": d @ np.linalg.solve(S_w, d),
        }}
        print(result)
    """


VIEW = View(
    id="derive",
    title=N_("Derive the direction"),
    question=N_("Why is the best direction the inverse of the within-class scatter times the difference of the means?"),
    needs=TWO_CLASSES,
    default_data=DataChoice("parallel", n=30),
    controls=(ANGLE, SCALE),
    scene=scene,
    code=code,
    explanation=N_(
        "Because that is where **Fisher's criterion** stops rising. Write the gap between the projected means and the "
        "scatter about them as quadratic forms in $w$. Their ratio does not depend on the length of $w$, so fix the "
        "denominator at 1 and use a **Lagrange multiplier**.\n\n"
        "That gives a **generalised eigenvalue problem**, $S_b w = \\lambda S_w w$. With two classes $S_b w$ always "
        "lies along $d$, so no eigenvalue has to be computed. With more classes, the directions are the leading "
        "eigenvectors of $S_w^{-1} S_b$. Nothing here assumes that the classes are normal."
    ),
)
