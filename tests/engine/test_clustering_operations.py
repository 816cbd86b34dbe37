"""Each named operation beneath the clustering loops, against the plain equivalent that its docstring gives."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special, stats
from scipy.spatial.distance import cdist
from sklearn import mixture

from byhand.engine.clustering import GaussianMixture
from byhand.engine.clustering.agglomerative import LINKAGES, agglomerative_steps, linkage_distance
from byhand.engine.clustering.em import bayes_rule
from byhand.engine.clustering.gaussians import COVARIANCE_TYPES, Mixture, log_normals
from byhand.engine.clustering.hmm import random_chain, row_shares
from byhand.engine.clustering.linkage import Clusters
from byhand.engine.clustering.lloyd import LloydStep, can_reseed, reseed
from byhand.engine.clustering.nearest import Cloud
from byhand.engine.clustering.recursion import unroll
from byhand.engine.clustering.seeding import draw
from byhand.engine.clustering.trellis import first_largest, forward_backward, log_sum, viterbi, xi
from byhand.engine.scikit import NotFittedError

seeded = settings(derandomize=True, deadline=None, max_examples=40)
rngs = st.integers(0, 9999).map(np.random.default_rng)


@seeded
@given(rngs, st.sampled_from([0, 1e9]))
def test_a_cloud_gives_the_plain_distances_labels_and_means(rng, offset):
    X, centers = (rng.integers(5, size=(n, 3)) + float(offset) for n in (30, 6))  # whole numbers, so many exact ties
    points, plain = Cloud(X), cdist(centers, X, "sqeuclidean")
    assert np.array_equal(points.squared_distances(centers), plain)
    assert np.array_equal(points.nearest(centers), plain.argmin(axis=0))
    assert points.mean_variance() == pytest.approx((X - offset).var(axis=0).mean())
    labels = rng.integers(rng.integers(4, 7), size=30)
    clusters = points.clusters(labels, 6)
    means = [X[labels == k].mean(axis=0) if k in labels else centers[k] for k in range(6)]
    assert np.allclose(clusters.means(if_empty=centers), means, 1e-15, 1e-14)
    assert clusters.any_empty == (len(set(labels)) < 6)


def test_rows_are_drawn_in_proportion_to_their_weights():
    weights = np.array([0, 1, 0, 3, 6, 0.0])
    shares = np.bincount(draw(weights, 20_000, np.random.default_rng(0)), minlength=6) / 20_000
    assert shares == pytest.approx(weights / 10, abs=0.01) and not shares[weights == 0].any()


def test_empty_clusters_take_the_farthest_rows_but_no_clusters_last():
    X, centers = np.array([[0.0], [1], [3], [50], [70]]), np.array([[0.0], [40], [-5], [-6]])
    step = LloydStep("assign", 1, X, centers, np.array([0, 0, 0, 1, 1]))
    moved, labels = reseed(step)
    assert can_reseed(step) and moved.ravel().tolist() == [0, 40, 70, 3] and labels.tolist() == [0, 0, 3, 1, 2]
    assert not can_reseed(LloydStep("assign", 1, X[[0, 0, 3]], centers, np.array([0, 0, 1])))


@seeded
@given(rngs, st.sampled_from(LINKAGES), st.sampled_from(["euclidean", "manhattan", "precomputed"]))
def test_the_closest_pair_is_the_least_over_all_pairs(rng, linkage, metric):
    X = rng.normal(size=(9, 2)).round(rng.choice([0, 9]))
    metric = "euclidean" if linkage == "ward" else metric
    D = cdist(X, X, "cityblock" if metric == "manhattan" else "euclidean")
    clusters = Clusters(D if metric == "precomputed" else X, linkage, metric)
    members = {row: [row] for row in range(9)}
    for new in range(9, 17):
        least = min(linkage_distance(D, a, b, linkage) for a, b in combinations(members.values(), 2))
        A, B, distance = clusters.closest_pair()
        assert A < B and clusters.closest_pair() == (A, B, distance)  # asking changes nothing
        assert [least, linkage_distance(D, members[A], members[B], linkage)] == pytest.approx([distance] * 2, abs=1e-7)
        clusters.merge(A, B, into=new)
        members[new] = members.pop(A) + members.pop(B)


class PlainClusters:
    """Compares all pairs after each merge."""

    def __init__(self, X, linkage):
        self.n_rows, self.D, self.linkage = len(X), cdist(X, X), linkage
        self.members = {row: [row] for row in range(len(X))}

    def closest_pair(self):
        pairs = combinations(self.members.items(), 2)
        distance, A, B = min((linkage_distance(self.D, a, b, self.linkage), A, B) for (A, a), (B, b) in pairs)
        return A, B, distance

    def merge(self, A, B, into):
        self.members[into] = self.members.pop(A) + self.members.pop(B)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_loop_makes_the_same_merges_over_plain_clusters(linkage):
    X = np.random.default_rng(0).normal(size=(25, 3))
    fast, plain = Clusters(X, linkage, "euclidean"), PlainClusters(X, linkage)
    assert np.allclose(list(agglomerative_steps(fast)), list(agglomerative_steps(plain)))


@seeded
@given(rngs, st.sampled_from(["full", "diag"]))
def test_a_mixtures_moments_and_densities_are_numpys_and_scipys(rng, kind):
    X, gamma = rng.normal(size=(20, 3)), rng.random((3, 20)) * [[1], [1], [0]]
    model, N, before = Mixture(X, kind), gamma.sum(axis=1), rng.normal(size=(3, 3))
    mu = model.weighted_means(gamma, N, if_empty=before)
    Sigma = model.weighted_covariances(gamma, N, mu)
    assert np.array_equal(mu[2], before[2]) and not Sigma[2].any()
    for k, logs in enumerate(log_normals(X.T, mu[:2], Sigma[:2])):
        plain = np.cov(X.T, aweights=gamma[k], bias=True)
        assert mu[k] == pytest.approx(np.average(X, axis=0, weights=gamma[k]))
        assert Sigma[k] == pytest.approx(plain if kind == "full" else plain.diagonal())
        assert logs == pytest.approx(stats.multivariate_normal.logpdf(X, mu[k], Sigma[k]))


@seeded
@given(rngs, st.sampled_from([0, -5000]))
def test_sums_in_logs_are_scipys(rng, offset):
    logs = rng.integers(4, size=(4, 9)) + float(offset)
    logs[1, :3] = -np.inf
    gamma, log_p = bayes_rule(logs)
    assert gamma == pytest.approx(special.softmax(logs, axis=0))
    assert log_p == pytest.approx(special.logsumexp(logs, axis=0)) and log_sum(logs) == pytest.approx(log_p)
    assert np.array_equal(first_largest(logs), logs.argmax(axis=0))


@seeded
@given(
    rngs, st.sampled_from([1, 3, 11]), st.sampled_from([0, 7, 8, 9, 150]), st.sampled_from([special.logsumexp, np.max])
)
def test_unroll_is_the_plain_loop(rng, states, length, combine):
    def step(v, move):
        return combine(v[:, None] + move, axis=0)

    moves, o, v = rng.normal(size=(states, states, 3)), rng.integers(3, size=length), [rng.normal(size=states)]
    for symbol in o:
        v.append(step(v[-1], moves[:, :, symbol]))
    assert unroll(step, v[0], moves, o) == pytest.approx(np.transpose(v))


@seeded
@given(rngs, st.sampled_from([1, 2, 40]))
def test_the_passes_are_the_books_without_logs(rng, T):
    (pi, A, B), o = (chain := random_chain(3, 4, rng)), rng.integers(4, size=T)
    alpha, delta, beta = [pi * B[:, o[0]]], [pi * B[:, o[0]]], [np.ones(3)]
    for t in range(1, T):
        alpha.append(alpha[-1] @ A * B[:, o[t]])
        delta.append((delta[-1][:, None] * A).max(axis=0) * B[:, o[t]])
        beta.insert(0, A @ (B[:, o[-t]] * beta[0]))
    trellis, found = forward_backward(chain, o), viterbi(chain, o)
    for logs, plain in ((trellis.log_alpha, alpha), (trellis.log_beta, beta), (found.log_delta, delta)):
        assert pytest.approx(np.log(plain)) == logs.T
    for t, xi_t in enumerate(np.moveaxis(xi(chain, o, trellis), 2, 0)):
        assert xi_t == pytest.approx(alpha[t][:, None] * A * B[:, o[t + 1]] * beta[t + 1] / alpha[-1].sum())


def test_a_state_that_is_never_visited_keeps_its_row():
    assert row_shares(np.array([[1.0, 3], [0, 0]]), np.full((2, 2), 0.5)).tolist() == [[0.25, 0.75], [0.5, 0.5]]


@pytest.mark.parametrize("kind", COVARIANCE_TYPES)
@pytest.mark.parametrize("d", [1, 2, 4])
def test_precisions_match_scikit_learn_and_can_start_a_fit(kind, d):
    rng = np.random.default_rng(d)
    X = rng.normal(rng.normal(0, 4, (3, d))[np.arange(150) % 3]) @ rng.normal(size=(d, d))
    first = GaussianMixture(3, covariance_type=kind, max_iter=1, random_state=0).fit(X)
    start = {"weights_init": first.weights_, "means_init": first.means_, "precisions_init": first.precisions_}
    ours = GaussianMixture(3, covariance_type=kind, reg_covar=0, **start).fit(X)
    theirs = mixture.GaussianMixture(3, covariance_type=kind, reg_covar=0, **start).fit(X)
    assert ours.precisions_ == pytest.approx(theirs.precisions_)
    assert ours.precisions_cholesky_ == pytest.approx(theirs.precisions_cholesky_)


def test_precisions_follow_the_units_and_need_a_fit():
    X, units = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.8], [0.8, 1]], 50), np.array([1e-12, 1e12])
    plain, scaled = GaussianMixture().fit(X), GaussianMixture().fit(X * units)
    assert scaled.precisions_ * np.outer(units, units) == pytest.approx(plain.precisions_)
    with pytest.raises(NotFittedError):
        _ = GaussianMixture().precisions_
