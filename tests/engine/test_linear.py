import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import linear_model

from byhand.data.datasets import datasets
from byhand.engine import InputError, Lasso, LinearRegression, Ridge, surface
from byhand.engine.linear.paths import lasso_path, ridge_path
from tests.check_nist import check, digits

seeds = pytest.mark.parametrize("seed", range(25))
models = pytest.mark.parametrize("make", [LinearRegression, Ridge, Lasso])


def table(seed, n=None, d=None):
    rng = np.random.default_rng(seed)
    n, d = n or rng.integers(15, 120), d or rng.integers(1, 9)
    X = (rng.normal(size=(n, d)) + 2 * rng.normal(size=(n, 1))) * rng.uniform(0.3, 3, d) + rng.normal(0, 3, d)
    return X, X @ (rng.normal(size=d) * (rng.random(d) < 0.7)) + rng.normal(2, 1, n)


@seeds
def test_least_squares_matches_statsmodels(seed):
    X, y = table(seed)
    intercept = bool(seed % 4)
    ours = LinearRegression(fit_intercept=intercept).fit(X, y)
    theirs = sm.OLS(y, sm.add_constant(X) if intercept else X).fit(method="qr")
    assert_allclose([ours.intercept_, *ours.coef_][not intercept :], theirs.params, rtol=1e-9)
    assert_allclose([ours.intercept_stderr_, *ours.coef_stderr_][not intercept :], theirs.bse, rtol=1e-9)
    assert_allclose(ours.solution_.r_squared, theirs.rsquared, rtol=1e-9)
    assert_allclose(ours.predict(X), theirs.fittedvalues, atol=1e-10)


@seeds
def test_ridge_matches_scikit_learn(seed):
    X, y = table(seed, *([6, 15] if seed % 5 == 0 else []))
    given = {"alpha": 10.0 ** (seed % 7 - 3), "fit_intercept": bool(seed % 3)}
    ours, theirs = Ridge(**given).fit(X, y), linear_model.Ridge(**given, solver="svd").fit(X, y)
    assert_allclose([ours.intercept_, *ours.coef_], [theirs.intercept_, *theirs.coef_], rtol=1e-7, atol=1e-10)


@seeds
def test_lasso_matches_scikit_learn_at_our_default_tolerance(seed):
    X, y = table(seed, *([8, 15] if seed % 5 == 0 else []))
    given = {"alpha": 10.0 ** (seed % 4 - 2), "fit_intercept": bool(seed % 3)}
    ours, theirs = Lasso(**given).fit(X, y), linear_model.Lasso(**given, tol=1e-14, max_iter=10**6).fit(X, y)
    assert ours.converged_
    assert_allclose([ours.intercept_, *ours.coef_], [theirs.intercept_, *theirs.coef_], atol=1e-6)
    assert np.array_equal(ours.coef_ == 0, theirs.coef_ == 0)


@pytest.mark.parametrize("seed", range(5))
def test_a_path_is_the_model_at_each_alpha(seed):
    X, y = table(seed)
    alphas = np.geomspace(0.01, 30, 6)
    for path, make in ((ridge_path(X, y, alphas), Ridge), (lasso_path(X, y, alphas), Lasso)):
        fits = [make(alpha).fit(X, y) for alpha in alphas]
        assert_allclose(path.coefs, [fit.coef_ for fit in fits], atol=1e-8)
        assert_allclose(path.errors(X, y), [np.mean((y - fit.predict(X)) ** 2) for fit in fits])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 10**6), st.integers(2, 20), st.integers(1, 12), st.floats(1e-3, 10), st.booleans())
def test_each_fit_meets_its_optimality_condition_at_any_shape_and_rank(seed, n, d, alpha, repeat):
    X, y = table(seed, n, d)
    X = np.column_stack([X, X[:, 0], X[:, 0] - X[:, -1]]) if repeat else X
    r = y - LinearRegression().fit(X, y).predict(X)
    assert_allclose([r.sum(), *X.T @ r], 0, atol=1e-8)
    ridge = Ridge(alpha).fit(X, y)
    assert_allclose(X.T @ (y - ridge.predict(X)), alpha * ridge.coef_, atol=1e-8)
    lasso = Lasso(alpha, tol=1e-9)
    objectives = [sweep.objective for sweep in lasso.steps(X, y)]
    pull, active = X.T @ (y - lasso.predict(X)) / n, lasso.coef_ != 0
    assert lasso.converged_ and np.all(np.diff(objectives) < 1e-10)
    assert np.all(np.abs(pull) <= alpha + 1e-7)
    assert_allclose(pull[active], alpha * np.sign(lasso.coef_[active]), atol=1e-7)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10**6), st.lists(st.integers(-100, 100), min_size=4, max_size=4), st.booleans())
def test_units_change_nothing_but_the_units(seed, powers, repeat):
    X, y = table(seed, 20, 4)
    X[:, 3] = X[:, 0] + X[:, 1] if repeat else X[:, 3]
    units = 10.0 ** np.array(powers)
    plain, scaled = LinearRegression().fit(X, y), LinearRegression().fit(X * units, y)
    assert scaled.rank_ == 4 - repeat
    assert_allclose(scaled.coef_ * units, plain.coef_, rtol=1e-7)
    assert_allclose(scaled.coef_stderr_ * units, plain.coef_stderr_, rtol=1e-7)


