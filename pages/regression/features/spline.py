"""A curve made of local cubic bumps."""

from byhand.engine.linear.bases import Splines, quantile_knots
from byhand.i18n import N_
from byhand.lab import Problem, Scene, Settings, Try, View
from byhand.lab.script import literal

from .controls import KNOTS, ONE_COLUMN, PROBE, SINE
from .curves import curve_scene, knotted
from .script import pipeline_script

FAMILY = knotted(Splines)


def scene(problem: Problem, settings: Settings) -> Scene:
    return curve_scene(problem, settings, FAMILY)


def code(problem: Problem, settings: Settings) -> str:
    knots = literal(quantile_knots(problem.X[:, 0], settings.knots))
    return pipeline_script(problem, "SplineTransformer", f'knots=np.c_[{knots}], extrapolation="continue"')


VIEW = View(
    id="spline",
    title=N_("Cubic spline"),
    question=N_("How does a spline build a smooth curve from local basis functions?"),
    needs=ONE_COLUMN,
    default_data=SINE,
    controls=(KNOTS, PROBE),
    tries=(
        Try(
            N_("Local bumps"),
            N_("The spline has ten basis functions, but only four of them are not 0 at the probe."),
            {"knots": 6},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "It adds up small bumps, each with a weight from least squares. A **cubic spline** is a cubic between each "
        "pair of **knots**, and its value, slope and curvature match where the pieces meet. Each bump, a **B-spline**, "
        "is 0 outside a few neighbouring pieces, so at most four are in play at any $x$.\n\n"
        "A point therefore moves the curve mainly near itself, while in a polynomial every power acts everywhere. More "
        "knots give more freedom, and in the end overfit. Choose their number by held-out error."
    ),
)
