import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from byhand.engine import InputError, LinearRegression
from byhand.engine.linear.collinearity import measure
from byhand.engine.linear.remedies import TRUTH
from byhand.i18n import fmt
from byhand.lab import DataChoice
from byhand.lab.run import Run, Setup
from byhand.pages.regression import collinearity, diagnose, features, fit, likelihood
from byhand.pages.regression.collinearity import paths, simulation
from byhand.pages.regression.diagnose import simulate
from byhand.pages.regression.fit import projection, trial
from byhand.pages.regression.fit.working import Working
from byhand.pages.regression.shared import least_squares
from tests.support import build, check_scene, opening, preset, results, script_result

PLANE = DataChoice("crop", drawn=("fertiliser", "water"))


def noisy(n=30, **columns):
    a, b, e = np.random.default_rng(0).normal(size=(3, n))
    frame = pd.DataFrame({"a": a, "b": b}).assign(**columns)
    return frame if "y" in columns else frame.assign(y=a - b + e)


def trace(plot, name):
    return next(each for each in plot.traces + plot.clouds if each.get("name") == name)


def slope(run):
    return least_squares(run.problem).coef_[0]


# Least squares


def test_fit_presets():
    close = results(opening(preset(fit.LAB, "Try to beat it")))
    assert 0 < close["Above the least"] < close["Your RSS"] / 2
    far = preset(fit.LAB, "One far point")
    solution = least_squares(far.problem).solution_
    assert solution.residuals[-1] ** 2 > solution.rss / 2 and slope(far) < 0.8 * slope(build(fit.LAB))
    assert round(slope(preset(fit.LAB, "A plane"))) == 48
    run = preset(fit.LAB, "The right angle")
    lines = results(opening(run))
    assert_allclose([lines["Xᵀr, entry 1"], lines["Xᵀr, entry 2"]], 0, atol=1e-12)
    assert lines["Pythagoras"] == pytest.approx(run.problem.y @ run.problem.y)


@pytest.mark.parametrize("data", [None, PLANE])
def test_fit_agrees_with_its_script_and_a_jump_ties(data):
    run = build(fit.LAB, data)
    check_scene(run, every_frame=True, strict=True)
    expected = script_result(run)
    assert_allclose([row[1] for row in run.scene.frame(4).panels[1].rows], expected["coefficients"])
    assert_allclose(results(opening(run))["Residual sum of squares"], expected["rss"])
    jump = build(fit.LAB, data, mode="guess").scene.actions[0].settings["guess"]
    tied = build(fit.LAB, data, mode="guess", guess=fit.LAB.control("guess").parse(jump))
    check_scene(tied, strict=True)
    assert "a tie" in opening(tied).caption


def test_the_squares_are_square_on_screen():
    run = build(fit.LAB)
    plot = opening(run).panels[0]
    x, y = (trace(plot, "squared residual")[axis].reshape(-1, 6)[:, :4] for axis in "xy")
    assert_allclose(np.ptp(y, axis=1), np.abs(least_squares(run.problem).solution_.residuals))
    assert_allclose(np.ptp(x, axis=1), np.ptp(y, axis=1) * plot.layout["yaxis"]["scaleratio"])


def test_dropping_a_ring_moves_that_end_of_the_line_alone():
    run = build(fit.LAB, mode="guess", guess=(1.0, 0.5))
    left, right = opening(run).panels[0].handles
    beta = trial.coefficients(run.problem, fit.LAB.control("guess").parse(left["value"].replace("{y}", "4")))
    assert_allclose(beta[0] + beta[1] * np.array([left["x"], right["x"]]), [4, right["y"]])
    with pytest.raises(InputError, match="needs 2 numbers"):
        opening(build(fit.LAB, mode="guess", guess=(1.0, 2.0, 3.0)))


@pytest.mark.parametrize(("data", "sizes"), [(None, {1, 2, 4}), (PLANE, {2, 3})])
def test_a_guess_declares_the_sizes_that_its_scene_takes(data, sizes):
    for size in range(1, 6):
        numbers = tuple(map(float, range(size)))
        run = build(fit.LAB, data, mode="guess", guess=numbers)
        if size in sizes:
            fit.LAB.control("guess").check(numbers, run.problem)
            check_scene(run)
            continue
        with pytest.raises(InputError, match=f"Given: {size}"):
            fit.LAB.control("guess").check(numbers, run.problem)
        with pytest.raises(InputError, match="Your fit needs"):
            opening(run)


