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

from .comparison import Comparison
from .entrants import BASELINE
from .metrics import METRICS, clearly_above
from .study import Study

_SAMPLE = 2000
_GIVES_AWAY = 0.97  # the share of the baseline's error that one column alone removes


def in_the_data(study: Study) -> list[Note]:
    return [*_leaks(study), *_duplicates(study), *_rare_classes(study)] if study.task != "none" else []


def in_the_results(comparison: Comparison) -> list[Note]:
    if BASELINE not in comparison.results or comparison.waiting:
        return []
    scores = comparison.goodness(next(iter(METRICS[comparison.study.task])))
    if any(clearly_above(model, scores[BASELINE]) for model in scores.values()):
        return []
    if comparison.study.classes:
        template = N_(
            "No model's accuracy is clearly better than always guessing the commonest class, which gets {share:.0%} "
            "right. Look at balanced accuracy and AUC, or find better features."
        )
        return [Note(template, share=float(scores[BASELINE].mean()))]
    return [
        Note(
            N_("No model is clearly better than always guessing the mean. These features may say little of the target.")
        )
    ]


def _leaks(study: Study) -> Iterator[Note]:
    """A tree on one column, fitted on half of the rows and tried on the other half, both ways round."""
    rows = spread(len(study.y), _SAMPLE)
    y, half = study.y[rows], study.fold[rows] % 2 == 0
    frame = study.frame.iloc[rows]
    X = Encoder.fit(frame, "codes", fill=False).transform(frame)
    tree = engine.DecisionTreeClassifier if study.classes else engine.DecisionTreeRegressor
    guessing = 1 - np.bincount(y).max() / len(y) if study.classes else 1
    for name, column in zip(frame, X.T, strict=True):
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
    if study.classes and (rare := [study.classes[k] for k in np.flatnonzero(np.bincount(study.y) < study.folds)]):
        template = N_(
            "Too rare for {k} folds: {names}. Some folds test no row of such a class, so its scores mean little. "
            "Use fewer folds, or merge classes."
        )
        yield Note(template, k=study.folds, names=rare[:8] + ["…"] * (len(rare) > 8))
