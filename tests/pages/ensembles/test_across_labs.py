"""What holds in several of this topic's labs."""

import pytest

from byhand.engine.ensembles import bagging, learner
from byhand.engine.trees.growth import grow
from byhand.lab import Edit
from byhand.lab.run import Run, Setup
from byhand.pages.ensembles import adaboost, forest, gbdt, stacking, xgboost
from tests.support import build, check_scene


@pytest.mark.parametrize(("lab", "data"), [(gbdt.LAB, "lihang-boosting"), (adaboost.LAB, "lihang-adaboost")])
def test_a_books_note_goes_with_its_settings(lab, data):
    assert not build(lab, data, learning_rate=0.5).scene.notes


@pytest.mark.parametrize("lab", [forest.LAB, adaboost.LAB, gbdt.LAB])
def test_a_class_that_edits_removed_is_survived(lab):
    problem = build(lab, "blobs").problem
    check_scene(build(lab, "blobs", edits=(Edit("remove", tuple(problem.rows[problem.y == 0].tolist())),)))


@pytest.mark.parametrize(("lab", "mode"), [(stacking.LAB, "folds"), (xgboost.LAB, "rows")])
def test_a_row_that_is_not_trained_on_gets_a_note(lab, mode):
    last = build(lab, mode=mode).problem.rows.max() + 1
    assert f"so row {last} is followed" in build(lab, mode=mode, row=9999.0).scene.notes[0]
    assert "followed" not in " ".join(build(lab, mode=mode, row=float(last)).scene.notes)


@pytest.mark.parametrize("lab", [forest.LAB, adaboost.LAB, gbdt.LAB, xgboost.LAB])
def test_a_change_of_size_grows_only_the_new_trees(lab, monkeypatch):
    roots, memory = [], {}

    def counted(*given, **named):
        grown = grow(*given, **named)
        roots.append(grown.sapling.roots)
        return grown

    monkeypatch.setattr(bagging, "grow", counted)
    monkeypatch.setattr(learner, "grow", counted)
    mode = {"mode": "rounds"} if lab is xgboost.LAB else {}
    for size, new in [(3, 3), (4, 1), (2, 0), (5, 1)]:
        roots.clear()
        scene = Run(Setup(lab, mode | {"n_estimators": size}), memory=memory).scene
        scene.frame(scene.steps[-1])
        assert (sum(roots), scene.steps[-1]) == (new, size)
