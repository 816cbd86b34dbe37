"""Multilayer perceptrons, for classes and for numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_classes, as_matrix, as_target, check_count, check_option, check_range
from ..base import Classifier, Estimator, Regressor, r_squared
from ..errors import N_, InputError
from ..optimisers import Adam, Momentum, Plain, Rule
from ..randomness import RandomState, generator
from .network import Network, Weights
from .passes import outputs
from .training import Batches, Epoch, Patience, backprop_steps
from .units import ACTIVATIONS, CrossEntropy, Output, SquaredError

_USUAL_BATCH = 200
_SWITCHES = ("shuffle", "nesterovs_momentum", "train_intercepts")


@dataclass(eq=False)
class _MLP(Estimator):
    """`start` is (coefs, intercepts) to begin from. Without `train_intercepts`, the biases stay as they began."""

    hidden_layer_sizes: Any = (100,)
    activation: str = "relu"
    solver: str = "adam"
    alpha: float = 1e-4
    batch_size: int | str = "auto"
    learning_rate_init: float = 1e-3
    max_iter: int = 200
    shuffle: bool = True
    random_state: RandomState = None
    tol: float = 1e-4
    momentum: float = 0.9
    nesterovs_momentum: bool = True
    beta_1: float = 0.9
    beta_2: float = 0.999
    epsilon: float = 1e-8
    n_iter_no_change: float = 10
    train_intercepts: bool = True
    start: Any = None

    def _train(self, X: Floats, Y: Floats, output: Output) -> Iterator[Epoch]:
        self._check()
        sizes = (X.shape[1], *self._hidden_sizes(), Y.shape[1])
        network = Network(sizes, self.activation, output, self.alpha, self.train_intercepts)
        rng = generator(self.random_state)
        start = network.random_weights(rng) if self.start is None else _checked_start(self.start, sizes)
        size = _USUAL_BATCH if self.batch_size == "auto" else int(self.batch_size)
        batches = Batches(X, Y, size, rng if self.shuffle else None)
        patience = Patience(self.max_iter, self.tol, self.n_iter_no_change)
        losses = []
        for epoch in backprop_steps(network, start, batches, self._rule(), patience):
            losses.append(epoch.loss)
            yield epoch
        if epoch.stop == "diverged":
            template = N_("Training diverged in epoch {n}. Lower the learning rate, or standardise the columns.")
            raise InputError(template, n=epoch.number)
        self._network = network
        self.coefs_ = [W.copy() for W in epoch.weights.W]
        self.intercepts_ = [b.copy() for b in epoch.weights.b]
        self.n_features_in_, self.n_outputs_, self.n_layers_ = sizes[0], sizes[-1], len(sizes)
        self.loss_curve_, self.loss_, self.best_loss_ = losses, losses[-1], min(losses)
        self.n_iter_, self.t_ = epoch.number, epoch.number * len(X)
        self.stop_, self.converged_ = epoch.stop, epoch.stop == "converged"
        self.out_activation_ = output.activation

    def _outputs(self, X: Any) -> Floats:
        X = as_matrix(X, self.n_features_in_)
        return outputs(self._network, Weights(self.coefs_, self.intercepts_), X)

    def _rule(self) -> Rule:
        if self.solver == "adam":
            return Adam(self.learning_rate_init, self.beta_1, self.beta_2, self.epsilon, corrected_rate=True)
        if self.momentum == 0:
            return Plain(self.learning_rate_init)
        return Momentum(self.learning_rate_init, self.momentum, self.nesterovs_momentum)

    def _hidden_sizes(self) -> list[int]:
        sizes = list(self.hidden_layer_sizes) if np.iterable(self.hidden_layer_sizes) else [self.hidden_layer_sizes]
        for units in sizes:
            check_count("hidden_layer_sizes", units, 1)
        return [int(units) for units in sizes]

    def _check(self) -> None:
        check_option("activation", self.activation, ACTIVATIONS)
        check_option("solver", self.solver, ("adam", "sgd"))
        check_range("alpha", self.alpha, 0, 1e100)
        check_range("learning_rate_init", self.learning_rate_init, 0, 1e100, above=True)
        check_count("max_iter", self.max_iter, 1)
        check_range("tol", self.tol, 0)
        check_range("n_iter_no_change", self.n_iter_no_change, 1)
        if self.batch_size != "auto":
            check_count("batch_size", self.batch_size, 1)
        for name in _SWITCHES:
            check_option(name, getattr(self, name), (True, False))


@dataclass(eq=False)
class MLPClassifier(_MLP, Classifier):
    """Two classes have one logistic output, and more have a softmax.

    With `loss="squared_error"` every output is logistic, as in Zhou Zhihua's chapter 5.
    """

    loss: str = "log_loss"

    def steps(self, X: Any, y: Any = None) -> Iterator[Epoch]:
        X = as_matrix(X)
        classes, codes = as_classes(y, len(X), at_least=2)
        check_option("loss", self.loss, ("log_loss", "squared_error"))
        yield from self._train(X, class_targets(codes, len(classes)), class_output(len(classes), self.loss))
        self.classes_ = classes

    def predict_proba(self, X: Any) -> Floats:
        return probabilities(self._outputs(X))


@dataclass(eq=False)
class MLPRegressor(_MLP, Regressor):
    """Minimises the mean over rows of ½ Σ (y − ŷ)². y may have several columns."""

    out_activation: str = "identity"

    def steps(self, X: Any, y: Any = None) -> Iterator[Epoch]:
        X = as_matrix(X)
        check_option("out_activation", self.out_activation, ACTIVATIONS)
        yield from self._train(X, _as_targets(y, len(X)), SquaredError(self.out_activation))

    def predict(self, X: Any) -> Floats:
        predicted = self._outputs(X)
        return predicted[:, 0] if self.n_outputs_ == 1 else predicted

    def score(self, X: Any, y: ArrayLike, sample_weight: Any = None) -> float:
        """R², or the mean of each output's."""
        if self.n_outputs_ == 1:
            return super().score(X, y, sample_weight)
        predicted = self._outputs(X)
        Y = _as_targets(y, len(predicted))
        if Y.shape != predicted.shape:
            raise InputError(N_("y must have a column for each of the {n} outputs."), n=self.n_outputs_)
        return float(np.mean([r_squared(*pair, sample_weight) for pair in zip(Y.T, predicted.T, strict=True)]))


