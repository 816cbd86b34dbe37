"""What the `diagnose` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.lab import DataChoice
from byhand.pages.regression import diagnose
from byhand.pages.regression.diagnose import simulate
from byhand.pages.regression.shared import least_squares
from tests.support import build, opening, preset, results, script_result


def test_anscombe_sets_share_their_line_but_not_their_residuals():
    for target in ("y1", "y2", "y3"):
        model = least_squares(build(diagnose.LAB, DataChoice("anscombe", number_target=target)).problem)
        assert np.round([model.intercept_, model.coef_[0], model.solution_.r_squared], 2).tolist() == [3, 0.5, 0.67]
    dots = opening(preset(diagnose.LAB, "A good R²")).panels[0].clouds[0]
    assert np.all(np.diff(dots["y"][np.argsort(dots["x"])], 2) < 0)


def test_other_diagnose_presets():
    lines = results(opening(preset(diagnose.LAB, "The mean")))
    assert lines["Margin for one new row"] > 5 * lines["Margin for the mean"]
    omitted, unequal = (
        simulate.every_fault(s.strength, s.rows, s.random_state)[s.fault]
        for s in (preset(diagnose.LAB, label).settings for label in ("Leave out a cause", "Where robust"))
    )
    assert omitted.bias == pytest.approx(0.35, abs=0.01)
    assert omitted.covered(omitted.classical) < 10 and omitted.covered(omitted.robust) < 10
    assert abs(unequal.bias) < 0.01 and unequal.covered(unequal.classical) < 900
    assert 930 < unequal.covered(unequal.robust) < 970


def test_each_fault_damages_what_theory_says():
    trials = simulate.every_fault(0.7, 40, 0)
    assert {fault: simulate.damage(each, trials["none"]) for fault, each in trials.items()} == {
        "none": [False, False, False, False],
        "form": [True, False, True, True],
        "omitted": [True, False, True, True],
        "variance": [False, True, True, False],
        "correlated": [False, True, True, True],
        "tails": [False, True, False, False],
    }


@pytest.mark.parametrize("errors", ["classical", "robust"])
def test_the_table_names_dummies_and_agrees_with_its_script(errors):
    run = build(diagnose.LAB, errors=errors, level=0.9)
    rows, expected = opening(run).panels[1].rows, script_result(run)
    assert [row[0] for row in rows[-2:]] == ["origin = Japan", "origin = USA"]
    assert_allclose([row[1] for row in rows], expected["coefficients"])
    lines = map(results, map(run.scene.frame, run.scene.steps))
    margins = [value for each in lines for label, value in each.items() if label.startswith("Margin")]
    assert_allclose(margins, np.ptp(expected["intervals"], axis=1)[1:] / 2, rtol=1e-6)
    assert any("not a causal effect" in note for note in run.scene.notes)


def test_the_other_diagnose_views_agree_with_their_scripts():
    run = build(diagnose.LAB, mode="bands", probe=2000.0)
    lines, expected = results(opening(run)), script_result(run).iloc[0]
    margins = [lines["Margin for the mean"], lines["Margin for one new row"]]
    assert_allclose(margins, expected[["mean_ci_upper", "obs_ci_upper"]] - expected["mean"])
    run = build(diagnose.LAB, mode="residuals")
    assert_allclose(results(opening(run))["Cook's distance"], script_result(run)["cook"].max())
    run = build(diagnose.LAB, mode="simulate", strength=0.4, random_state=3)
    assert_allclose(results(opening(run))["Bias of the slope"], script_result(run)["bias"])
