"""The ensemble labs: what each preset says to notice, the books' numbers, and the scripts."""

import re

import numpy as np
import pytest

from byhand.engine import InputError
from byhand.engine.ensembles.resampling import decompose
from byhand.lab import DataChoice, Edit
from byhand.lab.run import Run, Setup
from byhand.pages.ensembles import adaboost, bias_variance, forest, gbdt, stacking, xgboost
from byhand.pages.ensembles.adaboost.fit import fit_of
from byhand.pages.ensembles.bias_variance import study
from byhand.pages.ensembles.common import probe_of
from byhand.pages.ensembles.forest.correlation import trial
from byhand.pages.ensembles.forest.fit import forest_of
from byhand.pages.ensembles.gbdt import fit as gbdt_fit
from byhand.pages.ensembles.stacking.fit import out_of_fold, stack
from byhand.pages.ensembles.xgboost import fit as xgboost_fit
from tests.support import build, check_scene, opening, preset, results, script_result


def boosted(run):
    return gbdt_fit.fit(run.problem, gbdt_fit.parameters(run.settings))


def xgboosted(run, rounds, patience=0):
    return xgboost_fit.fit(run.problem, xgboost_fit.parameters(run.settings, rounds, patience))


def step_of(lab, label):
    (step,) = (one.step for one in lab.tries if one.label.startswith(label))
    return step


def over_steps(run, label):
    return [results(run.scene.frame(m))[label.format(m=m)] for m in run.scene.steps if m]


def asked(run):
    return [line.result for m in run.scene.steps for line in run.scene.frame(m).worked if line.ask]


def worksheet(lab, student):
    """x, y, and the asked lines."""
    run = Run(Setup.of(lab, lab.paper_for(student)))
    lines = [line for m in run.scene.steps for line in run.scene.frame(m).worked if line.ask]
    return run.problem.X[:, 0], run.table.frame["y"].to_numpy(dtype=float), lines


def marks(panel, name):
    return next(trace for trace in panel.traces + panel.clouds if trace.get("name") == name)


def test_gbdt_overfits():
    fitted = boosted(preset(gbdt.LAB, "Overfit it"))
    assert fitted.training[-1] < 0.001 * fitted.training[0] and fitted.held.argmin() <= 10


def test_gbdt_shows_li_hangs_example():
    run = preset(gbdt.LAB, "Li Hang's example 8.2")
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
    assert start.numbers.value() == pytest.approx(start.result) != 0


def test_gbdt_with_absolute_error_fits_signs():
    assert {abs(g) for step in boosted(preset(gbdt.LAB, "Only the sign counts")).rounds for g in step.g[0]} == {1}


def test_gbdt_draws_the_misclassified_rows_largest():
    run = preset(gbdt.LAB, "Boost the log odds")
    m = step_of(gbdt.LAB, "Boost the log odds")
    wrong = (boosted(run).rounds[m - 1].before[0] > 0) != run.problem.y
    sizes = next(c["marker"]["size"] for c in run.scene.frame(m).panels[0].clouds if len(c["x"]) == len(wrong))
    assert sizes[wrong].min() > sizes[~wrong].max()


@pytest.mark.parametrize(("data", "values"), [("sine", {}), ("sine", {"init": "zero"}), ("moons", {"max_depth": 1})])
def test_gbdts_script_and_probe_agree_with_the_lab(data, values):
    run = build(gbdt.LAB, data, **values)
    model, probe = boosted(run).model, probe_of(run.problem, run.settings)
    np.testing.assert_allclose(script_result(run), model.response(run.problem.X), atol=1e-9)
    assert results(opening(run))["The sum at the probe"] == pytest.approx(model.total([probe])[0, 0])


@pytest.mark.parametrize("lab", [forest.LAB, adaboost.LAB, gbdt.LAB])
def test_a_class_that_edits_removed_is_survived(lab):
    problem = build(lab, "blobs").problem
    check_scene(build(lab, "blobs", edits=(Edit("remove", tuple(problem.rows[problem.y == 0].tolist())),)))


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


