"""What the `bias-variance` lab claims, checked on the data that it claims it of."""

import numpy as np
import pytest

from byhand.engine.ensembles.resampling import decompose
from byhand.lab import DataChoice
from byhand.pages.ensembles import bias_variance
from byhand.pages.ensembles.bias_variance import study
from tests.support import build, opening, preset, results, script_result


def measured(run):
    done = study(run.problem, run.settings)
    return {name: decompose(fits, done.goal) for name, fits in done.at_queries.items()}


def test_the_stump_has_the_most_bias():
    parts = measured(preset(bias_variance.LAB, "Always wrong in the same way"))
    assert max(parts, key=lambda name: parts[name].bias2) == "stump"


def test_averaging_cuts_the_variance():
    parts = measured(preset(bias_variance.LAB, "Average the variance away"))
    assert parts["forest"].variance < parts["bagging"].variance < parts["tree"].variance / 2


def test_boosting_cuts_the_bias():
    parts = measured(preset(bias_variance.LAB, "Add the bias away"))
    assert parts["boosting"].bias2 < parts["stump"].bias2 / 5


def test_without_the_truth_only_what_can_be_measured_is_shown():
    run = preset(bias_variance.LAB, "When the truth is unknown")
    parts = measured(run)
    assert max(parts, key=lambda name: parts[name].variance) == "tree"
    assert "Bias²" not in results(opening(run)) and "Bias² and noise together" in results(opening(run))
    assert script_result(run)["tree"] == pytest.approx((parts["tree"].bias2, parts["tree"].variance))


@pytest.mark.parametrize("data", bias_variance.TRUTHS)
def test_the_stated_truth_is_the_generators(data):
    run = build(bias_variance.LAB, DataChoice(data, noise=0.0), resamples=2)
    function, source = bias_variance.TRUTHS[data]
    x = run.problem.X[:, 0]
    np.testing.assert_allclose([function(x), eval(source, {"np": np, "x": x})], [run.problem.y] * 2, atol=1e-12)
    assert "Bias²" in results(opening(run))
