"""Slips in k-means and in linkage."""

from collections.abc import Callable
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, const, matrix, maximum, minimum, total
from byhand.lab.worked import Mark

from .distances import gaps
from .slip import Place, Rule, Slip, substituted, terms

_TO_CENTRE, _CENTRE = r"\|x - \mu_", r"\mu_"
_AVERAGE = r"\frac{1}{n_A n_B}"
_MOST_ROWS = 30  # that anyone would take one at a time

Pull = Callable[[int], float]  # how far a centre moves towards its nth point


def _cluster_of(marks: list[Mark]) -> int | None:
    centres = (mark for mark in marks if isinstance(mark, str) and mark.startswith("centre "))
    return next((int(mark.split()[1]) for mark in centres), None)


def _starts(place: Place) -> Floats | None:
    """The starting centres, as the first distances on the paper have them."""
    found: dict[int | None, list[float]] = {}
    for node in place.shown(_TO_CENTRE):
        if node.line.numbers and not place.graph.inputs(node):
            found[_cluster_of([*node.line.marks])] = [gap.args[1].value() for gap in gaps(node.line.numbers)]
        if len(found) == place.run.settings.n_clusters:
            starts = [found.get(k, []) for k in range(len(found))]
            return np.array(starts) if {*map(len, starts)} == {place.run.problem.Z.shape[1]} else None
    return None


def _first_pass(place: Place, pull: Pull) -> list[Floats]:
    """The centres before each row moves its nearest, and after the last."""
    points = place.run.problem.Z
    if len(points) > _MOST_ROWS or (centres := _starts(place)) is None:
        return []
    power, sizes, path = 1 if place.run.settings.metric == "manhattan" else 2, [0] * len(centres), [centres.copy()]
    for point in points:
        k = int((np.abs(centres - point) ** power).sum(axis=1).argmin())
        sizes[k] += 1
        centres[k] += pull(sizes[k]) * (point - centres[k])
        path.append(centres.copy())
    return path


def _moved_early(pull: Pull) -> Rule:
    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        if pull not in place.memory:
            place.memory[pull] = _first_pass(place, pull)
        path, marks = place.memory[pull], [*place.line.marks]
        if not path or (k := _cluster_of(marks)) is None:
            return None
        if place.line.formula.startswith(_CENTRE):
            first = next(place.shown(f"{_CENTRE}{k + 1} "), None)
            return matrix([*map(const, path[-1][k])]) if first and first.line is place.line else None
        rows = place.run.problem.rows.tolist()
        if marks[0] not in rows or any(map(place.graph.link, numbers.operands())):
            return None
        centre = path[rows.index(marks[0])][k]
        return substituted(numbers, {gap.args[1]: const(x) for gap, x in zip(gaps(numbers), centre, strict=False)})

    return rewrite


def _pairs(numbers: Expr, place: Place) -> list[Expr]:
    """The distances between the points of two clusters."""
    if numbers.op == "number":  # there are too many pairs to list
        return []
    pairs = terms(numbers.args[1]) if numbers.op == "*" else list(numbers.args)
    return pairs if all(pair.op == "number" for pair in pairs) else []


def _linkage(used: Callable[..., Expr]) -> Rule:
    return lambda numbers, place: used(*pairs) if (pairs := _pairs(numbers, place)) else None


def _mean(*distances: Expr) -> Expr:
    return total(distances) / const(len(distances))


def _sides(numbers: Expr, place: Place) -> list[frozenset[Mark]]:
    return [frozenset(place.marks_of(size)) for size in numbers.args[0].operands()]


def _without_sizes(numbers: Expr, place: Place) -> Expr | None:
    """Each merge then halves the weight of the points below it."""
    lines = (node.line.numbers for node in place.shown(_AVERAGE))
    merged = {side for line in lines if line for side in _sides(line, place) if len(side) > 1}
    below = [cluster for cluster in merged if any(cluster <= side for side in _sides(numbers, place))]
    pairs = _pairs(numbers, place)
    weights = [0.5 ** sum(point in cluster for point in place.marks_of(pair) for cluster in below) for pair in pairs]
    if sum(weights) != 1:  # the paper does not show every merge
        return None
    return total(const(weight) * pair for weight, pair in zip(weights, pairs, strict=True))


_Linkage = partial(Slip, labs=("hierarchical",))
_SINGLE, _COMPLETE, _MEAN = r"\\min", r"\\max", r"^\\frac\{1\}\{n_A n_B\}"
_OTHER_LINKAGES = (
    (_SINGLE, maximum, N_("You took the largest distance. Single linkage takes the smallest.")),
    (_SINGLE, _mean, N_("You took the mean distance. Single linkage takes the smallest.")),
    (_COMPLETE, minimum, N_("You took the smallest distance. Complete linkage takes the largest.")),
    (_COMPLETE, _mean, N_("You took the mean distance. Complete linkage takes the largest.")),
    (_MEAN, minimum, N_("You took the smallest distance. Average linkage takes the mean.")),
    (_MEAN, maximum, N_("You took the largest distance. Average linkage takes the mean.")),
)

SLIPS = (
    *(
        Slip(
            "moved-early",
            N_("You moved a centre after each point. Assign all the points first, and then move the centres."),
            _moved_early(pull),
            formula=r"^\\\|x - \\mu_|^\\mu_\d+ = ",
            labs=("kmeans",),
        )
        for pull in (lambda n: 1 / n, lambda n: 1 / 2)  # to the mean of its points so far, or halfway
    ),
    *(_Linkage("linkage", says, _linkage(used), formula=formula) for formula, used, says in _OTHER_LINKAGES),
    _Linkage(
        "no-sizes",
        N_("You averaged the two old distances. Weight each by the size of its cluster."),
        _without_sizes,
        formula=_MEAN,
    ),
)
