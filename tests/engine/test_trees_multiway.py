"""ID3 and C4.5, against the textbooks, a plain search with SciPy's entropy, and scikit-learn where it has a peer."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier as TheirTree

from byhand.data.datasets import datasets
from byhand.engine import surface
from byhand.engine.errors import InputError
from byhand.engine.trees import C45Classifier, DecisionTreeClassifier, ID3Classifier
from byhand.engine.trees.rules import rules
from byhand.engine.trees.tree import Stop

both = pytest.mark.parametrize("model", [ID3Classifier, C45Classifier])


def book(name):
    frame = datasets()[name].table(0, 0, 0).frame
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def nested(model, X, node=0):
    tree = model.tree_
    if tree.is_leaf[node]:
        return model.classes_[tree.value[node].argmax()]
    levels = [model.coding_.levels[tree.feature[node]][level] for (level,) in tree.branch_levels(node)]
    below = [nested(model, X, child) for child in tree.children(node)]
    return {X.columns[tree.feature[node]]: dict(zip(levels, below, strict=True))}


def mixed_table(seed, gaps):
    rng = np.random.default_rng(seed)
    n = rng.integers(15, 45)
    X = pd.DataFrame({f"t{k}": rng.choice(list("abcd")[:k], n) for k in (2, 3, 4)})
    X = X.assign(whole=rng.integers(0, 5, n) * 1.0, real=rng.normal(size=n))
    return X.mask(rng.random(X.shape) < gaps), rng.integers(0, 2 + seed % 3, n)


@pytest.mark.parametrize(
    ("name", "gains", "split_info"),
    [
        ("loan", [0.0830075, 0.3236502, 0.4199731, 0.3629896], [1.5849625, 0.9182958, 0.9709506, 1.5655962]),
        ("play-tennis", [0.2467498, 0.0292226, 0.1518355, 0.0481270], [1.5774063, 1.5566567, 1, 0.9852281]),
        (
            "watermelon",
            [0.1081252, 0.1426750, 0.1407814, 0.3805919, 0.2891588, 0.0060465],
            [1.5798634, 1.4020814, 1.3328204, 1.4466480, 1.5485652, 0.8739810],
        ),
    ],
)
@both
def test_the_books_root_scores(model, name, gains, split_info):
    found = next(model().steps(*book(name))).gains
    assert found.gain == pytest.approx(gains, abs=1e-7)
    assert found.split_info == pytest.approx(split_info, abs=1e-7)


def test_the_books_trees():
    loan = {"house": {"no": {"job": {"no": "refused", "yes": "granted"}}, "yes": "granted"}}
    sunny, rainy = {"humidity": {"high": "no", "normal": "yes"}}, {"windy": {"false": "yes", "true": "no"}}
    tennis = {"outlook": {"sunny": sunny, "overcast": "yes", "rainy": rainy}}
    for model in (ID3Classifier(), C45Classifier(), C45Classifier(average_gain=False)):
        for name, tree in {"loan": loan, "play-tennis": tennis}.items():
            X, y = book(name)
            assert nested(model.fit(X, y), X) == tree

    X, y = book("watermelon")
    others = {"faint": {"touch": {"hard": "poor", "soft": "good"}}, "blurred": "poor"}
    bent = {"colour": {"green": "good", "dark": {"touch": {"hard": "good", "soft": "poor"}}, "pale": "good"}}
    clear = {"root": {"curled": "good", "bent": bent, "stiff": "poor"}}
    assert nested(ID3Classifier().fit(X, y), X) == {"texture": {"clear": clear, **others}}
    green = {"root": {"curled": "good", "bent": "good", "stiff": "poor"}}
    clear = {"touch": {"hard": "good", "soft": {"colour": {"green": green, "dark": "poor", "pale": "poor"}}}}
    assert nested(C45Classifier(average_gain=False).fit(X, y), X) == {"texture": {"clear": clear, **others}}


def test_an_id_fools_id3_and_not_c45():
    X, y = book("watermelon-id")
    assert ID3Classifier().fit(X, y).tree_.feature.tolist() == [0] + [-1] * 17
    for rule in (True, False):
        assert X.columns[C45Classifier(average_gain=rule).fit(X, y).tree_.feature[0]] == "texture"
    assert 0 not in C45Classifier(min_cases=2).fit(X, y).tree_.feature


def test_the_average_gain_rule_bars_a_lopsided_split():
    X = pd.DataFrame({"rare": list("abbbbbbbbbbb"), "spread": list("pppqqqrrrsss")})
    y = [1, 1, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0]
    assert C45Classifier(average_gain=False).fit(X, y).tree_.feature[0] == 0
    assert C45Classifier().fit(X, y).tree_.feature[0] == 1


def plain_scores(x, y, w):
    """Gain and split information of C4.5's best split on one column, or None, by trying each in turn."""
    known, best = x.notna().to_numpy(), None
    values = sorted(set(x[known]))
    numbers = x.dtype == float
    for groups in [[x <= v, x > v] for v in values[:-1]] if numbers else [[x == v for v in values]]:
        sizes = [w[group].sum() for group in groups]
        if sum(size >= 1 - 1e-9 for size in sizes) >= 2:
            after = sum(s * entropy(np.bincount(y[g], w[g]), base=2) for s, g in zip(sizes, groups, strict=True))
            gain = (sum(sizes) * entropy(np.bincount(y[known], w[known]), base=2) - after) / w.sum()
            if best is None or gain > best[0] + 1e-10:
                best = gain, entropy([*sizes, w[~known].sum()], base=2)
    return best


