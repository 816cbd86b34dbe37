"""What the `forest` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest

from byhand.engine import InputError
from byhand.pages.ensembles import forest
from byhand.pages.ensembles.forest.correlation import trial
from byhand.pages.ensembles.forest.fit import forest_of
from tests.pages.ensembles.support import marks
from tests.support import build, opening, preset, results, script_result


def test_the_forests_error_levels_off():
    run = preset(forest.LAB, "More trees do not overfit")
    errors = forest_of(run.problem, run.settings).out_of_bag
    assert errors[:5].mean() > errors[100:].max() and np.ptp(errors[100:]) < 0.03


def test_the_forests_vote_and_mean_disagree():
    shown = list(results(opening(preset(forest.LAB, "The vote is not the prediction"))).values())
    assert shown[0] < 0.5 < shown[1]


def test_fewer_columns_make_worse_trees_and_a_better_forest():
    run = preset(forest.LAB, "Fewer columns, less alike")
    one, every = (trial(run.problem, run.settings, k) for k in (1, len(run.problem.features)))
    assert every.max_features == 13 and one.tree_error > every.tree_error
    assert one.correlation < every.correlation and one.forest_error < every.forest_error


def test_the_forest_is_flat_beyond_the_data():
    run = preset(forest.LAB, "Off the end of the data")
    curve = marks(opening(run).panels[1], "mean of the trees")
    beyond = curve["y"][curve["x"] > run.problem.X.max()]
    assert len(beyond) > 30 and np.ptp(beyond) == 0 and curve["y"].max() <= run.problem.y.max()


def test_the_forests_script_agrees_with_scikit_learns_within_seed_noise():
    run = build(forest.LAB, mode="importance", n_estimators=150)
    exec(run.script().replace("from byhand.engine", "from sklearn.ensemble"), namespace := {})
    fitted, theirs = forest_of(run.problem, run.settings), namespace["result"]
    assert fitted.out_of_bag[-1] == pytest.approx(theirs["out-of-bag error"], abs=0.03)
    assert np.corrcoef(fitted.model.feature_importances_, theirs["importance"])[0, 1] > 0.9


def test_a_number_of_columns_with_no_option_is_a_value_of_max_features():
    run = build(forest.LAB, mode="correlation")
    assert run.scene.sweep.values == {1: "one", 2: "2", 3: "sqrt", 4: "half", 5: "all"}
    moved = build(forest.LAB, mode="correlation", max_features="2")
    assert opening(moved).caption == run.scene.frame(2).caption and "With 2 of 13" in opening(moved).caption
    assert "max_features=2," in moved.script()
    assert "offered 10 of the 13" in opening(build(forest.LAB, mode="importance", max_features="10")).caption


def test_more_columns_than_the_data_has_means_all_of_them():
    many, every = (build(forest.LAB, max_features=value) for value in ("10", "all"))
    assert results(opening(many)) == results(opening(every))
    assert script_result(many)["importance"] == pytest.approx(script_result(every)["importance"])


@pytest.mark.parametrize("text", ["0", "-2", "2.5", "²", "most", ""])
def test_max_features_refuses_what_is_no_option_and_no_count(text):
    with pytest.raises(InputError, match="a number of columns"):
        forest.LAB.control("max_features").parse(text)
