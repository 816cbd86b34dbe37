"""Pruning, against scikit-learn, against a search over every subtree, and against refitting."""

from copy import copy
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import tree as theirs
from sklearn.model_selection import PredefinedSplit, validation_curve

from byhand.engine.errors import InputError
from byhand.engine.trees import C45Classifier, DecisionTreeClassifier, DecisionTreeRegressor, ID3Classifier
from byhand.engine.trees.pruning import branch_costs, cross_validate, fold_of, node_costs, weakest_links
from byhand.engine.trees.textbook_pruning import cut_nodes, post_prune, pre_prune, prune_by_penalty


def numbers(seed, columns):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(120, columns)).astype(np.float32).astype(float)
    return X, np.sin(2 * X).sum(axis=1) + rng.normal(0, 0.5, 120), rng


def words(seed):
    rng = np.random.default_rng(seed)
    codes = rng.integers(0, 3, (90, 4))
    y = (codes[:, 0] + codes[:, 1] + rng.normal(0, 1, 90) > 2).astype(int)
    X = pd.DataFrame(np.array(list("abc"))[codes])
    return X[:60], y[:60], X[60:], y[60:]


def closing(model, nodes):
    pruned = copy(model)
    pruned.tree_ = model.tree_.pruned(np.isin(np.arange(len(model.tree_)), nodes))
    return pruned


@pytest.mark.parametrize("seed", range(30))
def test_the_path_is_scikit_learns(seed):
    X, y, rng = numbers(seed, 1 + seed % 3)
    weights = rng.uniform(0.5, 2, len(y))  # so that no two splits or links tie
    name, y = ("DecisionTreeClassifier", y > 0) if seed % 2 else ("DecisionTreeRegressor", y)
    mine = (DecisionTreeClassifier if seed % 2 else DecisionTreeRegressor)(min_samples_leaf=5)
    peer = getattr(theirs, name)(min_samples_leaf=5, random_state=0)
    path, wanted = (model.cost_complexity_pruning_path(X, y, weights) for model in (mine, peer))
    # With weights, rounding makes scikit-learn split a few pure nodes, which it then prunes at α near 1e-16.
    real = np.append(0, np.flatnonzero(wanted.ccp_alphas > 1e-14))
    assert path.ccp_alphas == pytest.approx(wanted.ccp_alphas[real], abs=1e-10)
    assert path.impurities == pytest.approx(wanted.impurities[real], abs=1e-10)
    alpha = path.ccp_alphas[-4:-2].mean()
    mine, peer = (model.set_params(ccp_alpha=alpha).fit(X, y, weights) for model in (mine, peer))
    assert mine.get_n_leaves() == peer.get_n_leaves() == path.n_leaves[-4]
    assert mine.predict(X) * 1.0 == pytest.approx(peer.predict(X) * 1.0)


def every_subtree(tree, node=0):
    """(R, leaves) of each way to prune the branch below a node."""
    below = product(*(every_subtree(tree, child) for child in tree.children(node))) if tree.child[node] >= 0 else ()
    return [(node_costs(tree)[node], 1), *(tuple(np.sum(parts, axis=0)) for parts in below)]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=2, max_size=12), st.floats(1e-4, 0.3), st.booleans())
def test_each_alpha_gets_the_smallest_cheapest_subtree(rows, alpha, multiway):
    rows = np.array(rows)
    tree = (ID3Classifier() if multiway else DecisionTreeClassifier()).fit(rows[:, :2], rows[:, 2]).tree_
    path, (R, leaves) = weakest_links(tree), np.array(every_subtree(tree)).T
    for a in (alpha, *path.ccp_alphas[path.ccp_alphas > 1e-9]):
        k, cost = path.step_at(a), R + a * leaves
        assert path.impurities[k] + a * path.n_leaves[k] == pytest.approx(cost.min())
        assert path.n_leaves[k] == leaves[cost <= cost.min() + 1e-12].min() == tree.pruned(~path.splits(k)).n_leaves


