"""The points that a visitor has edited, kept so that they outlive corrections to the table under them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from byhand.engine.arrays import Ints
from byhand.lab import Edit

_MOST_UNDONE = 200


@dataclass(frozen=True)
class KeptEdit:
    """An edit with rows by their lasting numbers, added points as −1, −2, …, and its class by name."""

    edit: Edit
    label: str | None = None


@dataclass(frozen=True)
class History:
    now: tuple[KeptEdit, ...] = ()
    before: tuple[tuple[KeptEdit, ...], ...] = ()
    drag: int | None = None  # the one that made the last edit

    def then(self, edits: tuple[KeptEdit, ...], drag: int | None = None) -> "History":
        return self if edits == self.now else History(edits, (*self.before, self.now)[-_MOST_UNDONE:], drag)

    def before_drag(self, drag: int | None) -> "History":
        """Each move of a drag takes the place of the one before."""
        return self.undone() if drag is not None and drag == self.drag else self

    def undone(self) -> "History":
        """Edits that a saved page or a preset brought all at once are taken back together."""
        return History(self.before[-1], self.before[:-1]) if self.before else self


@dataclass(frozen=True, eq=False)
class Numbering:
    """How a table's rows and classes are numbered just now."""

    rows: Ints  # the lasting number of each row, ascending
    classes: Callable[[], Sequence[str]]

    def kept(self, edit: Edit) -> KeptEdit:
        count, classes = len(self.rows), self.classes()
        rows = tuple(int(self.rows[row]) if row < count else count - 1 - row for row in edit.rows)
        is_class = edit.target is not None and 0 <= edit.target < len(classes)
        return KeptEdit(replace(edit, rows=rows), classes[int(edit.target or 0)] if is_class else None)

    def current(self, kept: KeptEdit) -> Edit:
        places = (self._place(row) for row in kept.edit.rows)
        edit = replace(kept.edit, rows=tuple(place for place in places if place is not None))
        if kept.label is not None and kept.label in self.classes():
            return replace(edit, target=self.classes().index(kept.label))
        return edit

    def _place(self, row: int) -> int | None:
        if row < 0:
            return len(self.rows) - 1 - row
        place = int(self.rows.searchsorted(row))
        return place if place < len(self.rows) and self.rows[place] == row else None
