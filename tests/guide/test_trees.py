"""What the answers on trees claim, where a lab can show it."""

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score

from byhand.engine.trees import DecisionTreeClassifier
from byhand.pages.trees.common.cart import grown
from byhand.pages.trees.families.family import Family
from byhand.pages.trees.grow.growth import PARAMETERS
from byhand.pages.trees.split.search import Search
from tests.guide.support import seen
from tests.support import results


def trace(panel, name):
    return next(one for one in panel.traces if one.get("name") == name)


def gini(y):
    return 1 - np.sum((np.bincount(y) / len(y)) ** 2)


def gini_after(y, left):
    return left.mean() * gini(y[left]) + (~left).mean() * gini(y[~left])


def test_the_chosen_split_gains_most_and_greed_misses_xor():
    run, frame = seen("choosing-a-split")
    X, y = run.problem.X, run.problem.y
    best = gini(y) - min(gini_after(y, x <= at) for x in X.T for at in np.unique(x)[:-1])
    assert results(frame)["Best gain within all rows"] == pytest.approx(best)
    run, frame = seen("choosing-a-split", 1)
    assert results(frame)["Best gain within all rows"] < 0.03
    assert abs(grown(run.problem, run.settings, *PARAMETERS)[0].tree_.threshold[0]) > 0.5


def test_half_of_the_entropy_lies_just_above_the_gini_index():
    panel = seen("gini-or-entropy")[1].panels[0]
    gap = trace(panel, "half of the entropy")["y"] - trace(panel, "Gini index")["y"]
    assert gap.min() > -1e-12 and gap.max() < 0.06


def test_a_plain_mean_shaves_off_a_sliver_and_the_weighted_gain_is_never_negative():
    run, frame = seen("weighting-children")
    x = run.problem.X[:, 0]
    assert np.sum(x > frame.panels[0].handles[0]["x"]) == 10
    search = Search.of(run.problem, run.settings)
    assert 40 < np.sum(x > search.places[search.own.found.best]) < 60
    assert max(gini_after(run.problem.y, x <= at) for at in search.places) <= gini(run.problem.y)


def test_each_gain_is_the_mutual_information():
    run, frame = seen("gain-is-mutual-information")
    bits = [mutual_info_score(x.astype(int), run.problem.y) / np.log(2) for x in run.problem.X.T]
    assert [row[-1] for row in frame.panels[1].rows] == [f"{value:.3f}" for value in bits]
    assert results(seen("gain-is-mutual-information", 1)[1])["Mutual information"] == pytest.approx(bits[0])
    assert (run.problem.features[0], round(bits[0], 3)) == ("age", 0.083)


def test_empirical_entropy_is_that_of_the_class_shares():
    run, frame = seen("empirical-entropy")
    assert sorted(np.bincount(run.problem.y)) == [6, 9]
    assert frame.worked[0].result == pytest.approx(entropy([9, 6], base=2)) == pytest.approx(0.971, abs=5e-4)


def test_the_families_differ_in_score_and_in_reusing_a_feature():
    frame = seen("id3-c45-cart")[1]
    assert "root (ID3), touch (C4.5), touch (CART)" in frame.caption
    assert sum(text.startswith("0.458") for text in frame.panels[0].traces[-1]["text"]) == 3
    run, frame = seen("id3-c45-cart", 1)
    outlook = run.problem.features.index("outlook")
    id3, c45, cart = (
        [p.tree.n_children[node] for node in p.at if p.split[node] and p.tree.feature[node] == outlook]
        for p in frame.panels
    )
    assert id3 == c45 == [3] and set(cart) == {2} and len(cart) > 1


def test_an_id_wins_on_gain_and_loses_on_ratio():
    run = seen("gain-ratio")[0]
    id3, c45 = (Family.fitted(run.problem, run.settings, id).choice(0).scores for id in ("id3", "c45"))
    assert max(id3, key=id3.get) == "ID" and max(c45, key=c45.get) == "texture"
    assert [id3["ID"], c45["ID"], c45["texture"]] == pytest.approx([0.998, 0.244, 0.263], abs=5e-4)


def test_c45_shares_missing_rows_out_and_cart_sends_them_one_way():
    tree = seen("tree-missing-values")[1].panels[0].tree
    assert sorted(tree.weight[1:4]) == pytest.approx([n + 2 * n / 15 for n in (3, 5, 7)])
    texts = [text for one in seen("tree-missing-values", 1)[1].panels[0].traces for text in one.get("text", ())]
    assert sum("or blank" in text for text in texts) == 1


def test_cart_tries_every_midpoint_and_needs_no_scaling():
    run, frame = seen("cart-numeric-split")
    X, y, sheet = run.problem.X, run.problem.y, frame.panels[0]
    values = np.unique(X[:, 0])
    assert [row[0] for row in sheet.rows if row[0][:2] == "x1"] == [
        f"x1 ≤ {v:g}" for v in (values[1:] + values[:-1]) / 2
    ]
    weighted = [float(row[sheet.header.index("weighted Gini")]) for row in sheet.rows]
    assert weighted[sheet.highlight[0]] == min(weighted)
    plain, stretched = (DecisionTreeClassifier().fit(Z, np.roll(y, 1)).apply(Z) for Z in (X, np.exp(X)))
    assert plain.tolist() == stretched.tolist()


def test_three_values_give_three_splits():
    sheet = seen("cart-categorical-split")[1].panels[1]
    best = min(sheet.rows, key=lambda row: row[3])
    assert len(sheet.rows) == 3 and best is sheet.rows[sheet.highlight[0]]
    assert (best[0], best[3]) == ("excellent, good / fair", "0.3200")


def test_a_regression_tree_takes_the_means_that_leave_the_least_squared_error():
    run, frame = seen("regression-tree-split")
    y = run.problem.y
    errors = [k * y[:k].var() + (len(y) - k) * y[k:].var() for k in range(1, len(y))]
    assert [line.result for line in frame.worked[:3]] == pytest.approx([y[:6].mean(), y[6:].mean(), min(errors)])
    assert "x ≤ 6.5" in frame.caption and round(min(errors), 2) == 1.93


def test_a_full_tree_has_no_training_error_and_tests_worse():
    run, frame = seen("tree-overfitting")
    deep, shallow = results(frame), results(run.scene.frame(2))
    assert deep["Error on the training rows"] == 0
    assert deep["Error on the held-out rows"] > shallow["Error on the held-out rows"]


def test_post_pruning_keeps_more_and_the_weakest_link_has_the_least_g():
    pre, post, ccp = (seen("pre-or-post-pruning", index)[1] for index in range(3))
    assert "3 of 11" in pre.caption and "7 of 11" in post.caption
    assert pre.worked[0].result == post.worked[0].result == pytest.approx(5 / 7)
    remarks = ccp.panels[0].remarks
    assert ccp.panels[0].pruned == {min(remarks, key=lambda node: float(remarks[node][4:]))}
    assert ccp.caption.startswith("Cross-validation chooses this tree")
