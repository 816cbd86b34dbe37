"""What the cross-validation lab's presets, scripts and questions claim."""

import numpy as np
import pandas as pd
import pytest

import byhand
from byhand.engine import InputError
from byhand.lab import DataChoice
from byhand.pages.evaluation.validation import LAB, spread, tuning
from byhand.pages.evaluation.validation.learning import Task
from tests.guide.support import seen
from tests.support import build, check_scene, opening, preset, results, script_result

LINE = "x y\n1 2\n4 5\n2 4\n6 9\n3 3\n5 8"


def estimate(run):
    return opening(run).worked[-1].result


def answers(text, **settings):
    return {one.label: one.answer for one in byhand.work("validation", text, **settings).questions}


def search(run):
    return tuning.search(Task(run.problem), run.settings)


def test_a_sorted_table_needs_a_shuffle_or_strata():
    assert estimate(preset(LAB, "A sorted")) == 1
    assert estimate(build(LAB, "iris", n_splits=3)) < 0.1
    plain, stratified = (results(seen("stratified-folds", index)[1])["Estimated error"] for index in (0, 1))
    assert plain == 1 and stratified < 0.1


def test_zhous_exercise_has_100_and_50_percent():
    run = preset(LAB, "Zhou")
    assert estimate(run) == 1
    assert estimate(build(LAB, run.setup.choice, **{**run.setup.values, "scheme": "stratified"})) == 0.5


def test_a_bootstrap_of_25_rows_tests_about_9():
    run = preset(LAB, "Bootstrap")
    tested = [run.scene.frame(step).worked[0].numbers.args[1].value() for step in run.scene.steps]
    assert len(run.problem.y) == 25 and round(np.mean(tested)) == 9


def test_on_new_rows_every_estimate_varies_more_than_what_it_estimates():
    *estimates, unseen = (row[-1] for row in opening(preset(LAB, "New rows")).panels[1].rows)
    assert len(estimates) == 5 and min(estimates) > unseen > 0


def test_one_hold_out_varies_most_and_leave_one_out_not_at_all():
    s = {row[0]: row[-1] for row in seen("how-cross-validation-works", 1)[1].panels[1].rows}
    assert round(s["hold-out"] / s["k-fold"]) == 3 and s["hold-out"] == max(s.values()) and s["leave-one-out"] == 0
    assert results(seen("how-cross-validation-works")[1])["Estimated error"] == 0.125


def test_choosing_columns_before_the_folds_flatters():
    before, inside = results(opening(preset(LAB, "Real columns"))).values()
    assert before < inside / 2
    assert list(results(seen("data-leakage")[1]).values()) == pytest.approx([0.04, 0.52])
    both = [[*results(opening(build(LAB, mode="selection", random_state=seed))).values()] for seed in range(1, 9)]
    before, inside = np.mean(both, axis=0)
    assert before < 0.15 and inside == pytest.approx(0.5, abs=0.07)


def test_the_least_error_flatters_here_and_on_average():
    found = search(seen("what-is-overfitting")[0])
    errors = found.flat.errors
    assert found.training[0] == 0 and found.ks[found.flat.best] == 7 and errors[0] > errors[1:].max()
    assert "of 0.1. " in (caption := seen("validation-or-test-set")[1].caption) and "is 0.175" in caption
    others = [
        search(build(LAB, DataChoice("moons", n=40, noise=0.4, seed=seed), mode="tuning")) for seed in range(1, 9)
    ]
    assert np.mean([one.nested[-1].estimate - one.flat.errors.min() for one in others]) > 0.03


def test_the_bootstraps_chances():
    assert "already 36.4%" in seen("bootstrap-left-out")[1].caption
    assert answers("n = 10", mode="bootstrap")["Chance that a row is never drawn"] == pytest.approx(0.3486784401)


@pytest.mark.parametrize(
    ("data", "values"),
    [
        ("wine", {"scheme": "stratified", "model": "linear"}),
        ("wine", {"scheme": "hold-out", "test_size": 0.55}),
        ("cars", {"scheme": "bootstrap", "samples": 3}),
        ("diabetes", {"model": "linear", "shuffle": False}),
        ("line", {"model": "baseline", "assigned": "1 2 3 4 10 " * 5}),
    ],
)
def test_the_script_has_every_rounds_error(data, values):
    run = build(LAB, data, **values)
    assert script_result(run) == pytest.approx([run.scene.frame(step).worked[0].result for step in run.scene.steps])


def test_the_other_scripts_have_the_pages_numbers():
    run = build(LAB, "line", mode="selection", added=50.0, kept=3)
    assert [*script_result(run).values()] == pytest.approx([*results(opening(run)).values()])
    run = build(LAB, DataChoice("line", n=12), mode="tuning", n_splits=3)
    assert [*script_result(run).values()] == pytest.approx([search(run).flat.errors.min(), estimate(run)])
    run = build(LAB, "line", mode="spread", vary="rows", model="linear", n_splits=2, samples=1)
    ours = spread.trials(Task(run.problem), run.settings)
    for lane, theirs in zip(("hold-out", "k-fold", "bootstrap"), script_result(run).values(), strict=True):
        assert theirs == pytest.approx([trial.rounds[-1].estimate for trial in ours[lane]])


def test_typed_folds_are_counted_listed_or_left_out_one_at_a_time():
    assert answers(f"{LINE}\nfolds = 3")["Round 1: slope"] == pytest.approx(15 / 10)
    assert answers(f"{LINE}\nk = 3") == answers(f"{LINE}\nfolds = 3")
    assert answers(f"{LINE}\nfolds = 1, 2, 1, 2, 1, 2")["Round 1: training mean of x"] == 5
    assert answers("x y\n1 A\n2 A\n4 B\n7 A\n11 B\n12 B")["Estimated error"] == pytest.approx(2 / 6)
    for folds, cause in (("1, 2, 1", "each of the 6 rows"), ("1, 1, 1, 1, 1, 1", "one fold")):
        with pytest.raises(InputError, match=cause):
            answers(f"{LINE}\nfolds = {folds}")


def test_a_tested_row_has_no_say_in_its_rounds_filling_or_scaling():
    table = pd.DataFrame({"a": [1000, 1, 2, None, 4, 9], "b": [3, 1, 4, 1, 5, 9], "kind": list("xyxyxy")})
    run = build(LAB, table, scheme="leave-one-out")
    check_scene(run, every_frame=True)
    (rounds,) = run.problem.cache.kept.values()
    assert rounds[0].model.preparation.medians[0] == 3 and rounds[0].model.preparation.mean[0] == 3.8


@pytest.mark.parametrize(
    ("phrase", "rounds"),
    [
        ("3 folds", 3),
        ("k = 1, 2-fold cross-validation", 2),
        ("三折交叉验证", 3),
        ("Use leave one out.", 6),
        ("留一法", 6),
    ],
)
def test_folds_can_be_asked_for_in_words(phrase, rounds):
    work = byhand.work("validation", f"x, y\n1, A\n2, A\n4, B\n7, A\n11, B\n12, B\n{phrase}")
    assert len(work._run.scene.steps) == rounds
