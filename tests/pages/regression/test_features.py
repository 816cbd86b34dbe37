"""What the `features` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.engine import InputError, LinearRegression
from byhand.pages.regression import features
from tests.pages.regression.support import noisy, trace
from tests.support import build, opening, preset, results, script_result


def test_features_presets():
    errors = opening(preset(features.LAB, "Too many powers")).panels[2]
    assert trace(errors, "training")["y"].argmin() == 15
    assert trace(errors, "held out")["y"][15] > 2 * trace(errors, "held out")["y"][3]
    run = preset(features.LAB, "Local bumps")
    basis = features.spline.FAMILY.basis(run.problem.X[:, 0], run.settings.knots)
    values = basis(np.array([features.curves.probe_at(run.problem, run.settings)]))
    assert values.size == 10 and np.count_nonzero(values) == 4
    run = preset(features.LAB, "Diminishing")
    assert round(results(opening(run))["Change when x doubles"]) == -13
    p = run.problem
    line, log = (LinearRegression().fit(f(p.X), p.y).score(f(p.X_test), p.y_test) for f in (np.asarray, np.log))
    assert log > line
    assert results(opening(preset(features.LAB, "It depends")))["Slope of fertiliser at water = 1"] < 0
    assert results(opening(build(features.LAB, mode="interaction", held=9.0)))["Slope of fertiliser at water = 9"] > 0


@pytest.mark.parametrize(
    "values",
    [{"mode": view.id} for view in features.LAB.views]
    + [{"degree": 0}, {"degree": 15}, {"mode": "piecewise", "knots": 0}],
)
def test_features_agree_with_their_scripts(values):
    run = build(features.LAB, **values)
    assert f"MSE is {np.mean((run.problem.y - script_result(run)) ** 2):.4g} on training" in opening(run).caption


def test_the_weighted_basis_functions_add_up_to_the_curve():
    terms = opening(build(features.LAB, mode="spline", knots=5)).panels[1]
    total = trace(terms, "their sum")["y"]
    drawn = np.vstack([each["y"].reshape(-1, len(total) + 1)[:, :-1] for each in terms.traces[:1]])
    assert len(drawn) == 9
    assert_allclose(drawn.sum(axis=0), total, atol=1e-12)


def test_the_log_of_a_negative_value_names_the_column():
    with pytest.raises(InputError, match="“a” goes down to -"):
        opening(build(features.LAB, noisy().drop(columns="b"), mode="log"))
