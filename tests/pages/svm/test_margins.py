"""What the `margins` lab claims, checked on the data that it claims it of."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.lab.run import Run
from byhand.pages.svm import margins
from byhand.pages.svm.common import line_of
from tests.support import build, check_scene, opening, preset, results, script_result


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
