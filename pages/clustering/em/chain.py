"""The hidden Markov model that three views start from: its controls, its table and its script."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.clustering.checks import as_probabilities
from byhand.engine.clustering.hmm import random_chain
from byhand.engine.clustering.trellis import Chain
from byhand.figures.theme import MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import Count, Matrix, Problem, Settings, Sheet
from byhand.lab.script import literal

from . import symbols
from .climb import MOST_ITERATIONS, TOLERANCE

BOXES = Chain(
    np.array([0.2, 0.4, 0.4]),
    np.array([[0.5, 0.2, 0.3], [0.3, 0.5, 0.2], [0.2, 0.3, 0.5]]),
    np.array([[0.5, 0.5], [0.4, 0.6], [0.7, 0.3]]),
)

N_STATES = Count("n_states", N_("Hidden states"), 3, 1, 5, help=N_("Typed matrices overrule this."))
_TIP = N_("One line for each state, adding up to 1. The columns are those of the table on the page.")
MATRICES = (
    Matrix("startprob", N_("π, the start probabilities"), None, most=5, on_data=True, advanced=True, help=_TIP),
    Matrix("transmat", N_("A, the transition probabilities"), None, most=5, on_data=True, advanced=True, help=_TIP),
    Matrix("emissionprob", N_("B, the emission probabilities"), None, most=12, on_data=True, advanced=True, help=_TIP),
)


def given(problem: Problem, settings: Settings) -> tuple[symbols.Symbols, Chain]:
    """The sequence, and the typed matrices. Those left empty are the book's on its data, or else seeded and rounded."""
    seen = symbols.read(problem, settings, 3)
    typed = settings.transmat or settings.emissionprob
    K = len(typed) if typed else np.size(settings.startprob) if settings.startprob else settings.n_states
    if settings.n_states != K:
        seen = replace(
            seen, notes=[*seen.notes, _("The typed matrices have {k} states, so the slider is not used.", k=K)]
        )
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


def table(chain: Chain, names: tuple[str, ...], decimals: int = 12, used: Bools | None = None) -> Sheet:
    """Shaded by size, or with `used`, where those entries of [π A B] are."""
    K, values = len(chain.startprob), np.column_stack(chain)
    header = [_("state"), "π", *(f"→{j + 1}" for j in range(K)), *names]
    shades = values if used is None else used
    tints = {(i, j + 1): faded(MODEL, 0.45 * float(shade)) for (i, j), shade in np.ndenumerate(shades)}
    rows = [[i + 1, *row] for i, row in enumerate(values.round(decimals).tolist())]
    return Sheet(
        _("Start π, transitions A and emissions B"), header, rows, tints=tints, marks=[f"state {i}" for i in range(K)]
    )


def script(start: Chain, names: tuple[str, ...], codes: Ints, fitting: str) -> str:
    """`fitting` is the line between setting the model up and scoring it."""
    return f"""
        from hmmlearn.hmm import CategoricalHMM

        symbols = {literal(names)}
        sequence = np.array({literal(codes)})[:, None]
        model = CategoricalHMM(
            {len(start.startprob)}, n_features=len(symbols), init_params="", n_iter={MOST_ITERATIONS}, tol={TOLERANCE}
        )
        model.startprob_ = np.array({literal(start.startprob)})
        model.transmat_ = np.array({literal(start.transmat)})
        model.emissionprob_ = np.array({literal(start.emissionprob)})
        {fitting}
        result = {{"log-likelihood": model.score(sequence), "path": model.predict(sequence) + 1}}
        print(result)
        print("chance of the sequence:", np.exp(model.score(sequence)))
        print("chance of the best path:", np.exp(model.decode(sequence)[0]))
    """
