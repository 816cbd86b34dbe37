"""The trellis of a given HMM, which the forward and Viterbi views fill one cell at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.trellis import Chain
from byhand.figures.clustering.trellis import TrellisPlot
from byhand.i18n import _, fmt
from byhand.lab import DataChoice, Frame, Pick, Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, maximum, num, total
from byhand.lab.brevity import short

from ..common import RANDOM_STATE
from .chain import MATRICES, N_STATES, given, script, table
from .symbols import SEQUENCE

LONGEST = 8
LAYOUT = "aaaaa/" * 5 + "bbwww/bbwww"

EXAMPLE = DataChoice("boxes-and-balls")
CONTROLS = (N_STATES, RANDOM_STATE, SEQUENCE, *MATRICES)


@dataclass(frozen=True, eq=False)
class Board:
    chain: Chain
    codes: Ints
    names: tuple[str, ...]
    notes: list[str]

    @classmethod
    def of(cls, problem: Problem, settings: Settings) -> "Board":
        seen, chain = given(problem, settings)
        cut = [_("The trellis is worked for the first {k} symbols.", k=LONGEST)] * (len(seen.codes) > LONGEST)
        return cls(chain, seen.codes[:LONGEST], seen.names, [*seen.notes, *cut])

    def plot(
        self, title: str, values: Floats, filled: Iterable[tuple[int, int]]
    ) -> tuple[TrellisPlot, list[list[str]]]:
        plot = TrellisPlot(title, len(values), range(len(self.codes)), [short(self.names[o], 14) for o in self.codes])
        plot.lattice()
        cells = set(filled)
        return plot, [[fmt(v) if (i, t) in cells else "" for t, v in enumerate(row)] for i, row in enumerate(values)]

    def frame(self, plot: TrellisPlot, caption: str, *lines: Worked, pick: Pick | None = None) -> Frame:
        return Frame([plot, table(self.chain, self.names)], caption, lines, pick)

    def arriving(self, values: Floats, j: int, t: int) -> list[Expr]:
        return [num(value) * a for value, a in zip(values[:, t - 1], self.chain.transmat[:, j], strict=True)]

    def cell_line(self, letter: str, values: Floats, j: int, t: int) -> Worked:
        """α or δ at state j and time t."""
        b, name = self.chain.emissionprob[j, self.codes[t]], rf"\{letter}_{t + 1}({j + 1})"
        if t == 0:
            formula, numbers = rf"{name} = \pi_{j + 1}\, b_{j + 1}(o_1)", num(self.chain.startprob[j]) * b
        else:
            terms, over = self.arriving(values, j, t), r"\sum_i" if letter == "alpha" else r"\max_i"
            formula = rf"{name} = {over} [\{letter}_{t}(i)\, a_{{i{j + 1}}}]\; b_{j + 1}(o_{t + 1})"
            numbers = (total(terms) if letter == "alpha" else maximum(*terms)) * b
        return Worked(_("State {i} at time {t}", i=j + 1, t=t + 1), formula, numbers, values[j, t], ask=True)


def first_caption(state: int) -> str:
    return _("A path starts in state {i} and emits the first symbol.", i=state + 1)


def code(problem: Problem, settings: Settings) -> str:
    board = Board.of(problem, settings)
    return script(board.chain, board.names, board.codes, "# The model is given, so nothing is fitted.")
