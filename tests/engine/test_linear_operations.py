"""The named operations under least squares, ridge and the lasso, each against its formula on the rows."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from sklearn.linear_model import SGDClassifier, SGDRegressor

from byhand.engine.linear.base import Moments, intercept_for
from byhand.engine.linear.descent import descent_steps, half_squared_loss, squared_loss
from byhand.engine.linear.elimination import elimination_steps
from byhand.engine.linear.factors import factorise
from byhand.engine.linear.lasso import best_with_same_signs, objective, pull
from byhand.engine.linear.least_squares import deviations_and_residuals
from byhand.engine.linear.ridge import shrink, solve_if_safe
from byhand.engine.optimisers import Plain
from byhand.engine.svm.descent import log_loss

quick = settings(derandomize=True, deadline=None, max_examples=40)
seeds = st.integers(0, 10**6)


def table(seed):
    """X and y, and then both centred."""
    rng = np.random.default_rng(seed)
    X = rng.normal(3, 1, (30, 4)) + rng.normal(size=(30, 1))
    y = X @ rng.normal(size=4) + rng.normal(size=30)
    return X, y, X - X.mean(axis=0), y - y.mean()


@quick
@given(seeds)
def test_the_factors_are_a_qr_and_solve_the_normal_equations(seed):
    X, y, Xc, yc = table(seed)
    qr = factorise(X, y)
    Q, R = np.linalg.qr(Xc / np.linalg.norm(Xc, axis=0))
    signs = np.sign(R.diagonal())
    assert_allclose(qr.R, signs[:, None] * R, atol=1e-12)
    assert_allclose(qr.rotated, signs * (Q.T @ yc), atol=1e-12)
    w = qr.solve()
    assert_allclose(w, np.linalg.inv(Xc.T @ Xc) @ Xc.T @ yc, atol=1e-10)
    residuals = y - intercept_for(w, qr.means) - X @ w
    assert_allclose(deviations_and_residuals(X, y, w, qr), [yc, residuals], atol=1e-12)


@quick
@given(seeds, st.floats(1e-3, 100))
def test_both_routes_to_ridge_give_its_formula(seed, alpha):
    X, y, Xc, yc = table(seed)
    A = Xc.T @ Xc + alpha * np.eye(4)
    w = np.linalg.inv(A) @ Xc.T @ yc
    assert_allclose(solve_if_safe(A, Xc.T @ yc), w, atol=1e-10)
    assert_allclose(shrink(factorise(X, y), alpha), w, atol=1e-10)


def test_a_system_is_safe_by_its_condition_number_in_any_units():
    units = np.outer([1e-6, 1e6], [1e-6, 1e6])
    for r in (0, 0.9, 1 - 3e-5, 1 - 1e-5, 1):
        A = np.array([[1, r], [r, 1]])
        assert (solve_if_safe(A * units, np.ones(2)) is None) == (np.linalg.cond(A, 1) >= 1e5)
    assert solve_if_safe(np.diag([1.0, 0.0]), np.ones(2)) is None


@quick
@given(seeds, st.floats(0, 2))
def test_the_lasso_gets_from_the_moments_what_the_rows_would_give(seed, alpha):
    X, y, Xc, yc = table(seed)
    moments, w = Moments.of(X, y), np.random.default_rng(seed).normal(size=4)
    for j in range(4):
        others = np.arange(4) != j
        assert_allclose(pull(moments, w, j), Xc[:, j] @ (yc - Xc[:, others] @ w[others]) / 30, atol=1e-12)
    assert_allclose(objective(moments, alpha, w), np.mean((yc - Xc @ w) ** 2) / 2 + alpha * np.abs(w).sum())


@quick
@given(seeds, st.floats(0.01, 1))
def test_the_lassos_leap_changes_no_sign_and_ends_at_the_best_point_with_its_zeros(seed, alpha):
    X, y, Xc, yc = table(seed)
    moments, w = Moments.of(X, y), np.random.default_rng(seed).normal(size=4) * [1, 1, 0, 1]
    leap = best_with_same_signs(moments, alpha, w)
    assert leap[2] == 0 and (leap * w >= 0).all()
    assert objective(moments, alpha, leap) <= objective(moments, alpha, w)
    signs = np.sign(leap)
    best = minimize(lambda v: np.mean((yc - Xc @ (signs * v)) ** 2) / 2 + alpha * signs**2 @ v, np.zeros(4), tol=1e-9)
    assert_allclose(leap, signs * best.x, atol=1e-5)


def test_descent_agrees_with_scikit_learns_sgd_and_ends_at_least_squares():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(6, 2)), rng.normal(size=6)
    design = np.column_stack([np.ones(6), X])
    options = {"penalty": None, "learning_rate": "constant", "eta0": 0.1, "shuffle": False, "max_iter": 2, "tol": None}
    for model, target, loss in (
        (SGDRegressor(**options), y, half_squared_loss),
        (SGDClassifier(loss="log_loss", **options), (y > y.mean()) * 1.0, log_loss),
    ):
        model.fit(X, target)
        *_, last = descent_steps(design, target, np.zeros(3), loss, Plain(0.1), 12, rows=range(6))
        assert np.allclose(last.theta, np.append(model.intercept_, model.coef_))
    *_, last = descent_steps(design, y, np.zeros(3), squared_loss, Plain(0.05), 500, average=False)
    assert np.allclose(last.theta, np.linalg.lstsq(design, y)[0])
    assert len(list(descent_steps(design, y, np.zeros(3), squared_loss, Plain(50), 500))) < 20


def test_elimination_gives_the_upper_triangle_of_choleskys_factor():
    X = np.random.default_rng(0).normal(size=(9, 4))
    A, b = X.T @ X, X[0]
    *_, last = elimination_steps(A, b)
    L = np.linalg.cholesky(A)
    assert np.allclose(last.augmented[:, :-1], L.diagonal()[:, None] * L.T)
    assert np.allclose(np.linalg.solve(last.augmented[:, :-1], last.augmented[:, -1]), np.linalg.solve(A, b))
