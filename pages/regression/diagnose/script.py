"""The same fit and its summary by statsmodels."""

from byhand.lab import Problem

from ..shared import solver
from .controls import LEVEL


def significance(level: float) -> float:
    return round(1 - level, 10)


def summary_script(problem: Problem, answer: str, level: float = LEVEL.default, covariance: str = "nonrobust") -> str:
    """`answer` is an expression in `fit`."""
    return f"""
        import statsmodels.api as sm

        model = sm.OLS(y, sm.add_constant(X, has_constant="add"))
        fit = model.fit(method="{solver(problem)}", cov_type="{covariance}", use_t=True)
        print(fit.summary(xname=["intercept", *features], alpha={significance(level)}))
        result = {answer}
        print(result)
    """
