"""What the `likelihood` lab claims, checked on the data that it claims it of."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from byhand.lab.run import Run, Setup
from byhand.pages.regression import likelihood
from tests.pages.regression.support import trace
from tests.support import build, opening, preset, results, script_result


def likeliest(run):
    lines = likelihood.sweep_of(run.problem, run.settings).lines
    return min(lines, key=lambda line: line.nll), lines[0]


def test_likelihood_presets():
    gaussian, edge = likeliest(build(likelihood.LAB))
    laplace = likeliest(build(likelihood.LAB, distribution="laplace"))[0]
    assert likeliest(preset(likelihood.LAB, "A far point, Gaussian"))[0].slope < 0.75 * gaussian.slope
    assert likeliest(preset(likelihood.LAB, "A far point, Laplace"))[0].slope == pytest.approx(laplace.slope, rel=0.1)
    wide, wide_edge = likeliest(preset(likelihood.LAB, "Twice the width"))
    assert wide.slope == gaussian.slope and wide.nll > gaussian.nll
    assert wide_edge.nll - wide.nll < edge.nll - gaussian.nll


@pytest.mark.parametrize(("distribution", "loss"), [("gaussian", "MSE"), ("laplace", "MAE")])
def test_the_nll_lies_on_the_rescaled_loss_and_agrees_with_its_script(distribution, loss):
    run = build(likelihood.LAB, distribution=distribution, width=1.5)
    frame, expected = opening(run), script_result(run)
    assert_allclose(trace(frame.panels[1], "NLL")["y"], trace(frame.panels[1], f"rescaled {loss}")["y"])
    assert_allclose(results(frame)["Negative log-likelihood"], expected["nll"])
    assert_allclose(likeliest(run)[0].slope, expected["slope"])


def test_a_likelihood_question_states_its_line_and_width():
    run = Run(Setup.of(likelihood.LAB, likelihood.LAB.paper_for(1)))
    asked = [line for step in run.scene.steps for line in run.scene.frame(step).worked if line.ask]
    assert len(asked) >= 4
    for line in asked:
        intercept, slope, width = map(float, re.findall(r"[\d.]+", line.label))
        misses = np.abs(run.problem.y - intercept - slope * run.problem.X[:, 0])
        assert line.result == pytest.approx(np.sum(misses / width + np.log(2 * width)), rel=2e-3)
