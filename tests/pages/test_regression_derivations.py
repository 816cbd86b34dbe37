"""The derivation of the normal equations, and the pictures that rest on a theorem."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from byhand.engine import LinearRegression
from byhand.engine.linear.collinearity import measure
from byhand.engine.linear.estimators import NOISES, RIVALS, Experiment
from byhand.engine.linear.refits import seesaw
from byhand.lab import DataChoice
from byhand.pages.regression import collinearity, diagnose, fit, gradient
from byhand.pages.regression.fit.bowl import Bowl
from byhand.pages.regression.shared import least_squares
from tests.support import build, check_scene, leading, opening, preset, results, script_result

TABLES = [
    (None, (1.0, -0.5)),
    (DataChoice("paper-line", n=5), (3.0, 2.0)),
    (DataChoice("crop", drawn=("fertiliser", "water")), (2.0, 1.0, -1.0)),
]


def trace(plot, name):
    return next(each for each in plot.traces + plot.clouds if each.get("name") == name)


@pytest.mark.parametrize(("data", "trial"), TABLES)
def test_both_sides_of_every_line_agree(data, trial):
    run = build(fit.LAB, data, mode="derive", trial=trial)
    check_scene(run, every_frame=True)
    X, y, beta = sm.add_constant(run.problem.X), run.problem.y, np.array(trial)
    best, r = sm.OLS(y, X).fit(), y - X @ beta
    sides = {step: [line.numbers.value() for line in run.scene.frame(step).worked] for step in run.scene.steps}
    for step in (1, 10):
        assert_allclose(abs(sides[step][-1]), np.abs(r).max())
    for step in (2, 3, 4, 11):
        assert_allclose(sides[step][-1], r @ r)
    assert_allclose(sides[3][0], sides[3][1])

    def slope(f):  # a central difference is exact for a quadratic
        return [[(f(beta + move) - f(beta - move)) / 2] for move in np.eye(len(beta))]

    assert_allclose(sides[5][0], slope(lambda b: b @ X.T @ y))
    assert_allclose(2 * sides[5][1], slope(lambda b: b @ X.T @ X @ b))
    assert_allclose(sides[6][0], slope(lambda b: np.sum((y - X @ b) ** 2)))
    assert_allclose(sides[7][0] @ best.params, sides[7][1].ravel())
    assert_allclose(sides[8][0].ravel(), best.params)
    assert_allclose(sides[9], 0, atol=1e-8)
    assert_allclose(sides[11][0], r @ r - best.ssr)
    curve = run.scene.frame(6).panels[0].traces[0]
    assert_allclose(curve["y"], [np.sum((r - (b - beta[1]) * X[:, 1]) ** 2) for b in curve["x"]])


@pytest.mark.parametrize(("data", "trial"), TABLES)
def test_the_bowl_is_the_rss(data, trial):
    problem = build(fit.LAB, data).problem
    model = least_squares(problem)
    bowl = Bowl.of(problem, model, np.array(trial))
    r = problem.y - trial[0] - problem.X @ trial[1:]
    r -= r.mean() * (len(trial) == 3)  # a plane gets its best intercept
    assert_allclose(model.solution_.rss + np.sum((bowl.root @ (trial[-2:] - bowl.bottom)) ** 2), r @ r)


def test_the_intervals_are_those_of_statsmodels_and_a_level_stands_against_its_baseline():
    run = build(diagnose.LAB)
    plot, X = opening(run).panels[0], run.problem.X
    names = plot.layout["yaxis"]["ticktext"]
    assert names[-3:] == ["origin = Europe", "origin = Japan", "origin = USA"] and names[3] == "weight (lb), up 846"
    assert trace(plot, "baseline")["y"].tolist() == [6]
    expected = sm.OLS(run.problem.y, sm.add_constant(X)).fit().conf_int()[1:] * np.r_[X.std(axis=0)[:6], 1, 1][:, None]
    holds_zero = expected.prod(axis=1) < 0
    for name, rows in (("could be 0", holds_zero), ("excludes 0", ~holds_zero)):
        assert_allclose(trace(plot, name)["x"].reshape(-1, 3)[:, :2], expected[rows])


def test_a_baseline_is_named_on_every_page_of_many_levels():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"town": [*"abcdefghijklmn"] * 5, "y": rng.normal(size=70)})
    run = build(diagnose.LAB, frame, column="town = n")
    assert opening(run).panels[0].layout["yaxis"]["ticktext"][:2] == ["town = a", "town = e"]


def test_a_coefficient_swings_root_vif_times_as_widely_as_the_prediction():
    problem = build(collinearity.LAB).problem
    model = least_squares(problem)
    swings = seesaw(model, 20_000)
    own, _others, both = swings.parts.std(axis=2).T
    assert_allclose(own / both, np.sqrt(measure(model.factors_).vif), rtol=0.02)
    assert_allclose(own, model.coef_stderr_ * problem.X.std(axis=0), rtol=0.02)
    alone = [LinearRegression().fit(x[:, None], problem.y).coef_[0] * x.std() for x in problem.X.T]
    assert_allclose(swings.middles[:, 2], alone)


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("n", [10, 41])
def test_every_estimator_has_the_mean_and_spread_that_it_claims(noise, n):
    experiment = Experiment.draw(noise, n, 20_000)
    found = {kind: experiment.estimator(kind) for kind in ("least squares", *RIVALS)}
    for each in found.values():
        assert_allclose([each.slopes.mean(), each.slopes.std()], [each.mean, each.spread], rtol=0.03)
    unbiased = {kind: each.spread for kind, each in found.items() if np.isclose(each.mean, 1)}
    assert len(unbiased) == 4 and min(unbiased, key=unbiased.get) == (
        "weighted" if noise == "funnel" else "least squares"
    )
    design, y = sm.add_constant(experiment.x), experiment.Y[0]
    assert_allclose(found["least squares"].slopes[0], sm.OLS(y, design).fit().params[1])
    assert_allclose(found["weighted"].slopes[0], sm.WLS(y, design, experiment.trust).fit().params[1])


def test_descent_leads_with_an_early_step_on_its_path():
    frame = leading(build(gradient.LAB))
    dot = [each for each in frame.panels[0].traces if each["mode"] == "markers"][-1]
    assert_allclose(np.append(dot["x"], dot["y"]), results(frame)["After step 3"][0])
    problem, contours = build(gradient.LAB).problem, frame.panels[0].traces[0]
    ring = np.split(np.column_stack([contours["x"], contours["y"]]), np.flatnonzero(np.isnan(contours["x"])))[2][1:]
    losses = np.mean((ring[:, :1] + ring[:, 1:] * problem.Z.T - problem.y) ** 2, axis=1)
    assert len(losses) > 20 and np.ptp(losses) < 0.01 * losses.mean()
    assert build(gradient.LAB, n_steps=5).scene.lead is None


def test_weighted_least_squares_wins_in_its_preset():
    mean, rival, best = (line.result for line in opening(preset(diagnose.LAB, "When least squares loses")).worked)
    assert mean == pytest.approx(1) and rival < best / 2


@pytest.mark.parametrize("offset", [0, 1e9])
def test_the_derivation_agrees_with_its_script(offset):
    x, noise = np.random.default_rng(0).normal(size=(2, 12))
    run = build(fit.LAB, pd.DataFrame({"x": x + offset, "y": x + noise}), mode="derive")
    assert_allclose(run.scene.frame(8).worked[0].result, script_result(run)["coefficients"], rtol=1e-5)
