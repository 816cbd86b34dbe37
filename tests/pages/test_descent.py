"""The optimisers lab: its presets' claims, and each rule against a plain loop."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import byhand
from byhand.engine import InputError
from byhand.pages.networks.descent import LAB
from byhand.pages.networks.descent.race import runners
from byhand.pages.networks.descent.rate import at_share
from byhand.pages.networks.descent.runs import optimised
from tests.support import build, check_scene, opening, preset, results, script_result


def losses(working):
    return np.array([step.objective for step in working.steps])


def test_too_much_momentum_ends_above_batch_descent():
    run = preset(LAB, "Too much")
    runs = runners(run.problem, run.settings)
    assert losses(runs["momentum"])[-1] > 10 * losses(runs["batch"])[-1]


def test_on_a_logistic_loss_newton_needs_several_steps_and_arrives_first():
    run = preset(LAB, "A logistic")
    runs = runners(run.problem, run.settings)
    newton = runs.pop("newton")
    best = LogisticRegression(C=np.inf, tol=1e-12).fit(run.problem.X, run.problem.y)
    assert np.allclose(newton.steps[6].theta, [*best.intercept_, *best.coef_[0]], 1e-5)
    assert losses(newton)[1] > losses(newton)[-1] + 1e-3
    assert all(losses(other).min() > losses(newton)[3] for other in runs.values())


def test_adams_first_step_is_the_rate_in_each_weight():
    run = preset(LAB, "Adam's first")
    working = optimised(run.problem, run.settings)
    assert np.allclose(working.steps[1].theta, working.settings.eta)
    assert working.steps[0].gradient[1] / working.steps[0].gradient[0] > 1.5


def test_newton_lands_on_least_squares():
    run = preset(LAB, "Newton in one")
    theta = optimised(run.problem, run.settings).steps[1].theta
    assert np.allclose(theta[::-1], np.polyfit(run.problem.X[:, 0], run.problem.y, 1))


def test_the_limit_is_where_descent_starts_to_diverge():
    run = preset(LAB, "Just past")
    A = np.c_[np.ones(len(run.problem.y)), run.problem.X]
    assert results(opening(run))["The limit"] == pytest.approx(2 / np.linalg.eigvalsh(A.T @ A / len(A))[-1])
    below, above = (losses(at_share(run.problem, run.settings, share)) for share in (0.99, run.settings.share))
    assert (np.diff(below) < 0).all() and (np.diff(above) > 0).all()


def test_the_condition_numbers_are_numpys():
    run = build(LAB, "cars", mode="scaling")
    expected = [one["condition number"] for one in script_result(run).values()]
    assert [*results(opening(run)).values()] == pytest.approx(expected) and expected[1] == pytest.approx(1)


@pytest.mark.parametrize("optimiser", ["stochastic", "momentum", "adam", "newton"])
@pytest.mark.parametrize("data", ["crop", "exam"])
def test_every_line_of_a_step_holds_on_several_columns(optimiser, data):
    check_scene(build(LAB, data, mode="steps", optimiser=optimiser, nesterov=True, n_steps=3, scale=True))


def test_adams_settings_can_be_typed():
    text = "x y\n1 3\n2 4\noptimiser = adam\neta = 0.1\nβ1 = 0.5, β2 = 0.75\nsteps = 1"
    answers = {one.label: one.answer for one in byhand.work("descent", text, mode="steps").questions}
    assert answers["Step 1: gradient, x"] == -5.5
    assert (answers["Step 1: m, x"], answers["Step 1: v, x"]) == (-2.75, 0.25 * 5.5**2)


def test_what_goes_wrong_is_named():
    assert "Batch: η is too large" in build(LAB, eta=50.0).scene.notes[0]
    apart = pd.DataFrame({"x": [1.5, 2.5, 3.5, 4.5], "y": list("aabb")})
    assert "separates the classes" in build(LAB, apart).scene.notes[-1]
    twins = pd.DataFrame({"a": [1.5, 2, 4, 5], "b": [3, 4, 8, 10], "y": [1.1, 2.3, 2.9, 4.7]})
    singular = build(LAB, twins, mode="steps", optimiser="newton")
    check_scene(singular)
    assert np.abs(optimised(singular.problem, singular.settings).steps[1].gradient).max() < 1e-12
    with pytest.raises(InputError, match="above 0"):
        LAB.control("eta").parse("0")


def test_what_is_0_on_paper_is_0():
    newton = byhand.work("descent", "x y\n1 0\n2 1\n3 0\n4 1\noptimiser = newton\nsteps = 2", mode="steps")
    adam = byhand.work("descent", "x y\n1 0.1\n2 0.2\n3 -0.3\noptimiser = adam\nsteps = 1", mode="steps")
    assert "ŷ = 0.2 × x." in newton.solution() and "10^{-1" not in newton.solution()
    assert "ŷ = −0.1 × x." in adam.solution()
