"""The update rules, against scikit-learn's and against what their authors prove."""

import numpy as np
import pytest
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer, SGDOptimizer

from byhand.engine import InputError
from byhand.engine.optimisers import AT_REST, Adam, Momentum, Plain


def changes(rule, gradients):
    update = AT_REST
    return np.array([(update := rule(g, update)).change for g in gradients])


@pytest.mark.parametrize("seed", range(25))
def test_the_rules_are_scikit_learns_to_the_last_bit(seed):
    rng = np.random.default_rng(seed)
    gradients = rng.normal(size=(12, 3, 2)) * 10.0 ** rng.integers(-9, 3)
    eta, beta, beta_2 = rng.uniform(0.01, 0.99, 3)
    like = [gradients[0]]
    for ours, theirs in [
        (Plain(eta), SGDOptimizer(like, eta, momentum=0, nesterov=False)),
        (Momentum(eta, beta), SGDOptimizer(like, eta, momentum=beta, nesterov=False)),
        (Momentum(eta, beta, nesterov=True), SGDOptimizer(like, eta, momentum=beta, nesterov=True)),
        (Adam(eta, beta, beta_2, corrected_rate=True), AdamOptimizer(like, eta, beta, beta_2)),
    ]:
        assert np.array_equal(changes(ours, gradients), [theirs._get_updates([g])[0] for g in gradients])


def test_adam_moves_by_the_rate_on_a_steady_slope_of_any_size():
    gradients = np.tile([1e-2, -3.0, 1e6], (20, 1))
    assert np.allclose(changes(Adam(0.1), gradients), [-0.1, 0.1, -0.1], rtol=1e-5)


def test_the_papers_adam_adds_epsilon_to_the_corrected_root():
    assert changes(Adam(1.0, epsilon=2.0), np.array([[2.0]])) == pytest.approx(-0.5)


def test_momentum_on_a_steady_slope_reaches_the_rate_over_one_minus_beta():
    assert changes(Momentum(0.1, 0.8), np.ones((200, 1)))[-1] == pytest.approx(-0.1 / (1 - 0.8))


@pytest.mark.parametrize("make", [lambda: Plain(0), lambda: Momentum(1, 1.5), lambda: Adam(1, beta_2=1)])
def test_a_setting_out_of_range_is_refused(make):
    with pytest.raises(InputError, match="must"):
        make()
