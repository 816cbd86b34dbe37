"""Sets of rows that a tree's working adds up over: its nodes, and the two sides of every split that it tried."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.trees.candidates import Candidates
from byhand.engine.trees.rules import Condition
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Problem
from byhand.lab.arithmetic import Expr
from byhand.lab.brevity import Term, folded_sum, long_sum
from byhand.lab.worked import Mark

EXERCISE_ROWS = 30  # a table of no more rows has every term and every split written out
_MOST_LISTED = 130  # splits of one node, in an exercise
_BEST_LISTED = 6  # and in a larger table
_TIE = 1e-9  # of the best gain


@dataclass(frozen=True, eq=False)
class Part:
    """Some training rows. `node` is the tree's node that holds just these, if there is one."""

    problem: Problem
    rows: Ints
    where: str
    node: int | None = None

    @classmethod
    def at(cls, problem: Problem, tree: Tree, node: int, among: Ints) -> "Part":
        """Of the rows that the tree was grown on."""
        return cls(problem, among[tree.rows_at(problem.X[among], node)], Names.of(problem).where(tree, node), node)

    @property
    def marks(self) -> list[Mark]:
        nodes = [] if self.node is None else [f"node {self.node}"]
        return [*self.problem.rows[self.rows].tolist(), *nodes]

    @property
    def count(self) -> Expr:
        return self.problem.cells.count(self.rows, lambda: _("Rows ({where})", where=self.where))

    def only(self, wanted: Bools) -> "Part":
        """`wanted` has an entry for every training row."""
        return Part(self.problem, self.rows[wanted[self.rows]], self.where, self.node)

    def sum(self, values: Floats, term: Term) -> Expr:
        """`values` has an entry for every training row, and `term` writes that of row i."""
        own, marks = values[self.rows], self.problem.rows[self.rows]
        if len(self.problem.y) <= EXERCISE_ROWS or not len(own):
            return long_sum(own, lambda place: term(int(self.rows[place])), marks=marks)
        fold = folded_sum(own, lambda place: term(int(self.rows[place])), "", marks=marks)
        # Sized as a sum over the table, so that a solution does not unfold it and bring in rows that were not chosen.
        return replace(fold, size=len(self.problem.y))


def every_row(problem: Problem) -> Part:
    return Part(problem, np.arange(len(problem.y)), _("all rows"))


@dataclass(frozen=True, eq=False)
class Cut:
    test: str  # what sends a row to the left
    left: Part
    right: Part
    gain: float
    column: int
    threshold: float  # NaN for a set of levels
    is_taken: bool = False


@dataclass(frozen=True, eq=False)
class Search:
    """The splits of one node, by column and then by threshold."""

    cuts: list[Cut]
    tried: int

    @classmethod
    def of(cls, tree: Tree, part: Part, found: Mapping[int, Candidates]) -> "Search":
        """`found` has the candidates of each column at the node that is `part`."""
        places = [(j, c) for j, candidates in found.items() for c in range(len(candidates.gain))]
        gains = np.concatenate([candidates.gain for candidates in found.values()])
        most = _MOST_LISTED if len(part.problem.y) <= EXERCISE_ROWS else _BEST_LISTED
        best = np.sort(np.argsort(-gains, kind="stable")[:most]).tolist()
        listed = [(j, _candidate(part, j, found[j], c)) for j, c in (places[place] for place in best)]
        assert part.node is not None
        if tree.is_leaf[part.node]:
            return cls([cut for _j, cut in listed], len(places))
        taken, column = taken_cut(tree, part), tree.feature[part.node]
        cuts = [taken if j == column and _parts_alike(cut, taken) else cut for j, cut in listed]
        return cls(cuts if taken in cuts else [taken, *cuts[:-1]], len(places))

    @property
    def ties(self) -> list[str]:
        """A sentence on the splits that are as good as the one taken, if there are any."""
        least = max((cut.gain * (1 - _TIE) for cut in self.cuts if cut.is_taken), default=0)
        tied = [cut.test for cut in self.cuts if not cut.is_taken and cut.gain >= least > 0]
        return [_("Equally good: {tests}.", tests=tied)] if tied else []

    @property
    def omissions(self) -> list[str]:
        if len(self.cuts) == self.tried:
            return []
        return [_("Of the {n} splits that were tried, the best {k} are listed.", n=self.tried, k=len(self.cuts))]


def taken_cut(tree: Tree, part: Part) -> Cut:
    assert part.node is not None
    left, right = (Part.at(part.problem, tree, child, part.rows) for child in tree.children(part.node).tolist())
    test = Names.of(part.problem).question(tree, part.node)
    column = int(tree.feature[part.node])
    threshold = np.nan if part.problem.levels[column] else float(tree.threshold[part.node])
    return Cut(test, left, right, float(tree.gain[part.node]), column, threshold, is_taken=True)


def _candidate(part: Part, j: int, found: Candidates, c: int) -> Cut:
    problem, x = part.problem, part.problem.X[part.rows, j]
    takes_gaps = bool(found.missing_left[c]) and bool(np.isnan(x).any())
    if found.subsets:
        condition = Condition(j, levels=found.subsets[c], missing=takes_gaps)
        goes_left = np.isin(x, found.subsets[c])
    else:
        condition = Condition(j, high=float(found.thresholds[c]), missing=takes_gaps)
        goes_left = x <= found.thresholds[c]
    goes_left |= np.isnan(x) & takes_gaps
    test = Names.of(problem).condition(condition)
    left = Part(problem, part.rows[goes_left], _("left of {test}", test=test))
    right = Part(problem, part.rows[~goes_left], _("right of {test}", test=test))
    return Cut(test, left, right, float(found.gain[c]), j, np.nan if found.subsets else float(found.thresholds[c]))


def _parts_alike(one: Cut, other: Cut) -> bool:
    """A set of levels may be named by either side."""
    return any(np.array_equal(one.left.rows, side.rows) for side in (other.left, other.right))