@pytest.mark.parametrize("data", [None, PLANE])
def test_the_projection_keeps_every_length_and_angle(data):
    run = build(fit.LAB, data, mode="projection")
    check_scene(run, strict=True)
    working = Working.of(run.problem)
    vectors = np.column_stack([working.equations.design, working.solution.fitted])
    vectors = vectors if data is None else (vectors - vectors.mean(axis=0))[:, 1:]
    drawn = np.vstack(projection.coordinates(working))
    assert_allclose(drawn @ drawn.T, vectors.T @ vectors)


@pytest.mark.parametrize("mode", [view.id for view in fit.LAB.views])
@pytest.mark.parametrize(
    "frame", [noisy(b=lambda f: 2 * f.a), noisy(b=5.0), noisy(2), noisy(y=3.0), noisy() + 1e12, noisy() * 1e-12]
)
def test_a_plane_on_awkward_tables(mode, frame):
    run = build(fit.LAB, frame, mode=mode)
    run.setup = replace(run.setup, choice=DataChoice("upload", number_target="y", drawn=("a", "b")))
    check_scene(run, every_frame=True)


# Diagnostics


def test_anscombe_sets_share_their_line_but_not_their_residuals():
    for target in ("y1", "y2", "y3"):
        model = least_squares(build(diagnose.LAB, DataChoice("anscombe", number_target=target)).problem)
        assert np.round([model.intercept_, model.coef_[0], model.solution_.r_squared], 2).tolist() == [3, 0.5, 0.67]
    dots = opening(preset(diagnose.LAB, "A good R²")).panels[0].clouds[0]
    assert np.all(np.diff(dots["y"][np.argsort(dots["x"])], 2) < 0)


def test_other_diagnose_presets():
    lines = results(opening(preset(diagnose.LAB, "The mean")))
    assert lines["Margin for one new row"] > 5 * lines["Margin for the mean"]
    omitted, unequal = (
        simulate.every_fault(s.strength, s.rows, s.random_state)[s.fault]
        for s in (preset(diagnose.LAB, label).settings for label in ("Leave out a cause", "Where robust"))
    )
    assert omitted.bias == pytest.approx(0.35, abs=0.01)
    assert omitted.covered(omitted.classical) < 10 and omitted.covered(omitted.robust) < 10
    assert abs(unequal.bias) < 0.01 and unequal.covered(unequal.classical) < 900
    assert 930 < unequal.covered(unequal.robust) < 970


def test_each_fault_damages_what_theory_says():
    trials = simulate.every_fault(0.7, 40, 0)
    assert {fault: simulate.damage(each, trials["none"]) for fault, each in trials.items()} == {
        "none": [False, False, False, False],
        "form": [True, False, True, True],
        "omitted": [True, False, True, True],
        "variance": [False, True, True, False],
        "correlated": [False, True, True, True],
        "tails": [False, True, False, False],
    }


@pytest.mark.parametrize("errors", ["classical", "robust"])
def test_the_table_names_dummies_and_agrees_with_its_script(errors):
    run = build(diagnose.LAB, errors=errors, level=0.9)
    rows, expected = opening(run).panels[1].rows, script_result(run)
    assert [row[0] for row in rows[-2:]] == ["origin = Japan", "origin = USA"]
    assert_allclose([row[1] for row in rows], expected["coefficients"])
    lines = map(results, map(run.scene.frame, run.scene.steps))
    margins = [value for each in lines for label, value in each.items() if label.startswith("Margin")]
    assert_allclose(margins, np.ptp(expected["intervals"], axis=1)[1:] / 2, rtol=1e-6)
    assert any("not a causal effect" in note for note in run.scene.notes)


def test_the_other_diagnose_views_agree_with_their_scripts():
    run = build(diagnose.LAB, mode="bands", probe=2000.0)
    lines, expected = results(opening(run)), script_result(run).iloc[0]
    margins = [lines["Margin for the mean"], lines["Margin for one new row"]]
    assert_allclose(margins, expected[["mean_ci_upper", "obs_ci_upper"]] - expected["mean"])
    run = build(diagnose.LAB, mode="residuals")
    assert_allclose(results(opening(run))["Cook's distance"], script_result(run)["cook"].max())
    run = build(diagnose.LAB, mode="simulate", strength=0.4, random_state=3)
    assert_allclose(results(opening(run))["Bias of the slope"], script_result(run)["bias"])


def test_a_constant_target_and_too_many_columns_name_the_cause():
    run = build(diagnose.LAB, noisy(y=3.0))
    run.setup = replace(run.setup, choice=DataChoice("upload", number_target="y"))
    with pytest.raises(InputError, match="target is constant"):
        opening(run)
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(8, 203))).add_prefix("w")
    with pytest.raises(InputError, match="20 coefficients fit 8 rows"):
        opening(build(diagnose.LAB, wide.iloc[:, :20]))
    with pytest.raises(InputError, match="up to 200 columns"):
        opening(build(diagnose.LAB, wide))
    assert "8 rows cannot fix 20 coefficients" in build(collinearity.LAB, wide.iloc[:, :20]).scene.notes[0]


