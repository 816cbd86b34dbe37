"""The E-step and M-step of a mixture of Gaussians. Data is held as columns, (d, n)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...lazy import lazy
from ...stopping import checkpoint
from ..arrays import Bools, Floats
from ..grids import outer_sum
from ..probability import log
from .em import Shares, bayes_rule, expected_log

COVARIANCE_TYPES = ("full", "tied", "diag", "spherical")
_EMPTY = 1e-200  # a component with less weight than this has no rows to learn from
_SAFE_FLOOR = 1e-9  # with this `reg_covar` or more, no covariance can become singular


class Gaussians(NamedTuple):
    weights: Floats  # π, (K,)
    means: Floats  # μ, (K, d)
    covariances: Floats  # Σ, (K, d, d), or (K, d) where only the diagonals are kept

    @property
    def matrices(self) -> Floats:
        return self.covariances if self.covariances.ndim == 3 else self.covariances[:, None] * np.eye(len(self.means.T))


def log_normals(columns: Floats, means: Floats, covariances: Floats) -> Floats:
    """ln N(xᵢ | μₖ, Σₖ) = −½ ‖L⁻¹(xᵢ − μₖ)‖² − ln det L − (d/2) ln 2π as (K, n), where Σₖ = LLᵀ."""
    full = covariances.ndim == 3
    roots = np.linalg.cholesky(covariances) if full else np.sqrt(covariances)
    diagonals = roots.diagonal(axis1=1, axis2=2) if full else roots
    whiteners = np.linalg.inv(roots) if full else 1 / roots[:, :, None]
    table = np.empty((len(means), columns.shape[1]))
    for mean, whitener, row in zip(means, whiteners, table, strict=True):
        checkpoint()
        gaps = columns - mean[:, None]
        white = whitener @ gaps if full else np.multiply(gaps, whitener, out=gaps)
        np.einsum("ji,ji->i", white, white, out=row)
    table *= -0.5
    table -= np.log(diagonals * np.sqrt(2 * np.pi)).sum(axis=1, keepdims=True)
    return table


def log_joint(columns: Floats, params: Gaussians) -> Floats:
    """ln πₖ N(xᵢ | μₖ, Σₖ), (K, n)."""
    pi, mu, Sigma = params
    table = log_normals(columns, mu, Sigma)
    table += log(pi)[:, None]
    return table


def log_joint_on_grid(xs: Floats, ys: Floats, params: Gaussians) -> Floats:
    """`log_joint` at each grid point, (K, y, x). L⁻¹ is triangular, so its first row needs x alone."""
    roots = np.linalg.cholesky(params.matrices)[..., None]
    first = (xs - params.means[:, :1]) / roots[:, 0, 0]
    up, across = (ys - params.means[:, 1:]) / roots[:, 1, 1], first * roots[:, 1, 0] / roots[:, 1, 1]
    peak = log(params.weights)[:, None] - np.log(2 * np.pi * roots[:, 0, 0]) - np.log(roots[:, 1, 1])
    table = outer_sum(up * 0.5**0.5, -across * 0.5**0.5)
    table *= table
    np.subtract((peak - first**2 / 2)[:, None], table, out=table)
    return table


def check_regular(covariances: Floats, spread: Floats) -> None:
    """Raise LinAlgError if a covariance has, to rounding, no variance in some direction."""
    own = left = covariances
    if covariances.ndim == 3:  # what is left of each variance once the columns before it are known
        own = covariances.diagonal(axis1=1, axis2=2)
        left = np.linalg.cholesky(covariances).diagonal(axis1=1, axis2=2) ** 2
    if not (left > 1e-24 * spread + 1e-13 * own).all():
        raise np.linalg.LinAlgError


class Mixture:
    """`reg_covar` times each column's variance is added to every covariance's diagonal."""

    def __init__(self, X: Floats, covariance_type: str = "full", reg_covar: float = 0.0) -> None:
        self.columns = np.ascontiguousarray(X.T)
        self.covariance_type = covariance_type
        self.reg_covar = reg_covar
        self._full = covariance_type in ("full", "tied")  # the others keep only the diagonals
        self._origin = X[0]  # sums are taken from here, so that a large offset costs no digits
        self._shifted = self.columns - self._origin[:, None]

    @lazy
    def spread(self) -> Floats:
        """The variance that each column's floor is relative to. A constant column counts as 1."""
        variances = self._shifted.var(axis=1)
        if self.covariance_type == "spherical":
            variances = np.full_like(variances, variances.mean())
        return np.where(variances > 0, variances, 1.0)

    @lazy
    def floor(self) -> Floats:
        variances = self.reg_covar * self.spread
        return np.diag(variances) if self._full else variances

    def e_step(self, params: Gaussians) -> Shares:
        """γᵢₖ = πₖ N(xᵢ | μₖ, Σₖ) / Σⱼ πⱼ N(xᵢ | μⱼ, Σⱼ)."""
        if self.reg_covar < _SAFE_FLOOR:
            check_regular(params.covariances, self.spread)
        gamma, log_p = bayes_rule(log_joint(self.columns, params))
        return Shares(gamma, log_p, log_likelihood=float(log_p.sum()))

    def m_step(self, posterior: Shares, params: Gaussians) -> Gaussians:
        return self.estimate(posterior.responsibilities, params.means)

    def estimate(self, gamma: Floats, mu_before: Floats) -> Gaussians:
        """Nₖ = Σᵢ γᵢₖ, πₖ = Nₖ / n, μₖ = Σᵢ γᵢₖ xᵢ / Nₖ and Σₖ = Σᵢ γᵢₖ (xᵢ − μₖ)(xᵢ − μₖ)ᵀ / Nₖ."""
        N = gamma.sum(axis=1)
        pi = N / N.sum()
        mu = self.weighted_means(gamma, N, if_empty=mu_before)
        Sigma = self.weighted_covariances(gamma, N, mu)
        if self.covariance_type == "tied":
            Sigma[:] = np.einsum("k,kij->ij", pi, Sigma)  # Σₖ πₖ Σₖ, for every component
        if self.covariance_type == "spherical":
            Sigma[:] = Sigma.mean(axis=1, keepdims=True)  # the mean variance, for every column
        return Gaussians(pi, mu, Sigma + self.floor)

    def weighted_means(self, gamma: Floats, N: Floats, if_empty: Floats) -> Floats:
        """Equals np.average(X, axis=0, weights=gamma[k]) for each k, or if_empty[k] where Nₖ is 0."""
        sizes = N[:, None]
        return np.where(sizes > _EMPTY, self._origin + gamma @ self._shifted.T / np.maximum(sizes, _EMPTY), if_empty)

    def weighted_covariances(self, gamma: Floats, N: Floats, mu: Floats) -> Floats:
        """Equals np.cov(X.T, aweights=gamma[k], bias=True) for each k, or its diagonal. It is 0 where Nₖ is."""
        K, d = mu.shape
        covariances = np.empty((K, d, d) if self._full else (K, d))
        for k in range(K):
            checkpoint()
            gaps = self.columns - mu[k, :, None]
            scatter = (gaps * gamma[k]) @ gaps.T if self._full else np.square(gaps, out=gaps) @ gamma[k]
            covariances[k] = scatter / max(N[k], _EMPTY)
        return covariances

    def q(self, params: Gaussians, posterior: Shares) -> float:
        return expected_log(posterior.responsibilities, log_joint(self.columns, params))

    def collapsed(self, params: Gaussians) -> Bools:
        """The components that have, in some direction, next to no variance but the floor."""
        if params.covariances.ndim == 3:
            sd = np.sqrt(self.spread)
            thinnest = np.linalg.eigvalsh(params.covariances / np.outer(sd, sd))[:, 0]
        else:
            thinnest = (params.covariances / self.spread).min(axis=1)
        flags: Bools = thinnest < 1.001 * self.reg_covar + 1e-12
        return flags


