"""The likelihood P(xⱼ | c) of one column: a bell curve for numbers, or a table of frequencies for categories."""

from typing import ClassVar

import numpy as np

from ...lazy import lazy
from ...rounding import is_constant
from ..arrays import Floats, Ints, Labels, distinct
from ..probability import log
from ..records import Record, read_only


class Bell(Record):
    """p(x | c) = exp(−(x − μ_c)² / 2σ_c²) / (σ_c √2π). A constant column has σ = 0 and is left out."""

    mean: Floats  # (K,)
    sd: Floats  # (K,)

    symbols: ClassVar = {"μ": "mean", "σ": "sd"}

    @property
    def constant(self) -> bool:
        return not self.sd.all()

    def log_likelihood(self, values: Floats) -> Floats:
        """(K, n)."""
        if self.constant:
            return np.zeros((len(self.mean), len(values)))
        with np.errstate(over="ignore"):
            z = (values - self.mean[:, None]) / self.sd[:, None]
            logs: Floats = -0.5 * z**2 - np.log(self.sd * np.sqrt(2 * np.pi))[:, None]
        return logs


class Frequencies(Record):
    """P(x = v | c) = (N_cv + α) / (N_c + Sα) for S levels. A value that training never saw is left out."""

    levels: Labels  # (S,), sorted
    counts: Ints  # (K, S)
    alpha: float

    symbols: ClassVar = {"v": "levels", "α": "alpha", "P(v | c)": "probabilities"}

    @lazy
    def probabilities(self) -> Floats:
        smoothed = self.counts.astype(np.float64) + self.alpha
        shares: Floats = read_only(smoothed / smoothed.sum(axis=1, keepdims=True))
        return shares

    def index(self, values: Labels) -> Ints:
        """Each value's place among the levels, or −1 if it is unseen."""
        return _find(self.levels, values)

    def log_likelihood(self, values: Labels) -> Floats:
        """(K, n)."""
        logs_then_unseen = np.column_stack([log(self.probabilities), np.zeros(len(self.counts))])
        return logs_then_unseen.take(self.index(values), axis=1)


def class_moments(x: Floats, y: Ints, N_c: Ints, var_smoothing: float, ddof: int = 0) -> tuple[Floats, Floats]:
    """Equals x[y == c].mean() and √(x[y == c].var(ddof=ddof) + var_smoothing · x.var()), for class c of N_c rows."""
    low, high = x.min(), x.max()
    span = 0.0 if is_constant(np.array([low, high])) else high - low
    unit = (x - low) / (span or np.inf)  # from 0 to 1, so no offset costs digits and no square overflows
    mean = np.bincount(y, unit) / N_c
    within = np.bincount(y, (unit - mean.take(y)) ** 2) / N_c
    overall = (within + (mean - mean @ N_c / len(x)) ** 2) @ N_c / len(x)
    return low + span * mean, span * np.sqrt(within * (N_c / (N_c - ddof)) + var_smoothing * overall)


def levels_of(x: Labels) -> Labels:
    """The values that occur, sorted. Where any is text, they are sorted as text."""
    return np.array(sorted(set(x), key=str), dtype=object) if x.dtype == object else distinct(x)[0]


def class_counts(x: Labels, y: Ints, K: int, levels: Labels) -> Ints:
    """Equals sum((y == c) & (x == v)), for each of K classes c and each v of `levels_of(x)`."""
    cells = y * len(levels) + (_find(levels, x) if x.dtype == object else distinct(x)[1])
    return np.bincount(cells, minlength=K * len(levels)).reshape(K, -1)


def _find(levels: Labels, values: Labels) -> Ints:
    if object in (levels.dtype, values.dtype):
        places = {level: place for place, level in enumerate(levels.tolist())}
        return np.array([places.get(value, -1) for value in values.tolist()], dtype=np.intp)
    nearest = np.searchsorted(levels[:-1], values)
    return np.where(levels[nearest] == values, nearest, -1)
