"""ID3, C4.5 and CART behind one face: a tree, and for each split its table of scores and its arithmetic."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from byhand.engine.trees import C45Classifier, DecisionTreeClassifier, ID3Classifier
from byhand.engine.trees.multiway import MultiwayTree
from byhand.engine.trees.quinlan import NodeStep
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import Names
from byhand.i18n import N_, _, fmt
from byhand.lab import Problem, Settings, Sheet, Worked
from byhand.lab.cells import Cells
from byhand.lab.outline import Block
from byhand.lazy import lazy

from ..common import cart_solution, quinlan
from ..common.cart import column_marks, cuts_at, table
from ..common.case import Followed, NewCase
from ..common.nodes import Nodes
from ..common.sums import Measure
from .ballot import Ballot, Bar

TITLES = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}

_RULES = {
    "id3": N_("Highest information gain wins"),
    "c45": N_("Highest gain ratio wins: gain ÷ split information"),
    "cart": N_("Lowest Gini index wins, with two branches"),
}


@dataclass(frozen=True, eq=False)
class Decision:
    """How one node chose its column."""

    sheet: Sheet
    worked: list[Worked]  # the last line is its score
    scores: dict[str, float]  # of the columns in the running; the highest wins
    column: int  # the one that is worked
    ballot: Ballot


@dataclass(frozen=True, eq=False)
class Family:
    problem: Problem
    id: str
    model: MultiwayTree | DecisionTreeClassifier
    steps: list[NodeStep]  # CART has none: its candidates are asked for node by node
    cells: Cells  # the rows that it was grown on
    base: str
    new: NewCase | None

    @classmethod
    def fitted(cls, problem: Problem, settings: Settings, id: str) -> "Family":
        def fit() -> tuple[MultiwayTree | DecisionTreeClassifier, list[NodeStep]]:
            if id == "cart":
                return DecisionTreeClassifier(**parameters).fit(table(problem), problem.y), []
            model = (ID3Classifier if id == "id3" else C45Classifier)(**parameters)
            return model, list(model.steps(table(problem), problem.y))

        parameters = parameters_of(settings, id)
        model, steps = problem.cached((id, *parameters.values()), fit)
        return cls(problem, id, model, steps, problem.cells, settings.base, NewCase.typed(problem, settings.case))

    @property
    def tree(self) -> Tree:
        return self.model.tree_

    @property
    def title(self) -> str:
        return TITLES[self.id]

    @lazy
    def names(self) -> Names:
        return multiway_names(self.problem, self.model)

    @lazy
    def nodes(self) -> Nodes:
        measure = Measure("gini" if self.id == "cart" else "entropy", self.base)
        return Nodes(self.model, self.names, self.cells, measure, f"{self.id} ")

    @lazy
    def case(self) -> Followed:
        return Followed(self.nodes, self.new)

    @property
    def conventions(self) -> list[str]:
        return cart_solution.conventions(self.nodes) if self.id == "cart" else quinlan.conventions(self.nodes)

    def contest(self, node: int) -> list[Block]:
        """Every candidate at a node that is split."""
        if self.id == "cart":
            return cart_solution.contest(self.nodes, node)
        return quinlan.Scoring(self.nodes, self.steps[self.order.index(node)]).blocks()

    @lazy
    def order(self) -> list[int]:
        """The split nodes, level by level."""
        return list(np.flatnonzero(~self.tree.is_leaf).tolist())

    def choice(self, k: int, name: str = "") -> Decision:
        """It works the column of this name if that can split the node, and otherwise the winner."""
        if isinstance(self.model, DecisionTreeClassifier):
            return self._by_gini(self.model, self.order[k], name)
        return self._by_entropy(self.steps[k], name)

    def _by_gini(self, model: DecisionTreeClassifier, node: int, name: str) -> Decision:
        tree, names, every = self.tree, self.names, cuts_at(model, self.cells.X, node)
        remainders = {names.features[c.column]: c.remainder[c.found.best] for c in every}
        tests = [names.test(c.best_left(tree, node)) for c in every]
        rows = [[name, test, _cell(gini)] for (name, gini), test in zip(remainders.items(), tests, strict=True)]
        header = [_("column"), _("goes left"), _("Gini index")]
        rival = next((c for c in every if names.features[c.column] == name and c.column != tree.feature[node]), None)
        parting = cart_solution.best_split(self.nodes, node, rival) if rival else self.nodes.parting(node)
        worked = [*parting.children_lines(), replace(parting.remainder_line(), label=self._label(parting.column))]
        scores = {name: 1 - gini for name, gini in remainders.items()}
        bars = [
            Bar(c.column, name, gini, _("{score}, left: {test}", score=_cell(gini), test=test))
            for c, (name, gini), test in zip(every, remainders.items(), tests, strict=True)
        ]
        sheet = self._sheet(node, header, rows, [c.column for c in every])
        return Decision(sheet, worked, scores, parting.column, self._ballot(node, bars))

    def _by_entropy(self, step: NodeStep, name: str) -> Decision:
        found, names, node = step.gains, self.names, step.node
        columns = np.flatnonzero(found.usable).tolist()
        column = next((j for j in columns if names.features[j] == name), step.column)
        parting = quinlan.Scoring(self.nodes, step).parting(column)
        before = _("Before the split") if parting.known is parting.node else _("Rows with a value")
        worked = [
            replace(parting.before_line(), label=before),
            replace(parting.remainder_line(), label=_("After the split")),
            replace(
                parting.gain_line(), label=self._label(parting.column) if self.id == "id3" else _("Information gain")
            ),
        ]
        if self.id == "id3":
            header, score = [_("column"), _("branches"), _("gain")], found.gain
            rows = [[names.features[c], len(found.branches(c)), self._bits(score[c])] for c in columns]
            said = [_("{score}, {n} branches", score=gain, n=count) for _name, count, gain in rows]
        else:
            header, score = [_("column"), _("gain"), _("split information"), _("gain ratio")], found.ratio
            rows = [self._ratio_row(step, c) for c in columns]
            said = [f"{_cell(score[c])} = {row[1]} ÷ {row[2]}" for c, row in zip(columns, rows, strict=True)]
            worked += [
                replace(parting.split_information_line(), label=_("Split information")),
                replace(parting.ratio_line(), label=self._label(parting.column)),
            ]
        scores = {names.features[c]: score[c] * step.eligible[c] for c in columns}
        unit = self.nodes.measure.per_bit if self.id == "id3" else 1  # a ratio has none
        bars = [
            Bar(c, names.features[c], score[c] * unit, text, step.eligible[c])
            for c, text in zip(columns, said, strict=True)
        ]
        return Decision(
            self._sheet(node, header, rows, columns), worked, scores, parting.column, self._ballot(node, bars)
        )

    def _ballot(self, node: int, bars: list[Bar]) -> Ballot:
        rows = _("For {rows}", rows=self.names.where(self.tree, node, most=2))
        return Ballot(_(_RULES[self.id]), rows, bars, int(self.tree.feature[node]), lowest_wins=self.id == "cart")

    def _ratio_row(self, step: NodeStep, column: int) -> list[Any]:
        found, name, ratio = step.gains, self.names.features[column], _cell(step.gains.ratio[column])
        if not np.isnan(found.threshold[column]):
            name += f" ≤ {self.names.threshold(column, found.threshold[column])}"
        ratio = ratio if step.eligible[column] else f"({ratio})"
        return [name, self._bits(found.gain[column]), self._bits(found.split_info[column]), ratio]

    def _bits(self, value: float) -> str:
        """In the chosen base."""
        return _cell(value * self.nodes.measure.per_bit)

    def _sheet(self, node: int, header: list[str], rows: list[list[Any]], columns: list[int]) -> Sheet:
        title = _("{family} on {rows}", family=self.title, rows=self.names.where(self.tree, node, most=2))
        return Sheet(
            title, header, rows, highlight=[columns.index(self.tree.feature[node])], marks=column_marks(columns)
        )

    def _label(self, column: int) -> str:
        return f"{self.title}, {self.names.features[column]}"


def parameters_of(settings: Settings, id: str) -> dict[str, Any]:
    least = {"min_samples_leaf" if id == "cart" else "min_cases": settings.min_cases}
    rule = {"average_gain": settings.average_gain} if id == "c45" else {}
    return {"max_depth": settings.max_depth} | least | rule


def multiway_names(problem: Problem, model: MultiwayTree | DecisionTreeClassifier) -> Names:
    """For ID3, the values of a column of numbers are levels too, and so is a blank."""
    names = Names.of(problem, model.classes_)
    if not isinstance(model, ID3Classifier):
        return names
    levels = list(problem.levels)
    for j in np.unique(model.tree_.feature[~model.tree_.is_leaf]).tolist():
        own = levels[j] or [f"{value:.14g}" for value in model.values_[j].tolist()]
        levels[j] = (*own, _("blank"))
    return replace(names, levels=levels)


def tie_note(rows: str, columns: list[str]) -> str:
    return _("Tied for {rows}: {columns}. The first column wins.", rows=rows, columns=columns)


def _cell(value: float) -> str:
    return f"{value:.3f}" if value == 0 or value >= 1e-3 else fmt(value, 2)