def test_adaboost_shows_li_hangs_example():
    run = preset(adaboost.LAB, "Li Hang's example 8.1")
    fitted = fit_of(run.problem, run.settings)
    assert asked(run) == pytest.approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert over_steps(run, "Normaliser") == pytest.approx([0.9165151389911682, 0.8206518066482896, 0.7713892158398703])
    assert [step.tree.threshold[0] for step in fitted.rounds] == [2.5, 8.5, 5.5]
    assert min(step.wrong.sum() for step in fitted.rounds) == 3 and fitted.mistakes.tolist() == [3, 3, 0]
    assert "0.7514" in run.scene.notes[0]


def test_adaboost_stays_under_its_bound():
    run = preset(adaboost.LAB, "Under the bound")
    fitted = fit_of(run.problem, run.settings)
    assert fitted.model.estimator_errors_.min() > 0.1 and fitted.mistakes[-1] == 0
    assert (fitted.mistakes / len(run.problem.y) < over_steps(run, "Bound on the training error")).all()


def test_resampling_skips_the_lighter_rows():
    run = preset(adaboost.LAB, "Draw instead of weigh")
    fitted = fit_of(run.problem, run.settings)
    step = fitted.rounds[-1]
    assert step.weights[step.counts == 0].mean() < step.weights[step.counts > 0].mean()
    np.testing.assert_allclose(script_result(run), fitted.model.estimator_weights_)


def test_stumps_vote_for_three_classes():
    run = preset(adaboost.LAB, "Three classes, two leaves")
    fitted = fit_of(run.problem, run.settings)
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
    before, first = (build(xgboost.LAB).scene.frame(k).panels[1].layout for k in (0, 1))
    assert "annotations" in first and "annotations" not in before


def test_gamma_prunes_the_weak_split():
    scene = preset(xgboost.LAB, "Make splits pay").scene
    assert (
        "pruned away" in scene.frame(step_of(xgboost.LAB, "Make splits pay")).caption
        and "kept" in scene.frame(1).caption
    )


def test_missing_readings_go_right():
    frame = opening(preset(xgboost.LAB, "Where do the gaps go?"))
    left, right = (np.nanmax(marks(frame.panels[1], f"heat, missing go {side}")["y"]) for side in ("left", "right"))
    assert "to the right" in frame.caption and left < right == pytest.approx(frame.worked[0].result)


def test_eight_bins_lose_little():
    frame = opening(preset(xgboost.LAB, "Eight bins"))
    assert [len(cloud["x"]) for cloud in frame.panels[1].clouds] == [7, 7]
    assert 0.85 < frame.worked[0].result / opening(build(xgboost.LAB)).worked[0].result < 1


def test_xgboost_stops_early():
    run = preset(xgboost.LAB, "Stop early")
    fitted, best = xgboosted(run, run.settings.n_estimators, run.settings.early_stopping_rounds), run.scene.opening
    assert best == fitted.held.argmin() and len(fitted.rounds) < 60 and fitted.training[-1] < fitted.training[best]


def test_the_parabola_is_the_squared_loss_and_only_touches_the_logistic():
    gaps = []
    for data in ("sine", "moons"):
        plot = opening(build(xgboost.LAB, data, mode="rows")).panels[0]
        gaps.append(np.abs(marks(plot, "true loss")["y"] - marks(plot, "parabola, from g and h")["y"]))
    assert gaps[0].max() < 1e-12 and gaps[1].min() < 1e-5 and gaps[1].max() > 0.5


@pytest.mark.parametrize(
    ("data", "mode", "rounds"), [("moons", "splits", 1), ("gappy-sensor", "rows", 20), ("sine", "rounds", 20)]
)
def test_xgboosts_script_agrees_with_the_lab(data, mode, rounds):
    run = build(xgboost.LAB, data, mode=mode, gamma=0.1)
    np.testing.assert_allclose(script_result(run), xgboosted(run, rounds).model.response(run.problem.X), atol=5e-6)


def texts(panel):
    return [text for trace in panel.traces for text in trace.get("text", ())]


def leaked_and_honest_weights(flow):
    return np.array([re.findall(r"[\d.]+", text) for text in texts(flow) if "out of fold" in text], dtype=float).T


