"""Forward, backward and Viterbi are one recursion along a trellis, in logs so that nothing underflows.

Tables are (K states, T times).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..probability import log
from .nearest import TIE, first_true

Combine = Callable[[Floats], Floats]  # over the first axis

_MOST_STATES_TO_PAIR = 10  # pairing costs K³ for a step, where the plain loop costs K²


class Chain(NamedTuple):
    startprob: Floats  # π, (K,)
    transmat: Floats  # A, (K, K)
    emissionprob: Floats  # B, (K, symbols)


@dataclass(frozen=True, eq=False)
class Trellis:
    log_alpha: Floats  # αₜ(i) = P(o₁ … oₜ, iₜ = i)
    log_beta: Floats  # βₜ(i) = P(oₜ₊₁ … o_T | iₜ = i)
    log_likelihood: float

    @property
    def gamma(self) -> Floats:
        """γₜ(i) = P(iₜ = i | O) = αₜ(i) βₜ(i) / P(O)."""
        joint = np.exp(self.log_alpha + self.log_beta - self.log_likelihood)
        shares: Floats = joint / joint.sum(axis=0)
        return shares


@dataclass(frozen=True, eq=False)
class BestPath:
    log_delta: Floats  # δₜ(i), the probability of the best path that ends in i at t
    came_from: Ints  # ψ, (K, T − 1): the state before, on that path
    path: Ints
    log_probability: float


def forward(chain: Chain, symbols: Ints, combine: Combine | None = None) -> Floats:
    """αₜ₊₁(j) = Σᵢ αₜ(i) aᵢⱼ bⱼ(oₜ₊₁)."""
    first = log(chain.startprob) + log(chain.emissionprob[:, symbols[0]])
    return _sweep(first, log_moves(chain), symbols[1:], combine or log_sum)


def forward_backward(chain: Chain, symbols: Ints) -> Trellis:
    """βₜ(i) = Σⱼ aᵢⱼ bⱼ(oₜ₊₁) βₜ₊₁(j) is the same recursion, run from the end with each move reversed."""
    log_alpha = forward(chain, symbols)
    log_beta = _sweep(np.zeros(len(log_alpha)), log_moves(chain).swapaxes(0, 1), symbols[:0:-1], log_sum)[:, ::-1]
    return Trellis(log_alpha, log_beta, float(log_sum(log_alpha[:, -1:])[0]))


def viterbi(chain: Chain, symbols: Ints) -> BestPath:
    """δₜ₊₁(j) = maxᵢ δₜ(i) aᵢⱼ bⱼ(oₜ₊₁). A tie goes to the first state."""
    log_delta = forward(chain, symbols, lambda terms: terms.max(axis=0))
    came_from = _first_largest(log_delta[:, None, :-1] + log(chain.transmat)[:, :, None])
    path = [int(_first_largest(log_delta[:, -1:])[0])]
    for pointers in came_from.T[::-1].tolist():
        path.append(pointers[path[-1]])
    return BestPath(log_delta, came_from, np.array(path[::-1]), float(log_delta[:, -1].max()))


def log_moves(chain: Chain) -> Floats:
    """ln aᵢⱼ bⱼ(o), indexed [i, j, o]."""
    return log(chain.transmat)[:, :, None] + log(chain.emissionprob)


def log_sum(terms: Floats) -> Floats:
    """ln Σ exp over the first axis."""
    top = np.maximum(terms.max(axis=0), -1e300)
    scaled = terms - top
    total: Floats = top + log(np.exp(scaled, out=scaled).sum(axis=0))
    return total


def _sweep(first: Floats, moves: Floats, codes: Ints, combine: Combine) -> Floats:
    """The columns v₀ = first and vₜ₊₁(j) = combineᵢ (vₜ(i) + moves[i, j, codes[t]])."""
    table = np.empty((len(first), len(codes) + 1))
    if len(codes) < 8 or len(first) > _MOST_STATES_TO_PAIR:
        table[:, 0] = first
        for t, code in enumerate(codes.tolist()):
            table[:, t + 1] = combine(table[:, t, None] + moves[:, :, code])
        return table
    # Equals the loop above. Two moves in a row are one move, so the even columns are a sweep of half the length,
    # and each odd column is one move on from an even one.
    kinds = moves.shape[2]
    left, right = codes[:-1:2], codes[1::2]
    if kinds**2 < len(right):  # there are fewer possible pairs than pairs
        paired, (left, right) = left * kinds + right, np.divmod(np.arange(kinds**2), kinds)
    else:
        paired = np.arange(len(right))
    double = combine(moves.swapaxes(0, 1).take(left, axis=2)[:, :, None] + moves.take(right, axis=2)[:, None])
    table[:, ::2] = even = _sweep(first, double, paired, combine)
    table[:, 1::2] = combine(even[:, None, : len(codes[::2])] + moves.take(codes[::2], axis=2))
    return table


def _first_largest(logs: Floats) -> Ints:
    top = logs.max(axis=0)
    return first_true(logs >= top - TIE * np.abs(top) / 100 - TIE)
