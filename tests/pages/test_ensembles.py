"""The ensemble labs: what each preset says to notice, the books' numbers, and the scripts."""

import re

import numpy as np
import pytest

from byhand.engine.ensembles.resampling import decompose
from byhand.lab import DataChoice, Edit
from byhand.lab.run import Run, Setup
from byhand.lab.worksheets import student_preset
from byhand.pages.ensembles import adaboost, adaboost_rounds, bias_variance, forest, gbdt, stacking, xgboost
from byhand.pages.ensembles.bias_variance_study import study
from byhand.pages.ensembles.common import probe_of
from byhand.pages.ensembles.forest_columns import trial
from byhand.pages.ensembles.forest_fit import forest_of
from tests.support import build, check_scene, opening, preset, results, script_result


def boosted(module, run):
    return module.fit(run.problem, module.parameters(run.settings))


def over_steps(run, label):
    return [results(run.scene.frame(m))[label.format(m=m)] for m in run.scene.steps if m]


def asked(run):
    return [line.result for m in run.scene.steps for line in run.scene.frame(m).worked if line.ask]


def worksheet(lab, student):
    """x, y, and the asked lines."""
    run = Run(Setup.of(lab, student_preset(lab, student)))
    lines = [line for m in run.scene.steps for line in run.scene.frame(m).worked if line.ask]
    return run.problem.X[:, 0], run.table.frame["y"].to_numpy(dtype=float), lines


def marks(panel, name):
    return next(trace for trace in panel.traces + panel.clouds if trace.get("name") == name)


def test_gbdt_overfits():
    fitted = boosted(gbdt, preset(gbdt.LAB, 0))
    assert fitted.training[-1] < 0.001 * fitted.training[0] and fitted.held.argmin() <= 10


def test_gbdt_shows_li_hangs_example():
    run = preset(gbdt.LAB, 1)
    assert over_steps(run, "Sum of squared residuals") == pytest.approx(
        [1.93, 0.8007, 0.478, 0.3056, 0.2289, 0.1722], abs=5e-5
    )
    assert results(run.scene.frame(1))["Leaf of tree 1 at x = 5"] == pytest.approx(6.236666666666667)
    assert "0.79" in run.scene.notes[0]


@pytest.mark.parametrize(("lab", "data"), [(gbdt.LAB, "lihang-boosting"), (adaboost.LAB, "lihang-adaboost")])
def test_a_books_note_goes_with_its_settings(lab, data):
    assert not build(lab, data, learning_rate=0.5).scene.notes


def test_gbdt_works_out_its_start_for_three_classes():
    (start, _residual) = build(gbdt.LAB, "penguins").scene.frame(0).worked
    assert start.numbers.value(17) == pytest.approx(start.result) != 0


def test_gbdt_with_absolute_error_fits_signs():
    assert {abs(g) for step in boosted(gbdt, preset(gbdt.LAB, 2)).rounds for g in step.g[0]} == {1}


def test_gbdt_draws_the_misclassified_rows_largest():
    run = preset(gbdt.LAB, 3)
    m = gbdt.LAB.tries[3].step
    wrong = (boosted(gbdt, run).rounds[m - 1].before[0] > 0) != run.problem.y
    sizes = next(c["marker"]["size"] for c in run.scene.frame(m).panels[0].clouds if len(c["x"]) == len(wrong))
    assert sizes[wrong].min() > sizes[~wrong].max()


@pytest.mark.parametrize(("data", "values"), [("sine", {}), ("sine", {"init": "zero"}), ("moons", {"max_depth": 1})])
def test_gbdts_script_and_probe_agree_with_the_lab(data, values):
    run = build(gbdt.LAB, data, **values)
    model, probe = boosted(gbdt, run).model, probe_of(run.problem, run.settings)
    np.testing.assert_allclose(script_result(run), model.response(run.problem.X), atol=1e-9)
    assert results(opening(run))["The sum at the probe"] == pytest.approx(model.total([probe])[0, 0])


@pytest.mark.parametrize("lab", [forest.LAB, adaboost.LAB, gbdt.LAB])
def test_a_class_that_edits_removed_is_survived(lab):
    problem = build(lab, "blobs").problem
    check_scene(build(lab, "blobs", edits=(Edit("remove", tuple(problem.rows[problem.y == 0].tolist())),)))


def test_the_forests_error_levels_off():
    run = preset(forest.LAB, 0)
    errors = forest_of(run.problem, run.settings).out_of_bag
    assert errors[:5].mean() > errors[100:].max() and np.ptp(errors[100:]) < 0.03


def test_the_forests_vote_and_mean_disagree():
    shown = list(results(opening(preset(forest.LAB, 1))).values())
    assert shown[0] < 0.5 < shown[1]


def test_fewer_columns_make_worse_trees_and_a_better_forest():
    run = preset(forest.LAB, 2)
    one, every = (trial(run.problem, run.settings, k) for k in (1, len(run.problem.features)))
    assert every.max_features == 13 and one.tree_error > every.tree_error
    assert one.correlation < every.correlation and one.forest_error < every.forest_error


