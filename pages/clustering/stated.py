"""What the methods share in turning named givens into the link text of controls."""

from collections.abc import Iterable

from byhand.lab import Givens
from byhand.lab.method import Texts

ITERATION_NAMES = ("iterations", "iteration", "iter", "rounds", "steps", "迭代次数", "迭代", "轮数")
CASE_NAMES = ("new", "new point", "query", "predict", "新样本", "新点")


def cells_in(rows: Texts) -> list[str]:
    return [cell for row in rows for cell in row]


def matrix_text(rows: Iterable[Iterable[str]]) -> str:
    return ";".join(",".join(row) for row in rows)


def width_of(givens: Givens) -> int:
    """How many coordinates a point has."""
    columns = givens.table.columns.values() if givens.table else ()
    return sum(column.numeric and column.name != givens.names for column in columns)


def as_points(rows: Texts, width: int) -> Texts:
    """On one column, `2, 4` is two points."""
    return tuple((cell,) for cell in cells_in(rows)) if width == 1 else rows
