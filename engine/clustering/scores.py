"""How good a clustering is, and how many clusters there are."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ...stopping import checkpoint
from ..arrays import Floats, Ints, as_classes, check_count
from ..errors import N_, InputError
from ..randomness import generator
from .checks import as_points
from .kmeans import KMeans

_BLOCK = 2**18  # distances held at a time


@dataclass(frozen=True, eq=False)
class Silhouette:
    a: Floats  # each row's mean distance to the rest of its own cluster
    b: Floats  # its mean distance to the nearest other cluster
    neighbour: Ints  # that cluster, as an index into the sorted labels
    values: Floats  # (b − a) / max(a, b), and 0 for a row that is alone

    @property
    def score(self) -> float:
        return float(self.values.mean())


def silhouette(X: ArrayLike, labels: ArrayLike) -> Silhouette:
    from scipy.spatial.distance import cdist

    points = as_points(X)
    n = len(points)
    names, own = as_classes(labels, n)
    if not 2 <= len(names) < n:
        template = N_("The silhouette is undefined here: it needs at least 2 clusters, and fewer clusters than rows.")
        raise InputError(template)
    sizes, grouped = np.bincount(own), points[np.argsort(own, kind="stable")]
    a, b, neighbour = np.empty(n), np.empty(n), np.empty(n, dtype=np.intp)
    for rows in np.array_split(np.arange(n), min(n, 1 + n * n // _BLOCK)):
        checkpoint()
        sums = np.add.reduceat(cdist(points[rows], grouped), sizes.cumsum() - sizes, axis=1)
        mine = (np.arange(len(rows)), own[rows])
        a[rows] = sums[mine] / np.maximum(sizes[own[rows]] - 1, 1)
        sums[mine] = np.inf
        b[rows], neighbour[rows] = (sums / sizes).min(axis=1), (sums / sizes).argmin(axis=1)
    larger = np.maximum(a, b)
    return Silhouette(a, b, neighbour, np.divide(b - a, larger, out=np.zeros(n), where=(sizes[own] > 1) & (larger > 0)))


def silhouette_samples(X: ArrayLike, labels: ArrayLike) -> Floats:
    return silhouette(X, labels).values


def silhouette_score(X: ArrayLike, labels: ArrayLike) -> float:
    return silhouette(X, labels).score


@dataclass(frozen=True)
class Agreement:
    """Counts of pairs of rows: together in both labellings, in the first, in the second, and all pairs."""

    both: int
    first: int
    second: int
    pairs: int

    @property
    def by_chance(self) -> float:
        return self.first * self.second / max(self.pairs, 1)

    @property
    def adjusted_rand(self) -> float:
        if self.both == self.first == self.second:
            return 1.0
        return (self.both - self.by_chance) / ((self.first + self.second) / 2 - self.by_chance)


def agreement(labels_true: ArrayLike, labels_pred: ArrayLike) -> Agreement:
    n = np.size(labels_true)
    first, second = as_classes(labels_true, n)[1], as_classes(labels_pred, n)[1]
    sizes = (np.unique(codes, return_counts=True)[1] for codes in (first * n + second, first, second))
    both, in_first, in_second = (int(size @ (size - 1)) // 2 for size in sizes)
    return Agreement(both, in_first, in_second, n * (n - 1) // 2)


def adjusted_rand_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    return agreement(labels_true, labels_pred).adjusted_rand


@dataclass(frozen=True, eq=False)
class Gap:
    """For K = 1, 2, …: Gap(K) = mean ln W*ₖ − ln Wₖ, where W* is the inertia of data with no clusters."""

    log_inertia: Floats
    expected: Floats
    errors: Floats  # sₖ = sd(ln W*ₖ) · √(1 + 1/B)
    references: Floats = field(default_factory=lambda: np.empty((0, 0)))  # ln W*ₖ of each of the B tables, (B, K)

    @property
    def values(self) -> Floats:
        return self.expected - self.log_inertia

    @property
    def best(self) -> int:
        """Tibshirani's rule, the first K with Gap(K) ≥ Gap(K + 1) − sₖ₊₁.

        Evenly spaced clusters gain nothing from K = 2, so K = 1 is judged against all later gaps instead: it stands
        unless one is higher by two standard errors of the difference.
        """
        gaps = self.values
        enough = np.append(gaps[:-1] >= gaps[1:] - self.errors[1:], True)
        enough[0] = not (gaps - gaps[0] > 2 * np.hypot(self.errors, self.errors[0])).any()
        return int(enough.argmax()) + 1


def gap_statistic(X: ArrayLike, inertias: Sequence[float], n_references: int = 10, random_state: int | None = 0) -> Gap:
    """`inertias` are those of X for K = 1, 2, … The references are uniform in the box along X's principal axes."""
    points, rng = as_points(X), generator(random_state)
    check_count("n_references", n_references, 2)
    if not 0 < len(inertias) < len(points) or not min(inertias) > 0:
        raise InputError(N_("The gap statistic needs fewer clusters than there are distinct rows."))
    left, singular, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    sides = np.ptp(left * singular, axis=0)
    logs = np.empty((n_references, len(inertias)))
    for row in logs:
        reference = rng.random((len(points), len(sides))) * sides
        fits = (KMeans(k + 1, inertia_tol=3e-3, random_state=rng).fit(reference) for k in range(len(inertias)))
        row[:] = np.log([fit.inertia_ for fit in fits])
    return Gap(np.log(inertias), logs.mean(axis=0), logs.std(axis=0) * np.sqrt(1 + 1 / n_references), logs)


def elbow(inertias: Sequence[float]) -> int:
    """The K, from 1, at which the curve lies farthest below the line that joins its ends."""
    return int(np.argmax(np.linspace(inertias[0], inertias[-1], len(inertias)) - inertias)) + 1
