"""A curve made of the powers of one column."""

from byhand.engine.linear.bases import Powers
from byhand.i18n import N_
from byhand.lab import Count, Problem, Scene, Settings, Try, View
from byhand.lab.script import literal

from .controls import MOST, ONE_COLUMN, PROBE, SINE
from .curves import Family, curve_scene
from .script import pipeline_script

FAMILY = Family(Powers.over, "degree", N_("degree"), N_("Degree {k}."))


def scene(problem: Problem, settings: Settings) -> Scene:
    return curve_scene(problem, settings, FAMILY)


def code(problem: Problem, settings: Settings) -> str:
    powers = Powers.over(problem.X[:, 0], settings.degree)
    t = f"(X[:, 0] - {literal(powers.middle)}) / {literal(powers.half)}"
    return pipeline_script(
        problem, "FunctionTransformer", f"lambda X: np.vander({t}, {settings.degree + 1}, increasing=True)"
    )


VIEW = View(
    id="polynomial",
    title=N_("Polynomial"),
    question=N_("How can a linear model fit a curve, and at what degree does it overfit?"),
    needs=ONE_COLUMN,
    default_data=SINE,
    controls=(Count("degree", N_("Degree of the polynomial"), 3, 0, MOST), PROBE),
    tries=(
        Try(
            N_("Too many powers"),
            N_("Degree 15 has the lowest training error of all, but more than twice the held-out error of degree 3."),
            {"degree": 15},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "By adding powers of $x$ as new columns. **Polynomial regression** is still a linear model, since linear means "
        "linear in the weights, so least squares fits it as before. The curve is a weighted sum of these **basis "
        "functions**.\n\n"
        "Too low a degree misses the bends: **underfitting**. A higher degree never raises the training error, but "
        "past some point the curve follows the noise and swings wildly near the edges: **overfitting**. That point "
        "depends on the data. Find it where the error on held-out rows turns upward."
    ),
)
