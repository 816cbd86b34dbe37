import tracemalloc
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn import cluster, decomposition, metrics

from byhand.engine import InputError, surface
from byhand.engine.clustering import KMeans, adjusted_rand_score, gap_statistic, silhouette_samples, silhouette_score
from byhand.engine.clustering.kmeans import LloydStep
from byhand.engine.clustering.scores import Gap, elbow
from byhand.engine.clustering.seeding import Seed

BOOK = [[0, 2], [0, 0], [1, 0], [5, 0], [5, 2]]


def blobs(seed, n=120):
    rng = np.random.default_rng(seed)
    k, d = 2 + seed % 5, 1 + seed % 4
    return rng.normal(rng.normal(0, 3, (k, d))[np.arange(n) % k]), k


@pytest.mark.parametrize("seed", range(30))
def test_matches_scikit_learn_from_the_same_start(seed):
    X, k = blobs(seed)
    init = X[np.random.default_rng(seed).choice(len(X), k, replace=False)]
    if seed % 3 == 0:
        init[-1] += 100  # an emptied cluster
    given = {"init": init, "tol": (0, 1e-4, 1e-2)[seed // 3 % 3], "max_iter": 2 if seed % 7 == 0 else 300}
    ours, theirs = KMeans(k, **given).fit(X), cluster.KMeans(k, **given).fit(X)
    assert ours.cluster_centers_ == pytest.approx(theirs.cluster_centers_)
    assert (ours.labels_ == theirs.labels_).all() and (ours.predict(X + 1) == theirs.predict(X + 1)).all()
    assert (ours.inertia_, ours.score(X + 1)) == pytest.approx((theirs.inertia_, theirs.score(X + 1)))
    assert ours.n_iter_ == theirs.n_iter_


@settings(derandomize=True, deadline=None, max_examples=60)
@given(arrays(float, (9, 2), elements=st.integers(-30, 30).map(lambda v: v / 10)), st.integers(1, 6), st.integers(0, 9))
def test_inertia_never_rises(X, k, seed):
    init = np.random.default_rng(seed).normal(0, 4, (k, 2))
    steps = [step for step in KMeans(k, init=init, tol=0).steps(X) if isinstance(step, LloydStep)]
    assert all(after.inertia <= before.inertia + 1e-12 for before, after in pairwise(steps))
    assert steps[-1].stop == "labels"


def test_li_hang_14_2():
    model = KMeans(2, init=BOOK[:2]).fit(BOOK)
    assert model.labels_.tolist() == [0, 1, 1, 1, 0] and model.cluster_centers_.tolist() == [[2.5, 2], [2, 0]]
    assert model.inertia_ == 26.5
    assert KMeans(2, n_init=10, random_state=0).fit(pd.DataFrame(BOOK)).inertia_ == pytest.approx(16 / 3)


@pytest.mark.parametrize("init", ["k-means++", "random"])
@pytest.mark.parametrize("values", [(0, 1), (0.1, 0.7), (1e12 + 0.1, 1e12 + 0.7)])
def test_more_clusters_than_distinct_points(init, values):
    model = KMeans(3, init=init, random_state=0).fit(np.repeat(values, [3, 2])[:, None])
    assert model.n_distinct_clusters_ == 2 and model.stop_ == "labels" and np.isfinite(model.cluster_centers_).all()
    assert model.inertia_ < 1e-20


def test_each_stopping_rule_can_fire():
    X = np.random.default_rng(0).random((400, 2))
    rules = {"labels": {}, "centers": {"tol": 0.1}, "inertia": {"inertia_tol": 0.1}, "max_iter": {"max_iter": 2}}
    for rule, options in rules.items():
        assert KMeans(6, init=X[:6], **{"tol": 0} | options).fit(X).stop_ == rule


def test_offsets_units_and_a_wild_row_change_nothing():
    X, k = blobs(3)
    labels = KMeans(k, init=X[:k]).fit(X).labels_
    for moved in (X + 1e9, X * 1e-12, X * 1e12):
        assert (KMeans(k, init=moved[:k]).fit(moved).labels_ == labels).all()
    wild = np.vstack([np.full(X.shape[1], 1e9), X])
    assert (KMeans(k + 1, init=wild[: k + 1], tol=0).fit(wild).labels_[1:] == labels + 1).all()


def test_a_tie_goes_to_the_first_centre():
    steps = list(KMeans(2, init=[[0.1], [0.7]]).steps([[0.1], [0.4], [0.7]]))
    assert steps[1].labels.tolist() == [0, 0, 1]


def test_plus_plus_draws_by_squared_distance():
    X, drawn = np.array([[0.0], [1], [3]]), []
    for seed in range(900):
        steps = KMeans(2, n_local_trials=1, random_state=seed).steps(X)
        first, second = next(steps), next(steps)
        assert isinstance(second, Seed) and second.weights == pytest.approx((X[:, 0] - X[first.row]) ** 2)
        drawn += [second.row] if first.row == 0 else []
    assert np.mean(np.equal(drawn, 2)) == pytest.approx(0.9, abs=0.05)


def test_the_surface_is_the_pointwise_prediction():
    model, xs, ys = KMeans(5, random_state=0).fit(blobs(1)[0]), np.linspace(-5, 5, 30), np.linspace(-4, 6, 20)
    assert (surface(model, xs, ys).ravel() == model.predict([[x, y] for y in ys for x in xs])).all()


@pytest.mark.parametrize(
    "options", [{"n_clusters": 6}, {"n_clusters": 0}, {"init": "best"}, {"init": [[1]]}, {"random_state": -1}]
)
def test_bad_parameters_are_refused(options):
    with pytest.raises(InputError):
        KMeans(**{"n_clusters": 2} | options).fit(BOOK)


@pytest.mark.parametrize("seed", range(25))
def test_scores_match_scikit_learn(seed):
    X, k = blobs(seed, 700 if seed == 0 else 40)
    first, second = np.random.default_rng(seed).integers(k + seed, size=(2, len(X)))
    assert silhouette_samples(X, first) == pytest.approx(metrics.silhouette_samples(X, first), abs=1e-7)
    assert adjusted_rand_score(first, second) == pytest.approx(metrics.adjusted_rand_score(first, second))
    assert adjusted_rand_score(first, [f"c{label}" for label in first]) == 1


def test_the_silhouette_of_three_points():
    assert silhouette_samples([[0], [1], [5]], [0, 0, 1]) == pytest.approx([0.8, 0.75, 0])
    for labels in ([0, 0, 0], [0, 1, 2]):
        with pytest.raises(InputError, match="undefined"):
            silhouette_score([[0], [1], [5]], labels)


def test_the_silhouette_holds_no_square_matrix():
    X, _ = blobs(1, 3000)
    silhouette_score(X[:9], np.arange(9) % 3)
    tracemalloc.start()
    silhouette_score(X, np.arange(3000) % 3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * 3000**2 / 10


@pytest.mark.parametrize("k", [1, 3, 4])
def test_the_gap_statistic_counts_clusters(k):
    rng, angles = np.random.default_rng(k), 2 * np.pi * (np.arange(150) % k) / k
    X = rng.normal(5 * np.column_stack([np.cos(angles), np.sin(angles)])) if k > 1 else rng.random((150, 2))
    inertias = [KMeans(count, n_init=3, random_state=0).fit(X).inertia_ for count in range(1, 7)]
    assert gap_statistic(X, inertias).best == k
    assert k == 1 or elbow(inertias) == k


@pytest.mark.parametrize("seed", range(25))
def test_the_gap_is_tibshiranis_as_made_with_scikit_learn(seed):
    rng, n, d = np.random.default_rng(seed), 60 + 4 * seed, 1 + seed % 4
    X = (rng.normal(size=(n, d)) + 4 * rng.integers(2, size=(n, 1))) @ rng.normal(size=(d, d)) + 100

    def inertias(points):
        return [cluster.KMeans(k, n_init=2, random_state=0).fit(points).inertia_ for k in (1, 2, 3)]

    pca = decomposition.PCA().fit(X)
    low, high = pca.transform(X).min(axis=0), pca.transform(X).max(axis=0)
    logs = np.log([inertias(pca.inverse_transform(rng.uniform(low, high, (n, d)))) for _ in range(10)])
    own = inertias(X)
    ours = gap_statistic(X, own, 40, seed)
    # Both are means over random references, so they are compared to four standard errors of the difference.
    noise = ours.errors * np.sqrt(1 / 10 + 1 / 40)
    assert (np.abs(ours.values - (logs.mean(axis=0) - np.log(own))) < 4 * noise).all()


def test_the_gaps_references_have_the_inertia_of_a_uniform_line():
    n, length = 2000, 6.0
    X = np.outer(np.linspace(0, length, n), [0.6, 0.8])
    gap, k = gap_statistic(X, [1.0] * 2, 200), np.array([1, 2])
    # Cut into K equal pieces, each has variance (length / K)² / 12. The sd of ln W* is √(0.8 / n).
    assert gap.expected == pytest.approx(np.log(n * (length / k) ** 2 / 12), abs=0.01)
    assert gap.errors == pytest.approx([np.sqrt(0.8 / n)] * 2, rel=0.2)


@pytest.mark.parametrize(
    ("gaps", "best"),
    [([0, 0.2, 0.1, 0], 1), ([0, 0, 1, 0.9], 3), ([0, 0.5, 0.59, 1], 2), ([0, 0.5, 0.61, 0.6], 3), ([0, 1, 2, 3], 4)],
)
def test_the_gap_rule(gaps, best):
    assert Gap(np.zeros(4), np.array(gaps), np.full(4, 0.1)).best == best
