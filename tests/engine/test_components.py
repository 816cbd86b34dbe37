"""PCA against scikit-learn, its own theorems and Li Hang's example."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn import decomposition

from byhand.engine import PCA, InputError, surface
from byhand.engine.components import as_covariance, component_steps, correlation_of, eigenpairs

LI_HANG = [[1, 0.44, 0.29, 0.33], [0.44, 1, 0.35, 0.32], [0.29, 0.35, 1, 0.6], [0.33, 0.32, 0.6, 1]]
SOLVERS = pytest.mark.parametrize("solver", ["covariance_eigh", "full"])


def table(seed, n, d):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, d)) @ rng.normal(size=(d, d)) + rng.normal(size=d)


@pytest.mark.parametrize("seed", range(25))
def test_it_matches_scikit_learn(seed):
    n, d = [(8, 2), (200, 5), (6, 15), (40, 9), (300, 1)][seed % 5]
    most = min(n - 1, d)
    options = {
        "n_components": [most, 1, 0.8, max(most - 1, 1), None if n > d else most][seed // 5],
        "whiten": seed % 2 == 1,
        "svd_solver": ["auto", "full", "covariance_eigh"][seed % 3],
    }
    X, fresh = table(seed, n, d), table(seed + 100, 7, d)
    ours, theirs = PCA(**options).fit(X), decomposition.PCA(**options).fit(X)
    for name in ("components", "explained_variance", "explained_variance_ratio", "singular_values", "mean"):
        np.testing.assert_allclose(getattr(ours, name + "_"), getattr(theirs, name + "_"), rtol=1e-7, atol=1e-9)
    assert ours.noise_variance_ == pytest.approx(theirs.noise_variance_, abs=1e-9)
    scores = theirs.transform(fresh)
    np.testing.assert_allclose(ours.transform(fresh), scores, rtol=1e-6, atol=1e-8)
    np.testing.assert_allclose(ours.inverse_transform(scores), theirs.inverse_transform(scores), rtol=1e-6, atol=1e-8)


def test_no_plane_keeps_more_variance_or_rebuilds_better():
    X = table(0, 50, 5)
    model, centred = PCA(2).fit(X), X - X.mean(axis=0)
    error = np.square(X - model.inverse_transform(model.transform(X))).sum()
    assert error == pytest.approx(49 * PCA().fit(X).explained_variance_[2:].sum())
    rng = np.random.default_rng(1)
    for size in np.geomspace(1e-3, 10, 100):
        W = np.linalg.qr(model.components_.T + size * rng.normal(size=(5, 2))).Q
        assert (centred @ W).var(axis=0, ddof=1).sum() < model.explained_variance_.sum()
        assert np.square(centred - centred @ W @ W.T).sum() > error


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    arrays(float, st.tuples(st.integers(2, 6), st.integers(1, 6)), elements=st.integers(-3, 3)),
    st.sampled_from(["covariance_eigh", "full"]),
)
def test_all_components_are_a_rotation_to_uncorrelated_scores(X, solver):
    model = PCA(svd_solver=solver, ddof=0).fit(X)
    V, scores = model.components_, model.transform(X)
    np.testing.assert_allclose(V @ V.T, np.eye(len(V)), atol=1e-10)
    np.testing.assert_allclose(scores.T @ scores / len(X), np.diag(model.explained_variance_), atol=1e-10)
    np.testing.assert_allclose(model.inverse_transform(scores), X, atol=1e-10)
    assert np.count_nonzero(model.explained_variance_) == np.linalg.matrix_rank(X - X[0])


def test_li_hang_example_16_1():
    spectrum = eigenpairs(as_covariance(LI_HANG), "first")
    first, second, *_ = component_steps(spectrum)
    assert spectrum.values == pytest.approx([2.170165064769, 0.871005455141, 0.566179084177, 0.392650395913])
    assert spectrum.values[:2] == pytest.approx([2.17, 0.87], abs=0.002)
    assert first.direction == pytest.approx([0.46, 0.476, 0.523, 0.537], abs=0.007)
    assert second.direction == pytest.approx([0.574, 0.486, -0.476, -0.456], abs=0.007)
    assert [first.share, second.share] == pytest.approx([0.543, 0.218], abs=0.0005)
    assert second.cumulative == pytest.approx(0.761, abs=0.001)
    assert first.variance**0.5 * first.direction == pytest.approx([0.678, 0.701, 0.77, 0.791], abs=0.01)


@SOLVERS
def test_signs_and_ties_follow_their_rules(solver):
    slope = np.outer([-1, 0, 1], [0, 1, -2])
    assert PCA(1, svd_solver=solver).fit(slope).components_[0] * 5**0.5 == pytest.approx([0, -1, 2])
    assert PCA(1, svd_solver=solver, sign="first").fit(slope).components_[0] * 5**0.5 == pytest.approx([0, 1, -2])
    assert PCA(1, svd_solver=solver).fit([[0.1, 0.7], [0.7, 0.1]]).components_[0, 0] > 0
    angles = 0.3 + 2 * np.pi * np.arange(7) / 7
    ring = np.column_stack([np.zeros(7), np.cos(angles), np.sin(angles)])
    np.testing.assert_allclose(PCA(svd_solver=solver).fit(ring).components_, np.eye(3)[[1, 2, 0]], atol=1e-12)


@SOLVERS
def test_offsets_units_and_constant_columns_cost_no_digits(solver):
    X = np.round(table(2, 60, 3) * 64) / 64
    plain = PCA(svd_solver=solver).fit(X).explained_variance_
    far = PCA(svd_solver=solver, whiten=True).fit(np.column_stack([X + 1e9, np.full(60, 0.3)]))
    assert far.explained_variance_[:3] == pytest.approx(plain, rel=1e-9)
    assert far.explained_variance_[3] == 0
    assert np.abs(far.transform(np.column_stack([X + 1e9, np.full(60, 0.3)]))[:, 3]).max() < 1e-9
    mixed = PCA(svd_solver=solver).fit(X * [1e-3, 1e7, 1e-4]).explained_variance_
    assert mixed.prod() == pytest.approx(plain.prod(), rel=1e-4)  # both are the determinant
    assert PCA(0.9, svd_solver=solver).fit(np.full((5, 2), 0.1)).explained_variance_ratio_.tolist() == [0, 0]
    with pytest.raises(InputError, match="too large"):
        PCA(svd_solver=solver).fit(X * 1e200)


def test_the_surface_is_the_scores():
    model = PCA(whiten=True).fit(table(3, 20, 2))
    assert surface(model, [0, 1, 2], [5, 6])[1, 2] == pytest.approx(model.transform([[2, 6]])[0])


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([[1, 0, 0], [0, 1, 0]], "square, but this one is 2 × 3"),
        ([[1, 0.5], [0.4, 1]], "not symmetric: row 1, column 2"),
        ([[1, 0], [0, -2]], "row 2 has -2"),
        ([[1, 3], [3, 4]], "at most 2"),
        ([[0, 1e-6], [1e-6, 4]], "at most 0"),
        ([[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]], "eigenvalue -0.8"),
    ],
)
def test_a_matrix_that_no_table_has_is_refused(matrix, cause):
    with pytest.raises(InputError, match=cause):
        as_covariance(matrix)


def test_a_singular_matrix_is_taken():
    assert eigenpairs(as_covariance([[0.1, 0.3], [0.3, 0.9]])).values.tolist() == [pytest.approx(1), 0]
    assert correlation_of(np.array([[1.0, 4, 0], [4, 100, 0], [0, 0, 0]]))[0].tolist() == [1, 0.4, 0]


@pytest.mark.parametrize(
    ("model", "X", "cause"),
    [(PCA(3), np.eye(2), "at most 2"), (PCA(1.5), np.eye(2), "whole number"), (PCA(), [[1, 2]], "at least 2 rows")],
)
def test_what_cannot_be_fitted_is_named(model, X, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(X)