@pytest.mark.parametrize("seed", range(5))
def test_each_step_cuts_the_link_of_least_g(seed):
    X, y, _ = numbers(seed, 2)
    tree = DecisionTreeClassifier().fit(X, y > 0).tree_
    path = weakest_links(tree)
    for k in range(1, len(path.nodes)):
        split = path.splits(k - 1)
        cost, leaves = branch_costs(tree, split)
        g = np.where(split, (node_costs(tree) - cost) / np.maximum(leaves - 1, 1), np.inf)
        assert g[path.nodes[k]] == pytest.approx(g.min()) == pytest.approx(path.ccp_alphas[k])


def test_cross_validation_is_scikit_learns():
    X, y, _ = numbers(0, 1)
    model = DecisionTreeRegressor(max_depth=4)
    found = cross_validate(model, X, y, model.cost_complexity_pruning_path(X, y), 3)
    search = {"param_name": "ccp_alpha", "param_range": found.alphas.clip(max=1e9), "scoring": "neg_mean_squared_error"}
    _, scores = validation_curve(
        theirs.DecisionTreeRegressor(max_depth=4), X, y, cv=PredefinedSplit(fold_of(120, 3)), **search
    )
    assert found.losses == pytest.approx(-scores.T)
    assert found.best == scores.mean(axis=1).argmax()


def test_cross_validation_on_text_equals_refitting():
    X, y, *_ = words(0)
    model, fold = DecisionTreeClassifier(), fold_of(60, 3)
    found = cross_validate(model, X, y, model.cost_complexity_pruning_path(X, y), 3)
    for f, k in product(range(3), range(len(found.alphas))):
        refit = DecisionTreeClassifier(ccp_alpha=found.alphas[k]).fit(X[fold != f], y[fold != f])
        assert found.losses[f, k] == pytest.approx(1 - refit.score(X[fold == f], y[fold == f]))
    with pytest.raises(InputError, match="folds"):
        cross_validate(model, X, y, model.cost_complexity_pruning_path(X, y), 61)


@pytest.mark.parametrize("seed", range(25))
def test_each_verdict_holds_the_scores_of_the_two_trees(seed):
    X, y, X_valid, y_valid = words(seed)
    model = (ID3Classifier if seed % 2 else C45Classifier)(max_depth=3).fit(X, y)
    tree, alpha, losses = model.tree_, seed / 8, model.losses(X_valid, y_valid)

    def errors(closed):
        return np.sum(closing(model, closed).predict(X_valid) != y_valid)

    def cost(closed):
        pruned = closing(model, closed).tree_
        return (pruned.weight * pruned.impurity + alpha)[pruned.is_leaf].sum()

    for verdicts, score, tie in (
        (post_prune(tree, losses), errors, -1e-9),
        (post_prune(tree, losses, cut_ties=True), errors, 1e-9),
        (prune_by_penalty(tree, alpha), cost, 1e-9),
    ):
        closed = []
        for v in verdicts:
            assert (v.as_split, v.as_leaf) == pytest.approx((score(closed), score([*closed, v.node])))
            assert v.cut == (v.as_leaf - v.as_split < tie)
            closed += [v.node] * v.cut
    closed = set(range(len(tree)))
    for v in (verdicts := list(pre_prune(tree, losses))):
        assert (v.as_split, v.as_leaf) == (errors(list(closed - {v.node})), errors(list(closed)))
        assert v.cut == (v.as_split >= v.as_leaf)
        closed -= set() if v.cut else {v.node}
    assert tree.pruned(cut_nodes(tree, verdicts)).n_leaves == closing(model, list(closed)).tree_.n_leaves


def test_a_tree_thousands_of_levels_deep_is_pruned():
    X, y = np.arange(2100.0)[:, None], np.arange(2100) % 2
    tree = DecisionTreeClassifier().fit(X, y).tree_
    path = weakest_links(tree)
    assert tree.depth.max() > 2000 and path.n_leaves[-1] == 1 and path.impurities[-1] == pytest.approx(0.5)
