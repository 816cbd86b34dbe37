"""The named operations under SMO and Newton's method, each against the plain form that its docstring gives."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime, minimize
from scipy.special import logsumexp, softmax
from sklearn import svm

from byhand.engine.linear.descent import soft_threshold
from byhand.engine.svm import SVC, CrammerSingerSVC, Kernel, LogisticRegression
from byhand.engine.svm.box import Box
from byhand.engine.svm.crammer_singer import softened_minimum
from byhand.engine.svm.descent import line_search
from byhand.engine.svm.direction import hessian_if_small, newton_direction
from byhand.engine.svm.exact import exact_optimum
from byhand.engine.svm.gram import Gram
from byhand.engine.svm.joint_move import joint_move, most_at_odds
from byhand.engine.svm.objective import Objective
from byhand.engine.svm.smo import intercepts, smo_steps
from byhand.engine.svm.working_sets import most_moved, worst_kkt_violators

quick = settings(derandomize=True, deadline=None, max_examples=40)
seeds = st.integers(0, 10**6)
kernels = st.sampled_from([Kernel("linear"), Kernel("poly", 0.5, 2, 1), Kernel("rbf", 0.7)])


def points(seed, n=24):
    y = np.where(np.arange(n) % 2, 1.0, -1.0)
    return np.random.default_rng(seed).normal(size=(n, 3)) + 0.5 * y[:, None], y


def movable(y, C, alpha):
    """The points whose αy can rise, and those whose αy can fall."""
    return ([k for k in range(len(y)) if (alpha[k] < C if y[k] == side else alpha[k] > 0)] for side in (1, -1))


@quick
@given(seeds, kernels)
def test_a_gram_stands_for_the_whole_matrix(seed, kernel):
    X, y = points(seed, 9)
    K, whole, rows = Gram(kernel, X, cached_rows=2), kernel(X, X), np.array([7, 2, 3])
    assert_allclose([[K(i, j) for j in range(9)] for i in range(9)], whole, atol=1e-12)
    assert_allclose([K.among(rows).row(i) for i in range(3)], whole[np.ix_(rows, rows)], atol=1e-12)
    for weights in (y, y * (X[:, 0] > 0), 0 * y):
        assert_allclose(K @ weights, whole @ weights, atol=1e-12)


@quick
@given(seeds, kernels, st.sampled_from([0.05, 1, 30]))
def test_each_step_of_smo_is_li_hangs_on_libsvms_pair(seed, kernel, C):
    X, y = points(seed)
    K = kernel(X, X)
    steps = list(smo_steps(Gram(kernel, X), y, C, np.zeros(len(y)), -y, 1e-4, 5000))
    assert steps[-1].stop == "converged" and steps[1].pair
    for before, step in pairwise(steps):
        assert_allclose(step.errors, K @ (step.alpha * y) + step.b - y, atol=1e-8)
        if step.pair is None:
            continue
        alpha, E = before.alpha.copy(), before.errors_without_b
        rising, falling = movable(y, C, alpha)
        i = min(rising, key=E.__getitem__)
        etas = K[i, i] + K.diagonal() - 2 * K[i]
        j = max((k for k in falling if E[k] > E[i]), key=lambda k: (E[k] - E[i]) ** 2 / etas[k])
        if y[i] != y[j]:
            L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
        else:
            L, H = max(0, alpha[j] + alpha[i] - C), min(C, alpha[j] + alpha[i])
        new = np.clip(alpha[j] + y[j] * (E[i] - E[j]) / etas[j], L, H)
        alpha[i] += y[i] * y[j] * (alpha[j] - new)
        alpha[j] = new
        assert (step.pair.i, step.pair.j) == (i, j)
        assert before.violation == E[falling].max() - E[i]
        assert_allclose([step.pair.curvature, step.pair.L, step.pair.H], [etas[j], L, H], atol=1e-10)
        assert_allclose(step.alpha, alpha, atol=1e-9)


def test_an_alpha_that_all_but_reaches_an_edge_is_put_on_it():
    X, y = points(0, 4)
    start = np.array([0.1, 0.1, 0.2, 0.2])
    box = Box(Gram(Kernel("linear"), X), y, 0.3, start)
    assert box.add({0: 0.2 - 1e-15, 2: -0.2 + 1e-15}).tolist() == [0.3, 0.1, 0, 0.2]
    assert box.add({1: 0.05, 3: -0.05}).tolist() == [0.3, 0.1 + 0.05, 0, 0.2 - 0.05]
    assert start.tolist() == [0.1, 0.1, 0.2, 0.2]


def test_a_dozen_unclipped_steps_are_a_zigzag_until_the_free_points_move_together():
    X, y = points(0, 4)
    box = Box(Gram(Kernel("rbf"), X), y, 10.0, np.ones(4))
    seen = []
    for _ in range(12):
        alpha = box.add({0: 0.1, 1: 0.1})
        seen.append(box.pairs_are_zigzagging())
    assert seen == [False] * 11 + [True]
    K = Kernel("rbf")(X, X)
    alpha, E = box.move_free_points_together(K @ (alpha * y) - y)
    assert_allclose(E, K @ (alpha * y) - y, atol=1e-12)
    assert np.ptp(E) < 1e-9 and not box.pairs_are_zigzagging()


@quick
@given(seeds, st.sampled_from([0.6, 2, 1e3]))
def test_a_joint_move_climbs_and_leaves_the_free_points_with_one_error(seed, C):
    (X, y), start = points(seed, 8), np.full(8, 0.5)
    K = Kernel("rbf", 0.7)(X, X)
    alpha = joint_move(K, y, C, start, K @ (start * y) - y)
    before, after = (a.sum() - (a * y) @ K @ (a * y) / 2 for a in (start, alpha))
    assert after > before and alpha.max() <= C and abs(alpha @ y) < 1e-9
    E = (K @ (alpha * y) - y)[(alpha > 0) & (alpha < C)]
    assert_allclose(E, E[:1].repeat(len(E)), atol=1e-8)


@quick
@given(seeds)
def test_working_sets_and_joint_moves_take_the_ends_of_a_sorted_list(seed):
    rng = np.random.default_rng(seed)
    y, alpha, E = rng.choice([-1.0, 1.0], 1400), rng.choice([0, 0.5, 1], 1400), rng.normal(size=1400)
    rising, falling = (sorted(rows, key=E.__getitem__) for rows in movable(y, 1, alpha))
    assert set(worst_kkt_violators(y, 1, alpha, E)) == {*rising[:128], *falling[-128:]}
    rows = np.arange(0, 1400, 2)
    assert most_moved(rows, E).tolist() == sorted(rows, key=lambda k: -abs(E[k]))[:512]
    by_error = sorted(rows, key=E.__getitem__)
    assert set(most_at_odds(rows, E)) == {*by_error[:35], *by_error[-35:]}
    assert_array_equal(most_at_odds(rows[:70], E), rows[:70])


def test_a_step_that_rounding_would_swamp_is_not_taken():
    X, y = points(1)
    *_, before, last = SVC(C=1000, kernel="linear").steps(X * 1e12, y)
    assert (before.stop, last.stop) == ("", "rounding") and last.number == before.number
    assert_array_equal(last.alpha, before.alpha)


def objective_and_place(seed, rows, d, l1=0.0):
    rng = np.random.default_rng(seed)
    labels = np.arange(300) % max(rows, 2)
    targets = (labels == np.arange(rows)[:, None]).astype(float)
    J = Objective(rng.normal(size=(d, 300)) + labels / 4, targets, np.full(d, 0.1), np.full(d, l1))
    return J, J.at(0.2 * rng.normal(size=(rows, d)))


@quick
@given(seeds, st.sampled_from([1, 3]))
def test_newtons_direction_is_minus_the_inverse_hessian_times_the_gradient(seed, rows):
    J, here = objective_and_place(seed, rows, 4)
    H = hessian_if_small(J, here)
    by_differences = approx_fprime(here.theta.ravel(), lambda theta: J.at(theta.reshape(rows, 4)).gradient.ravel())
    assert_allclose(H, by_differences, atol=1e-6)
    assert_allclose(newton_direction(J, here, H).ravel(), -np.linalg.solve(H, here.gradient.ravel()), atol=1e-10)


@pytest.mark.parametrize("rows", [1, 3])
def test_with_many_weights_the_direction_is_found_without_the_hessian(rows):
    J, here = objective_and_place(0, rows, 160)
    assert hessian_if_small(J, here) is None
    H, gradient = J.hessian(here), here.gradient.ravel()
    miss = H @ newton_direction(J, here, None).ravel() + gradient
    unit = np.sqrt(H.diagonal())
    assert np.linalg.norm(miss / unit) <= 0.03 * np.linalg.norm(gradient / unit)


@quick
@given(seeds)
def test_with_an_l1_penalty_the_direction_is_where_proximal_steps_rest(seed):
    J, here = objective_and_place(seed, 1, 5, l1=0.04)
    H = hessian_if_small(J, here)
    d = newton_direction(J, here, H)
    assert_allclose(soft_threshold(here.theta + d - (here.gradient + d @ H), J.l1), here.theta + d, atol=1e-8)


def test_soft_thresholding_stops_at_zero():
    assert soft_threshold(np.array([-3, -0.5, 0.5, 3]), np.ones(4)).tolist() == [-2, 0, 0, 2]


@quick
@given(seeds, st.sampled_from([0.1, 30, 1000]))
def test_the_line_search_is_armijos(seed, size):
    J, here = objective_and_place(seed, 1, 4)
    d, t = -size * here.gradient, 1.0
    while J.at(here.theta + t * d).value > here.value + 1e-4 * t * np.sum(here.gradient * d):
        t /= 2
    found = line_search(J, here, d)
    assert found.t == t and found.shift == np.abs(d @ J.design).max()
    assert line_search(J, here, -d) is None


@pytest.mark.parametrize("tau", [1, 0.2])
def test_the_softened_minimum_is_the_one_that_scipy_finds(tau):
    X, Y = points(2)[0].T, np.eye(3)[np.arange(24) % 3].T

    def softened(flat):
        scores = flat.reshape(3, 3) @ X
        return flat @ flat / 2 + 0.5 * np.sum(tau * logsumexp((1 - Y + scores) / tau, axis=0) - (scores * Y).sum(0))

    theta, p_minus_y = softened_minimum(X, Y, 0.5, tau, np.zeros((3, 3)), 1e-8)
    assert_allclose(theta.ravel(), minimize(softened, np.zeros(9)).x, atol=1e-5)
    assert_allclose(p_minus_y, softmax((1 - Y + theta @ X) / tau, axis=0) - Y, atol=1e-12)


@pytest.mark.parametrize("kind", [SVC, CrammerSingerSVC, LogisticRegression])
def test_only_a_classifier_with_probabilities_has_predict_proba(kind):
    for model in (kind, kind(), kind().fit(*points(0))):
        assert hasattr(model, "predict_proba") == (kind is LogisticRegression)


def test_li_hangs_example_prints_in_his_symbols():
    steps = SVC(C=np.inf, kernel="linear").steps([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert list(map(str, steps)) == [
        "DualStep(α=[0, 0, 0], W=0)",
        "DualStep(i=0, j=2, η=8, L=0, H=inf, α=[0.25, 0, 0.25], W=0.25, stop='converged')",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_steps_by_hand_and_the_exact_optimum_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(12, 2)), np.tile([1.0, -1.0], 6)
    kernel, reference = Kernel("rbf", 0.5), svm.SVC(C=2, gamma=0.5, tol=1e-10).fit(X, y)
    steps = list(smo_steps(Gram(kernel, X), y, 2, np.zeros(12), -y, 1e-7, 5000, by_hand=[(1, 0), (2, 4)]))
    assert [step.pair[:2] for step in steps[1:3]] == [(1, 0), (2, 4)] and steps[1].pair.move < 0
    assert all(step.pair for step in steps[1:]) and steps[-1].stop == "converged"
    assert intercepts(steps)[-1] == pytest.approx(reference.intercept_[0], abs=1e-5)
    exact = exact_optimum(kernel(X, X), steps[-1])
    assert exact.violation < 1e-13
    assert exact.beta[reference.support_] == pytest.approx(reference.dual_coef_[0], abs=1e-5)
