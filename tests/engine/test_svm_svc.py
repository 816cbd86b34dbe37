import tracemalloc
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import datasets, svm
from sklearn.metrics.pairwise import pairwise_kernels

from byhand.engine import InputError, surface
from byhand.engine.svm import SVC, CrammerSingerSVC, InseparableError, Kernel

KERNELS = ["linear", "poly", "rbf"]


def blobs(seed, classes=2, d=2, n=60):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % classes
    return rng.normal(size=(classes, d))[y] + 0.8 * rng.normal(size=(n, d)), y


def assert_kkt(model, X, y, tol):
    """Checked from the public attributes alone."""
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    margins = (2 * y - 1) * model.decision_function(X)
    assert alpha.max() <= model.C
    assert abs(model.dual_coef_.sum()) <= 1e-9 * alpha.sum()
    assert (margins[alpha < model.C] >= 1 - tol).all()
    assert (margins[alpha > 0] <= 1 + tol).all()


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("seed", range(27))
def test_matches_scikit_learn_and_meets_kkt(kernel, seed):
    X, y = blobs(seed, classes=(2, 2, 3, 4)[seed % 4], d=2 + seed % 3)
    gamma = ("scale", "auto", 0.3)[seed // 9]
    parameters = {"kernel": kernel, "C": 10.0 ** (seed % 3 - 1), "gamma": gamma, "degree": 2 + seed % 2, "coef0": 1}
    parameters |= {"tol": 1e-8, "decision_function_shape": ("ovr", "ovo")[seed // 4 % 2]}
    ours, theirs = SVC(**parameters).fit(X, y), svm.SVC(**parameters).fit(X, y)
    assert ours.converged_
    assert_array_equal(ours.support_, theirs.support_)
    assert_array_equal(ours.n_support_, theirs.n_support_)
    assert_array_equal(ours.predict(X), theirs.predict(X))
    # LIBSVM keeps its kernel values in single precision.
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), rtol=1e-3, atol=1e-3)
    assert_allclose(ours.dual_coef_, theirs.dual_coef_, atol=1e-3 * ours.C)
    assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-3)
    if kernel == "linear":
        assert_allclose(ours.coef_, theirs.coef_, atol=1e-3)
    if y.max() == 1:
        assert_kkt(ours, X, y, 1e-7)


def test_defaults_are_scikit_learns():
    assert SVC().get_params().items() <= svm.SVC().get_params().items()


@pytest.mark.parametrize("C", [np.inf, 1, 0.25])
def test_li_hang_example_7_1(C):
    model = SVC(C=C, kernel="linear")
    *_, last = model.steps([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert_allclose(last.alpha, [0.25, 0, 0.25])
    assert_allclose([*model.coef_[0], *model.intercept_], [0.5, 0.5, -2])
    assert_allclose(last.margins, [1, 1.5, 1])
    assert_allclose([last.dual, last.primal], 0.25)


def test_with_no_free_support_vector_b_is_the_midpoint():
    model = SVC(C=0.01, kernel="linear").fit([[0], [1], [3], [4]], [0, 0, 1, 1])
    (machine,) = model.machines_
    assert_allclose([*model.coef_[0], *model.intercept_], [0.06, -0.12])
    assert_allclose(np.array(machine.solution.b_range) - machine.w @ machine.centre, [-1, 0.76])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=2, max_size=24),
    st.sampled_from(KERNELS),
    st.sampled_from([0.01, 1, 1000]),
)
def test_the_dual_rises_to_meet_the_primal_even_with_ties(points, kernel, C):
    X, y = np.array(points, dtype=float), np.arange(len(points)) % 2
    model = SVC(C=C, kernel=kernel, gamma=0.5, coef0=1, tol=1e-7)
    steps = list(model.steps(X, y))
    slack = 1e-8 * steps[-1].dual
    assert all(b.dual >= a.dual - slack for a, b in pairwise(steps))
    assert all(step.primal >= steps[-1].dual - slack for step in steps)
    assert steps[-1].primal - steps[-1].dual <= 1e-6 * C * len(y)
    assert_kkt(model, X, y, 1e-6)


