"""Why a family chose its column: every column's score as a bar, under that family's tree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from byhand.figures import Plot
from byhand.figures.theme import FAINT, GREY, INK, MODEL, MUTED, faded
from byhand.figures.trees.lettering import SIZE, clipped, width_of
from byhand.i18n import _

from ..common.cart import column_marks

MOST_BARS = 7

# In pixels.
_ROW = 17.0
_HEADING = 42.0
_NAMES = (70.0, 150.0)  # the least and the most room for them
_BARS_END = 197.0


@dataclass(frozen=True)
class Bar:
    column: int
    name: str
    score: float
    said: str  # the score, with what it comes from
    competes: bool = True


@dataclass(frozen=True)
class Ballot:
    rule: str
    rows: str  # that the node holds
    bars: Sequence[Bar]
    winner: int  # a column
    lowest_wins: bool = False

    @property
    def shown(self) -> list[Bar]:
        """The best few, in the table's order."""
        sign = 1 if self.lowest_wins else -1
        best = sorted(self.bars, key=lambda bar: (bar.column != self.winner, sign * bar.score))[:MOST_BARS]
        return sorted(best, key=lambda bar: bar.column)

    @property
    def remark(self) -> str:
        won = next(bar.score for bar in self.bars if bar.column == self.winner)
        if sum(bar.competes and np.isclose(bar.score, won, 1e-9, 1e-14) for bar in self.bars) > 1:
            return _("A tie: the first of the best columns wins.")
        if not all(bar.competes for bar in self.shown):
            return _("Pale bars are out: their gain is below average.")
        if len(self.bars) > MOST_BARS:
            return _("The best {k} of {n} columns.", k=MOST_BARS, n=len(self.bars))
        return ""


def height_for(columns: int) -> float:
    return _HEADING + _ROW * (min(columns, MOST_BARS) + 1)


def draw(plot: Plot, ballot: Ballot, top: float, width: float) -> None:
    """Into a plot whose units are pixels, from `top` down."""
    bars = ballot.shown
    ys = top + _HEADING + _ROW * (np.arange(len(bars)) + 0.5)
    scores = np.array([bar.score for bar in bars])
    base = float(np.clip(max(width_of(bar.name) for bar in bars) + 8, *_NAMES))
    lengths = (_BARS_END - base) * scores / (scores.max() or 1)
    plot.line([0, width], [top + 1] * 2, FAINT, width=1.5)
    plot.text([0], [top + 13], [ballot.rule], INK, size=SIZE + 1.5, position="middle right")
    notes = [clipped(text, width) for text in (ballot.rows, ballot.remark)]
    plot.text([0, 0], [top + 31, ys[-1] + _ROW], notes, MUTED, size=SIZE, position="middle right")
    fills = [MODEL if bar.column == ballot.winner else faded(GREY, 0.6 if bar.competes else 0.2) for bar in bars]
    marks = column_marks(bar.column for bar in bars)
    plot.bars(ys, lengths, fills, base=base, width=_ROW - 5, horizontal=True, marks=marks)
    inks = [MODEL if bar.column == ballot.winner else INK if bar.competes else MUTED for bar in bars]
    names = [clipped(bar.name, base - 8) for bar in bars]
    plot.text(np.full(len(bars), base - 5), ys, names, inks, size=SIZE, position="middle left")
    start = _BARS_END + 6
    said = [bar.said if width_of(bar.said) <= width - start else f"{bar.score:.3f}" for bar in bars]
    plot.text(np.full(len(bars), start), ys, said, inks, size=SIZE, position="middle right")
