"""Each line of the SVM's and logistic regression's derivations, against its definition or a reference."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize
from sklearn.metrics import log_loss
from sklearn.svm import SVC

from byhand.engine import InputError
from byhand.lab import DataChoice
from byhand.pages.svm import dual, logistic
from byhand.pages.svm.dual.trial import TrialAlpha, TrialLine, separable_part
from tests.support import build, check_scene, results, script_result

TABLES = [
    ("three-points", False),
    (DataChoice("moons", n=30), False),
    (DataChoice("penguins", drawn=("bill_length_mm", "bill_depth_mm")), True),
]
tables = pytest.mark.parametrize(("data", "scale"), TABLES, ids=["book", "moons", "penguins"])


def numbers(run, step):
    return [line.result for line in run.scene.frame(step).worked]


def separated(run):
    """The rows that a hard margin is derived on, and the trial line."""
    part = separable_part(run.problem)
    line = TrialLine.separating(part).scored
    return part, part.Z, 2 * part.y - 1, line.w, line.b


@tables
def test_the_primal_follows_from_the_distance(data, scale):
    run = build(dual.LAB, data, mode="primal", scale=scale)
    check_scene(run, every_frame=True)
    _part, X, y, w, b = separated(run)
    on_line, along = -b * w / (w @ w), np.array([-w[1], w[0]])
    distances = np.array([np.linalg.norm(x - on_line - (x - on_line) @ along * along / (w @ w)) for x in X])
    margin = distances.min()
    assert numbers(run, 3)[1] == pytest.approx(distances[y > 0].min())
    assert numbers(run, 4)[1] == pytest.approx(distances[y < 0].min())
    assert_allclose([numbers(run, 5)[1], *numbers(run, 6), numbers(run, 8)[0], numbers(run, 8)[1] / 2], margin)
    *rescaled, intercept = numbers(run, 7)[1]
    assert np.min(y * (X @ rescaled + intercept)) == pytest.approx(1)
    assert numbers(run, 9)[0] == pytest.approx(1 / (2 * margin**2)) == script_result(run)["cost"]


@tables
def test_the_dual_is_the_least_lagrangian_and_its_optimum_is_scikit_learns(data, scale):
    run = build(dual.LAB, data, mode="lagrange", scale=scale)
    check_scene(run, every_frame=True)
    part, X, y, w, b = separated(run)
    alpha = TrialAlpha.of(part, run.settings).values

    def lagrangian(theta):
        return theta[:2] @ theta[:2] / 2 - alpha @ (y * (X @ theta[:2] + theta[2]) - 1)

    least, best = minimize(lagrangian, np.zeros(3)), SVC(C=1e6, kernel="linear", tol=1e-8).fit(X, y)
    assert numbers(run, 2)[1] == pytest.approx(lagrangian(np.append(w, b) / np.min(y * (X @ w + b))))
    assert_allclose(numbers(run, 7), least.x[:2], atol=1e-4)
    assert alpha @ y == pytest.approx(numbers(run, 8)[0], abs=1e-12)
    assert_allclose([numbers(run, 9)[0], numbers(run, 10)[1]], least.fun, rtol=1e-6)
    assert numbers(run, 12) == [len(best.support_)]
    found = np.append(numbers(run, 13)[0], numbers(run, 14))
    assert_allclose(found, np.append(best.coef_, best.intercept_), rtol=1e-3)
    primal, value, _width = numbers(run, 15)
    assert least.fun < value == pytest.approx(primal) and primal < numbers(run, 1)[1]


def test_no_line_is_drawn_between_the_trial_line_and_b():
    scene = build(dual.LAB, mode="lagrange").scene
    assert [step for step in range(11, 16) if scene.frame(step).panels[0].image] == [14, 15]
    check = build(dual.LAB, mode="derive").scene
    assert [step for step in check.steps if check.frame(step).panels[0].image] == [5, 6]


@tables
def test_the_soft_margin_and_the_kernel_agree_with_scikit_learn(data, scale):
    run = build(dual.LAB, data, mode="soft", scale=scale)
    check_scene(run, every_frame=True)
    X, y, line = run.problem.Z, 2 * run.problem.y - 1, TrialLine.between_means(run.problem).scored
    alpha, margins = TrialAlpha.of(run.problem, run.settings, 1.0).values, y * (X @ line.w + line.b)
    slack, theirs = np.maximum(0, 1 - margins), script_result(run)
    primal = line.w @ line.w / 2 + slack.sum()
    assert numbers(run, 2)[1] == pytest.approx(primal)
    assert numbers(run, 4)[0] == pytest.approx(primal - alpha @ (margins - 1 + slack) - slack.sum() / 2)
    assert_allclose(numbers(run, 5), alpha * y @ X)
    assert sum(numbers(run, 6)) == pytest.approx(1)
    least = theirs["w"] @ theirs["w"] / 2 + np.maximum(0, 1 - y * (X @ theirs["w"] + theirs["b"])).sum()
    assert numbers(run, 7)[0] == pytest.approx(least, rel=1e-4)
    assert_allclose(np.append(*numbers(run, 9)), np.append(theirs["w"], theirs["b"]), atol=1e-3)
    assert numbers(run, 11)[0] == pytest.approx(numbers(run, 11)[1])
    (score,) = run.scene.frame(13).worked
    assert score.result == pytest.approx(theirs["scores"][run.problem.rows == score.marks[0]].item(), abs=1e-3)


def test_a_trial_line_on_the_wrong_side_is_not_rescaled():
    backwards = {"zero": (2.0, 2.0), "one": (1.0, 2.0)}
    assert "not on its own side" in build(dual.LAB, mode="primal", **backwards).scene.frame(7).caption
    assert "does not separate" in build(dual.LAB, mode="lagrange", **backwards).scene.notes[0]
    with pytest.raises(InputError, match="two different points"):
        build(dual.LAB, mode="soft", zero=(1.0, 1.0), one=(1.0, 1.0)).scene.frame(1)


def test_overlapping_rows_are_set_aside_and_counted():
    run = build(dual.LAB, DataChoice("moons", n=30), mode="primal")
    assert run.scene.notes[0].endswith(f": {30 - len(separable_part(run.problem).y)}.")
    xor = pd.DataFrame({"a": [0.0, 1, 0, 1], "b": [0.0, 1, 1, 0], "label": list("ppqq")})
    assert "no hard margin" in build(dual.LAB, xor, mode="primal").scene.frame(0).caption
    check_scene(build(dual.LAB, xor, mode="soft", C=np.inf), every_frame=True)


@pytest.mark.parametrize(("data", "scale"), [(None, True), ("moons", True), ("penguins", False)])
def test_the_logistic_gradient_is_the_slope_of_the_log_loss(data, scale):
    run = build(logistic.LAB, data, mode="likelihood", scale=scale)
    check_scene(run, every_frame=True)
    x, y, theta = run.problem.Z[:, 0], run.problem.y, logistic.likelihood.trial_at(run.problem, run.settings)

    def mean_loss(theta):
        return log_loss(y, 1 / (1 + np.exp(-theta[0] * x - theta[1])))

    def slope(function, at):
        return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6

    s, p = numbers(run, 1)
    (i,) = np.flatnonzero(run.problem.rows == run.scene.frame(1).worked[0].marks[0])
    assert numbers(run, 2)[0] == pytest.approx(p if y[i] else 1 - p)
    assert_allclose([-np.log(numbers(run, 3)[0]) / len(y), numbers(run, 4)[1]], mean_loss(theta))
    assert numbers(run, 5)[0] == pytest.approx(slope(lambda p: -np.log(p if y[i] else 1 - p), p))
    assert numbers(run, 6)[0] == pytest.approx(slope(lambda s: 1 / (1 + np.exp(-s)), s))
    by_score = slope(lambda s: np.logaddexp(0, -s if y[i] else s), s)
    assert_allclose([*numbers(run, 7), numbers(run, 8)[0] / x[i]], by_score, rtol=1e-6)
    gradient = approx_fprime(theta, mean_loss)
    assert_allclose([numbers(run, 9), script_result(run)["gradient"]], [gradient] * 2, rtol=1e-4, atol=1e-6)
    assert_allclose(numbers(run, 10)[0], theta - 2 * gradient, rtol=1e-4, atol=1e-6)
    bend = sum(weight * mean_loss(theta + np.array([k * 1e-4, 0])) for k, weight in ((-1, 1), (0, -2), (1, 1)))
    assert results(run.scene.frame(11))["Curvature along w"] == pytest.approx(bend / 1e-8, rel=1e-4)
