"""What is asked about a tree. Only its root is named, since a lower node's name would give the root's split away."""

from byhand.i18n import N_, _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.outline import Tabulated

from ..kinds import Blank, Kind, blanks_for, choice, numbers, predicted, winner
from ..working import Working, lines_of

_WHICH_COLUMN = N_("Which column is the root split on?")


def _comparison(working: Working) -> Tabulated | None:
    """The table that compares the columns at the root."""
    root = next(iter(working.contests), None)
    tables = [part for part in root.parts if isinstance(part, Tabulated)] if root else []
    return next((table for table in tables if table.title == _("The columns compared")), None)


def _column(working: Working, test: object) -> str:
    """Without the threshold, which had to be found."""
    return max((name for name in working.run.problem.features if str(test).startswith(name)), key=len, default="")


def _of_each_column(kind_id: str, title: str, label: str, place: int) -> Kind:
    def find(working: Working) -> list[Blank]:
        table, blanks = _comparison(working), []
        for row in table.rows if table else ():
            if place < len(row) and isinstance(entry := row[place], Worked | Expr):
                blanks += blanks_for(working, entry, _(label, column=_column(working, row[0])))
        return blanks

    return Kind(kind_id, title, find)


def _root_column(working: Working) -> list[Blank]:
    if (table := _comparison(working)) is None:
        return []
    names = [_column(working, row[0]) for row in table.rows]
    return choice(_(_WHICH_COLUMN), names, names[min(table.chosen)[0]])


def _class_said(working: Working) -> str | None:
    return next((line.names["k"] for line in lines_of(working.answer, r"P(\text{@k})")), None)


IMPURITY = numbers("impurity", N_("Impurity of all the rows"), r"H(D)$¦\mathrm{Gini}(D)$")
ENTROPY = numbers("entropy", N_("Entropy of all the rows"), "H(D)$")
GAINS = _of_each_column(
    "gains", N_("Each column's information gain at the root"), N_("Gain of {column} at the root"), 1
)
RATIOS = _of_each_column(
    "ratios", N_("Each column's gain ratio at the root"), N_("Gain ratio of {column} at the root"), 3
)
ROOT_COLUMN = Kind("column", _WHICH_COLUMN, _root_column)
ROOT_SPLIT = winner("split", N_("Which split does the root take?"))
CLASS = predicted(_class_said)