@dataclass(eq=False)
class PartlyKnown:
    """A mixture whose `fixed` parameters, its weights or covariances or both, are given and never learnt."""

    mixture: Mixture
    fixed: tuple[str, ...]

    def e_step(self, params: Gaussians) -> Shares:
        return self.mixture.e_step(params)

    def m_step(self, posterior: Shares, params: Gaussians) -> Gaussians:
        return self.mixture.m_step(posterior, params)._replace(**{name: getattr(params, name) for name in self.fixed})

    def q(self, params: Gaussians, posterior: Shares) -> float:
        return self.mixture.q(params, posterior)


@dataclass(eq=False)
class MeansOnly:
    """A mixture that learns only the means in `free`. With one shared variance near 0, this is k-means."""

    mixture: Mixture
    free: slice

    def e_step(self, params: Gaussians) -> Shares:
        return self.mixture.e_step(params)

    def m_step(self, posterior: Shares, params: Gaussians) -> Gaussians:
        gamma = posterior.responsibilities
        means = params.means.copy()
        means[self.free] = self.mixture.weighted_means(gamma, gamma.sum(axis=1), params.means)[self.free]
        return params._replace(means=means)

    def q(self, params: Gaussians, posterior: Shares) -> float:
        return self.mixture.q(params, posterior)
