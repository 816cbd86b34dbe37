"""ID3, C4.5 and CART behind one face: a tree, and for each split its table of scores and its arithmetic."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from byhand.engine.trees import C45Classifier, DecisionTreeClassifier, ID3Classifier
from byhand.engine.trees.impurity import entropy
from byhand.engine.trees.multiway import MultiwayTree
from byhand.engine.trees.quinlan import NodeStep
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import Names
from byhand.i18n import _, fmt
from byhand.lab import Problem, Settings, Sheet, Worked
from byhand.lab.arithmetic import num
from byhand.lazy import lazy

from ..common.cart import cuts_at, table
from ..common.sums import impurity_line, impurity_sum, share, weighted_sum

TITLES = {"id3": "ID3", "c45": "C4.5", "cart": "CART"}


@dataclass(frozen=True, eq=False)
class Decision:
    """How one node chose its column."""

    sheet: Sheet
    worked: list[Worked]  # the last line is the winning score
    scores: dict[str, float]  # of the columns in the running; the highest wins


@dataclass(frozen=True, eq=False)
class Family:
    problem: Problem
    id: str
    model: MultiwayTree | DecisionTreeClassifier
    steps: list[NodeStep]  # CART has none: its candidates are asked for node by node

    @classmethod
    def fitted(cls, problem: Problem, settings: Settings, id: str) -> "Family":
        def fit() -> Family:
            if id == "cart":
                return cls(problem, id, DecisionTreeClassifier(**parameters).fit(table(problem), problem.y), [])
            model = (ID3Classifier if id == "id3" else C45Classifier)(**parameters)
            return cls(problem, id, model, list(model.steps(table(problem), problem.y)))

        parameters = parameters_of(settings, id)
        return problem.cached((id, *parameters.values()), fit)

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
    def order(self) -> list[int]:
        """The split nodes, level by level."""
        return list(np.flatnonzero(~self.tree.is_leaf).tolist())

    def choice(self, k: int) -> Decision:
        if isinstance(self.model, DecisionTreeClassifier):
            return self._by_gini(self.model, self.order[k])
        return self._by_entropy(self.steps[k])

    def _by_gini(self, model: DecisionTreeClassifier, node: int) -> Decision:
        tree, names, every = self.tree, self.names, cuts_at(model, node)
        remainders = {names.features[c.column]: c.remainder[c.found.best] for c in every}
        tests = [names.test(c.best_left(tree, node)) for c in every]
        rows = [[name, test, _cell(gini)] for (name, gini), test in zip(remainders.items(), tests, strict=True)]
        header = [_("column"), _("goes left"), _("Gini index")]
        left, right = children = tree.children(node)
        worked = [
            impurity_line(_("Left child"), "D_L", tree.totals[left], "gini", tree.impurity[left]),
            impurity_line(_("Right child"), "D_R", tree.totals[right], "gini", tree.impurity[right]),
            Worked(
                self._label(node),
                r"\mathrm{Gini}(D, A)",
                weighted_sum(tree.weight[children], tree.impurity[children]),
                remainders[names.features[tree.feature[node]]],
            ),
        ]
        scores = {name: 1 - gini for name, gini in remainders.items()}
        return Decision(self._sheet(node, header, rows, [c.column for c in every]), worked, scores)

    def _by_entropy(self, step: NodeStep) -> Decision:
        found, names, node, j = step.gains, self.names, step.node, int(step.best[0])
        columns, branches, known = np.flatnonzero(found.usable).tolist(), found.branches(j), found.known[j]
        sizes, whole, before = branches.sum(axis=1), self.tree.weight[node], float(entropy(known))
        unknown = whole - known.sum() if whole - known.sum() > 1e-9 else 0.0
        D = r"\tilde{D}" if unknown else "D"
        difference, formula = num(before) - found.remainder[j], rf"H({D}) - H({D} \mid A)"
        worked = [
            impurity_line(_("Rows with a value") if unknown else _("Before the split"), D, known, "entropy", before),
            Worked(_("After the split"), rf"H({D} \mid A)", weighted_sum(sizes, entropy(branches)), found.remainder[j]),
            Worked(
                self._label(node) if self.id == "id3" else _("Information gain"),
                "g(D, A) = " + (rf"\rho \, ({formula})" if unknown else formula),
                share(known.sum(), whole) * difference if unknown else difference,
                found.gain[j],
            ),
        ]
        if self.id == "id3":
            header, score = [_("column"), _("branches"), _("gain")], found.gain
            rows = [[names.features[c], np.count_nonzero(found.owner == c), _cell(found.gain[c])] for c in columns]
        else:
            header, score = [_("column"), _("gain"), "IV", _("gain ratio")], found.ratio
            rows = [self._ratio_row(step, c) for c in columns]
            spread = impurity_sum(np.append(sizes, unknown), "entropy")
            ratio = num(found.gain[j]) / found.split_info[j]
            worked += [
                Worked(_("Split information"), r"\mathrm{IV}(A)", spread, found.split_info[j]),
                Worked(self._label(node), r"g(D, A) \,/\, \mathrm{IV}(A)", ratio, found.ratio[j]),
            ]
        scores = {names.features[c]: score[c] * step.eligible[c] for c in columns}
        return Decision(self._sheet(node, header, rows, columns), worked, scores)

    def _ratio_row(self, step: NodeStep, column: int) -> list[Any]:
        found, name, ratio = step.gains, self.names.features[column], _cell(step.gains.ratio[column])
        if not np.isnan(found.threshold[column]):
            name += f" ≤ {self.names.threshold(column, found.threshold[column])}"
        ratio = ratio if step.eligible[column] else f"({ratio})"
        return [name, _cell(found.gain[column]), _cell(found.split_info[column]), ratio]

    def _sheet(self, node: int, header: list[str], rows: list[list[Any]], columns: list[int]) -> Sheet:
        title = _("{family} on {rows}", family=self.title, rows=self.names.where(self.tree, node, most=2))
        return Sheet(title, header, rows, highlight=[columns.index(self.tree.feature[node])])

    def _label(self, node: int) -> str:
        return f"{self.title}, {self.names.features[self.tree.feature[node]]}"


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
