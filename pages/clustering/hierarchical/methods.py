"""Linkage as an exercise, from points or from their distances."""

import csv
import io

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens, Method
from byhand.lab.controls import format_number

from ..stated import cells_in, matrix_text

_SETTINGS = {"linkage": "single", "n_clusters": 2, "ties": "first"}
_NAMED = {"linkage": ("link", "method", "连接", "类间距离"), "n_clusters": ("k", "clusters", "簇数", "类数")}
# As Li Hang, Zhou Zhihua and courses in statistics name them.
_IN_CHINESE = {
    "single": ("最短距离", "最小距离", "单链接", "单连接"),
    "complete": ("最长距离", "最大距离", "全链接", "完全连接"),
    "average": ("平均距离", "类平均", "均链接"),
    "ward": ("离差平方和",),
}


def read_linkage(givens: Givens) -> dict[str, str]:
    typed = "".join(cells_in(givens.named.get("linkage", ()))).removesuffix("法")
    meant = [linkage for linkage, names in _IN_CHINESE.items() if typed in names]
    return {"linkage": meant[0]} if meant else {}


def read_matrix(givens: Givens) -> dict[str, str]:
    if not givens.numbers:
        raise InputError(N_("A distance matrix needs at least 2 rows."))
    labels = io.StringIO()
    csv.writer(labels, lineterminator="").writerow(givens.labels)
    distances = matrix_text(map(format_number, row) for row in givens.numbers)
    return {"distances": distances, "labels": labels.getvalue()} | read_linkage(givens)


FROM_POINTS = Method(
    id="linkage",
    title=N_("Hierarchical clustering of points"),
    hint=N_("Type the points. You can add the linkage, and K for the cut."),
    example=N_("A(1,1), B(2,1), C(4,3), D(5,5), E(8,5)\nlinkage = single"),
    settings=_SETTINGS,
    asks=("linkage", "metric", "n_clusters", "ties"),
    named=_NAMED | {"metric": ("distance", "距离")},
    read=read_linkage,
)
FROM_MATRIX = Method(
    id="linkage-matrix",
    title=N_("Hierarchical clustering of a distance matrix"),
    hint=N_("Type the matrix of distances, in full or as a triangle, with or without labels."),
    example="A  B  C  D  E\nA  0\nB  7  0\nC  2  5  0\nD  9  4  8  0\nE  3  6  1  5  0",
    takes="distances",
    settings=_SETTINGS | {"euclidean": True},
    asks=("linkage", "n_clusters", "ties"),
    named=_NAMED,
    read=read_matrix,
)
