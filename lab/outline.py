"""What a view declares for its full solution. `homework.solution` adds the givens, and the lines that these rest on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from byhand.i18n import language, speaking
from byhand.lazy import lazy

from .arithmetic import Expr
from .cells import Cells
from .panels import Panel
from .worked import Worked


@dataclass(frozen=True)
class Math:
    """A symbol in a table's header or cell. It takes `names` as a worked line's formula does."""

    latex: str
    names: Mapping[str, str] = field(default_factory=dict)


# A line is written out as `numbers = result`, and its `ref` as the result alone. Text is plain.
Entry = Worked | Expr | Math | str | int | float | None


@dataclass(frozen=True, eq=False)
class Tabulated:
    title: str
    header: Sequence[Entry]
    rows: Sequence[Sequence[Entry]]
    _: KW_ONLY
    chosen: Collection[tuple[int, int]] = ()  # the (row, column) of each entry that won, which is set in bold


@dataclass(frozen=True, eq=False)
class RowByRow:
    """A table with a row for each of the user's, headed by its name. Of many, only the chosen rows are worked."""

    title: str
    header: Sequence[Entry]
    cells: Cells
    row: Callable[[int], Sequence[Entry]]
    _: KW_ONLY
    only: Sequence[int] | None = None  # the rows that take part, in order, where that is not all
    totals: Sequence[Entry] = ()  # a last row, headed Σ
    chosen: Callable[[int], Collection[int]] = lambda i: ()  # the places in row i to set in bold


@dataclass(frozen=True, eq=False)
class Undrawn(Panel):
    """A picture that is drawn when it is first looked at. Most mark schemes are printed without theirs."""

    draw: Callable[[], Panel]
    _language: str = field(default_factory=language.get)

    @lazy
    def drawn(self) -> Panel:
        with speaking(self._language):
            return self.draw()

    @lazy
    def title(self) -> str:
        return self.drawn.title

    def wire(self) -> dict[str, Any]:
        return self.drawn.wire()


Block = str | Worked | Tabulated | RowByRow | Panel


@dataclass(frozen=True, eq=False)
class Section:
    """One step. A block is a sentence, a line, a table or a picture. They are made only if the step is written out."""

    title: str
    blocks: Callable[[], Sequence[Block]]


@dataclass(frozen=True, eq=False)
class Outline:
    sections: Sequence[Section]
    answer: Callable[[], Sequence[Block]]
    _: KW_ONLY
    givens: Sequence[Block] = ()  # besides the table
    conventions: Sequence[str] = ()  # sentences on all that another course might do otherwise, ties too
