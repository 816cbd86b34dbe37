"""A mixture's starting values, as operands."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.nearest import squared_distances
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, const, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.controls import Rows
from byhand.lab.origins import setting

from ..common import plain


@dataclass(frozen=True, eq=False)
class Start:
    """In the user's units, by component. A covariance is by component, row and column."""

    weight: Callable[[int], Expr]
    mean: Callable[[int], Expr]
    covariance: Callable[[int, int, int], Expr]
    is_shared: bool = True  # every component has the same covariance

    @classmethod
    def of(cls, problem: Problem, settings: Settings, placed: Floats) -> "Start":
        K, d = placed.shape
        typed = None if settings.variances_init is None else typed_covariances(settings.variances_init, K, d)

        def weight(k: int) -> Expr:
            if settings.weights_init is None:
                return even_weight(K)
            return setting("weights_init", np.ravel(settings.weights_init)[k])

        def covariance(k: int, a: int, b: int) -> Expr:
            if a != b and (typed is None or not typed[k, a, b]):
                return const(0)
            if typed is None:
                return frac(column_variance(problem, a), setting("n_components", K))
            return setting("variances_init", typed[k, a, b])

        mean = partial(placed_mean, problem, settings, placed)
        return cls(weight, mean, covariance, typed is None or not np.ptp(typed, axis=0).any())


def even_weight(K: int) -> Expr:
    return frac(1, setting("n_components", K))


def placed_mean(problem: Problem, settings: Settings, placed: Floats, k: int) -> Expr:
    """One that was typed, or else the row that k-means++ drew."""
    if k < len(settings.means_init or ()):
        return setting("means_init", plain(placed[k]))
    return problem.cells.x_row(drawn_row(problem, placed[k]))


def drawn_row(problem: Problem, point: Floats) -> int:
    return int(squared_distances(problem.scaler.apply(point[None]), problem.Z).argmin())


def typed_covariances(typed: Rows, K: int, d: int) -> Floats:
    """(K, d, d). A line holds one variance, one for each column, or a whole matrix row by row."""
    lines = np.array(typed, dtype=float)
    if len(lines) in (1, K) and lines.shape[1] in (1, d) and lines.min() >= 1e-100:
        diagonals: Floats = np.broadcast_to(lines, (K, d))[:, None] * np.eye(d)
        return diagonals
    if len(lines) in (1, K) and lines.shape[1] == d * d > 1:
        matrices = np.broadcast_to(lines.reshape(-1, d, d), (K, d, d))
        roots = np.linalg.eigvalsh(matrices)
        if (matrices == matrices.swapaxes(1, 2)).all() and (roots[:, 0] > 1e-12 * roots[:, -1] + 1e-100).all():
            return matrices
        raise InputError(N_("A starting covariance matrix must be symmetric and positive definite."))
    raise InputError(N_("Starting variances must be positive: one line for all components, or one for each."))


def column_variance(problem: Problem, j: int, if_constant: int = 1) -> Expr:
    cells, column = problem.cells, problem.X[:, j]
    if not np.ptp(column):
        return const(if_constant)

    def line() -> Worked:
        mean, squares = cells.mean(j), np.square(column - column.mean())
        numbers = frac(long_sum(squares, lambda i: (cells.x(i, j) - mean) ** 2, marks=cells.rows), cells.n)
        label = _("Variance of {column}", column=problem.features[j])
        return Worked(label, r"V = \frac{\sum (x - \bar x)^2}{n}", numbers, column.var(), marks=cells.rows)

    return operand(column.var(), line)