def class_targets(codes: Any, count: int) -> Floats:
    """A 0/1 column for each class, or of two classes for the second alone."""
    columns: Floats = np.equal.outer(codes, np.arange(count == 2, count)).astype(float)
    return columns


def class_output(count: int, loss: str = "log_loss") -> Output:
    if loss == "squared_error":
        return SquaredError("logistic")
    return CrossEntropy("softmax" if count > 2 else "logistic")


def probabilities(a: Floats) -> Floats:
    """(rows, classes) from a classifier's outputs. Separate logistic outputs are scaled to add up to 1."""
    if a.shape[1] == 1:
        return np.column_stack([1 - a, a])
    positive = np.maximum(a, np.finfo(float).tiny)
    shares: Floats = positive / positive.sum(axis=1, keepdims=True)
    return shares


def _as_targets(y: Any, rows: int) -> Floats:
    table = np.asarray(y, dtype=object) if isinstance(y, list | tuple) else np.asarray(y)
    columns = table.T if table.ndim == 2 and len(table) == rows and table.size else [y]
    return np.column_stack([as_target(column, rows) for column in columns])


def _checked_start(start: Any, sizes: tuple[int, ...]) -> Weights:
    shapes = [list(pairwise(sizes)), [(units,) for units in sizes[1:]]]
    try:
        parts = [tuple(np.array(layer, dtype=float) for layer in part) for part in start]
    except (TypeError, ValueError):
        parts = []
    if [[layer.shape for layer in part] for part in parts] != shapes or not np.isfinite(Weights(*parts).theta).all():
        template = N_("The start must be (coefs, intercepts): finite numbers in the shapes {coefs} and {intercepts}.")
        raise InputError(template, coefs=str(shapes[0]), intercepts=str(shapes[1]))
    return Weights(*parts)
