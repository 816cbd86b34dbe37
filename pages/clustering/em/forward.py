"""The forward and backward passes of a given HMM, and the posterior that they make together."""

from functools import partial

import numpy as np

from byhand.engine.clustering.hmm import check_possible
from byhand.engine.errors import InputError
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Switch, Try, View

from .. import algorithms
from .chain import BOXES
from .methods import FORWARD
from .symbols import NEEDS
from .trellis import CONTROLS, EXAMPLE, LAYOUT, Board, code, first_caption
from .trellis_solution import forward_outline

_LEAST = 1e-300


def scene(problem: Problem, settings: Settings) -> Scene:
    board = Board.of(problem, settings)
    passes = board.passes
    check_possible(passes.found.log_likelihood)
    alpha, evidence = passes.alphas, float(np.exp(passes.found.log_likelihood))
    if evidence < _LEAST:
        raise InputError(N_("The chance of this sequence is too small to write down. Work fewer symbols."))
    (K, T), states = alpha.shape, np.arange(len(alpha))
    ahead = [(i, t) for t in range(T) for i in range(K)]
    back = [(i, t) for t in reversed(range(T)) for i in range(K)]

    def forward_frame(done: int) -> Frame:
        j, t = ahead[min(done, len(ahead)) - 1]
        plot, texts = board.plot(
            _("Forward: α, the chance of the symbols so far and of this state"), alpha, ahead[:done], t
        )
        if done > len(ahead):
            plot.nodes(texts, None)
            caption = _(
                "The last column adds up to {p:.6g}, the chance of the sequence. The backward pass comes next.",
                p=evidence,
            )
            if not settings.backward:
                caption = _("The last column adds up to {p:.6g}, the chance of the sequence.", p=evidence)
            return board.frame(plot, caption, passes.evidence())
        if t:
            plot.edges(t - 1, states, t, j, MODEL)
        plot.nodes(texts, (j, t))
        caption = _("Forward: add up every way into state {i} at time {t}, then emit the symbol.", i=j + 1, t=t + 1)
        return board.frame(plot, caption if t else first_caption(j), passes.alpha(j, t))

    def backward_frame(done: int) -> Frame:
        i, t = back[done - 1]
        plot, texts = board.plot(
            _("Backward: β, the chance of the symbols to come, given this state"), passes.betas, back[:done], t + 1
        )
        plot.edges(t, i, t + 1, states, MODEL)
        plot.nodes(texts, (i, t))
        line = passes.beta(i, t)
        return board.frame(plot, _("Backward: add up every way on from state {i} at time {t}.", i=i + 1, t=t + 1), line)

    def posterior_frame() -> Frame:
        plot, texts = board.plot(_("γ, the chance of each state, given the whole sequence"), passes.gammas, ahead, 0)
        plot.nodes(texts, (0, 0))
        likeliest = (passes.gammas.argmax(axis=0) + 1).tolist()
        return board.frame(
            plot,
            _("This is Baum-Welch's E-step. Time by time, the likeliest states are {states}.", states=likeliest),
            passes.gamma(0, 0),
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
    outline = partial(forward_outline, board, partial(frame, turn), backward=settings.backward)
    steps = range(1, (last if settings.backward else turn) + 1)
    return Scene(steps, frame, start=turn, layout=LAYOUT, notes=notes, outline=outline)


VIEW = View(
    id="forward",
    title=N_("HMM: forward-backward"),
    question=N_("How probable is this sequence of observations under a hidden Markov model?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(*CONTROLS, Switch("backward", N_("Also the backward pass and γ"), True, advanced=True)),
    tries=(
        Try(
            N_("Li Hang, example 10.2"),
            N_("The last column adds up to the book's 0.13022. Time by time, the likeliest states are 3, 2, 3."),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.FORWARD_BACKWARD,
    methods=(FORWARD,),
)
