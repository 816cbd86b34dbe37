"""A network's shape, and its weights, which an update rule sees as one vector θ."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ...lazy import lazy
from ..arrays import Floats
from .units import ACTIVATIONS, Activation, Output


class Weights(NamedTuple):
    """W[l][i, j] leads from unit i of layer l to unit j of layer l + 1, whose bias is b[l][j]. Layer 0 is the input."""

    W: Sequence[Floats]
    b: Sequence[Floats]

    @property
    def theta(self) -> Floats:
        """Every W, and then every b."""
        return np.concatenate([*self.W, *self.b], axis=None)


@dataclass(frozen=True)
class Network:
    """sizes: the units of each layer, from the inputs to the outputs.

    alpha: a batch's cost is (Σ E + ½ α Σ w²) / rows, as in scikit-learn.
    """

    sizes: tuple[int, ...]
    activation: str
    output: Output
    alpha: float = 0.0
    trains_biases: bool = True

    @property
    def hidden(self) -> Activation:
        return ACTIVATIONS[self.activation]

    def weights(self, theta: Floats) -> Weights:
        """Views of θ, layer by layer."""
        parts = [theta[span].reshape(shape) for span, shape in self._places]
        depth = len(self.sizes) - 1
        return Weights(tuple(parts[:depth]), tuple(parts[depth:]))

    def random_weights(self, rng: np.random.Generator) -> Weights:
        """Glorot's uniform draw, with scikit-learn's bounds."""
        factor = 2 if self.activation == "logistic" else 6
        W, b = [], []
        for fan_in, fan_out in pairwise(self.sizes):
            bound = np.sqrt(factor / (fan_in + fan_out))
            W.append(rng.uniform(-bound, bound, (fan_in, fan_out)))
            b.append(rng.uniform(-bound, bound, fan_out))
        return Weights(tuple(W), tuple(b))

    @lazy
    def _places(self) -> list[tuple[slice, tuple[int, ...]]]:
        shapes: list[tuple[int, ...]] = [*pairwise(self.sizes), *((units,) for units in self.sizes[1:])]
        ends = [0, *accumulate(int(np.prod(shape)) for shape in shapes)]
        return [(slice(*span), shape) for span, shape in zip(pairwise(ends), shapes, strict=True)]
