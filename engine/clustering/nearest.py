"""Which centre is nearest. Tables are (K, n), since NumPy is quickest along the long last axis."""

from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints

TIE = 1e-12


def squared_distances(centers: Floats, X: Floats) -> Floats:
    """‖xᵢ − μₖ‖² as (K, n), from the differences themselves."""
    return np.array([np.einsum("ij,ij->i", gap, gap) for gap in (X - center for center in centers)])


def manhattan_distances(centers: Floats, X: Floats) -> Floats:
    """Σⱼ |xᵢⱼ − μₖⱼ| as (K, n)."""
    return np.array([np.abs(X - center).sum(axis=1) for center in centers])


def first_true(flags: Bools) -> Ints:
    """Equals flags.argmax(axis=0), several times faster."""
    count = len(flags)
    countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(count)).reshape(-1, *[1] * (flags.ndim - 1))
    first: Ints = (count - (flags.view(np.uint8) * countdown).max(axis=0)).astype(np.intp)
    return first


def first_smallest(distances: Floats) -> Ints:
    """The argmin over the first axis. A tie goes to the first centre."""
    return first_true(distances <= distances.min(axis=0) * (1 + TIE))


class Totals(NamedTuple):
    """What each of K clusters holds."""

    sizes: Floats  # (K, 1)
    sums: Floats  # (K, d), of its rows less `origin`
    origin: Floats

    @property
    def any_empty(self) -> bool:
        return int(np.count_nonzero(self.sizes)) < len(self.sizes)

    def means(self, if_empty: Floats) -> Floats:
        """Equals X[labels == k].mean(axis=0) for each cluster k, or if_empty[k] where it has no rows."""
        if self.any_empty:
            return np.where(self.sizes > 0, self.origin + self.sums / np.maximum(self.sizes, 1), if_empty)
        return self.origin + self.sums / self.sizes


class Cloud:
    """Rows laid out for many distance queries: ‖x − μ‖² = ‖x‖² + (‖μ‖² − 2μᵀx) is one matrix product.

    They are measured from the first row, so that a large offset costs no digits and whole numbers stay whole.
    """

    def __init__(self, X: Floats) -> None:
        self.X = X
        self._origin = X[0] if len(X) else np.zeros(X.shape[1])
        self._columns = np.empty((X.shape[1] + 1, len(X)))
        self._columns[-1] = 1  # to carry ‖μ‖² in the product, and to count rows
        shifted = np.subtract(X.T, self._origin[:, None], out=self._columns[:-1])
        self._norms = np.einsum("ji,ji->i", shifted, shifted)
        self._rounding = 16 * TIE * self._norms

    def mean_variance(self) -> float:
        """Equals X.var(axis=0).mean()."""
        return float(self._columns[:-1].var(axis=1).mean())

    def squared_distances(self, centers: Floats) -> Floats:
        """Equals squared_distances(centers, X). Those small enough to be lost in rounding come from the differences."""
        table: Floats = self._scores(centers) + self._norms
        k, i = np.divmod(np.flatnonzero(table <= self._rounding), len(self.X))
        table[k, i] = np.square(self.X[i] - centers[k]).sum(axis=1)
        return table

    def nearest(self, centers: Floats) -> Ints:
        """Equals squared_distances(centers, X).argmin(axis=0). A tie, to within rounding, goes to the first centre."""
        scores = self._scores(centers)
        best = scores.min(axis=0)
        close = scores <= best + 2 * TIE * np.abs(best) + self._rounding
        labels = first_true(close)
        if np.count_nonzero(close) > len(labels):  # near ties are settled from the differences
            unsure = np.flatnonzero(close.sum(axis=0) > 1)
            labels[unsure] = first_smallest(squared_distances(centers, self.X[unsure]))
        return labels

    def clusters(self, labels: Ints, count: int) -> Totals:
        """The size and the sum of X[labels == k], for each k below `count`."""
        small = np.min_scalar_type(count)  # which are sooner compared
        members = labels.astype(small) == np.arange(count, dtype=small)[:, None]
        totals = members.astype(np.float64) @ self._columns.T
        return Totals(totals[:, -1:], totals[:, :-1], self._origin)

    def _scores(self, centers: Floats) -> Floats:
        """‖μ‖² − 2μᵀx, (K, n)."""
        shifted = centers - self._origin
        weights = np.concatenate([-2 * shifted, (shifted * shifted).sum(axis=1, keepdims=True)], axis=1)
        scores: Floats = weights @ self._columns
        return scores


class ManhattanCloud(Cloud):
    """Rows whose nearest centre is judged by Manhattan distance."""

    def nearest(self, centers: Floats) -> Ints:
        return first_smallest(manhattan_distances(centers, self.X))
