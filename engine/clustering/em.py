"""The EM loop, shared by every model with hidden variables z.

For any distribution q over z, ln p(x | θ) = [Q(θ) + H(q)] + KL(q ‖ p(z | x, θ)), with Q(θ) = E_q ln p(x, z | θ).
The E-step sets q to the posterior, which closes the gap. The M-step maximises Q, which lifts the bound.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Literal, Protocol, TypeVar

import numpy as np

from ..arrays import Floats, check_count, check_range
from ..records import Record


class Posterior(Protocol):
    @property
    def log_likelihood(self) -> float: ...


P = TypeVar("P")
E = TypeVar("E", bound=Posterior)


class Latent(Protocol[P, E]):
    """A model together with its data. P is a named tuple of its parameters, and E is what its E-step finds."""

    def e_step(self, params: P) -> E:
        """Raises LinAlgError if a covariance is singular."""

    def m_step(self, posterior: E, params: P) -> P:
        """Whatever the data says nothing about keeps its value in `params`."""

    def q(self, params: P, posterior: E) -> float:
        """Q(θ), the expected log-likelihood of the complete data."""


class EMStep(Record, Generic[P, E]):
    """After an E-step `posterior` belongs to `params`. After an M-step it is the one that gave them.

    `log_likelihood` is always that of `params`. A run ends on an E-step, whose `stop` says why.
    """

    kind: Literal["E", "M"]
    iteration: int
    params: P
    posterior: E
    log_likelihood: float
    stop: Literal["", "converged", "max_iter", "singular"] = ""

    symbols: ClassVar = {"kind": "kind", "t": "iteration", "ln L(θ)": "log_likelihood", "stop": "stop"}


def em_steps(model: Latent[P, E], params: P, max_iter: int, tol: float) -> Iterator[EMStep[P, E]]:
    """E, M, E, …, E. As in scikit-learn and hmmlearn, one more M-step follows the first change below `tol`."""
    check_count("max_iter", max_iter, 1)
    check_range("tol", tol, 0)
    posterior = model.e_step(params)  # P(Z | Y, θ)
    last_rise = np.inf
    for iteration in range(1, max_iter + 1):
        e_step = EMStep("E", iteration, params, posterior, posterior.log_likelihood)
        params = model.m_step(posterior, params)  # the θ that maximises Q
        try:
            next_posterior = model.e_step(params)  # the next E-step, taken early since it gives ln L of the new θ
        except np.linalg.LinAlgError:  # a covariance has collapsed
            yield replace(e_step, stop="singular")
            return
        yield e_step
        yield EMStep("M", iteration, params, posterior, next_posterior.log_likelihood)
        had_settled = abs(last_rise) < tol
        last_rise = next_posterior.log_likelihood - posterior.log_likelihood
        posterior = next_posterior
        if had_settled:
            break
    yield EMStep(
        "E", iteration + 1, params, posterior, posterior.log_likelihood, "converged" if had_settled else "max_iter"
    )


@dataclass(frozen=True, eq=False)
class Bound(Generic[P, E]):
    """The lower bound B(θ) = Q(θ) + H(q) that an E-step builds."""

    model: Latent[P, E]
    posterior: E
    entropy: float

    @classmethod
    def after(cls, model: Latent[P, E], step: EMStep[P, E]) -> "Bound[P, E]":
        """There is no gap at the E-step's own θ, so H(q) = ln p(x | θ) − Q(θ)."""
        return cls(model, step.posterior, step.log_likelihood - model.q(step.params, step.posterior))

    def __call__(self, params: P) -> float:
        return self.model.q(params, self.posterior) + self.entropy


class Shares(Record):
    """The posterior of a mixture: responsibilities γ (K, n), and ln p(xᵢ) (n,)."""

    responsibilities: Floats
    log_densities: Floats
    log_likelihood: float

    symbols: ClassVar = {"γ": "responsibilities", "ln L": "log_likelihood"}

    @classmethod
    def of(cls, log_joint: Floats) -> "Shares":
        gamma, log_p = bayes_rule(log_joint)
        return cls(gamma, log_p, float(log_p.sum()))


def bayes_rule(log_joint: Floats) -> tuple[Floats, Floats]:
    """γₖ = p(x, k) / p(x), and ln p(x) = ln Σₖ p(x, k), from ln p(x, k) as (K, n)."""
    gamma = log_joint.copy()
    top, evidence = normalise(gamma)
    return gamma, np.log(evidence) + top


def normalise(table: Floats) -> tuple[Floats, Floats]:
    """Equals table[:] = softmax(table, axis=0), with no second table. Σ exp was exp(top) × evidence: returns both."""
    top = table.max(axis=0)
    table -= top
    evidence = np.exp(table, out=table).sum(axis=0)
    table /= evidence
    return top, evidence


def expected_log(weights: Floats, logs: Floats) -> float:
    """Σ w · ln p, with 0 · ln 0 = 0. A weight so small that its p underflowed counts as 0."""
    return float(np.sum(weights * np.where(weights > 1e-290, logs, 0)))
