"""The forward and backward passes of a given HMM, and the posterior that they make together."""

from functools import partial

import numpy as np

from byhand.engine.clustering.hmm import check_possible
from byhand.engine.errors import InputError
from byhand.figures.theme import INK
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Switch, Try, View

from .. import algorithms
from .chain import BOXES
from .methods import FORWARD
from .symbols import NEEDS
from .trellis import CONTROLS, EXAMPLE, Board, cell_place, code, first_caption
from .trellis_solution import forward_outline

_LEAST = 1e-300


def scene(problem: Problem, settings: Settings) -> Scene:
    board = Board.of(problem, settings)
    passes = board.passes
    check_possible(passes.found.log_likelihood)
    alpha, evidence = passes.alphas, float(np.exp(passes.found.log_likelihood))
    if evidence < _LEAST:
        raise InputError(N_("The chance of this sequence is too small to write down. Work fewer symbols."))
    K, T = alpha.shape
    ahead = [(i, t) for t in range(T) for i in range(K)]
    back = [(i, t) for t in reversed(range(T)) for i in range(K)]

    def forward_frame(done: int) -> Frame:
        j, t = ahead[min(done, len(ahead)) - 1]
        plot, texts = board.plot(_("α: probability of the symbols so far and this state"), alpha, ahead[:done], t)
        if done > len(ahead):
            plot.total(T - 1, _("sum: {p}", p=fmt(evidence)))
            plot.nodes(texts, None)
            caption = _(
                "The last column adds up to {p:.6g}, the chance of the sequence. The backward pass comes next.",
                p=evidence,
            )
            if not settings.backward:
                caption = _("The last column adds up to {p:.6g}, the chance of the sequence.", p=evidence)
            return board.frame([plot, *board.paths(None, t, takes_largest=False)], caption, passes.evidence())
        if t:
            plot.weighted_edges((j, t), t - 1, board.chain.transmat[:, j])
        plot.nodes(texts, (j, t))
        caption = _("Forward: add up every way into state {i} at time {t}, then emit the symbol.", i=j + 1, t=t + 1)
        plots = [plot, *board.paths(j, t, takes_largest=False)]
        return board.frame(plots, caption if t else first_caption(j), passes.alpha(j, t), used=board.used_into(j, t))

    def backward_frame(done: int) -> Frame:
        i, t = back[done - 1]
        plot, texts = board.plot(
            _("β: probability of the symbols to come, given this state"), passes.betas, back[:done], t + 1
        )
        plot.weighted_edges((i, t), t + 1, board.chain.transmat[i])
        plot.nodes(texts, (i, t))
        caption = _("Backward: add up every way on from state {i} at time {t}.", i=i + 1, t=t + 1)
        return board.frame([plot], caption, passes.beta(i, t), used=board.used_from(i, t))

    def posterior_frame() -> Frame:
        plot, texts = board.plot(_("γ: probability of each state, given the whole sequence"), passes.gammas, ahead, 0)
        best = passes.gammas.argmax(axis=0)
        plot.line(plot.window, -best[plot.window], INK, _("likeliest at each time"), width=3, dash="dash")
        plot.nodes(texts, (0, 0))
        likeliest = (best + 1).tolist()
        return board.frame(
            [plot],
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

    def counter(step: int) -> str:
        if step < turn:
            return _("forward: {cell}", cell=cell_place(*ahead[step - 1]))
        if step == turn:
            return _("the sum")
        return _("backward: {cell}", cell=cell_place(*back[step - turn + K - 1])) if step < last else _("the posterior")

    book = (
        problem.dataset == "boxes-and-balls" and not settings.sequence and all(map(np.array_equal, board.chain, BOXES))
    )
    notes = [*board.notes, *[_("The book rounds to five decimals: P(O) = 0.13022.")] * book]
    outline = partial(forward_outline, board, partial(frame, turn), backward=settings.backward)
    steps = range(1, (last if settings.backward else turn) + 1)
    return Scene(
        steps, frame, start=turn, lead=turn - 1, counter=counter, layout=board.layout, notes=notes, outline=outline
    )


VIEW = View(
    id="forward",
    title=N_("HMM: forward algorithm"),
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
    explanation=N_(
        "It is the sum over every path of hidden states, and the **forward algorithm** finds it without listing "
        "the paths. Let $\\alpha_t(j)$ be the probability of the first $t$ symbols and of state $j$ at time $t$. "
        "Multiply each $\\alpha$ of the time before by its transition into $j$, add them up, and multiply by the "
        "probability that $j$ emits the symbol. The last column adds up to $P(O)$.\n\n"
        "With $N$ states and $T$ symbols that takes $O(N^2 T)$ work, against $N^T$ paths. The **backward "
        "algorithm** finds $\\beta$ from the other end, and $\\alpha \\beta / P(O)$ is each state's posterior."
    ),
    algorithm=algorithms.FORWARD_BACKWARD,
    methods=(FORWARD,),
)
