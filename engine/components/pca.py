"""Principal components: the directions of largest variance are the eigenvectors of the covariance matrix."""

from collections.abc import Generator, Iterator
from dataclasses import KW_ONLY, dataclass
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ...rounding import steadied
from ..algebra import gram
from ..arrays import Floats, as_matrix, check_count, check_option
from ..base import Estimator
from ..errors import N_, InputError
from ..grids import outer_sum, outputs_last
from ..records import Record
from .spectrum import SIGNS, Spectrum, eigenpairs, singular_pairs

_SOLVERS = ("auto", "covariance_eigh", "full")
_TALL = 10  # rows to a column, from which "auto" forms the covariance matrix
_MOST_COLUMNS = 1000  # for which it does
_TOO_LARGE = N_("The values are too large to square. Divide the columns by a power of ten.")


class Centring(Record):
    """The column means (d,), which are taken off every row."""

    mean: Floats

    symbols: ClassVar = {"μ": "mean"}


class Covariance(Record):
    matrix: Floats

    symbols: ClassVar = {"S": "matrix"}


class Component(Record):
    """The k-th direction, counted from 1, with its variance, its share of the total and the shares so far."""

    k: int
    direction: Floats
    variance: float
    share: float
    cumulative: float

    symbols: ClassVar = {"k": "k", "v": "direction", "λ": "variance", "share": "share", "cumulative": "cumulative"}


def pca_steps(
    X: Floats, ddof: int, by_svd: bool, sign: str
) -> Generator[Centring | Covariance | Spectrum | Component, None, tuple[Floats, Spectrum]]:
    """Centre the columns, form their covariance matrix S, and take its eigenvectors from the largest λ down."""
    n = len(X)
    mu = column_means(X)
    centred = X - mu
    yield Centring(mu)
    if by_svd:
        spectrum = singular_pairs(centred, n - ddof, sign)
    else:
        S = products(centred) / (n - ddof)
        yield Covariance(S)
        spectrum = eigenpairs(S, sign)
    yield spectrum
    yield from component_steps(spectrum)
    return mu, spectrum


def component_steps(spectrum: Spectrum) -> Iterator[Component]:
    """The variance along each eigenvector v is its eigenvalue λ, and together they make up the total."""
    total = float(spectrum.values.sum()) or 1.0
    kept = 0.0
    for k, v in enumerate(spectrum.vectors, 1):
        lam = float(spectrum.values[k - 1])
        kept += lam
        yield Component(k, v, lam, lam / total, kept / total)


def column_means(X: Floats) -> Floats:
    """X.mean(axis=0), but exact for a constant column, whose variance is then exactly 0."""
    mu: Floats = np.full(len(X), 1 / len(X)) @ X
    for j in np.flatnonzero(X[0] == X[-1]):
        if (X[:, j] == X[0, j]).all():
            mu[j] = X[0, j]
    return mu


def products(centred: Floats) -> Floats:
    """centredᵀ centred: for each pair of columns, the sum of their products."""
    with np.errstate(over="ignore", invalid="ignore"):
        sums = gram(centred)
        if not np.isfinite(sums.trace()):
            raise InputError(_TOO_LARGE)
    return sums


@dataclass(eq=False)
class PCA(Estimator):
    """`n_components` is a count, a share of the variance to exceed, or None for all.

    Variances divide by n − `ddof`. `sign` says which entry of a direction is positive: the "largest" in size, or the
    "first" that is not 0.
    """

    n_components: int | float | None = None
    _: KW_ONLY
    whiten: bool = False
    svd_solver: str = "auto"
    ddof: int = 1
    sign: str = "largest"

    def steps(self, X: Any, y: Any = None) -> Iterator[Centring | Covariance | Spectrum | Component]:
        """There is a `Component` for every direction, whether or not the model keeps it."""
        X = steadied(as_matrix(X))
        n, d = X.shape
        self._check(n, d)
        is_tall = n >= _TALL * d and d <= _MOST_COLUMNS
        by_svd = self.svd_solver == "full" or (self.svd_solver == "auto" and not is_tall)
        if by_svd and not np.isfinite(np.vdot(X, X)):
            raise InputError(_TOO_LARGE)
        self.mean_, spectrum = yield from pca_steps(X, self.ddof, by_svd, self.sign)
        variances = spectrum.values[: min(n, d)]
        shares = variances / (variances.sum() or 1)
        k = self._kept(shares)
        self.components_ = spectrum.vectors[:k].copy()
        self.explained_variance_ = variances[:k].copy()
        self.explained_variance_ratio_ = shares[:k]
        self.singular_values_ = np.sqrt(variances[:k] * (n - self.ddof))
        self.noise_variance_ = float(spectrum.values[k:].mean()) if k < len(variances) else 0.0
        self.n_components_ = k
        self.n_samples_ = n
        self.n_features_in_ = d

    def transform(self, X: Any) -> Floats:
        """The scores (n, k): each centred row's coordinate along each direction."""
        return (as_matrix(X, self.n_features_in_) - self.mean_) @ self._weights()

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        return self.fit(X).transform(X)

    def inverse_transform(self, scores: ArrayLike) -> Floats:
        """The rows (n, d) that these scores stand for."""
        scores = as_matrix(scores)
        if scores.shape[1] != self.n_components_:
            template = N_("The model keeps {k} components, but the scores have {got} columns.")
            raise InputError(template, k=self.n_components_, got=scores.shape[1])
        return (scores * self._units()) @ self.components_ + self.mean_

    def response(self, X: Any) -> Floats:
        return self.transform(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """A score is one term in x plus one in y."""
        across, up = self._weights()[:, :, None]
        return outputs_last(outer_sum(up * (ys - self.mean_[1]), across * (xs - self.mean_[0])))

    def _weights(self) -> Floats:
        return self.components_.T / self._units()

    def _units(self) -> Floats:
        """What each score is divided by. A component with no variance is left as it is."""
        return np.sqrt(np.where(bool(self.whiten) & (self.explained_variance_ > 0), self.explained_variance_, 1))

    def _kept(self, shares: Floats) -> int:
        if self.n_components is None:
            return len(shares)
        if isinstance(self.n_components, Integral):
            return int(self.n_components)
        return min(int(np.searchsorted(shares.cumsum(), self.n_components, side="right")) + 1, len(shares))

    def _check(self, n: int, d: int) -> None:
        check_option("svd_solver", self.svd_solver, _SOLVERS)
        check_option("sign", self.sign, SIGNS)
        check_option("whiten", self.whiten, (False, True))
        check_option("ddof", self.ddof, (0, 1))
        if n < 2:
            raise InputError(N_("One row has no variance. Principal components need at least 2 rows."))
        k = self.n_components
        if k is None or (isinstance(k, float | np.floating) and 0 < k < 1):
            return
        check_count("n_components", k, 1)
        if k > min(n, d):
            template = N_("A table of {n} rows and {d} columns has at most {most} components, not {k}.")
            raise InputError(template, n=n, d=d, most=min(n, d), k=k)
