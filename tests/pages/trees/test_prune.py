"""What the `prune` lab claims, checked on the data that it claims it of."""

from itertools import pairwise

import numpy as np
import pytest

from byhand.lab import DataChoice
from byhand.pages.trees import prune
from byhand.pages.trees.prune.links import pruning
from tests.pages.trees.support import shown
from tests.support import build, opening, preset, results, script_result


def test_full_depth_overfits():
    run, frame = shown(prune.LAB, "Let it overfit")
    deep, shallow = results(frame), results(run.scene.frame(2))
    assert deep["Error on the training rows"] == 0
    assert deep["Error on the held-out rows"] > shallow["Error on the held-out rows"]


def test_cross_validation_keeps_a_small_tree_that_tests_better():
    run = preset(prune.LAB, "Let cross-validation choose")
    found, k = pruning(run.problem, run.settings), run.scene.opening
    assert found.path.n_leaves[k] < found.path.n_leaves[0] / 2
    assert found.errors["held out"][k] < found.errors["held out"][0]


def test_zhous_two_ways():
    pre, post = (shown(prune.LAB, label)[1] for label in ("Zhou's pre", "Zhou's post"))
    assert [row[1:] for row in pre.panels[1].rows] == [
        ["71.4%", "42.9%", "stays split"],
        ["57.1%", "71.4%", "made a leaf"],
        ["71.4%", "71.4%", "made a leaf"],
    ]
    assert pre.panels[2].header[1] == "navel"
    cuts = [row[1:3] for row in post.panels[1].rows if row[3] == "made a leaf"]
    assert cuts == [["42.9%", "57.1%"], ["57.1%", "71.4%"]]
    assert "3 of 11" in pre.caption and "7 of 11" in post.caption


def test_a_dearer_leaf_never_gives_a_larger_tree():
    leaves = [len(opening(build(prune.LAB, mode="penalty", alpha=a)).panels[2].rows) for a in (0.0, 1.0, 2.5, 20.0)]
    assert leaves[0] == 9 and leaves[-1] == 1 and all(a >= b for a, b in pairwise(leaves))


@pytest.mark.parametrize("limit", prune.limits.LABELS)
def test_each_limit_gives_scikit_learns_tree(limit):
    run = build(prune.LAB, "sine", limit=limit)
    frame, theirs = opening(run), script_result(run)
    assert frame.panels[0].tree.n_leaves == theirs["leaves"]
    error = np.mean((theirs["predictions"] - run.problem.y) ** 2)
    assert results(frame)["Error on the training rows"] == pytest.approx(error)


def test_a_tie_at_the_root_is_named_only_where_there_is_one():
    assert "Tied for all rows: navel, colour." in " ".join(build(prune.LAB, mode="pre").scene.notes)
    untied = DataChoice("watermelon", columns=("navel", "touch"))
    assert "Tied" not in " ".join(build(prune.LAB, untied, mode="pre").scene.notes)


def test_the_least_fall_in_squared_error_is_swept_as_a_share_of_the_variance():
    scene = build(prune.LAB, "sine", limit="min_impurity_decrease").scene
    assert scene.sweep.control == "variance_share" and scene.sweep.values[scene.opening] == 0.01
    for step, share in scene.sweep.values.items():
        moved = build(prune.LAB, "sine", limit="min_impurity_decrease", variance_share=share)
        assert moved.scene.opening == step
        assert script_result(moved)["leaves"] == scene.frame(step).panels[0].tree.n_leaves
