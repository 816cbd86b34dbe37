import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn import naive_bayes as reference

from byhand.engine import InputError, surface
from byhand.engine.bayes import Bell, BernoulliNB, CategoricalNB, Frequencies, GaussianNB, MixedNB, MultinomialNB, Prior

seeds = pytest.mark.parametrize("seed", range(25))
LI_HANG_X = [list(row) for row in zip([1] * 5 + [2] * 5 + [3] * 5, "SMMSSSMMLLLMMLL", strict=True)]
LI_HANG_Y = [-1, -1, 1, 1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1, -1]


def sample(seed):
    rng = np.random.default_rng(seed)
    n, d, classes = rng.integers(60, 200), rng.integers(1, 8), rng.integers(2, 6)
    y = rng.integers(classes, size=n)
    numbers = rng.normal(rng.normal(size=(classes, d))[y], rng.uniform(0.3, 2, (classes, d))[y])
    counts = rng.binomial(3, rng.uniform(0.2, 0.7, (classes, d))[y])
    counts[:4] = np.arange(4)[:, None]  # scikit-learn counts a level that never occurs, and we do not
    return numbers, counts, y, rng.uniform(0.05, 3)


@seeds
def test_gaussian_matches_scikit_learn(seed):
    X, _, y, _ = sample(seed)
    ours, theirs = GaussianNB(1e-14).fit(X, y), reference.GaussianNB(var_smoothing=1e-14).fit(X, y)
    assert np.allclose(ours.theta_, theirs.theta_) and np.allclose(ours.var_, theirs.var_)
    assert np.allclose(ours.predict_log_proba(2 * X), theirs.predict_log_proba(2 * X), 1e-9, 1e-9)


@seeds
def test_count_models_match_scikit_learn(seed):
    _, X, y, alpha = sample(seed)
    for model in (MultinomialNB, BernoulliNB, CategoricalNB):
        theirs = getattr(reference, model.__name__)(alpha=alpha).fit(X, y)
        for table in [X] if model is CategoricalNB else [X, sparse.csr_array(X), sparse.coo_matrix(X)]:
            ours = model(alpha=alpha).fit(table, y)
            assert np.allclose(ours.feature_log_prob_, theirs.feature_log_prob_, 0, 1e-12)
            assert np.allclose(ours.predict_joint_log_proba(table), theirs.predict_joint_log_proba(X), 0, 1e-11)
            assert np.allclose(ours.predict_proba(table), theirs.predict_proba(X), 0, 1e-12)


@seeds
def test_mixed_is_the_product_of_the_two_references(seed):
    numbers, counts, y, alpha = sample(seed)
    words = pd.DataFrame(np.array(list("abcd"))[counts]).add_prefix("w")
    table = pd.DataFrame(numbers).join(words)
    gaussian = reference.GaussianNB(var_smoothing=1e-14).fit(numbers, y)
    categorical = reference.CategoricalNB(alpha=alpha).fit(counts, y)
    joint = gaussian.predict_joint_log_proba(numbers) + categorical.predict_joint_log_proba(counts)
    ours = MixedNB(alpha, var_smoothing=1e-14).fit(table, y)
    assert np.allclose(ours.predict_joint_log_proba(table), joint - categorical.class_log_prior_)
    assert np.allclose(ours.explain(table.iloc[3]).posteriors[:, -1], ours.predict_proba(table)[3])
    coded, d = np.hstack([numbers, counts]), numbers.shape[1]
    by_index = MixedNB(alpha, var_smoothing=1e-14, categorical=range(d, 2 * d)).fit(coded, y)
    assert np.allclose(by_index.log_factors(coded), ours.log_factors(table))


@pytest.mark.parametrize(
    ("alpha", "prior", "joint"), [(0, [6 / 15, 9 / 15], [1 / 15, 1 / 45]), (1, [7 / 17, 10 / 17], [28 / 459, 5 / 153])]
)
def test_li_hang_examples_4_1_and_4_2(alpha, prior, joint):
    model = CategoricalNB(alpha, smooth_prior=True).fit(LI_HANG_X, LI_HANG_Y)
    assert model.class_prior_ == pytest.approx(prior)
    assert np.exp(model.predict_joint_log_proba([[2, "S"]])[0]) == pytest.approx(joint)
    assert model.predict([[2, "S"]]) == [-1]


def test_the_prior_is_not_smoothed_by_default():
    assert CategoricalNB().fit(LI_HANG_X, LI_HANG_Y).predict_proba([[2, "S"]])[0, 0] == pytest.approx(0.64)


