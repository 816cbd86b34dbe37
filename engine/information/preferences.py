"""Two routes to the policy that maximises E r − β·KL(π‖π_ref): reinforcement learning, and preference pairs."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from ..arrays import Floats, Ints, as_matrix, as_target, check_count, check_range
from ..errors import N_, InputError
from ..probability import log_softmax, softmax
from ..randomness import RandomState, generator
from ..records import Record
from .measures import as_distribution

_MOST_NEWTON_STEPS = 20


def tilted(reference: ArrayLike, reward: ArrayLike, beta: ArrayLike) -> Floats:
    """π* = π_ref·exp(r/β), normalised: (K,), or (B, K) for B values of β."""
    log_reference, r = _log_reference_and_reward(reference, reward)
    return softmax(log_reference + r / _betas(beta))


def train_rlhf(
    reference: ArrayLike,
    reward: ArrayLike,
    beta: ArrayLike,
    n_updates: int = 200,
    batch_size: int = 256,
    random_state: RandomState = 0,
) -> Floats:
    """Natural policy gradient from π_ref, on sampled answers that earn r − β ln(π/π_ref). Shaped as `tilted`."""
    log_reference, r = _log_reference_and_reward(reference, reward)
    check_count("n_updates", n_updates, 1)
    check_count("batch_size", batch_size, 2)
    betas, rng = _betas(beta), generator(random_state)
    rate = 1 / (2 * betas + np.ptp(r) / 4)  # 1/β would jump straight to π* among the answers seen so far
    log_policy = log_reference + 0 * betas
    for _ in range(n_updates):
        drawn = rng.multinomial(batch_size, np.exp(log_policy))
        earned = r - betas * (log_policy - log_reference)
        advantage = earned - (drawn * earned).sum(axis=-1, keepdims=True) / batch_size
        log_policy = log_softmax(log_policy + rate * advantage * (drawn > 0))
    return np.exp(log_policy)


class Preferred(Record):
    """DPO's fit to the pairs so far."""

    pairs: int
    wins: Ints  # (K, K): how often the row's answer was preferred to the column's
    policy: Floats
    implied_reward: Floats  # β ln(π/π_ref)
    converged: bool  # False where some answers never lost to the rest, so that the loss has no minimum
    distance: float  # ½ Σ|π − π*|: the probability that is in the wrong place

    symbols: ClassVar = {"pairs": "pairs", "π": "policy", "r̂": "implied_reward", "distance": "distance"}


def dpo_steps(
    reference: ArrayLike, reward: ArrayLike, beta: float, pairs: Sequence[int], random_state: RandomState = 0
) -> Iterator[Preferred]:
    """Fit DPO as the sample grows through the rising sizes in `pairs`.

    A pair is two different answers from π_ref, and a wins with probability σ(r_a − r_b). The fit never sees r.
    It minimises −Σ ln σ(β ln π(a)/π_ref(a) − β ln π(b)/π_ref(b)) over the pairs in which a beat b.
    """
    log_reference, r = _log_reference_and_reward(reference, reward)
    rng = generator(random_state)
    pi_star = tilted(reference, reward, beta)  # π* ∝ π_ref exp(r/β), the policy that it should reach
    wins = np.zeros((len(r), len(r)), dtype=np.intp)  # how often a beat b
    for n in pairs:
        wins = with_more_pairs(wins, n, log_reference, r, rng)
        log_pi, converged = fit_dpo(reference, wins, beta)
        pi = np.exp(log_pi)
        implied_reward = beta * (log_pi - log_reference)
        distance = float(np.abs(pi - pi_star).sum() / 2)
        yield Preferred(n, wins, pi, implied_reward, converged, distance)


def with_more_pairs(wins: Ints, n: int, log_reference: Floats, r: Floats, rng: np.random.Generator) -> Ints:
    """`wins` grown to n pairs. Distributed as if each were drawn in turn: a ≠ b from π_ref, and then the winner."""
    check_count("pairs", n, max(1, int(wins.sum())))
    odds = np.exp(log_reference[:, None] + log_reference) * expit(r[:, None] - r) * (1 - np.eye(len(r)))
    return wins + rng.multinomial(n - wins.sum(), as_distribution(odds.ravel())).reshape(odds.shape)


def fit_dpo(reference: ArrayLike, wins: ArrayLike, beta: float) -> tuple[Floats, bool]:
    """ln π that minimises −Σ wins[a, b]·ln σ(u_a − u_b) with u = β ln(π/π_ref), and whether Newton converged."""
    counts = as_matrix(wins)
    log_reference, _ = _log_reference_and_reward(reference, np.zeros(len(counts)))
    if counts.shape[0] != counts.shape[1] or (counts < 0).any():
        raise InputError(N_("wins must be a square table of counts."))
    u, converged = np.zeros(len(counts)), False
    for _step in range(_MOST_NEWTON_STEPS):
        upset = expit(u - u[:, None])  # the chance that the column's answer beats the row's
        surprise, bend = counts * upset, (counts + counts.T) * upset * upset.T
        step = np.linalg.lstsq(np.diag(bend.sum(axis=1)) - bend, surprise.sum(axis=1) - surprise.sum(axis=0))[0]
        longest = float(np.abs(step).max())
        u += step / max(1.0, longest)
        if converged := longest < 1e-9:
            break
    return log_softmax(log_reference + u / _betas(beta)), converged


def _log_reference_and_reward(reference: ArrayLike, reward: ArrayLike) -> tuple[Floats, Floats]:
    """ln π_ref and r."""
    shares = as_distribution(reference, "reference")
    if len(shares) < 2 or not shares.all():
        raise InputError(N_("The reference policy needs two or more answers, each with a probability above 0."))
    if np.shape(reward) != shares.shape:
        raise InputError(N_("The reference policy has {k} answers, and each needs one reward."), k=len(shares))
    return np.log(shares), as_target(reward, len(shares))


def _betas(beta: ArrayLike) -> Floats:
    for value in np.ravel(beta).tolist():
        check_range("beta", value, 0, 1e100, above=True)
    return np.asarray(beta, dtype=np.float64)[..., None]
