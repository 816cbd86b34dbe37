"""What takes more fits: permutation importance, the learning curve and the validation curve."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.lab import LogScale, Number
from byhand.lab.problem import spread

from .study import Study
from .validation import Fitted, Result, Tick, main_metric

_TESTED_ROWS = 1000
_FEWEST_SHUFFLES = 3
_FEWEST_SHUFFLED_ROWS = 100


@dataclass(frozen=True, eq=False)
class Curve:
    """Scores are (points, folds), and NaN where the model could not be fitted."""

    at: Floats
    training: Floats
    held_out: Floats


def permutation_importance(study: Study, result: Result, tick: Tick) -> Floats:
    """(columns, folds): how far the held-out score falls when a column is shuffled, all its 0/1 columns together."""
    rng, metric = np.random.default_rng(study.seed), main_metric(study)
    falls = np.zeros((study.frame.shape[1], study.folds))
    for k in range(study.folds):
        fitted = Fitted.on(study, result.entrant, result.values, k)
        rows = spread(len(fitted.fold.test), _TESTED_ROWS)
        X, y = fitted.fold.X_test[rows], study.y[fitted.fold.test[rows]]
        sources = np.array([source for _name, source in fitted.fold.preparation.encoder.outputs])
        whole = metric.on_fold(y, fitted.predict(X), study.y)
        shuffles = max(_FEWEST_SHUFFLES, _FEWEST_SHUFFLED_ROWS // len(X))
        donors = study.sample(np.arange(len(fitted.fold.X)), _TESTED_ROWS)
        pool = np.vstack([X, fitted.fold.X[donors]])  # among a fold's two rows, half of all shuffles change nothing
        for j, name in enumerate(study.frame):
            tick((k + j / len(falls)) / study.folds)
            others = rng.choice(pool, shuffles * len(X))
            shuffled = np.where(sources == name, others, np.tile(X, (shuffles, 1)))
            falls[j, k] = whole - metric.on_fold(np.tile(y, shuffles), fitted.predict(shuffled), study.y)
    return falls


def learning_curve(study: Study, result: Result, tick: Tick) -> Curve:
    most = min(result.entrant.most_rows, len(study.y) - np.bincount(study.fold).max())
    fewest = max(2, min(10, most / 2), most / 20)
    sizes = np.unique(np.geomspace(fewest, most, 6).round().astype(int))
    return _curve(study, result, sizes.tolist(), [(result.values, int(size)) for size in sizes], tick)


def validation_curve(study: Study, result: Result, tick: Tick) -> Curve:
    control = result.entrant.controls[0]
    assert isinstance(control, Number)
    stops = np.geomspace(control.low, control.high, 7)
    rounded = [float(f"{stop:.1g}") if isinstance(control, LogScale) else round(stop) for stop in stops.tolist()]
    values = sorted({*rounded, result.values[control.name]})
    return _curve(study, result, values, [({**result.values, control.name: value}, None) for value in values], tick)


def _curve(
    study: Study, result: Result, at: Sequence[float], fits: Sequence[tuple[Mapping[str, Any], int | None]], tick: Tick
) -> Curve:
    scores, metric = np.full((2, len(fits), study.folds), np.nan), main_metric(study)
    for i, (values, most) in enumerate(fits):
        for k in range(study.folds):
            tick((i + k / study.folds) / len(fits))
            try:
                fitted = Fitted.on(study, result.entrant, values, k, most)
            except InputError:  # a small sample may hold one class only
                continue
            scores[:, i, k] = fitted.training_score(metric), fitted.held_out_score(metric, 5 * _TESTED_ROWS)
    return Curve(np.array(at, dtype=float), scores[0], scores[1])
