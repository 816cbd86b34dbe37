"""Whether one model's lead over another is more than noise. The rows are the evidence: five folds would be too few.

merit   what one row adds to a score, with higher as better and no unit. A model's mean merit rises with its score.
"""

from collections.abc import Callable
from statistics import NormalDist

import numpy as np
import pandas as pd

from byhand.engine.arrays import Floats, Labels

from .metrics import Predictions, counts_by_class, judged_classes, surprises

# Rows share the fits that predict them, so equally good models pass a test at 1% about as often as 5% would suggest.
_LEVEL = 0.01
_LEVEL_AGAINST_A_GUESS = 0.05  # a fit to noise scores below a constant, in all but AUC
_ROUNDING = 1e-9
_MOST_FLIPPED_ROWS = 200  # with more, the flipped sums are near enough to normal
_FLIPS = 10_000


def clearly_above(metric: str, y: Labels, first: Predictions, second: Predictions) -> bool:
    """A paired sign-flip test: were the models equally good, each row could as well favour the other.

    For accuracy it is McNemar's mid-p test.
    """
    tail = (_LEVEL_AGAINST_A_GUESS if _is_constant(second) and metric != "auc" else _LEVEL) / 2
    gaps = _MERITS[metric](y, first) - _MERITS[metric](y, second)
    gaps = gaps[np.abs(gaps) > _ROUNDING]
    if len(gaps) > _MOST_FLIPPED_ROWS:
        return bool(NormalDist().cdf(-gaps.sum() / float(np.linalg.norm(gaps))) < tail)
    flipped = np.random.default_rng(0).random((_FLIPS, len(gaps))) < 0.5
    lost = flipped @ np.sort(gaps)  # half of what each flip takes off the lead
    return bool(np.mean(lost < -_ROUNDING) + np.mean(np.abs(lost) <= _ROUNDING) / 2 < tail)


def _is_constant(said: Predictions) -> bool:
    return not np.ptp(said.predicted if said.scores is None else said.scores, axis=0).any()


def _hits(y: Labels, said: Predictions) -> Floats:
    return np.asarray(y == said.predicted, dtype=float)


def _balanced_hits(y: Labels, said: Predictions) -> Floats:
    return np.asarray(_hits(y, said) * len(y) / np.bincount(y)[y])


def _f1_merits(y: Labels, said: Predictions) -> Floats:
    """F1 is no mean over rows, so a row's merit is the score plus the row's influence on it."""
    counts = counts_by_class(y, said)
    named = np.maximum(counts.positives + counts.called, 1)
    f1, guess = 2 * counts.tp / named, said.predicted
    influence = (2 * _hits(y, said) - f1[y]) / named[y] - f1[guess] / named[guess]
    return np.asarray(f1.sum() + len(y) * influence)


def _precision_merits(y: Labels, said: Predictions) -> Floats:
    """As for F1. A row bears on the precision of the class that it is given."""
    counts, guess = counts_by_class(y, said), said.predicted
    judged, precision = judged_classes(said), np.nan_to_num(counts.precision)
    influence = np.isin(guess, judged) * (_hits(y, said) - precision[guess]) / counts.called[guess]
    return np.asarray(precision[judged].sum() + len(y) * influence)


def _recall_merits(y: Labels, said: Predictions) -> Floats:
    return np.asarray(_balanced_hits(y, said) * np.isin(y, judged_classes(said)))


def _auc_merits(y: Labels, said: Predictions) -> Floats:
    """As DeLong has it, a row's influence is the share of its pairs that are in order, less the AUC."""
    assert said.scores is not None and said.fold is not None
    merits = np.zeros(len(y))
    for k in np.unique(y):
        rows = pd.DataFrame({"fold": said.fold, "positive": y == k, "score": said.scores[:, k]})
        fold, side = rows.groupby("fold").score, rows.groupby(["fold", "positive"]).score
        others_below = (fold.rank() - side.rank()) / (fold.transform("size") - side.transform("size"))
        in_order = others_below.where(rows.positive, 1 - others_below)  # NaN where the fold has no such pair
        by_side = in_order.groupby(rows.positive)
        influence = (in_order - by_side.transform("mean")) / by_side.transform("count")
        merits += (in_order.mean() + len(y) * influence).fillna(0).to_numpy()
    return merits


def _misses(y: Labels, said: Predictions) -> Floats:
    return np.asarray(np.abs(y - said.predicted) / y.std())


_MERITS: dict[str, Callable[[Labels, Predictions], Floats]] = {
    "accuracy": _hits,
    "balanced": _balanced_hits,
    "f1": _f1_merits,
    "auc": _auc_merits,
    "log_loss": lambda y, said: -surprises(y, said),
    "precision": _precision_merits,
    "recall": _recall_merits,
    "r2": lambda y, said: -(_misses(y, said) ** 2),
    "rmse": lambda y, said: -(_misses(y, said) ** 2),
    "mae": lambda y, said: -_misses(y, said),
}
