"""Sample weights of any spread, against scikit-learn and against a search in exact arithmetic."""

import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from sklearn import tree as sk

from byhand import engine
from byhand.engine import AdaBoostClassifier, DecisionTreeClassifier, XGBRegressor


def weighted_impurity(criterion, y, w):
    w = list(map(Fraction, w))
    n = sum(w)
    if criterion == "squared_error":
        y = list(map(Fraction, y))
        return sum(wi * yi * yi for wi, yi in zip(w, y, strict=True)) - np.dot(w, y) ** 2 / n
    counts = [sum(wi for wi, yi in zip(w, y, strict=True) if yi == k) for k in set(y)]
    if criterion == "entropy":
        return sum(count * Fraction(math.log1p((n - count) / count)) for count in counts)
    return n - (max(counts) if criterion == "error" else sum(count * count for count in counts) / n)


def left_over(criterion, left, y, w):
    return sum(weighted_impurity(criterion, y[side], w[side]) for side in (left, ~left))


def partitions(X, is_text):
    for x, text in zip(X.T, is_text, strict=True):
        gap, values = np.isnan(x), np.unique(x[~np.isnan(x)])
        sizes = range(len(values) + 1)
        groups = [g for k in sizes for g in combinations(values, k)] if text else [values[:k] for k in sizes]
        lefts = (np.isin(x, group) | (gap & side) for group in groups for side in {False, gap.any()})
        yield from (left for left in lefts if left.any() and not left.all())


def check_every_split(tree, criterion, X, y, w, is_text):
    """A classifier's split is the best to 11 digits of what is left, and a regressor's to 11 digits of its gain."""
    for node in np.flatnonzero(~tree.is_leaf):
        rows = tree.rows_at(X, node)
        taken = left_over(criterion, np.isin(rows, tree.rows_at(X, tree.child[node])), y[rows], w[rows])
        least = min(left_over(criterion, left, y[rows], w[rows]) for left in partitions(X[rows], is_text))
        size = weighted_impurity(criterion, y[rows], w[rows]) - least if criterion == "squared_error" else least
        assert taken - least <= size * Fraction(1e-11)


def model_for(criterion, source=engine, **options):
    name = "DecisionTreeRegressor" if criterion == "squared_error" else "DecisionTreeClassifier"
    return getattr(source, name)(criterion=criterion, **options)


def table(seed, criterion, n):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3)).astype(np.float32).astype(float)
    signal = X[:, 0] + X[:, 1] + rng.normal(size=n)
    return X, signal if criterion == "squared_error" else np.digitize(signal, [0, 1][: 1 + seed % 2]), rng


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
@pytest.mark.parametrize("heavy", [1, 2, 5])
@pytest.mark.parametrize("seed", range(6))
def test_weights_of_1e12_among_ones_split_no_worse_than_in_scikit_learn(criterion, heavy, seed):
    X, y, _ = table(seed, criterion, 200)
    w = np.where(np.arange(200) < heavy, 1e12, 1)
    ours, theirs = (model_for(criterion, source, max_depth=1, random_state=0).fit(X, y, w) for source in (engine, sk))
    left = [left_over(criterion, model.apply(X) == 1, y, w) for model in (ours, theirs)]
    assert left[0] <= left[1] + Fraction(1, 100)  # of one light row


SPREADS = {
    "one of 1e12": lambda rng, n: np.where(np.arange(n) == 3, 1e12, 1),
    "one of 1e100": lambda rng, n: np.where(np.arange(n) == 3, 1e100, 1),
    "three of 1e30": lambda rng, n: np.where(np.arange(n) < 3, 1e30, rng.uniform(0.5, 2, n)),
    "half of 1e-40": lambda rng, n: np.where(np.arange(n) % 2, 1e-40, 1),
    "every size": lambda rng, n: 10 ** rng.uniform(-140, 140, n),
    "six powers of ten": lambda rng, n: 10 ** rng.uniform(0, 6, n),
    "all minute": lambda rng, n: 1e-300 * rng.uniform(0.5, 2, n),
    "all huge": lambda rng, n: 1e290 * rng.uniform(0.5, 2, n),
}


@pytest.mark.parametrize("criterion", ["gini", "entropy", "error", "squared_error"])
@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize("seed", range(4))
def test_every_split_is_the_best_whatever_the_spread(criterion, spread, seed):
    X, y, rng = table(seed, criterion, 24)
    w = SPREADS[spread](rng, 24)
    if seed >= 2:
        X = X.astype(object)
        X[:, 2] = rng.choice(list("abcd"), 24)
        X[rng.random(X.shape) < 0.1] = None
    model = model_for(criterion).fit(X, y, w)
    check_every_split(model.tree_, criterion, model.coding_.encode(X), y, w, model.coding_.is_text)
    np.testing.assert_allclose(model.predict(X), y)


@pytest.mark.parametrize("criterion", ["gini", "entropy", "squared_error"])
def test_one_heavy_row_leaves_the_reported_numbers_their_digits(criterion):
    X, y, _ = table(0, criterion, 40)
    w = np.where(np.arange(40) == 3, 1e30, 1)
    model = model_for(criterion, max_depth=1).fit(X, y, w)
    tree, bits = model.tree_, math.log(2) if criterion == "entropy" else 1
    before, after = weighted_impurity(criterion, y, w), left_over(criterion, model.apply(X) == 1, y, w)
    reported = 1e30 * bits * np.array([tree.impurity[0], tree.gain[0]])
    assert reported == pytest.approx([float(before), float(before - after)], rel=1e-10)
    found, _ = model.candidates(0, tree.feature[0])
    assert found.thresholds[found.best] == tree.threshold[0]
    assert found.gain[found.best] == pytest.approx(tree.gain[0], rel=1e-10, abs=0)


@pytest.mark.parametrize(("seed", "rate"), [(0, 1), (1, 2), (2, 2)])
def test_adaboosts_late_trees_have_the_best_splits(seed, rate):
    X, y, _ = table(seed, "gini", 30)
    steps = list(AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), 300, rate).steps(X, y))
    late = [step for step in steps if step.weights.min() < 1e-18]
    assert late
    for step in late[:: 1 + len(late) // 8]:
        check_every_split(step.tree, "gini", X, y, step.weights, [False] * 3)


def test_xgboost_with_no_penalty_weighs_rows_of_any_h():
    X, y, _ = table(0, "squared_error", 30)
    h = np.where(np.arange(30) == y.argmin(), 1e25, 1)
    y = y - y.min() + 0.5  # the heavy row is met from the start

    def objective(y, F):
        return h * (F - y), h

    (step,) = XGBRegressor(1, max_depth=2, reg_lambda=0, min_child_weight=0, objective=objective).steps(X, y)
    assert step.tree.n_leaves > 2
    check_every_split(step.tree, "squared_error", X, y, h, [False] * 3)
