"""What makes a score look better, or mean less, than it seems."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from byhand import engine
from byhand.data import Note
from byhand.data.prepare import Encoder
from byhand.engine.base import r_squared
from byhand.i18n import N_
from byhand.lab.problem import spread
from byhand.stopping import checkpoint

from .comparison import Comparison
from .entrants import BASELINE
from .metrics import METRICS
from .study import Study

_SAMPLE = 2000
_FEWEST_IN_A_CLASS = 5
_GIVES_AWAY = 0.97  # the share of the baseline's error that one column alone removes
_SLIGHT_LEAD = 0.1  # in accuracy or R²

_NONE_BEATS_THE_MEAN = N_(
    "No model is clearly better than always guessing the mean. These features may say little of the target."
)
_NONE_BEATS_THE_COMMONEST = N_(
    "No model's accuracy is clearly better than always guessing the commonest class, which gets {share:.0%} "
    "right. Look at balanced accuracy and AUC, or find better features."
)
_MAY_BEAT_THE_MEAN = N_(
    "The best model has R² = {score:.3f}. With these {n} rows, its lead over always guessing the mean could still be "
    "luck."
)
_MAY_BEAT_THE_COMMONEST = N_(
    "The best model gets {score:.0%} right, and always guessing the commonest class gets {share:.0%}. With these {n} "
    "rows, that lead could still be luck."
)


def in_the_data(study: Study) -> list[Note]:
    return [*_leaks(study), *_duplicates(study), *_rare_classes(study)] if study.task != "none" else []


def in_the_results(comparison: Comparison) -> list[Note]:
    doubts, untried = _no_clear_lead(comparison), comparison.study.left_out
    template = N_("Columns that no model was given: {n}. The signal may lie in those.")
    return [*doubts, Note(template, n=untried)] if doubts and untried else doubts


def _no_clear_lead(comparison: Comparison) -> list[Note]:
    if BASELINE not in comparison.results or comparison.waiting:
        return []
    study = comparison.study
    metric = next(iter(METRICS[study.task]))
    best = comparison.ranked(metric)[0]
    if comparison.is_clearly_above(best, BASELINE, metric):
        return []
    score, n = comparison.results[best].scores[metric], len(study.y)
    if not study.classes:
        return [Note(_MAY_BEAT_THE_MEAN, score=score, n=n) if score > _SLIGHT_LEAD else Note(_NONE_BEATS_THE_MEAN)]
    share = np.bincount(study.y).max() / n
    if score > share + _SLIGHT_LEAD:
        return [Note(_MAY_BEAT_THE_COMMONEST, score=score, share=share, n=n)]
    return [Note(_NONE_BEATS_THE_COMMONEST, share=share)]


def _leaks(study: Study) -> Iterator[Note]:
    """A tree on one column, fitted on half of the rows and tried on the other half, both ways round."""
    rows = spread(len(study.y), _SAMPLE)
    y, half = study.y[rows], study.fold[rows] % 2 == 0
    frame = study.frame.iloc[rows]
    X = Encoder.fit(frame, "codes", fill=False).transform(frame)
    tree = engine.DecisionTreeClassifier if study.classes else engine.DecisionTreeRegressor
    guessing = 1 - np.bincount(y).max() / len(y) if study.classes else 1
    for name, column in zip(frame, X.T, strict=True):
        checkpoint()
        predicted = np.empty_like(y)
        for side in (half, ~half):
            predicted[side] = tree(max_depth=8).fit(column[~side, None], y[~side]).predict(column[side, None])
        error = np.mean(predicted != y) if study.classes else 1 - r_squared(y, predicted)
        if guessing and error <= (1 - _GIVES_AWAY) * guessing:
            template = N_(
                "“{column}” alone gives “{target}” away almost perfectly. If it is made from the target, or known "
                "only afterwards, take it out of the features."
            )
            yield Note(template, column=name, target=study.target)


def _duplicates(study: Study) -> Iterator[Note]:
    keys = pd.util.hash_pandas_object(study.frame, index=False).to_numpy()
    twinned = int((pd.Series(study.fold).groupby([keys, study.y]).transform("nunique") > 1).sum())
    if twinned:
        template = N_(
            "Rows with an exact copy in another fold: {n} of {total}. A model is then tested on rows that it has "
            "seen, which flatters those that memorise."
        )
        yield Note(template, n=twinned, total=len(study.y))


def _rare_classes(study: Study) -> Iterator[Note]:
    if study.classes and (
        rare := [study.classes[k] for k in np.flatnonzero(np.bincount(study.y) < _FEWEST_IN_A_CLASS)]
    ):
        template = N_(
            "Classes with fewer than {k} rows: {names}. Each such row moves balanced accuracy, F1 and AUC a long way. "
            "Add rows, or merge classes."
        )
        yield Note(template, k=_FEWEST_IN_A_CLASS, names=rare[:8] + ["…"] * (len(rare) > 8))
