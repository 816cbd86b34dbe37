"""Columns that nearly repeat each other."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import (
    SCALE,
    Choice,
    Count,
    DataChoice,
    FromData,
    Lab,
    LogScale,
    Needs,
    Number,
    Position,
    Problem,
    Scene,
    Settings,
    Try,
)
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from ..shared import EVERY_COLUMN, RESAMPLES, columns_by_relevance
from . import exact, measures, paths, swing

MODES = {
    "measure": N_("Correlations and VIF"),
    "swing": N_("Coefficients that swing"),
    "remedies": N_("Compare the remedies"),
    "paths": N_("Ridge and lasso paths"),
    "exact": N_("Exact collinearity"),
}
_SIMULATING = {"mode": ("swing", "remedies")}
_PATHS = {"mode": "paths"}


def needs(settings: Settings) -> Needs | None:
    return None if settings.mode in _SIMULATING["mode"] else replace(EVERY_COLUMN, holdout=settings.mode == "paths")


def scene(problem: Problem, settings: Settings) -> Scene:
    match settings.mode:
        case "swing":
            return swing.swing_scene(settings)
        case "remedies":
            return swing.remedies_scene(settings)
        case "paths":
            return paths.scene(problem, settings)
        case "exact":
            return exact.scene(problem)
    return measures.scene(problem)


def code(problem: Problem, settings: Settings) -> str:
    if settings.mode in _SIMULATING["mode"]:
        remedy = settings.remedy if settings.mode == "remedies" else "none"
        return f"""
        from byhand.engine.linear.remedies import Samples

        samples = Samples.draw({settings.rows}, {RESAMPLES}, {settings.random_state})
        swing = samples.fit({settings.rho}, {literal(remedy)}, alpha={settings.ridge_alpha})
        result = {{"mean": swing.mean, "spread": swing.spread, "same": swing.alike**0.5, "broken": swing.broken**0.5}}
        print(result)
        """
    if settings.mode == "paths":
        path, chosen = paths.path_of(problem, settings)
        model, more = ("Lasso", ", tol=1e-12, max_iter=100_000") if settings.penalty == "lasso" else ("Ridge", "")
        return f"""
        from sklearn.linear_model import {model}

        result = {model}(alpha={literal(path.alphas[chosen])}{more}).fit(X, y).coef_
        print(dict(zip(features, result)))
        """
    if settings.mode == "exact":
        return """
        import statsmodels.api as sm

        # A column that others give exactly changes neither the rank nor the fit.
        fit = sm.OLS(y, sm.add_constant(np.column_stack([X, 2 * X[:, 0]]), has_constant="add")).fit()
        result = {"rank": fit.df_model, "rss": fit.ssr}
        print(result)
        """
    return """
        import statsmodels.api as sm
        from statsmodels.stats.outliers_influence import variance_inflation_factor

        Z = (X - X.mean(axis=0)) / X.std(axis=0)
        vif = [variance_inflation_factor(sm.add_constant(Z), j + 1) for j in range(Z.shape[1])]
        result = {"correlation": np.corrcoef(Z.T), "vif": vif, "condition": np.linalg.cond(Z)}
        print(result)
    """


LAB = undivided(
    id="collinearity",
    order=3,
    title=N_("Collinearity"),
    question=N_("When columns move together, which one gets the credit?"),
    needs=needs,
    default_data=lambda settings: DataChoice("diabetes" if settings.mode == "paths" else "cars"),
    controls=(
        Choice("mode", N_("View"), "measure", MODES),
        Choice("remedy", N_("Remedy"), "ridge", swing.NAMES, when={"mode": "remedies"}),
        Number("rho", N_("ρ, the correlation of x₁ and x₂"), 0.97, 0, 0.99, when=_SIMULATING),
        Count("rows", N_("Rows in each sample"), 30, 10, 200, when=_SIMULATING),
        LogScale("ridge_alpha", N_("α of ridge"), 2.0, 0.1, 100, when={"mode": "remedies"}),
        Count("random_state", N_("Seed of the samples"), 0, 0, 99, when=_SIMULATING, advanced=True),
        Choice("penalty", N_("Kind of penalty"), "lasso", {"ridge": N_("Ridge"), "lasso": N_("Lasso")}, when=_PATHS),
        Position("alpha", N_("α, the size of the penalty"), when=_PATHS),
        FromData("column", N_("Column in focus"), None, columns_by_relevance, when=_PATHS),
        replace(SCALE, when=_PATHS),
    ),
    tries=(
        Try(
            N_("Six series, one trend"),
            N_("In Longley's table, five of the six columns have a VIF above 10, and that of GNP is above 1,700."),
            data=DataChoice("longley"),
        ),
        Try(
            N_("Wild coefficients, good fit"),
            N_("From ρ = 0 to 0.99, the SD of β₁ grows about sevenfold, while the error on similar rows stays put."),
            {"mode": "swing", "rho": 0.99},
        ),
        Try(
            N_("Steady, but wrong"),
            N_("Dropping x₂ steadies β₁ but biases it by about 1, and the error grows once the correlation breaks."),
            {"mode": "remedies", "remedy": "drop"},
        ),
        Try(
            N_("The lasso selects"),
            N_("At α = 15 the lasso sets more than half of the coefficients to exactly 0. Ridge sets none to 0."),
            {"mode": "paths", "alpha": 15.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A coefficient is learned from the part of its column that the others do not explain. Under "
        "**multicollinearity** little of that is left, so the coefficient swings from sample to sample. The "
        "**variance inflation factor** says how many times its variance grows. The **condition number** compares the "
        "widest and the thinnest direction of the standardised columns.\n\n"
        "The swings cancel, so predictions hold, as long as new rows keep the same correlation.\n\n"
        "Dropping or merging columns, **principal components**, **ridge** and the **lasso** all buy steadiness with "
        "bias. More rows cost no bias. Ridge shrinks the coefficients smoothly; the lasso sets some to exactly 0.\n\n"
        "If a column is an exact combination of others, endlessly many coefficients give the same fit."
    ),
    derivation=N_(
        "Regress column $j$ on the others, with fit $R_j^2$. Only what is left over informs $\\beta_j$:\n\n"
        "$$\\operatorname{Var}(\\beta_j) = \\frac{\\sigma^2}{\\sum_i (x_{ij} - \\bar x_j)^2} "
        "\\cdot \\frac{1}{1 - R_j^2}$$\n\n"
        "Ridge minimises $\\mathrm{RSS} + \\alpha\\|\\beta\\|^2$, and the lasso "
        "$\\mathrm{RSS}/2n + \\alpha\\|\\beta\\|_1$. Hold the other coefficients fixed. Up to a constant, "
        "$\\mathrm{RSS}/2n = v\\beta_j^2/2 - c\\beta_j$. For ridge the slope is zero at "
        "$\\beta_j = c/(v + \\alpha/n)$. For the lasso, the kink of $|\\beta_j|$ holds $\\beta_j$ at 0 until "
        "$|c| > \\alpha$; beyond that, $\\beta_j = \\operatorname{sign}(c)(|c| - \\alpha)/v$."
    ),
    symbols={
        "R_j^2": N_("the share of column j's variance that the other columns explain"),
        r"\sigma_{\max}, \sigma_{\min}": N_("the largest and smallest singular value of the standardised columns"),
        r"\rho": N_("the correlation of x₁ and x₂"),
        r"\alpha": N_("the size of the penalty, on scikit-learn's scale"),
        "c": N_("the covariance of a column with what the other columns leave unexplained"),
        "v": N_("the variance of that column"),
    },
    related=("regression/diagnose", "regression/features", "ensembles/bias-variance"),
)
