"""The trellis of a given HMM, which the forward and Viterbi views fill one cell at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.clustering.trellis import Chain
from byhand.engine.errors import InputError
from byhand.figures import Plot
from byhand.figures.clustering.trellis import TrellisPlot
from byhand.i18n import N_, _, fmt
from byhand.lab import Count, DataChoice, Frame, Problem, Settings, Text, Worked
from byhand.lab.brevity import short, window
from byhand.lab.layouts import BESIDE, WIDE
from byhand.lab.typed import cells_of
from byhand.lazy import lazy

from ..common import RANDOM_STATE
from .chain import MATRICES, N_STATES, given, script, table
from .passes import Passes, as_set
from .paths import MOST_PATHS, paths_plot
from .symbols import SEQUENCE, SYMBOLS

MOST_DRAWN = 8  # times
_MOST_ROOMY = 4  # states. With more, a disc holds fewer digits
_MOST_BESIDE = 4  # times. More need the whole width

EXAMPLE = DataChoice("boxes-and-balls")
LENGTH = Count("length", N_("Most symbols to work"), 8, 1, 30, advanced=True)
_STATES = Text(
    "states", N_("Names of the states"), "", on_data=True, advanced=True, help=N_("With commas between them.")
)
CONTROLS = (N_STATES, RANDOM_STATE, SEQUENCE, *MATRICES, SYMBOLS, _STATES, LENGTH)


@dataclass(frozen=True, eq=False)
class Board:
    chain: Chain
    codes: Ints
    names: tuple[str, ...]  # of the symbols
    states: list[str]  # their names, if they were given any
    blank: list[str]  # those of π, A and B that were not typed
    notes: list[str]

    @classmethod
    def of(cls, problem: Problem, settings: Settings) -> "Board":
        seen, chain = given(problem, settings)
        most, states, K = settings.length, cells_of(settings.states), len(chain.startprob)
        if states and len(states) != K:
            raise InputError(N_("The model has {k} states, and there are {n} names."), k=K, n=len(states))
        blank = [letter for letter, part in zip("πAB", Chain._fields, strict=True) if not settings[part]]
        cut = [_("The trellis is worked for the first {k} symbols.", k=most)] * (len(seen.codes) > most)
        return cls(chain, seen.codes[:most], seen.names, states, blank, [*seen.notes, *cut])

    @lazy
    def passes(self) -> Passes:
        return Passes(self.chain, self.codes, partial(as_set, self.chain))

    @property
    def layout(self) -> str:
        return BESIDE if len(self.codes) <= _MOST_BESIDE else WIDE

    def state(self, i: int) -> str:
        return self.states[i] if self.states else str(i + 1)

    def plot(
        self, title: str, values: Floats, filled: Iterable[tuple[int, int]], at: int
    ) -> tuple[TrellisPlot, list[list[str]]]:
        """Of a long sequence, the times up to `at`."""
        times = window(at, len(self.codes), MOST_DRAWN)
        seen = [short(self.names[self.codes[t]], 14) for t in times]
        plot = TrellisPlot(title, len(values), times, seen, [short(name, 14) for name in self.states])
        plot.lattice()
        cells = set(filled)
        digits = 4 if len(values) <= _MOST_ROOMY else 3
        return plot, [[fmt(row[t], digits) if (i, t) in cells else "" for t in times] for i, row in enumerate(values)]

    def used_into(self, state: int, time: int) -> Bools:
        """The entries of [π A B] that α or δ takes at this cell."""
        pi, A, B = (np.zeros(part.shape, dtype=bool) for part in self.chain)
        pi[state] = time == 0
        A[:, state] = time > 0
        B[state, self.codes[time]] = True
        return np.column_stack([pi, A, B])

    def used_from(self, state: int, time: int) -> Bools:
        """Those that β takes."""
        pi, A, B = (np.zeros(part.shape, dtype=bool) for part in self.chain)
        A[state] = True
        B[:, self.codes[time + 1]] = True
        return np.column_stack([pi, A, B])

    def paths(self, state: int | None, time: int, *, takes_largest: bool) -> list[Plot]:
        """The paths into a cell, or with no state all that reach `time`. Nothing where they are too many."""
        if len(self.chain.startprob) ** len(self.codes) > MOST_PATHS or self.layout != BESIDE:
            return []
        return [paths_plot(self.chain, self.codes[: time + 1], state, takes_largest=takes_largest)]

    def frame(self, plots: list[Plot], caption: str, line: Worked, used: Bools | None = None) -> Frame:
        return Frame(
            [plots[0], table(self.chain, self.names, used=used), *plots[1:]], caption, [replace(line, ask=True)]
        )


def cell_place(state: int, time: int) -> str:
    return _("time {t}, state {i}", t=time + 1, i=state + 1)


def first_caption(state: int) -> str:
    return _("A path starts in state {i} and emits the first symbol.", i=state + 1)


def code(problem: Problem, settings: Settings) -> str:
    board = Board.of(problem, settings)
    return script(board.chain, board.names, board.codes, "# The model is given, so nothing is fitted.")
