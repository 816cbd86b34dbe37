"""Standard errors, intervals, residual plots, and what each assumption buys."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, FromData, Lab, Number, Position, Problem, Scene, Settings, Try
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from ..shared import EVERY_COLUMN, RESAMPLES, columns_by_relevance, solver
from . import bands, coefficients, residuals, simulator

MODES = {
    "coefficients": N_("Coefficient table"),
    "bands": N_("Confidence and prediction bands"),
    "residuals": N_("Residual plots"),
    "simulate": N_("Break an assumption"),
}
_SIMULATING = {"mode": "simulate"}
_INFERRING = {"mode": ("coefficients", "bands")}


def scene(problem: Problem, settings: Settings) -> Scene:
    match settings.mode:
        case "simulate":
            return simulator.scene(settings)
        case "residuals":
            return residuals.scene(problem)
        case "bands":
            return bands.scene(problem, settings)
    return coefficients.scene(problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    if settings.mode == "simulate":
        given = f"{literal(settings.fault)}, {settings.strength}, {settings.rows}, {RESAMPLES}, {settings.random_state}"
        return f"""
        from byhand.engine.linear.assumptions import simulate

        trials = simulate({given})
        result = {{"bias": trials.bias, "spread": trials.spread, "covered": trials.covered(trials.classical)}}
        print(result)
        """
    kind = "HC3" if settings.mode == "coefficients" and settings.errors == "robust" else "nonrobust"
    alpha = round(1 - settings.level, 10)
    answer = f'{{"coefficients": fit.params, "p": fit.pvalues, "intervals": fit.conf_int({alpha})}}'
    if settings.mode == "residuals":
        answer = '{"cook": fit.get_influence().cooks_distance[0], "durbin_watson": sm.stats.durbin_watson(fit.resid)}'
    elif settings.mode == "bands":
        j = problem.features.index(settings.column)
        at = literal(bands.probe_at(problem, settings))
        row = f"np.r_[1, X[:, :{j}].mean(axis=0), {at}, X[:, {j + 1}:].mean(axis=0)]"
        answer = f"fit.get_prediction({row}).summary_frame({alpha})"
    return f"""
        import statsmodels.api as sm

        model = sm.OLS(y, sm.add_constant(X, has_constant="add"))
        fit = model.fit(method="{solver(problem)}", cov_type="{kind}", use_t=True)
        print(fit.summary(xname=["intercept", *features], alpha={alpha}))
        result = {answer}
        print(result)
    """


LAB = undivided(
    id="diagnose",
    order=2,
    title=N_("Diagnostics"),
    question=N_("How sure is each coefficient, and when is that confidence misplaced?"),
    needs=lambda settings: None if settings.mode == "simulate" else EVERY_COLUMN,
    default_data=DataChoice("cars"),
    controls=(
        Choice("mode", N_("View"), "coefficients", MODES),
        FromData("column", N_("Column in focus"), None, columns_by_relevance, when=_INFERRING),
        Choice(
            "errors",
            N_("Standard errors for t, p and intervals"),
            "classical",
            {"classical": N_("Classical"), "robust": N_("Robust (HC3)")},
            when={"mode": "coefficients"},
        ),
        Number("level", N_("Confidence level"), 0.95, 0.5, 0.99, when=_INFERRING),
        Position("probe", N_("Probe"), when={"mode": "bands"}),
        Choice("fault", N_("What is broken"), "variance", simulator.NAMES, when=_SIMULATING),
        Number("strength", N_("How badly"), 0.7, 0, 1, 0.05, when=_SIMULATING),
        Count("rows", N_("Rows in each sample"), 40, 10, 200, when=_SIMULATING),
        Count("random_state", N_("Seed of the samples"), 0, 0, 99, when=_SIMULATING, advanced=True),
    ),
    tries=(
        Try(
            N_("A good R², a wrong model"),
            N_("Anscombe's second set has the same line and R² = 0.67 as his first, but its residuals form an arch."),
            {"mode": "residuals"},
            data=DataChoice("anscombe", number_target="y2"),
        ),
        Try(
            N_("The mean, or one new row?"),
            N_("With 200 rows, the margin for one new row is more than five times the margin for the mean."),
            {"mode": "bands"},
            data=DataChoice("line", n=200),
        ),
        Try(
            N_("Leave out a cause"),
            N_("The slope is biased by about 0.35, and with 200 rows almost no interval, robust or not, holds 1."),
            {"mode": "simulate", "fault": "omitted", "rows": 200},
        ),
        Try(
            N_("Where robust errors help"),
            N_(
                "Unequal variance leaves the slope unbiased. Classical coverage falls below 90%; robust stays near 95%."
            ),
            {"mode": "simulate", "fault": "variance"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Another sample would give other coefficients. A **standard error** estimates by how much. The **p value** is "
        "the chance of a $t$ at least this far from 0 if the true coefficient were 0. A 95% **confidence interval** "
        "covers the truth in 95% of samples. A **prediction interval** adds one row's own noise.\n\n"
        "All this assumes the right form, no omitted cause that moves with the columns, and independent noise of equal "
        "variance. Small samples also need that noise to be about normal. **Robust errors** drop only the "
        "equal-variance assumption; they cure no bias.\n\n"
        "A text column becomes **dummy variables**, each compared with the level left out. A row with high "
        "**leverage** has unusual columns, so it can steer the fit.\n\n"
        "A coefficient is **not a causal effect**: it compares rows that differ, and does not say what changing one "
        "would do."
    ),
    derivation=N_(
        "If $y = X\\beta + \\varepsilon$, the estimate is a weighted sum of the targets:\n\n"
        "$$\\hat\\beta = Ay = \\beta + A\\varepsilon, \\qquad A = (X^\\top X)^{-1}X^\\top$$\n\n"
        "So it is unbiased when $E[\\varepsilon \\mid X] = 0$. With independent errors, a coefficient whose row of $A$ "
        "is $a$ has variance $\\sum_i a_i^2\\sigma_i^2$. If every $\\sigma_i$ is $\\sigma$, that is "
        "$\\sigma^2[(X^\\top X)^{-1}]_{jj}$, and $s^2$ estimates $\\sigma^2$. The robust HC3 error instead puts "
        "$r_i^2/(1 - h_i)^2$ for each $\\sigma_i^2$.\n\n"
        "The prediction at $x$ has variance $\\sigma^2 h$. A new row adds its own $\\sigma^2$, for $\\sigma^2(1 + h)$."
    ),
    symbols={
        r"\beta": N_("a coefficient"),
        "s": N_("the estimated standard deviation of the noise"),
        "n - p": N_("rows less coefficients: the degrees of freedom"),
        "t^*": N_("the point of Student's t distribution for this confidence level"),
        "h": N_("leverage: how unusual a row's columns are"),
        "a_i": N_("the weight of row i's target in this coefficient"),
        "r": N_("the residuals"),
        "z": N_("a residual divided by its own standard error"),
    },
    related=("regression/fit", "regression/collinearity", "regression/features", "losses/outliers"),
    paper=Try("", "", data=DataChoice("paper-line", n=5, noise=0.5)),
)
