from itertools import pairwise

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model

from byhand.engine import InputError, surface
from byhand.engine.svm import LogisticRegression


def blobs(seed, classes=2, d=3, n=80):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % classes
    return 0.7 * rng.normal(size=(classes, d))[y] + rng.normal(size=(n, d)), y


def slopes(model, X, y):
    """Of C times the summed loss, by w and by b, from the public methods alone."""
    misses = (model.predict_proba(X) - np.eye(y.max() + 1)[y])[:, -len(model.coef_) :]
    return model.C * misses.T @ X, model.C * misses.sum(axis=0)


@pytest.mark.parametrize("seed", range(30))
def test_matches_scikit_learn(seed):
    X, y = blobs(seed, classes=2 + seed % 3, d=1 + seed % 5)
    X = X * 10.0 ** (seed % 4 - 1) + seed
    parameters = {"C": 10.0 ** (seed % 5 - 2), "fit_intercept": seed % 7 > 0}
    ours = LogisticRegression(**parameters).fit(X, y)
    theirs = linear_model.LogisticRegression(**parameters, solver="newton-cholesky", tol=1e-11).fit(X, y)
    assert ours.converged_
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-6)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-5)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-6)
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("seed", range(25))
def test_l1_and_elastic_net_match_scikit_learn_and_meet_their_conditions(seed):
    X, y = blobs(seed, classes=2 + seed % 2, d=6)
    ratio = (1.0, 0.5)[seed // 2 % 2]
    parameters = {"C": (0.1, 0.3, 2)[seed % 3], "l1_ratio": ratio}
    ours = LogisticRegression(**parameters).fit(X, y)
    theirs = linear_model.LogisticRegression(**parameters, solver="saga", tol=1e-9, max_iter=10**5, random_state=0)
    assert_allclose(ours.coef_, theirs.fit(X, y).coef_, atol=1e-5)
    by_w, by_b = slopes(ours, X, y)
    smooth, zero = by_w + (1 - ratio) * ours.coef_, ours.coef_ == 0
    assert_allclose(smooth[~zero], -ratio * np.sign(ours.coef_[~zero]), atol=1e-5)
    assert (np.abs(smooth[zero]) <= ratio + 1e-6).all() and np.abs(by_b).max() < 1e-5


def test_no_penalty_is_maximum_likelihood():
    X, y = blobs(0)
    model = LogisticRegression(C=np.inf).fit(X, y)
    assert_allclose([*model.intercept_, *model.coef_[0]], sm.Logit(y, sm.add_constant(X)).fit(disp=0).params)


@pytest.mark.parametrize("classes, d", [(2, 200), (12, 20)])
def test_many_weights_reach_the_same_optimum(classes, d):
    X, y = blobs(1, classes, d, n=150)
    model = LogisticRegression().fit(X, y)
    assert model.converged_
    assert_allclose(slopes(model, X, y)[0], -model.coef_, atol=1e-4)


def test_separated_classes_have_no_optimum_without_a_penalty():
    X, y = [[-2], [-1], [1], [2]], [0, 0, 1, 1]
    assert LogisticRegression(C=1).fit(X, y).coef_[0, 0] == pytest.approx(1.00659431, abs=1e-8)
    for options in ({}, {"solver": "gradient"}, {"start": [900, 0]}):
        model = LogisticRegression(C=np.inf, **options).fit(X, y)
        assert model.separated_ and not model.converged_ and model.score(X, y) == 1


@pytest.mark.parametrize("X, y", [([-2, 0, 0, 2], [0, 0, 1, 1]), ([0, 1, 2, 3, 9, 10], [0, 1, 0, 1, 2, 2])])
def test_partial_separation_is_reported_too(X, y):
    assert LogisticRegression(C=np.inf).fit(np.transpose([X]), y).separated_


def test_a_far_point_on_its_own_side_is_not_separation():
    X, y = blobs(2, d=1)
    plain = LogisticRegression(C=np.inf).fit(X, y)
    model = LogisticRegression(C=np.inf).fit(np.vstack([X, 1e6 * np.sign(plain.coef_)]), np.append(y, 1))
    assert model.converged_
    assert_allclose(model.coef_, plain.coef_, rtol=1e-6)


@pytest.mark.parametrize("classes", [2, 3])
def test_offsets_units_and_redundant_columns_change_no_probability(classes):
    X, y = blobs(3, classes)
    awkward = np.column_stack([X * [1e-12, 1e12, 1] + [0, 0, 1.7e9], X[:, 0], np.full(len(X), 0.1)])
    plain, model = (LogisticRegression(C=np.inf).fit(table, y) for table in (X, awkward))
    assert model.converged_
    assert_allclose(model.predict_proba(awkward), plain.predict_proba(X), atol=1e-5)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 999), st.floats(-80, 80), st.floats(-80, 80), st.sampled_from([0.01, 1, 1e4]))
