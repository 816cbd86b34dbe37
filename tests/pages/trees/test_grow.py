"""What the `grow` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest

from byhand.pages.trees import grow
from byhand.pages.trees.common import cart
from byhand.pages.trees.grow import growth
from tests.pages.trees.support import fitted, shown
from tests.support import build, opening, preset, results


def test_one_question_finds_setosa():
    run, frame = shown(grow.LAB, "One question finds setosa")
    model = fitted(run, growth)
    assert model.tree_.feature[0] == 0 and model.tree_.totals[1].tolist() == [50, 0, 0]
    assert [cuts.best_gain for cuts in cart.cuts_at(model, run.problem.X, 0)] == pytest.approx([1 / 3, 1 / 3])
    assert frame.pick.right == [0, 1]


def test_greed_is_blind_to_xor():
    run = preset(grow.LAB, "Greed is blind to XOR")
    model, (X, y) = fitted(run, growth), (run.problem.X, run.problem.y)
    assert model.tree_.gain[0] < 0.03
    assert model.score(X, y) < 0.7 and np.mean((X.prod(axis=1) < 0) == y) > 0.95


def test_a_full_tree_is_always_right_and_has_leaves_of_one_row():
    run = preset(grow.LAB, "Grow until pure")
    assert "200 of 200" in opening(run).caption and fitted(run, growth).tree_.n_rows.min() == 1


def test_the_probe_reads_its_own_leaf():
    for probe in [(-1.0, 1.0), (0.5, -0.3), (2.0, 0.0)]:
        run = build(grow.LAB, probe=probe)
        assert results(opening(run))["The probe's leaf"] == fitted(run, growth).predict_proba([probe]).max()


def test_each_gain_curve_peaks_in_line_with_the_cut():
    run = build(grow.LAB)
    tree = fitted(run, growth).tree_
    for step, node in enumerate(cart.grown(run.problem, run.settings, *growth.PARAMETERS)[1], 1):
        curve = next(t for t in run.scene.frame(step).panels[0].traces if t.get("name") == "gain of each threshold")
        along, gain = (curve["y"], curve["x"]) if tree.feature[node] else (curve["x"], curve["y"])
        assert along[gain.argmax()] == tree.threshold[node]
