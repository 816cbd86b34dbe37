"""PCA as an exercise, from a table or from its covariance matrix."""

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens, Method
from byhand.lab.controls import format_number
from byhand.lab.typed import csv_line

_COUNT_NAMES = ("k", "components", "主成分个数", "主成分数")


def read_matrix(givens: Givens) -> dict[str, str]:
    """Named or bare, with or without a label before each row."""
    named = givens.named.get("matrix", ())
    is_header = len(named) == 1 and all(cell[:1].isalpha() for cell in named[0])
    if named and givens.numbers and not is_header:
        raise InputError(N_("Give one matrix, with the same number of entries in every row."))
    rows = [tuple(map(format_number, row)) for row in givens.numbers] or named
    if not rows:
        raise InputError(N_("Type the matrix, with one row on each line."))
    names = list(givens.list_names) if len(givens.list_names) == len(rows) else []
    return {"matrix": ";".join(map(",".join, rows)), "labels": csv_line(names) if all(names) else ""}


FROM_TABLE = Method(
    id="pca",
    title=N_("Principal components of a table"),
    hint=N_("Type the points or a table. You can add k, the number of components to keep."),
    example="A(1,2), B(2,3), C(5,1), D(7,6), E(7,7), F(8,5)\nk = 1",
    asks=("kept", "spread", "scale", "sign"),
    named={"kept": _COUNT_NAMES},
)
FROM_MATRIX = Method(
    id="pca-matrix",
    title=N_("Principal components of a covariance matrix"),
    hint=N_("Type the covariance or correlation matrix. You can add k, the number of components to keep."),
    example="S = [[5, 2], [2, 2]]",
    takes="lists",
    asks=("n_components", "correlate", "sign"),
    named={
        "matrix": ("S", "Σ", "Sigma", "C", "R", "cov", "covariance", "correlation", "协方差矩阵", "相关矩阵"),
        "n_components": _COUNT_NAMES,
    },
    read=read_matrix,
)
