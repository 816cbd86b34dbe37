"""The splits of the root, with one column in view."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.subsets import MOST_LEVELS
from byhand.engine.trees.tree import Tree
from byhand.figures import Axis
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Problem
from byhand.lab.controls import format_number
from byhand.lazy import lazy

from ..cart import Cuts


@dataclass(frozen=True, eq=False)
class Search:
    problem: Problem
    names: Names
    criterion: str
    stump: Tree
    every: list[Cuts]
    own: Cuts

    @property
    def x(self) -> Floats:
        return self.problem.X[:, self.own.column]

    @property
    def is_text(self) -> bool:
        return self.problem.levels[self.own.column] is not None

    @property
    def lists_every_subset(self) -> bool:
        return len(np.unique(self.x)) <= MOST_LEVELS

    @property
    def before(self) -> float:
        return float(self.stump.impurity[0])

    @lazy
    def winner(self) -> Cuts:
        """The column with the best split of all."""
        return next((cuts for cuts in self.every if cuts.column == self.stump.feature[0]), self.own)

    @lazy
    def unweighted_gain(self) -> Floats:
        """What the gain would be if both children counted the same."""
        return np.asarray(self.before - self.own.children.impurity.mean(axis=1))

    @lazy
    def axis(self) -> Axis:
        if self.is_text:
            return Axis(_("subset"), (0.4, len(self.own) + 0.6), whole=True)
        return Axis.over(self.problem.features[self.own.column], self.x, pad=0.1)

    @lazy
    def places(self) -> Floats:
        """Where each split stands on `axis`. The one that parts off the blanks comes after the last value."""
        if self.is_text:
            return np.arange(1.0, len(self.own) + 1)
        return self.own.found.thresholds.clip(max=self.problem.bounds[self.own.column, 1])

    def picking(self, cuts: Cuts, i: int) -> dict[str, str]:
        """The settings that put split i of a column on show."""
        at = min(cuts.found.thresholds[i], self.problem.bounds[cuts.column, 1])
        place = {"subset": str(i + 1)} if cuts.found.subsets else {"threshold": format_number(at)}
        return {"column": self.problem.features[cuts.column], **place}

    def question(self, i: int) -> str:
        return self.names.condition(self.own.left(i))
