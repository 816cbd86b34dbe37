"""Linear discriminant analysis: Fisher's directions, and the classifier whose classes share one covariance."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..algebra import by_column
from ..arrays import Floats, Ints, as_matrix, check_count, check_range
from ..errors import N_, InputError
from ..grids import outputs_last, softmax_of_sum
from ..probability import log
from ..records import Record
from .rule import Discriminant
from .scatter import Means, Scatter, class_means, shrunk, whitener


class Directions(Record):
    """The solutions of S_b w = J S_w w, best first. The pooled variance along each is 1."""

    W: Floats  # (d, at most K − 1)
    J: Floats  # wᵀS_b w / wᵀS_w w of each
    rank: int  # of S_w. It is singular if this is less than d


def lda_steps(
    X: Floats, y: Ints, pi: Floats, shrinkage: float = 0.0, ddof: int = 0, tol: float = 1e-4
) -> Generator[Means | Scatter | Directions, None, tuple[Floats, Scatter, Directions]]:
    """Find the directions w that make J = wᵀS_b w / wᵀS_w w largest. y holds each row's class, and pi the priors."""
    n_k = np.bincount(y)
    mu, gaps = class_means(X, y)
    yield Means(n_k, mu)

    S_w = Scatter(gaps)  # Σ (x − μ_k)(x − μ_k)ᵀ, over every row x and its class k
    yield S_w

    S_b = Scatter(np.sqrt(len(X) * pi)[:, None] * (mu - pi @ mu))  # Σ n_k (μ_k − μ)(μ_k − μ)ᵀ, over the classes
    yield S_b

    # Seen through A, the pooled covariance is round. There the best directions are the principal axes of S_b.
    divisor = len(X) - ddof * len(n_k)
    A = whitener(S_w, divisor, shrinkage, tol)
    lengths, axes = principal_axes(S_b.gaps @ A, most=len(n_k) - 1)
    W = towards_last_class(A @ axes, mu)
    best = Directions(W, J=lengths / divisor, rank=len(axes))
    yield best
    return mu, S_w, best


def principal_axes(gaps: Floats, most: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of gapsᵀ gaps, and their eigenvectors as columns."""
    if not gaps.shape[1]:
        raise InputError(N_("Within each class all rows are the same, so there is no scatter to divide by."))
    _, singular_values, axes = np.linalg.svd(gaps, full_matrices=False)
    return singular_values[:most] ** 2, axes[:most].T


def towards_last_class(W: Floats, mu: Floats) -> Floats:
    """A direction's sign is free. Each is made to lead from the first class's mean towards the last's."""
    return np.where((mu[-1] - mu[0]) @ W < 0, -W, W)


@dataclass(eq=False)
class LinearDiscriminantAnalysis(Discriminant):
    """`ddof=1` divides the pooled covariance by n − K, as ISLR does, and not by n."""

    shrinkage: float | None = None
    priors: Any = None
    n_components: int | None = None
    store_covariance: bool = False
    tol: float = 1e-4
    ddof: int = 0

    def steps(self, X: Any, y: Any = None) -> Iterator[Means | Scatter | Directions]:
        shrinkage = 0.0 if self.shrinkage is None else self.shrinkage
        check_range("shrinkage", shrinkage, 0, 1)
        if self.n_components is not None:
            check_count("n_components", self.n_components, 1)
        X, classes, codes, pi = self._checked(X, y)
        if len(X) == len(classes):
            raise InputError(N_("Every class has only one row, so there is no scatter within the classes."))
        mu, S_w, best = yield from lda_steps(X, codes, pi, shrinkage, self.ddof, self.tol)
        self._keep(classes, pi, mu)
        if self.store_covariance:
            self.covariance_ = shrunk(S_w.matrix / (len(X) - self.ddof * len(classes)), shrinkage)
        self.xbar_: Floats = pi @ mu
        self.scalings_ = best.W.copy()
        self.rank_ = best.rank
        self.explained_variance_ratio_ = (best.J / (best.J.sum() or 1))[: self.n_components]
        centres = (mu - self.xbar_) @ best.W
        self._slopes: Floats = centres @ best.W.T  # Σ⁻¹(μ_k − μ)
        self._heights: Floats = log(pi) - (centres**2).sum(axis=1) / 2

    def _scores(self, X: Floats) -> Floats:
        """δ_k(x) = xᵀΣ⁻¹μ_k − ½ μ_kᵀΣ⁻¹μ_k + ln π_k, with x and μ_k measured from the overall mean."""
        scores: Floats = self._slopes @ by_column(X, self.xbar_).T
        scores += self._heights[:, None]
        return scores

    def transform(self, X: Any) -> Floats:
        """Each row's place along the first `n_components` directions."""
        return (as_matrix(X, self.n_features_in_) - self.xbar_) @ self.scalings_[:, : self.n_components]

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        return self.fit(X, y).transform(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """A linear score is an outer sum of what x gives and what y gives."""
        across = self._slopes[:, :1] * (xs - self.xbar_[0]) + self._heights[:, None]
        up = self._slopes[:, 1:] * (ys - self.xbar_[1])
        return outputs_last(softmax_of_sum(up, across))

    @property
    def coef_(self) -> Floats:
        return _or_difference(len(self.classes_), self._slopes)

    @property
    def intercept_(self) -> Floats:
        return _or_difference(len(self.classes_), self._heights - self._slopes @ self.xbar_)


def _or_difference(classes: int, by_class: Floats) -> Floats:
    """Two classes need only the second's less the first's."""
    return by_class[1:] - by_class[:1] if classes == 2 else by_class.copy()