@pytest.mark.parametrize("make", [LinearRegression, lambda: Ridge(0), lambda: Lasso(0)])
def test_offsets_and_mixed_units(make):
    assert_allclose(make().fit(1.7e9 + np.arange(4)[:, None], [1, 3, 5, 7]).coef_, [2], rtol=1e-12)
    assert_allclose(make().fit([[0, 0], [1e7, 0], [0, 1], [1e7, 1]], [0, 1, 2, 3]).coef_, [1e-7, 2], rtol=1e-12)


def test_ridge_keeps_its_digits_at_either_extreme_of_alpha():
    X, y = table(0, 30, 2)
    assert_allclose(ridge_path(X, y, np.array([1e40])).coefs[0], (X - X.mean(axis=0)).T @ y / 1e40)
    halves = LinearRegression().fit(X, y).coef_[[0, 1, 1]] / [1, 2, 2]
    assert_allclose(Ridge(1e-6).fit(1e3 * X[:, [0, 1, 1]], 1e3 * y).coef_, halves, rtol=1e-6)


def test_a_sum_of_columns_is_seen_through_a_large_offset():
    X, y = table(0, 50, 2)
    X += 1e9
    assert LinearRegression().fit(np.column_stack([X, X.sum(axis=1)]), y).rank_ == 2


@models
def test_a_constant_column_or_target_gets_no_weight(make):
    X, y = table(1, 30, 2)
    assert make().fit(np.column_stack([X, np.full(30, 0.1)]), y).coef_[2] == 0
    flat = make().fit(X, np.full(30, 0.1))
    assert not flat.coef_.any() and flat.intercept_ == 0.1
    assert make().fit([[1.0, 2.0]], [5.0]).predict([[3.0, 4.0]]) == [5.0]


def test_only_the_repeated_columns_lose_their_standard_errors():
    X, y = table(2, 30, 2)
    plain, repeated = LinearRegression().fit(X, y), LinearRegression().fit(X[:, [0, 1, 1]], y)
    assert_allclose(repeated.coef_, plain.coef_[[0, 1, 1]] / [1, 2, 2])
    assert_allclose(repeated.coef_stderr_, [plain.coef_stderr_[0], np.nan, np.nan])
    assert_allclose(repeated.intercept_stderr_, plain.intercept_stderr_)


def test_more_columns_than_rows_are_fitted_exactly():
    X, y = table(3, 5, 12)
    model = LinearRegression().fit(X, y)
    assert model.rank_ == 4 and model.solution_.rss == 0 and np.isnan(model.coef_stderr_).all()
    assert_allclose(model.predict(X), y)


def test_the_steps_hold_the_normal_equations():
    equations, factors, solution = LinearRegression().steps([[1], [2], [3]], [1, 2, 4])
    assert equations.gram.tolist() == [[3, 6], [6, 14]] and equations.moment.tolist() == [7, 17]
    assert_allclose([factors.lengths[0], factors.rotated[0]], [2**0.5, 3 / 2**0.5])
    assert_allclose([solution.intercept, solution.coef[0], solution.rss], [-2 / 3, 1.5, 1 / 6])


def test_nist_longley():
    frame = datasets()["longley"].table(0, 0, 0).frame
    certified = {
        "coefficients": [-3482258.63459582, 15.0618722713733, -0.035819179292591, -2.02022980381683,
                         -1.03322686717359, -0.0511041056535807, 1829.15146461355],
        "standard_errors": [890420.383607373, 84.9149257747669, 0.0334910077722432, 0.488399681651699,
                            0.214274163161675, 0.22607320006937, 455.478499142212],
    }  # fmt: skip
    case = {"x": frame.iloc[:, :6], "y": frame["employed"], "intercept": True, "certified": certified}
    assert min(check(case)) > 11


def test_nist_without_an_intercept():
    certified = {"coefficients": [2.07438016528926], "standard_errors": [0.0165289256198347]}
    x = np.arange(60.0, 71)
    assert min(check({"x": x, "y": x + 70, "degree": 1, "intercept": False, "certified": certified})) > 13


@pytest.mark.parametrize("base", [1, 0.1])
def test_nist_wampler_polynomials(base):
    X, truth = np.vander(np.arange(21.0), 6, increasing=True), base ** np.arange(6.0)
    model = LinearRegression().fit(X[:, 1:], X @ truth)
    assert digits([model.intercept_, *model.coef_], truth) > 8
    assert not model.coef_stderr_.any()


def test_ten_powers_over_the_range_of_nist_filip_keep_their_full_rank():
    X, truth = np.vander(np.linspace(-8.8, -3.1, 82), 11, increasing=True), np.poly([-4, -5, -6, -7, -8] * 2)[::-1]
    model = LinearRegression().fit(X[:, 1:], X @ truth)
    assert model.rank_ == 10 and digits([model.intercept_, *model.coef_], truth) > 5


def test_a_lasso_that_is_cut_short_says_so():
    X, y = table(0, 8, 15)
    assert not Lasso(0.01, max_iter=1).fit(X, y).converged_


@models
def test_frames_and_grids(make):
    X, y = table(4, 40, 2)
    before, model = X.copy(), make().fit(pd.DataFrame(X), pd.Series(y))
    assert np.array_equal(X, before)
    expected = [[model.predict([[a, b]])[0] for a in (0, 1, 5)] for b in (-2, 3)]
    assert_allclose(surface(model, [0, 1, 5], [-2, 3]), expected)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (Ridge(-1), "alpha"),
        (Lasso(np.nan), "alpha"),
        (Lasso(max_iter=0), "max_iter"),
        (Lasso(tol=-1), "tol"),
        (LinearRegression("yes"), "fit_intercept"),
    ],
)
def test_a_bad_parameter_is_named(model, cause):
    with pytest.raises(InputError, match=cause):
        model.fit([[0], [1]], [0, 1])
