"""Each preset's claim, each lab's script, and what the labs must show."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from byhand.engine import InputError
from byhand.lab import DataChoice
from byhand.lab.run import Run, Setup
from byhand.pages.svm import dual, fragility, kernels, logistic, margins, multiclass
from byhand.pages.svm.common import line_of
from byhand.pages.svm.dual.solving import solve
from byhand.pages.svm.dual.widest import separating_lines
from byhand.pages.svm.fragility import outlier
from byhand.pages.svm.kernels import grid, size
from byhand.pages.svm.kernels.model import fitted
from byhand.pages.svm.logistic import descent, squared
from tests.support import build, check_scene, opening, preset, results, script_result


def shown(run):
    """The frame that a preset opens on."""
    step = next((t.step for t in run.setup.lab.tries if t.settings is run.setup.values), None)
    return run.scene.frame(run.scene.nearest(step))


def percentages(frame):
    return [float(found) for found in re.findall(r"([\d.]+)%", frame.caption)]


def turns(frame):
    return [float(found) for found in re.findall(r"([\d.]+)°", frame.caption)]


def fits_of(run):
    return margins.fit(run.problem, run.settings.C)


def test_c_sets_the_share_of_support_vectors():
    soft, strict = (len(fits_of(preset(margins.LAB, k)).svm.support_) / 80 for k in ("A wide", "A narrow"))
    assert soft > 0.5 and strict < 0.2


@pytest.mark.parametrize("run", [build(margins.LAB), preset(margins.LAB, "Who holds")])
def test_deleting_the_other_points_leaves_the_svm_and_moves_the_logistic_line(run):
    (action,) = run.scene.actions
    values = {**run.setup.values, "before": margins.BEFORE.parse(action.settings["before"])}
    after = Run(replace(run.setup, values=values, edits=(action.edit,)))
    old, new = fits_of(run), fits_of(after)
    assert len(after.problem.y) == len(old.svm.support_) and not after.scene.actions
    assert_allclose(np.append(*line_of(new.svm)), np.append(*line_of(old.svm)), atol=1e-5)
    assert np.mean(np.abs(new.logistic.coef_ - old.logistic.coef_)) > 0.2
    picture = opening(after).panels[1]
    lines = [trace for trace in picture.traces if trace.get("line", {}).get("width") in (2.5, 3.5)]
    assert lines[1]["name"] == "old boundary"
    assert_allclose(lines[1]["x"], lines[0]["x"], atol=1e-4)


def test_the_loss_axis_holds_still_as_c_changes():
    assert len({opening(build(margins.LAB, C=C)).panels[2].x.range for C in (0.01, 1.0, 100.0)}) == 1


@pytest.mark.parametrize(
    ("typed", "drawn", "note"),
    [
        ("5,1,1,0; 5,1,2,0", 0, "only at its own C: 5."),
        ("1,1,1,0; 1,1,2,0; 1,2,1,0", 2, "Of the 3 earlier lines, only the first two"),
    ],
)
def test_a_note_says_why_an_earlier_line_is_not_drawn(typed, drawn, note):
    run = build(margins.LAB, before=margins.BEFORE.parse(typed))
    assert sum(trace.get("name") == "old boundary" for plot in opening(run).panels for trace in plot.traces) == drawn
    assert note in run.scene.notes[-1]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("typed", ["1,0,0,0", "1,0,0,1", "1,1e99,-1e99,1e99", "1,1e-300,0,1", "1,1,1,0; 1,0,1,-4000"])
def test_earlier_lines_from_other_data_leave_the_scene_sound(typed):
    check_scene(build(margins.LAB, "penguins", before=margins.BEFORE.parse(typed)), strict=True)


def test_the_margins_script_agrees():
    run = build(margins.LAB, "penguins", C=5.0)
    result = script_result(run)
    assert result["width"] == pytest.approx(results(opening(run))["Margin width"], rel=1e-4)
    assert_allclose(result["logistic"], fits_of(run).logistic.coef_[0], rtol=1e-6)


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


@pytest.mark.parametrize("run", [build(dual.LAB), preset(dual.LAB, "Li Hang")])
def test_the_dual_lab_shows_li_hangs_numbers(run):
    frames = [run.scene.frame(step) for step in run.scene.steps]
    found = {label: value for frame in frames for label, value in results(frame).items()}
    assert [row[1] for row in frames[3].panels[1].rows] == [0.25, 0, 0.25]
    assert found["Weights"].tolist() == [0.5, 0.5] and found["Intercept, from row 1"] == -2
    assert (found["Primal"], found["Dual"], found["Duality gap"]) == (0.25, 0.25, 0)
    assert found["Margin width"] == pytest.approx(2.8284271247)
    assert [row[-1] for row in frames[5].panels[1].rows] == ["✓"] * 3


def test_the_dual_script_agrees():
    run = build(dual.LAB, DataChoice("moons", n=40))
    result, frame = script_result(run), opening(run)
    assert_allclose(result["alpha"], solve(run.problem, 1.0).steps[-1].alpha, atol=1e-4)
    assert_allclose(np.append(result["w"], result["b"]), np.append(*(w.result for w in frame.worked[2:4])), atol=1e-4)
    assert "40 of the 40" in run.scene.frame(6).caption


@pytest.mark.parametrize("run", [preset(dual.LAB, "Shake"), build(dual.LAB, "moons", mode="widest")])
def test_every_line_separates_and_the_svms_survives_longest(run):
    clearances = separating_lines(run.problem, run.settings.C).distances.min(axis=1)
    assert clearances.min() > 0 and clearances[-1] > clearances[:-1].max()
    assert opening(run).caption.startswith("Line F")


def test_the_bars_do_not_show_which_line_is_reached_next():
    scene = preset(dual.LAB, "Shake").scene
    assert [np.count_nonzero(scene.frame(k).panels[1].traces[0]["y"]) for k in scene.steps] == list(scene.steps)


def worksheet(lab, student):
    """The problem, and the first few asked lines."""
    run = Run(Setup.of(lab, lab.paper_for(student)))
    return run.problem, [line for k in run.scene.steps[:5] for line in run.scene.frame(k).worked if line.ask]


@pytest.mark.parametrize("student", range(1, 9))
def test_the_smo_worksheet_follows_from_its_instructions(student):
    problem, asked = worksheet(dual.LAB, student)
    X, y, alpha = problem.X, 2 * problem.y - 1, np.zeros(len(problem.y))
    assert asked and problem.classes == ("A", "B")
    for line in asked:
        i, j = (int(row) - 1 for row in re.findall(r"\d+", line.label))
        E = X @ (alpha * y @ X) - y
        room = min(1 - alpha[i] if y[i] > 0 else alpha[i], alpha[j] if y[j] > 0 else 1 - alpha[j])
        t = min((E[j] - E[i]) / np.sum((X[i] - X[j]) ** 2), room)
        assert line.result == pytest.approx(t)
        alpha[[i, j]] += y[i] * t, -y[j] * t


@pytest.mark.parametrize("student", range(1, 9))
def test_the_descent_worksheet_follows_from_its_instructions(student):
    problem, asked = worksheet(logistic.LAB, student)
    x, w, b = problem.X[:, 0], 0, 0
    assert len(asked) == 4
    for line in asked:
        misses = 1 / (1 + np.exp(-w * x - b)) - problem.y
        assert line.result == pytest.approx(np.mean(misses * x))
        w, b = w - 0.1 * line.result, b - 0.1 * misses.mean()


def test_the_gap_closes():
    steps = solve(preset(dual.LAB, "Watch the gap").problem, 1.0).steps
    assert all(step.dual < later.dual <= later.primal + 1e-9 for step, later in pairwise(steps))
    assert steps[-1].primal == pytest.approx(steps[-1].dual)


def test_a_hard_margin_on_overlapping_classes_says_so():
    assert "no hard margin" in opening(preset(dual.LAB, "No hard margin")).caption


def test_a_narrow_kernel_memorises():
    narrow, wide = preset(kernels.LAB, "An island"), build(kernels.LAB, C=10.0)
    assert len(fitted(narrow.problem, narrow.settings).support_) > 0.9 * len(narrow.problem.y)
    assert percentages(opening(narrow)) == [99] > percentages(opening(wide))
    assert results(opening(narrow))["Held-out accuracy"] < results(opening(wide))["Held-out accuracy"] - 0.05


def test_the_lift_makes_circles_separable():
    run = preset(kernels.LAB, "Circles")
    lifted, flat = percentages(opening(run))
    assert lifted > 95 and flat < 70
    row = int(opening(run).worked[0].label.split()[-1]) - 1
    assert results(opening(run))["Its score"] == pytest.approx(script_result(run)[row], abs=1e-3)


def test_a_high_degree_blows_up():
    run = preset(kernels.LAB, "A high degree")
    gram = script_result(run)
    ratio = gram.max() / np.median(np.abs(gram[np.triu_indices(len(gram), 1)]))
    assert results(opening(run))["Largest entry ÷ typical entry"] == pytest.approx(ratio) and ratio > 10_000


@pytest.mark.parametrize(("kernel", "swept"), [("linear", None), ("poly", "degree"), ("rbf", "gamma")])
def test_the_gram_matrix_sweeps_the_kernels_shape_if_it_has_one(kernel, swept):
    sweep = build(kernels.LAB, mode="gram", kernel=kernel).scene.sweep
    assert (sweep and sweep.control) == swept


def test_rbf_loses_its_lead_among_many_columns():
    run = preset(kernels.LAB, "When linear")
    linear_cost, rbf_cost, lead = results(opening(run)).values()
    assert rbf_cost > 100 * linear_cost and abs(lead) <= 0.02
    assert results(run.scene.frame(1))["RBF's lead in accuracy"] > 0.1
    assert_allclose(script_result(run), size.trial(run.problem, 1.0, 100).right[:, -1].mean(axis=1))


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_kernel_equals_the_inner_product_of_features(kernel):
    run = build(kernels.LAB, mode="trick", kernel=kernel, degree=3)
    direct, *_, summed = opening(run).worked
    assert direct.result == pytest.approx(script_result(run)) == pytest.approx(summed.result, rel=1e-5)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_probes_score_agrees_with_the_script(kernel):
    run = build(kernels.LAB, kernel=kernel, probe=tuple(build(kernels.LAB).problem.X[3]))
    assert results(opening(run))["Score"] == pytest.approx(script_result(run)[3], abs=5e-3)


def test_the_grid_agrees_with_the_script():
    run = build(kernels.LAB, mode="grid")
    right, converged = grid.search(run.problem, run.settings)
    assert converged.all()
    assert_allclose(right / len(run.problem.y_test), script_result(run))
    with pytest.raises(InputError, match="held-out"):
        opening(build(kernels.LAB, DataChoice("moons", holdout=0.0), mode="grid"))


def test_a_middle_class_defeats_one_vs_rest():
    problem = preset(multiclass.LAB, "A class in").problem
    fits, middle = multiclass.fit(problem, 1.0), problem.classes.index("versicolor")
    assert fits.against_rest[middle].predict(problem.Z[problem.y == middle]).mean() < 0.5
    assert fits.duels.score(problem.Z, problem.y) > 0.9


def test_no_class_claims_the_middle():
    run = preset(multiclass.LAB, "Nobody's")
    assert all(run.scene.frame(step).worked[0].result < 0 for step in (1, 2, 3))


def test_a_duel_sees_two_classes_alone():
    run = preset(multiclass.LAB, "One duel")
    assert shown(run).caption.startswith("B against A")
    assert (len(multiclass.fit(run.problem, 1.0).duels.machines_[0].solution.y), len(run.problem.y)) == (60, 90)


def test_the_multiclass_script_agrees():
    run = build(multiclass.LAB)
    fits, Z = multiclass.fit(run.problem, 1.0), run.problem.Z
    ours = [np.column_stack([model.decision_function(Z) for model in fits.against_rest])]
    ours += [model.decision_function(Z) for model in (fits.duels, fits.direct, fits.softmax)]
    for mine, theirs, tolerance in zip(ours, script_result(run).values(), (1e-4, 1e-4, 0.02, 1e-6), strict=True):
        assert_allclose(mine, theirs, atol=tolerance)


def test_a_far_point_on_the_right_side_leaves_the_svm_alone():
    frame = shown(preset(fragility.LAB, "Yes"))
    assert frame.worked[1].result == 0 and turns(frame)[1] == 0 and frame.worked[0].result > 0


def test_a_far_point_on_the_wrong_side_turns_both_lines_by_an_amount_that_depends_on_c():
    strict, soft = turns(shown(preset(fragility.LAB, "No:"))), turns(opening(build(fragility.LAB, C=0.01)))
    assert min(strict) > 10 and 0 < min(soft) <= max(soft) < 5


def test_a_shrunken_column_is_ignored_by_all_but_the_tree():
    run = preset(fragility.LAB, "Kilometres")
    result = script_result(run)
    assert all(abs(0.001 * w[0] / w[1]) < 1e-4 for w in (result["svm"].coef_[0], result["logistic"].coef_[0]))
    assert all(run.scene.frame(step).caption.endswith("tree 0.") for step in run.scene.steps)


def test_zeros_for_blanks_wreck_the_linear_models():
    first, second, tree = results(opening(preset(fragility.LAB, "Blanks"))).values()
    assert max(first, second) < 0.8 and tree > 0.9


@pytest.mark.parametrize("repair", ["median", "zero", "drop"])
def test_the_blank_cells_script_agrees(repair):
    run = build(fragility.LAB, "exam", mode="missing", repair=repair)
    theirs = [model.score(run.problem.Z, run.problem.y) for model in script_result(run).values()]
    assert list(results(opening(run)).values())[:2] == theirs[:2]


def test_the_outlier_script_agrees():
    run = build(fragility.LAB)
    z = outlier.route(run.problem, run.settings)[-1]
    assert opening(run).worked[0].result == pytest.approx(script_result(run)["logistic"].predict_proba([z])[0, 0])


@pytest.mark.parametrize("unit", [1e3, 1e12])
@pytest.mark.parametrize("lab", [margins.LAB, kernels.LAB, multiclass.LAB, fragility.LAB], ids=lambda lab: lab.id)
def test_a_large_c_on_unscaled_columns_gives_a_sound_scene(lab, unit):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(60, 2)) * [unit, 1], columns=["a", "b"]).assign(label=["p", "q"] * 30)
    run = build(lab, table, C=100.0, scale=False)
    check_scene(run)
    assert ("standardise" in opening(run).caption) == (unit > 1e3 and lab is not kernels.LAB)
