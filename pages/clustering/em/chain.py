"""A hidden Markov model learnt by Baum-Welch."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.checks import as_probabilities
from byhand.engine.clustering.em import expected_log, log
from byhand.engine.clustering.hmm import BaumWelch, random_chain
from byhand.engine.clustering.trellis import Chain, viterbi
from byhand.figures.clustering.trellis import TrellisPlot
from byhand.figures.theme import INK, MODEL, faded
from byhand.i18n import _
from byhand.lab import Frame, Problem, Scene, Settings, Sheet, Worked
from byhand.lab.arithmetic import frac, num, total
from byhand.lab.brevity import short

from . import symbols
from .climb import Climb, frame_of, path_plot, scene_of

BOXES = Chain(
    np.array([0.2, 0.4, 0.4]),
    np.array([[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]]),
    np.array([[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]]),
)
_WINDOW = 30


def given(problem: Problem, settings: Settings) -> tuple[symbols.Symbols, Chain]:
    """The sequence, and the typed matrices. Those left empty are the book's on its data, or else seeded and rounded."""
    seen = symbols.read(problem, settings.sequence, 3)
    typed = settings.transmat or settings.emissionprob
    K = len(typed) if typed else np.size(settings.startprob) if settings.startprob else settings.n_states
    book = problem.dataset == "boxes-and-balls" and (K, len(seen.names)) == BOXES.emissionprob.shape
    pi, A, B = BOXES if book else random_chain(K, len(seen.names), np.random.default_rng(settings.random_state))
    return seen, Chain(
        as_probabilities("π", np.ravel(settings.startprob or pi), K),
        as_probabilities("A", settings.transmat or _hundredths(A), K, K),
        as_probabilities("B", settings.emissionprob or _hundredths(B), K, len(seen.names)),
    )


def _hundredths(rows: Floats) -> Floats:
    """Rows that still add up to 1 and hold no 0, so that the table on show is exact."""
    cents = np.maximum((100 * rows).round(), 1)
    cents[np.arange(len(rows)), cents.argmax(axis=1)] += 100 - cents.sum(axis=1)
    shares: Floats = cents / 100
    return shares


def table(chain: Chain, names: tuple[str, ...], decimals: int = 12) -> Sheet:
    K, values = len(chain.startprob), np.column_stack(chain)
    header = [_("state"), "π", *(f"→{j + 1}" for j in range(K)), *names]
    tints = {(i, j + 1): faded(MODEL, 0.45 * float(value)) for (i, j), value in np.ndenumerate(values)}
    rows = [[i + 1, *row] for i, row in enumerate(values.round(decimals).tolist())]
    return Sheet(_("Start π, transitions A and emissions B"), header, rows, tints=tints)


def scene(problem: Problem, settings: Settings) -> Scene:
    seen, start = given(problem, settings)
    key = ("hmm", settings.sequence, *(part.tobytes() for part in start))
    climb = problem.cached(key, lambda: Climb.of(BaumWelch([seen.codes]), start))
    first = max(min(settings.first - 1, len(seen.codes) - _WINDOW), 0)
    window = range(first, min(first + _WINDOW, len(seen.codes)))
    times = np.array(window)

    def frame(index: int) -> Frame:
        step = climb.steps[index]
        title = _("Chance γ of each state, times {a} to {b}", a=window.start + 1, b=window.stop)
        plot = TrellisPlot(
            title, len(start.startprob), window, [short(seen.names[o], 6) for o in seen.codes[times]], numbered=False
        )
        plot.shares(step.posterior.gamma[:, times])
        plot.line(times, -viterbi(step.params, seen.codes).path[times], INK, _("Viterbi path"), width=2)
        counts, own = step.posterior.counts, []
        if step.kind == "M" and counts.transmat[0].sum() > 0:
            numbers = frac(counts.transmat[0, 0], counts.transmat[0].sum())
            formula = r"a_{11} = \sum_{t<T} \xi_t(1,1) / \sum_{t<T} \gamma_t(1)"
            own = [Worked(_("Staying in state 1"), formula, numbers, step.params.transmat[0, 0], ask=True)]
        parts = np.array(list(map(expected_log, counts, map(log, step.params))))
        parts[np.abs(parts) < 1e-12 * abs(parts.sum())] = 0  # π soon settles on one state
        q = total(map(num, parts.tolist(), "πAB"))
        return frame_of(climb, index, [path_plot(climb, index), plot, table(step.params, seen.names, 3)], own, q)

    return scene_of(frame, climb, notes=seen.notes, layout="aabbb/" * 5 + "ccwww/ccwww")
