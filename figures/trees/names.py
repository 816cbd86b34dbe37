"""A tree's tests and answers in the user's own words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.rules import Condition, condition_of, conditions
from byhand.engine.trees.tree import Tree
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

    def test(self, condition: Condition) -> str:
        """The condition without its column: "≤ 2.45", or "clear, faint"."""
        j, low, high = condition.feature, condition.low, condition.high
        if condition.levels is not None:
            names = [(self.levels[j] or ())[level] for level in condition.levels[:_MOST_LEVELS]]
            text = _("{items}", items=names + ["…"] * (len(condition.levels) > _MOST_LEVELS))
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
        return _("{test} or blank", test=text) if condition.missing and self._has_gaps[j] else text

    def condition(self, condition: Condition) -> str:
        test = self.test(condition)
        is_bound = condition.levels is None and test[0] in "≤>∈"
        return f"{self.features[condition.feature]} {'' if is_bound else '= '}{test}"

    def question(self, tree: Tree, node: int) -> str:
        """What sends a row down a node's first branch."""
        return self.condition(condition_of(tree, tree.child[node]))

    def where(self, tree: Tree, node: int, most: int | None = None) -> str:
        """The rows that reach a node. With `most`, only that many conditions are spelt out."""
        met = conditions(tree, node)
        if most is not None and len(met) > most:
            met.sort(key=lambda condition: condition.feature == tree.feature[tree.parent[node]])
            return " ∧ ".join(["…", *map(self.condition, met[-most:])])
        return " ∧ ".join(map(self.condition, met)) or _("all rows")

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

    @lazy
    def _has_gaps(self) -> Bools:
        return np.asarray(np.isnan(self.X).any(axis=0))
