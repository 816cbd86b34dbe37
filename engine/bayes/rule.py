"""Bayes' rule with independent features, in logs: ln P(c, x) = ln P(c) + Σⱼ ln P(xⱼ | c).

Arrays put the K classes first, since NumPy is slow along a short last axis.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints, as_classes, check_range
from ..base import Classifier
from ..errors import N_, InputError


@dataclass(frozen=True, eq=False)
class Prior:
    """P(c) = (N_c + α) / (N + Kα)."""

    counts: Ints  # (K,)
    alpha: float

    @property
    def probabilities(self) -> Floats:
        return (self.counts + self.alpha) / float(self.counts.sum() + len(self.counts) * self.alpha)


@dataclass(frozen=True, eq=False)
class Evidence:
    """One prediction, factor by factor. Column 0 is the prior, and column j is the state after j factors."""

    log_factors: Floats  # (K, 1 + d)

    @property
    def log_products(self) -> Floats:
        return self.log_factors.cumsum(axis=1)

    @property
    def posteriors(self) -> Floats:
        return posterior(self.log_products, self.log_factors[:, 0])


class NaiveBayes(Classifier):
    prior_: Prior

    def log_factors(self, X: Any) -> Floats:
        """ln P(xⱼ | c), indexed [row, class, feature]. A feature that is left out has 0 for every class."""
        raise NotImplementedError

    def _log_likelihood(self, X: Any) -> Floats:
        """Σⱼ ln P(xⱼ | c), of shape (K, n), without holding every term at once."""
        raise NotImplementedError

    def explain(self, row: Any) -> Evidence:
        """The prediction for one row, given as a list of its values."""
        return Evidence(np.column_stack([self.class_log_prior_, self.log_factors([row])[0]]))

    def predict_joint_log_proba(self, X: Any) -> Floats:
        return self._log_likelihood(X).T + self.class_log_prior_

    def predict_log_proba(self, X: Any) -> Floats:
        shifted = _shifted(self.predict_joint_log_proba(X).T, self.class_log_prior_)
        logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=0))
        return logs.T

    def predict_proba(self, X: Any) -> Floats:
        return posterior(self._log_likelihood(X) + self.class_log_prior_[:, None], self.class_log_prior_).T

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Independence makes the grid an outer sum of two 1-D tables."""
        across = self.log_factors(np.column_stack([xs, xs]))[:, :, 0].T + self.class_log_prior_[:, None]
        up = self.log_factors(np.column_stack([ys, ys]))[:, :, 1].T
        joint = np.add(up[:, :, None], across[:, None, :], order="C")
        shares = posterior(joint.reshape(len(joint), -1), self.class_log_prior_)
        return np.moveaxis(shares.reshape(joint.shape), 0, -1)

    def _fit_prior(self, y: Any, rows: int, alpha: float = 0.0) -> Ints:
        """Returns each row's class index."""
        self.classes_, codes = as_classes(y, rows)
        self.class_count_ = np.bincount(codes)
        self.prior_ = Prior(self.class_count_, alpha)
        self.class_prior_ = self.prior_.probabilities
        self.class_log_prior_: Floats = np.log(self.class_prior_)
        return codes


def posterior(log_joint: Floats, log_prior: Floats) -> Floats:
    """P(c | x) from ln P(c, x), both (K, n). Where every class has probability 0, the prior stands."""
    shares = np.exp(_shifted(log_joint, log_prior))
    shares /= shares.sum(axis=0)
    return shares


def check_smoothing(name: str, value: Any, *, above: bool = False) -> None:
    check_range(name, value, 0, above=above)
    if value == np.inf:
        raise InputError(N_("{name} must be finite."), name=name)


def _shifted(log_joint: Floats, log_prior: Floats) -> Floats:
    """The logs less their largest, so that exp cannot underflow for every class."""
    top = log_joint.max(axis=0)
    if (impossible := np.isneginf(top)).any():
        log_joint = np.where(impossible, log_prior[:, None], log_joint)
        top = log_joint.max(axis=0)
    shifted: Floats = log_joint - top
    return shifted
