"""The labs on data: outliers, codes and mutual information."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from byhand.data.datasets import datasets
from byhand.engine.errors import InputError
from byhand.engine.trees import ID3Classifier
from byhand.i18n import speaking
from byhand.lab import DataChoice
from byhand.pages.losses import codes, mutual_information, outliers
from byhand.pages.losses.codes.controls import OUTCOMES
from byhand.pages.losses.mutual_information import columns
from byhand.pages.losses.mutual_information.controls import JOINT
from byhand.pages.losses.outliers.controls import huber_delta
from byhand.pages.losses.outliers.fits import arrays, fit_all
from tests.support import build, check_scene, opening, preset, results, script_result

PENGUINS = datasets()["penguins"].table(0, 0, 0).frame


def fits(run):
    return fit_all(*arrays(run.problem), huber_delta(run.problem, run.settings))


def slopes(run):
    return {name: fit.line.coef[0] for name, fit in fits(run).items()}


def after_action(lab, run, index=0):
    texts = run.scene.actions[index].settings
    return build(lab, **{name: lab.control(name).parse(text) for name, text in texts.items()})


def test_dragging_further_moves_the_mse_line_alone():
    before, after = build(outliers.LAB), preset(outliers.LAB, "Drag it")
    assert slopes(after)["MSE"] > 2 * slopes(before)["MSE"]
    assert np.append(*fits(after)["MAE"].line) == pytest.approx(np.append(*fits(before)["MAE"].line))


def test_a_point_with_leverage_takes_the_mae_line_too():
    run = preset(outliers.LAB, "Far out sideways")
    assert fits(run)["MAE"].residuals[13] == 0 and slopes(run)["MAE"] < 0
    pulls = fits(run)["MAE"].pulls
    assert pulls[13] > 0.2 * pulls.sum() and pulls.argmax() == 13
    assert "row 14" in run.scene.notes[0]


def test_a_large_delta_gives_the_mse_line():
    run = preset(outliers.LAB, "A very large δ")
    assert np.abs(fits(run)["Huber"].residuals).max() < huber_delta(run.problem, run.settings)
    assert slopes(run)["Huber"] == pytest.approx(slopes(run)["MSE"])


def test_the_mean_follows_the_long_wait_and_the_median_stays():
    scene = preset(outliers.LAB, "Mean against median").scene
    means, medians, _slopes = np.array([[*results(scene.frame(step)).values()] for step in scene.steps]).T
    assert (np.diff(means) > 0).all() and set(medians) == {11}


@pytest.mark.parametrize("data", [None, PENGUINS])
@pytest.mark.parametrize("mode", ["line", "centre"])
def test_the_outliers_script_agrees(mode, data):
    run = build(outliers.LAB, data, mode=mode)
    for name, theirs in script_result(run).items():
        assert np.append(*fits(run)[name].line) == pytest.approx(np.ravel(theirs), rel=1e-5), name


def test_only_mse_lets_the_far_point_pull_harder_as_it_goes():
    near, far = fits(build(outliers.LAB)), fits(preset(outliers.LAB, "Drag it"))
    growth = {name: far[name].pulls[13] / near[name].pulls[13] for name in near}
    assert growth["MSE"] > 5 and [growth["MAE"], growth["Huber"]] == pytest.approx([1, 1], abs=0.01)


def test_a_perfect_line_has_no_loss_to_share():
    table = pd.DataFrame({"x": np.arange(9) / 7, "y": 0.3 + np.arange(9) / 3})
    assert set(results(opening(build(outliers.LAB, table))).values()) == {0}


def test_a_typed_delta_is_in_the_targets_units():
    assert "δ = 2.5" in build(outliers.LAB, delta=2.5).scene.notes[1]
    with pytest.raises(InputError, match="above 0"):
        opening(build(outliers.LAB, delta=0.0))


def test_the_codes_presets_show_what_they_claim():
    labels = ("Powers of two", "The belief is right", "“It never snows”", "Almost always")
    halves, right, never, sunny = (results(opening(preset(codes.LAB, label))) for label in labels)
    assert halves["Entropy"] == halves["Huffman's mean length"] == 1.75
    assert right["KL divergence"] == 0 and right["Cross-entropy"] == right["Entropy"] > 0
    assert never["Cross-entropy"] == never["KL divergence"] == np.inf
    assert "snowy" in opening(preset(codes.LAB, "“It never snows”")).caption
    assert sunny["Entropy"] < 0.25 and sunny["Huffman's mean length"] >= 1


@pytest.mark.parametrize("values", [{}, {"unit": "nats"}, {"mode": "column", "column": "body_mass_g"}])
def test_the_codes_script_agrees(values):
    run = build(codes.LAB, **values)
    shown, theirs = results(opening(run)), script_result(run)
    assert [shown["Entropy"], shown["KL divergence"], shown["Cross-entropy"]] == pytest.approx(list(theirs.values()))


def test_p_comes_from_a_column_without_its_missing_cells_and_can_then_be_edited():
    run = build(codes.LAB, PENGUINS, mode="column", column="sex")
    assert results(opening(run))["Entropy"] == pytest.approx(stats.entropy([165, 168], base=2))
    assert "Rows left out for a missing cell: 11." in run.scene.notes
    assert results(opening(after_action(codes.LAB, run))) == results(opening(run))


def test_a_lone_column_of_many_values_keeps_every_row():
    table = pd.DataFrame({"word": [f"w{k}" for k in range(30) for _ in range(k + 1)]})
    costs, _notes = codes.column.costs_of((run := build(codes.LAB, table, mode="column")).problem, run.settings)
    assert costs.P.weights.tolist() == [*range(20, 31), 190] and costs.P.outcomes[-1] == "(all others)"


@pytest.mark.parametrize(
    "text", ["a,1,1", "a,1,0;b,0,1", "a,0,0;b,1,1;c,1/3,2", "a,1e-300,1;b,1,1e-300", "a,1e90,1;a,3,1"]
)
def test_odd_distributions_give_sound_frames(text):
    check_scene(build(codes.LAB, outcomes=OUTCOMES.parse(text)), every_frame=True)


@pytest.mark.parametrize(
    ("text", "cause"), [("a,1,-1;b,1,2", "Q has a negative"), ("a,1,0", "Q needs"), ("a,0,1", "P needs")]
)
def test_a_bad_distribution_is_refused_before_any_frame(text, cause):
    with pytest.raises(InputError, match=cause):
        assert build(codes.LAB, outcomes=OUTCOMES.parse(text)).scene


def test_codes_opens_on_a_column_of_few_values():
    table = pd.DataFrame({"height": np.linspace(1, 2, 40), "grade": np.arange(40) % 3})
    assert build(codes.LAB, table, mode="column").settings.column == "grade"


def test_a_merge_question_accepts_every_tied_pair():
    pick = build(codes.LAB, outcomes=OUTCOMES.parse("a,3,1;b,1,1;c,1,1;d,1,1;e,1,1;f,1,1")).scene.frame(2).pick
    assert [pick.options[i] for i in pick.right] == ["d + e", "d + f", "e + f"]


@pytest.mark.parametrize("values", [{}, {"unit": "nats"}, {"x": "bill_length_mm"}, {"mode": "table"}])
def test_three_routes_to_mutual_information_agree_with_scipy(values):
    run = build(mutual_information.LAB, **values)
    conditional, *three = results(opening(run)).values()
    theirs = script_result(run)
    assert conditional == pytest.approx(theirs["conditional"])
    assert three == pytest.approx([theirs["kl"]] * 3)


@pytest.mark.parametrize(("column", "printed"), [("age", 0.083), ("job", 0.324), ("house", 0.420), ("credit", 0.363)])
def test_the_loan_table_gives_the_books_gains_and_a_real_trees(column, printed):
    run = build(mutual_information.LAB, "loan", x=column)
    shown = results(opening(run))["Mutual information"]
    assert shown == pytest.approx(printed, abs=5e-4)
    assert shown == pytest.approx(ID3Classifier().fit(run.table.frame[[column]], run.table.frame["loan"]).tree_.gain[0])


def test_the_mutual_information_presets_show_what_they_claim():
    counted = (preset(mutual_information.LAB, label) for label in ("A useless clue", "Li Hang"))
    useless, loan = (columns.crossing(run.problem, run.settings)[0].found for run in counted)
    typed = (preset(mutual_information.LAB, label) for label in ("A perfect clue", "One answer"))
    perfect, doubt = (mutual_information.table.crossing(run.settings)[0].found for run in typed)
    assert useless.mutual_information < 0.001 and np.abs(useless.given - useless.py).max() < 0.01
    assert perfect.conditional_entropy == 0 and perfect.mutual_information == perfect.entropy == 1
    assert doubt.row_entropies[1] > doubt.entropy > doubt.conditional_entropy
    assert (loan.mutual_information, loan.entropy) == pytest.approx((0.420, 0.971), abs=5e-4)
    with speaking("zh"):
        assert preset(mutual_information.LAB, "Li Hang").settings.x == "有自己的房子"


def test_swapping_x_and_y_keeps_the_mutual_information():
    run = build(mutual_information.LAB, mode="table")
    swapped = build(
        mutual_information.LAB,
        mode="table",
        joint=JOINT.parse(run.scene.actions[0].settings["joint"]),
    )
    assert results(opening(swapped))["Mutual information"] == pytest.approx(results(opening(run))["Mutual information"])
    assert results(opening(swapped))["Conditional entropy"] > results(opening(run))["Conditional entropy"]


@pytest.mark.parametrize("unit", ["bits", "nats"])
@pytest.mark.parametrize("text", ["1", "0,0;1,2", "0.07,0.03;0.63,0.27", "1,1e-30;1e-30,1", "1e-200,0;0,1"])
def test_odd_joint_tables_give_sound_frames(text, unit):
    joint = JOINT.parse(text)
    check_scene(build(mutual_information.LAB, mode="table", joint=joint, unit=unit), every_frame=True)


@pytest.mark.parametrize(("text", "cause"), [("", "Type the joint table"), ("1,-1;2,3", "negative"), ("0,0", "needs")])
def test_a_bad_joint_table_is_refused_before_any_frame(text, cause):
    with pytest.raises(InputError, match=cause):
        assert build(mutual_information.LAB, mode="table", joint=JOINT.parse(text)).scene


def test_a_numeric_target_is_cut_into_ranges():
    run = build(mutual_information.LAB, DataChoice("cars"), bins=4)
    assert columns.crossing(run.problem, run.settings)[0].counts.shape[1] == 4


def test_the_frame_that_a_quiz_leaves_on_show_does_not_print_the_answer():
    def printed(frame):
        return {text for panel in frame.panels for trace in panel.wire()["traces"] for text in trace.get("text", ())}

    scene = build(codes.LAB).scene
    assert "0.6039" in printed(scene.frame(scene.steps[-1])) - printed(scene.frame(scene.steps[-2]))
    scene = build(mutual_information.LAB).scene
    assert "1.51" in printed(scene.frame(1)) - printed(scene.frame(0))