def test_a_pair_step_changes_its_own_two_multipliers_alone():
    steps = list(SVC(kernel="linear", C=10).steps(*blobs(1)))
    assert not steps[0].alpha.any() and any(step.pair is None for step in steps[1:])
    for before, step in pairwise(steps):
        if pair := step.pair:
            change = np.zeros(len(step.beta))
            change[[pair.i, pair.j]] = pair.move, -pair.move
            assert_allclose(step.beta - before.beta, change, atol=1e-10)
            assert pair.move == min(pair.slope / pair.curvature, pair.room)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("classes", [2, 3])
def test_the_surface_equals_the_pointwise_call(kernel, classes):
    X, y = blobs(2, classes)
    model, xs, ys = SVC(kernel=kernel, coef0=classes - 2).fit(X + 3, y), np.linspace(0, 6, 7), np.linspace(1, 40, 5)
    pointwise = np.array([model.decision_function([[x, y] for x in xs]) for y in ys])
    assert_allclose(surface(model, xs, ys), pointwise, rtol=1e-9, atol=1e-9)


@pytest.mark.parametrize("degree", [1, 2, 5])
@pytest.mark.parametrize("coef0", [0, 2])
def test_a_polynomial_kernel_is_an_inner_product_of_features(degree, coef0):
    X, kernel = blobs(3)[0], Kernel("poly", 0.7, degree, coef0)
    expected = pairwise_kernels(X, metric="poly", gamma=0.7, degree=degree, coef0=coef0)
    assert_allclose(kernel(X, X), expected, atol=1e-9)
    assert_allclose(kernel.lift(X) @ kernel.lift(X).T, expected, atol=1e-9)


def test_the_rbf_series_converges_to_the_kernel():
    u, v = np.array([1.0, 0.5]), np.array([-0.5, 2.0])
    assert Kernel("rbf", 0.8).series(u, v, 30).sum() == pytest.approx(np.exp(-0.8 * 4.5))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_an_offset_changes_nothing(kernel):
    X, y = blobs(4)
    near, far = (SVC(kernel=kernel, gamma=1, tol=1e-8).fit(X + shift, y) for shift in (0, 1.7e9))
    assert_allclose(far.decision_function(X + 1.7e9), near.decision_function(X), atol=1e-4)


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
def test_a_hard_margin_is_blind_to_a_common_unit(unit):
    model = SVC(C=np.inf, kernel="linear").fit(np.array([[3, 3], [4, 3], [1, 1]]) * unit, [1, 1, -1])
    assert_allclose(model.coef_[0] * unit, [0.5, 0.5])


@pytest.mark.parametrize(
    "X, y, kernel",
    [
        (*datasets.make_moons(500, noise=0.3, random_state=0), "linear"),
        ([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1], "linear"),
        ([[0], [1], [1], [2]], [0, 0, 1, 1], "linear"),
        ([[0], [1], [1], [2]], [0, 0, 1, 1], "rbf"),
        ([[5], [5]], [0, 1], "poly"),
    ],
)
def test_a_hard_margin_on_inseparable_data_says_so_at_once(X, y, kernel):
    taken = []
    with pytest.raises(InseparableError, match="finite C"):
        taken.extend(SVC(C=np.inf, kernel=kernel).steps(X, y))
    assert len(taken) < 100


def test_a_large_c_on_unscaled_columns_converges_or_says_why_not():
    X, y = datasets.make_moons(300, noise=0.3, random_state=0)
    model = SVC(C=1000, kernel="linear").fit(X * [1000, 1], y)
    assert model.converged_ and model.n_iter_[0] < 3000
    assert_kkt(model, X * [1000, 1], y, 2e-3)
    assert SVC(C=1000, kernel="linear").fit(X * 1e12, y).stop_ == "rounding"
    capped = SVC(max_iter=5).fit(X, y)
    assert (capped.stop_, capped.converged_, capped.n_iter_[0]) == ("cap", False, 5)


