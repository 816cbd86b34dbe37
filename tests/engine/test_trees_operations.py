"""Each fast operation beneath the tree algorithms, against the plain loop that its docstring names."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand.engine import DecisionTreeClassifier, DecisionTreeRegressor, ID3Classifier
from byhand.engine.trees import impurity
from byhand.engine.trees.columns import Columns
from byhand.engine.trees.criteria import ClassImpurity, Level, SquaredError
from byhand.engine.trees.cuts import every_cut
from byhand.engine.trees.frontier import Frontier, Sample
from byhand.engine.trees.growth import cart_steps, grow
from byhand.engine.trees.limits import Limits
from byhand.engine.trees.offers import SeededDraw, random_numbers
from byhand.engine.trees.pruning import branch_costs, node_costs, weakest_link_steps
from byhand.engine.trees.runs import sorted_runs
from byhand.engine.trees.sapling import finished
from byhand.engine.trees.sums import Amounts, running_sums, whole
from byhand.engine.trees.tied_gains import with_stored_order

seeded = settings(derandomize=True, deadline=None, max_examples=60)
seeds = given(st.integers(0, 10**6))


def table(seed):
    """Few or many distinct values, with or without missing cells."""
    rng = np.random.default_rng(seed)
    X = rng.integers(rng.choice([3, 30, 10**6]), size=(rng.integers(2, 60), 3)).astype(float)
    X[rng.random(X.shape) < rng.choice([0, 0.2])] = np.nan
    return X, rng


@seeded
@given(st.lists(st.sampled_from([0, 1e-200, 1e-20, 0.3, 1, 7, 1e12, 1e90]), min_size=1, max_size=5).filter(any))
def test_impurities_keep_their_digits_whatever_the_counts(counts):
    p = [Fraction(count) / sum(map(Fraction, counts)) for count in counts]
    logs = [math.log1p(pk - 1) if pk > 0.5 else math.log(pk) if pk else 0 for pk in p]
    bits = -sum(float(pk) * log for pk, log in zip(p, logs, strict=True)) / math.log(2)
    expected = [float(1 - sum(pk * pk for pk in p)), bits, float(1 - max(p))]
    for n in (None, np.sum(counts, dtype=float)):
        assert [measure(counts, n) for measure in impurity.IMPURITIES.values()] == pytest.approx(expected, 1e-13, 0)


def test_the_gini_that_chooses_a_split_is_gini(monkeypatch):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100, 3)), rng.integers(2, size=100)

    def splits(criterion):
        tree = DecisionTreeClassifier(criterion).fit(X, y).tree_
        return tree.threshold[~tree.is_leaf].tolist()

    assert impurity.IMPURITIES["gini"] is impurity.gini and splits("gini") != splits("entropy")
    monkeypatch.setitem(impurity.IMPURITIES, "gini", impurity.entropy)
    assert splits("gini") == splits("entropy")


@seeded
@given(st.lists(st.sampled_from([0, 1, 2, 5, 63, 64, 90]), min_size=1, max_size=6), st.booleans())
def test_running_sums(sizes, are_whole):
    rng, starts = np.random.default_rng(sum(sizes)), np.cumsum([0, *sizes])
    shape = (2, starts[-1])
    cells = rng.integers(2**56, size=shape) if are_whole else 10 ** rng.uniform(-100, 100, shape)
    sides = running_sums(cells, starts)
    for begin, end in pairwise(starts):
        for i in range(begin, end):
            expected = [cells[:, begin : i + 1].sum(axis=1), cells[:, i + 1 : end].sum(axis=1)]
            np.testing.assert_allclose(sides[..., i].T, expected, rtol=1e-14)


@seeded
@seeds
def test_whole_amounts_are_the_amounts(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=20) * 10.0 ** rng.integers(-200, 200)
    parts, unit = whole(x)
    np.testing.assert_allclose(parts * unit, x, rtol=0, atol=2**-60 * np.abs(x).sum())


@seeded
@seeds
def test_ranks_are_places_among_the_distinct_values(seed):
    X, _ = table(seed)
    columns = Columns.of(X)
    for x, ranks, low in zip(X.T, columns.ranks, columns.low, strict=True):
        known = ~np.isnan(x)
        distinct, expected = np.unique(x[known], return_inverse=True)
        assert (ranks[known] == expected).all() and (ranks[~known] == columns.missing).all()
        assert (low[: len(distinct)] == distinct).all()
    assert (columns.sorted_keys == np.sort(columns.keys, axis=None)).all()


@seeded
@given(st.integers(0, 10**6), st.integers(1, 4), st.booleans())
def test_sorted_runs(seed, count, merge):
    X, rng = table(seed)
    columns, amounts = Columns.of(X), rng.integers(1, 9, (2, len(X)))
    node = rng.integers(count + seed % 2, size=len(X))
    runs = sorted_runs(columns, columns.keys, node, count, amounts, merge)
    for run, (begin, end) in enumerate(pairwise(runs.starts)):
        inside = node == run // 3
        ranks, found = columns.ranks[run % 3, inside], runs.keys[begin:end] - (run << columns.bits)
        assert found.tolist() == sorted(set(ranks) if runs.merged else ranks)
        for rank in ranks:
            expected = amounts[:, inside][:, ranks == rank].sum(axis=1)
            assert (runs.cells[:, begin:end][:, found == rank].sum(axis=1) == expected).all()
    assert runs.merged or not merge


def plain_cuts(X, amounts, min_rows):
    """(column, last value on the left, sums) of each allowed cut, in the grower's order."""
    for j, x in enumerate(X.T):
        for value in np.unique(x[~np.isnan(x)]):
            for missing_left in [False, True][: 1 + np.isnan(x).any()]:
                left = (x <= value) | (np.isnan(x) & missing_left)
                if min(left.sum(), (~left).sum()) >= min_rows:
                    yield j, value, np.column_stack([amounts[:, side].sum(axis=1) for side in (left, ~left)])