# Collinearity


def test_collinearity_presets():
    run = preset(collinearity.LAB, "Six series")
    vif = measure(least_squares(run.problem).factors_).vif
    assert len(vif) == 6 and np.sum(vif > 10) == 5 and results(opening(run))["VIF of GNP"] > 1700
    settings = preset(collinearity.LAB, "Wild coefficients").settings
    samples = simulation.samples(settings.rows, settings.random_state)
    apart, together = samples.fit(0), samples.fit(settings.rho)
    assert round(together.spread[0] / apart.spread[0]) == 7 and together.alike == pytest.approx(apart.alike)
    settings = preset(collinearity.LAB, "Steady, but wrong").settings
    plain, dropped = samples.fit(settings.rho), samples.fit(settings.rho, settings.remedy)
    assert dropped.spread[0] < plain.spread[0] / 2 and dropped.broken > max(plain.broken, dropped.alike)
    assert dropped.mean[0] - TRUTH[0] == pytest.approx(1, abs=0.05)
    run = preset(collinearity.LAB, "The lasso")
    path, chosen = paths.path_of(run.problem, run.settings)
    assert path.alphas[chosen] == 15 and np.mean(path.coefs[chosen] == 0) > 0.5
    ridge = build(collinearity.LAB, mode="paths", penalty="ridge", alpha=15.0)
    assert paths.path_of(ridge.problem, ridge.settings)[0].coefs.all()


def test_collinearity_agrees_with_its_scripts():
    run = build(collinearity.LAB)
    lines, expected = results(opening(run)), script_result(run)
    assert_allclose(lines["VIF of displacement"], max(expected["vif"]))
    assert_allclose(lines["Condition number"], expected["condition"])
    for penalty, scale in (("ridge", True), ("lasso", True), ("lasso", False)):
        run = build(collinearity.LAB, mode="paths", penalty=penalty, scale=scale)
        path, chosen = paths.path_of(run.problem, run.settings)
        assert_allclose(path.coefs[chosen], script_result(run), atol=1e-6)
    run = build(collinearity.LAB, mode="remedies")
    assert_allclose(results(opening(run))["RMSE, no longer correlated"], script_result(run)["broken"])


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("alpha", [1e-6, 0.123, 1e9])
def test_a_typed_alpha_joins_the_path_and_leaves_its_stops_alone(penalty, alpha):
    plain, typed = (build(collinearity.LAB, mode="paths", penalty=penalty, alpha=value) for value in (None, alpha))
    stops, _middle = paths.path_of(plain.problem, plain.settings)
    path, chosen = paths.path_of(typed.problem, typed.settings)
    assert path.alphas[chosen] == alpha and np.all(np.diff(path.alphas) > 0)
    assert np.array_equal(np.delete(path.coefs, chosen, axis=0), stops.coefs)
    assert_allclose(path.coefs[chosen], script_result(typed), atol=1e-6)
    check_scene(typed)


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
@pytest.mark.parametrize("data", [None, noisy(c=lambda f: f.a + 2 * f.b)])
def test_under_exact_collinearity_the_coefficients_move_and_the_fit_does_not(data):
    run = build(collinearity.LAB, data, mode="exact")
    first, last = (run.scene.frame(step) for step in (run.scene.steps[0], run.scene.steps[-1]))
    assert not np.isclose(first.panels[0].traces[0]["x"], last.panels[0].traces[0]["x"]).any()
    assert_allclose(first.panels[1].clouds[0]["y"], last.panels[1].clouds[0]["y"])
    assert_allclose(results(last)["Residual sum of squares"], script_result(run)["rss"])
    assert ("added column = " if data is None else "c = a + 2 × b") in last.caption


# Curves


def test_features_presets():
    errors = opening(preset(features.LAB, "Too many powers")).panels[2]
    assert trace(errors, "training")["y"].argmin() == 15
    assert trace(errors, "held out")["y"][15] > 2 * trace(errors, "held out")["y"][3]
    run = preset(features.LAB, "Local bumps")
    basis = features.spline.FAMILY.basis(run.problem.X[:, 0], run.settings.knots)
    values = basis(np.array([features.curves.probe_at(run.problem, run.settings)]))
    assert values.size == 10 and np.count_nonzero(values) == 4
    run = preset(features.LAB, "Diminishing")
    assert round(results(opening(run))["Change when x doubles"]) == -13
    p = run.problem
    line, log = (LinearRegression().fit(f(p.X), p.y).score(f(p.X_test), p.y_test) for f in (np.asarray, np.log))
    assert log > line
    assert results(opening(preset(features.LAB, "It depends")))["Slope of fertiliser at water = 1"] < 0
    assert results(opening(build(features.LAB, mode="interaction", held=9.0)))["Slope of fertiliser at water = 9"] > 0


