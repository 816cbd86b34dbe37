"""Points with whole coordinates, for DBSCAN and for a kd-tree."""

from collections.abc import Callable

import numpy as np

from byhand.engine.clustering import DBSCAN
from byhand.engine.neighbors.kd_tree import ROOT, kd_search_steps, kd_tree_steps
from byhand.engine.neighbors.models import METRICS
from byhand.engine.neighbors.search import length
from byhand.i18n import N_, _
from byhand.pages.bayes_knn.knn import kdtable
from byhand.pages.bayes_knn.knn.kd.run import Search, searched
from byhand.pages.clustering.dbscan.run import chosen_run

from ..kinds import ANSWER, OWN_LABEL, Blank, Kind, blanks_for, choice, numbers, usual
from ..working import Working
from .points import named_points
from .recipe import Order, Recipe, is_tied, listed

_SIDE = 13  # of the square that a kd-tree's points lie in
_RADII = {"euclidean": (1.5, 2.5), "manhattan": (2, 3)}  # no root of a whole number is near the Euclidean ones
_CLUSTERS = N_("The number of clusters")
_MEASURED = N_("The number of points that the search measures")


def _for_density(order: Order) -> str | None:
    """There is noise, a border point if MinPts allows one, and a second cluster if there is room for it."""
    dice, settings = order.dice, order.settings
    eps, least = dice.one_of(_RADII[settings.metric]), settings.min_samples
    side = round(eps * order.size**0.5) + 1
    points = [(1 + place // side, 1 + place % side) for place in dice.some_of(range(side**2), order.size)]
    model = DBSCAN(eps, min_samples=least, metric=settings.metric).fit(points)
    has_border = np.sum(model.labels_ >= 0) > len(model.core_sample_indices_)
    has_enough = model.labels_.max() >= (order.size > 2 * least)
    if not has_enough or (least > 1 and model.labels_.min() >= 0) or (least > 2 and not has_border):
        return None
    return f"{named_points(points)}\neps = {eps}"


def _kinds_of_point(working: Working) -> list[Blank]:
    problem = working.run.problem
    run, kinds = chosen_run(problem, working.run.settings), [_("core point"), _("border point"), _("noise point")]
    blanks = []
    for i, kind in enumerate((run.is_border + 2 * run.is_noise).tolist()):
        blanks += choice(_("Which kind of point is {name}?", name=problem.cells.name(i)), kinds, kinds[kind])
    return blanks


def _clusters(working: Working) -> list[Blank]:
    return blanks_for(working, chosen_run(working.run.problem, working.run.settings).count, _(_CLUSTERS))


def _for_kd_tree(order: Order) -> str | None:
    """No median is tied, a nearest point lies across a cut, and for one neighbour some branch is skipped."""
    dice, settings = order.dice, order.settings
    points = list(zip(dice.some_of(range(_SIDE), order.size), dice.some_of(range(_SIDE), order.size), strict=True))
    X, q = np.array(points, dtype=float), np.array([dice.whole(1, _SIDE - 3) + 0.5 for _axis in range(2)])
    nodes = kd_tree_steps(X, by_variance=settings.axis == "variance", lower=settings.median == "lower")
    tree, k, p = {node.place: node for node in nodes}, min(settings.nearest, order.size), METRICS[settings.metric]
    search = Search(tree, q, k, settings.metric, list(kd_search_steps(X, tree, q, k, p)))
    if is_tied(length(X - q, p).tolist(), kept=k) or not search.crossing or (k == 1 and not search.skipped()):
        return None
    return f"{named_points(points)}\nnew = ({listed(q.tolist())})"


def _search(working: Working) -> Search | None:
    problem, settings = working.run.problem, working.run.settings
    at = kdtable.place(problem, settings)
    return None if at is None else searched(problem, settings, at)


def _which_point(kind_id: str, prompt: str, place_in: Callable[[Search], int]) -> Kind:
    def find(working: Working) -> list[Blank]:
        cells, search = working.run.problem.cells, _search(working)
        names = [*map(cells.name, range(len(cells.rows)))]
        return choice(_(prompt), names, names[search.tree[place_in(search)].row]) if search else []

    return usual(Kind(kind_id, prompt, find))


def _measured(working: Working) -> list[Blank]:
    search = _search(working)
    return blanks_for(working, len(search.measures()), _(_MEASURED)) if search else []


RECIPES = {
    "dbscan": Recipe(
        wording=N_("Cluster the points with DBSCAN."),
        draw=_for_density,
        sizes=range(6, 13),
        size=7,
        kinds=(
            usual(numbers("first-size", N_("The size of the first point's neighbourhood"), "|N(x)|")),
            numbers("sizes", N_("The size of each neighbourhood"), "|N(x)|", each=OWN_LABEL),
            usual(Kind("kinds", N_("Whether each point is core, border or noise"), _kinds_of_point)),
            usual(Kind("clusters", _CLUSTERS, _clusters)),
            numbers("noise", N_("The number of noise points"), "n - ", ANSWER),
        ),
        fixed=("eps", "seeds"),
    ),
    "kd-tree": Recipe(
        wording=N_("Build a kd-tree from the points, and search it for the probe's nearest neighbours."),
        draw=_for_kd_tree,
        sizes=range(5, 11),
        size=7,
        kinds=(
            _which_point("root", N_("Which point is the root?"), lambda search: ROOT),
            _which_point("first", N_("Which point is measured first?"), lambda search: search.measures()[0].node),
            _which_point("nearest", N_("Which point is nearest?"), lambda search: search.measures()[-1].best[0]),
            usual(numbers("distance", N_("The distance to the nearest point"), "d = ", ANSWER)),
            usual(Kind("measured", _MEASURED, _measured)),
        ),
    ),
}
