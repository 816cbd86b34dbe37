"""A kd-tree for the lab's settings, one search of it, and the script for both."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.neighbors.kd_tree import Check, Measure, Move, Node, kd_search_steps, kd_tree_steps
from byhand.engine.neighbors.models import METRICS
from byhand.i18n import N_
from byhand.lab import Choice, Count, Problem, Settings
from byhand.lab.script import joined, literal
from byhand.lazy import lazy

Tree = dict[int, Node]  # by place, in the order in which it is built

NEAREST = Count("nearest", N_("k, the neighbours to find"), 1, 1, 10)
AXIS = Choice(
    "axis",
    N_("Column to cut"),
    "turn",
    {"turn": N_("Each in turn"), "variance": N_("The one with the largest variance")},
    advanced=True,
)
MEDIAN = Choice(
    "median",
    N_("Of two middle points, keep"),
    "upper",
    {"upper": N_("The upper"), "lower": N_("The lower")},
    advanced=True,
)
_ROWS_TRIED = 9


@dataclass(frozen=True, eq=False)
class Search:
    """`done` counts the moves that have been made."""

    tree: Tree
    at: Floats  # in the user's units
    k: int
    metric: str
    moves: list[Move]

    def measures(self, done: int | None = None) -> list[Measure]:
        return [move for move in self.moves[:done] if isinstance(move, Measure)]

    def skipped(self, done: int | None = None) -> list[int]:
        """The roots of the branches that are never entered."""
        return [move.far for move in self.moves[:done] if isinstance(move, Check) and not move.crosses]

    @lazy
    def found(self) -> list[int]:
        """The rows, nearest first."""
        return [self.tree[place].row for place in self.measures()[-1].best]

    @property
    def crossing(self) -> int | None:
        """The first move that looks across a cut and finds one of the nearest there, counted from 1."""
        best = self.measures()[-1].best
        for done, move in enumerate(self.moves, 1):
            if isinstance(move, Check) and move.crosses and any(is_under(place, move.far) for place in best):
                return done
        return None


def is_under(place: int, root: int) -> bool:
    """Or is that root itself."""
    return place >> max(place.bit_length() - root.bit_length(), 0) == root


def tree_of(problem: Problem, settings: Settings) -> Tree:
    def build() -> Tree:
        nodes = kd_tree_steps(problem.Z, by_variance=settings.axis == "variance", lower=settings.median == "lower")
        return {node.place: node for node in nodes}

    return problem.cached(("kd-tree", settings.axis, settings.median), build)


def searched(problem: Problem, settings: Settings, at: Floats) -> Search:
    tree, k = tree_of(problem, settings), min(settings.nearest, len(problem.Z))
    moves = kd_search_steps(problem.Z, tree, problem.scaler.apply(at), k, METRICS[settings.metric])
    return Search(tree, at, k, settings.metric, list(moves))


def telling_place(problem: Problem, settings: Settings) -> Floats:
    """Between two rows, and if possible where the nearest point lies across a cut. Only the data decides it."""
    usual = Settings(settings, nearest=1, metric="euclidean")
    decimals = 2 - np.floor(np.log10(np.ptp(problem.X, axis=0) + 1e-300)).clip(-12, None).astype(int)
    pairs = combinations(problem.X[:: max(len(problem.X) // _ROWS_TRIED, 1)][:_ROWS_TRIED], 2)
    halfway = [(one / 2 + other / 2).tolist() for one, other in pairs]
    places = [np.array([*map(round, place, decimals.tolist())]) for place in halfway]
    searches = [searched(problem, usual, place) for place in places]
    return max(searches, key=_clearness).at


def _clearness(search: Search) -> tuple[bool, bool, int]:
    """The cut is well inside the ball and off the probe, a branch is skipped before it, and few points are measured."""
    move = search.moves[search.crossing - 1] if search.crossing else None
    is_clear = isinstance(move, Check) and move.r / 4 < move.gap < 3 * move.r / 4
    return is_clear, bool(search.skipped(search.crossing)), -len(search.measures())


def script(problem: Problem, settings: Settings, at: Floats | None) -> str:
    rules = f"by_variance={settings.axis == 'variance'}, lower={settings.median == 'lower'}"
    building = f"""
        from byhand.engine.neighbors import kd_tree  # scikit-learn's KDTree keeps its rows in the leaves

        tree = {{node.place: node for node in kd_tree.kd_tree_steps(X, {rules})}}
        result = {{"row at each node": {{place: node.row for place, node in tree.items()}}}}  # 2i, 2i + 1 are under i
    """
    if at is None:
        return joined(building, "print(result)")
    probe, k = f"np.array({literal(at)})", min(settings.nearest, len(problem.Z))
    searching = f"""
        q = {f"({probe} - mean) / sd" if problem.scaled else probe}
        moves = kd_tree.kd_search_steps(X, tree, q, k={k}, p={literal(METRICS[settings.metric])})
        measured = [move for move in moves if isinstance(move, kd_tree.Measure)]
        result["rows measured"] = [tree[move.node].row for move in measured]
        result["nearest rows"] = [tree[place].row for place in measured[-1].best]
        result["distance"] = measured[-1].r
        print(result)
    """
    return joined(building, searching)
