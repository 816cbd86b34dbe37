"""The best path through a given HMM."""

import numpy as np

from byhand.engine.clustering.hmm import check_possible
from byhand.engine.clustering.trellis import viterbi
from byhand.figures.theme import ERROR, INK
from byhand.i18n import N_, _
from byhand.lab import Frame, Pick, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import maximum

from .symbols import NEEDS
from .trellis import CONTROLS, EXAMPLE, LAYOUT, Board, code, first_caption


def scene(problem: Problem, settings: Settings) -> Scene:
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
        caption, pick = first_caption(state), None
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

    return Scene(range(1, len(cells) + 2), frame, layout=LAYOUT, notes=board.notes)


VIEW = View(
    id="viterbi",
    title=N_("HMM: Viterbi"),
    question=N_("Which sequence of hidden states is the most probable?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=CONTROLS,
    tries=(
        Try(
            N_("Li Hang, example 10.3"),
            N_("The best whole path is 3, 3, 3, with probability 0.0147."),
        ),
    ),
    scene=scene,
    code=code,
)
