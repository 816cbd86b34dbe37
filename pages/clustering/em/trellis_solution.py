"""The passes over a given HMM as they are handed in, one time after another."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.trellis import first_largest
from byhand.engine.probability import log
from byhand.i18n import _
from byhand.lab import Frame, Worked
from byhand.lab.outline import Block, Entry, Math, Outline, Section, Tabulated

from .trellis import MOST_DRAWN, Board


def forward_outline(board: Board, frame: Callable[[], Frame], *, backward: bool) -> Outline:
    """`frame` shows the finished forward pass."""
    passes, times = board.passes, range(len(board.codes))

    def forward(t: int) -> list[Block]:
        return [_seen(board, t), *(passes.alpha(j, t) for j in passes.states)]

    def ending() -> list[Block]:
        return [_table(board, "α", passes.alphas), passes.evidence(), *_picture(board, frame)]

    def back() -> list[Block]:
        lines = (passes.beta(i, t) for t in reversed(times) for i in passes.states)
        return [*lines, _table(board, "β", passes.betas)]

    def posterior() -> list[Block]:
        return [passes.gamma(i, t) for t in times for i in passes.states]

    def answer() -> list[Block]:
        if not backward:
            return [passes.evidence()]
        likeliest = first_largest(log(passes.gammas)).tolist()
        said = _("Time by time, the likeliest states are {states}.", states=[*map(board.state, likeliest)])
        return [passes.evidence(), _table(board, "γ", passes.gammas, likeliest), said]

    sections = [Section(_("Forward: time {t}", t=t + 1), partial(forward, t)) for t in times]
    sections.append(Section(_("The whole sequence"), ending))
    conventions = _conventions(board)
    if backward:
        sections += [
            Section(_("The backward pass"), back),
            Section(_("The chance of each state at each time"), posterior),
        ]
        conventions.append(_("Of states that tie, the first is taken."))
    return Outline(sections, answer, givens=_givens(board), conventions=conventions)


def viterbi_outline(board: Board, frame: Callable[[], Frame]) -> Outline:
    """`frame` shows the path."""
    passes, T = board.passes, len(board.codes)
    states, came_from, path = passes.states, passes.best.came_from, passes.best.path.tolist()

    def time(t: int) -> list[Block]:
        return [_seen(board, t), *(ways_in(t) if t else ()), *(passes.delta(j, t) for j in states)]

    def ways_in(t: int) -> list[Block]:
        def way(i: int, j: int) -> Worked:
            numbers = passes.way(i, j, t)
            return Worked(_("From state {i}", i=i + 1), "", numbers, numbers.value())

        sources = came_from[:, t - 1].tolist()
        header: list[Entry] = ["j", *(Math(rf"\delta_{{{t}}}({i + 1})\, a_{{{i + 1}j}}") for i in states)]
        rows: list[list[Entry]] = [
            [board.state(j), *(way(i, j) for i in states), board.state(sources[j])] for j in states
        ]
        chosen = {(j, i + 1) for j, i in enumerate(sources)}
        table = Tabulated(_("Every way into each state"), [*header, Math(rf"\psi_{{{t + 1}}}(j)")], rows, chosen=chosen)
        ties = (
            _("Into state {j}, the ways from states {states} tie.", j=board.state(j), states=[*map(board.state, tied)])
            for j in states
            if len(tied := passes.tied_ways(j, t)) > 1 and passes.deltas[j, t]
        )
        return [table, *ties]

    def back() -> list[Block]:
        said = [_("The largest δ at the last time is that of state {i}.", i=board.state(path[-1]))]
        ends = np.flatnonzero(np.isclose(passes.deltas[:, -1], passes.deltas[path[-1], -1], 1e-9, 0)).tolist()
        if len(ends) > 1:
            said.append(_("States {states} tie there.", states=[*map(board.state, ends)]))
        said += [
            _(
                "ψ of state {j} at time {t} is {i}, so that is the state at time {before}.",
                j=board.state(path[t]),
                t=t + 1,
                i=board.state(path[t - 1]),
                before=t,
            )
            for t in range(T - 1, 0, -1)
        ]
        return [_table(board, "δ", passes.deltas, path), passes.best_path(), *said, *_picture(board, frame)]

    def answer() -> list[Block]:
        return [_("The most probable path is {path}.", path=" → ".join(map(board.state, path))), passes.best_path()]

    sections = [Section(_("Time {t}", t=t + 1), partial(time, t)) for t in range(T)]
    conventions = [*_conventions(board), _("Of states that tie, the first is taken.")]
    return Outline(
        [*sections, Section(_("Tracing back"), back)], answer, givens=_givens(board), conventions=conventions
    )


def _givens(board: Board) -> list[Block]:
    chain, states = board.chain, [*map(board.state, board.passes.states)]

    def table(title: str, header: Sequence[str], values: Floats) -> Tabulated:
        rows = [[state, *row] for state, row in zip(states, values.tolist(), strict=True)]
        return Tabulated(title, [_("state"), *header], rows)

    return [
        _("The observations: {symbols}.", symbols=[board.names[o] for o in board.codes]),
        table(_("π, the start probabilities"), ["π"], chain.startprob[:, None]),
        table(_("A, the transition probabilities"), [f"→ {state}" for state in states], chain.transmat),
        table(_("B, the emission probabilities"), board.names, chain.emissionprob),
    ]


def _conventions(board: Board) -> list[str]:
    said = [
        _("Row i of A holds the chances of moving from state i. There is no end state."),
        _("The columns of B are, in order: {symbols}.", symbols=board.names),
    ]
    if board.states:
        said.append(_("The formulas number the states from 1, in this order: {states}.", states=board.states))
    if board.blank:
        said.append(_("Not given, so the lab's own values are used: {names}.", names=board.blank))
    return said


def _seen(board: Board, t: int) -> str:
    return _("The symbol at time {t} is “{symbol}”.", t=t + 1, symbol=board.names[board.codes[t]])


def _table(board: Board, letter: str, values: Floats, chosen: Sequence[int] = ()) -> Tabulated:
    """A row for each time, with one state in bold."""
    header = ["t", _("symbol seen"), *(f"{letter}({board.state(i)})" for i in board.passes.states)]
    rows = [[str(t + 1), board.names[board.codes[t]], *row] for t, row in enumerate(values.T.tolist())]
    return Tabulated("", header, rows, chosen={(t, i + 2) for t, i in enumerate(chosen)})


def _picture(board: Board, frame: Callable[[], Frame]) -> list[Block]:
    return [frame().panels[0]] if len(board.codes) <= MOST_DRAWN else []
