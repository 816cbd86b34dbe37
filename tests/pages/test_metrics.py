"""The metrics lab: its presets' claims, its numbers beside scikit-learn's, and what can be typed or sent to it."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

import byhand
from byhand.engine import InputError
from byhand.pages import find
from byhand.pages.evaluation.metrics import scored
from byhand.stage import comparing
from tests.compare.support import built_in, compare_at, desk_with
from tests.desk import Desk
from tests.support import build, check_scene, opening, preset, results, script_result

LAB = find("evaluation/metrics")[1]


def answers(text, **settings):
    return {one.label: one.answer for one in byhand.work("metrics", text, **settings).questions}


def test_with_nothing_flagged_precision_is_undefined():
    found = results(opening(preset(LAB, "Flag nothing")))
    assert found == {"Precision is undefined": None, "Recall": 0, "F1": 0, "Accuracy": 0.6}


def test_dear_alarms_raise_the_threshold_above_every_healthy_patient():
    run = preset(LAB, "False alarms")
    assert run.scene.actions[0].settings == {"threshold": "0.84"}
    assert run.problem.X[run.problem.y == 0].max() < 0.84


def test_fawcetts_area_and_best_threshold():
    assert results(opening(preset(LAB, "Fawcett")))["Area under the ROC curve"] == pytest.approx(0.68)
    assert build(LAB, "fawcett", mode="cost", cost_fn=1.0).scene.actions[0].settings == {"threshold": "0.54"}
    assert results(opening(build(LAB, "fawcett", threshold=0.54)))["Accuracy"] == 0.7


def test_six_ties_count_as_three_pairs():
    assert [*results(opening(preset(LAB, "Tied"))).values()] == [16, 6, (16 + 3) / 25]


def test_a_rare_class_leaves_the_auc_alone():
    run = preset(LAB, "One in 151")
    found, theirs = results(opening(run)), script_result(run)
    assert found["Precision"] == pytest.approx(theirs["precision"]) and found["Precision"] < 0.1
    assert found["Accuracy of flagging nothing"] == pytest.approx(150 / 151)
    auc = reference.roc_auc_score(run.problem.y, run.problem.X[:, 0])
    assert f"still {auc:.4f}" in opening(run).caption and f"is {theirs['AP']:.4f}" in opening(run).caption


def test_a_class_that_is_never_found_shows_in_the_macro_average():
    scene = preset(LAB, "A small class").scene
    assert results(scene.frame(4))["Macro F1"] == pytest.approx(0.62, abs=0.005)
    assert results(scene.frame(6))["Micro F1"] == 0.9 and "0/0" in scene.notes[0]


@pytest.mark.parametrize("seed", range(4))
def test_each_views_numbers_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    y, said = rng.choice(list("abcd"), (2, 50), p=[0.5, 0.3, 0.17, 0.03])
    table = pd.DataFrame({"s": ((y == "b") + rng.normal(size=50)).round(seed % 2), "y": y == "b"})
    sides = {"positive": ("True", "False")[seed % 2], "negated": seed > 1, "beta": 1.0 + seed % 2}
    run = build(LAB, table, threshold=1.0, **sides)
    assert [*results(opening(run)).values()] == pytest.approx([*script_result(run).values()])
    run = build(LAB, table, mode="roc", **sides)
    assert [*results(opening(run)).values()] == pytest.approx([*script_result(run).values()])
    run = build(LAB, pd.DataFrame({"said": said, "class": y}), mode="labels", beta=sides["beta"])
    for step, average in zip(run.scene.steps[-3:], ("macro", "weighted", "micro"), strict=True):
        theirs = reference.precision_recall_fscore_support(
            y, said, beta=sides["beta"], average=average, zero_division=0
        )
        assert [*results(run.scene.frame(step)).values()] == pytest.approx(theirs[:3])


def test_scores_that_point_the_wrong_way_can_be_turned():
    scene = build(LAB, pd.DataFrame({"x": [1, 2, 3, 4.0], "class": list("bbaa")}), positive="b").scene
    assert "lower values" in scene.notes[0]
    assert [action.settings for action in scene.actions] == [{"positive": "a"}, {"negated": "1"}]


@pytest.mark.parametrize("view", [view.id for view in LAB.views if view.needs])
def test_one_score_for_every_row_gives_a_picture(view):
    check_scene(build(LAB, pd.DataFrame({"x": [7.0] * 5, "class": list("ababa")}), mode=view))


def test_a_table_with_no_predictions_gets_a_trees():
    run = build(LAB, built_in("penguins"), mode="labels")
    assert "tree" in run.scene.notes[0]
    exec(run.script(), script := {})
    assert [*results(opening(run)).values()] == pytest.approx(script["result"]["micro"])


def test_typed_columns_keep_their_roles_in_either_order():
    actual, predicted = "actual: + + + + - -", "predicted: + - - + + -"
    for text in (f"{actual}\n{predicted}", f"{predicted}\n{actual}"):
        found = answers(text, mode="labels")
        assert (found["Precision"], found["Recall"]) == pytest.approx((2 / 3, 1 / 2))


def test_a_matrix_is_read_as_its_book_prints_it():
    by_counts = answers("TN = 130, FP = 10, FN = 20, TP = 40", mode="matrix")
    assert by_counts == answers("40 20\n10 130", mode="matrix")
    assert by_counts == answers("40 10\n20 130", mode="matrix", rows_are="predicted")
    assert by_counts == answers("130 10\n20 40", mode="matrix", positive_row="second")
    assert by_counts == answers("no yes\nyes 20 40\nno 130 10", mode="matrix")
    zhou = answers("8 1 1\n2 5 0\n1 1 1", mode="matrix", macro_f="harmonic")
    assert 2 / zhou["Macro F1"] == pytest.approx(1 / zhou["Macro precision"] + 1 / zhou["Macro recall"])


@pytest.mark.parametrize(
    ("text", "mode", "cause"),
    [
        ("1 2 3\n4 5 6", "matrix", "one row and one column"),
        ("0.4 0.1\n0.2 0.3", "matrix", "whole numbers"),
        ("0 0\n0 0", "matrix", "not all 0"),
        ("4 1 5\n2 3 5\n6 4 10", "matrix", "totals"),
        ("TP = 4, FP = 1, FN = 2", "matrix", "TN"),
        ("score: 1 2 3\nclass: a a a", "roc", "class"),
        ("predicted: x y x\nactual: a b a", "labels", "same names"),
    ],
)
def test_a_refusal_names_its_cause(text, mode, cause):
    with pytest.raises(InputError, match=cause):
        answers(text, mode=mode)


@pytest.mark.parametrize(("target", "detected"), [("species", "Chinstrap"), ("sex", "female")])
def test_compare_sends_a_models_held_out_scores_and_keeps_its_own_table(target, detected):
    desk = desk_with(built_in("penguins").to_csv(index=False), target)
    compare_at(desk, only={"bayes"})
    comparison = comparing.compared_now(desk.state).comparison
    study, result = comparison.study, comparison.results["bayes"]
    desk.send("open-models-scores", model="bayes", detected=detected, threshold=0.3)
    k = study.classes.index(detected)
    theirs = reference.precision_score(study.y == k, result.said.scores[:, k] >= 0.3)
    assert desk.lab is LAB and results(opening(desk.run))["Precision"] == pytest.approx(theirs)
    assert desk.run.problem.row_names[-1] == "344"
    desk.arrive("/evaluation?lab=metrics&mode=labels&keep=1")
    assert results(opening(desk.run))["Micro F1"] == pytest.approx(result.scores["accuracy"])
    assert comparing.compared_now(desk.state).comparison is comparison


def test_scores_from_a_built_in_table_leave_the_visitor_with_no_upload():
    desk = Desk("/compare")
    compare_at(desk, only={"bayes"})
    comparison = comparing.compared_now(desk.state).comparison
    desk.send("open-models-scores", model="bayes", detected=comparison.study.classes[0], threshold=0.5)
    assert len(desk.run.problem.y) == len(comparison.study.y) and desk.run.is_on_upload
    assert "Naive Bayes, held-out rows" in str(desk.field("data")["options"])
    assert desk.state.upload is None and comparing.compared_now(desk.state).comparison is comparison
    desk.press("Fawcett's example")
    assert results(opening(desk.run))["Area under the ROC curve"] == pytest.approx(0.68)


def run_of(data, **settings):
    return byhand.work("metrics", data, **settings)._run


def auc_of(data, **settings):
    return scored.Scored.of((run := run_of(data, mode="roc", **settings)).problem, run.settings).ranking.auc


@pytest.mark.parametrize(
    "typed",
    [
        "y_true = [1, 1, 0, 1, 0]\ny_score = [0.9, 0.8, 0.7, 0.6, 0.2]",
        "1 0.9\n1 0.8\n0 0.7\n1 0.6\n0 0.2",
        "id, label, score\n1, +, 90\n2, +, 80\n3, -, 70\n4, +, 60\n5, -, 20",
        "score: 0.9 0.8 0.7 0.6 0.2\nclass: sick sick well sick well",
        "class: spam spam ham spam ham\nscore: 0.9 0.8 0.7 0.6 0.2",
        "score: 0.9 0.8 0.7 0.6 0.2\nclass: 是 是 否 是 否",
    ],
)
def test_classes_are_told_from_scores_in_either_order(typed):
    assert auc_of(typed) == pytest.approx(reference.roc_auc_score([1, 1, 0, 1, 0], [5, 4, 3, 2, 1]))


@pytest.mark.parametrize("classes", ["0 0 1 0 1", "no no yes no yes", "- - + - +", "a a b a b\npositive = B"])
def test_a_class_that_is_called_positive_stays_so_though_it_scores_lower(classes):
    assert auc_of(f"score: 0.9 0.8 0.7 0.6 0.2\nclass: {classes}") == pytest.approx(1 / 6)


def test_a_positive_class_that_no_row_has_is_refused():
    with pytest.raises(InputError, match="“eggs” is none of the classes"):
        run_of("score: 0.9 0.8 0.7\nclass: spam ham ham\npositive = eggs", mode="roc")


def test_the_answer_names_the_positive_class():
    solution = byhand.work("metrics", "score: 0.9 0.8 0.7\nclass: sick well well", mode="roc").solution()
    assert "The positive class is “sick”" in solution.rpartition("# Answer")[2]


def test_an_uploads_score_column_is_taken_and_no_class_is_left_out():
    kind = np.tile(["a", "b", "c"], 20)
    frame = pd.DataFrame({"amount": (kind == "c") * 9.0 + np.arange(60) / 60, "model_score": np.arange(60) / 60})
    problem = run_of(frame.assign(kind=kind)).problem
    assert problem.features == ("model_score",) and problem.classes == ("not c", "c") and len(problem.y) == 60


@pytest.mark.parametrize("header", ["truth, model", "actual, b", "a, output"])
def test_columns_are_told_apart_by_name(header):
    found = answers(f"{header}\n1, 1\n1, 0\n1, 0\n0, 0", mode="labels")
    assert (found["Precision"], found["Recall"]) == (1, pytest.approx(1 / 3))


@pytest.mark.parametrize(
    "typed",
    [
        ", Predicted A, Predicted B\nActual A, 8, 2\nActual B, 1, 5",
        ", Actual A, Actual B\nPredicted A, 8, 1\nPredicted B, 2, 5",
        ", Predicted B, Predicted A\nActual A, 2, 8\nActual B, 5, 1",
    ],
)
def test_a_matrix_keeps_its_class_names_without_actual_and_predicted(typed):
    assert run_of(typed, mode="matrix").settings.class_names == "A,B"
    assert answers(typed, mode="matrix")["Recall"] == 0.8


def test_against_the_rest_no_choice_of_positive_class_depends_on_the_language():
    desk = Desk("/evaluation?lab=metrics")
    desk.upload("plants.csv", "length,kind\n" + "".join(f"{9 - i % 3 + i / 100},{'abc'[i % 3]}\n" for i in range(60)))
    assert [action.settings for action in desk.run.scene.actions] == [{"negated": "1"}]
    desk.to_lab("set", settings={"positive": "not c"})
    numbers = desk.told[1]
    desk.send("speak", language="zh")
    assert (desk.run.settings.positive, desk.told[1]) == ("c", numbers)
