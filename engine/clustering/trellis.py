"""Forward, backward and Viterbi, for observations o₁ … o_T. Tables are (K states, T times).

They work in logs so that nothing underflows: a product is written +, and a sum is `log_sum`.
"""

from typing import ClassVar, NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..probability import log
from ..records import Record
from .nearest import TIE, first_true
from .recursion import unroll

_LOWEST = -1e300  # stands for a largest term of −∞, since −∞ less −∞ is NaN
_FEW_TERMS = 500  # up to here one slow pass is sooner than seven quick ones


class Chain(NamedTuple):
    startprob: Floats  # π, (K,)
    transmat: Floats  # A, (K, K)
    emissionprob: Floats  # B, (K, symbols)


class Trellis(Record):
    log_alpha: Floats  # αₜ(i) = P(o₁ … oₜ, iₜ = i)
    log_beta: Floats  # βₜ(i) = P(oₜ₊₁ … o_T | iₜ = i)
    log_likelihood: float

    symbols: ClassVar = {"ln α": "log_alpha", "ln β": "log_beta", "ln P(O)": "log_likelihood"}

    @property
    def gamma(self) -> Floats:
        """γₜ(i) = P(iₜ = i | O) = αₜ(i) βₜ(i) / P(O)."""
        joint = np.exp(self.log_alpha + self.log_beta - self.log_likelihood)
        shares: Floats = joint / joint.sum(axis=0)
        return shares


class BestPath(Record):
    log_delta: Floats  # δₜ(i), the probability of the best path that ends in i at t
    came_from: Ints  # ψ, (K, T − 1): the state before, on that path
    path: Ints
    log_probability: float

    symbols: ClassVar = {"I*": "path", "ln P*": "log_probability"}


def forward(chain: Chain, o: Ints) -> Floats:
    """α₁(i) = πᵢ bᵢ(o₁), and αₜ₊₁(j) = Σᵢ αₜ(i) aᵢⱼ bⱼ(oₜ₊₁). Then P(O) is the sum of the last α.

    All is in logs: `log_ab` is ln aᵢⱼbⱼ(o), and `log_sum` is ln Σ exp. `unroll` applies the rule for each t in turn.
    """
    pi, _, B = chain

    def next_alpha(log_alpha: Floats, log_ab: Floats) -> Floats:
        log_next = log_sum(log_alpha[:, None] + log_ab)  # over i
        return log_next

    log_alpha_1 = log(pi) + log(B[:, o[0]])
    log_alphas = unroll(next_alpha, log_alpha_1, log_moves(chain), o[1:])
    return log_alphas


def backward(chain: Chain, o: Ints) -> Floats:
    """β_T(i) = 1, and βₜ(i) = Σⱼ βₜ₊₁(j) aᵢⱼ bⱼ(oₜ₊₁). In logs, as in `forward`."""

    def earlier_beta(log_beta: Floats, log_ab: Floats) -> Floats:
        log_earlier = log_sum(log_beta[:, None] + log_ab)  # over j
        return log_earlier

    log_beta_T = np.zeros(len(chain.startprob))
    from_j_to_i = log_moves(chain).swapaxes(0, 1)
    log_betas = unroll(earlier_beta, log_beta_T, from_j_to_i, o[1:][::-1])  # from the last time to the first
    return log_betas[:, ::-1]


def forward_backward(chain: Chain, o: Ints) -> Trellis:
    log_alpha = forward(chain, o)
    return Trellis(log_alpha, backward(chain, o), log_evidence(log_alpha))


def log_evidence(log_alpha: Floats) -> float:
    """P(O) = Σᵢ α_T(i)."""
    return log_sum(log_alpha[:, -1:]).item()


def xi(chain: Chain, o: Ints, trellis: Trellis) -> Floats:
    """ξₜ(i, j) = aᵢⱼ bⱼ(oₜ₊₁) αₜ(i) βₜ₊₁(j) / P(O), indexed [i, j, t]."""
    log_xi = log_moves(chain).take(o[1:], axis=2)
    log_xi += trellis.log_alpha[:, None, :-1]
    log_xi += trellis.log_beta[None, :, 1:] - trellis.log_likelihood
    return np.exp(log_xi, out=log_xi)


def viterbi(chain: Chain, o: Ints) -> BestPath:
    """δ₁(i) = πᵢ bᵢ(o₁), δₜ₊₁(j) = maxᵢ δₜ(i) aᵢⱼ bⱼ(oₜ₊₁), and ψₜ₊₁(j) is that i. Then follow ψ back from the end.

    In logs, as in `forward`. `first_largest` is argmax over i, with a tie going to the first.
    """
    pi, A, B = chain

    def next_delta(log_delta: Floats, log_ab: Floats) -> Floats:
        log_next: Floats = (log_delta[:, None] + log_ab).max(axis=0)  # over i: the best way in
        return log_next

    log_delta_1 = log(pi) + log(B[:, o[0]])
    log_delta = unroll(next_delta, log_delta_1, log_moves(chain), o[1:])
    psi = first_largest(log_delta[:, None, :-1] + log(A)[:, :, None])  # bⱼ is the same for every i

    i = first_largest(log_delta[:, -1:]).item()
    path = [i]
    for psi_t in reversed(psi.T.tolist()):
        i = psi_t[i]
        path.append(i)
    return BestPath(log_delta, psi, np.array(path[::-1]), float(log_delta[:, -1].max()))


def log_moves(chain: Chain) -> Floats:
    """ln aᵢⱼ bⱼ(o), indexed [i, j, o]."""
    _, A, B = chain
    return log(A)[:, :, None] + log(B)


def log_sum(terms: Floats) -> Floats:
    """Equals log(exp(terms).sum(axis=0)), where exp would underflow too."""
    if terms.size <= _FEW_TERMS:
        return np.asarray(np.logaddexp.reduce(terms), dtype=float)
    top = np.maximum(terms.max(axis=0), _LOWEST)
    scaled = terms - top
    total: Floats = top + log(np.exp(scaled, out=scaled).sum(axis=0))
    return total


def first_largest(logs: Floats) -> Ints:
    """Equals logs.argmax(axis=0). A tie, to within rounding, goes to the first state."""
    top = logs.max(axis=0)
    return first_true(logs >= top - TIE * np.abs(top) / 100 - TIE)
