"""Networks against scikit-learn, finite differences and Mazur's published numbers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import neural_network

from byhand.engine import InputError, MLPClassifier, MLPRegressor, surface
from byhand.engine.networks.network import Network
from byhand.engine.networks.passes import backward, cost, forward, gradient
from byhand.engine.networks.units import ACTIVATIONS, CrossEntropy, SquaredError

OUTPUTS = [*map(SquaredError, ACTIVATIONS), SquaredError("tanh", 1), CrossEntropy("logistic"), CrossEntropy("softmax")]
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def their_fit(kind, X, y, parameters):
    """With the weights that it began from."""
    coefs, intercepts = [], []

    class Watched(getattr(neural_network, kind.__name__)):
        def _init_coef(self, *arguments):
            W, b = super()._init_coef(*arguments)
            coefs.append(W.copy())
            intercepts.append(b.copy())
            return W, b

    return Watched(**parameters).fit(X, y), (coefs, intercepts)


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize("kind", [MLPClassifier, MLPRegressor], ids=lambda kind: kind.__name__)
@pytest.mark.parametrize("seed", range(25))
def test_it_matches_scikit_learn_from_the_same_weights(kind, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(30, 70), rng.integers(1, 6)))
    signal = np.sin(X @ rng.normal(size=(X.shape[1], 2 + seed % 3)))
    y = signal.argmax(axis=1) if kind is MLPClassifier else signal if seed % 6 == 5 else signal[:, 0]
    parameters = {
        "hidden_layer_sizes": tuple(rng.integers(1, 8, rng.integers(0, 4)).tolist()),
        "activation": list(ACTIVATIONS)[seed % 4],
        "solver": str(rng.choice(["sgd", "adam"])),
        "alpha": rng.choice([0, 1e-4, 0.5]),
        "batch_size": ["auto", 7, 30][rng.integers(3)],
        "learning_rate_init": rng.choice([0.001, 0.02]),
        "momentum": rng.choice([0, 0.5, 0.9]),
        "nesterovs_momentum": bool(rng.integers(2)),
        "tol": rng.choice([0, 0.005]) if y.ndim == 1 else 0,
        "n_iter_no_change": 3,
        "max_iter": 12,
        "shuffle": False,
        "random_state": seed,
    }
    theirs, start = their_fit(kind, X, y, parameters)
    ours = kind(**parameters, start=start).fit(X, y)
    for name in ("n_iter_", "t_", "n_layers_", "n_outputs_", "out_activation_"):
        assert getattr(ours, name) == getattr(theirs, name)
    for mine, other in zip(ours.coefs_ + ours.intercepts_, theirs.coefs_ + theirs.intercepts_, strict=True):
        np.testing.assert_allclose(mine, other, rtol=1e-8, atol=1e-10)
    if y.ndim == 1:
        np.testing.assert_allclose(ours.loss_curve_, theirs.loss_curve_, rtol=1e-9)
    expected = theirs.predict_proba(X) if kind is MLPClassifier else theirs.predict(X)
    np.testing.assert_allclose(ours.response(X), expected, rtol=1e-8, atol=1e-10)
    assert ours.score(X, y) == pytest.approx(theirs.score(X, y))


def test_the_defaults_are_scikit_learns():
    for kind in (MLPClassifier, MLPRegressor):
        ours, theirs = kind().get_params(), getattr(neural_network, kind.__name__)().get_params()
        assert {name: ours[name] for name in ours.keys() & theirs.keys()}.items() <= theirs.items()
        assert ours.keys() - theirs.keys() <= {"start", "train_intercepts", "loss", "out_activation"}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 4), min_size=2, max_size=4),
    st.sampled_from(list(ACTIVATIONS)),
    st.sampled_from(OUTPUTS),
    st.sampled_from([0, 0.3]),
    st.integers(0, 999),
)
def test_the_gradient_matches_finite_differences(sizes, activation, output, alpha, seed):
    rng, network = np.random.default_rng(seed), Network(tuple(sizes), activation, output, alpha)
    X, Y = rng.normal(size=(3, sizes[0])), rng.dirichlet(np.ones(sizes[-1]), 3)
    weights = network.random_weights(rng)

    def cost_at(theta):
        moved = network.weights(theta)
        return cost(network, moved, *forward(network, moved, X), Y)

    nudges = 1e-6 * np.eye(len(weights.theta))
    expected = [(cost_at(weights.theta + nudge) - cost_at(weights.theta - nudge)) / 2e-6 for nudge in nudges]
    _z, a = forward(network, weights, X)
    np.testing.assert_allclose(gradient(network, weights, a, backward(network, weights, a, Y)), expected, atol=1e-7)


@pytest.mark.parametrize(("train_intercepts", "after"), [(False, 0.291027924), (True, 0.280471447)])
def test_mazurs_example(train_intercepts, after):
    start = [[[0.15, 0.25], [0.2, 0.3]], [[0.4, 0.5], [0.45, 0.55]]], [[0.35, 0.35], [0.6, 0.6]]
    model = MLPRegressor(2, "logistic", "sgd", 0, learning_rate_init=0.5, max_iter=2, momentum=0, start=start)
    model.set_params(out_activation="logistic", train_intercepts=train_intercepts)
    first, second = model.steps([[0.05, 0.1]], [[0.01, 0.99]])
    published = [0.149780716, 0.19956143, 0.24975114, 0.29950229, 0.35891648, 0.408666186, 0.51130127, 0.561370121]
    assert np.ravel([W.T for W in first.weights.W]) == pytest.approx(published, abs=1e-8)
    assert first.loss == pytest.approx(0.298371109, abs=1e-8)
    assert second.loss == pytest.approx(after, abs=2e-7)  # the post's own figure is 1.5e-7 too high
    assert np.array_equal(model.intercepts_, start[1]) != train_intercepts


@pytest.mark.parametrize("loss", ["log_loss", "squared_error"])
def test_a_hidden_layer_learns_xor_unless_it_is_linear(loss):
    model = MLPClassifier(8, "tanh", learning_rate_init=0.05, random_state=0, loss=loss)
    assert model.fit(*XOR).score(*XOR) == 1
    assert model.set_params(activation="identity").fit(*XOR).score(*XOR) <= 0.75


def test_squared_error_on_three_classes_gives_probabilities():
    X, y = np.repeat(np.eye(3), 4, axis=0)[:, :2], np.repeat(["a", "b", "c"], 4)
    model = MLPClassifier(5, learning_rate_init=0.05, random_state=0, loss="squared_error").fit(X, y)
    assert model.out_activation_ == "logistic" and model.score(X, y) == 1
    assert surface(model, np.linspace(0, 1, 90), np.linspace(0, 1, 80)).sum(axis=2) == pytest.approx(1)


def test_the_seed_alone_decides_the_start_and_the_order():
    X, y = np.random.default_rng(0).normal(size=(20, 2)), np.arange(20.0)
    losses = [MLPRegressor(3, batch_size=4, max_iter=3, random_state=seed).fit(X, y).loss_ for seed in (1, 1, 2)]
    assert losses[0] == losses[1] != losses[2]


def test_a_diverging_rate_is_named():
    model, epochs = MLPRegressor(3, "identity", "sgd", learning_rate_init=50, random_state=0), []
    with pytest.raises(InputError, match=r"diverged in epoch \d+. Lower the learning rate"):
        epochs.extend(model.steps(*XOR))
    assert epochs[-1].stop == "diverged" and np.isfinite(epochs[-1].weights.theta).all()


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"hidden_layer_sizes": (3, 0)}, "hidden_layer_sizes"),
        ({"solver": "lbfgs"}, "solver"),
        ({"batch_size": 0}, "batch_size"),
        ({"loss": "hinge"}, "loss"),
        ({"start": 3}, "shapes"),
        ({"hidden_layer_sizes": (), "start": ([[[1, 2]]], [[0]])}, r"\[\(2, 1\)\]"),
        ({"hidden_layer_sizes": (), "start": ([[[1], [np.nan]]], [[0]])}, "finite"),
    ],
)
def test_bad_parameters_are_named(parameters, cause):
    with pytest.raises(InputError, match=cause):
        MLPClassifier(**parameters).fit(*XOR)
