"""Every stump that a round chose among, as a table."""

from functools import partial

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.ensembles.two_sided import TwoSidedError, best_pair
from byhand.engine.trees.candidates import candidates
from byhand.engine.trees.columns import Columns
from byhand.engine.trees.criteria import ClassImpurity
from byhand.engine.trees.limits import Limits
from byhand.engine.trees.subsets import first_least
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, total
from byhand.lab.origins import drawn
from byhand.lab.outline import Entry, Math, Tabulated

from ..parts import Cut, Part, Search
from .working import Working


class Stumps:
    """Those of round m. With resampling, they are judged on the rows that were drawn."""

    def __init__(self, working: Working, m: int) -> None:
        self.working, self.m = working, m
        problem, model = working.problem, working.fitted.model
        self.step = working.fitted.rounds[m - 1]
        self.seen: Floats = self.step.weights if self.step.counts is None else self.step.counts / len(problem.y)
        self.rows = Part(problem, np.flatnonzero(self.seen), _("all rows"), 0)
        self.is_by_gini, K = working.criterion == "gini", len(working.classes)
        criterion, amounts = (
            ClassImpurity(K, working.criterion),
            (np.eye(K)[working.codes].T * self.seen)[:, self.rows.rows],
        )
        if model.two_sided:
            criterion, amounts = TwoSidedError(K, "error"), np.vstack([amounts.sum(axis=0), amounts])
        columns = Columns.of(problem.X, model.coding_.is_text)
        found = {
            j: candidates(columns, criterion, Limits(), self.rows.rows, amounts, j) for j in range(problem.X.shape[1])
        }
        self.search = Search.of(self.step.tree, self.rows, found)

    @property
    def ties(self) -> list[str]:
        """By weighted error, a stump that gives all rows one class is as good at every threshold."""
        return self.search.ties if self.is_by_gini or not self._is_constant else []

    @property
    def _is_constant(self) -> bool:
        return len(np.unique(self.working.says(self.m))) == 1

    def table(self) -> Tabulated:
        if len(self.working.classes) == 2 and not self.is_by_gini:
            return self._both_ways()
        header: list[Entry] = [_("split"), _("class on the left, right"), Math("e")]
        if self.is_by_gini:
            classes = self.working.classes
            header += [Math(side + r"_{\text{@name}}", {"name": name}) for side in "LR" for name in classes]
            header.append(_("Gini"))
        rows = [self._by_majority(cut) for cut in self.search.cuts]
        taken = [place for place, cut in enumerate(self.search.cuts) if cut.is_taken]
        chosen = [(place, j) for place in taken for j in (0, len(header) - 1)]
        return Tabulated(_("Every stump of round {m}", m=self.m), header, rows, chosen=chosen)

    def _both_ways(self) -> Tabulated:
        """The error of each split with either class on its left, and of one class for all if that is allowed."""
        first, second = self.working.classes
        header = [_("split"), *(_("e if left is {name}", name=name) for name in (second, first))]
        stumps = [(cut.test, [self._says(cut, k, 1 - k) for k in (1, 0)]) for cut in self.search.cuts]
        if self.working.criterion == "error" or self._is_constant:
            stumps.append((_("all rows left"), [np.full(len(self.seen), k) for k in (1, 0)]))
        rows: list[list[Entry]] = [[test, *(self._error(test, says) for says in ways)] for test, ways in stumps]
        taken = self.working.says(self.m)[self.rows.rows]
        place = len(rows) - 1 if self._is_constant else [cut.is_taken for cut in self.search.cuts].index(True)
        way = 1 if np.array_equal(stumps[place][1][0][self.rows.rows], taken) else 2
        return Tabulated(_("Every stump of round {m}", m=self.m), header, rows, chosen=[(place, 0), (place, way)])

    def _by_majority(self, cut: Cut) -> list[Entry]:
        working = self.working
        sides = [[self._weight(side, k) for k in range(len(working.classes))] for side in (cut.left, cut.right)]
        weights = np.array([[line.result for line in side] for side in sides])
        left, right = best_pair(*weights) if working.criterion == "two-sided" else first_least(-weights).tolist()
        if cut.is_taken:
            left, right = (int(working.says(self.m)[side.rows[0]]) for side in (cut.left, cut.right))
        names = _("{items}", items=[working.classes[left], working.classes[right]])
        row: list[Entry] = [cut.test, names, self._error(cut.test, self._says(cut, left, right))]
        if not self.is_by_gini:
            return row
        present = ([line.ref for line in side if line.result] for side in sides)
        pure_left, pure_right = (frac(total(w**2 for w in side), total(side)) for side in present)
        numbers = 1 - pure_left - pure_right
        gini = Worked(_("Gini of {test}", test=cut.test), "", numbers, numbers.value())
        return [*row, *sides[0], *sides[1], gini]

    def _says(self, cut: Cut, left: int, right: int) -> Ints:
        says = np.full(len(self.seen), right)
        says[cut.left.rows] = left
        return says

    def _error(self, test: str, says: Ints) -> Worked:
        return self._total(self.rows.only(says != self.working.codes), _("Weighted error of {test}", test=test))

    def _weight(self, side: Part, k: int) -> Worked:
        label = _("Weight of {name} ({where})", name=self.working.classes[k], where=side.where)
        return self._total(side.only(self.working.codes == k), label)

    def _total(self, part: Part, label: str) -> Worked:
        term = partial(self.working.w, self.m) if self.step.counts is None else self._share_drawn
        return Worked(label, "", part.sum(self.seen, term), self.seen[part.rows].sum(), marks=part.marks)

    def _share_drawn(self, i: int) -> Expr:
        assert self.step.counts is not None
        cells = self.working.problem.cells
        what = _("How often round {m} drew row {row}, by the weights and with seed 0.", m=self.m, row=cells.name(i))
        return frac(drawn(self.step.counts[i], what, marks=[cells.rows[i]]), cells.n)