@pytest.mark.parametrize("seed", range(25))
def test_c45_makes_the_split_that_a_plain_search_finds(seed):
    X, y = mixed_table(seed, gaps=0.15 * (seed % 2))
    model = C45Classifier(max_depth=2, average_gain=seed % 4 < 2)
    steps, visits = list(model.steps(X, y)), model.visits(X)
    for step in steps:
        here = visits.node == step.node
        rows, w = visits.row[here], visits.part[here]
        assert model.tree_.totals[step.node] == pytest.approx(np.bincount(y[rows], w, len(model.classes_)))
        plain = {j: s for j in range(5) if (s := plain_scores(X.iloc[rows, j], y[rows], w))}
        assert np.flatnonzero(step.gains.usable).tolist() == list(plain)
        gain, spread = np.array(list(plain.values())).T
        assert step.gains.gain[list(plain)] == pytest.approx(gain, abs=1e-10)
        assert step.gains.split_info[list(plain)] == pytest.approx(spread)
        ratio = np.where(gain >= model.average_gain * gain.mean() - 1e-10, gain / spread, -1)
        assert model.tree_.feature[step.node] == list(plain)[np.argmax(ratio >= ratio.max() - 1e-10)]


@pytest.mark.parametrize("seed", range(25))
def test_id3_takes_the_greatest_mutual_information(seed):
    X, y = mixed_table(seed, gaps=0.15 * (seed % 2))
    X = X.drop(columns="real")
    model, codes = ID3Classifier(max_depth=2), np.array([pd.factorize(X[name])[0] for name in X])
    steps, visits = list(model.steps(X, y)), model.visits(X)
    for step in steps:
        rows = visits.row[visits.node == step.node]
        bits = np.array([mutual_info_score(x[rows], y[rows]) for x in codes]) / np.log(2)
        assert step.gains.gain == pytest.approx(bits, abs=1e-10)
        assert bits[model.tree_.feature[step.node]] == pytest.approx(bits.max(), abs=1e-10)


@pytest.mark.parametrize("seed", range(25))
def test_c45_on_one_column_of_numbers_cuts_where_scikit_learn_does(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(80, 1)).astype(np.float32).astype(float)
    y = np.digitize(X[:, 0] + rng.normal(0, 0.6, 80), [-0.5, 0.6])
    ours, theirs = C45Classifier(max_depth=1).fit(X, y), TheirTree(criterion="entropy", max_depth=1).fit(X, y)
    assert ours.tree_.threshold[0] == pytest.approx(theirs.tree_.threshold[0])
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X))


def test_a_row_with_a_blank_goes_down_every_branch():
    model = C45Classifier().fit([["a"], ["a"], ["a"], ["b"], [None]], [0, 0, 0, 1, 1])
    assert model.tree_.totals[1:] == pytest.approx(np.array([[3, 0.75], [0, 1.25]]))
    assert model.predict_proba([["a"], [None], ["new"]]) == pytest.approx(
        np.array([[0.8, 0.2], [0.6, 0.4], [0.6, 0.4]])
    )


