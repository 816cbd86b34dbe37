"""What the answers on random forests claim, and what the forest's pictures show."""

import numpy as np
import pytest

from byhand.pages.ensembles import forest
from byhand.pages.ensembles.forest.correlation import trial
from byhand.pages.ensembles.forest.fit import forest_of
from tests.guide.support import seen
from tests.support import build, opening, script_result


def fitted(question, index=0):
    run = seen(question, index)[0]
    return forest_of(run.problem, run.settings)


def test_rows_are_drawn_for_each_tree_and_columns_for_each_split():
    counts = fitted("forest-randomness").model.counts_
    assert (counts.sum(axis=1) == counts.shape[1]).all() and len(np.unique(counts, axis=0)) == len(counts)
    first = fitted("forest-randomness", 1).trees[0]
    offers = np.sort(first.offered[~first.tree.is_leaf])
    assert offers.shape[1] == 3 and len(np.unique(offers, axis=0)) == len(offers) > 1


def test_fewer_columns_make_the_trees_less_alike_and_worse():
    run = seen("forest-randomness", 2)[0]
    one, every = (trial(run.problem, run.settings, size) for size in (1, 13))
    assert one.correlation < every.correlation and one.tree_error > every.tree_error


def test_out_of_bag_error_uses_only_the_trees_that_missed_a_row():
    found = fitted("out-of-bag")
    missed, problem = found.model.counts_ == 0, found.problem
    shares = np.array([tree.predict_proba(problem.X) for tree in found.model.estimators_])
    said = [shares[missed[:, i], i].mean(axis=0).argmax() for i in range(len(problem.y))]
    assert found.out_of_bag[-1] == pytest.approx(np.mean(said != problem.y))
    assert missed.mean() == pytest.approx(0.368, abs=0.01) and abs(found.out_of_bag[-1] - found.held_out[-1]) < 0.02
    rings = next(one for one in seen("out-of-bag")[1].panels[0].traces if one.get("name") == "out of bag")
    assert len(rings["x"]) == missed[-1].sum()


def test_more_trees_level_off_and_do_not_overfit():
    errors = fitted("more-trees").out_of_bag
    assert errors[:5].mean() > errors[50:].max() and np.ptp(errors[50:]) < 0.04
    assert errors[150:].mean() <= errors[50:100].mean()


def test_stumps_average_to_an_additive_model_that_misses_xor():
    stumps, deep = fitted("shallow-forest"), fitted("shallow-forest", 1)
    assert min(stumps.out_of_bag[-1], stumps.held_out[-1]) >= 0.5 and max(deep.out_of_bag[-1], deep.held_out[-1]) < 0.05
    a, b, c, d = stumps.model.predict_proba([[-0.9, -0.9], [0.9, 0.9], [-0.9, 0.9], [0.9, -0.9]])[:, 0]
    assert a + b == pytest.approx(c + d)


def test_a_forest_beats_its_trees_and_is_flat_beyond_the_data():
    run = seen("forest-strengths")[0]
    found = trial(run.problem, run.settings, 3)
    assert found.forest_error / found.tree_error == pytest.approx(0.25, abs=0.03)
    line = fitted("forest-strengths", 1)
    near, far = line.model.predict(line.problem.X.max() + np.array([[0.1], [100]]))
    assert near == far <= line.problem.y.max()


def test_the_depth_reaches_the_script_and_every_trial():
    run = build(forest.LAB, max_depth="2")
    found = forest_of(run.problem, run.settings)
    assert max(step.tree.depth.max() for step in found.trees) == 2
    assert script_result(run)["out-of-bag error"] == pytest.approx(found.out_of_bag[-1])
    shallow, deep = (build(forest.LAB, mode="correlation", n_estimators=10, max_depth=d) for d in ("1", "none"))
    assert opening(shallow).caption != opening(deep).caption


def test_the_frames_and_labels_of_the_small_trees_are_the_vote_and_the_mean():
    frame = opening(build(forest.LAB, mode="vote"))
    traces = frame.panels[0].traces
    frames = next(one for one in traces if one.get("name") == "votes for B")
    assert np.isnan(frames["x"]).sum() / 50 == frame.worked[0].result
    assert np.mean([*map(float, traces[-1]["text"])]) == pytest.approx(frame.worked[1].result, abs=0.005)
