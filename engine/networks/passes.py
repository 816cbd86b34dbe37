"""The two passes over a batch of rows. Entry l of `z`, `a[1:]` and `delta` is the layer that W[l] leads to."""

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats
from .network import Network, Weights

_BLOCK = 32_768  # numbers in one layer's outputs that stay in the processor's cache


def forward(network: Network, weights: Weights, x: Floats) -> tuple[list[Floats], list[Floats]]:
    """Each layer's weighted sums z, and the outputs a, which begin with the inputs."""
    z, a = [], [x]
    for W, b in zip(*weights, strict=True):
        is_last = len(a) == len(weights.W)
        f = network.output.f if is_last else network.hidden.f
        net = a[-1].dot(W)
        net += b
        out = f(net)
        z.append(net)
        a.append(out)
    return z, a


def backward(network: Network, weights: Weights, a: list[Floats], y: Floats) -> list[Floats]:
    """Each layer's δ = ∂E/∂z, by the chain rule, from the outputs back."""
    delta = network.output.delta(a[-1], y)
    deltas = [delta]
    for layer in range(len(weights.W) - 1, 0, -1):
        delta = delta.dot(weights.W[layer].T)  # ∂E/∂a: the deltas above, each times the weight that leads to it
        delta *= network.hidden.slope(a[layer])
        deltas.insert(0, delta)
    return deltas


def cost(network: Network, weights: Weights, z: list[Floats], a: list[Floats], y: Floats) -> float:
    """The mean of the rows' errors E, with the penalty."""
    penalty = network.alpha / 2 * sum(np.vdot(W, W) for W in weights.W)
    return float(network.output.errors(z[-1], a[-1], y).sum() + penalty) / len(y)


def gradient(network: Network, weights: Weights, a: list[Floats], deltas: list[Floats]) -> Floats:
    """Of the cost, in the order of θ. A weight's is the output before it times the δ after it, and a bias's is δ."""
    bias_input = np.full(len(a[0]), float(network.trains_biases))
    by_W, by_b = [], []
    for before, delta, W in zip(a, deltas, weights.W, strict=False):
        dW = before.T.dot(delta) + network.alpha * W
        by_W.append(dW)
        by_b.append(bias_input.dot(delta))
    return Weights(by_W, by_b).theta / len(bias_input)


def outputs(network: Network, weights: Weights, X: Floats) -> Floats:
    """The last `a` of `forward`, found for a block of rows at a time."""
    rows = max(_BLOCK // max(network.sizes[1:]), 64)
    blocks = []
    for first in range(0, max(len(X), 1), rows):
        checkpoint()
        _, a = forward(network, weights, X[first : first + rows])
        blocks.append(a[-1])
    return np.concatenate(blocks)
