"""What the `collinearity` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.engine.linear.collinearity import measure
from byhand.engine.linear.remedies import TRUTH
from byhand.pages.regression import collinearity
from byhand.pages.regression.collinearity import paths, simulation
from byhand.pages.regression.shared import least_squares
from tests.pages.regression.support import noisy
from tests.support import build, check_scene, opening, preset, results, script_result


def test_collinearity_presets():
    run = preset(collinearity.LAB, "Six series")
    vif = measure(least_squares(run.problem).factors_).vif
    assert len(vif) == 6 and np.sum(vif > 10) == 5 and results(opening(run))["VIF of GNP"] > 1700
    settings = preset(collinearity.LAB, "Wild coefficients").settings
    samples = simulation.samples(settings.rows, settings.random_state)
    apart, together = samples.fit(0), samples.fit(settings.rho)
    assert round(together.spread[0] / apart.spread[0]) == 7 and together.alike == pytest.approx(apart.alike)
    settings = preset(collinearity.LAB, "Steady, but wrong").settings
    plain, dropped = samples.fit(settings.rho), samples.fit(settings.rho, settings.remedy)
    assert dropped.spread[0] < plain.spread[0] / 2 and dropped.broken > max(plain.broken, dropped.alike)
    assert dropped.mean[0] - TRUTH[0] == pytest.approx(1, abs=0.05)
    run = preset(collinearity.LAB, "The lasso")
    path, chosen = paths.path_of(run.problem, run.settings)
    assert path.alphas[chosen] == 15 and np.mean(path.coefs[chosen] == 0) > 0.5
    ridge = build(collinearity.LAB, mode="paths", penalty="ridge", alpha=15.0)
    assert paths.path_of(ridge.problem, ridge.settings)[0].coefs.all()


def test_collinearity_agrees_with_its_scripts():
    run = build(collinearity.LAB)
    lines, expected = results(opening(run)), script_result(run)
    assert_allclose(lines["VIF of displacement"], max(expected["vif"]))
    assert_allclose(lines["Condition number"], expected["condition"])
    for penalty, scale in (("ridge", True), ("lasso", True), ("lasso", False)):
        run = build(collinearity.LAB, mode="paths", penalty=penalty, scale=scale)
        path, chosen = paths.path_of(run.problem, run.settings)
        assert_allclose(path.coefs[chosen], script_result(run), atol=1e-6)
    run = build(collinearity.LAB, mode="remedies")
    assert_allclose(results(opening(run))["RMSE, no longer correlated"], script_result(run)["broken"])


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("alpha", [1e-6, 0.123, 1e9])
def test_a_typed_alpha_joins_the_path_and_leaves_its_stops_alone(penalty, alpha):
    plain, typed = (build(collinearity.LAB, mode="paths", penalty=penalty, alpha=value) for value in (None, alpha))
    stops, _middle = paths.path_of(plain.problem, plain.settings)
    path, chosen = paths.path_of(typed.problem, typed.settings)
    assert path.alphas[chosen] == alpha and np.all(np.diff(path.alphas) > 0)
    assert np.array_equal(np.delete(path.coefs, chosen, axis=0), stops.coefs)
    assert_allclose(path.coefs[chosen], script_result(typed), atol=1e-6)
    check_scene(typed)


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
@pytest.mark.parametrize("data", [None, noisy(c=lambda f: f.a + 2 * f.b)])
def test_under_exact_collinearity_the_coefficients_move_and_the_fit_does_not(data):
    run = build(collinearity.LAB, data, mode="exact")
    first, last = (run.scene.frame(step) for step in (run.scene.steps[0], run.scene.steps[-1]))
    assert not np.isclose(first.panels[0].traces[0]["x"], last.panels[0].traces[0]["x"]).any()
    assert_allclose(first.panels[1].clouds[0]["y"], last.panels[1].clouds[0]["y"])
    assert_allclose(results(last)["Residual sum of squares"], script_result(run)["rss"])
    assert ("added column = " if data is None else "c = a + 2 × b") in last.caption
