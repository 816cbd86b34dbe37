"""The same fit by statsmodels, for every view."""

from byhand.lab import Problem, Settings

from ..shared import solver


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        import statsmodels.api as sm

        fit = sm.OLS(y, sm.add_constant(X, has_constant="add")).fit(method="{solver(problem)}")
        result = {{"coefficients": fit.params, "rss": fit.ssr}}
        print(result)
    """