def test_a_sliver_of_a_shared_out_row_is_not_chased():
    X = [["a", 1], ["a", 2], ["a", 3], ["b", 1], ["b", 2], ["b", 3], [None, 3]]
    assert C45Classifier().fit(X, [0, 0, 0, 1, 1, 1, 1]).tree_.totals.tolist() == [[3, 4], [3, 0.5], [0, 3.5]]


def test_id3_takes_a_blank_and_each_number_as_a_value():
    model = ID3Classifier().fit([[1.0], [2.0], [2.0], [3.0], [np.nan]], list("abbac"))
    assert model.predict([[1], [2], [3], [np.nan]]).tolist() == list("abac")
    assert model.predict_proba([[1.5]]) == pytest.approx(np.array([[0.4, 0.4, 0.2]]))  # new, which is not blank


@both
@pytest.mark.parametrize("pair", [(0, 1e-7), (1700000000, 1700000001), (1 + 2**-52, 1 + 2**-51), (1e308, 1.7e308)])
def test_close_or_large_values_are_parted(model, pair):
    X = np.array(pair, dtype=float)[:, None]
    assert model().fit(X, [0, 1]).predict(X).tolist() == [0, 1]


@both
def test_a_leaf_says_why(model):
    def stop(X, y, **limits):
        return model(**limits).fit(X, y).tree_.stop.tolist()

    assert stop([[5], [5]], [0, 1]) == [Stop.NO_SPLIT]
    assert stop([[np.nan], [np.nan]], [0, 1]) == [Stop.NO_SPLIT]
    assert stop([[1], [2]], [0, 0]) == [Stop.PURE]
    assert stop([[1], [2]], [0, 1], min_cases=2) == [Stop.SMALL_CHILD]
    assert stop([[1], [1], [2], [2]], [0, 1, 0, 1], min_gain=0.01) == [Stop.SMALL_GAIN]


@both
@pytest.mark.parametrize("bad", [{"max_depth": 0}, {"min_gain": -1}, {"min_cases": 0}, {"min_cases": "two"}])
def test_a_bad_parameter_is_named(model, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        model(**bad).fit([[0], [1]], [0, 1])


def test_a_tree_deeper_than_the_call_stack():
    X, y = np.arange(1100.0)[:, None], np.arange(1100) % 2
    model = C45Classifier().fit(X, y)
    assert model.tree_.depth.max() > 1000 and model.score(X, y) == 1


cells = st.tuples(st.sampled_from(["a", "b", "c", None]), st.sampled_from([0.0, 1.0, 2.5, None]), st.integers(0, 2))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(cells, min_size=1, max_size=14))
def test_no_weight_is_lost_and_the_leaves_add_up_to_the_prior(rows):
    X, y = [row[:2] for row in rows], [row[2] for row in rows]
    for model in (ID3Classifier().fit(X, y), C45Classifier().fit(X, y)):
        tree = model.tree_
        assert tree.totals[tree.is_leaf].sum(axis=0) == pytest.approx(tree.totals[0])
        assert model.predict_proba(X).sum(axis=0) == pytest.approx(tree.totals[0])


@pytest.mark.parametrize("seed", range(5))
def test_each_row_meets_the_rule_of_its_own_leaf_and_no_other(seed):
    X, y = mixed_table(seed, gaps=0.15)
    model = DecisionTreeClassifier().fit(X, y)
    coded = model.coding_.encode(X)
    for conditions, leaf in rules(model.tree_):
        met = np.ones(len(y), dtype=bool)
        for c in conditions:
            x = coded[:, c.feature]
            known = (c.low < x) & (x <= c.high) if c.levels is None else np.isin(x, c.levels)
            met &= known | (np.isnan(x) & c.missing)
        assert met.tolist() == (model.apply(X) == leaf).tolist()


@pytest.mark.parametrize("model", [ID3Classifier, C45Classifier])
def test_the_surface_equals_the_pointwise_call(model):
    rng = np.random.default_rng(0)
    X = np.where(rng.random((200, 2)) < 0.1, np.nan, rng.integers(5, size=(200, 2)))
    fitted, xs, ys = model().fit(X, rng.integers(3, size=200)), [3, 0.5, -1, 0, 4, 3], [2, 1.5, 9, 0]
    pointwise = fitted.predict_proba([[x, y] for y in ys for x in xs])
    assert np.array_equal(surface(fitted, xs, ys).reshape(-1, 3), pointwise)
