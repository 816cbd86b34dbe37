"""A typed confusion matrix."""

from string import ascii_uppercase

import numpy as np

from byhand.engine import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Scene, Settings, Try, View
from byhand.lab.arithmetic import Expr
from byhand.lab.brevity import short
from byhand.lab.origins import setting
from byhand.lab.script import joined, literal
from byhand.lab.typed import cells_of

from .averaging import averages_source, averaging
from .controls import BETA, CLASS_NAMES, MACRO_F, MATRIX, POSITIVE_ROW, ROWS_ARE
from .crossing import Crossing
from .methods import FOUR_COUNTS, TYPED_MATRIX

_LARGEST = 1e12


def crossing_of(settings: Settings) -> Crossing:
    typed = np.array(settings.matrix or [[]])
    if not typed.shape[0] == typed.shape[1] > 1:
        raise InputError(N_("A confusion matrix has one row and one column for each class, and at least two classes."))
    if not (np.all((typed >= 0) & (typed <= _LARGEST) & (typed % 1 == 0)) and typed.any()):
        raise InputError(N_("A confusion matrix holds counts of rows: whole numbers from 0 to 10¹², and not all 0."))
    matrix = (typed if settings.rows_are == "actual" else typed.T).astype(np.int64)
    names = [short(name) for name in cells_of(settings.class_names)]
    positive = int(settings.positive_row == "second")
    if not len(set(names)) == len(names) == len(matrix):
        sides = [_("negative"), _("positive")] if positive else [_("positive"), _("negative")]
        names = sides if len(matrix) == 2 else list(ascii_uppercase[: len(matrix)])

    def cell(i: int, j: int) -> Expr:
        return setting(MATRIX.name, matrix[i, j])

    return Crossing(matrix, cell, names, positive, settings.beta, settings.macro_f)


def scene(problem: Problem, settings: Settings) -> Scene:
    notes = (
        [_("The matrix is shown turned, with a row for each actual class.")] if settings.rows_are != "actual" else []
    )
    return averaging(crossing_of(settings), notes)


def code(problem: Problem, settings: Settings) -> str:
    crossing = crossing_of(settings)
    start = f"""
        from sklearn import metrics

        matrix = np.array({literal(crossing.matrix)})  # a row for each actual class
        actual, predicted = np.indices(matrix.shape).reshape(2, -1)
    """
    return joined(start, averages_source(crossing, "matrix.ravel()"))


VIEW = View(
    id="matrix",
    title=N_("Macro and micro"),
    question=N_("With several classes, how are precision and recall averaged?"),
    needs=None,
    default_data=None,
    controls=(MATRIX, ROWS_ARE, CLASS_NAMES, MACRO_F, BETA, POSITIVE_ROW),
    tries=(
        Try(
            N_("A small class is never found"),
            N_("Class C is never predicted. Micro F1 is still 0.9, and macro F1 is only 0.62."),
            {MATRIX.name: ((48.0, 2.0, 0.0), (3.0, 42.0, 0.0), (3.0, 2.0, 0.0))},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Set each class against the rest. Its precision is its diagonal cell over its column, and its recall is that "
        "cell over its row.\n\n"
        "The **macro** average is the plain mean over the classes, so a small class that is handled badly pulls it "
        "down. The **weighted** average counts each class by its rows. The **micro** average adds up TP, FP and FN "
        "first. Every wrong row is one class's FP and another's FN, so micro precision, recall and $F_1$ all equal "
        "the accuracy.\n\n"
        "Books differ on macro $F_1$, and on whether the rows are the actual classes. Both can be set."
    ),
    methods=(TYPED_MATRIX, FOUR_COUNTS),
)
