"""Some rows of the table, such as a node's or a branch's. Every count in the working is the size of one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.brevity import long_sum
from byhand.lab.cells import Cells
from byhand.lab.origins import Origin
from byhand.lab.worked import Mark
from byhand.lazy import lazy

_MOST_LISTED = 30


def some_of(cells: Cells, which: Bools | Ints) -> Cells:
    return Cells(cells.problem, cells.X[which], cells.Y[which], cells.rows[which])


@dataclass(frozen=True, eq=False)
class Group:
    """A row weighs 1, unless C4.5 has shared it out. Then `part(i)` says how row i came by its weight."""

    cells: Cells
    rows: Ints
    weights: Floats
    called: Callable[[], str]  # by the tests that its rows meet, and "" for all rows
    mark: str = ""  # of its node in the picture
    part: Callable[[int], Expr] | None = None

    @classmethod
    def all_of(cls, cells: Cells) -> "Group":
        return cls(cells, np.arange(len(cells.rows)), np.ones(len(cells.rows)), lambda: "")

    @lazy
    def tests(self) -> str:
        return self.called()

    @property
    def name(self) -> str:
        return self.tests or _("all rows")

    @property
    def marks(self) -> list[Mark]:
        return [*self.cells.rows[self.rows].tolist(), self.mark]

    @property
    def listed(self) -> str:
        names = [self.cells.name(i) for i in self.rows[:_MOST_LISTED]]
        return _("{items}", items=names + ["…"] * (len(self.rows) > _MOST_LISTED))

    @property
    def y(self) -> Floats:
        return np.asarray(self.cells.Y[self.rows])

    def x(self, column: int) -> Floats:
        return np.asarray(self.cells.X[self.rows, column])

    @lazy
    def totals(self) -> Floats:
        """The weight of each of the problem's classes."""
        return np.bincount(self.y.astype(int), self.weights, len(self.cells.problem.classes)).astype(float)

    def only(self, kept: Bools, test: Callable[[], str], mark: str = "") -> "Group":
        """Those that meet one more test."""

        def called() -> str:
            return " ∧ ".join(filter(None, [self.tests, test()]))

        return replace(self, rows=self.rows[kept], weights=self.weights[kept], called=called, mark=mark or self.mark)

    def of_class(self, k: int) -> "Group":
        problem = self.cells.problem
        return self.only(self.y == k, lambda: f"{problem.target} = {problem.classes[k]}")

    @lazy
    def size(self) -> Expr:
        if self.part and (self.weights != 1).any():
            return operand(self.weights.sum(), self._weight_line)
        return operand(len(self.rows), self._counted)

    def _counted(self) -> Origin:
        name = _("Rows with {tests}", tests=self.tests) if self.tests else _("All rows")
        text = _("{name}: {n}.", name=name, n=len(self.rows))
        return Origin("count", text, marks=self.marks, rows=self.cells.rows[self.rows])

    def _weight_line(self) -> Worked:
        is_whole, part = self.weights == 1, self.part
        assert part
        shared, whole = self.rows[~is_whole], self.only(is_whole, lambda: _("a weight of 1"))
        start = [whole.size] if is_whole.any() else []
        numbers = long_sum(self.weights[~is_whole], lambda m: part(shared[m]), 2, start, marks=self.cells.rows[shared])
        label = _("Weight of the rows with {tests}", tests=self.name)
        return Worked(label, r"\sum w_i", numbers, self.weights.sum(), marks=self.marks)
