from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import calibration_curve

from byhand.data.datasets import datasets
from byhand.engine import InputError
from byhand.engine.bayes import Bell
from byhand.lab import DataChoice
from byhand.lab.run import Run
from byhand.pages.bayes_knn.bayes import LAB, duplicate, gaussian
from byhand.pages.bayes_knn.bayes.table import account_of
from tests.support import build, check_scene, opening, preset, results, script_result


def account(run):
    of = gaussian.account_of if run.view is gaussian.VIEW else account_of
    return of(run.problem, run.settings)


def table(run):
    return {row[0]: row[1:] for row in opening(run).panels[1].rows}


def test_example_4_1_shows_the_books_fractions():
    shown = table(preset(LAB, "Li Hang's example 4.1"))
    assert [shown[name] for name in ("Prior", "X1 = 2", "X2 = S")] == [["6/15", "9/15"], ["2/6", "3/9"], ["3/6", "1/9"]]
    assert shown["Their product"] == ["1/15 = 0.06667", "1/45 = 0.02222"]
    assert results(opening(preset(LAB, "Li Hang's example 4.1")))["Posterior of class -1"] == pytest.approx(0.75)


def test_example_4_2_shows_the_books_fractions_and_says_where_it_rounded():
    run = preset(LAB, "Li Hang's example 4.2")
    shown = table(run)
    assert shown["Prior"] == ["7/17", "10/17"] and shown["X1 = 2"] == ["3/9", "4/12"]
    assert shown["X2 = S"] == ["4/9", "2/12"]
    assert shown["Their product"] == ["28/459 = 0.061", "5/153 = 0.03268"]
    assert results(opening(run))["Posterior of class -1"] == pytest.approx(28 / 43)
    assert "0.0327" in run.scene.notes[0]
    assert not build(LAB, row="1").scene.notes and not build(LAB, smooth_prior=False).scene.notes


def test_one_zero_vetoes_gentoo_until_the_counts_are_smoothed():
    run = preset(LAB, "One zero")
    gentoo = run.problem.classes.index("Gentoo")
    assert account(run).evidence.log_factors[:, 2:].argmax(axis=0).tolist() == [gentoo, gentoo]
    assert table(run)["island = Dream"][gentoo] == "0/124" and account(run).posteriors[gentoo, -1] == 0
    for alpha in (0.1, 1.0, 10.0):
        assert account(Run(replace(run.setup, values=run.setup.values | {"alpha": alpha}))).ranking[0] == gentoo


def test_copies_inflate_confidence_but_change_few_predictions():
    run = preset(LAB, "Count one column")
    problem = run.problem
    plain, copied = (duplicate.fit(problem, duplicate.columns(problem, run.settings, m)) for m in (0, 9))
    assert np.mean((plain.bayes_p > 0.5) != (copied.bayes_p > 0.5)) < 0.1
    assert np.maximum(copied.bayes_p, 1 - copied.bayes_p).mean() > 0.95
    assert np.mean((copied.bayes_p > 0.5) == problem.y_test) < 0.85
    assert np.abs(plain.logistic_p - copied.logistic_p).max() < 0.01
    expected = script_result(run)
    assert np.allclose(copied.bayes_p, expected["bayes"]) and np.allclose(
        copied.logistic_p, expected["logistic"], 0, 1e-4
    )
    observed, predicted = calibration_curve(problem.y_test, copied.bayes_p, n_bins=duplicate.BINS, strategy="quantile")
    assert np.allclose(duplicate.calibration(copied.bayes_p, problem.y_test), [predicted, observed])


@pytest.mark.parametrize(
    "run",
    [
        *(preset(LAB, label) for label in ("Li Hang's example 4.1", "Li Hang's example 4.2", "One zero")),
        build(LAB, "penguins", alpha=0.5, smooth_prior=False),
        build(LAB, "penguins", few_values=False),
        build(LAB, query="2, XL"),
        build(LAB, mode="gaussian", probe=(5.4, 3.1)),
    ],
)
def test_the_script_gives_the_labs_posterior(run):
    assert script_result(run) == pytest.approx(account(run).posteriors[:, -1], abs=1e-6)


def test_an_unseen_category_is_left_out_and_the_page_says_so():
    run = build(LAB, pd.DataFrame({"x": list("aab"), "y": [0, 0, 1]}), query="c", smooth_prior=False)
    check_scene(run, every_frame=True)
    assert account(run).posteriors[:, -1] == pytest.approx([2 / 3, 1 / 3])
    assert run.scene.notes == ["No training row has x = c, so this feature is left out."]


def test_zeros_in_every_class_are_named():
    rows = pd.DataFrame({"u": list("aabb"), "v": list("ppqq"), "y": [0, 0, 1, 1]})
    run = build(LAB, rows, query="a，q", alpha=0.0)
    check_scene(run, every_frame=True)
    assert "0/0" in opening(run).caption


def test_an_uploaded_exercise_has_its_whole_numbers_counted():
    book = build(LAB).table.frame.astype({"X1": int})
    assert table(build(LAB, book)) == table(build(LAB))
    assert build(LAB, book).scene.notes == ["Whole numbers counted as categories: X1."]


def test_a_few_whole_measurements_still_get_bell_curves():
    people = pd.DataFrame({"height": [180, 175, 172, 183, 160, 165, 158, 170], "group": list("aaaabbbb")})
    assert isinstance(account(build(LAB, people)).model.factors_[0], Bell)


def test_hundreds_of_columns_are_worked_in_logs():
    wide = pd.DataFrame(np.random.default_rng(0).normal(0, 1e3, (20, 300))).add_prefix("x").assign(y=[0, 1] * 10)
    run = build(LAB, wide)
    check_scene(run)
    assert results(opening(run))["Product for class 0"] < -745 and table(run)["Their product"][0].startswith("exp(")


@pytest.mark.parametrize(
    ("query", "cause"), [("1", "one value for each"), ("5, , 3, 1", "needs a value"), ("5, 3, x, 1", "not a number")]
)
def test_a_mistyped_row_is_refused_with_its_cause(query, cause):
    with pytest.raises(InputError, match=cause):
        opening(build(LAB, DataChoice("iris"), query=query))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("data", ["li-hang-bayes", "moons", "iris", "penguins"])
@pytest.mark.parametrize("query", ["2, S", "Dream, 14.5, 220", "1e99, -1e99", "1e99, 0, 1e-300, 1", ",", '"a, b'])
def test_a_row_typed_for_other_data_is_classified_or_refused_with_its_cause(data, query):
    try:
        check_scene(build(LAB, data, query=query), every_frame=True)
    except InputError as error:
        assert "one value for each" in str(error) or "not a number" in str(error)


@pytest.mark.parametrize("data", ["paper-categories", "paper-messages"])
def test_students_get_different_priors(data):
    classes = (datasets()[data].table(12, 0.3, seed).frame.iloc[:, -1] for seed in range(30))
    counts = [column.value_counts().sort_index().tolist() for column in classes]
    assert len({first for first, _second in counts}) >= 5 and min(map(min, counts)) >= 3
