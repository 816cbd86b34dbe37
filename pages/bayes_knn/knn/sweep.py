"""The model for each k, and its errors."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Labels
from byhand.engine.neighbors import KNeighborsClassifier, KNeighborsRegressor
from byhand.lab import Problem, Settings
from byhand.lab.problem import spread

MOST_K = 40

Model = KNeighborsClassifier | KNeighborsRegressor


@dataclass(frozen=True, eq=False)
class Errors:
    """For k = 1, 2, …: the share that is misclassified, or the root mean squared error."""

    training: Floats
    held_out: Floats  # empty where no rows are held out


def largest_k(problem: Problem) -> int:
    return min(MOST_K, len(problem.y))


def fit(problem: Problem, k: int, weights: str = "uniform", metric: str = "euclidean") -> Model:
    kind = KNeighborsClassifier if problem.task == "classification" else KNeighborsRegressor
    return kind(k, weights, metric=metric).fit(problem.Z, problem.y)


def voted_on(problem: Problem) -> list[int]:
    """The class of each share of a vote. Edits can leave a class with no rows, and so with no share."""
    return [int(k) for k in np.unique(problem.y)]


def errors(problem: Problem, settings: Settings) -> Errors:
    def compute() -> Errors:
        model = fit(problem, largest_k(problem), settings.weights, settings.metric)
        return Errors(_curve(model, problem.Z, problem.y), _curve(model, problem.Z_test, problem.y_test))

    return problem.cached(("errors", settings.weights, settings.metric), compute)


def probe(problem: Problem, settings: Settings) -> Floats:
    return problem.probe(settings.probe, problem.cached("probe", lambda: _telling_place(problem)))


def border_place(problem: Problem) -> Floats:
    """Amid the few close rows that disagree most. In many columns, a place drawn at random is far from them all."""

    def compute() -> Floats:
        span = np.where(np.ptp(problem.X, axis=0) > 0, np.ptp(problem.X, axis=0), 1)
        finder = KNeighborsRegressor(min(5, len(problem.y))).fit(problem.X / span, problem.y)
        rows = finder.kneighbors(problem.X[spread(len(problem.y), 60)] / span)[1]
        disagree = (problem.y[rows, None] != problem.y[rows][:, None]).sum(axis=(1, 2))
        return _rounded(problem.X[rows[disagree.argmax()]].mean(axis=0), span)

    return problem.cached("border", compute)


def _curve(model: Model, Z: Floats, y: Labels) -> Floats:
    if not len(y):
        return np.empty(0)
    predicted = np.array(list(model.staged_predict(Z)))
    if isinstance(model, KNeighborsClassifier):
        return np.asarray((predicted != y).mean(axis=1))
    return np.asarray(np.sqrt(((predicted - y) ** 2).mean(axis=1)))


def _telling_place(problem: Problem) -> Floats:
    """A place amid the data where the neighbours are spread out and disagree. No setting moves it."""
    low, high = np.quantile(problem.X, [0.15, 0.85], axis=0)
    places = np.random.default_rng(0).uniform(low, high, (60, len(low)))
    span = np.where(high > low, high - low, 1)
    finder = KNeighborsRegressor(min(7, len(problem.y))).fit(problem.X / span, problem.y)
    distances, rows = finder.kneighbors(places / span)
    disagree = (problem.y[rows] != problem.y[rows[:, :1]]).sum(axis=1) >= 2
    return _rounded(places[np.argmax(distances[:, -1] * (0.01 + disagree))], span)


def _rounded(place: Floats, span: Floats) -> Floats:
    return np.array([round(v, 2 - int(np.floor(np.log10(s)))) for v, s in zip(place.tolist(), span, strict=True)])
