"""A softmax policy on a bandit, trained from its own samples. S independent runs advance together, in nats."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from ...lazy import lazy
from ..arrays import Floats, Ints, as_matrix, check_count, check_range
from ..probability import log_softmax
from ..randomness import RandomState, generator
from ..records import Record, read_only


def policy_kl(log_p: Floats, log_q: Floats) -> Floats:
    """KL(p‖q) of each row, from logarithms, so that it stays finite when a policy has all but collapsed."""
    kl: Floats = np.maximum(0, (np.exp(log_p) * (log_p - log_q)).sum(axis=-1))
    return kl


class Batch(Record):
    """N pulls of each run. The advantage A is a pull's reward less the batch's mean."""

    arms: Ints  # (S, N)
    advantages: Floats  # (S, N)
    gains: Floats  # (S, K): the positive advantages of each arm, added up and divided by N
    losses: Floats  # (S, K): the same for the negative ones

    symbols: ClassVar = {"a": "arms", "A": "advantages"}

    @classmethod
    def of(cls, arms: Ints, advantages: Floats, n_arms: int) -> "Batch":
        by_arm = advantages[..., None] * (arms[..., None] == np.arange(n_arms))
        return cls(arms, advantages, np.maximum(by_arm, 0).mean(axis=1), np.minimum(by_arm, 0).mean(axis=1))

    @lazy
    def pull(self) -> Floats:
        """(1/N) Σ A ∇ln π(a). The −π part of ∇ln π drops out, since the advantages sum to 0."""
        varied = np.ptp(self.arms, axis=1, keepdims=True) > 0  # on one arm alone, the sum is 0 but for rounding
        pull: Floats = read_only((self.gains + self.losses) * varied)
        return pull

    def ratio(self, log_old: Floats, log_new: Floats) -> Floats:
        """ρ = π_new / π_old of each arm that was pulled. The others count for nothing, and get 1."""
        ratio: Floats = np.exp((log_new - log_old) * (self.gains != self.losses))
        return ratio


class Rule(Hashable, Protocol):
    def improve(self, log_old: Floats, batch: Batch) -> Floats:
        """New logits (S, K), from the log-probabilities of the policy that drew the batch."""


class Update(Record):
    """One batch and the step taken on it. Policies are (S, K), and the measures (S,)."""

    step: int
    batch: Batch
    log_old: Floats
    log_new: Floats
    reward: Floats  # the new policy's true expected reward
    payouts: Floats  # (S, N): what each of the batch's pulls paid

    symbols: ClassVar = {"step": "step", "π": "policy", "E[r]": "reward", "KL": "kl"}

    @property
    def policy(self) -> Floats:
        return np.exp(self.log_new)

    @property
    def ratio(self) -> Floats:
        return self.batch.ratio(self.log_old, self.log_new)

    @property
    def surrogate(self) -> Floats:
        """mean(ρ·A): the gain in reward that the batch promises for the new policy."""
        return np.asarray((self.ratio * self.batch.pull).sum(axis=1))

    @property
    def old_entropy(self) -> Floats:
        return np.asarray(-(np.exp(self.log_old) * self.log_old).sum(axis=1))

    @property
    def cross_entropy(self) -> Floats:
        """H(π_old, π_new)."""
        return np.asarray(-(np.exp(self.log_old) * self.log_new).sum(axis=1))

    @property
    def kl(self) -> Floats:
        """KL(π_old‖π_new)."""
        return policy_kl(self.log_old, self.log_new)


def bandit_steps(
    means: Floats, noise: float, rule: Rule, n_updates: int, batch_size: int, n_runs: int, rng: np.random.Generator
) -> Iterator[Update]:
    """Sample from the policy, score the sample, improve the policy. Each run has a row of its own."""
    K = len(means)
    log_pi = log_softmax(np.zeros((n_runs, K)))  # uniform
    for step in range(1, n_updates + 1):
        arms = draw_arms(np.exp(log_pi), batch_size, rng)  # a ~ π
        r = means[arms] + noise * rng.standard_normal(arms.shape)
        A = r - r.mean(axis=1, keepdims=True)  # the advantage over the batch's mean reward
        batch = Batch.of(arms, A, K)
        log_pi_old = log_pi
        theta = rule.improve(log_pi_old, batch)  # the new logits, by REINFORCE, a KL penalty, TRPO or PPO
        log_pi = log_softmax(theta)
        expected_reward = np.exp(log_pi) @ means
        yield Update(step, batch, log_pi_old, log_pi, expected_reward, r)


def draw_arms(policies: Floats, size: int, rng: np.random.Generator) -> Ints:
    """`rng.choice(K, size, p=policy)` for each row of `policies`, as (S, size)."""
    arms: Ints = (rng.random((len(policies), size, 1)) > policies.cumsum(axis=1)[:, None, :-1]).sum(axis=2)
    return arms


@dataclass(frozen=True)
class Bandit:
    """Arm a pays means[a] plus Gaussian noise."""

    means: tuple[float, ...]
    noise: float = 1.0

    def steps(
        self, rule: Rule, n_updates: int = 30, batch_size: int = 16, n_runs: int = 1, random_state: RandomState = 0
    ) -> Iterator[Update]:
        """Train from the uniform policy. With one `random_state`, every rule meets the same luck."""
        means = as_matrix([self.means])[0]
        check_range("noise", self.noise, 0, 1e100)
        for name, value, least in (("n_updates", n_updates, 1), ("batch_size", batch_size, 2), ("n_runs", n_runs, 1)):
            check_count(name, value, least)
        yield from bandit_steps(means, self.noise, rule, n_updates, batch_size, n_runs, generator(random_state))
