"""The trellis of a given HMM, one cell at a time: forward and backward, or Viterbi."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.hmm import check_possible
from byhand.engine.clustering.trellis import Chain, forward_backward, viterbi
from byhand.figures.clustering.trellis import TrellisPlot
from byhand.figures.theme import ERROR, INK, MODEL
from byhand.i18n import _, fmt
from byhand.lab import Frame, Pick, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import Expr, frac, maximum, num, total
from byhand.lab.brevity import short

from .chain import BOXES, given, table

LONGEST = 8
_LAYOUT = "aaaaa/" * 5 + "bbwww/bbwww"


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


def _first(state: int) -> str:
    return _("A path starts in state {i} and emits the first symbol.", i=state + 1)


def forward_scene(problem: Problem, settings: Settings) -> Scene:
    board = Board.of(problem, settings)
    found = forward_backward(board.chain, board.codes)
    check_possible(found.log_likelihood)
    alpha, beta, evidence = np.exp(found.log_alpha), np.exp(found.log_beta), float(np.exp(found.log_likelihood))
    (K, T), states = alpha.shape, np.arange(len(alpha))
    ahead = [(i, t) for t in range(T) for i in range(K)]
    back = [(i, t) for t in reversed(range(T)) for i in range(K)]

    def forward_frame(done: int) -> Frame:
        plot, texts = board.plot(
            _("Forward: α, the chance of the symbols so far and of this state"), alpha, ahead[:done]
        )
        if done > len(ahead):
            plot.nodes(texts, None)
            line = Worked(
                _("The whole sequence"), rf"P(O) = \sum_i \alpha_{T}(i)", total(alpha[:, -1]), evidence, ask=True
            )
            caption = _(
                "The last column adds up to {p:.6g}, the chance of the sequence. The backward pass comes next.",
                p=evidence,
            )
            return board.frame(plot, caption, line)
        j, t = ahead[done - 1]
        if t:
            plot.edges(t - 1, states, t, j, MODEL)
        plot.nodes(texts, (j, t))
        caption = _("Forward: add up every way into state {i} at time {t}, then emit the symbol.", i=j + 1, t=t + 1)
        return board.frame(plot, caption if t else _first(j), board.cell_line("alpha", alpha, j, t))

    def backward_frame(done: int) -> Frame:
        plot, texts = board.plot(
            _("Backward: β, the chance of the symbols to come, given this state"), beta, back[:done]
        )
        i, t = back[done - 1]
        plot.edges(t, i, t + 1, states, MODEL)
        plot.nodes(texts, (i, t))
        factors = zip(
            board.chain.transmat[i], board.chain.emissionprob[:, board.codes[t + 1]], beta[:, t + 1], strict=True
        )
        formula = rf"\beta_{t + 1}({i + 1}) = \sum_j a_{{{i + 1}j}}\, b_j(o_{t + 2})\, \beta_{t + 2}(j)"
        numbers = total(num(a) * b * later for a, b, later in factors)
        line = Worked(_("State {i} at time {t}", i=i + 1, t=t + 1), formula, numbers, beta[i, t], ask=True)
        return board.frame(plot, _("Backward: add up every way on from state {i} at time {t}.", i=i + 1, t=t + 1), line)

    def posterior_frame() -> Frame:
        plot, texts = board.plot(_("γ, the chance of each state, given the whole sequence"), found.gamma, ahead)
        plot.nodes(texts, (0, 0))
        numbers = frac(num(alpha[0, 0]) * beta[0, 0], evidence) if evidence else None
        line = Worked(
            _("State {i} at time {t}", i=1, t=1),
            r"\gamma_1(1) = \frac{\alpha_1(1)\, \beta_1(1)}{P(O)}",
            numbers,
            found.gamma[0, 0],
            ask=True,
        )
        likeliest = (found.gamma.argmax(axis=0) + 1).tolist()
        return board.frame(
            plot,
            _("This is Baum-Welch's E-step. Time by time, the likeliest states are {states}.", states=likeliest),
            line,
        )

    turn = K * T + 1
    last = turn + K * (T - 1) + 1

    def frame(step: int) -> Frame:
        return (
            forward_frame(step)
            if step <= turn
            else backward_frame(step - turn + K)
            if step < last
            else posterior_frame()
        )

    book = (
        problem.dataset == "boxes-and-balls" and not settings.sequence and all(map(np.array_equal, board.chain, BOXES))
    )
    notes = [*board.notes, *[_("The book rounds to five decimals: P(O) = 0.13022.")] * book]
    return Scene(range(1, last + 1), frame, start=turn, layout=_LAYOUT, notes=notes)


def viterbi_scene(problem: Problem, settings: Settings) -> Scene:
    board = Board.of(problem, settings)
    best = viterbi(board.chain, board.codes)
    check_possible(best.log_probability)
    delta = np.exp(best.log_delta)
    K, T = delta.shape
    cells = [(i, t) for t in range(T) for i in range(K)]

    def frame(step: int) -> Frame:
        plot, texts = board.plot(_("δ, the chance of the best path into each state"), delta, cells[:step])
        j, t = np.array(cells[K:step], dtype=int).reshape(-1, 2).T
        plot.edges(t - 1, best.came_from[j, t - 1], t, j, INK, _("best way in"), 2)
        if step > len(cells):
            plot.line(range(T), -best.path, ERROR, _("Viterbi path"), width=6)
            plot.nodes(texts, None)
            line = Worked(
                _("The best path"), rf"P^* = \max_i \delta_{T}(i)", maximum(*delta[:, -1]), delta[:, -1].max(), ask=True
            )
            return board.frame(
                plot,
                _("Traced back from the best last state, the path is {states}.", states=(best.path + 1).tolist()),
                line,
            )
        state, time = cells[step - 1]
        plot.nodes(texts, (state, time))
        caption, pick = _first(state), None
        if time:
            source, ways = int(best.came_from[state, time - 1]), delta[:, time - 1] * board.chain.transmat[:, state]
            caption = _(
                "The best way into state {i} at time {t} comes from state {source}.",
                i=state + 1,
                t=time + 1,
                source=source + 1,
            )
            prompt = _("Where does the best way into state {i} at time {t} come from?", i=state + 1, t=time + 1)
            tied = np.flatnonzero(np.isclose(ways, ways[source], 1e-9, 0)).tolist()
            pick = Pick(prompt, [_("state {i}", i=i + 1) for i in range(K)], tied)
        return board.frame(plot, caption, board.cell_line("delta", delta, state, time), pick=pick)

    return Scene(range(1, len(cells) + 2), frame, layout=_LAYOUT, notes=board.notes)
