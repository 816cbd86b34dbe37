"""ID3 and C4.5 (Li Hang, algorithms 5.2 and 5.3). They differ in the score that chooses a node's column."""

from collections.abc import Iterator
from itertools import count
from typing import ClassVar

import numpy as np

from ...lazy import lazy
from ..arrays import Bools, Floats, Ints
from ..records import Record
from .branching import Branching
from .gains import TIE, Gains


class Contest(Record):
    """How the columns fared at the nodes of one depth. The arrays are (nodes, columns)."""

    gains: Gains
    eligible: Bools
    is_best: Bools


class NodeStep(Record):
    """`node` of `tree_` is split on the first of the columns that tie for `best`."""

    node: int
    contest: Contest
    place: int  # of the node in the contest

    symbols: ClassVar = {"node": "node", "A": "column", "g(D, A)": "gains.gain", "g_R(D, A)": "gains.ratio"}

    @lazy
    def gains(self) -> Gains:
        return self.contest.gains.at(self.place)

    @property
    def eligible(self) -> Bools:
        """The columns that were in the running."""
        eligible: Bools = self.contest.eligible[self.place]
        return eligible

    @property
    def best(self) -> Ints:
        return np.flatnonzero(self.contest.is_best[self.place])

    @property
    def column(self) -> int:
        return int(self.best[0])


def multiway_steps(
    tree: Branching, max_depth: int | None, epsilon: float, by_ratio: bool, above_average: bool
) -> Iterator[NodeStep]:
    """ID3, or `by_ratio` C4.5 (Li Hang, algorithms 5.2 and 5.3).

    The nodes of one depth are taken together, so `g` and `score` have a row for each node, with every A in it.
    """
    for depth in count():  # each split parts a node's rows, so the rows run out
        nodes = tree.impure()
        if len(nodes) == 0 or depth == max_depth:
            break
        gains = tree.gains()
        g = gains.gain  # g(D, A) = H(D) − H(D | A)
        score = gains.ratio if by_ratio else g  # C4.5 divides g by H_A(D)
        eligible = gains.usable  # the columns that can part the node's rows
        if above_average:
            eligible = eligible & at_least(g, gains.average_gain)
        best_score = greatest(score, among=eligible)
        is_best = eligible & at_least(score, best_score)
        A_g = first(is_best)  # a tie goes to the first column
        worth = best_score >= epsilon - TIE  # or equal but for rounding
        tree.split(nodes, gains, A_g, worth)
        contest = Contest(gains, eligible, is_best)
        for i in np.flatnonzero(worth).tolist():
            yield NodeStep(int(nodes[i]), contest, i)


def at_least(score: Floats, bar: Floats) -> Bools:
    """Whether each score reaches its node's bar, but for rounding."""
    return score >= bar[:, None] - TIE


def greatest(score: Floats, among: Bools) -> Floats:
    """At each node, and −∞ where there is none to choose among."""
    top: Floats = np.where(among, score, -np.inf).max(axis=1)
    return top


def first(chosen: Bools) -> Ints:
    """Each node's first chosen column."""
    column: Ints = chosen.argmax(axis=1)
    return column
