"""Curves from a linear model, by adding columns."""

from byhand.engine.linear.bases import Powers, quantile_knots
from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Lab, Needs, Position, Problem, Scene, Settings, Try
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from . import curves, interaction, log

MODES = {
    "polynomial": N_("Polynomial"),
    "spline": N_("Cubic spline"),
    "piecewise": N_("Piecewise linear"),
    "log": N_("Logarithm"),
    "interaction": N_("Interaction"),
}


def needs(settings: Settings) -> Needs:
    two = settings.mode == "interaction"
    return Needs(task="regression", features=2 if two else 1, holdout=True, editable=not two, max_rows=10_000)


def example(settings: Settings) -> DataChoice:
    if settings.mode == "log":
        return DataChoice("cars", drawn=("horsepower",))
    return DataChoice("crop") if settings.mode == "interaction" else DataChoice("sine", n=60, holdout=0.5)


def scene(problem: Problem, settings: Settings) -> Scene:
    if settings.mode == "interaction":
        return interaction.scene(problem, settings)
    return log.scene(problem, settings) if settings.mode == "log" else curves.scene(problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    x = problem.X[:, 0]
    powers, knots = Powers.over(x, settings.degree), quantile_knots(x, settings.knots)
    t = f"(X[:, 0] - {literal(powers.middle)}) / {literal(powers.half)}"
    transformer, arguments = {
        "polynomial": ("FunctionTransformer", f"lambda X: np.vander({t}, {settings.degree + 1}, increasing=True)"),
        "spline": ("SplineTransformer", f'knots=np.c_[{literal(knots)}], extrapolation="continue"'),
        "piecewise": (
            "FunctionTransformer",
            f"lambda X: np.c_[X, np.maximum(X - np.array({literal(knots[1:-1])}), 0)]",
        ),
        "log": ("FunctionTransformer", "np.log"),
        "interaction": ("PolynomialFeatures", "interaction_only=True, include_bias=False"),
    }[settings.mode]
    return f"""
        from sklearn.linear_model import LinearRegression
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import {transformer}

        terms = {transformer}({arguments})
        model = make_pipeline(terms, LinearRegression(tol=1e-12)).fit(X, y)
        result = model.predict(X)
        print("training MSE:", np.mean((y - result) ** 2))
    """


LAB = undivided(
    id="features",
    order=4,
    title=N_("Curves"),
    question=N_("How can a linear model fit a curve?"),
    needs=needs,
    default_data=example,
    controls=(
        Choice("mode", N_("Kind of term"), "polynomial", MODES),
        Count("degree", N_("Degree of the polynomial"), 3, 0, curves.MOST, when={"mode": "polynomial"}),
        Count("knots", N_("Number of knots"), 3, 0, curves.MOST, when={"mode": ("spline", "piecewise")}),
        Position("probe", N_("Probe"), when={"mode": ("polynomial", "spline", "piecewise", "log")}),
        Position("held", N_("Value of the second column"), when={"mode": "interaction"}),
    ),
    tries=(
        Try(
            N_("Too many powers"),
            N_("Degree 15 has the lowest training error of all, but more than twice the held-out error of degree 3."),
            {"degree": 15},
        ),
        Try(
            N_("Local bumps"),
            N_("The spline has ten basis functions, but only four of them are not 0 at the probe."),
            {"mode": "spline", "knots": 6},
        ),
        Try(
            N_("Diminishing effects"),
            N_("Each doubling of horsepower goes with about 13 fewer mpg. The log beats the line on held-out rows."),
            {"mode": "log"},
        ),
        Try(
            N_("It depends"),
            N_("With little water, more fertiliser goes with a smaller harvest; with much water, with a larger one."),
            {"mode": "interaction", "held": 1.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Least squares needs a model that is linear in its weights, not in $x$. So make new columns from $x$, called "
        "**basis functions**, and fit as before. The curve is their weighted sum.\n\n"
        "Powers act everywhere at once, so a high degree swings wildly near the edges. A **spline** uses local bumps, "
        "joined smoothly at **knots**. A piecewise line changes its slope at each knot. With a log term, equal ratios "
        "of $x$ add equal amounts.\n\n"
        "A higher degree never raises the training error. Held-out rows show where the curve starts to follow the "
        "noise: **overfitting**.\n\n"
        "An **interaction** is the product of two columns. With it, $x_1$ has no single slope: its **marginal effect** "
        "is $\\beta_1 + \\beta_3 x_2$, and $\\beta_1$ alone is the slope where $x_2 = 0$."
    ),
    derivation=N_(
        "Put $\\Phi_{ik} = \\varphi_k(x_i)$, with a column of ones. Then $\\hat y = \\Phi w$, and the normal equations "
        "are $\\Phi^\\top\\Phi\\,w = \\Phi^\\top y$, whatever the $\\varphi_k$ are.\n\n"
        "A marginal effect is a derivative:\n\n"
        "$$\\frac{\\partial}{\\partial x_1}(\\beta_0 + \\beta_1 x_1 + \\beta_2 x_2 + \\beta_3 x_1 x_2) = "
        "\\beta_1 + \\beta_3 x_2, \\qquad \\frac{d}{dx}(b + w\\ln x) = \\frac{w}{x}$$"
    ),
    symbols={
        r"\varphi_k": N_("a basis function"),
        "w_k": N_("the weight of that basis function"),
        "b": N_("the constant term"),
        "t": N_("x, rescaled to run from −1 to 1 over the training rows"),
        r"\kappa_k": N_("a knot; they stand at even quantiles of x"),
        r"\beta_3": N_("how much the slope of x₁ changes per unit of x₂"),
    },
    related=("regression/fit", "ensembles/bias-variance", "svm/kernels", "trees/regression"),
)
