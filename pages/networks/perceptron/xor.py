"""Classes that no line parts, and the one more column that lets a plane part them."""

import numpy as np

from byhand.figures import DataPlot
from byhand.figures.svm import hulls, plane
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Panel, Problem, Scene, Settings, Switch, Try, View

from ...svm.common import with_view
from ...svm.dual.controls import UNSCALED
from .algorithms import CORRECTIONS
from .controls import MOST, PLANE
from .frames import run_scene
from .pictures import mark_mistakes, mistakes_plot, shade
from .walk import Plan, walk_of
from .working import Working, when


def plan_of(problem: Problem, settings: Settings) -> Plan:
    return Plan(max_iter=settings.max_iter, has_product=settings.product)


def scene(problem: Problem, settings: Settings) -> Scene:
    return run_scene(Working(problem, walk_of(problem, plan_of(problem, settings)), has_rate=False), _panels)


def _panels(working: Working, k: int) -> list[Panel]:
    problem, walk = working.problem, working.walk
    low, high = problem.bounds[:2].T
    roomy = with_view(problem, np.array([low - 0.25 * (high - low), high + 0.25 * (high - low)]))
    plot = DataPlot(roomy, _("The boundary {when}", when=when(k)), equal=True)
    scores = plane(plot, walk.W[k], walk.b[k])
    if walk.plan.has_product:
        scores = scores + walk.W[k, 2] * np.outer(*plot.model_grid[::-1])
    else:
        hulls(plot)
    shade(plot, scores, walk.plan.plus)
    plot.contour(plot.xs, plot.ys, scores, [0], MODEL, width=3.5)
    plot.points()
    mark_mistakes(plot, working, k)
    return [plot, mistakes_plot(working, k)]


VIEW = View(
    id="xor",
    title=N_("XOR"),
    question=N_("What happens when no line parts the classes?"),
    needs=PLANE,
    default_data=DataChoice("xor-gate"),
    controls=(Switch("product", N_("Add the column x₁ × x₂"), False, rewinds=True), UNSCALED, MOST),
    tries=(
        Try(
            N_("One more column"),
            N_("With the column x₁ × x₂, the same rule gets all four rows of XOR right, and stops."),
            {"product": True},
        ),
    ),
    scene=scene,
    code=lambda problem, settings: plan_of(problem, settings).script(),
    algorithm=CORRECTIONS,
    explanation=N_(
        "It never stops. Some row is always a mistake, and the weights wander or go round in a **cycle**. The "
        "last line need not even be a good one.\n\n"
        "**XOR** is the smallest case: the class is 1 where just one input is 1. The segments that join each "
        "class's points cross, and the crossing would have to lie on both sides of the line. So the classes are not "
        "**linearly separable**. The cure is other columns. With $x_1 x_2$ as a third, a plane parts the four rows, "
        "and it shows here as a curve. A **hidden layer** learns such columns by itself."
    ),
)
