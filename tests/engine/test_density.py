"""DBSCAN and the books' kd-tree, against scikit-learn, their definitions and the books."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from sklearn import cluster, datasets, neighbors

from byhand.engine import DBSCAN, InputError
from byhand.engine.clustering import bit_table, neighbourhoods
from byhand.engine.clustering.dbscan import dbscan_steps
from byhand.engine.neighbors.kd_tree import Check, Measure, kd_search_steps, kd_tree_steps

quickly = settings(max_examples=60, derandomize=True, deadline=None, database=None)
lattices = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=25).map(np.array)


def configuration(seed):
    rng = np.random.default_rng(seed)
    X = datasets.make_blobs(int(rng.integers(20, 400)), [1, 2, 3, 6, 14][seed % 5], random_state=seed)[0]
    metric, k = ["euclidean", "manhattan", "chebyshev", "minkowski"][seed % 4], int(rng.integers(2, 9))
    p = {"p": 3} if metric == "minkowski" else {}
    reach = neighbors.NearestNeighbors(n_neighbors=k, metric=metric, **p).fit(X).kneighbors(X)[0][:, -1]
    return X, {"eps": 1.001 * np.quantile(reach, rng.uniform(0.3, 0.9)), "min_samples": k, "metric": metric, **p}


@pytest.mark.parametrize("kept", ["as bits", "as lists", "nowhere"])
def test_dbscan_matches_scikit_learn(kept, monkeypatch):
    if kept != "as bits":
        monkeypatch.setattr(bit_table, "_MOST_ROWS", 0)
    if kept == "nowhere":  # as when the neighbourhoods are too many to keep
        monkeypatch.setattr(neighbourhoods, "_MOST_HELD", 10)
        monkeypatch.setattr(neighbourhoods, "_CROWD", 1)
    monkeypatch.setattr(neighbourhoods, "_SIDE", 70)
    for X, params in map(configuration, range(25)):
        ours, theirs = DBSCAN(**params).fit(X), cluster.DBSCAN(**params).fit(X)
        assert 0 < len(ours.components_) < len(X)
        for name in ("labels_", "core_sample_indices_", "components_"):
            assert np.array_equal(getattr(ours, name), getattr(theirs, name)), params


@quickly
@given(lattices, st.sampled_from([1, 1.5, 2]), st.integers(1, 6), st.randoms(use_true_random=False))
def test_in_any_order_clusters_are_the_connected_core_points_and_their_borders(X, eps, least, random):
    labels = DBSCAN(eps, min_samples=least, seeds=random.sample(range(len(X)), len(X))).fit_predict(X)
    near = cdist(X, X) <= eps
    core = near.sum(axis=1) >= least
    groups = connected_components(near[core][:, core])[1]
    assert np.array_equal(groups[:, None] == groups, labels[core, None] == labels[core])
    for i, label in enumerate(labels):
        assert label in (labels[near[i] & core].tolist() or [-1])


@pytest.mark.parametrize("p", [1, 2, np.inf])
@pytest.mark.parametrize(("eps", "offset"), [(0.1, 0), (0.5, 0), (0.3, 1e6), (np.inf, 0)])
def test_a_bit_table_takes_the_same_steps_as_lists(p, eps, offset):
    X = np.random.default_rng(0).normal(size=(700, 2)).round(1) * [1, 2] + offset
    kinds = bit_table.BitTable, neighbourhoods.Neighbourhoods
    ours, plain = (list(dbscan_steps(kind(X, eps, p), 4, np.arange(len(X)))) for kind in kinds)
    assert np.array_equal(ours[0].sizes, plain[0].sizes)
    assert ours[1:-1] == plain[1:-1] != []


@pytest.mark.parametrize("width", [1, 12])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_a_distance_of_exactly_eps_is_within_it(width, offset):
    X = np.pad([[0.1], [0.4], [0.7], [1.0001]], [(0, 0), (0, width - 1)]) + offset
    assert DBSCAN(0.3, min_samples=2).fit_predict(X).tolist() == [0, 0, 0, -1]


def test_all_noise_is_a_result_and_bad_parameters_are_named():
    model = DBSCAN(0.1).fit(np.eye(3))
    assert model.labels_.tolist() == [-1] * 3 and model.components_.shape == (0, 3)
    for name, value in (("eps", 0), ("min_samples", 0), ("metric", "cosine"), ("seeds", [3]), ("seeds", [0.5])):
        with pytest.raises(InputError, match=name):
            DBSCAN(**{name: value}).fit(np.eye(3))


def test_a_row_is_a_core_point_from_its_k_distance_on():
    X = configuration(1)[0]
    reach = neighbourhoods.kth_nearest(X, 5, 2)[1]
    assert reach == pytest.approx(np.sort(cdist(X, X))[:, 4])
    for eps in reach[:5]:
        assert np.array_equal(DBSCAN(eps).fit(X).core_sample_indices_, np.flatnonzero(reach <= eps))
    assert neighbourhoods.knee(np.array([9, 1, 1.2, 5, 1.1, 1.3])) == 1.3


@quickly
@given(lattices, st.integers(1, 4), st.sampled_from([1, 2, np.inf]), st.booleans(), st.booleans(), st.integers(0, 224))
def test_a_kd_tree_is_balanced_and_its_search_is_exact(X, k, p, by_variance, lower, place):
    tree = {node.place: node for node in kd_tree_steps(X, by_variance=by_variance, lower=lower)}
    assert sorted(node.row for node in tree.values()) == [*range(len(X))]
    assert max(tree).bit_length() == len(X).bit_length()
    q = np.array(divmod(place, 15)) / 2
    *_earlier, last = (move for move in kd_search_steps(X, tree, q, k, p) if isinstance(move, Measure))
    apart = np.linalg.norm(X - q, p, axis=1)
    assert apart[[tree[node].row for node in last.best]] == pytest.approx(np.sort(apart)[:k])


def test_a_kd_tree_finds_scikit_learns_neighbours_and_measures_few_points():
    for seed in range(25):
        rng = np.random.default_rng(seed)
        X, q, k = rng.normal(size=(300, 1 + seed % 3)), rng.normal(size=1 + seed % 3), 1 + seed % 4
        tree = {node.place: node for node in kd_tree_steps(X)}
        measured = [move for move in kd_search_steps(X, tree, q, k) if isinstance(move, Measure)]
        assert [tree[node].row for node in measured[-1].best] == neighbors.KDTree(X).query([q], k)[1][0].tolist()
        assert len(measured) < len(X) / 3


def test_li_hangs_tree_and_search():
    X = np.array([[2, 3], [5, 4], [9, 6], [4, 7], [8, 1], [7, 2]])
    tree = {node.place: node for node in kd_tree_steps(X)}
    at = {place: tuple(X[node.row]) for place, node in tree.items()}
    assert at == {1: (7, 2), 2: (5, 4), 3: (9, 6), 4: (2, 3), 5: (4, 7), 6: (8, 1)}
    moves = list(kd_search_steps(X, tree, np.array([3, 4.5])))
    measured = {at[move.node]: move.d for move in moves if isinstance(move, Measure)}
    assert [*measured] == [(4, 7), (5, 4), (2, 3), (7, 2)]
    assert [*measured.values()] == pytest.approx([2.692582403567, 2.061552812809, 1.802775637732, 4.716990566028])
    assert [(move.gap, move.crosses) for move in moves if isinstance(move, Check)] == [(0.5, True), (4, False)]
