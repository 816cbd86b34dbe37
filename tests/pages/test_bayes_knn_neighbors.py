from dataclasses import replace

import numpy as np
import pytest

from byhand.lab import DataChoice, Edit
from byhand.lab.run import Run
from byhand.pages.bayes_knn.dimensions import LAB as DIMENSIONS
from byhand.pages.bayes_knn.dimensions.trials import trial
from byhand.pages.bayes_knn.knn import LAB, sweep
from tests.support import build, check_scene, opening, preset, results, script_result


def changed(run, **values):
    return Run(replace(run.setup, values={**run.setup.values, **values}))


def errors(run):
    return sweep.errors(run.problem, run.settings)


def near(run):
    problem, settings = run.problem, run.settings
    model = sweep.fit(problem, settings.n_neighbors, settings.weights, settings.metric)
    return model.explain(problem.scaler.apply(sweep.probe(problem, settings)))


def test_one_neighbour_overfits():
    found = errors(preset(LAB, "Trust one"))
    assert found.training[0] == 0 and found.held_out[0] > found.held_out[6]


def test_unscaled_the_heavier_unit_decides():
    run = preset(LAB, "Grams")
    gaps = np.abs(run.problem.X - sweep.probe(run.problem, run.settings))[:, 1]
    assert gaps[near(run).rows].max() == np.sort(gaps)[6]
    assert errors(changed(run, scale=True)).held_out[6] < errors(run).held_out[6] / 2


def test_the_diamond_holds_other_rows_than_the_circle():
    run = preset(LAB, "A diamond")
    assert set(near(run).rows) != set(near(changed(run, metric="euclidean")).rows)


@pytest.mark.parametrize(("metric", "order"), [("euclidean", 2), ("manhattan", 1), ("chebyshev", np.inf)])
def test_the_drawn_ball_passes_through_the_last_neighbour(metric, order):
    run = build(LAB, "penguins", metric=metric)
    ball = opening(run).panels[0].traces[-1]
    offsets = (np.column_stack([ball["x"], ball["y"]]) - sweep.probe(run.problem, run.settings)) / run.problem.scaler.sd
    assert np.linalg.norm(offsets, order, axis=1) == pytest.approx(near(run).distances[-1])


def test_the_weighted_mean_meets_every_training_point():
    assert errors(preset(LAB, "Predict a number")).training == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    "run", [build(LAB), build(LAB, weights="distance", metric="chebyshev"), preset(LAB, "Predict a number")]
)
def test_the_script_gives_the_labs_numbers(run):
    expected, error = script_result(run), errors(run).held_out[6]
    assert near(run).distances == pytest.approx(expected["distances"])
    assert near(run).output == pytest.approx(np.atleast_1d(expected["output"]))
    score = 1 - error if run.problem.classes else 1 - error**2 / run.problem.y_test.var()
    assert score == pytest.approx(expected["score"])


def test_two_column_regression_and_a_probe_on_a_row():
    data = DataChoice("iris", task="regression", drawn=("sepal length (cm)", "petal length (cm)"))
    run = build(LAB, data, weights="distance")
    on_row = changed(run, probe=tuple(run.problem.X[0]))
    check_scene(on_row)
    assert near(on_row).distances[0] == 0 and near(on_row).weights[0] == 1


def test_a_class_with_no_rows_does_not_shift_the_names():
    edits = (Edit("add", at=(1.0, 1.0), target=1), Edit("add", at=(5.0, 5.0), target=2))
    run = build(LAB, "blank", edits=edits, n_neighbors=1, probe=(4.0, 4.0))
    assert results(opening(run))["Vote for C"] == 1


def test_without_noise_the_tree_saves_most_of_the_work():
    found = results(opening(preset(DIMENSIONS, "No noise")))
    assert found["Accuracy"] > 0.9 and found["KD-tree"] < 0.15


def test_with_twenty_noise_columns_the_tree_saves_nothing():
    found = results(opening(preset(DIMENSIONS, "Twenty")))
    assert found["KD-tree"] > 0.99 and found["Stopping early"] < 0.5


def test_with_two_hundred_distances_converge_and_accuracy_falls():
    run = preset(DIMENSIONS, "Drown")
    found, expected = trial(run.problem, 200, 5), script_result(run)
    assert 0.7 < found.contrast == pytest.approx(expected["nearest / farthest"])
    assert 0.75 > results(opening(run))["Accuracy"] == pytest.approx(expected["accuracy"])