@seeded
@given(st.integers(0, 10**6), st.sampled_from([1, 3]))
def test_every_cut_and_the_first_of_least_loss(seed, min_rows):
    X, rng = table(seed)
    columns, criterion, node = Columns.of(X), ClassImpurity(3), np.arange(len(X)) % 2
    amounts = np.eye(3, dtype=np.int64)[:, rng.integers(3, size=len(X))]
    offered, limits = np.tile(np.arange(3), (2, 1)), Limits(min_samples_leaf=min_rows)
    cuts = every_cut(columns, offered, columns.keys, node, Level(Amounts(amounts)), criterion, limits)
    plain = [list(plain_cuts(X[node == t], amounts[:, node == t], min_rows)) for t in range(2)]
    allowed = np.ones(cuts.children.shape[2], dtype=bool)
    allowed[cuts.barred] = False
    assert cuts.children[..., allowed].transpose(2, 0, 1).tolist() == [c[2].tolist() for c in plain[0] + plain[1]]
    with np.errstate(invalid="ignore"):
        best = cuts.first_least(criterion.loss(cuts.children))
    for t, own in enumerate(plain):
        losses = [sum(sum(n) - Fraction(int(n @ n), int(sum(n))) for n in sums.T) for *_, sums in own]
        assert best.loss[t] == pytest.approx(float(min(losses, default=np.inf)))
        if own:
            column, last_left, _ = cuts.between(best.cut[[t]])
            assert (column[0], last_left[0]) == own[losses.index(min(losses))][:2]


def test_blocks_of_cuts_give_the_same_tree(monkeypatch):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(200, 3)), rng.integers(3, size=200)
    at_once = DecisionTreeClassifier().fit(X, y).tree_
    monkeypatch.setattr("byhand.engine.trees.sums._BLOCK", 7)
    np.testing.assert_array_equal(DecisionTreeClassifier().fit(X, y).tree_.threshold, at_once.threshold)


@seeded
@seeds
def test_the_squared_loss_is_the_change_in_squared_error(seed):
    rng = np.random.default_rng(seed)
    y, w, left = rng.normal(size=9), rng.uniform(0.1, 2, 9), np.arange(9) < rng.integers(1, 9)

    def squared_error(rows):
        return w[rows] @ (y[rows] - np.average(y[rows], weights=w[rows])) ** 2

    children = np.array([[[amount[side].sum()] for side in (left, ~left)] for amount in (w, w * y)])
    expected = squared_error(left) + squared_error(~left) - squared_error(slice(None))
    assert SquaredError().loss(children)[0] == pytest.approx(expected, abs=1e-12)


