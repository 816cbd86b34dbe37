"""A tree's tests and answers in the user's own words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.rules import Condition, condition_of, conditions
from byhand.engine.trees.tree import Tree, branch
from byhand.i18n import _, fmt
from byhand.i18n.numbers import DIGITS, rounded
from byhand.lab.problem import Problem
from byhand.lazy import lazy

MOST_COUNTS = 5  # classes whose counts are all shown
_MOST_LEVELS = 4
_SHORT = 6  # digits


@dataclass(frozen=True, eq=False)
class Names:
    features: Sequence[str]
    levels: Sequence[Sequence[str] | None]
    classes: dict[int, str]  # index in the problem to name, in the tree's order; empty for a tree of numbers
    X: Floats

    @classmethod
    def of(cls, problem: Problem, classes: ArrayLike = ()) -> Self:
        """For a tree fitted on `Coded(problem.X, problem.levels)`. Pass a classifier's `classes_`."""
        named = {k: problem.classes[k] for k in np.asarray(classes).tolist()}
        return cls(problem.features, problem.levels, named, problem.X)

    def threshold(self, column: int, value: float) -> str:
        """The threshold in full if it is short, as 2008.5 is. Otherwise, enough digits to part the rows as it does."""
        x, is_short = self.X[:, column], math.isclose(float(rounded(value, _SHORT)[0]), value, rel_tol=1e-13)
        below, tried = np.count_nonzero(x <= value), range(_SHORT if is_short else DIGITS, 17)
        return fmt(value, next((d for d in tried if np.count_nonzero(x <= float(rounded(value, d)[0])) == below), 17))

    def cell(self, column: int, x: float) -> str:
        levels = self.levels[column]
        return _("blank") if np.isnan(x) else fmt(x) if levels is None else levels[int(x)]

    def leading_to(self, tree: Tree, node: int) -> Condition:
        """The test on the branch above a node. It takes blanks only if a row with one comes down that branch."""
        return self._as_met(tree, node, condition_of(tree, node))

    def level_names(self, condition: Condition) -> list[str]:
        return [(self.levels[condition.feature] or ())[level] for level in condition.levels or ()]

    def takes_blanks(self, condition: Condition) -> bool:
        return bool(condition.missing and self._has_gaps[condition.feature])

    def test(self, condition: Condition, *, whole: bool = False) -> str:
        """The condition without its column: "≤ 2.45", or "clear, faint". Unless `whole`, it lists a few levels."""
        j, low, high = condition.feature, condition.low, condition.high
        if condition.levels is not None:
            names = self.level_names(condition)
            if not whole and len(names) > _MOST_LEVELS + 1:
                names[_MOST_LEVELS:] = [_("{n} more", n=len(names) - _MOST_LEVELS)]
            text = _("{items}", items=names)
        elif low >= high:
            text = ""
        elif np.isfinite(low) and np.isfinite(high):
            text = f"∈ ({self.threshold(j, low)}, {self.threshold(j, high)}]"
        elif np.isfinite(low):
            text = f"> {self.threshold(j, low)}"
        else:
            text = f"≤ {self.threshold(j, high)}" if np.isfinite(high) else _("not blank")
        if not text:
            return _("blank")
        return _("{test} or blank", test=text) if self.takes_blanks(condition) else text

    def condition(self, condition: Condition, *, whole: bool = False) -> str:
        test = self.test(condition, whole=whole)
        is_bound = condition.levels is None and test[0] in "≤>∈"
        return f"{self.features[condition.feature]} {'' if is_bound else '= '}{test}"

    def question(self, tree: Tree, node: int) -> str:
        """What sends a row down a node's first branch."""
        return self.condition(self.leading_to(tree, tree.child[node]))

    def where(self, tree: Tree, node: int, most: int | None = None, *, whole: bool = False) -> str:
        """The rows that reach a node. With `most`, only that many conditions are spelt out."""
        met = [self._as_met(tree, node, condition) for condition in conditions(tree, node)]
        if most is not None and len(met) > most:
            met.sort(key=lambda condition: condition.feature == tree.feature[tree.parent[node]])
            return " ∧ ".join(["…", *map(self.condition, met[-most:])])
        return " ∧ ".join(self.condition(condition, whole=whole) for condition in met) or _("all rows")

    def answer(self, tree: Tree, node: int) -> str:
        value = tree.value[node]
        return list(self.classes.values())[value.argmax()] if self.classes else fmt(value[0])

    def size(self, tree: Tree, node: int) -> str:
        return self.counts(tree.totals[node]) if self.classes else f"n = {tree.n_rows[node]}"

    @staticmethod
    def counts(totals: Floats) -> str:
        """Class counts, or for many classes, those of the commonest one and of all."""
        if len(totals) > MOST_COUNTS:
            return f"{fmt(totals.max(), 3)} / {fmt(totals.sum(), 3)}"
        return " | ".join(fmt(count, 3) for count in totals.tolist())

    def _as_met(self, tree: Tree, node: int, condition: Condition) -> Condition:
        """Without its blanks, unless a row with one gets past the last test of its column on the way to `node`."""
        if not self.takes_blanks(condition):
            return condition
        path, rows = tree.path(node), self.X[np.isnan(self.X[:, condition.feature])]
        while tree.feature[path[-2]] != condition.feature:
            path.pop()
        for above, below in pairwise(path):
            at = np.full(len(rows), above)
            taken = branch(rows[:, tree.feature[above]], at, tree.threshold, tree.missing, tree.routes)
            rows = rows[taken == below - tree.child[above]]
        return replace(condition, missing=bool(len(rows)))

    @lazy
    def _has_gaps(self) -> Bools:
        return np.asarray(np.isnan(self.X).any(axis=0))
