"""The splits of the root, with one column in view."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.trees import DecisionTreeClassifier
from byhand.engine.trees.subsets import MOST_LEVELS
from byhand.engine.trees.tree import Tree
from byhand.figures import Axis
from byhand.figures.trees import Names
from byhand.i18n import N_, _
from byhand.i18n.numbers import DIGITS
from byhand.lab import Problem, Settings
from byhand.lab.controls import format_number
from byhand.lazy import lazy

from ..common.cart import Cuts, cuts_at, table
from ..common.groups import Group
from ..common.parting import Parting
from ..common.sums import Measure


@dataclass(frozen=True, eq=False)
class Search:
    problem: Problem
    names: Names
    criterion: str
    stump: Tree
    every: list[Cuts]
    own: Cuts

    @classmethod
    def of(cls, problem: Problem, settings: Settings) -> "Search":
        def stump() -> tuple[DecisionTreeClassifier, list[Cuts]]:
            model = DecisionTreeClassifier(settings.criterion, max_depth=1).fit(table(problem), problem.y)
            return model, cuts_at(model, problem.X, 0)

        model, every = problem.cached(("split", settings.criterion), stump)
        own = next((cuts for cuts in every if problem.features[cuts.column] == settings.column), None)
        if own is None:
            template = N_("“{column}” has the same value in every row, so it cannot split them. Choose another column.")
            raise InputError(template, column=settings.column)
        return cls(problem, Names.of(problem, model.classes_), settings.criterion, model.tree_, every, own)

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

    def control_of(self, cuts: Cuts) -> str:
        """The control that picks among a column's splits."""
        return "subset" if cuts.found.subsets else "threshold"

    def value_of(self, cuts: Cuts, i: int) -> float:
        """That control's value for split i."""
        if cuts.found.subsets:
            return i + 1
        threshold = cuts.found.thresholds[i]
        values = self.problem.X[:, cuts.column]
        if not np.isfinite(threshold):
            return float(np.nanmax(values))
        # As short as the picture writes it, if that is still well inside the gap that the threshold lies in.
        room = np.nanmin(np.abs(values - threshold)) / 4
        shortened = (float(f"{threshold:.{digits}g}") for digits in range(DIGITS, 18))
        return next(short for short in shortened if abs(short - threshold) <= room)

    def picking(self, cuts: Cuts, i: int) -> dict[str, str]:
        """The settings that put split i of a column on show."""
        value = format_number(self.value_of(cuts, i))
        return {"column": self.problem.features[cuts.column], self.control_of(cuts): value}

    def parting(self, i: int) -> Parting:
        return Parting.in_two(Group.all_of(self.problem.cells), Measure(self.criterion), self.names, self.own.left(i))

    def question(self, i: int) -> str:
        return self.names.condition(self.own.left(i))