def test_the_forest_is_flat_beyond_the_data():
    run = preset(forest.LAB, 3)
    curve = marks(opening(run).panels[1], "mean of the trees")
    beyond = curve["y"][curve["x"] > run.problem.X.max()]
    assert len(beyond) > 30 and np.ptp(beyond) == 0 and curve["y"].max() <= run.problem.y.max()


def test_the_forests_script_agrees_within_seed_noise():
    run = build(forest.LAB, mode="importance", n_estimators=150)
    fitted, theirs = forest_of(run.problem, run.settings), script_result(run)
    assert 1 - fitted.out_of_bag[-1] == pytest.approx(theirs["out-of-bag score"], abs=0.03)
    assert np.corrcoef(fitted.model.feature_importances_, theirs["importance"])[0, 1] > 0.9


def test_adaboost_shows_li_hangs_example():
    run = preset(adaboost.LAB, 0)
    fitted = adaboost_rounds.fit(run.problem, run.settings)
    assert asked(run) == pytest.approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert over_steps(run, "Normaliser") == pytest.approx([0.9165151389911682, 0.8206518066482896, 0.7713892158398703])
    assert [step.tree.threshold[0] for step in fitted.rounds] == [2.5, 8.5, 5.5]
    assert min(step.wrong.sum() for step in fitted.rounds) == 3 and fitted.mistakes.tolist() == [3, 3, 0]
    assert "0.7514" in run.scene.notes[0]


def test_adaboost_stays_under_its_bound():
    run = preset(adaboost.LAB, 1)
    fitted = adaboost_rounds.fit(run.problem, run.settings)
    assert fitted.model.estimator_errors_.min() > 0.1 and fitted.mistakes[-1] == 0
    assert (fitted.mistakes / len(run.problem.y) < over_steps(run, "Bound on the training error")).all()


def test_resampling_skips_the_lighter_rows():
    run = preset(adaboost.LAB, 2)
    fitted = adaboost_rounds.fit(run.problem, run.settings)
    step = fitted.rounds[-1]
    assert step.weights[step.counts == 0].mean() < step.weights[step.counts > 0].mean()
    np.testing.assert_allclose(script_result(run), fitted.model.estimator_weights_)


def test_stumps_vote_for_three_classes():
    run = preset(adaboost.LAB, 3)
    fitted = adaboost_rounds.fit(run.problem, run.settings)
    assert len(run.problem.classes) == 3 and fitted.mistakes[-1] < 0.1 * len(run.problem.y)


def test_adaboosts_script_gives_the_labs_alphas():
    run = build(adaboost.LAB)
    np.testing.assert_allclose(script_result(run), asked(run))


@pytest.mark.parametrize("student", range(1, 9))
def test_adaboosts_worksheet_follows_from_its_instructions(student):
    x, y, lines = worksheet(adaboost.LAB, student)
    weights = np.full(len(y), 1 / len(y))
    assert len(lines) == 3
    for line in lines:
        _m, *rule = map(float, re.findall(r"-?[\d.]+", line.label))
        said = rule[0] if len(rule) == 1 else np.where(x <= rule[1], rule[0], rule[2])
        e = weights[said != y].sum()
        assert line.result == pytest.approx(np.log((1 - e) / e) / 2)
        weights = weights * np.exp(-line.result * said * y)
        weights /= weights.sum()


@pytest.mark.parametrize("student", range(1, 9))
def test_gbdts_worksheet_follows_from_its_instructions(student):
    x, y, (start, *lines) = worksheet(gbdt.LAB, student)
    F = np.full(len(y), y.mean())
    assert start.result == pytest.approx(y.mean()) and len(lines) == 3
    for line in lines:
        r = y - F
        stumps = [np.where(x <= cut, r[x <= cut].mean(), r[x > cut].mean()) for cut in x[:-1]]
        stump = min(stumps, key=lambda fit: round(np.sum((r - fit) ** 2), 9))
        assert line.result == pytest.approx(stump[x == float(line.label.split()[-1])][0])
        F += 0.5 * stump


@pytest.mark.parametrize("student", range(1, 9))
def test_xgboosts_worksheet_follows_from_its_instructions(student):
    x, y, lines = worksheet(xgboost.LAB, student)
    g, cuts = y.mean() - y, [float(re.search(r"≤ ([\d.]+)", line.label)[1]) for line in lines]
    assert lines
    for k, (line, cut) in enumerate(zip(lines, cuts, strict=True)):
        node = ((x <= cuts[0]) == (cut <= cuts[0])) | (k == 0)
        left, right, both = (
            g[rows].sum() ** 2 / (rows.sum() + 1) for rows in (node & (x <= cut), node & (x > cut), node)
        )
        assert line.result == pytest.approx(left + right - both)


def test_the_frame_before_the_first_split_does_not_print_its_gain():
    before, first = (build(xgboost.LAB).scene.frame(k).panels[0].layout for k in (0, 1))
    assert "annotations" in first and "annotations" not in before


