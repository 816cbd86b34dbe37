"""The support vector classifier: one machine for two classes, and one for each pair where there are more."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ...rounding import is_constant
from ..arrays import Floats, Ints, Labels, as_classes, as_matrix, check_count, check_option, check_range
from ..base import Classifier
from ..errors import N_, InputError
from .dual import DualStep
from .gram import Gram
from .kernels import KERNELS, Kernel
from .working_sets import solve_dual

_INSEPARABLE = N_("No boundary parts the classes by more than rounding, so there is no hard margin. Use a finite C.")


class InseparableError(InputError):
    """A hard margin was asked for, and to within rounding there is none."""


@dataclass(frozen=True, eq=False)
class Machine:
    """f(x) = Σ βᵢ K(xᵢ − centre, x − centre) + b, which is positive for the class with index `positive`."""

    negative: int
    positive: int
    kernel: Kernel
    centre: Floats  # (d,): 0 for a polynomial kernel, the only one that a shift of the data changes
    support: Ints  # rows of the training data
    vectors: Floats  # those rows, less the centre
    beta: Floats  # their αᵢyᵢ
    solution: DualStep  # over all rows of the two classes

    @property
    def w(self) -> Floats:
        """For the linear kernel. Terms that cancel to within rounding give 0."""
        w = self.beta @ self.vectors
        return np.where(np.abs(w) > 4e-16 * (np.abs(self.beta) @ np.abs(self.vectors)), w, 0)

    @property
    def b(self) -> float:
        """The intercept for rows that are not centred."""
        return self.solution.b - (float(self.w @ self.centre) if self.kernel.name == "linear" else 0)

    def scores(self, X: Floats) -> Floats:
        return self.kernel.weighted_sum(X - self.centre, self.vectors, self.beta) + self.solution.b

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        xs, ys = xs - self.centre[0], ys - self.centre[1]
        return self.kernel.weighted_sum_on_grid(xs, ys, self.vectors, self.beta) + self.solution.b


@dataclass(eq=False)
class SVC(Classifier):
    """Minimises ½‖w‖² + C Σ max(0, 1 − yᵢf(xᵢ)) through its dual. C = ∞ is the hard margin."""

    C: float = 1.0
    kernel: str = "rbf"
    degree: int = 3
    gamma: float | str = "scale"
    coef0: float = 0.0
    tol: float = 1e-3
    max_iter: int = -1  # −1 allows 5,000 steps and 20 more for each row
    decision_function_shape: str = "ovr"

    def steps(self, X: Any, y: Any = None) -> Iterator[DualStep]:
        """Each machine's steps in turn, numbered from 0."""
        X = as_matrix(X)
        self._check_parameters()
        classes, codes = as_classes(y, len(X), at_least=2)
        kernel = Kernel(self.kernel, self._gamma_for(X), self.degree, self.coef0)
        machines = []
        for negative, positive in combinations(range(len(classes)), 2):
            machines.append((yield from self._train(X, codes, negative, positive, kernel)))
        self.classes_, self.n_features_in_, self.kernel_, self.machines_ = classes, X.shape[1], kernel, machines
        self.n_iter_ = np.array([machine.solution.number for machine in machines])
        self.stop_ = next((m.solution.stop for m in machines if m.solution.stop != "converged"), "converged")
        self.converged_ = self.stop_ == "converged"
        self._gather_support(X, codes)

    @property
    def coef_(self) -> Floats:
        if self.kernel_.name != "linear":
            raise AttributeError("coef_ exists only for the linear kernel")
        return self._sign * np.array([machine.w for machine in self.machines_])

    def decision_function(self, X: Any) -> Floats:
        X = as_matrix(X, self.n_features_in_)
        return self._decision(machine.scores(X) for machine in self.machines_)

    def votes(self, X: Any) -> Floats:
        """How many of its duels each class wins, as (n, K)."""
        X = as_matrix(X, self.n_features_in_)
        return self._tally(machine.scores(X) for machine in self.machines_)[0]

    def predict(self, X: Any) -> Labels:
        """The class with the most votes. A tie goes to the first."""
        winners: Labels = self.classes_[self.votes(X).argmax(axis=1)]
        return winners

    def response(self, X: Any) -> Floats:
        return self.decision_function(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self._decision(machine.on_grid(xs, ys) for machine in self.machines_)

    def _train(
        self, X: Floats, codes: Ints, negative: int, positive: int, kernel: Kernel
    ) -> Generator[DualStep, None, Machine]:
        rows = np.flatnonzero((codes == negative) | (codes == positive))
        centre = np.zeros(X.shape[1]) if kernel.name == "poly" else np.median(X[rows], axis=0)
        points = X[rows] - centre
        signs = np.where(codes[rows] == positive, 1.0, -1.0)
        cap = 5000 + 20 * len(rows) if self.max_iter == -1 else self.max_iter
        for step in solve_dual(Gram(kernel, points), signs, self.C, self.tol, cap):
            if step.stop == "rounding" and np.isinf(self.C):  # the dual has no maximum: its α grow without end
                raise InseparableError(_INSEPARABLE)
            yield step
        kept = step.alpha > 0
        return Machine(negative, positive, kernel, centre, rows[kept], points[kept], step.beta[kept], step)

    def _check_parameters(self) -> None:
        check_range("C", self.C, 0, above=True)
        check_option("kernel", self.kernel, KERNELS)
        check_count("degree", self.degree, 1)
        check_range("degree", self.degree, 1, 100)
        check_range("coef0", self.coef0, 0, 1e100)
        check_range("tol", self.tol, 0, 1, above=True)
        check_count("max_iter", self.max_iter, -1)
        check_option("decision_function_shape", self.decision_function_shape, ("ovr", "ovo"))

    def _gamma_for(self, X: Floats) -> float:
        if isinstance(self.gamma, str):
            check_option("gamma", self.gamma, ("scale", "auto"))
            variance = 0.0 if is_constant(X.ravel()) else float(X.var())
            return 1 / (X.shape[1] * variance or 1) if self.gamma == "scale" else 1 / X.shape[1]
        check_range("gamma", self.gamma, 0, 1e100)
        return float(self.gamma)

    @property
    def _sign(self) -> int:
        """With more than two classes, scikit-learn reports each duel as positive for its first class."""
        return 1 if len(self.machines_) == 1 else -1

    def _gather_support(self, X: Floats, codes: Ints) -> None:
        """The support vectors of all machines, grouped by class and laid out as in scikit-learn."""
        used = np.unique(np.concatenate([machine.support for machine in self.machines_]))
        self.support_ = used[np.argsort(codes[used], kind="stable")]
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(codes[used], minlength=len(self.classes_))
        self.intercept_ = self._sign * np.array([machine.b for machine in self.machines_])
        weights = np.zeros((len(self.classes_) - 1, len(X)))
        for m in self.machines_:
            weights[np.where(m.beta > 0, m.negative, m.positive - 1), m.support] = self._sign * m.beta
        self.dual_coef_ = weights[:, self.support_]

    def _decision(self, scores: Iterator[Floats]) -> Floats:
        if len(self.machines_) == 1:
            return next(scores)
        if self.decision_function_shape == "ovo":
            return -np.stack(list(scores), axis=-1)
        votes, leads = self._tally(scores)
        ranks: Floats = votes + leads / (3 * (np.abs(leads) + 1))  # the leads break ties, and never outweigh a vote
        return ranks

    def _tally(self, scores: Iterable[Floats]) -> tuple[Floats, Floats]:
        """Each class's wins and summed scores, on a last axis of K."""
        tally: Any = None
        for machine, score in zip(self.machines_, scores, strict=True):
            tally = np.zeros((2, len(self.classes_), *score.shape)) if tally is None else tally
            for k, won, lead in ((machine.positive, score >= 0, score), (machine.negative, score < 0, -score)):
                tally[0, k] += won
                tally[1, k] += lead
        return np.moveaxis(tally[0], 0, -1), np.moveaxis(tally[1], 0, -1)
