"""The first derivation: from a point's distance to the primal problem, on a line that the visitor drags."""

import numpy as np

from byhand.i18n import N_
from byhand.lab import DataChoice, Problem, Scene, Settings, View
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import joined, literal

from .controls import NEEDS, UNSCALED
from .primal_frames import Shown
from .solving import or_inseparable, unit_notes
from .trial import HANDLES, TrialLine, separable_part, set_aside_notes


def scene(problem: Problem, settings: Settings) -> Scene:
    part = separable_part(problem)
    shown = Shown(part, TrialLine.placed(TrialLine.separating(part), settings))
    lines = [
        Line(
            "score",
            r"f(x) = w^\top x + b",
            N_("The boundary is f = 0, and the sign of f is the predicted class."),
            shown.score,
        ),
        Line(
            "foot",
            r"x = x_0 + r \frac{w}{\|w\|}, \quad f(x_0) = 0",
            N_(
                "f is constant along the boundary, so w is perpendicular to it. x is its foot x₀, plus a step r along "
                "w."
            ),
            shown.foot,
        ),
        Line(
            "distance",
            r"f(x) = f(x_0) + r \frac{w^\top w}{\|w\|} \allowbreak \;\Rightarrow\; r = \frac{f(x)}{\|w\|}",
            N_("Put {foot} into {score}, with wᵀw = ‖w‖²."),
            shown.distance,
        ),
        Line(
            "geometric",
            r"\gamma_i = \frac{y_i\,(w^\top x_i + b)}{\|w\|}",
            N_("The geometric margin: {distance} times y = ±1, which is positive on a point's own side."),
            shown.geometric,
        ),
        Line(
            "margin",
            r"\max_{w, b}\; \gamma, \quad \gamma = \min_i \gamma_i",
            N_("A line's margin is the least of {geometric}. The SVM wants the largest margin."),
            shown.margin,
        ),
        Line(
            "scale",
            r"\frac{y_i\,(k w^\top x_i + k b)}{\|k w\|} = \gamma_i, \quad k > 0",
            N_("A common factor cancels in {geometric}, so the scale of w and b is ours to choose."),
            shown.free_scale,
        ),
        Line(
            "one",
            r"\min_i\; y_i\,(w^\top x_i + b) = 1",
            N_("If the line separates the classes, {scale} lets us choose k so that the least functional margin is 1."),
            shown.if_separating(shown.rescale),
        ),
        Line(
            "width",
            r"\gamma = \frac{1}{\|w\|}, \quad y_i\,(w^\top x_i + b) \ge 1",
            N_("Put {one} into {margin}. The band between f = −1 and f = 1 is twice as wide."),
            shown.if_separating(shown.width),
        ),
        Line(
            "primal",
            r"\min_{w, b}\; \tfrac12 \|w\|^2 \allowbreak \quad \text{s.t.}\;\; y_i\,(w^\top x_i + b) \ge 1",
            N_("The primal problem: the largest 1/‖w‖ in {width} is the smallest ½‖w‖², which is convex."),
            shown.if_separating(shown.primal),
        ),
    ]
    return derivation(lines, notes=set_aside_notes(problem, part) + unit_notes(problem))


def trial_script(problem: Problem, trial: TrialLine) -> str:
    """Source that leaves the trial line in w and b, and the rows that it is tried on in X and y, as ±1."""
    u, v = map(literal, problem.scaler.apply(trial.at))
    kept = literal(np.flatnonzero(np.isin(problem.rows, trial.problem.rows)))
    rows = "y = 2 * y - 1" if trial.problem is problem else f"kept = {kept}\nX, y = X[kept], 2 * y[kept] - 1"
    return f"{rows}\nu, v = np.array({u}), np.array({v})\nw = (v - u) / np.sum((v - u) ** 2)\nb = -w @ u"


def code(problem: Problem, settings: Settings) -> str:
    trial = TrialLine.placed(TrialLine.separating(separable_part(problem)), settings)
    row = Shown(trial.problem, trial).row
    margins = f"""
        functional = y * (X @ w + b)
        result = {{"w": w, "b": b, "margin": functional.min() / np.linalg.norm(w)}}
        result["score"] = X[{row}] @ w + b
        if functional.min() > 0:
            result["cost"] = np.sum((w / functional.min()) ** 2) / 2
        print(result)
    """
    return joined(trial_script(problem, trial), margins)


VIEW = View(
    id="primal",
    title=N_("Derive the primal"),
    question=N_("How does “the widest margin” become “minimise ½‖w‖²”?"),
    needs=NEEDS,
    default_data=DataChoice("three-points"),
    controls=(UNSCALED, *HANDLES),
    scene=or_inseparable(scene),
    code=code,
    explanation=N_(
        "By fixing the scale of $w$. A point's distance to the line, its **geometric margin**, is $y f(x) / "
        "\\|w\\|$. Multiplying $w$ and $b$ by any positive number changes neither the line nor that distance, so "
        "we may choose the scale at which the nearest point's **functional margin** $y f(x)$ is 1.\n\n"
        "The margin is then $1 / \\|w\\|$, and maximising it is minimising $\\tfrac12\\|w\\|^2$ with every $y_i "
        "f(x_i) \\ge 1$. That is the **primal problem** of the hard-margin SVM. Nothing here is solved yet: the "
        "numbers belong to a trial line that you can drag."
    ),
)
