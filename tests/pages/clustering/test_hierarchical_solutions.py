"""Typed `hierarchical` exercises: a plain calculation's values are in the solution, and the books' numbers come out."""

import math
import random
from itertools import combinations, product

import pytest

from byhand.lab.outline import Tabulated
from tests.graph import as_text, check_solution
from tests.pages.clustering.solving import DISTANCES, NAMES, first_least, mean_of, solved, some_points, typed, written
from tests.support import script_result


def cluster_distance(a, b, linkage, metric):
    across = [DISTANCES[metric](x, y) for x in a for y in b]
    if linkage == "ward":
        rise = len(a) * len(b) / (len(a) + len(b)) * DISTANCES["squared"](mean_of(a), mean_of(b))
        return math.sqrt(2 * rise)
    return {"single": min(across), "complete": max(across), "average": sum(across) / len(across)}[linkage]


@pytest.mark.parametrize("d", [2, 3])
@pytest.mark.parametrize(
    ("method", "linkage", "metric"),
    [
        *product(["linkage"], ["single", "complete", "average"], ["euclidean", "manhattan"]),
        ("linkage", "ward", "euclidean"),
        ("linkage-matrix", "ward", "euclidean"),
        *product(["linkage-matrix"], ["single", "complete", "average"], ["manhattan"]),
    ],
)
def test_linkage(method, linkage, metric, d):
    points = some_points(random.Random(d), 7, d)
    text = written(points) + f"distance = {metric}"
    if method == "linkage-matrix":
        rows = ([NAMES[i], *(DISTANCES[metric](x, y) for y in points[: i + 1])] for i, x in enumerate(points))
        text = "\n".join(" ".join(map(str, row)) for row in rows)
    run = typed(method, text, linkage=linkage)
    solution = check_solution(run)
    tables = [part for chapter in solution.chapters for part in chapter.parts if isinstance(part, Tabulated)]
    *matrices, merges = tables[-7:]
    groups = [[i] for i in range(7)]
    for matrix, merge in zip(matrices, merges.rows, strict=True):
        pairs = list(combinations(range(len(groups)), 2))
        between = [cluster_distance(*([points[i] for i in groups[k]] for k in pair), linkage, metric) for pair in pairs]
        assert [matrix.rows[b][a + 1].value() for a, b in pairs] == pytest.approx(between)
        a, b = pairs[first_least(between)]
        assert [side.strip("{}") for side in merge[1:3]] == [",".join(NAMES[i] for i in groups[k]) for k in (a, b)]
        assert merge[3] == pytest.approx(min(between))
        groups[a] = sorted(groups[a] + groups.pop(b))
    if (linkage, d) == ("average", 2):  # a script takes a process of its own
        assert script_result(run)["heights"] == pytest.approx([merge[3] for merge in merges.rows])


@pytest.mark.parametrize("text", ["0 7 2 9 3\n7 0 5 4 6\n2 5 0 8 1\n9 4 8 0 5\n3 6 1 5 0", "7\n2 5\n9 4 8\n3 6 1 5"])
def test_li_hang_14_1(text):
    merges = solved("linkage-matrix", text).chapters[-1].parts[0].rows
    assert merges == [[1, "3", "5", 1], [2, "1", "{3,5}", 2], [3, "2", "4", 4], [4, "{1,3,5}", "{2,4}", 5]]


@pytest.mark.parametrize("method", ["linkage", "linkage-matrix"])
@pytest.mark.parametrize(
    ("chinese", "linkage"), [("最长距离法", "complete"), ("均链接", "average"), ("离差平方和", "ward")]
)
def test_a_linkage_can_be_named_in_chinese(method, chinese, linkage):
    givens = "A(1,1), B(2,1), C(4,3), D(5,5)" if method == "linkage" else "0\n3 0\n4 5 0"
    assert as_text(solved(method, f"{givens}\n类间距离 = {chinese}")) == as_text(
        solved(method, f"{givens}\nlinkage = {linkage}")
    )
