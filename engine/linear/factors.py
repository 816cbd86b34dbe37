"""X = QR, which is all that least squares needs to know about the rows."""

from typing import Any, ClassVar

import numpy as np
from scipy.linalg import lapack

from ..algebra import triangle
from ..arrays import Bools, Floats
from ..records import Record
from .base import centred

EPS = float(np.finfo(float).eps)


class Factors(Record):
    """Z = QR, where Z is X with each column centred (if there is an intercept) and scaled to length 1.

    On Z, no decision depends on a column's offset or unit. k is the lesser of n and d, and r is the rank.
    """

    rows: int
    fit_intercept: bool
    means: Floats  # (d + 1,) of X's columns, then of y; zeros with no intercept
    lengths: Floats  # (d,) what each column was divided by
    R: Floats  # (k, d) upper triangular
    rotated: Floats  # (k,) Qᵀy
    spread: float  # the length of y, centred as the columns are
    singular: Floats  # (r,) those singular values of Z that are more than rounding noise
    U: Floats  # (k, r) R = U diag(singular) Vᵀ
    V: Floats  # (d, r)
    null: Floats  # (d, d − r) the directions in which weights on Z can move with no change to the fit
    blur: float  # entries of `null` below this are rounding noise

    symbols: ClassVar = {"lengths": "lengths", "R": "R", "Qᵀy": "rotated", "rank": "rank"}

    @property
    def rank(self) -> int:
        return len(self.singular)

    @property
    def root(self) -> Floats:
        """W (d, r), with WWᵀ = (XᵀX)⁻¹ for the centred X."""
        root: Floats = self.V / self.singular / self.lengths[:, None]
        return root

    def solve(self) -> Floats:
        """w from Rw = Qᵀy. Where many w fit equally well, the one that is shortest on Z."""
        if self.null.size:
            return self.root @ (self.U.T @ self.rotated)
        return np.asarray(lapack.dtrtrs(self.R, self.rotated)[0] / self.lengths, dtype=float)

    def determines(self, offsets: Floats) -> Bools:
        """For each row a of `offsets` (m, d), whether aᵀw is the same for every best w."""
        scaled = offsets / self.lengths
        fixed: Bools = np.abs(scaled @ self.null).max(axis=1, initial=0) <= self.blur * np.abs(scaled).max(axis=1)
        return fixed


def factorise(X: Any, y: Any, fit_intercept: bool = True) -> Factors:
    """Equal to `np.linalg.qr` of the centred and scaled columns, with the signs that make R's diagonal positive."""
    columns, means = centred(X, y, fit_intercept)
    n, d = len(columns), len(means) - 1
    both = triangle(columns)  # y rides along as a last column, so Q is never formed
    spread = float(np.hypot.reduce(both[:, d]))
    both = both[:d]
    both *= np.copysign(1, both.diagonal())[:, None]  # a positive diagonal, as Gram-Schmidt by hand gives
    R, rotated = both[:, :d], both[:, d]
    lengths = np.hypot.reduce(R, axis=0, initial=0)
    # A stored value is off by up to EPS times its size, which centring does not reduce.
    stored = EPS * np.sqrt(n) * np.abs(means[:d])
    varies = lengths > stored
    lengths = np.where(varies, lengths, 1.0)
    R = R * varies / lengths
    U, singular, Vt = np.linalg.svd(R)
    noise = np.abs(Vt) @ (varies * stored / lengths + 4 * EPS * np.sqrt(n * d))
    real = np.append(singular, np.zeros(d - len(singular))) > noise
    kept = np.flatnonzero(real)
    blur = min(max(10 * float(noise[~real].max(initial=0)), 1e-8), 1e-2)
    return Factors(
        n, fit_intercept, means, lengths, R, rotated, spread, singular[kept], U[:, kept], Vt[kept].T, Vt[~real].T, blur
    )
