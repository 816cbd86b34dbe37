"""k-means as an exercise: the points, K, and the starting centres by their coordinates, names or row numbers."""

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens, Method
from byhand.lab.controls import parse_number

from ..stated import CASE_NAMES, ITERATION_NAMES, as_points, cells_in, matrix_text, width_of


def read(givens: Givens) -> dict[str, str]:
    named, width = givens.named, width_of(givens)
    values = {"stop": "max_iter"} if "max_iter" in named else {}
    if "starts" in named and "start_rows" in named:
        raise InputError(N_("Give the starting centres or the starting rows, not both."))
    if "start_rows" in named or ("starts" in named and _are_rows(givens)):
        words = cells_in(named.get("start_rows") or named["starts"])
        values |= {"init": "rows", "start_rows": ",".join(words)}
        count = len(words)
    elif "starts" in named:
        points = as_points(named["starts"], width)
        values |= {"init": "placed", "centers": matrix_text(points)}
        count = len(points)
    else:
        return values
    return values if "n_clusters" in named else values | {"n_clusters": str(count)}


def _are_rows(givens: Givens) -> bool:
    """Names, or one list of whole numbers that cannot be a point or holds exactly K of them."""
    rows, width = givens.named["starts"], width_of(givens)
    try:
        numbers = [parse_number(cell) for cell in cells_in(rows)]
    except InputError:
        return True
    if width == 1 or not all(number.is_integer() for number in numbers):
        return False
    if len(rows) > 1:
        return len(numbers) == len(rows)
    return len(numbers) != width or cells_in(givens.named.get("n_clusters", ())) == [str(width)]


METHOD = Method(
    id="kmeans",
    title=N_("k-means"),
    hint=N_("Type the points. You can add K, the starting centres and iterations."),
    example=N_("A(1,1), B(2,1), C(4,3), D(5,4)\nk = 2\ncentres = A, B"),
    settings={"n_clusters": 2, "init": "rows"},
    asks=("n_clusters", "init", "centers", "start_rows", "random_state", "metric", "stop", "max_iter", "tol", "case"),
    named={
        "n_clusters": ("k", "clusters", "簇数", "类数"),
        "starts": (
            *("centres", "centers", "centre", "center", "centroids", "centroid", "means", "seeds", "start", "μ", "m"),
            *("c", "C"),
            *("initial centres", "initial centers", "initial centroids", "starting centres", "starting centers"),
            *("初始中心", "初始聚类中心", "初始质心", "初始均值向量", "聚类中心", "中心", "质心"),
        ),
        "start_rows": ("rows", "starting rows", "初始样本"),
        "metric": ("distance", "距离"),
        "max_iter": ITERATION_NAMES,
        "case": CASE_NAMES,
    },
    read=read,
)
