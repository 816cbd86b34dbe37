"""What the `adaboost` lab claims, checked on the data that it claims it of."""

import re

import numpy as np
import pytest

from byhand.pages.ensembles import adaboost
from byhand.pages.ensembles.adaboost.fit import fit_of
from tests.pages.ensembles.support import over_steps, worksheet
from tests.support import build, preset, script_result


def asked(run):
    return [line.result for m in run.scene.steps for line in run.scene.frame(m).worked if line.ask]


def test_adaboost_shows_li_hangs_example():
    run = preset(adaboost.LAB, "Li Hang's example 8.1")
    fitted = fit_of(run.problem, run.settings)
    assert asked(run) == pytest.approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert over_steps(run, "Normaliser") == pytest.approx([0.9165151389911682, 0.8206518066482896, 0.7713892158398703])
    assert [step.tree.threshold[0] for step in fitted.rounds] == [2.5, 8.5, 5.5]
    assert min(step.wrong.sum() for step in fitted.rounds) == 3 and fitted.mistakes.tolist() == [3, 3, 0]
    assert "0.7514" in run.scene.notes[0]


def test_adaboost_stays_under_its_bound():
    run = preset(adaboost.LAB, "Under the bound")
    fitted = fit_of(run.problem, run.settings)
    assert fitted.model.estimator_errors_.min() > 0.1 and fitted.mistakes[-1] == 0
    assert (fitted.mistakes / len(run.problem.y) < over_steps(run, "Bound on the training error")).all()


def test_resampling_skips_the_lighter_rows():
    run = preset(adaboost.LAB, "Draw instead of weigh")
    fitted = fit_of(run.problem, run.settings)
    step = fitted.rounds[-1]
    assert step.weights[step.counts == 0].mean() < step.weights[step.counts > 0].mean()
    np.testing.assert_allclose(script_result(run), fitted.model.estimator_weights_)


def test_stumps_vote_for_three_classes():
    run = preset(adaboost.LAB, "Three classes, two leaves")
    fitted = fit_of(run.problem, run.settings)
    assert len(run.problem.classes) == 3 and fitted.mistakes[-1] < 0.1 * len(run.problem.y)


def test_adaboosts_script_gives_the_labs_alphas():
    run = build(adaboost.LAB)
    np.testing.assert_allclose(script_result(run), asked(run))


@pytest.mark.parametrize("student", range(1, 9))
def test_adaboosts_worksheet_follows_from_its_instructions(student):
    x, y, lines = worksheet(adaboost.LAB, student)
    weights = np.full(len(y), 1 / len(y))
    assert len(lines) == 3
    for line in lines:
        _m, *rule = map(float, re.findall(r"-?[\d.]+", line.label))
        said = rule[0] if len(rule) == 1 else np.where(x <= rule[1], rule[0], rule[2])
        e = weights[said != y].sum()
        assert line.result == pytest.approx(np.log((1 - e) / e) / 2)
        weights = weights * np.exp(-line.result * said * y)
        weights /= weights.sum()
