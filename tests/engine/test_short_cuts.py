"""Each short cut that several models share equals the plain operation that its docstring names."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special

from byhand.engine import (
    AgglomerativeClustering,
    DecisionTreeClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
    RandomForestRegressor,
    XGBClassifier,
)
from byhand.engine.algebra import by_column, gram
from byhand.engine.arrays import distinct
from byhand.engine.clustering import linkage
from byhand.engine.grids import outer_sum, softmax_of_sum
from byhand.engine.probability import sigmoid
from byhand.engine.trees import frontier, histograms

VALUES = [[1, 0, 1], [7, 2, 2, 900], [True, True], [-1, 1], [2.0, 0.0], [0.5, 1.0], [2**40, 3], ["b", "a", "b"], []]


@pytest.mark.parametrize("values", [*map(np.array, VALUES), np.array([255, 3], dtype=np.uint8)], ids=str)
def test_distinct_equals_unique(values):
    for ours, plain in zip(distinct(values), np.unique(values, return_inverse=True), strict=True):
        assert_array_equal(ours, plain, strict=True)


@pytest.mark.parametrize("size", [1, 30, 2000])
def test_a_grid_of_sums_and_its_softmax_even_where_exp_underflows(size):
    rng = np.random.default_rng(0)
    up, across = size * rng.normal(size=(3, 7)), size * rng.normal(size=(3, 11))
    up[1, 2] = -np.inf
    plain = up[:, :, None] + across[:, None, :]
    assert_array_equal(outer_sum(up, across), plain)
    assert_allclose(softmax_of_sum(up, across), special.softmax(plain, axis=0), rtol=1e-11, atol=1e-200)


def test_sigmoid_keeps_its_digits_and_does_not_overflow():
    scores = np.array([-1e4, -700, -30, 0, 1, 40, 1e4])
    assert_allclose(sigmoid(scores), special.expit(scores), rtol=1e-15)


@pytest.mark.parametrize("d", [1, 3, 9])
def test_gram_of_shifted_columns(d):
    X = np.random.default_rng(d).normal(size=(50, d))
    assert_allclose(gram(by_column(X, X[0])), (X - X[0]).T @ (X - X[0]), rtol=1e-12)


@pytest.mark.parametrize("name", ["average", "complete"])
@pytest.mark.parametrize("decimals", [0, 2, 12])
def test_merges_in_rounds_are_those_of_the_chain_with_ties_or_without(name, decimals, monkeypatch):
    tables = [np.random.default_rng(n).normal(size=(n, 2)).round(decimals) for n in (2, 3, 9, 40, 300)]
    ours = [AgglomerativeClustering(linkage=name).fit(X) for X in tables]
    monkeypatch.setattr(linkage, "_MOST_FOR_ROUNDS", 0)
    for model, X in zip(ours, tables, strict=True):
        plain = AgglomerativeClustering(linkage=name).fit(X)
        assert_array_equal(model.children_, plain.children_)
        assert_allclose(model.distances_, plain.distances_, rtol=1e-13)


TREES = [
    DecisionTreeClassifier(min_samples_leaf=3),
    DecisionTreeClassifier(max_features=1, random_state=0),
    RandomForestClassifier(n_estimators=4, random_state=0),
    RandomForestRegressor(n_estimators=4, random_state=0),
    GradientBoostingClassifier(n_estimators=3, subsample=0.7, random_state=0),
    XGBClassifier(n_estimators=3, max_bin=32, subsample=0.8, colsample_bytree=0.7, random_state=0),
]


@pytest.mark.parametrize("model", TREES, ids=lambda model: type(model).__name__)
@pytest.mark.parametrize(("d", "decimals", "missing"), [(2, 9, 0), (2, 2, 0.1), (5, 9, 0.1), (5, 0, 0)])
def test_what_is_known_from_earlier_levels_changes_no_tree(model, d, decimals, missing, monkeypatch):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(900, d)).round(decimals)
    y = np.digitize(X[:, 0] * X[:, 1] + rng.normal(size=len(X)), [-1, 1])
    X[rng.random(X.shape) < missing] = np.nan

    def splits():
        model.fit(X, y)
        tree = model.tree_ if isinstance(model, DecisionTreeClassifier) else model.sum_.trees
        return tree.feature, tree.threshold, tree.missing, tree.gain, tree.value

    monkeypatch.setattr(histograms, "_LEAST_TO_SUBTRACT", 0)
    ours = splits()
    monkeypatch.setattr(histograms, "_LEAST_TO_SUBTRACT", np.inf)
    monkeypatch.setattr(frontier, "_MOST_BITS_UNORDERED", np.inf)
    np.testing.assert_equal(ours, splits())