def test_the_leak_favours_the_deep_tree():
    flow, scores = opening(preset(stacking.LAB, "Let it leak")).panels
    leaked, honest = leaked_and_honest_weights(flow)
    assert leaked.argmax() == 3 != honest.argmax()
    honest, leaked = marks(scores, "held out")["y"]
    assert marks(scores, "on its own table")["y"][1] == 1 and leaked < honest


def test_a_line_is_not_trusted_on_circles():
    run = preset(stacking.LAB, "Trust follows the data")
    weights = out_of_fold(run.problem, run.settings).model.final_estimator_.coef_[0]
    assert weights.argmin() == 0 and f"{weights.max():.2f}" in texts(opening(run).panels[0])


def test_the_folds_are_filled_one_at_a_time():
    run = preset(stacking.LAB, "The first fold")
    honest = out_of_fold(run.problem, run.settings)
    for step in (1, 2):
        (flow,) = run.scene.frame(step).panels
        rows = flow.rows[np.isin(flow.rows, np.concatenate([fold.rows for fold in honest.folds[:step]]))]
        cells = [text for text in texts(flow) if re.fullmatch(r"\d\.\d\d", text)]
        assert len(rows) == 3 * step and cells == [f"{p:.2f}" for p in honest.table[rows].ravel()]


def test_stackings_script_agrees_but_for_the_trees_ties():
    run = build(stacking.LAB, mode="leak")
    honest, theirs = out_of_fold(run.problem, run.settings), script_result(run)
    leaked = stack(run.problem, honest.model.estimators_, "prefit").model.final_estimator_.coef_[0]
    np.testing.assert_allclose(leaked, theirs["in sample"], atol=1e-4)
    np.testing.assert_allclose(honest.model.final_estimator_.coef_[0], theirs["out of fold"], atol=0.3)


@pytest.mark.parametrize("data", ["moons", "gappy-sensor", "watermelon-missing", "penguins", "lihang-boosting"])
def test_the_leaves_of_the_picture_have_the_trees_sums_and_weights(data):
    run = build(xgboost.LAB, data, min_child_weight=0.0)
    tree, labels = xgboosted(run, 1).rounds[0].grown, opening(run).panels[0].layout["annotations"]
    leaves = [re.findall(r"= (\S+)$", label["text"], re.M)[1:] for label in labels if "Σ" in label["text"]]
    shown = [[float(number.replace("−", "-")) for number in leaf] for leaf in leaves]
    expected = [[*tree.totals[child, ::-1], tree.value[child, 0]] for child in tree.children(0)]
    np.testing.assert_allclose(shown, expected, rtol=1e-3)


def measured(run):
    done = study(run.problem, run.settings)
    return {name: decompose(fits, done.goal) for name, fits in done.at_queries.items()}


def test_the_stump_has_the_most_bias():
    parts = measured(preset(bias_variance.LAB, "Always wrong in the same way"))
    assert max(parts, key=lambda name: parts[name].bias2) == "stump"


def test_averaging_cuts_the_variance():
    parts = measured(preset(bias_variance.LAB, "Average the variance away"))
    assert parts["forest"].variance < parts["bagging"].variance < parts["tree"].variance / 2


def test_boosting_cuts_the_bias():
    parts = measured(preset(bias_variance.LAB, "Add the bias away"))
    assert parts["boosting"].bias2 < parts["stump"].bias2 / 5


def test_without_the_truth_only_what_can_be_measured_is_shown():
    run = preset(bias_variance.LAB, "When the truth is unknown")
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


@pytest.mark.parametrize(("lab", "mode"), [(stacking.LAB, "folds"), (xgboost.LAB, "rows")])
def test_a_row_that_is_not_trained_on_gets_a_note(lab, mode):
    last = build(lab, mode=mode).problem.rows.max() + 1
    assert f"so row {last} is followed" in build(lab, mode=mode, row=9999.0).scene.notes[0]
    assert "followed" not in " ".join(build(lab, mode=mode, row=float(last)).scene.notes)


def test_a_branch_that_xgboosts_tree_does_not_have_gets_a_note():
    assert "has no node 99" in build(xgboost.LAB, branch=99.0).scene.notes[0]
    assert not build(xgboost.LAB, branch=1.0).scene.notes
