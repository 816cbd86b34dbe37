import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn import discriminant_analysis as theirs

from byhand.data.datasets import datasets
from byhand.engine import InputError, surface
from byhand.engine import LinearDiscriminantAnalysis as Linear
from byhand.engine import QuadraticDiscriminantAnalysis as Quadratic
from byhand.engine.discriminant import criterion, fisher_steps

BOTH = pytest.mark.parametrize("kind", [Linear, Quadratic])


def sample(seed, d=None, K=None, least=12):
    rng = np.random.default_rng(seed)
    d, K = d or rng.integers(1, 7), K or rng.integers(2, 6)
    y = rng.permutation(np.repeat(np.arange(K), rng.integers(least, 3 * least, K)))
    shapes = np.eye(d) + 0.2 * rng.normal(size=(K, d, d)) / d**0.5
    return np.einsum("ni,nij->nj", rng.normal(size=(len(y), d)), shapes[y]) + rng.normal(size=(K, d))[y], y


def priors_for(seed, y):
    return np.random.default_rng(seed).dirichlet(np.full(y.max() + 1, 3)) if seed % 3 == 0 else None


def assert_same(ours, peer, X, *attributes):
    for method in ("predict_proba", "decision_function", "predict"):
        np.testing.assert_allclose(getattr(ours, method)(X), getattr(peer, method)(X), rtol=1e-7, atol=1e-8)
    for name in ("means_", "priors_", *attributes):
        np.testing.assert_allclose(getattr(ours, name), getattr(peer, name), rtol=1e-7, atol=1e-8)


@pytest.mark.parametrize("seed", range(25))
def test_lda_matches_scikit_learn(seed):
    X, y = sample(seed, d=60, least=3) if seed % 5 == 4 else sample(seed)
    if seed % 5 == 3:
        X = np.column_stack([X, X.sum(axis=1), np.ones(len(X))])
    options = {"priors": priors_for(seed, y), "n_components": 1 if seed % 4 == 0 else None}
    ours, peer = Linear(**options).fit(X, y), theirs.LinearDiscriminantAnalysis(**options).fit(X, y)
    assert_same(ours, peer, X, "coef_", "intercept_", "xbar_", "explained_variance_ratio_")
    mine, other = ours.transform(X), peer.transform(X)
    np.testing.assert_allclose(mine * np.sign((mine * other).sum(axis=0)), other, atol=1e-7)

    options = {"shrinkage": (seed + 1) / 25, "store_covariance": True}
    ours, peer = Linear(**options).fit(X, y), theirs.LinearDiscriminantAnalysis("lsqr", **options).fit(X, y)
    np.testing.assert_allclose(ours.predict_proba(X), peer.predict_proba(X), atol=1e-9)
    np.testing.assert_allclose(ours.covariance_, peer.covariance_, atol=1e-12)


@pytest.mark.parametrize("seed", range(25))
def test_qda_matches_scikit_learn(seed):
    X, y = sample(seed)
    options = {"priors": priors_for(seed, y), "reg_param": seed % 2 * seed / 25, "store_covariance": True}
    ours, peer = Quadratic(**options).fit(X, y), theirs.QuadraticDiscriminantAnalysis(**options).fit(X, y)
    assert_same(ours, peer, X, "covariance_", "scalings_")
    np.testing.assert_allclose(np.abs(ours.rotations_), np.abs(peer.rotations_), atol=1e-7)
    np.testing.assert_allclose(ours.predict_log_proba(X), peer.predict_log_proba(X), atol=1e-8)


@BOTH
def test_the_posterior_is_bayes_rule_on_unbiased_normals(kind):
    X, y = sample(1, d=2, K=3)
    own = [np.cov(X[y == k].T) for k in range(3)]
    pooled = sum((np.sum(y == k) - 1) * own[k] for k in range(3)) / (len(y) - 3)
    normals = [multivariate_normal(X[y == k].mean(axis=0), pooled if kind is Linear else own[k]) for k in range(3)]
    xs, ys = np.linspace(-2, 2, 4), np.linspace(-1, 3, 3)
    joint = np.dstack([np.mean(y == k) * normals[k].pdf(np.dstack(np.meshgrid(xs, ys))) for k in range(3)])
    np.testing.assert_allclose(surface(kind(ddof=1).fit(X, y), xs, ys), joint / joint.sum(axis=2, keepdims=True))


def test_no_direction_beats_fishers():
    X, y = sample(2, d=4, K=3)
    _means, within, between, best = Linear().steps(X, y)
    S_w, S_b = within.matrix, between.matrix
    np.testing.assert_allclose(S_w + S_b, len(X) * np.cov(X.T, bias=True))
    np.testing.assert_allclose(S_b @ best.W, S_w @ best.W * best.J, atol=1e-9)
    np.testing.assert_allclose(best.W.T @ S_w @ best.W / len(X), np.eye(2), atol=1e-12)
    tried = np.random.default_rng(0).normal(size=(20_000, 4))
    J = ((tried @ S_b) * tried).sum(axis=1) / ((tried @ S_w) * tried).sum(axis=1)
    assert 0.98 * best.J[0] < J.max() <= best.J[0]


