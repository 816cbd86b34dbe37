"""Bayes' rule with independent features, in logs: ln P(c, x) = ln P(c) + Σⱼ ln P(xⱼ | c).

Arrays put the K classes first, since NumPy is slow along a short last axis.
"""

from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, check_range
from ..base import Classifier
from ..errors import N_, InputError
from ..grids import outer_sum, outputs_last, softmax_of_sum
from ..probability import log_softmax, softmax
from ..records import Record


class Prior(Record):
    """P(c) = (N_c + α) / (N + Kα)."""

    counts: Ints  # (K,)
    alpha: float

    symbols: ClassVar = {"N_c": "counts", "α": "alpha", "P(c)": "probabilities"}

    @property
    def probabilities(self) -> Floats:
        return (self.counts + self.alpha) / float(self.counts.sum() + len(self.counts) * self.alpha)


class Evidence(Record):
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
        return log_softmax(_or_prior(self.predict_joint_log_proba(X).T, self.class_log_prior_).T)

    def predict_proba(self, X: Any) -> Floats:
        """P(c | x) = P(c) Πⱼ P(xⱼ | c), over its sum for all classes."""
        log_joint = self._log_likelihood(X) + self.class_log_prior_[:, None]
        return posterior(log_joint, self.class_log_prior_).T

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Independence makes the grid an outer sum of two 1-D tables."""
        places = np.concatenate([xs, ys])
        logs = self.log_factors(np.column_stack([places, places])).T
        across, up = logs[0, :, : len(xs)] + self.class_log_prior_[:, None], logs[1, :, len(xs) :]
        if logs.min(initial=0) > -np.inf:
            return outputs_last(softmax_of_sum(up, across))
        joint = outer_sum(up, across)
        return outputs_last(posterior(joint.reshape(len(joint), -1), self.class_log_prior_).reshape(joint.shape))

    def _keep_prior(self, prior: Prior) -> None:
        self.prior_ = prior
        self.class_count_ = prior.counts.copy()
        self.class_prior_ = prior.probabilities
        self.class_log_prior_: Floats = np.log(self.class_prior_)


def posterior(log_joint: Floats, log_prior: Floats) -> Floats:
    """P(c | x) = P(c, x) / Σ_c P(c, x), from ln P(c, x). Both are (K, n)."""
    return softmax(_or_prior(log_joint, log_prior), axis=0)


def check_smoothing(name: str, value: Any, *, above: bool = False) -> None:
    check_range(name, value, 0, above=above)
    if value == np.inf:
        raise InputError(N_("{name} must be finite."), name=name)


def _or_prior(log_joint: Floats, log_prior: Floats) -> Floats:
    """Where every class has probability 0, the prior stands."""
    if log_joint[0].min(initial=0) > -np.inf:  # the first class is possible everywhere
        return log_joint
    return np.where(np.isneginf(log_joint).all(axis=0), log_prior[:, None], log_joint)
