from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import least_squares
from scipy.special import huber
from sklearn.linear_model import QuantileRegressor

from byhand.engine.errors import InputError
from byhand.engine.linear.robust import fit_absolute, fit_huber, huber_loss


def heavy_tailed(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(8, 120), rng.integers(1, 5)
    X = rng.normal(size=(n, d))
    return X, X @ rng.normal(size=d) + 3 + rng.standard_t(1.5, n)


def residuals(X, y, line):
    return y - X @ line.coef - line.intercept


@pytest.mark.parametrize("seed", range(25))
def test_absolute_error_matches_median_regression(seed):
    X, y = heavy_tailed(seed)
    line, reference = fit_absolute(X, y), QuantileRegressor(alpha=0).fit(X, y)
    assert np.append(*line) == pytest.approx([*reference.coef_, reference.intercept_], abs=1e-8)
    assert np.sum(np.abs(residuals(X, y, line)) < 1e-10) == X.shape[1] + 1


@pytest.mark.parametrize("seed", range(25))
def test_huber_matches_scipy(seed):
    X, y = heavy_tailed(seed)
    delta, design = [0.3, 1.0, 5.0][seed % 3], np.column_stack([X, np.ones(len(y))])
    tight = {"ftol": 1e-15, "xtol": 1e-15, "gtol": 1e-15, "max_nfev": 5000}
    reference = least_squares(
        lambda w: design @ w - y, design[0], lambda w: design.copy(), loss="huber", f_scale=delta, **tight
    )
    r = residuals(X, y, fit_huber(X, y, delta))
    assert huber_loss(r, delta) == pytest.approx(huber(delta, r))
    assert huber_loss(r, delta).sum() == pytest.approx(reference.cost, rel=1e-10)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-5, 5)), min_size=2, max_size=9), st.floats(1e-4, 20))
def test_both_fits_are_optimal_among_ties_and_repeats(points, delta):
    x, y = np.array(points, dtype=float).T
    through_pairs = [
        np.abs(y - y[i] - (x - x[i]) * (y[j] - y[i]) / (x[j] - x[i])).sum()
        for i, j in combinations(range(len(x)), 2)
        if x[i] != x[j]
    ]
    best = min([*through_pairs, np.abs(y - np.median(y)).sum()])
    assert np.abs(residuals(x[:, None], y, fit_absolute(x[:, None], y))).sum() == pytest.approx(best, abs=1e-9)
    pull = np.clip(residuals(x[:, None], y, fit_huber(x[:, None], y, delta)), -delta, delta)
    assert [pull.sum(), pull @ x] == pytest.approx([0, 0], abs=1e-9)


def test_with_no_feature_the_fits_are_the_median_and_at_a_large_delta_the_mean():
    y, X = [1, 2, 4, 100], np.empty((4, 0))
    assert fit_absolute(X, y).intercept == 3
    assert fit_huber(X, y, 1000).intercept == pytest.approx(26.75)
    assert fit_huber(X, y, np.inf).intercept == pytest.approx(26.75)


@pytest.mark.parametrize("fit", [fit_absolute, lambda X, y: fit_huber(X, y, 1.0)])
def test_offsets_units_and_repeated_columns_do_not_matter(fit):
    assert fit(1.7e9 + np.arange(4.0)[:, None], [1, 3, 5, 7]).coef == pytest.approx([2])
    assert fit([[0, 0], [1e7, 0], [0, 1], [1e7, 1]], [0, 1, 2, 3]).coef == pytest.approx([1e-7, 2])
    X, y = heavy_tailed(0)
    padded = np.column_stack([X, X[:, 0], np.full(len(y), 0.1)])
    assert residuals(padded, y, fit(padded, y)) == pytest.approx(residuals(X, y, fit(X, y)), abs=1e-8)


def test_a_far_point_can_go_further_without_moving_the_line():
    X, y = heavy_tailed(1)
    near, far = (fit_absolute(X, np.append(y[:-1], height)) for height in (1e3, 1e12))
    assert np.append(*far) == pytest.approx(np.append(*near), abs=1e-8)


@pytest.mark.parametrize(
    ("X", "y", "delta", "cause"),
    [([[1], [2]], [1, 2], 0, "delta"), ([[1], [2]], [1], 1, "one value"), ([[1], [2, 3]], [1, 2], 1, "equal length")],
)
def test_bad_input_names_its_cause(X, y, delta, cause):
    with pytest.raises(InputError, match=cause):
        fit_huber(X, y, delta)
