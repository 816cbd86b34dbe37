"""How much of a table is worked on. Cost follows rows, columns, levels and classes together.

width   the columns that a model sees: where text is spread over 0/1 columns, each level is one
cells   rows × width, times one less than the classes, since two classes take one model and K take about K
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from byhand.data import Note
from byhand.engine.errors import InputError
from byhand.i18n import N_

MOST_CHARACTERS = 10_000  # of one document, whose width is its characters
MOST_LEVEL_CHARACTERS = 300_000  # of all the levels of a column, whose names go into the page and the script

_FEWEST_ROWS = 500  # rather than sample fewer, columns are left out
_ROWS_PER_CLASS = 5
_NARROWEST = 2


class Share(NamedTuple):
    """What fits: these columns, and at most this many rows."""

    columns: list[str]
    rows: int
    notes: list[Note]


@dataclass(frozen=True, kw_only=True)
class Budget:
    rows: int = 5000
    width: int = 800
    cells: int = 2_000_000
    by_class: bool = True  # False for a method that costs about the same with any number of classes

    def most_rows(self, width: int, classes: int) -> int:
        return min(self.rows, max(self.cells // (max(width, 1) * self._models(classes)), _fewest_rows(classes)))

    def most_width(self, rows: int, classes: int) -> int:
        kept = max(min(rows, self.rows, _fewest_rows(classes)), 1)
        return min(self.width, max(self.cells // (kept * self._models(classes)), _NARROWEST))

    def share(self, rows: int, widths: Mapping[str, int], classes: int) -> Share:
        """The first columns are kept, whatever the target: choosing by it would leak into the held-out scores."""
        room, notes = self.most_width(rows, classes), []
        fitting = {name: width for name, width in widths.items() if width <= room}
        if too_wide := [name for name in widths if name not in fitting]:
            if not fitting:
                template = N_("“{column}” has {k} levels, and the limit here is {most}. Choose other columns.")
                raise InputError(template, column=too_wide[0], k=widths[too_wide[0]], most=room)
            template = N_("Left out for having over {most} levels: {columns}.")
            notes.append(Note(template, most=room, columns=too_wide))
        kept = [name for name, total in zip(fitting, accumulate(fitting.values()), strict=True) if total <= room]
        if len(kept) < len(fitting):
            template = N_(
                "Only the first {k} of the {d} columns are used. "
                "For later ones, untick those under Features. In a long list, point at a name and press “from here”."
            )
            notes.append(Note(template, k=len(kept), d=len(fitting)))
        return Share(kept, self.most_rows(sum(widths[name] for name in kept), classes), notes)

    def _models(self, classes: int) -> int:
        return max(classes - 1, 1) if self.by_class else 1


def _fewest_rows(classes: int) -> int:
    return max(_FEWEST_ROWS, _ROWS_PER_CLASS * classes)
