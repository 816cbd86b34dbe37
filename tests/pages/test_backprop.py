"""The backpropagation lab: Mazur's published numbers, its presets, typed networks and awkward tables."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import byhand
from byhand.engine import InputError
from byhand.engine.networks.passes import outputs
from byhand.lab.run import Run
from byhand.lab.tracing.follower import Follower
from byhand.pages.networks.backprop import LAB
from byhand.pages.networks.backprop.derive import nudged_line
from byhand.pages.networks.backprop.example import example_of
from byhand.pages.networks.backprop.row import MAZUR
from byhand.pages.networks.backprop.training import trained
from tests.support import build, check_scene, opening, preset, results, script_result

MAZURS_WEIGHTS = [0.149780716, 0.19956143, 0.24975114, 0.29950229, 0.35891648, 0.408666186, 0.51130127, 0.561370121]
PUBLISHED = {
    "Weighted sum of h1": 0.3775,
    "Output of h1": 0.593269992,
    "Output of h2": 0.596884378,
    "Weighted sum of o1": 1.105905967,
    "Output of o1": 0.75136507,
    "Output of o2": 0.772928465,
    "Error of o1": 0.274811083,
    "Error of o2": 0.023560026,
    "Total error": 0.298371109,
    "Delta of o1": 0.138498562,
    "Gradient of w5": 0.082167041,
    "Slope of E along h1": 0.036350306,
    "Gradient of w1": 0.000438568,
    **{f"New w{k}": w for k, w in enumerate(MAZURS_WEIGHTS, 1)},
}


def every_result(run):
    return {label: value for step in run.scene.steps for label, value in results(run.scene.frame(step)).items()}


def training_of(run):
    return trained(run.problem, run.settings)


def test_mazurs_example_shows_his_numbers():
    shown = every_result(preset(LAB, "Mazur"))
    assert {label: shown[label] for label in PUBLISHED} == pytest.approx(PUBLISHED, abs=1e-8)
    assert shown["Total error, after the update"] == pytest.approx(0.291027924, abs=2e-7)
    assert "New b(h1)" not in shown
    with_biases = every_result(build(LAB, **MAZUR | {"train_intercepts": True}))
    assert with_biases["Total error, after the update"] == pytest.approx(0.280471447)


@pytest.mark.parametrize(
    "text",
    [
        "x = 0.05, 0.1\ny = 0.01, 0.99\nW1 = [[.15, .2], [.25, .3]]\nW2 = [[.4, .45], [.5, .55]]\nb1 = .35, b2 = .6",
        "i1 = 0.05, i2 = 0.10\nt1 = 0.01, t2 = 0.99\nw1 = .15, w2 = .2, w3 = .25, w4 = .3\n"
        "w5 = .4, w6 = .45, w7 = .5, w8 = .55\nb1 = (0.35, 0.35)\nb2 = (0.6, 0.6)\nη = 1/2",
        "x1 = 0.05, x2 = 0.1\ntargets: 0.01 0.99\nweights = .15 .2 .25 .3 .4 .45 .5 .55\nbiases = .35, .6",
    ],
)
def test_a_sheet_may_give_the_weights_in_several_ways(text):
    answers = {question.label: question.answer for question in byhand.work("backprop", text).questions}
    assert_allclose([answers[f"New w{k}"] for k in range(1, 9)], MAZURS_WEIGHTS, atol=1e-8)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"weights": "1, 2, 3; 4, 5, 6; 7, 8; 9, 1"}, "do not lead from 2 inputs"),
        ({"weights": "1, 2, 3"}, "has 8 weights, and 3"),
        ({"biases": "1, 2, 3"}, "Give a bias"),
        ({"y": ""}, "targets y"),
        ({"weights": "", "hidden": "9"}, "1 to 4 units"),
        ({"y": "3, 4", "loss": "log_loss"}, "Cross-entropy needs"),
        ({"x": "1e90, 1", "f": "relu", "y": "3, 4"}, "too large"),
    ],
)
def test_givens_that_do_not_fit_are_told_why(values, cause):
    with pytest.raises(InputError, match=cause):
        opening(build(LAB, **MAZUR | values))


@pytest.mark.parametrize("f", ["logistic", "tanh", "relu", "identity"])
@pytest.mark.parametrize(("data", "loss"), [("iris", "log_loss"), ("moons", "log_loss"), ("cars", "squared")])
def test_the_chain_rule_agrees_with_nudging_and_with_the_script(data, loss, f):
    run = build(LAB, data, hidden="3, 2", f=f, loss=loss, eta=0.1, random_state=3)
    example = example_of(run.problem, run.settings)
    edges = [example.shape.into(unit)[0] for unit in example.shape.neurons]
    by_chain = [example.backward.gradient_line(edge).numbers.value() for edge in edges]
    assert_allclose(by_chain, [nudged_line(example.forward, edge).result for edge in edges], rtol=2e-3, atol=1e-5)
    assert script_result(run)["error after"] == pytest.approx(opening(run).worked[-1].result)


def test_a_nudge_across_a_corner_is_explained():
    at_corner = {"x": "1", "y": "1", "weights": "0, 0.5", "f": "relu"}
    assert "corner" in build(LAB, mode="derive", **at_corner).scene.frame(7).caption
    assert "corner" not in build(LAB, mode="derive", **MAZUR).scene.frame(7).caption


def test_going_on_starts_from_the_error_that_the_update_left():
    run = build(LAB, "iris", hidden="3, 2")
    onward = Run(replace(run.setup, values=dict(run.scene.actions[0].settings)))
    assert every_result(onward)["Total error"] == pytest.approx(every_result(run)["Total error, after the update"])


def test_the_code_holds_each_units_numbers():
    run = build(LAB, "iris", hidden="3, 2")
    follower, compared = Follower(run, run.view.algorithm), 0
    for step in run.scene.steps:
        line = run.scene.frame(step).worked[-1:]
        name = {"Output": "out", "Delta": "delta", "Gradient": "dW"}.get(line[0].label.split()[0]) if line else None
        for held in follower.stretch(step).held:
            if held.label == name:
                compared += np.isclose(held.value.entries, line[0].result).any()
    assert compared == 2 * (3 + 2 + 3) + 4 * 3 + 3 * 2 + 2 * 3


def test_a_relu_that_is_off_learns_nothing():
    run = preset(LAB, "A ReLU")
    shown = every_result(run)
    assert "h2 is flat" in run.scene.frame(LAB.tries[1].step).caption
    assert shown["Weighted sum of h2"] < 0 and (shown["New w3"], shown["New w4"]) == (0.5, -1)


def test_layers_with_no_activation_are_one_straight_cut():
    training = training_of(preset(LAB, "No activation"))
    Z = training.problem.Z
    p = outputs(training.network, training.weights[-1], Z)[:, 0]
    assert np.linalg.lstsq(np.c_[Z, np.ones(len(Z))], np.log(p / (1 - p)))[1] < 1e-20
    assert np.mean(training.predictions(-1, Z) == training.problem.y) < 0.65


def test_from_zero_no_weight_moves():
    run = preset(LAB, "Start from 0")
    assert not any(W.any() for W in training_of(run).weights[-1].W)


def test_relus_bend_once_each():
    training = training_of(preset(LAB, "A curve"))
    curve = outputs(training.network, training.weights[-1], np.linspace(-2, 2, 4001)[:, None])[:, 0]
    is_bent = np.abs(np.diff(curve, 2)) > 1e-10
    assert 2 <= np.sum(is_bent[1:] & ~is_bent[:-1]) <= 8 and training.losses[-1, 0] < 0.1


def test_large_weights_explode():
    assert 300 < opening(preset(LAB, "Exploding")).worked[-1].result < 1000


def test_training_is_long_enough_to_play_at_full_speed():
    assert len(build(LAB, mode="train").scene.playlist) >= 100


def test_a_rate_that_diverges_is_named():
    run = build(LAB, "line", mode="train", solver="plain", activation="identity", learning_rate_init=10.0)
    check_scene(run)
    assert "diverged" in run.scene.notes[-1]


@pytest.mark.parametrize("mode", ["row", "train", "columns", "depth"])
def test_many_classes_and_more_columns_than_rows(mode):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(24, 30))).add_prefix("c")
    check_scene(build(LAB, table.assign(label=list("abcdefgh") * 3), mode=mode, max_iter=5))


def test_one_class_is_named():
    problem = build(LAB, mode="train").problem
    with pytest.raises(InputError, match="one class"):
        trained(replace(problem, y=0 * problem.y), LAB.settings({}))


@pytest.mark.parametrize(
    ("typed", "biases"),
    [
        ("b1 = [0.1, 0.2]", [0.1, 0.2, 0]),
        ("b1 = 0.3", [0.3, 0.3, 0]),
        ("b2 = 0.3", [0, 0, 0.3]),
        ("b1 = [0.1, 0.2]\nb2 = 0.3", [0.1, 0.2, 0.3]),
        ("b1 = 0.1, b2 = 0.2", [0.1, 0.1, 0.2]),
        ("b1 = 0.1, b2 = 0.2, b3 = 0.3", [0.1, 0.2, 0.3]),
    ],
)
def test_each_bias_goes_to_the_layer_that_it_names(typed, biases):
    run = byhand.work("backprop", f"x = 1, 2\ny = 1\nW1 = [[0.5, -1], [1, 0.5]]\nW2 = [1, 0.5]\n{typed}")._run
    assert np.concatenate(example_of(run.problem, run.settings).forward.weights.b).tolist() == biases


@pytest.mark.parametrize(("typed", "cause"), [("b1 = 1, 2, 3", "b1 has 3 numbers"), ("b3 = 1", "each of the 3 units")])
def test_biases_that_fit_no_layer_are_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        byhand.work("backprop", f"x = 1, 2\ny = 1\nW1 = [[0.5, -1], [1, 0.5]]\nW2 = [1, 0.5]\n{typed}")
