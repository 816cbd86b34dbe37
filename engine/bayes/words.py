"""Naive Bayes on word counts. X is (documents, words), dense or SciPy sparse, and a sparse one stays sparse."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, as_classes, as_matrix, check_range, check_shape
from ..errors import N_, InputError
from ..probability import log
from ..records import Record
from .rule import NaiveBayes, Prior, check_smoothing


class WordCounts(Record):
    """P(word | c) = (count + α) / (total + outcomes · α)."""

    counts: Floats  # (K, V)
    totals: Floats  # (K,): the class's words (multinomial), or its documents (Bernoulli)
    outcomes: int  # V words (multinomial), or present and absent (Bernoulli)
    alpha: float

    symbols: ClassVar = {"α": "alpha", "P(w | c)": "probabilities"}

    @property
    def probabilities(self) -> Floats:
        """A class with no words and no smoothing gets the limit as α → 0, which is uniform."""
        below = (self.totals + self.outcomes * self.alpha)[:, None]
        uniform = np.full(self.counts.shape, 1 / self.outcomes)
        shares: Floats = np.divide(self.counts + self.alpha, below, out=uniform, where=below > 0)
        return shares


WordSteps = Generator[Prior | WordCounts, None, tuple[Prior, WordCounts]]


def multinomial_steps(X: Any, y: Ints, alpha: float) -> WordSteps:
    """X counts each of V words in each document. P(w | c) is the share of class c's words that are w."""
    N_c = np.bincount(y)
    prior = Prior(N_c, alpha=0.0)  # P(c) = N_c / N
    yield prior

    V = X.shape[1]
    N_cw = class_sums(X, y, len(N_c))
    words = WordCounts(N_cw, N_cw.sum(axis=1), V, alpha)  # P(w | c) = (N_cw + α) / (Σ_w N_cw + Vα)
    yield words
    return prior, words


def bernoulli_steps(X: Any, y: Ints, alpha: float) -> WordSteps:
    """X is 1 where a document has a word. P(w | c) is the share of class c's documents that have w."""
    N_c = np.bincount(y)
    prior = Prior(N_c, alpha=0.0)  # P(c) = N_c / N
    yield prior

    N_cw = class_sums(X, y, len(N_c))
    words = WordCounts(N_cw, N_c.astype(float), 2, alpha)  # P(w | c) = (N_cw + α) / (N_c + 2α)
    yield words
    return prior, words


def class_sums(X: Any, y: Ints, K: int) -> Floats:
    """Equals X[y == c].sum(axis=0), for each of K classes c."""
    membership = np.eye(K).take(y, axis=0)
    sums: Floats = (X.T @ membership).T
    return sums


@dataclass(eq=False)
class _ByWord(NaiveBayes):
    alpha: float = 1.0

    def steps(self, X: Any, y: Any = None) -> Iterator[Prior | WordCounts]:
        check_smoothing("alpha", self.alpha)
        X = self._read(X, None)
        classes, codes = as_classes(y, X.shape[0])
        prior, self.words_ = yield from self._steps(X, codes)
        self._keep_prior(prior)
        self.classes_ = classes
        self.n_features_in_ = X.shape[1]
        self.feature_count_ = self.words_.counts.copy()
        self.feature_log_prob_ = log(self.words_.probabilities)

    def _read(self, X: Any, width: int | None) -> Any:
        raise NotImplementedError

    def _steps(self, X: Any, y: Ints) -> WordSteps:
        raise NotImplementedError

    def _dense(self, X: Any) -> Floats:
        """(n, 1, V), to broadcast over the classes."""
        X = self._read(X, self.n_features_in_)
        dense: Floats = X if isinstance(X, np.ndarray) else X.toarray()
        return dense[:, None, :]


@dataclass(eq=False)
class MultinomialNB(_ByWord):
    """Every occurrence of a word is a factor: ln P(x | c) = Σ_w x_w ln P(w | c)."""

    cells = "counts"

    def log_factors(self, X: Any) -> Floats:
        counts = self._dense(X)
        return counts * np.where(counts > 0, self.feature_log_prob_, 0)

    def _log_likelihood(self, X: Any) -> Floats:
        X = self._read(X, self.n_features_in_)
        logs, zeros = _apart(self.feature_log_prob_)
        total: Floats = np.ascontiguousarray(logs @ X.T)
        if zeros.any():
            total[zeros @ X.T > 0] = -np.inf
        return total

    def _read(self, X: Any, width: int | None) -> Any:
        X = _as_table(X, width)
        if X.shape[0] and X.min() < 0:
            raise InputError(N_("Counts cannot be negative. Use GaussianNB for measurements."))
        return X

    def _steps(self, X: Any, y: Ints) -> WordSteps:
        return multinomial_steps(X, y, self.alpha)


@dataclass(eq=False)
class BernoulliNB(_ByWord):
    """Every word of the vocabulary is a factor: P(w | c) if its count is above `binarize`, else 1 − P(w | c)."""

    cells = "numbers, dense or sparse"

    binarize: float = 0.0

    def log_factors(self, X: Any) -> Floats:
        return np.where(self._dense(X), self.feature_log_prob_, log(1 - self.words_.probabilities))

    def _log_likelihood(self, X: Any) -> Floats:
        X = self._read(X, self.n_features_in_)
        present, never = _apart(self.feature_log_prob_)
        absent, always = _apart(log(1 - self.words_.probabilities))
        # Start with every word absent, then swap in those that are present, so that X stays sparse.
        total: Floats = np.ascontiguousarray((present - absent) @ X.T) + absent.sum(axis=1, keepdims=True)
        if never.any() or always.any():
            total[(never - always) @ X.T + always.sum(axis=1, keepdims=True) > 0] = -np.inf
        return total

    def _read(self, X: Any, width: int | None) -> Any:
        X = _as_table(X, width)
        check_range("binarize", self.binarize, -np.inf if isinstance(X, np.ndarray) else 0)
        return (self.binarize < X).astype(np.float64)

    def _steps(self, X: Any, y: Ints) -> WordSteps:
        return bernoulli_steps(X, y, self.alpha)


def _as_table(X: Any, width: int | None) -> Any:
    if not hasattr(X, "tocsr"):
        return as_matrix(X, width)
    check_shape(X.shape, width)
    X = X.tocsr().astype(np.float64)
    if not np.isfinite(X.data).all():
        raise InputError(N_("The sparse matrix X has a missing or infinite value."))
    return X


def _apart(logs: Floats) -> tuple[Floats, Floats]:
    """The finite logs, and 1 where a log is −∞. In one matrix product, 0 × −∞ would give NaN."""
    zeros = np.isneginf(logs)
    return np.where(zeros, 0.0, logs), zeros.astype(np.float64)
