"""The exercises that this lab solves."""

import re

import numpy as np

from byhand.data.reader.labels import label_key
from byhand.engine import InputError
from byhand.i18n import N_
from byhand.lab import Givens, Method
from byhand.lab.typed import csv_line

from .controls import BETA, CLASS_NAMES, MACRO_F, MATRIX, NEGATED, POSITIVE, POSITIVE_ROW, ROWS_ARE, THRESHOLD

PREDICTION = re.compile(r"(?i)pred|hat\b|ŷ|guess|model|output|classifier|预测|模型")  # in a column's or a row's name
ACTUAL = re.compile(r"(?i)true|truth|actual|real|gold|observed|真实|实际")

_BETA = {BETA.name: ("β", "beta")}
_SIGNS = {"+": "1", "正": "1", "正例": "1", "正类": "1", "-": "-1", "负": "-1", "负例": "-1", "负类": "-1"}
_POSITIVE = {POSITIVE.name: ("positive class", "pos_label", "正类", "正例")}
_SIDE = re.compile(r"(?i)^(?:(?:actual(?:ly)?|pred(?:icted)?\.?)[ _:-]+|(?:真实|实际|预测)[为值:：]? ?)(?=.)")
_FOUR = ("TP", "FN", "FP", "TN")  # row by row
_NAMED_COUNTS = {name: (name,) for name in _FOUR} | _BETA


def _read_counts(givens: Givens) -> dict[str, str]:
    if lacking := [name for name in _FOUR if np.size(givens.named.get(name, ())) != 1]:
        raise InputError(N_("Give one number for each of TP, FP, FN and TN. Still needed: {names}."), names=lacking)
    return {MATRIX.name: "{},{};{},{}".format(*(givens.named[name][0][0] for name in _FOUR))}


def _read_matrix(givens: Givens) -> dict[str, str]:
    if not givens.numbers and givens.named.keys() & _FOUR:
        return _read_counts(givens)
    if givens.named.keys() & _FOUR:
        raise InputError(N_("Type either the matrix or TP, FP, FN and TN, and not both."))
    matrix, side, top = np.array(givens.numbers, ndmin=2), givens.list_names, givens.labels
    if min(matrix.shape) > 2 and all(np.array_equal(one[:-1].sum(axis=0), one[-1]) for one in (matrix, matrix.T)):
        raise InputError(N_("The last row and column are totals. Type the matrix without them."))
    is_turned = bool(side) and all(map(PREDICTION.search, side))
    side, top = (tuple(_SIDE.sub("", name) for name in names) for names in (side, top))
    if len(set(top)) == len(top) and sorted(side) == sorted(top) and side:
        matrix = matrix[:, [top.index(name) for name in side]]
    stated = {MATRIX.name: MATRIX.format(matrix.tolist())}
    if is_turned:
        stated[ROWS_ARE.name] = "predicted"
    return stated | {CLASS_NAMES.name: csv_line(side or top)}


def _check_columns(givens: Givens) -> dict[str, str]:
    """An exercise is never given a tree's predictions in place of its own."""
    if givens.table:
        *others, last = (set(map(signed, givens.table.levels(name))) for name in givens.table.columns)
        if not any(last & other for other in others):
            raise InputError(N_("The predicted and the actual classes must go by the same names."))
    return {}


def _read_positive(givens: Givens) -> dict[str, str]:
    if POSITIVE.name not in givens.named or givens.table is None:
        return {}
    typed = " ".join(givens.named[POSITIVE.name][0])
    classes = givens.table.levels(list(givens.table.columns)[-1])
    meant = {label_key(name) for name in (typed, signed(typed), typed.removeprefix("+"))}
    if not (found := [name for name in classes if label_key(name) in meant]):
        raise InputError(N_("“{name}” is none of the classes: {classes}."), name=typed[:40], classes=list(classes))
    return {POSITIVE.name: found[0]}


def signed(label: str) -> str:
    """As an exercise's target is read."""
    return _SIGNS.get(label, label)


AT_A_THRESHOLD = Method(
    id="precision-recall",
    title=N_("Precision and recall at a threshold"),
    hint=N_("Type each row's score and class, and the threshold."),
    example=N_("score: 0.9 0.8 0.7 0.6 0.6 0.4 0.3 0.2\nclass: 1 1 0 1 0 1 0 0\nthreshold = 0.5"),
    asks=(THRESHOLD.name, POSITIVE.name, BETA.name, NEGATED.name),
    named={THRESHOLD.name: ("threshold", "t", "θ", "cutoff", "阈值"), **_BETA, **_POSITIVE},
    read=_read_positive,
)
ROC = Method(
    id="roc",
    title=N_("ROC curve and AUC"),
    hint=N_("Type each row's score and class."),
    example=N_("score: 0.9 0.8 0.7 0.6 0.6 0.4 0.3 0.2\nclass: 1 1 0 1 0 1 0 0"),
    asks=(POSITIVE.name, NEGATED.name),
    named=_POSITIVE,
    read=_read_positive,
)
FOUR_COUNTS = Method(
    id="four-counts",
    title=N_("Precision and recall from TP, FP, FN and TN"),
    hint=N_("Type the four counts."),
    example="TP = 40, FP = 10\nFN = 20, TN = 130",
    takes="nothing",
    asks=(BETA.name,),
    named=_NAMED_COUNTS,
    read=_read_counts,
)
TYPED_MATRIX = Method(
    id="confusion-matrix",
    title=N_("Confusion matrix: macro and micro"),
    hint=N_("Type the matrix, with a line of counts for each actual class."),
    example=N_("cat dog rabbit\ncat 8 1 1\ndog 2 5 0\nrabbit 1 1 1"),
    takes="lists",
    asks=(ROWS_ARE.name, MACRO_F.name, POSITIVE_ROW.name, BETA.name),
    named=_NAMED_COUNTS,
    read=_read_matrix,
)
TWO_COLUMNS = Method(
    id="predictions",
    title=N_("Confusion matrix from predictions"),
    hint=N_("Type the predicted classes, then the actual ones."),
    example=N_("predicted: A A B A B B C A C C\nactual: A A A A B B B C C C"),
    asks=(MACRO_F.name, BETA.name),
    named=_BETA,
    read=_check_columns,
)