@seeded
@given(st.integers(0, 10**6), st.sampled_from([2, 5]))
def test_impure_nodes_have_two_targets_and_enough_rows(seed, min_rows):
    X, rng = table(seed)
    n, y = len(X), (rng.random(len(X)) < 0.2).astype(int)
    roots = np.unique(np.sort(rng.integers(8, size=n)), return_inverse=True)[1]
    expected = [t for t in range(roots[-1] + 1) if np.ptp(y[roots == t]) and np.sum(roots == t) >= min_rows]
    for criterion, target in ((ClassImpurity(2), y), (SquaredError(), 0.1 + y)):
        sample = Sample(np.arange(n), target, np.ones(n, dtype=np.int64), roots)
        assert Frontier(Columns.of(X), sample, criterion, Limits(), None, None).impure(min_rows).tolist() == expected


@seeded
@seeds
def test_trees_grown_together_are_those_grown_alone_and_rows_end_where_they_walk(seed):
    X, rng = table(seed)
    columns, y, n = Columns.of(X), rng.normal(size=(3, len(X))), len(X)
    rows, ones, own_seeds = np.arange(n), np.ones(n, dtype=np.int64), rng.integers(2**64, size=3, dtype=np.uint64)
    sample = Sample(np.tile(rows, 3), y.ravel(), np.tile(ones, 3), np.arange(3).repeat(n))
    grown = grow(columns, sample, SquaredError(), Limits(4), draw=SeededDraw(2, own_seeds))
    together = finished([grown.sapling])
    assert (together.apply(X, together.roots).ravel() == grown.leaf).all()
    for t in range(3):
        alone = grow(columns, Sample(rows, y[t], ones), SquaredError(), Limits(4), draw=SeededDraw(2, own_seeds[[t]]))
        np.testing.assert_equal(vars(together.pruned(tops=np.array([t]))), vars(finished([alone.sapling])))


def test_random_numbers_are_splitmix64s():
    def outputs(state):
        while True:
            z = state = (state + 0x9E3779B97F4A7C15) % 2**64
            z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
            z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
            yield z ^ z >> 31

    starts = [0, 1234567, 2**64 - 1]
    expected = [[next(stream) for _ in range(6)][2:] for stream in map(outputs, starts)]
    assert random_numbers(np.array(starts, dtype=np.uint64), 2, 6).tolist() == expected


@seeded
@given(st.integers(0, 10**6), st.sampled_from(list(impurity.IMPURITIES)), st.integers(2, 4))
def test_reported_gains_are_the_falls_in_impurity_and_are_taken_best_first(seed, criterion, classes):
    X, rng = table(seed)
    tree = DecisionTreeClassifier(criterion).fit(X, rng.integers(classes, size=len(X)), np.ones(len(X))).tree_
    np.testing.assert_allclose(with_stored_order(tree, criterion).gain, tree.gain, atol=1e-12)
    leaves = [0]
    for step in cart_steps(tree):
        assert step.node == max(sorted(t for t in leaves if not tree.is_leaf[t]), key=(tree.weight * tree.gain).item)
        leaves.remove(step.node)
        leaves += tree.children(step.node).tolist()
    assert tree.is_leaf[leaves].all()


@seeded
@given(st.integers(0, 10**6), st.sampled_from([DecisionTreeClassifier, ID3Classifier]))
def test_each_link_is_the_weakest_when_g_is_worked_out_afresh(seed, model):
    X, rng = table(seed)
    tree = model().fit(X, rng.integers(2, size=len(X))).tree_
    split = ~tree.is_leaf
    for step in weakest_link_steps(tree):
        if step.k:
            cost, leaves = branch_costs(tree, split)
            g = np.where(split, (node_costs(tree) - cost) / np.maximum(leaves - 1, 1), np.inf)
            assert (step.alpha, g[step.node]) == pytest.approx((g.min(), g.min()), abs=1e-12)
            split[np.concatenate(list(tree.layers(np.array([step.node]))))] = False
        cost, leaves = branch_costs(tree, split)
        assert (step.cost, step.n_leaves) == pytest.approx((cost[0], leaves[0]), abs=1e-12)
    assert not split.any()


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
def test_the_losses_of_a_whole_tree_are_its_errors(kind):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 2)), rng.integers(2, size=60)
    model = kind(max_depth=3).fit(X[:40], y[:40])
    expected = np.sum((model.predict(X[40:]) - y[40:]) ** 2)
    assert model.losses(X[40:], y[40:]).total(~model.tree_.is_leaf) == pytest.approx(expected)
