"""One Gaussian fitted to a table with missing cells. The hidden variables are the cells themselves."""

from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...rounding import steadied
from ..arrays import Floats, as_matrix
from ..errors import N_, InputError
from ..records import Record
from .gaussians import check_regular, log_normals


class Gaussian(NamedTuple):
    mean: Floats
    covariance: Floats


class Completed(Record):
    filled: Floats  # (n, d), with E[missing | observed] in each gap
    variances: Floats  # (n, d), Var[missing | observed], and 0 for an observed cell
    doubt: Floats  # (d, d), the sum over rows of Cov[missing | observed]
    log_likelihood: float  # of the observed cells

    symbols: ClassVar = {"E[x]": "filled", "ln L": "log_likelihood"}


class IncompleteGaussian:
    def __init__(self, X: ArrayLike) -> None:
        self.X = steadied(as_matrix(X, allow_missing=True))
        self.missing = np.isnan(self.X)
        patterns, which = np.unique(self.missing, axis=0, return_inverse=True)
        self._patterns = [(gaps, np.flatnonzero(which.ravel() == k)) for k, gaps in enumerate(patterns)]
        try:
            if self.missing.all(axis=0).any():
                raise np.linalg.LinAlgError
            self._spread = np.nanvar(self.X, axis=0)
            check_regular(self.mean_filled().covariance[None], self._spread)
        except np.linalg.LinAlgError:
            template = N_(
                "The observed cells lie on one line or point, so no Gaussian fits them. Choose other columns."
            )
            raise InputError(template) from None

    def mean_filled(self) -> Gaussian:
        """The estimate that comes of putting each column's mean in its gaps."""
        return _moments(np.where(self.missing, np.nanmean(self.X, axis=0), self.X), 0.0)

    def e_step(self, params: Gaussian) -> Completed:
        """x_m given x_o has mean μ_m + Σ_mo Σ_oo⁻¹ (x_o − μ_o) and covariance Σ_mm − Σ_mo Σ_oo⁻¹ Σ_om."""
        mean, covariance = params
        check_regular(covariance[None], self._spread)
        filled, variances, doubt = self.X.copy(), np.zeros_like(self.X), np.zeros_like(covariance)
        log_likelihood = 0.0
        for m, rows in self._patterns:
            o = ~m
            seen, of_seen, across = self.X[rows][:, o], covariance[o][:, o], covariance[o][:, m]
            slopes = np.linalg.solve(of_seen, across)
            left = covariance[m][:, m] - across.T @ slopes
            filled[np.ix_(rows, m)] = mean[m] + (seen - mean[o]) @ slopes
            variances[np.ix_(rows, m)] = left.diagonal()
            doubt[np.ix_(m, m)] += len(rows) * left
            log_likelihood += float(log_normals(seen.T, mean[None, o], of_seen[None]).sum())
        return Completed(filled, variances, doubt, log_likelihood)

    def m_step(self, posterior: Completed, params: Gaussian) -> Gaussian:
        return _moments(posterior.filled, posterior.doubt)

    def q(self, params: Gaussian, posterior: Completed) -> float:
        at_means = log_normals(posterior.filled.T, params.mean[None], params.covariance[None]).sum()
        return float(at_means - np.sum(np.linalg.inv(params.covariance) * posterior.doubt) / 2)


def _moments(filled: Floats, doubt: Floats | float) -> Gaussian:
    mean = filled[0] + (filled - filled[0]).mean(axis=0)
    return Gaussian(mean, ((filled - mean).T @ (filled - mean) + doubt) / len(filled))
