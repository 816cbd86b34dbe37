"""What the `stacking` lab claims, checked on the data that it claims it of."""

import re

import numpy as np

from byhand.pages.ensembles import stacking
from byhand.pages.ensembles.stacking.fit import out_of_fold, stack
from tests.pages.ensembles.support import marks
from tests.support import build, opening, preset, script_result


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