def test_steps_are_the_prior_and_then_each_column():
    assert [type(step) for step in MixedNB().steps(LI_HANG_X, LI_HANG_Y)] == [Prior, Bell, Frequencies]


@pytest.mark.parametrize("constant", [5, 0.1, 1e12 / 3])
def test_a_constant_feature_is_ignored(constant):
    model = GaussianNB().fit([[x, constant] for x in (0, 2, 4, 6)], [0, 0, 1, 1])
    assert model.predict_proba([[2.5, v] for v in (constant, 6, -1e9)])[:, 0] == pytest.approx(0.880797, abs=1e-6)
    flat = GaussianNB().fit([[1, constant]] * 4, [0, 0, 0, 1])
    assert flat.predict_proba([[7, 7]])[0] == pytest.approx([0.75, 0.25])


@pytest.mark.parametrize("unseen", ["c", None, 3.5])
def test_an_unseen_category_is_left_out(unseen):
    model = CategoricalNB().fit([["a"], ["a"], ["b"]], [0, 0, 1])
    assert model.predict_proba([[unseen]])[0] == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize("model", [MultinomialNB, BernoulliNB, CategoricalNB])
def test_without_smoothing_a_zero_vetoes_its_class_and_two_zeros_leave_the_prior(model):
    fitted = model(alpha=0).fit([[1, 0], [1, 0], [0, 1]], [0, 0, 1])
    assert np.allclose(fitted.predict_proba([[1, 0], [0, 1], [1, 1]]), [[1, 0], [0, 1], [2 / 3, 1 / 3]])


def test_a_long_document_does_not_underflow():
    model = MultinomialNB().fit([[3, 1], [1, 3]], [0, 1])
    assert model.predict_proba([[5001, 5000]])[0] == pytest.approx([2 / 3, 1 / 3])


def test_a_sparse_table_is_never_made_dense():
    X = sparse.eye_array(200_000, format="csr")  # 320 GB if dense
    y = np.arange(200_000) % 2
    assert MultinomialNB().fit(X, y).score(X, y) == BernoulliNB().fit(X, y).score(X, y) == 1


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 999), st.integers(-200, 200), st.floats(-1e6, 1e6))
def test_units_and_offsets_change_nothing(seed, power, offset):
    X, _, y, _ = sample(seed)
    moved = X.copy()
    moved[:, 0] = (X[:, 0] + offset) * 10.0**power
    assert np.allclose(
        GaussianNB().fit(moved, y).predict_proba(moved), GaussianNB().fit(X, y).predict_proba(X), 0, 1e-6
    )


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 999), st.sampled_from([0, 0.5]))
def test_factors_add_up_and_the_surface_is_pointwise(seed, alpha):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(3, size=(7, 2)), rng.integers(3, size=7)
    xs, ys = np.arange(5.0), np.arange(3.0)
    grid = np.column_stack([np.tile(xs, 3), np.repeat(ys, 5)])
    for model in (GaussianNB(), MultinomialNB(alpha), BernoulliNB(alpha), CategoricalNB(alpha)):
        shares = model.fit(X, y).predict_proba(grid)
        assert np.allclose(shares.sum(axis=1), 1)
        assert np.allclose(
            model.log_factors(grid).sum(axis=2) + model.class_log_prior_, model.predict_joint_log_proba(grid)
        )
        assert np.allclose(surface(model, xs, ys).reshape(15, -1), shares, 0, 1e-6)


@pytest.mark.parametrize(
    ("model", "X", "cause"),
    [
        (GaussianNB(), [["a"], ["b"]], "numbers only"),
        (GaussianNB(0), [[0], [1]], "var_smoothing"),
        (MultinomialNB(), [[-1], [1]], "negative"),
        (MultinomialNB(), sparse.csr_array([[np.nan], [1]]), "missing"),
        (BernoulliNB(np.inf), [[0], [1]], "finite"),
        (CategoricalNB(-1), [[0], [1]], "alpha"),
        (CategoricalNB(), [["a"], [None]], "row 1, column 0"),
        (CategoricalNB(), [["a", "b"], ["c"]], "rows and columns"),
        (MixedNB(), [["a", 1], ["b", np.nan]], "row 1, column 1"),
        (MixedNB(categorical=[3]), [[0], [1]], "categorical"),
    ],
)
def test_bad_input_names_its_cause(model, X, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(X, [0, 1])