def test_newton_only_descends_and_ends_at_the_optimum_from_any_start(seed, w, b, C):
    X, y = blobs(seed, d=1, n=20)
    model = LogisticRegression(C=C, start=[w, b])
    steps = list(model.steps(X, y))
    assert all(later.objective <= step.objective * (1 + 1e-14) for step, later in pairwise(steps))
    assert model.converged_
    assert_allclose(model.coef_, LogisticRegression(C=C).fit(X, y).coef_, rtol=1e-5, atol=1e-7)


@pytest.mark.parametrize("solver", ["newton", "gradient"])
def test_each_record_follows_from_the_one_before(solver):
    X, y = blobs(4)
    steps = list(LogisticRegression(solver=solver, learning_rate=0.05, max_iter=5).steps(3 * X + 1, y))
    assert not steps[0].theta.any() and steps[0].loss == pytest.approx(np.log(2))
    for before, step in pairwise(steps):
        direction = before.gradient[0] if solver == "gradient" else np.linalg.solve(step.hessian, before.gradient[0])
        assert_allclose(step.theta[0], before.theta[0] - step.length * direction)


@pytest.mark.parametrize("l1_ratio", [0, 1])
def test_gradient_descent_reaches_newtons_answer(l1_ratio):
    X, y = blobs(5, classes=3)
    slow = LogisticRegression(C=0.2, l1_ratio=l1_ratio, solver="gradient", tol=1e-9, max_iter=5000).fit(X, y)
    assert_allclose(slow.coef_, LogisticRegression(C=0.2, l1_ratio=l1_ratio).fit(X, y).coef_, atol=1e-6)


def test_a_learning_rate_that_is_too_large_is_reported():
    model = LogisticRegression(C=0.001, solver="gradient", learning_rate=50).fit(*blobs(6))
    assert model.stop_ == "diverged"


@pytest.mark.parametrize("loss", ["log_loss", "squared_error"])
def test_the_landscape_has_the_steps_value_and_slope(loss):
    X, y = blobs(7, d=1)
    model, h = LogisticRegression(solver="gradient", loss=loss, start=[-2, 1]), 1e-5
    start = next(model.steps(X, y))
    values = model.landscape(X[:, 0], y, np.array([-h, 0, h]) - 2, np.array([-h, 0, h]) + 1)
    assert values[1, 1] == pytest.approx(start.objective)
    differences = [values[1, 2] - values[1, 0], values[2, 1] - values[0, 1]]
    assert_allclose(np.divide(differences, 2 * h), start.gradient[0], atol=1e-8)


@pytest.mark.parametrize("classes", [2, 4])
def test_the_surface_equals_the_pointwise_call(classes):
    model, xs, ys = LogisticRegression().fit(*blobs(8, classes, d=2)), np.linspace(-3, 3, 4), np.array([-1e4, 0, 2])
    assert_allclose(surface(model, xs, ys), [model.predict_proba([[x, y] for x in xs]) for y in ys])


@pytest.mark.parametrize(
    "parameters", [{"C": 0}, {"l1_ratio": 2}, {"solver": "lbfgs"}, {"loss": "squared_error"}, {"start": [1, 2]}]
)
def test_bad_parameters_are_named(parameters):
    with pytest.raises(InputError, match=next(iter(parameters))):
        LogisticRegression(**parameters).fit(*blobs(0))
