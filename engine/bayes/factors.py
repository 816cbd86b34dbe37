"""The likelihood P(xⱼ | c) of one column: a bell curve for numbers, or a table of frequencies for categories."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ...lazy import lazy
from ...rounding import is_constant
from ..arrays import Floats, Ints, Labels
from ..probability import log


@dataclass(frozen=True, eq=False)
class Bell:
    """p(x | c) = exp(−(x − μ_c)² / 2σ_c²) / (σ_c √2π). A constant column has σ = 0 and is left out."""

    mean: Floats  # (K,)
    sd: Floats  # (K,)

    @classmethod
    def fit(cls, values: Floats, codes: Ints, counts: Ints, var_smoothing: float) -> Self:
        """Maximum-likelihood variances, plus `var_smoothing` times the column's own variance."""
        low, high = values.min(), values.max()
        span = 0.0 if is_constant(np.array([low, high])) else high - low
        unit = (values - low) / (span or np.inf)  # from 0 to 1, so no offset costs digits and no square overflows
        mean = np.bincount(codes, unit) / counts
        within = np.bincount(codes, (unit - mean[codes]) ** 2) / counts
        overall = np.average(within + (mean - np.average(mean, weights=counts)) ** 2, weights=counts)
        return cls(low + span * mean, span * np.sqrt(within + var_smoothing * overall))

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


@dataclass(frozen=True, eq=False)
class Frequencies:
    """P(x = v | c) = (N_cv + α) / (N_c + Sα) for S levels. A value that training never saw is left out."""

    levels: Labels  # (S,), sorted
    counts: Ints  # (K, S)
    alpha: float

    @classmethod
    def fit(cls, values: Labels, codes: Ints, classes: int, alpha: float) -> Self:
        is_text = values.dtype == object
        levels = np.array(sorted(set(values), key=str), dtype=object) if is_text else np.unique(values)
        cells = np.bincount(codes * len(levels) + _find(levels, values), minlength=classes * len(levels))
        return cls(levels, cells.reshape(classes, -1), alpha)

    @lazy
    def probabilities(self) -> Floats:
        smoothed = self.counts.astype(np.float64) + self.alpha
        shares: Floats = smoothed / smoothed.sum(axis=1, keepdims=True)
        return shares

    def index(self, values: Labels) -> Ints:
        """Each value's place among the levels, or −1 if it is unseen."""
        return _find(self.levels, values)

    def log_likelihood(self, values: Labels) -> Floats:
        """(K, n)."""
        logs_then_unseen = np.column_stack([log(self.probabilities), np.zeros(len(self.counts))])
        return logs_then_unseen.take(self.index(values), axis=1)


def _find(levels: Labels, values: Labels) -> Ints:
    if object in (levels.dtype, values.dtype):
        places = {level: place for place, level in enumerate(levels.tolist())}
        return np.array([places.get(value, -1) for value in values.tolist()], dtype=np.intp)
    nearest = np.searchsorted(levels[:-1], values)
    return np.where(levels[nearest] == values, nearest, -1)
