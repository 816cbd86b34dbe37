"""The best path through a given HMM."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.clustering.hmm import check_possible
from byhand.figures.theme import ERROR, INK
from byhand.i18n import N_, _
from byhand.lab import Frame, Pick, Problem, Scene, Settings, Try, View

from .. import algorithms
from .methods import VITERBI
from .symbols import NEEDS
from .trellis import CONTROLS, EXAMPLE, Board, cell_place, code, first_caption
from .trellis_solution import viterbi_outline


def scene(problem: Problem, settings: Settings) -> Scene:
    board = Board.of(problem, settings)
    passes = board.passes
    best = passes.best
    check_possible(best.log_probability)
    delta = passes.deltas
    K, T = delta.shape
    cells = [(i, t) for t in range(T) for i in range(K)]

    def frame(step: int) -> Frame:
        state, time = cells[min(step, len(cells)) - 1]
        plot, texts = board.plot(_("δ: probability of the best path so far"), delta, cells[:step], time)
        j, t = np.array(cells[K:step], dtype=int).reshape(-1, 2).T
        plot.edges(t - 1, best.came_from[j, t - 1], t, j, INK, _("best way in"), 2)
        if step > len(cells):
            plot.line(range(T), -best.path, ERROR, _("Viterbi path"), width=6)
            plot.nodes(texts, None)
            return board.frame(
                [plot, *board.paths(None, time, takes_largest=True)],
                _("Traced back from the best last state, the path is {states}.", states=(best.path + 1).tolist()),
                passes.best_path(),
            )
        plot.nodes(texts, (state, time))
        caption, pick = first_caption(state), None
        if time:
            source = int(best.came_from[state, time - 1])
            caption = _(
                "The best way into state {i} at time {t} comes from state {source}.",
                i=state + 1,
                t=time + 1,
                source=source + 1,
            )
            prompt = _("Where does the best way into state {i} at time {t} come from?", i=state + 1, t=time + 1)
            pick = Pick(prompt, [_("state {i}", i=i + 1) for i in range(K)], passes.tied_ways(state, time))
        plots = [plot, *board.paths(state, time, takes_largest=True)]
        return replace(board.frame(plots, caption, passes.delta(state, time), board.used_into(state, time)), pick=pick)

    def counter(step: int) -> str:
        return cell_place(*cells[step - 1]) if step <= len(cells) else _("backtracking")

    steps = range(1, len(cells) + 2)
    outline = partial(viterbi_outline, board, partial(frame, steps[-1]))
    return Scene(steps, frame, counter=counter, layout=board.layout, notes=board.notes, outline=outline)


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
    explanation=N_(
        "The one that the **Viterbi algorithm** finds, by dynamic programming. Let $\\delta_t(j)$ be the "
        "probability of the best path that ends in state $j$ at time $t$, together with the symbols so far. It is "
        "the forward algorithm with a maximum in place of the sum, and each cell remembers its best way in, "
        "$\\psi$. At the end, take the largest $\\delta$ and **backtrack**.\n\n"
        "This is exact, because the best path through a cell must begin with the best path into it. Taking the "
        "likeliest state at each time on its own can give another path, or even an impossible one."
    ),
    algorithm=algorithms.BEST_PATH,
    methods=(VITERBI,),
)
