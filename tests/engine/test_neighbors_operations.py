"""Each named operation beneath the neighbours' rule, against the plain equivalent that its docstring gives."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from byhand.engine.neighbors.grid import average_on_grid
from byhand.engine.neighbors.search import BruteSearch, TreeSearch, distances_to
from byhand.engine.neighbors.vote import inverse_distance, knn_average

seeded = settings(derandomize=True, deadline=None, max_examples=40)
rngs = st.integers(0, 9999).map(np.random.default_rng)
norms = st.sampled_from([1, 2, 3, np.inf])


class PlainSearch:
    def __init__(self, X, p):
        self.X, self.p = X, p

    def nearest(self, queries, k):
        return cdist(self.X, queries, "minkowski", p=self.p).argsort(axis=0, kind="stable")[:k]


@seeded
@given(rngs, st.sampled_from([TreeSearch, BruteSearch]), norms, st.integers(1, 6))
def test_a_search_is_a_stable_sort_of_all_distances(rng, kind, p, k):
    X, queries = (rng.integers(6, size=(n, 3)).astype(float) for n in (rng.choice([8, 900]), 15))
    rows = kind(X, p).nearest(queries, k)
    assert np.array_equal(rows, PlainSearch(X, p).nearest(queries, k))
    assert distances_to(kind(X, p), queries, rows) == pytest.approx(np.sort(cdist(X, queries, "minkowski", p=p), 0)[:k])


@seeded
@given(rngs, norms, st.sampled_from(["uniform", "distance"]), st.booleans())
def test_the_grid_is_the_rule_over_a_plain_search(rng, p, weights, one_hot):
    X, xs, ys = rng.normal(size=(80, 2)), np.linspace(-2, 2, 19), np.linspace(-1, 3, 10)
    y = np.eye(2)[(X[:, 0] > 0).astype(int)] if one_hot else rng.normal(size=(80, 1))
    plain = knn_average(np.array([[a, b] for b in ys for a in xs]), 4, PlainSearch(X, p), y, weights)
    found = average_on_grid(xs, ys, 4, TreeSearch(X, p), y, weights, one_hot=one_hot)
    assert found == pytest.approx(plain.reshape(10, 19, -1))


def test_neighbours_at_no_distance_take_all_the_weight():
    assert inverse_distance(np.array([[0.0, 1], [0, 2], [3, 4]])).tolist() == [[1, 1], [1, 0.5], [0, 0.25]]
