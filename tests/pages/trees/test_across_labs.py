"""What holds in several of this topic's labs."""

import pandas as pd
import pytest

from byhand.data import Table
from byhand.lab import DataChoice
from byhand.lab.run import Run, Setup
from byhand.pages.trees import families, grow, prune, regression, split
from byhand.pages.trees.grow import growth
from byhand.pages.trees.prune.links import pruning
from byhand.pages.trees.regression import fitting
from tests.pages.trees.support import column, fitted
from tests.support import build, check_scene, opening, script_result


@pytest.mark.parametrize(
    ("x", "classes", "why"), [([5.0] * 4, "abab", "alike in every column"), ([1.5, 2, 3, 4], "aaaa", "same target")]
)
def test_a_tree_of_one_node_says_why(x, classes, why):
    table = pd.DataFrame({"x": x, "z": x, "class": list(classes)})
    for lab, mode in [(grow, "regions"), (families, "compare"), (families, "one"), (prune, "ccp"), (prune, "penalty")]:
        run = Run(Setup(lab.LAB, {"mode": mode}, DataChoice("upload", task="classification")), Table(table))
        check_scene(run)
        assert why in opening(run).caption


def test_the_scripts_agree_with_the_labs():
    for lab, module in ((grow.LAB, growth), (regression.LAB, fitting)):
        run = build(lab)
        assert script_result(run)["predictions"] == pytest.approx(fitted(run, module).predict(run.problem.X))
    for data in ("iris", "penguins"):
        run = build(split.LAB, data)
        assert script_result(run) == pytest.approx(column(opening(run).panels[-1], "gain"))
    run = build(families.LAB)
    ours = [[run.problem.features[j] for j in p.tree.feature if j >= 0] for p in opening(run).panels[:3]]
    assert list(script_result(run).values()) == ours
    assert script_result(build(prune.LAB, mode="post")) == {"leaves": 7}
    for data in (DataChoice("sine", n=30), "play-tennis"):
        run = build(prune.LAB, data, mode="ccp")
        found, theirs = pruning(run.problem, run.settings), script_result(run)
        assert theirs["errors"] == pytest.approx(found.folds.mean)
        assert theirs["leaves"] == found.path.n_leaves[run.scene.opening]


def test_a_quiz_on_the_first_step_has_a_frame_before_it_without_the_answer():
    assert all("wins" not in str(panel.traces) for panel in build(families.LAB).scene.frame(0).panels)
    assert not build(prune.LAB, mode="ccp").scene.frame(0).panels[0].remarks


@pytest.mark.parametrize("lab", [grow.LAB, families.LAB, regression.LAB, prune.LAB], ids=lambda lab: lab.id)
def test_a_branch_that_the_tree_does_not_have_gets_a_note(lab):
    control = "branch_id3" if lab is families.LAB else "branch"
    for view in lab.views:
        mode = {"mode": view.id} if view.id else {}
        for node in (-1.0, 1.0, 999.0):
            notes = " ".join(build(lab, **mode, **{control: node}).scene.notes)
            assert ("has no node" in notes) == (node != 1), (view.id, node)