def test_gamma_prunes_the_weak_split():
    scene = preset(xgboost.LAB, 0).scene
    assert "pruned away" in scene.frame(xgboost.LAB.tries[0].step).caption and "kept" in scene.frame(1).caption


def test_missing_readings_go_right():
    frame = opening(preset(xgboost.LAB, 1))
    left, right = (np.nanmax(marks(frame.panels[0], f"heat, missing go {side}")["y"]) for side in ("left", "right"))
    assert "to the right" in frame.caption and left < right == pytest.approx(frame.worked[0].result)


def test_eight_bins_lose_little():
    frame = opening(preset(xgboost.LAB, 2))
    assert [len(cloud["x"]) for cloud in frame.panels[0].clouds] == [7, 7]
    assert 0.85 < frame.worked[0].result / opening(build(xgboost.LAB)).worked[0].result < 1


def test_xgboost_stops_early():
    run = preset(xgboost.LAB, 3)
    fitted, best = boosted(xgboost, run), run.scene.opening
    assert best == fitted.held.argmin() and len(fitted.rounds) < 60 and fitted.training[-1] < fitted.training[best]


def test_the_parabola_is_the_squared_loss_and_only_touches_the_logistic():
    gaps = []
    for data in ("sine", "moons"):
        plot = opening(build(xgboost.LAB, data, mode="rows")).panels[0]
        gaps.append(np.abs(marks(plot, "true loss")["y"] - marks(plot, "second-order curve")["y"]))
    assert gaps[0].max() < 1e-12 and gaps[1].min() < 1e-5 and gaps[1].max() > 0.5


@pytest.mark.parametrize(("data", "mode"), [("moons", "splits"), ("gappy-sensor", "rows"), ("sine", "rounds")])
def test_xgboosts_script_agrees_with_the_lab(data, mode):
    run = build(xgboost.LAB, data, mode=mode, gamma=0.1)
    np.testing.assert_allclose(script_result(run), boosted(xgboost, run).model.response(run.problem.X), atol=5e-6)


def test_the_leak_favours_the_deep_tree():
    weights, scores = opening(preset(stacking.LAB, 0)).panels
    assert marks(weights, "in sample (leaks)")["y"].argmax() == 3 != marks(weights, "out of fold")["y"].argmax()
    honest, leaked = marks(scores, "held out")["y"]
    assert marks(scores, "on its own table")["y"][1] == 1 and leaked < honest


def test_a_line_is_not_trusted_on_circles():
    assert opening(preset(stacking.LAB, 1)).panels[1].traces[0]["y"].argmin() == 0


def test_only_the_first_fold_is_filled_at_first():
    rows = preset(stacking.LAB, 2).scene.frame(1).panels[0].rows
    assert {row[0] for row in rows if row[2]} == {"1"} and {row[0] for row in rows} == set("12345")


def test_stackings_script_agrees_but_for_the_trees_ties():
    run = build(stacking.LAB, mode="leak")
    weights, theirs = opening(run).panels[0], script_result(run)
    np.testing.assert_allclose(marks(weights, "in sample (leaks)")["y"], theirs["in sample"], atol=1e-4)
    np.testing.assert_allclose(marks(weights, "out of fold")["y"], theirs["out of fold"], atol=0.3)


def measured(run):
    done = study(run.problem, run.settings)
    return {name: decompose(fits, done.goal) for name, fits in done.at_queries.items()}


def test_the_stump_has_the_most_bias():
    parts = measured(preset(bias_variance.LAB, 0))
    assert max(parts, key=lambda name: parts[name].bias2) == "stump"


def test_averaging_cuts_the_variance():
    parts = measured(preset(bias_variance.LAB, 1))
    assert parts["forest"].variance < parts["bagging"].variance < parts["tree"].variance / 2


def test_boosting_cuts_the_bias():
    parts = measured(preset(bias_variance.LAB, 2))
    assert parts["boosting"].bias2 < parts["stump"].bias2 / 5


def test_without_the_truth_only_what_can_be_measured_is_shown():
    run = preset(bias_variance.LAB, 3)
    parts = measured(run)
    assert max(parts, key=lambda name: parts[name].variance) == "tree"
    assert "Bias²" not in results(opening(run)) and "Bias² and noise together" in results(opening(run))
    assert script_result(run)["tree"] == pytest.approx((parts["tree"].bias2, parts["tree"].variance))


@pytest.mark.parametrize("data", bias_variance.TRUTHS)
def test_the_stated_truth_is_the_generators(data):
    run = build(bias_variance.LAB, DataChoice(data, noise=0.0), resamples=2)
    function, source = bias_variance.TRUTHS[data]
    x = run.problem.X[:, 0]
    np.testing.assert_allclose([function(x), eval(source, {"np": np, "x": x})], [run.problem.y] * 2, atol=1e-12)
    assert "Bias²" in results(opening(run))
