"""How far a least-squares fit can be trusted: standard errors, tests, intervals and the influence of each row."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from ..arrays import Floats, as_matrix, check_range
from ..errors import N_, InputError
from .least_squares import LinearRegression

ALONE = 1 - 1e-9  # a leverage above this is 1: the row has a coefficient to itself, and no residual


@dataclass(frozen=True, eq=False)
class Inference:
    """Arrays start with the intercept, if there is one. NaN marks what the data does not determine."""

    estimate: Floats
    unscaled: Floats  # the diagonal of (XᵀX)⁻¹
    classical: Floats  # s·√unscaled, which assumes that every row has the same variance
    robust: Floats  # HC3, which does not
    stderr: Floats  # whichever of the two the rest is built on
    t: Floats
    p: Floats  # two-sided
    critical: float
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Bands:
    """fitted ± confidence is for the mean of y at x, and fitted ± prediction is for one new row."""

    fitted: Floats
    leverage: Floats
    critical: float
    confidence: Floats
    prediction: Floats


@dataclass(frozen=True, eq=False)
class Influence:
    """One value for each row. A row of leverage 1 has no standardised residual or Cook's distance: they are NaN."""

    leverage: Floats
    standardised: Floats  # r / (s√(1 − h))
    cook: Floats
    quantiles: Floats  # where normal noise would put a standardised residual of this rank
    jumps: float  # Σ(rᵢ − rᵢ₋₁)²
    durbin_watson: float


def infer(model: LinearRegression, X: Floats, level: float = 0.95, robust: bool = False) -> Inference:
    """X holds the rows that the model was fitted on."""
    factors, solution, critical = model.factors_, model.solution_, _critical(model, level)
    h = model.leverage(X)
    # Each estimate is a weighted sum of the y's, with weights from the rows of (XᵀX)⁻¹Xᵀ.
    weights = factors.root @ (_offsets(model, X) @ factors.root).T
    estimate, classical = model.coef_, model.coef_stderr_
    if model.fit_intercept:
        weights = np.vstack([1 / len(h) - factors.means[:-1] @ weights, weights])
        estimate, classical = np.append(model.intercept_, estimate), np.append(model.intercept_stderr_, classical)
    squares = weights**2
    unscaled, alone = squares.sum(axis=1), h > ALONE
    sandwich = np.sqrt(squares @ (solution.residuals / np.where(alone, 1, 1 - h)) ** 2)
    sandwich[np.isnan(classical) | (squares[:, alone].sum(axis=1) > 1e-12 * unscaled)] = np.nan
    stderr = sandwich if robust else classical
    t = estimate / stderr
    p, reach = 2 * stdtr(solution.freedom, -np.abs(t)), critical * stderr
    return Inference(
        estimate, unscaled, classical, sandwich, stderr, t, p, critical, estimate - reach, estimate + reach
    )


def bands(model: LinearRegression, X: Floats, level: float = 0.95) -> Bands:
    """ŷ ± t*·s·√h and ŷ ± t*·s·√(1 + h), at any rows X."""
    critical, h = _critical(model, level), model.leverage(X)
    reach = critical * model.solution_.sigma
    return Bands(model.predict(X), h, critical, reach * np.sqrt(h), reach * np.sqrt(1 + h))


def influence(model: LinearRegression, X: Floats) -> Influence:
    """X holds the rows that the model was fitted on, in their order."""
    _require_noise(model)
    solution, h = model.solution_, model.leverage(X)
    room = np.where(h > ALONE, np.nan, 1 - h)
    standardised = solution.residuals / (solution.sigma * np.sqrt(room))
    cook = standardised**2 * h / (room * (len(h) - solution.freedom))
    count = np.count_nonzero(h <= ALONE)
    quantiles = np.full(len(h), np.nan)
    quantiles[np.argsort(standardised)[:count]] = ndtri((np.arange(count) + 0.5) / count)
    jumps = float(np.sum(np.diff(solution.residuals) ** 2))
    return Influence(h, standardised, cook, quantiles, jumps, jumps / solution.rss)


def _offsets(model: LinearRegression, X: Floats) -> Floats:
    offsets = as_matrix(X, model.n_features_in_) - model.factors_.means[:-1]
    return offsets - offsets.mean(axis=0) if model.fit_intercept else offsets  # the means themselves were rounded


def _critical(model: LinearRegression, level: float) -> float:
    """t*, with `level` of Student's distribution between −t* and t*."""
    check_range("level", level, 0, 1 - 1e-12, above=True)
    _require_noise(model)
    return float(stdtrit(model.solution_.freedom, (1 + level) / 2))


def _require_noise(model: LinearRegression) -> None:
    solution = model.solution_
    if not solution.tss:
        raise InputError(N_("The target is constant, so there is nothing to explain. Choose another target."))
    if not solution.freedom:
        template = N_(
            "{p} coefficients fit {n} rows exactly, so the noise cannot be measured. Use fewer columns or more rows."
        )
        raise InputError(template, p=model.n_features_in_ + model.fit_intercept, n=len(solution.residuals))
    if not solution.rss:
        raise InputError(N_("The columns give the target exactly, so there is no noise to measure. Use fewer columns."))
