"""CART as other books have it: one value against the rest, and pruning on the error rate."""

from itertools import product

import numpy as np
import pytest
from sklearn import tree as sk

from byhand.engine.trees import Coded, DecisionTreeClassifier, DecisionTreeRegressor
from byhand.engine.trees.error_cost import ErrorCostClassifier


@pytest.mark.parametrize("seed", range(12))
def test_one_level_grows_scikit_learns_tree_on_one_hot_columns(seed):
    rng = np.random.default_rng(seed)
    codes, weights = rng.integers(0, [4, 12, 2], (200, 3)).astype(float), rng.uniform(0.5, 2, 200)
    codes[rng.random(codes.shape) < 0.1 * (seed % 2)] = np.nan
    number = rng.integers(0, 6, (200, 1))
    X = Coded(np.hstack([codes, number]), [tuple("abcd"), tuple("abcdefghijkl"), ("x", "y"), None])
    levels = np.nan_to_num(codes, nan=12)
    one_hot = np.hstack([(levels[:, :, None] == np.arange(13)).reshape(200, -1), number])
    limits = {"max_depth": 3, "min_samples_leaf": 8 if seed % 3 else 1}
    if seed < 6:
        y, ours, theirs = rng.normal(size=200), DecisionTreeRegressor, sk.DecisionTreeRegressor
    else:
        y, ours, theirs = rng.integers(0, 3, 200), DecisionTreeClassifier, sk.DecisionTreeClassifier
    model, reference = ours(**limits, one_level=True).fit(X, y, weights), theirs(**limits).fit(one_hot, y, weights)
    assert model.predict(X) == pytest.approx(reference.predict(one_hot))
    for node in np.flatnonzero(~model.tree_.is_leaf):
        found = model.candidates(node, model.tree_.feature[node])[0]
        assert found.gain.max() == pytest.approx(model.tree_.gain[node])
        assert all(len(subset) <= 1 for subset in found.subsets)


def test_an_unseen_level_is_among_the_rest():
    model = DecisionTreeClassifier(one_level=True).fit([["a"]] * 5 + [["b"], ["c"]], [1] * 5 + [0, 0])
    assert model.predict([["z"]]).tolist() == [0]


def prunings(tree, node=0):
    """The rows wrong and the leaves of every pruning of a branch."""
    own = [(tree.weight[node] - tree.totals[node].max(), 1)]
    if tree.is_leaf[node]:
        return own
    return own + [(a + c, b + d) for (a, b), (c, d) in product(*(prunings(tree, t) for t in tree.children(node)))]


@pytest.mark.parametrize("seed", range(6))
def test_pruning_on_errors_finds_the_cheapest_of_all_subtrees(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(40, 2)), rng.integers(0, 3, 40)
    every = prunings(DecisionTreeClassifier(max_depth=4).fit(X, y).tree_)
    for alpha in (0.001, 0.0125, 0.025, 0.04, 0.1):
        model = ErrorCostClassifier(max_depth=4, ccp_alpha=alpha).fit(X, y)
        best = min((round(wrong / 40 + alpha * leaves, 9), leaves) for wrong, leaves in every)
        assert (1 - model.score(X, y) + alpha * model.get_n_leaves(), model.get_n_leaves()) == pytest.approx(best)
