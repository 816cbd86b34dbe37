"""Fitting one model on one fold, and cross-validating it."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Labels
from byhand.engine.clustering import silhouette_score
from byhand.lab.problem import spread

from .entrants import Entrant
from .metrics import METRICS, Metric, Predictions
from .study import Fold, Study

Tick = Callable[[float], object]  # told the share done

SCORED_TRAINING_ROWS = 2000


@dataclass(frozen=True, eq=False)
class Fitted:
    study: Study
    entrant: Entrant
    fold: Fold
    model: Any
    seconds: float = 0.0  # to fit; the preparation is shared among models, so it is not counted

    @classmethod
    def on(
        cls, study: Study, entrant: Entrant, values: Mapping[str, Any], k: int | None, most: int | None = None
    ) -> "Fitted":
        fold = study.split(k, entrant.encoding, most or entrant.most_rows)
        fitted = cls(study, entrant, fold, entrant.model(values, fold.preparation, len(fold.train)))
        start = time.perf_counter()
        fitted.model.fit(fitted.as_input(fold.X), study.y[fold.train])
        return replace(fitted, seconds=time.perf_counter() - start)

    def as_input(self, X: Floats) -> Labels:
        """ID3 and C4.5 tell text from numbers by the cells themselves."""
        return self.fold.preparation.encoder.named(X) if self.entrant.id in ("id3", "c45") else X

    def predict(self, X: Floats) -> Predictions:
        model, rows = self.model, self.as_input(X)
        if not self.study.classes:
            return Predictions(model.predict(rows))
        only_scores = not hasattr(model, "predict_proba")
        own = model.response(rows)
        own = np.column_stack([-own, own]) if own.ndim == 1 else own
        # A rare class may be absent from the training rows.
        scores = np.full((len(X), len(self.study.classes)), own.min(initial=0) - 1 if only_scores else 0.0)
        scores[:, model.classes_] = own
        return Predictions(
            model.predict(rows) if only_scores and own.shape[1] > 2 else scores.argmax(axis=1), scores, not only_scores
        )

    def training_score(self, metric: Metric) -> float:
        rows = self.study.sample(np.arange(len(self.fold.train)), SCORED_TRAINING_ROWS)
        return metric.of(self.study.y[self.fold.train[rows]], self.predict(self.fold.X[rows]))

    def held_out_score(self, metric: Metric, most: int) -> float:
        rows = spread(len(self.fold.test), most)
        return metric.on_fold(self.study.y[self.fold.test[rows]], self.predict(self.fold.X_test[rows]), self.study.y)


@dataclass(frozen=True, eq=False)
class Result:
    entrant: Entrant
    values: Mapping[str, Any]
    said: Predictions  # for each row, by the model that did not train on it
    scores: Mapping[str, float]  # each metric, of all those predictions together; NaN where the model lacks it
    by_fold: Mapping[str, Floats]
    training: float  # the first metric, on the training rows
    seconds: float
    sampled: bool


@dataclass(frozen=True, eq=False)
class Clustering:
    entrant: Entrant
    values: Mapping[str, Any]
    fold: Fold
    labels: Labels
    silhouette: float
    seconds: float
    sampled: bool


def main_metric(study: Study) -> Metric:
    return next(iter(METRICS[study.task].values()))


def cross_validate(
    study: Study, entrant: Entrant, values: Mapping[str, Any], tick: Tick = lambda share: None
) -> Result:
    parts, training, seconds = [], [], 0.0
    for k in range(study.folds):
        tick(k / study.folds)
        fitted = Fitted.on(study, entrant, values, k)
        start = time.perf_counter()
        parts.append(fitted.predict(fitted.fold.X_test))
        seconds += fitted.seconds + time.perf_counter() - start
        training.append(fitted.training_score(main_metric(study)))
    by_fold = {
        name: np.array([metric.on_fold(study.y[study.fold == k], part, study.y) for k, part in enumerate(parts)])
        for name, metric in METRICS[study.task].items()
    }
    back = study.fold.argsort(kind="stable").argsort()
    by_class = (
        np.concatenate([part.scores for part in parts if part.scores is not None])[back] if study.classes else None
    )
    predicted = np.concatenate([part.predicted for part in parts])[back]
    said = Predictions(predicted, by_class, parts[0].are_probabilities, study.fold)
    scores = {name: metric.of(study.y, said) for name, metric in METRICS[study.task].items()}
    sampled = len(study.y) - np.bincount(study.fold).min() > entrant.most_rows
    return Result(entrant, values, said, scores, by_fold, float(np.mean(training)), seconds, bool(sampled))


def cluster(study: Study, entrant: Entrant, values: Mapping[str, Any]) -> Clustering:
    start = time.perf_counter()
    fold = study.split(None, entrant.encoding, entrant.most_rows)
    model = entrant.model(values, fold.preparation, len(fold.train)).fit(fold.X)
    labels = model.labels_ if hasattr(model, "labels_") else model.predict(fold.X)
    seconds = time.perf_counter() - start
    silhouette = silhouette_score(fold.X, labels) if 1 < len(np.unique(labels)) < len(labels) else np.nan
    return Clustering(entrant, values, fold, labels, silhouette, seconds, len(study.y) > entrant.most_rows)
