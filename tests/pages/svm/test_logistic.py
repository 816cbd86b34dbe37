"""What the `logistic` lab claims, checked on the data that it claims it of."""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.engine import InputError
from byhand.pages.svm import logistic
from byhand.pages.svm.logistic import descent, squared
from tests.pages.svm.support import percentages, worksheet
from tests.support import build, opening, preset, results, script_result


def test_newton_needs_far_fewer_steps_than_gradient_descent():
    newton, gradient = preset(logistic.LAB, "Newton's"), build(logistic.LAB, mode="descent")
    assert newton.scene.opening < 8 and gradient.scene.opening > 25
    assert all("flat, to within" in opening(run).caption for run in (newton, gradient))


@pytest.mark.parametrize("mode", ["descent", "squared"])
def test_the_start_takes_two_numbers_although_there_is_one_column(mode):
    run, start = build(logistic.LAB, mode=mode, start=(1.0, 2.0)), logistic.LAB.control("start")
    start.check((1.0, 2.0), run.problem)
    assert [(handle["x"], handle["y"]) for handle in opening(run).panels[0].handles] == [(1, 2)]
    with pytest.raises(InputError, match=r"needed: 2\. Given: 1"):
        start.check((1.0,), run.problem)


def test_squared_error_is_stuck_and_not_convex():
    run = preset(logistic.LAB, "A confident")
    cross_entropy, squared_error = percentages(opening(run))
    assert cross_entropy > 75 and squared_error < 50
    pull, weak_pull, bulge = results(run.scene.frame(0)).values()
    assert pull > 0.99 and weak_pull < 0.01 and bulge > 0.1
    models = squared.models_for(run.problem, run.settings)
    along = np.linspace(-10, 10, 41)
    values = models["log_loss"].landscape(run.problem.Z[:, 0], run.problem.y, along, along)
    assert np.diff(values, 2).min() > 0
    assert [round(100 * share) for share in script_result(run).values()] == [cross_entropy, squared_error]


def test_l1_drops_height_and_l2_does_not():
    run = preset(logistic.LAB, "L1 drops")
    result, height = script_result(run), run.problem.features.index("height (cm)")
    assert np.flatnonzero(result["L1"] == 0).tolist() == [height] and result["L2"].all()
    assert "1 with L1, and 0 with L2" in opening(run).caption
    expected = [np.abs(result["L1"]).sum(), np.sum(result["L2"] ** 2) / 2]
    assert_allclose(list(results(opening(run)).values()), expected, rtol=1e-5)


def test_separable_classes_make_w_grow_at_every_step():
    run = preset(logistic.LAB, "No finite")
    steps = list(descent.model_for(run.problem, run.settings).steps(run.problem.Z, run.problem.y))
    assert all(later.theta[0, 0] > step.theta[0, 0] for step, later in pairwise(steps))
    assert "separated" in opening(run).caption
    assert_allclose(script_result(run), [step.theta[0] for step in steps])


def test_the_probed_rows_probability_agrees_with_the_script():
    run = build(logistic.LAB)
    label, p, _loss = opening(run).worked
    row = int(label.label.split()[-1]) - 1
    assert p.result == pytest.approx(script_result(run)[row, 1])


def test_softmax_at_a_row_agrees_with_the_script():
    run = build(logistic.LAB, mode="softmax", probe=tuple(build(logistic.LAB, mode="softmax").problem.X[7]))
    assert opening(run).worked[1].result == pytest.approx(script_result(run)[7].max())


def test_odds_ratios_are_in_the_users_units_whatever_the_scaling():
    def ratios(run):
        return sorted(results(run.scene.frame(step))["Odds ratio"] for step in run.scene.steps)

    scaled, raw = (build(logistic.LAB, mode="odds", C=np.inf, scale=scale) for scale in (True, False))
    assert_allclose(ratios(scaled), ratios(raw), rtol=1e-6)
    assert_allclose(ratios(scaled), sorted(script_result(scaled)), rtol=1e-6)


@pytest.mark.parametrize("student", range(1, 9))
def test_the_descent_worksheet_follows_from_its_instructions(student):
    problem, asked = worksheet(logistic.LAB, student)
    x, w, b = problem.X[:, 0], 0, 0
    assert len(asked) == 4
    for line in asked:
        misses = 1 / (1 + np.exp(-w * x - b)) - problem.y
        assert line.result == pytest.approx(np.mean(misses * x))
        w, b = w - 0.1 * line.result, b - 0.1 * misses.mean()
