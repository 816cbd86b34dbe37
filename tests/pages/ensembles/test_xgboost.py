"""What the `xgboost` lab claims, checked on the data that it claims it of."""

import re

import numpy as np
import pytest

from byhand.pages.ensembles import xgboost
from byhand.pages.ensembles.xgboost import fit as xgboost_fit
from tests.pages.ensembles.support import marks, step_of, worksheet
from tests.support import build, opening, preset, script_result


def xgboosted(run, rounds, patience=0):
    return xgboost_fit.fit(run.problem, xgboost_fit.parameters(run.settings, rounds, patience))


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
    before, first = (build(xgboost.LAB).scene.frame(k).panels[1].traces for k in (0, 1))
    assert any("text" in trace for trace in first) and not any("text" in trace for trace in before)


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


@pytest.mark.parametrize("data", ["moons", "gappy-sensor", "watermelon-missing", "penguins", "lihang-boosting"])
def test_the_leaves_of_the_picture_have_the_trees_sums_and_weights(data):
    run = build(xgboost.LAB, data, min_child_weight=0.0)
    tree, labels = xgboosted(run, 1).rounds[0].grown, opening(run).panels[0].layout["annotations"]
    leaves = [re.findall(r"= (\S+)$", label["text"], re.M)[1:] for label in labels if "Σ" in label["text"]]
    shown = [[float(number.replace("−", "-")) for number in leaf] for leaf in leaves]
    expected = [[*tree.totals[child, ::-1], tree.value[child, 0]] for child in tree.children(0)]
    np.testing.assert_allclose(shown, expected, rtol=1e-3)


def test_a_branch_that_xgboosts_tree_does_not_have_gets_a_note():
    assert "has no node 99" in build(xgboost.LAB, branch=99.0).scene.notes[0]
    assert not build(xgboost.LAB, branch=1.0).scene.notes