def test_5000_rows_need_no_square_matrix():
    X, y = datasets.make_moons(5000, noise=0.25, random_state=0)
    SVC().fit(X[:9], y[:9])  # loads SciPy's modules
    tracemalloc.start()
    accuracy = SVC().fit(X, y).score(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert accuracy > 0.9 and peak < 5000**2 * 8 / 6


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_large_table_is_solved_in_working_sets_to_the_same_optimum(kernel):
    X, y = blobs(6, d=100, n=1200)
    X[:, 3:] = 0.1 * np.random.default_rng(0).normal(size=(1200, 97))
    model = SVC(kernel=kernel, coef0=1, tol=1e-6)
    steps = list(model.steps(X, y))
    assert len(steps) < steps[-1].number / 10 and all(b.dual > a.dual for a, b in pairwise(steps))
    assert_kkt(model, X, y, 1e-6)
    theirs = svm.SVC(kernel=kernel, coef0=1, tol=1e-6).fit(X, y)
    assert_allclose(model.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert SVC(kernel=kernel, max_iter=9).fit(X, y).stop_ == "cap"
    with pytest.raises(InseparableError):
        SVC(kernel=kernel, C=np.inf).fit(np.vstack([X, X]), np.append(y, 1 - y))


def test_takes_frames_and_text_labels():
    X, y = blobs(5, 3)
    names = np.array(["c", "a", "b"])
    model = SVC().fit(pd.DataFrame(X), pd.Series(names[y]))
    assert np.mean(model.predict(X.tolist()) == names[y]) == svm.SVC().fit(X, names[y]).score(X, names[y])


@pytest.mark.parametrize(
    "parameters",
    [{"C": 0}, {"kernel": "cubic"}, {"gamma": -1}, {"gamma": "big"}, {"degree": 1.5}, {"coef0": -1}, {"tol": 0}],
)
def test_bad_parameters_are_named(parameters):
    with pytest.raises(InputError, match=next(iter(parameters))):
        SVC(**parameters).fit(*blobs(0))


def test_an_overflowing_kernel_is_refused():
    with pytest.raises(InputError, match="overflow"):
        SVC(kernel="poly", degree=20, gamma=1).fit([[1e12], [2e12]], [0, 1])


@pytest.mark.parametrize("seed", range(25))
def test_crammer_singer_matches_liblinear(seed):
    (X, y), C = blobs(seed, classes=3 + seed % 3, d=2 + seed % 2), 10.0 ** (seed % 4 - 2)
    ours = CrammerSingerSVC(C=C, tol=1e-7)
    *_, last = ours.steps(X, y)
    theirs = svm.LinearSVC(C=C, multi_class="crammer_singer", tol=1e-7, max_iter=10**6, random_state=0).fit(X, y)
    scores, own = theirs.decision_function(X), np.eye(y.max() + 1)[y]
    penalty = (np.sum(theirs.coef_**2) + np.sum(theirs.intercept_**2)) / 2
    objective = penalty + C * np.sum((scores + 1 - own).max(axis=1) - scores[own > 0])
    assert ours.converged_
    assert last.dual <= objective and last.primal <= objective * (1 + 1e-7)
    assert_allclose(ours.decision_function(X), scores, atol=2e-3)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("C", "rare"), [(0.1, 1000), (10, 600), (1, 3)])
def test_many_rows_start_from_a_sample_and_reach_the_same_optimum(kernel, C, rare):
    rng = np.random.default_rng(rare)
    y = (np.arange(2100) < rare).astype(int)
    X = rng.normal(size=(2100, 2)) + 2 * y[:, None]
    model = SVC(C, kernel, coef0=1, tol=1e-6)
    first, *_ = model.steps(X, y)
    assert abs(first.beta.sum()) < 1e-9 and (rare < 10 or first.alpha.max() == C)
    assert_kkt(model, X, y, 1e-6)
    theirs = svm.SVC(C=C, kernel=kernel, coef0=1, tol=1e-6).fit(X, y)
    assert_allclose(model.decision_function(X), theirs.decision_function(X), atol=1e-2, rtol=1e-3)