@BOTH
@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(-9, 9), st.integers(0, 6))
def test_units_offsets_and_mixing_change_no_probability(kind, seed, unit, offset):
    X, y = sample(seed, d=3)
    moved = (X @ [[1, 1, 0], [0, 1, 2], [1, 0, 1]] + 10.0**offset) * [10.0**unit, 1, 10.0**-unit]
    np.testing.assert_allclose(kind().fit(moved, y).predict_proba(moved), kind().fit(X, y).predict_proba(X), atol=1e-7)


@pytest.mark.parametrize("seed", range(25))
def test_the_closed_form_is_scikit_learns_direction(seed):
    X, y = sample(seed, K=2)[:2]
    means, within, between, best, cut = fisher_steps(X, y)
    model = theirs.LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    np.testing.assert_allclose(best.w * len(X), model.coef_[0], rtol=1e-8)
    assert criterion(between, within, best.w[:, None])[0] == pytest.approx(best.J)
    assert list(Linear().steps(X, y))[-1].J[0] == pytest.approx(best.J * means.counts.prod() / len(X))
    assert np.array_equal(cut.z > cut.threshold, Linear(priors=[1, 1]).fit(X, y).predict(X))


def test_zhous_exercise_3_5():
    melons = datasets()["watermelon-measured"].load()
    X, y = melons[["density", "sugar"]].to_numpy(), np.arange(17) < 8
    means, within, _between, best = Linear().steps(X, y)
    np.testing.assert_allclose(means.means, [[0.49611111, 0.15422222], [0.57375, 0.27875]], atol=1e-8)
    good, poor = [[0.01669536, 0.01026121], [0.01026121, 0.01018564]], [[0.03791536, -0.00625815], [0, 0.01161969]]
    poor[1][0] = poor[0][1]
    np.testing.assert_allclose(Quadratic(ddof=1).fit(X, y).covariance_, [poor, good], atol=1e-8)
    np.testing.assert_allclose(within.matrix, 7 * np.array(good) + 8 * np.array(poor), atol=1e-7)
    np.testing.assert_allclose(Linear().fit(X, y).coef_[0] / -17, [-0.14650982, -0.73871557], atol=1e-8)
    np.testing.assert_allclose(best.W[:, 0] / np.linalg.norm(best.W), [0.19454125, 0.98089434], atol=1e-8)


@BOTH
def test_a_column_that_the_others_decide_changes_nothing(kind):
    X, y = sample(3, d=3)
    wider = np.column_stack([np.full(len(X), 0.1), X, X[:, 0] - 2 * X[:, 2]])
    model = kind().fit(wider, y)
    np.testing.assert_allclose(model.predict_proba(wider), kind().fit(X, y).predict_proba(X), atol=1e-9)
    assert model.rank_ == 3 if kind is Linear else model.columns_.tolist() == [1, 2, 3]


def test_shrinkage_keeps_a_direction_in_which_no_class_varies():
    X, y = sample(4, d=1, K=2)
    X = np.column_stack([X, 0.1 + 7.7 * y])
    assert Linear().fit(X, y).coef_[0, 1] == 0
    assert Linear(shrinkage=0.1).fit(X, y).score(X, y) == Quadratic(reg_param=0.01).fit(X, y).score(X, y) == 1


@pytest.mark.parametrize(
    ("model", "X", "y", "cause"),
    [
        (Linear(), [[1], [2]], "aa", "at least two classes"),
        (Quadratic(), [[1], [2]], "aa", "at least two classes"),
        (Linear(), [[1], [2]], "ab", "Every class has only one row"),
        (Linear(), [[0.1], [0.1], [0.1], [2]], "aaab", "all rows are the same"),
        (Quadratic(), [[1], [2], [4]], "aab", "“b” has only one row"),
        (Quadratic(), [[1, 0], [2, 5], [4, 1], [3, 3], [0, 1]], "aaabb", "“b” has 2 rows, too few"),
        (Quadratic(), [[1, 0], [2, 5], [4, 1], [3, 3], [1, 1], [2, 2]], "aaabbb", "class “b” is singular"),
        (Linear(priors=[1]), [[1], [2], [4]], "aab", "priors must be 2 numbers"),
        (Linear(priors=[2, -1]), [[1], [2], [4]], "aab", "priors must be 2 numbers"),
        (Linear(shrinkage="auto"), [[1], [2], [4]], "aab", "shrinkage must lie in"),
    ],
)
def test_a_refusal_names_its_cause(model, X, y, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(X, list(y))


def test_lda_takes_a_class_of_one_row():
    assert Linear(ddof=1).fit([[1], [2], [9]], list("aab")).predict([[0], [8]]).tolist() == ["a", "b"]