@pytest.mark.parametrize(
    "values",
    [{"mode": view.id} for view in features.LAB.views]
    + [{"degree": 0}, {"degree": 15}, {"mode": "piecewise", "knots": 0}],
)
def test_features_agree_with_their_scripts(values):
    run = build(features.LAB, **values)
    assert f"MSE is {np.mean((run.problem.y - script_result(run)) ** 2):.4g} on training" in opening(run).caption


def test_the_weighted_basis_functions_add_up_to_the_curve():
    terms = opening(build(features.LAB, mode="spline", knots=5)).panels[1]
    total = trace(terms, "their sum")["y"]
    drawn = np.vstack([each["y"].reshape(-1, len(total) + 1)[:, :-1] for each in terms.traces[:1]])
    assert len(drawn) == 9
    assert_allclose(drawn.sum(axis=0), total, atol=1e-12)


def test_the_log_of_a_negative_value_names_the_column():
    with pytest.raises(InputError, match="“a” goes down to -"):
        opening(build(features.LAB, noisy().drop(columns="b"), mode="log"))


# Likelihood


def likeliest(run):
    lines = likelihood.sweep_of(run.problem, run.settings).lines
    return min(lines, key=lambda line: line.nll), lines[0]


def test_likelihood_presets():
    gaussian, edge = likeliest(build(likelihood.LAB))
    laplace = likeliest(build(likelihood.LAB, distribution="laplace"))[0]
    assert likeliest(preset(likelihood.LAB, "A far point, Gaussian"))[0].slope < 0.75 * gaussian.slope
    assert likeliest(preset(likelihood.LAB, "A far point, Laplace"))[0].slope == pytest.approx(laplace.slope, rel=0.1)
    wide, wide_edge = likeliest(preset(likelihood.LAB, "Twice the width"))
    assert wide.slope == gaussian.slope and wide.nll > gaussian.nll
    assert wide_edge.nll - wide.nll < edge.nll - gaussian.nll


@pytest.mark.parametrize(("distribution", "loss"), [("gaussian", "MSE"), ("laplace", "MAE")])
def test_the_nll_lies_on_the_rescaled_loss_and_agrees_with_its_script(distribution, loss):
    run = build(likelihood.LAB, distribution=distribution, width=1.5)
    frame, expected = opening(run), script_result(run)
    assert_allclose(trace(frame.panels[1], "NLL")["y"], trace(frame.panels[1], f"rescaled {loss}")["y"])
    assert_allclose(results(frame)["Negative log-likelihood"], expected["nll"])
    assert_allclose(likeliest(run)[0].slope, expected["slope"])


def test_a_likelihood_question_states_its_line_and_width():
    run = Run(Setup.of(likelihood.LAB, likelihood.LAB.paper_for(1)))
    asked = [line for step in run.scene.steps for line in run.scene.frame(step).worked if line.ask]
    assert len(asked) >= 4
    for line in asked:
        intercept, slope, width = map(float, re.findall(r"[\d.]+", line.label))
        misses = np.abs(run.problem.y - intercept - slope * run.problem.X[:, 0])
        assert line.result == pytest.approx(np.sum(misses / width + np.log(2 * width)), rel=2e-3)


# Probes


@pytest.mark.parametrize(
    ("lab", "values", "name", "column"),
    [
        (diagnose.LAB, {"mode": "bands", "column": "year"}, "probe", "year"),
        *((features.LAB, {"mode": mode}, "probe", "x") for mode in ("polynomial", "spline", "piecewise")),
        (features.LAB, {"mode": "log"}, "probe", "horsepower"),
        (features.LAB, {"mode": "interaction"}, "held", "water"),
        (likelihood.LAB, {}, "probe", "x"),
    ],
)
def test_a_probe_out_of_range_says_where_it_stands(lab, values, name, column):
    plain = build(lab, **values)
    inside = plain.problem.X[:, plain.problem.features.index(column)].mean()
    assert build(lab, **values, **{name: inside}).scene.notes == plain.scene.notes
    for far in (-1e6, 1e6):
        run = build(lab, **values, **{name: far})
        (handle,) = (one for panel in opening(run).panels for one in panel.handles if one["control"] == name)
        assert f"{fmt(far)} is out of range, so the probe stands at {fmt(handle['x'])}." in run.scene.notes
