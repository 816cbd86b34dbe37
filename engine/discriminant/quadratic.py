"""Quadratic discriminant analysis: each class has a covariance of its own."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats, Ints, Labels, check_range
from ..errors import N_, InputError
from ..grids import outer_sum, outputs_last
from ..probability import log, softmax
from ..records import Record
from .rule import Discriminant
from .scatter import Means, class_means, independent_columns


class Normal(Record):
    """One class's normal distribution."""

    mean: Floats
    covariance: Floats

    symbols: ClassVar = {"μ_k": "mean", "Σ_k": "covariance"}


def qda_steps(
    X: Floats, y: Ints, reg_param: float = 0.0, ddof: int = 0
) -> Generator[Means | Normal, None, list[Normal]]:
    """Estimate each class's mean, and then its own covariance. y holds each row's class, from 0 to K − 1."""
    n_k = np.bincount(y)
    mu, gaps = class_means(X, y)
    yield Means(n_k, mu)

    normals = []
    for k in range(len(n_k)):
        own = gaps[y == k]
        Sigma_k = own.T @ own / (n_k[k] - ddof)  # Σ (x − μ_k)(x − μ_k)ᵀ over the class's rows, divided by their count
        Sigma_k = (1 - reg_param) * Sigma_k + reg_param * np.eye(len(Sigma_k))
        normals.append(Normal(mu[k], Sigma_k))
        yield normals[k]
    return normals


@dataclass(eq=False)
class QuadraticDiscriminantAnalysis(Discriminant):
    """`ddof=1` divides a class's covariance by n_k − 1, as ISLR does, and not by n_k."""

    priors: Any = None
    reg_param: float = 0.0
    store_covariance: bool = False  # it is kept in any case
    tol: float = 1e-4
    ddof: int = 0

    def steps(self, X: Any, y: Any = None) -> Iterator[Means | Normal]:
        check_range("reg_param", self.reg_param, 0, 1)
        X, classes, codes, pi = self._checked(X, y)
        counts = np.bincount(codes)
        if counts.min() == 1 and (self.ddof or not self.reg_param):
            template = N_("Class “{name}” has only one row, so it has no covariance of its own.")
            raise InputError(template, name=str(classes[counts.argmin()]))
        normals = yield from qda_steps(X, codes, self.reg_param, self.ddof)
        means = np.array([normal.mean for normal in normals])
        covariances = np.array([normal.covariance for normal in normals])
        columns = np.arange(X.shape[1])
        if not self.reg_param:
            columns = self._usable_columns(means, covariances, classes, counts)
        roots = _roots(covariances[:, columns[:, None], columns])
        self._keep(classes, pi, means)
        self.covariance_ = list(covariances)
        self.columns_ = columns
        self._whiteners = np.linalg.inv(roots)
        self._heights: Floats = log(pi) - np.log(roots.diagonal(axis1=1, axis2=2)).sum(axis=1)

    def _usable_columns(self, means: Floats, covariances: Floats, classes: Labels, counts: Ints) -> Ints:
        """A column that the others decide in the whole table says nothing. Within one class alone, it is an error."""
        apart = means - means[0]
        columns = independent_columns(covariances.sum(axis=0) + apart.T @ apart, self.tol)
        for name, count, Sigma in zip(classes, counts, covariances, strict=True):
            if count <= len(columns):
                template = N_(
                    "Class “{name}” has {n} rows, too few for a covariance of its own in {d} columns: it is singular."
                )
                raise InputError(template, name=str(name), n=int(count), d=len(columns))
            if len(independent_columns(Sigma[np.ix_(columns, columns)], self.tol)) < len(columns):
                template = N_(
                    "The covariance of class “{name}” is singular: there, a column is constant or follows from others."
                )
                raise InputError(template, name=str(name))
        return columns

    def _scores(self, X: Floats) -> Floats:
        """δ_k(x) = −½ (x − μ_k)ᵀΣ_k⁻¹(x − μ_k) − ½ ln |Σ_k| + ln π_k. With Σ_k = LLᵀ, the first is ‖L⁻¹(x − μ_k)‖²."""
        by_column = X.T[self.columns_]
        squares = np.empty((len(self.classes_), len(X)))
        for mean, whitener, row in zip(self.means_[:, self.columns_], self._whiteners, squares, strict=True):
            checkpoint()
            white = whitener @ (by_column - mean[:, None])
            np.einsum("ji,ji->i", white, white, out=row)
        return self._heights[:, None] - squares / 2

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """L is triangular, so the first entry of L⁻¹(x − μ_k) needs only x, and the second is an outer sum."""
        if len(self.columns_) < 2:
            return super().on_grid(xs, ys)
        across, up = xs - self.means_[:, :1], ys - self.means_[:, 1:]
        halved = self._whiteners / np.sqrt(2)
        scores = outer_sum(halved[:, 1, 1:] * up, halved[:, 1, :1] * across)
        scores *= scores
        np.subtract((self._heights[:, None] - (halved[:, 0, :1] * across) ** 2)[:, None, :], scores, out=scores)
        return outputs_last(softmax(scores, axis=0))

    @property
    def scalings_(self) -> list[Floats]:
        """Each class's variances along its principal axes, largest first."""
        return [np.linalg.eigvalsh(Sigma)[::-1] for Sigma in self.covariance_]

    @property
    def rotations_(self) -> list[Floats]:
        """Those axes, as columns."""
        return [np.linalg.eigh(Sigma)[1][:, ::-1] for Sigma in self.covariance_]


def _roots(covariances: Floats) -> Floats:
    try:
        return np.linalg.cholesky(covariances).astype(float)
    except np.linalg.LinAlgError:
        raise InputError(N_("A class's covariance is singular, and reg_param is too small to mend it.")) from None
