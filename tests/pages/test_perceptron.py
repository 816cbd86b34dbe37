"""The perceptron lab: Li Hang's examples, its presets' claims, and what it says where it cannot finish."""

import numpy as np
import pandas as pd
import pytest

import byhand
from byhand.engine import InputError
from byhand.pages.networks.perceptron import LAB
from byhand.pages.networks.perceptron.walk import Plan, walk_of
from tests.support import build, check_scene, opening, preset, results

BOOK = "x1 x2 y\n3 3 1\n4 3 1\n1 1 -1"


def path(run):
    return [[line.result for line in run.scene.frame(k).worked] for k in run.scene.steps[1:]]


def test_example_2_1_shows_the_books_table():
    margins, ws, bs = zip(*path(preset(LAB, "Li Hang's example 2.1")), strict=True)
    assert [w[0].tolist() for w in ws] == [[3, 3], [2, 2], [1, 1], [0, 0], [3, 3], [2, 2], [1, 1]]
    assert bs == (1, 0, -1, -2, -1, -2, -3) and margins == (0, -7, -4, -1, -2, -5, -2)


def test_the_other_order_gives_the_books_other_line():
    steps = path(preset(LAB, "Another order"))
    assert (len(steps), steps[-1][1].tolist(), steps[-1][2]) == (11, [[2, 1]], -5)


def test_example_2_2_shows_the_books_counts_and_gram_matrix():
    run = preset(LAB, "Li Hang's example 2.2")
    assert [(alpha, b) for _margin, alpha, b in path(run)] == [
        (1, 1),
        (1, 0),
        (2, -1),
        (3, -2),
        (2, -1),
        (4, -2),
        (5, -3),
    ]
    rows = opening(run).panels[1].rows
    assert [row[1] for row in rows] == [2, 0, 5]
    assert [row[3:] for row in rows] == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]
    assert "f = −3 + x1 + x2" in byhand.work("perceptron", BOOK, mode="exercise", form="dual").solution()


def test_the_bound_for_the_books_points():
    """R² = 26, and the best unit vector is (1, 1, −4)/√18, whose least margin is 2/√18."""
    frame = preset(LAB, "The bound").scene.frame(8)
    assert results(frame)["The bound"] == pytest.approx(26 * 18 / 4) == 117
    assert frame.caption.endswith("correction 7.")


def test_each_inequality_of_the_derivation_holds_in_its_numbers():
    scene = build(LAB, mode="bound", eta=0.5).scene
    (along, floor), (squared,), (length, ceiling) = ([*results(scene.frame(step)).values()] for step in (4, 5, 6))
    assert floor < along < length < ceiling and squared == pytest.approx(length**2)


def test_xor_cycles_until_it_gets_the_product():
    assert "cycles" in build(LAB, mode="xor").scene.notes[0]
    run = preset(LAB, "One more column")
    walk = walk_of(run.problem, Plan(has_product=True))
    scores = np.array([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]) @ walk.W[-1] + walk.b[-1]
    assert np.sign(scores).tolist() == [-1, 1, 1, -1] and "no mistake" in opening(run).caption


def test_a_run_that_is_cut_short_says_whether_it_could_have_ended():
    assert "a line does part" in build(LAB, "three-points", max_iter=3).scene.notes[0]
    assert "No line parts" in build(LAB, "moons", max_iter=20).scene.notes[0]
    assert (
        "need an intercept"
        in build(LAB, pd.DataFrame({"a": [1, 2], "b": [1, 2], "c": ["p", "q"]}), fit_intercept=False).scene.notes[0]
    )
    for mode in ("bound", "svm"):
        assert "No line parts" in opening(build(LAB, "xor-gate", mode=mode)).caption


def test_a_typed_exercise_takes_three_columns_a_start_an_order_and_a_case():
    text = "A(1,0,2): 1, B(0,1,-1): -1, C(2,2,0): -1\nw = 1, 1, 0\nb = -1\neta = 0.5\norder = C, B, A\nnew = 1, 1, 1"
    work = byhand.work("perceptron", text, mode="exercise")
    answers = {question.label: question.answer for question in work.questions}
    assert [answers[f"Correction 1: new weight of x{j}"] for j in (1, 2, 3)] == [0, 0, 0]
    assert [answers[f"Correction 2: new weight of x{j}"] for j in (1, 2, 3)] == [0.5, 0, 1]
    assert answers["Score of the new case"] == 0  # w = (0, −1, 2) and b = −1
    assert "of class “1”" in work.solution()


def test_an_order_that_names_no_row_is_refused():
    with pytest.raises(InputError, match="Row 9"):
        LAB.control("order").check("1, 9", build(LAB, "three-points").problem)


@pytest.mark.parametrize("form", ["primal", "dual"])
def test_a_rate_that_floats_cannot_hold_makes_the_same_mistakes(form):
    whole, tenth = (build(LAB, "two-sides", mode="exercise", form=form, eta=eta, pick="turn") for eta in (1.0, 0.1))
    check_scene(tenth, every_frame=True)
    assert [10 * step[0] for step in path(tenth)] == pytest.approx([step[0] for step in path(whole)])


def test_a_margin_of_0_taken_for_correct_is_named_in_the_update_too():
    work = byhand.work("perceptron", "x1 x2 y\n2 0 1\n0 1 -1\n3 1 -1\nw = 1, 0\nb = -2", mode="exercise")
    question = next(one for one in work.questions if one.label == "Correction 1: new weight of x1")
    assert question.answer == 3 and question.check(-2).slips == ("zero-margin",)
