"""Training by backpropagation: forward, backward and an update, for each batch of each epoch."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats
from ..optimisers import AT_REST, Rule
from ..records import Record
from .network import Network, Weights
from .passes import backward, cost, forward, gradient

Stop = Literal["", "converged", "cap", "diverged"]


class Epoch(Record):
    """The state after one pass through the rows. One that diverged has the weights from before it."""

    number: int
    weights: Weights
    loss: float  # the mean over the rows of their batches' costs, each taken before its update
    stop: Stop

    symbols: ClassVar = {"epoch": "number", "W": "weights.W", "b": "weights.b", "E": "loss", "stop": "stop"}


@dataclass(frozen=True, eq=False)
class Batches:
    """The rows, `size` at a time. With `rng`, each epoch takes them in a new order."""

    X: Floats
    Y: Floats
    size: int
    rng: np.random.Generator | None = None

    def __iter__(self) -> Iterator[tuple[Floats, Floats]]:
        X, Y = self.X, self.Y
        if self.rng is not None and self.size < len(X):
            order = self.rng.permutation(len(X))
            X, Y = X.take(order, axis=0), Y.take(order, axis=0)
        for first in range(0, len(X), self.size):
            checkpoint()
            yield X[first : first + self.size], Y[first : first + self.size]


@dataclass(eq=False)
class Patience:
    """Training ends once more than `most_idle` epochs in a row have failed to beat the best loss by `tol`."""

    max_iter: int
    tol: float = 0.0
    most_idle: float = np.inf
    best: float = np.inf
    idle: int = 0

    def verdict(self, epoch: int, loss: float, theta: Floats) -> Stop:
        if not (np.isfinite(loss) and np.isfinite(theta).all()):
            return "diverged"
        self.idle = self.idle + 1 if loss > self.best - self.tol else 0
        self.best = min(self.best, loss)
        if self.idle > self.most_idle:
            return "converged"
        return "cap" if epoch == self.max_iter else ""


def backprop_steps(
    network: Network, weights: Weights, batches: Batches, rule: Rule, patience: Patience
) -> Iterator[Epoch]:
    """Every δ of a batch is found before any weight changes."""
    theta, update = weights.theta, AT_REST
    for epoch in range(1, patience.max_iter + 1):
        before, loss = weights, 0.0
        with np.errstate(all="ignore"):  # too large a rate overflows, which the verdict reports
            for x, y in batches:
                z, a = forward(network, weights, x)
                E = cost(network, weights, z, a, y)
                deltas = backward(network, weights, a, y)
                g = gradient(network, weights, a, deltas)
                update = rule(g, update)
                theta = theta + update.change
                weights = network.weights(theta)
                loss += E * len(x) / len(batches.X)
        stop = patience.verdict(epoch, loss, theta)
        yield Epoch(epoch, before if stop == "diverged" else weights, loss, stop)
        if stop:
            return
