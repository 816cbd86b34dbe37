"""What a unit does to its weighted sum z, and what a network's outputs cost. Arrays are (rows, units)."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from ..arrays import Floats
from ..probability import log_softmax, softmax


class Activation(NamedTuple):
    """a = f(z), and f′(z) in terms of a, which the forward pass has kept."""

    f: Callable[[Floats], Floats]
    slope: Callable[[Floats], Any]


ACTIVATIONS = {
    "identity": Activation(lambda z: z, np.ones_like),
    "logistic": Activation(expit, lambda a: a * (1.0 - a)),
    "tanh": Activation(np.tanh, lambda a: 1.0 - a * a),
    "relu": Activation(lambda z: z.clip(0.0, np.inf), lambda a: a > 0.0),  # the slope at 0 is taken as 0
}


class SquaredError(NamedTuple):
    """E = `factor` Σ (y − a)², over outputs that have this activation."""

    activation: str
    factor: float = 0.5

    def f(self, z: Floats) -> Floats:
        return ACTIVATIONS[self.activation].f(z)

    def errors(self, z: Floats, a: Floats, y: Floats) -> Floats:
        """Each output's term of E."""
        return self.factor * (y - a) ** 2

    def delta(self, a: Floats, y: Floats) -> Floats:
        """∂E/∂z = ∂E/∂a f′(z)."""
        delta: Floats = 2 * self.factor * (a - y) * ACTIVATIONS[self.activation].slope(a)
        return delta


class CrossEntropy(NamedTuple):
    """E = −Σ y ln a over a softmax, or −Σ [y ln a + (1 − y) ln(1 − a)] over logistic outputs."""

    activation: str

    def f(self, z: Floats) -> Floats:
        return softmax(z) if self.activation == "softmax" else ACTIVATIONS["logistic"].f(z)

    def errors(self, z: Floats, a: Floats, y: Floats) -> Floats:
        """From z, which keeps its digits where a has rounded to 0 or 1."""
        if self.activation == "softmax":
            return -y * log_softmax(z)
        errors: Floats = np.log1p(np.exp(-np.abs(z))) + (np.maximum(z, 0.0) - y * z)
        return errors

    def delta(self, a: Floats, y: Floats) -> Floats:
        """∂E/∂z, in which the activation's slope has cancelled. A softmax's targets must add up to 1."""
        return a - y


Output = SquaredError | CrossEntropy
