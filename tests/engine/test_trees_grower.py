from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import tree as sk

from byhand.engine import InputError, surface
from byhand.engine.trees.cart import DecisionTreeClassifier, DecisionTreeRegressor
from byhand.engine.trees.impurity import IMPURITIES, entropy, error, gini
from byhand.engine.trees.multiway import ID3Classifier
from byhand.engine.trees.tree import Stop, Tree


def untidy(seed):
    """Ties, text and missing cells, with 2, 3 or 4 classes or a number."""
    rng = np.random.default_rng(seed)
    n = int(rng.integers(15, 50))
    X = np.empty((n, 4), dtype=object)
    X[:, 0], X[:, 1] = rng.normal(size=n), rng.integers(4, size=n)
    X[:, 2], X[:, 3] = rng.choice(list("abcde"), n), rng.choice(list("xy"), n)
    X[rng.random(X.shape) < 0.15 * (seed % 2)] = None
    X = X[:, :2] if seed % 5 == 0 else X
    weights = rng.uniform(0.2, 2, n) if seed % 3 == 0 else np.ones(n)
    leaf = 3 if seed % 7 == 0 else 1
    if seed % 4 == 3:
        return DecisionTreeRegressor(min_samples_leaf=leaf), X, rng.normal(size=n), weights
    model = DecisionTreeClassifier(list(IMPURITIES)[seed // 4 % 3], min_samples_leaf=leaf)
    return model, X, rng.permutation(n) % (2 + seed % 4), weights


def impurity(model, y, w):
    if isinstance(model, DecisionTreeRegressor):
        return np.average((y - np.average(y, weights=w)) ** 2, weights=w)
    return IMPURITIES[model.criterion](np.bincount(y, w))


def gain_of(model, left, y, w):
    children = sum(w[side].sum() * impurity(model, y[side], w[side]) for side in (left, ~left))
    return impurity(model, y, w) - children / w.sum()


def every_partition(x, text):
    gap, values = np.isnan(x), np.unique(x[~np.isnan(x)])
    groups = [values[:k] for k in range(len(values) + 1)]
    if text:
        groups = [group for k in range(len(values) + 1) for group in combinations(values, k)]
    return [np.isin(x, group) | (gap & side) for group in groups for side in {False, gap.any()}]


@pytest.mark.parametrize("seed", range(36))
def test_every_split_attains_the_brute_force_gain(seed):
    model, X, y, w = untidy(seed)
    tree, coded = model.fit(X, y, w).tree_, model.coding_.encode(X)
    for node in range(len(tree)):
        rows = tree.rows_at(coded, node)
        assert len(rows) == tree.n_rows[node]
        assert tree.impurity[node] == pytest.approx(impurity(model, y[rows], w[rows]), abs=1e-12)
        if tree.stop[node] == Stop.PURE:
            continue
        lefts = [m for j, x in enumerate(coded[rows].T) for m in every_partition(x, model.coding_.is_text[j])]
        lefts = [left for left in lefts if min(left.sum(), (~left).sum()) >= model.min_samples_leaf]
        assert tree.is_leaf[node] == (not lefts)
        if lefts:
            best = max(gain_of(model, left, y[rows], w[rows]) for left in lefts)
            taken = np.isin(rows, tree.rows_at(coded, tree.child[node]))
            assert (tree.gain[node], gain_of(model, taken, y[rows], w[rows])) == pytest.approx((best, best), abs=1e-10)


@pytest.mark.parametrize("seed", range(24))
def test_candidates_describe_the_partitions_that_they_name(seed):
    model, X, y, w = untidy(seed)
    tree, coded = model.fit(X, y, w).tree_, model.coding_.encode(X)
    gains = []
    for j, x in enumerate(coded.T):
        found, children = model.candidates(0, j)
        gains += list(found.gain)
        for c, gain in enumerate(found.gain):
            left = np.isin(x, found.subsets[c]) if found.subsets else x <= found.thresholds[c]
            left |= np.isnan(x) & found.missing_left[c]
            assert found.n_rows[c].tolist() == [left.sum(), (~left).sum()]
            assert gain == pytest.approx(gain_of(model, left, y, w), abs=1e-10)
            assert children.impurity[c] == pytest.approx(
                [impurity(model, y[s], w[s]) for s in (left, ~left)], abs=1e-10
            )
    assert max(gains) == pytest.approx(tree.gain[0])


@pytest.mark.parametrize("seed", range(30))
def test_predictions_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(500, 3)).astype(np.float32).astype(float)
    signal = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=500)
    X[:, 0][rng.random(500) < 0.2 * (seed % 4 == 0)] = np.nan
    w = rng.uniform(0.5, 2, 300)
    limits = [
        {"max_depth": 3, "min_samples_leaf": 10},
        {"max_leaf_nodes": 7, "min_samples_leaf": 8},
        {"min_samples_split": 0.25, "min_samples_leaf": 8},
        {"min_impurity_decrease": 0.012, "min_samples_leaf": 12},
        {"ccp_alpha": 0.015, "min_samples_leaf": 12},
    ][seed % 5]
    if seed % 3:
        y, limits = np.digitize(signal, [-1, 1]), {"criterion": ["gini", "entropy"][seed % 2], **limits}
        ours, theirs, output = DecisionTreeClassifier(**limits), sk.DecisionTreeClassifier(**limits), "predict_proba"
    else:
        y, output = signal, "predict"
        ours, theirs = DecisionTreeRegressor(**limits), sk.DecisionTreeRegressor(**limits)
    ours.fit(X[:300], y[:300], w), theirs.set_params(random_state=0).fit(X[:300], y[:300], w)
    np.testing.assert_allclose(getattr(ours, output)(X), getattr(theirs, output)(X), atol=1e-10)
    np.testing.assert_allclose(ours.feature_importances_, theirs.feature_importances_, atol=1e-10)
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())


