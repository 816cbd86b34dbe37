from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from sklearn import cluster

from byhand.engine import InputError
from byhand.engine.clustering import AgglomerativeClustering, adjusted_rand_score
from byhand.engine.clustering.agglomerative import LINKAGES, linkage_distance

BOOK = [[0, 7, 2, 9, 3], [7, 0, 5, 4, 6], [2, 5, 0, 8, 1], [9, 4, 8, 0, 5], [3, 6, 1, 5, 0]]


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", range(25))
def test_matches_scipy(linkage, seed):
    X = np.random.default_rng(seed).normal(size=(600 if seed < 3 else 5 + 4 * seed, 1 + seed % 5))
    ours, theirs = AgglomerativeClustering(4, linkage=linkage).fit(X), hierarchy.linkage(X, linkage)
    assert (ours.children_ == theirs[:, :2]).all() and ours.distances_ == pytest.approx(theirs[:, 2])
    assert adjusted_rand_score(ours.labels_, hierarchy.fcluster(theirs, 4, "maxclust")) == 1


@pytest.mark.parametrize("linkage", ["single", "complete", "average"])
def test_other_metrics_and_a_threshold_match_scikit_learn(linkage):
    X = np.random.default_rng(0).normal(size=(40, 3))
    for metric, table in (("manhattan", X), ("precomputed", np.asfortranarray(cdist(X, X)))):
        options = {"metric": metric, "linkage": linkage, "distance_threshold": 1.5}
        ours = AgglomerativeClustering(None, **options).fit(table)
        theirs = cluster.AgglomerativeClustering(None, **options).fit(table)
        assert ours.n_clusters_ == theirs.n_clusters_ and adjusted_rand_score(ours.labels_, theirs.labels_) == 1


@settings(derandomize=True, deadline=None, max_examples=60)
@given(arrays(float, (7, 2), elements=st.integers(0, 3)), st.sampled_from(LINKAGES))
def test_each_merge_joins_a_closest_pair_even_with_ties(X, linkage):
    D, members = cdist(X, X), {row: [row] for row in range(7)}
    for node, merge in enumerate(AgglomerativeClustering(linkage=linkage).steps(X), 7):
        least = min(linkage_distance(D, a, b, linkage) for a, b in combinations(members.values(), 2))
        a, b = members.pop(merge.left), members.pop(merge.right)
        assert [least, linkage_distance(D, a, b, linkage)] == pytest.approx([merge.distance] * 2, abs=1e-7)
        members[node] = a + b


def test_li_hang_14_1():
    model = AgglomerativeClustering(metric="precomputed", linkage="single").fit(BOOK)
    assert model.distances_.tolist() == [1, 2, 4, 5] and model.children_.tolist() == [[2, 4], [0, 5], [1, 3], [6, 7]]
    assert model.labels_.tolist() == [0, 1, 0, 1, 0]


def test_duplicate_points_and_a_single_row():
    assert AgglomerativeClustering(linkage="single").fit([[0], [0], [0], [5]]).distances_.tolist() == [0, 0, 5]
    assert AgglomerativeClustering(1).fit([[3]]).labels_.tolist() == [0]


@pytest.mark.parametrize(
    ("options", "X", "cause"),
    [
        ({"metric": "precomputed"}, BOOK, "Ward"),
        ({"metric": "precomputed", "linkage": "single"}, BOOK[:4], "square"),
        ({"metric": "precomputed", "linkage": "single"}, [[0, 1], [2, 0]], "symmetric"),
        ({"distance_threshold": 1}, BOOK, "either"),
        ({"linkage": "average"}, np.zeros((20_001, 1)), "at most"),
        ({}, [[0], [1e200]], "overflow"),
    ],
)
def test_refusals(options, X, cause):
    with pytest.raises(InputError, match=cause):
        AgglomerativeClustering(**options).fit(X)


@pytest.mark.parametrize("side", [6, 30, 100])
def test_ward_joins_a_closest_pair_among_many_ties(side):
    X = np.random.default_rng(side).integers(side, size=(220, 2)).astype(float)
    clusters = {row: (X[row], 1) for row in range(len(X))}
    for node, merge in enumerate(AgglomerativeClustering().steps(X), len(X)):
        means, sizes = map(np.array, zip(*clusters.values(), strict=True))
        heights = cdist(means, means) * np.sqrt(2 / np.add.outer(1 / sizes, 1 / sizes)) + np.diag(sizes * np.inf)
        (a, m), (b, n) = clusters.pop(merge.left), clusters.pop(merge.right)
        own = np.linalg.norm(a - b) * np.sqrt(2 * m * n / (m + n))
        assert [heights.min(), own] == pytest.approx([merge.distance] * 2, abs=1e-9)
        clusters[node] = ((m * a + n * b) / (m + n), m + n)


def clumps(seed):
    """Loose or tight clumps, some with repeated rows: what the nearest few neighbours cannot see out of."""
    rng = np.random.default_rng(seed)
    centres = rng.normal(size=([1, 3, 20, 60][seed % 4], 1 + seed % 3))
    X = centres[rng.integers(len(centres), size=900)]
    X += rng.normal(size=X.shape) * [0.3, 0.01, 0.05][seed // 4 % 3]
    return X.round(1) if seed % 5 == 0 else X


@pytest.mark.parametrize("seed", range(24))
def test_single_linkage_of_many_rows_has_scipys_heights_and_groups(seed):
    X, metric = clumps(seed), ("euclidean", "cityblock")[seed % 2]
    model = AgglomerativeClustering(linkage="single", metric=metric.replace("cityblock", "manhattan"))
    ours, theirs = np.array(list(model.steps(X))), hierarchy.linkage(X, "single", metric)
    assert np.allclose(hierarchy.cophenet(ours), hierarchy.cophenet(theirs), rtol=0, atol=1e-12)


@pytest.mark.parametrize("linkage", ["average", "complete", "ward"])
@pytest.mark.parametrize("columns", [2, 12])
def test_the_chain_matches_scipy_after_it_drops_merged_rows(linkage, columns):
    X = np.random.default_rng(columns).normal(size=(700, columns))
    model, theirs = AgglomerativeClustering(linkage=linkage).fit(X), hierarchy.linkage(X, linkage)
    assert np.array_equal(model.children_, theirs[:, :2]) and model.distances_ == pytest.approx(theirs[:, 2])
