"""From probabilities to their logarithms, and back from scores to probabilities."""

import numpy as np

from .arrays import Floats


def log(probabilities: Floats) -> Floats:
    """ln, with ln 0 = −∞."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def softmax(scores: Floats, axis: int = -1) -> Floats:
    """exp(score) / Σ exp(score). Taking off the largest score changes nothing, and keeps exp from overflowing."""
    powers: Floats = np.subtract(scores, scores.max(axis=axis, keepdims=True), dtype=float)
    np.exp(powers, out=powers)
    powers /= powers.sum(axis=axis, keepdims=True)
    return powers


def sigmoid(scores: Floats) -> Floats:
    """1 / (1 + exp(−score)). On thousands of scores it is several times faster than SciPy's `expit`."""
    with np.errstate(over="ignore"):
        below: Floats = np.exp(-scores)
    below += 1
    return np.reciprocal(below, out=below)


def log_softmax(scores: Floats) -> Floats:
    """ln softmax along the last axis. It stays finite where a probability would underflow."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return logs
