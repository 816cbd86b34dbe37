"""Points of the plane with whole coordinates, and the distances between them."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import dist
from string import ascii_uppercase

import numpy as np

from byhand.i18n import N_, _

from ..kinds import (
    ANSWER,
    LAST,
    OWN_LABEL,
    Blank,
    Kind,
    blanks_for,
    choice,
    contest_at,
    numbers,
    predicted,
    usual,
    winner,
)
from ..working import Working
from .categories import BAYES
from .recipe import Order, Recipe, is_tied, listed, typed

Point = tuple[int, int]

_CENTRE = r"\mu_# = ¦\mu_{#} = "
_NEW_ALPHA = r"\alpha_{#}^{\text{new}}"


def _points(order: Order, count: int, low: int = 1, high: int = 9) -> list[Point]:
    side = high - low + 1
    return [(low + place // side, low + place % side) for place in order.dice.some_of(range(side**2), count)]


def named_points(points: list[Point]) -> str:
    return listed(f"{name}({a},{b})" for name, (a, b) in zip(ascii_uppercase, points, strict=False))


def _for_centres(order: Order) -> str | None:
    """Some point changes its cluster after the first move, and none after the second."""
    points, count = _points(order, order.size), order.settings.n_clusters
    starts = sorted(order.dice.some_of(range(order.size), count))
    X = np.array(points, dtype=float)
    centres, seen = X[starts], []
    for iteration in range(3):
        apart = (np.abs(X[:, None] - centres) ** (1 if order.settings.metric == "manhattan" else 2)).sum(axis=2)
        if any(map(is_tied, apart.tolist())) != (order.ties and not iteration):
            return None
        seen.append(apart.argmin(axis=1).tolist())
        if len(set(seen[-1])) < len(starts):
            return None
        centres = np.array([X[np.equal(seen[-1], k)].mean(axis=0) for k in range(len(starts))])
    if seen[0] == seen[1] or seen[1] != seen[2]:
        return None
    return f"{named_points(points)}\ncentres = {listed(ascii_uppercase[start] for start in starts)}"


def _for_merging(order: Order) -> str | None:
    points = _points(order, order.size, 0, 12)
    apart = sorted(dist(*pair) for pair in combinations(points, 2))
    is_clear = not any(is_tied(apart, kept=kept) for kept in range(2, order.size + 2))
    return named_points(points) if order.suits(apart) and is_clear else None


def _matrix(order: Order) -> str:
    """No distance is more than twice another, so the triangle inequality holds."""
    pairs = order.size * (order.size - 1) // 2
    least = order.dice.whole(pairs + 2, 2 * pairs + 2)
    apart = order.dice.some_of(range(least, 2 * least + 1), pairs)
    if order.ties:
        apart[apart.index(max(apart))] = min(apart)
    names = ascii_uppercase[: order.size]
    rows = (" ".join([name, *(str(apart.pop()) for _j in range(i)), "0"]) for i, name in enumerate(names))
    return "\n".join([" ".join(names), *rows])


def _for_neighbours(order: Order, targets: list[str] | list[int]) -> str | None:
    case, *points = _points(order, order.size + 1, 0, 12)
    apart, k = [dist(case, point) for point in points], order.settings.n_neighbors
    nearest = sorted(range(order.size), key=apart.__getitem__)[:k]
    if is_tied(apart) and k > 1:
        return None
    votes = [-count for count in Counter(targets[i] for i in nearest).values()]
    is_dull = (k > 2 and len(votes) == 1) or (isinstance(targets[0], str) and is_tied(votes))
    if is_dull or not order.suits(apart, kept=k):
        return None
    rows = [(*point, target) for point, target in zip(points, targets, strict=True)]
    return typed(["x1", "x2", "y"], rows, new=list(case))


def _voters(order: Order) -> str | None:
    return _for_neighbours(order, ["AB"[i >= order.size // 2] for i in range(order.size)])


def _amounts(order: Order) -> str | None:
    return _for_neighbours(order, order.dice.some_of(range(1, 31), order.size))


def _bells(order: Order) -> str | None:
    """Each mean is whole, and the new case is within two deviations of it, so no density rounds to nothing."""
    dice, counts = order.dice, (order.size // 2, order.size - order.size // 2)
    case = [dice.whole(4, 9), dice.whole(4, 9)]
    rows: list[tuple[int, int, str]] = []
    for name, count in zip("AB", counts, strict=True):
        columns: list[list[int]] = []
        while len(columns) < len(case):
            at = case[len(columns)]
            values = [at + dice.whole(-3, 4) for _row in range(count)]
            mean = sum(values) / count
            if mean.is_integer() and (at - mean) ** 2 < 4 * sum((x - mean) ** 2 for x in values) / count:
                columns.append(values)
        rows += [(a, b, name) for a, b in zip(*columns, strict=True)]
        if order.ties:  # only a mirror image ties
            rows += [(2 * case[0] - a, 2 * case[1] - b, "B") for a, b, _name in rows]
            break
    return typed(["x1", "x2", "y"], rows, new=case)


def _parted(order: Order) -> list[tuple[int, int, int]] | None:
    """Two classes with a gap between them."""
    dice, points = order.dice, _points(order, order.size, 0, 5)
    a, b = dice.one_of((-2, -1, 1, 2)), dice.whole(1, 2)
    points.sort(key=lambda point: -a * point[0] - b * point[1])
    count = dice.whole(1, order.size - 1)
    (x1, x2), (z1, z2) = points[count - 1 : count + 1]
    if a * (x1 - z1) + b * (x2 - z2) < 2:
        return None
    return [(*point, 1 if i < count else -1) for i, point in enumerate(points)]


def _for_margin(order: Order) -> str | None:
    rows = _parted(order)
    return typed(["x1", "x2", "y"], rows) if rows else None


def _for_pairs(order: Order) -> str | None:
    """The first pair has a point of each class, since from α = 0 no other can move."""
    if (rows := _parted(order)) is None:
        return None
    second = order.dice.one_of((1, order.size))
    return typed(["x1", "x2", "y"], rows, pairs=f"(1,{order.size}), ({second},2)")


def _assignments(working: Working) -> list[Blank]:
    problem, blanks = working.run.problem, []
    for row, contest in zip(problem.rows.tolist(), next(iter(working.contests.values()), []), strict=False):
        centres = [_("centre {k}", k=rival.name) for rival in contest.rivals]
        prompt = _("Which centre does point {name} join first?", name=problem.row_name(row))
        blanks += choice(prompt, centres, _("centre {k}", k=contest.winners[0].name))
    return blanks


def _heights(working: Working) -> list[Blank]:
    won = enumerate((contests[0].winners[0].entry for contests in working.contests.values()), 1)
    return [blank for n, entry in won for blank in blanks_for(working, entry, _("Height of merge {n}", n=n))]


def _nearest_row(working: Working) -> list[Blank]:
    contest, problem = contest_at(working, 0), working.run.problem
    names = [problem.row_name(row) for row in problem.rows.tolist()]
    return choice(_("Which row is nearest to the new case?"), names, contest.winners[0].name) if contest else []


def _neighbours(working: Working) -> list[Blank]:
    contest, blanks = contest_at(working, 0), []
    for n, one in enumerate(contest.winners if contest else (), 1):
        blanks += blanks_for(working, one.entry, _("Distance to neighbour {n}, nearest first", n=n))
    return blanks


def _voted(working: Working) -> str | None:
    contest = contest_at(working, LAST)
    return contest.winners[0].name if contest else None


_MERGING = Recipe(
    wording=N_("Cluster the points from the bottom up: merge the two nearest clusters until one is left."),
    draw=_for_merging,
    sizes=range(4, 8),
    size=5,
    kinds=(
        usual(winner("first-pair", N_("Which two points merge first?"))),
        usual(Kind("heights", N_("The height of each merge"), _heights)),
    ),
    fixed=("n_clusters", "ties"),
    decides=True,
)
_NEIGHBOUR_KINDS = (
    numbers("distances", N_("The distance to each row"), "d = ", each=OWN_LABEL),
    usual(Kind("nearest", N_("Which row is nearest to the new case?"), _nearest_row)),
    usual(Kind("neighbours", N_("The distances to the k neighbours"), _neighbours)),
)
_KNN = Recipe(
    wording=N_("Classify the new case by its k nearest neighbours in the table."),
    draw=_voters,
    sizes=range(5, 13),
    size=7,
    kinds=(*_NEIGHBOUR_KINDS, usual(predicted(_voted))),
    states=("n_neighbors",),
    decides=True,
)
_WEIGHTS = numbers("weights", N_("Weight w"), r"w = \sum", ANSWER)

RECIPES = {
    "kmeans": Recipe(
        wording=N_("Cluster the points with k-means, from the starting centres that are given."),
        draw=_for_centres,
        sizes=range(5, 11),
        size=6,
        kinds=(
            Kind("assignment", N_("The centre that each point joins first"), _assignments),
            usual(
                numbers("first-centres", N_("The centres after one move"), _CENTRE, 0, N_("Centre {n} after one move"))
            ),
            usual(numbers("last-centres", N_("The centres at the end"), _CENTRE, LAST, N_("Centre {n} at the end"))),
            usual(numbers("inertia", N_("Inertia J at the end"), "J = ", ANSWER)),
        ),
        fixed=("init", "random_state", "stop", "max_iter", "tol"),
        states_start=True,
        decides=True,
    ),
    "linkage": _MERGING,
    "linkage-matrix": replace(_MERGING, draw=_matrix),
    "knn": _KNN,
    "knn-regression": replace(
        _KNN,
        wording=N_("Predict the new case from its k nearest neighbours in the table."),
        draw=_amounts,
        kinds=(*_NEIGHBOUR_KINDS, usual(numbers("prediction", N_("Prediction for the new case"), "", ANSWER))),
    ),
    "gaussian-bayes": replace(
        BAYES,
        wording=N_("Train a Gaussian naive Bayes classifier on the table, and use it to classify the new case."),
        draw=_bells,
        sizes=range(6, 11),
        size=6,
        kinds=(
            numbers("means", N_("The first column's mean in each class"), r"\mu = ", each=OWN_LABEL),
            usual(numbers("variances", N_("The first column's variance in each class"), "s^2 = ", each=OWN_LABEL)),
            *BAYES.kinds,
        ),
        fixed=("few_values", "alpha", "smooth_prior"),
    ),
    "svm-dual": Recipe(
        wording=N_("Find the support vector machine for these points by solving its dual problem."),
        draw=_for_margin,
        sizes=range(3, 6),
        size=3,
        kinds=(
            usual(_WEIGHTS),
            usual(numbers("intercept", N_("Intercept b"), "b = ¦b$", ANSWER)),
            usual(numbers("margin", N_("Width of the margin"), "2 / ", ANSWER)),
        ),
        fixed=("kernel", "degree", "coef0", "gamma"),
    ),
    "smo": Recipe(
        wording=N_("Take steps of SMO on these points, with the pairs that are given."),
        draw=_for_pairs,
        sizes=range(3, 7),
        size=4,
        kinds=(
            usual(numbers("curvature", N_("Curvature η in step 1"), r"\eta = ")),
            usual(numbers("first-alphas", N_("The pair's α after step 1"), _NEW_ALPHA, each=OWN_LABEL)),
            usual(numbers("first-intercept", N_("Intercept b after step 1"), r"b^{\text{new}}")),
            usual(numbers("second-alphas", N_("The pair's α after step 2"), _NEW_ALPHA, 1, OWN_LABEL)),
            _WEIGHTS,
        ),
        settings={"max_iter": 2},
        fixed=("max_iter", "tol", "b"),
        states=("pairs", "alpha", "b"),
    ),
}
