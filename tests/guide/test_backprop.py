"""What the answers on neural networks claim, from where their links lead."""

from dataclasses import replace

import numpy as np
import pytest

from byhand.guide.search import search
from byhand.lab.run import Run
from byhand.pages.networks.backprop.training import trained
from tests.guide.support import seen
from tests.support import opening


def training_at(question, index=0):
    run = seen(question, index)[0]
    return trained(run.problem, run.settings)


def accuracy(training):
    return np.mean(training.predictions(-1, training.problem.Z) == training.problem.y)


def test_three_deltas_come_back_and_nudging_agrees():
    (paths,) = seen("backpropagation")[1].worked
    assert paths.formula.count(r"\delta") == 3
    chain, nudged = seen("backpropagation", 1)[1].worked
    assert nudged.result == pytest.approx(chain.result, rel=5e-4)


def test_only_an_activation_encloses_the_circle():
    assert accuracy(training_at("why-activation")) < 0.65 and accuracy(training_at("why-activation", 1)) == 1


def test_sigmoids_shrink_delta_and_relus_do_not():
    run, frame = seen("vanishing-gradient")
    assert frame.worked[-1].result < 1e-3
    with_relu = Run(replace(run.setup, values={**run.setup.values, "f": "relu"}))
    assert 0.1 < opening(with_relu).worked[-1].result < 10


def test_weights_of_zero_stay():
    training = training_at("zero-initialisation")
    assert training.last == 300 and not any(W.any() for W in training.weights[-1].W)


def test_the_held_out_loss_turns_upward_unless_there_is_a_penalty():
    free, penalised = (training_at("early-stopping", k).losses for k in (0, 1))
    best = free[:, 1].argmin()
    assert best < 100 and free[-1, 0] < free[best, 0] / 2 and free[-1, 1] > 1.5 * free[best, 1]
    assert penalised[-1, 1] < free[-1, 1] / 2


@pytest.mark.parametrize("query", ["backprop", "neural network", "vanishing gradient", "Mazur", "BP 算法", "梯度消失"])
def test_a_search_leads_here(query):
    assert any(word in search(query, "en")[0].link for word in ("backprop", "vanishing"))
