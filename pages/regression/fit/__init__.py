"""Least squares on one or two columns."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Edit, Lab, Needs, Point, Problem, Scene, Settings, Try
from byhand.lab.undivided import undivided

from ..shared import solver
from . import by_hand, projection, solve

MODES = {
    "solve": N_("Solve it step by step"),
    "guess": N_("Beat it by hand"),
    "projection": N_("See it as a projection"),
}


def scene(problem: Problem, settings: Settings) -> Scene:
    if settings.mode == "guess":
        return by_hand.scene(problem, settings.guess)
    return projection.scene(problem, settings.turn) if settings.mode == "projection" else solve.scene(problem)


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        import statsmodels.api as sm

        fit = sm.OLS(y, sm.add_constant(X, has_constant="add")).fit(method="{solver(problem)}")
        result = {{"coefficients": fit.params, "rss": fit.ssr}}
        print(result)
    """


LAB = undivided(
    id="fit",
    order=1,
    title=N_("Least squares"),
    question=N_("Which line makes the squared errors smallest, and how is it found?"),
    needs=Needs(task="regression", features=(1, 2), max_rows=100_000),
    default_data=DataChoice("line", n=14, noise=0.3),
    controls=(
        Choice("mode", N_("View"), "solve", MODES),
        Count("turn", N_("Turn the view, in degrees"), -15, -180, 180, 5, when={"mode": "projection"}),
        Point(
            "guess",
            N_("Your intercept and slopes"),
            when={"mode": "guess"},
            help=N_("Such as 2, 0.5. For a line, four numbers are two points on it: x, y, x, y."),
        ),
    ),
    tries=(
        Try(
            N_("Try to beat it"),
            N_("This line is close, but its RSS is above the least. Drag the rings: you can tie, but never win."),
            {"mode": "guess", "guess": (2.0, 0.55)},
        ),
        Try(
            N_("One far point"),
            N_("One added point owns more than half of the RSS, and it cuts the slope by more than a fifth."),
            edits=(Edit("add", at=(9.5,), target=0.0),),
        ),
        Try(
            N_("A plane through penguins"),
            N_("At a fixed bill length, each millimetre of flipper goes with about 48 g more body mass."),
            data=DataChoice("penguins", drawn=("flipper_length_mm", "bill_length_mm")),
        ),
        Try(
            N_("The right angle"),
            N_("The residual stands at right angles to both columns, so ‖y‖² = ‖ŷ‖² + ‖r‖²."),
            {"mode": "projection"},
            data=DataChoice("line", n=6, noise=0.6, seed=1),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A **residual** $r = y - \\hat y$ is how far a point lies above the fit. **Least squares** picks the "
        "coefficients that make the residual sum of squares, the total area of the squares, as small as it can be. "
        "A point twice as far away costs four times as much.\n\n"
        "That sum is a bowl in $\\beta$, so its lowest point is where its gradient is zero. This gives the "
        "**normal equations** $X^\\top X\\beta = X^\\top y$. Written as $X^\\top r = 0$, they say that the residuals "
        "are at right angles to every column: $\\hat y$ is the **projection** of $y$ on the column space.\n\n"
        "A slope is in the target's units per unit of its column, with any other column held fixed. The intercept is "
        "the prediction where every column is 0, which may be far from the data."
    ),
    derivation=N_(
        "Expand the sum of squares:\n\n"
        "$$\\|y - X\\beta\\|^2 = y^\\top y - 2\\beta^\\top X^\\top y + \\beta^\\top X^\\top X\\beta$$\n\n"
        "Its gradient $2X^\\top X\\beta - 2X^\\top y$ is zero at any $\\beta^*$ that solves the normal equations. "
        "Since then $X^\\top r = 0$, every other $\\beta$ does no better:\n\n"
        "$$\\|y - X\\beta\\|^2 = \\|r\\|^2 + \\|X(\\beta - \\beta^*)\\|^2$$\n\n"
        "With $X = QR$, where $Q^\\top Q = I$ and $R$ is triangular and invertible, the normal equations become "
        "$R\\beta = Q^\\top y$, which is solved from the last row up. The lab does this on centred columns, and then "
        "gets the intercept from the means."
    ),
    symbols={
        "X": N_("the columns, after a column of ones"),
        r"\beta": N_("the intercept, then the slopes"),
        r"\beta^*": N_("the least-squares coefficients"),
        r"\hat y": N_("the fitted values"),
        "r": N_("the residuals"),
        r"\mathrm{RSS}": N_("the residual sum of squares"),
        "Q, R": N_("perpendicular unit columns, and the triangle that rebuilds the centred X from them"),
    },
    related=("regression/diagnose", "regression/likelihood", "losses/outliers", "svm/logistic"),
    paper=Try("", "", data=DataChoice("paper-line", n=5)),
)