def test_impurities_of_nine_against_six():
    assert (gini([9, 6]), entropy([9, 6]), error([9, 6])) == pytest.approx((0.48, 0.9709505944546686, 0.4))
    assert [measure([[0, 0], [3, 0]]).tolist() for measure in IMPURITIES.values()] == [[0, 0]] * 3


@pytest.mark.parametrize(
    "pair", [(0, 1e-7), (1700000000, 1700000001), (1 + 2**-52, 1 + 2**-51), (1.0, 1 + 2**-52), (-1.7e308, 1.7e308)]
)
def test_close_or_large_values_are_split(pair):
    X = np.array(pair, dtype=float)[:, None]
    assert DecisionTreeClassifier().fit(X, [0, 1]).predict(X).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("model", "x", "y", "why"),
    [
        (DecisionTreeClassifier(), [5, 5, 5], [0, 1, 0], Stop.NO_SPLIT),
        (DecisionTreeClassifier(), [np.nan] * 3, [0, 1, 0], Stop.NO_SPLIT),
        (DecisionTreeClassifier(), [1, 2, 3], [1, 1, 1], Stop.PURE),
        (DecisionTreeRegressor(), [1, 2, 3], [0.1, 0.1, 0.1], Stop.PURE),
        (DecisionTreeClassifier(min_samples_split=4), [1, 2, 3], [0, 1, 0], Stop.MIN_SAMPLES_SPLIT),
        (DecisionTreeClassifier(min_samples_leaf=2), [1, 2, 3], [0, 1, 0], Stop.SMALL_CHILD),
        (DecisionTreeClassifier(min_impurity_decrease=0.2), [1, 2, 3], [0, 1, 0], Stop.SMALL_GAIN),
    ],
)
def test_a_tree_of_one_node_says_why(model, x, y, why):
    assert list(model.steps(np.array(x)[:, None], y)) == []
    assert model.tree_.stop.tolist() == [why]


def test_ties_go_to_the_first_column_and_the_lowest_threshold():
    x = np.arange(4.0)
    tree = DecisionTreeRegressor(max_depth=1).fit(np.column_stack([x, -x]), [0.1, 0.7, 0.7, 0.1]).tree_
    assert (tree.feature[0], tree.threshold[0]) == (0, 0.5)


def test_the_tree_ignores_the_offset_and_unit_of_the_target():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(80, 2)), rng.integers(1000, size=80)
    trees = [DecisionTreeRegressor().fit(X, target).tree_ for target in (y, y + 1.7e12, y * 1e-15)]
    for tree in trees[1:]:
        np.testing.assert_array_equal(tree.threshold, trees[0].threshold)


def test_a_tree_thousands_of_levels_deep():
    X, y = np.column_stack([np.arange(2100.0), np.zeros(2100)]), np.arange(2100) % 2
    model = DecisionTreeClassifier()
    assert len(list(model.steps(X, y))) == model.get_depth() == 2099
    assert (surface(model, X[:, 0], [0])[0, :, 1] == y).all()
    assert len(model.tree_.decision_path(X[-1])) == 2100


