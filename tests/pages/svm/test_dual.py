"""What the `dual` lab claims, checked on the data that it claims it of."""

import re
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.lab import DataChoice
from byhand.pages.svm import dual
from byhand.pages.svm.dual.solving import solve
from byhand.pages.svm.dual.widest import separating_lines
from tests.pages.svm.support import worksheet
from tests.support import build, opening, preset, results, script_result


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


def test_the_gap_closes():
    steps = solve(preset(dual.LAB, "Watch the gap").problem, 1.0).steps
    assert all(step.dual < later.dual <= later.primal + 1e-9 for step, later in pairwise(steps))
    assert steps[-1].primal == pytest.approx(steps[-1].dual)


def test_a_hard_margin_on_overlapping_classes_says_so():
    assert "no hard margin" in opening(preset(dual.LAB, "No hard margin")).caption
