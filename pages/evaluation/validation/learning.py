"""From the lab's settings to the engine's splits and learners."""

from dataclasses import dataclass

import numpy as np

from byhand.engine import folds
from byhand.engine.arrays import Floats, Labels
from byhand.engine.baseline import CommonestClass, Mean
from byhand.engine.discriminant import LinearDiscriminantAnalysis
from byhand.engine.errors import InputError
from byhand.engine.folds import Split
from byhand.engine.linear import LinearRegression
from byhand.engine.neighbors import KNeighborsClassifier, KNeighborsRegressor
from byhand.engine.validation import Learn, Loss, preparing, squared, zero_one
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings


@dataclass(frozen=True, eq=False)
class Task:
    """The rows that are split, and how a prediction of them is judged."""

    problem: Problem

    def __post_init__(self) -> None:
        if len(self.problem.y) < 3:
            raise InputError(N_("Validation needs at least 3 rows: some to train on, and some to test."))

    @property
    def X(self) -> Floats:
        return self.problem.X

    @property
    def y(self) -> Labels:
        return self.problem.y

    @property
    def are_classes(self) -> bool:
        return self.problem.task == "classification"

    @property
    def loss(self) -> Loss:
        return zero_one if self.are_classes else squared

    @property
    def error_name(self) -> str:
        return _("error rate") if self.are_classes else _("mean squared error")

    @property
    def notes(self) -> list[str]:
        filling = _("Each round fills missing numbers with the medians of its own training rows.")
        return [filling] if np.isnan(self.X).any() else []

    def neighbours(self, k: int) -> Learn:
        kind = KNeighborsClassifier if self.are_classes else KNeighborsRegressor
        return lambda X, y: kind(n_neighbors=min(k, len(y)), algorithm="brute").fit(X, y)

    def baseline(self, X: Floats, y: Labels) -> CommonestClass | Mean:
        return CommonestClass().fit(X, y) if self.are_classes else Mean().fit(X, y)

    def linear(self, X: Floats, y: Labels) -> object:
        if not self.are_classes:
            return LinearRegression().fit(X, y)
        return LinearDiscriminantAnalysis().fit(X, y) if np.ptp(y) else self.baseline(X, y)

    def learner(self, settings: Settings) -> Learn:
        if settings.model == "knn":
            return preparing(self.neighbours(settings.n_neighbors), settings.standardise)
        return preparing(self.linear if settings.model == "linear" else self.baseline, standardise=False)

    def scheme(self, wanted: str) -> str:
        """A number has no classes to share out."""
        return "k-fold" if wanted == "stratified" and not self.are_classes else wanted

    def splits(self, y: Labels, scheme: str, settings: Settings, seed: int, shuffle: bool = True) -> list[Split]:
        """Of the rows that have these targets. There are never more folds than rows."""
        rng, count = np.random.default_rng(seed), min(settings.n_splits, len(y))
        if scheme == "bootstrap":
            return folds.bootstrap(len(y), settings.samples, rng)
        if scheme == "leave-one-out":
            return folds.leave_one_out(len(y))
        pack = rng.permutation(len(y)) if shuffle else np.arange(len(y))
        if scheme == "hold-out":
            return folds.hold_out(pack, settings.test_size)
        if self.scheme(scheme) == "stratified":
            return folds.stratified_k_fold(pack, y, count)
        return folds.k_fold(pack, count)

    def fold_notes(self, settings: Settings) -> list[str]:
        if settings.n_splits > len(self.y):
            return [_("There are only {n} rows, so each is a fold of its own.", n=len(self.y))]
        return []

    def rare_class_notes(self, folds: int) -> list[str]:
        present, sizes = np.unique(self.y, return_counts=True)
        if not self.are_classes or sizes.min() >= folds:
            return []
        name = self.problem.classes[present[sizes.argmin()]]
        return [_("“{name}” has fewer rows than there are folds, so some folds test none of it.", name=name)]


def key_of(settings: Settings, *names: str) -> tuple[object, ...]:
    """For the cache."""
    return tuple((name, settings[name]) for name in names)
