"""A line that changes its slope at each knot."""

from byhand.engine.linear.bases import Hinges, quantile_knots
from byhand.i18n import N_
from byhand.lab import Problem, Scene, Settings, View
from byhand.lab.script import literal

from .controls import KNOTS, ONE_COLUMN, PROBE, SINE
from .curves import curve_scene, knotted
from .script import pipeline_script

FAMILY = knotted(Hinges)


def scene(problem: Problem, settings: Settings) -> Scene:
    return curve_scene(problem, settings, FAMILY)


def code(problem: Problem, settings: Settings) -> str:
    inner = literal(quantile_knots(problem.X[:, 0], settings.knots)[1:-1])
    return pipeline_script(problem, "FunctionTransformer", f"lambda X: np.c_[X, np.maximum(X - np.array({inner}), 0)]")


VIEW = View(
    id="piecewise",
    title=N_("Piecewise linear"),
    question=N_("How can a linear model change its slope at each knot?"),
    needs=ONE_COLUMN,
    default_data=SINE,
    controls=(KNOTS, PROBE),
    scene=scene,
    code=code,
    explanation=N_(
        "By adding one **hinge** column for each **knot** $\\kappa$: $\\max(0, x - \\kappa)$. It is 0 to the left of "
        "its knot and rises to the right, so its weight is the change of slope there. The pieces always meet, and "
        "ordinary least squares fits them all at once. This is **piecewise linear regression**, or a linear "
        "spline.\n\n"
        "The hinge is the same function as a neural network's ReLU. Here the knots are fixed beforehand, at even "
        "quantiles of $x$, whereas a network learns where to put them."
    ),
)