def test_steps_split_a_leaf_that_is_there_and_the_best_one():
    rng = np.random.default_rng(1)
    steps = list(DecisionTreeRegressor().steps(rng.normal(size=(40, 2)), rng.normal(size=40)))
    tree, leaves = steps[0].tree, {0}
    for step in steps:
        assert step.decrease == pytest.approx(max(tree.weight[n] * tree.gain[n] for n in leaves) / 40)
        leaves.remove(step.node)
        leaves |= set(tree.children(step.node).tolist())
    assert sum(step.decrease for step in steps) == pytest.approx(tree.impurity[0])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.sampled_from([0, 1, 2, 4, np.nan]), st.integers(0, 4), st.integers(0, 2)), min_size=1))
def test_the_painted_surface_equals_the_pointwise_call(rows):
    table = np.array(rows, dtype=float)
    model = DecisionTreeClassifier().fit(table[:, :2], table[:, 2])
    xs, ys = np.array([3, 0.5, -1, 1.5, 9, 1]), np.arange(-1, 5, 0.5)
    expected = model.predict_proba([(x, y) for y in ys for x in xs]).reshape(len(ys), len(xs), -1)
    np.testing.assert_array_equal(surface(model, xs, ys), expected)


def test_a_data_frame_with_text_and_an_unseen_level():
    frame = pd.DataFrame({"colour": pd.array(["red", "red", "red", "blue", "green"], dtype="string"), "size": 1.0})
    model = DecisionTreeClassifier().fit(frame, list("yyynn"))
    assert sorted(model.tree_.branch_levels(0)) == [[0, 1], [2]]
    unseen = pd.DataFrame({"colour": pd.array(["pink", None, "blue"], dtype="string"), "size": 1.0})
    assert model.predict(unseen).tolist() == list("yyn")


def test_many_levels_and_many_classes_still_fit_the_rows():
    X, y = [[f"level {i % 40}"] for i in range(120)], np.arange(120) % 40 % 5
    assert DecisionTreeClassifier().fit(X, y).score(X, y) == 1


def test_a_column_draw_goes_on_past_constant_columns():
    X = np.column_stack([np.zeros((30, 6)), np.arange(30)])
    assert DecisionTreeClassifier(max_features=1, random_state=0).fit(X, X[:, 6] % 3).score(X, X[:, 6] % 3) == 1


def test_multiway_trees_walk_join_and_prune():
    rows = [["a", "x"], ["a", "y"], ["b", "x"], ["b", "y"], ["c", "x"], ["c", "y"]]
    tree = ID3Classifier().fit(rows, [0, 0, 1, 2, 3, 3]).tree_
    X = np.array([[0, 0], [1, 0], [1, 1], [2, 0], [np.nan, 0], [1, 7]])
    assert tree.apply(X).tolist() == [1, 4, 5, 3, 0, 2]
    assert tree.pruned(np.arange(6) == 2).apply(X).tolist() == [1, 2, 2, 3, 0, 2]
    both = Tree.join([tree, tree])
    assert np.diff(both.apply(X, both.roots), axis=0).tolist() == [[6] * 6]
    assert both.pruned(tops=both.roots[1:]).apply(X).tolist() == tree.apply(X).tolist()
    assert all(tree.parent[b] == a for a, b in pairwise(tree.decision_path(X[1])))


@pytest.mark.parametrize(
    "bad",
    [{"max_depth": 0}, {"criterion": "x"}, {"min_samples_leaf": 1.5}, {"max_features": 2.0}, {"max_leaf_nodes": 1}],
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        DecisionTreeClassifier(**bad).fit([[0], [1]], [0, 1])


def test_huge_outliers_leave_the_other_nodes_their_best_splits():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 2)), rng.normal(size=200)
    y[X[:, 0].argsort()[-8:]] = 1e40 * rng.uniform(1, 2, 8)
    model = DecisionTreeRegressor(max_depth=4).fit(X, y)
    usual = y < 1e30
    alone = DecisionTreeRegressor(max_depth=3).fit(X[usual], y[usual])
    assert model.predict(X[usual]) == pytest.approx(alone.predict(X[usual]), abs=1e-12)


def test_a_row_of_minute_weight_still_counts():
    model = DecisionTreeClassifier(criterion="entropy").fit([[0.0], [1.0], [2.0]], [0, 0, 1], [1, 1, 1e-100])
    assert model.predict([[0.0], [1.0], [2.0]]).tolist() == [0, 0, 1]
