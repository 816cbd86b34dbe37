"""The forward and backward passes of a given HMM, and the posterior that they make together."""

import numpy as np

from byhand.engine.clustering.hmm import check_possible
from byhand.engine.clustering.trellis import forward_backward
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, num, total

from .chain import BOXES
from .symbols import NEEDS
from .trellis import CONTROLS, EXAMPLE, LAYOUT, Board, code, first_caption


def scene(problem: Problem, settings: Settings) -> Scene:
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
        return board.frame(plot, caption if t else first_caption(j), board.cell_line("alpha", alpha, j, t))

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
    return Scene(range(1, last + 1), frame, start=turn, layout=LAYOUT, notes=notes)


VIEW = View(
    id="forward",
    title=N_("HMM: forward-backward"),
    question=N_("How probable is this sequence of observations under a hidden Markov model?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=CONTROLS,
    tries=(
        Try(
            N_("Li Hang, example 10.2"),
            N_("The last column adds up to the book's 0.13022. Time by time, the likeliest states are 3, 2, 3."),
        ),
    ),
    scene=scene,
    code=code,
)
