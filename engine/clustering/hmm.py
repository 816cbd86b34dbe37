"""A hidden Markov model of symbols, fitted by Baum-Welch: EM with the forward-backward pass as its E-step."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Ints, as_matrix, check_count, check_option
from ..base import Estimator
from ..errors import N_, InputError
from ..probability import log
from ..randomness import generator
from ..records import Record
from .checks import as_probabilities
from .em import EMStep, em_steps, expected_log
from .trellis import Chain, forward, forward_backward, log_evidence, viterbi, xi

MOST_SYMBOLS = 100_000


class Visits(Record):
    gamma: Floats  # (K, T), the sequences end to end
    counts: Chain  # the expected number of starts, transitions and emissions
    log_likelihood: float

    symbols: ClassVar = {"γ": "gamma", "Σξ": "counts.transmat", "ln P(O)": "log_likelihood"}


@dataclass(frozen=True, eq=False)
class BaumWelch:
    sequences: Sequence[Ints]
    learn: str = "ste"

    def e_step(self, params: Chain) -> Visits:
        """The expected starts γ₁(i), transitions Σₜ ξₜ(i, j), and emissions Σₜ γₜ(j) over the times when oₜ = k."""
        starts, transitions, emissions = (np.zeros_like(part) for part in params)
        M = emissions.shape[1]
        gammas = []
        log_likelihood = 0.0
        for o in self.sequences:
            trellis = forward_backward(params, o)
            check_possible(trellis.log_likelihood)
            gamma = trellis.gamma
            starts += gamma[:, 0]
            transitions += xi(params, o, trellis).sum(axis=2)
            emissions += [np.bincount(o, weights=gamma_j, minlength=M) for gamma_j in gamma]
            log_likelihood += trellis.log_likelihood
            gammas.append(gamma)
        return Visits(np.hstack(gammas), Chain(starts, transitions, emissions), log_likelihood)

    def m_step(self, posterior: Visits, params: Chain) -> Chain:
        """Each row of π, A and B becomes its expected counts over their sum."""
        pi, A, B = params
        starts, transitions, emissions = posterior.counts
        if "s" in self.learn:
            pi = row_shares(starts, if_empty=pi)
        if "t" in self.learn:
            A = row_shares(transitions, if_empty=A)
        if "e" in self.learn:
            B = row_shares(emissions, if_empty=B)
        return Chain(pi, A, B)

    def q(self, params: Chain, posterior: Visits) -> float:
        return sum(expected_log(counts, log(part)) for counts, part in zip(posterior.counts, params, strict=True))


@dataclass(eq=False)
class CategoricalHMM(Estimator):
    """X is one column of symbols 0, 1, 2, …, and `lengths` cuts it into sequences.

    In `params` (what is learnt) and `init_params` (what starts at random), s, t and e stand for `startprob_`,
    `transmat_` and `emissionprob_`. Set those that are left out of `init_params` yourself.
    """

    n_components: int = 1
    _: KW_ONLY
    n_features: int | None = None
    random_state: int | None = None
    n_iter: int = 10
    tol: float = 1e-2
    params: str = "ste"
    init_params: str = "ste"

    def steps(self, X: Any, lengths: Any = None) -> Iterator[EMStep[Chain, Visits]]:
        check_count("n_components", self.n_components, 1)
        check_count("n_iter", self.n_iter, 1)
        for name in ("params", "init_params"):
            for letter in str(getattr(self, name)):
                check_option(name, letter, "ste")
        sequences = _as_sequences(X, lengths)
        width = self.n_features if self.n_features is not None else max(int(s.max()) for s in sequences) + 1
        check_count("n_features", width, 1)
        drawn = random_chain(self.n_components, width, generator(self.random_state))
        for letter, name, part in zip("ste", Chain._fields, drawn, strict=True):
            if letter in self.init_params or not hasattr(self, name + "_"):
                setattr(self, name + "_", part)
        for step in em_steps(BaumWelch(sequences, self.params), self._chain(sequences), self.n_iter, self.tol):
            yield step
        self.startprob_, self.transmat_, self.emissionprob_ = (part.copy() for part in step.params)
        self.n_iter_, self.stop_, self.n_features_in_ = step.iteration - 1, step.stop, 1

    def fit(self, X: Any, lengths: Any = None) -> "CategoricalHMM":
        return super().fit(X, lengths)

    def score(self, X: Any, lengths: Any = None) -> float:
        """ln P(O)."""
        chain = self._chain(sequences := _as_sequences(X, lengths))
        return sum(log_evidence(forward(chain, symbols)) for symbols in sequences)

    def predict_proba(self, X: Any, lengths: Any = None) -> Floats:
        chain = self._chain(sequences := _as_sequences(X, lengths))
        return BaumWelch(sequences).e_step(chain).gamma.copy().T

    def decode(self, X: Any, lengths: Any = None) -> tuple[float, Ints]:
        """The log-probability of the likeliest path of states, and that path."""
        chain = self._chain(sequences := _as_sequences(X, lengths))
        best = [viterbi(chain, symbols) for symbols in sequences]
        check_possible(total := sum(found.log_probability for found in best))
        return total, np.concatenate([found.path for found in best])

    def predict(self, X: Any, lengths: Any = None) -> Ints:
        return self.decode(X, lengths)[1]

    def _chain(self, sequences: Sequence[Ints]) -> Chain:
        K, width = self.n_components, self.n_features or np.array(self.emissionprob_, object, ndmin=2).shape[-1]
        if (highest := max(int(symbols.max()) for symbols in sequences)) >= width:
            raise InputError(N_("The model knows symbols 0 to {last}, but X has {got}."), last=width - 1, got=highest)
        return Chain(
            as_probabilities("startprob_", self.startprob_, K),
            as_probabilities("transmat_", self.transmat_, K, K),
            as_probabilities("emissionprob_", self.emissionprob_, K, width),
        )


def row_shares(counts: Floats, if_empty: Floats) -> Floats:
    """Each row over its sum. A row of zeros, whose state is never visited, is taken from `if_empty`."""
    totals = counts.sum(axis=-1, keepdims=True)
    shares: Floats = np.divide(counts, totals, out=if_empty.copy(), where=totals > 0)
    return shares


def random_chain(states: int, symbols: int, rng: np.random.Generator) -> Chain:
    """Even starts, states that tend to persist, and random emissions, which set the states apart."""
    transitions = (np.eye(states) + rng.dirichlet(np.full(states, 4.0), states)) / 2
    return Chain(np.full(states, 1 / states), transitions, rng.dirichlet(np.full(symbols, 2.0), states))


def check_possible(log_probability: float) -> None:
    if log_probability == -np.inf:
        raise InputError(N_("This sequence has probability 0 under the model. Replace a 0 in π, A or B."))


def _as_sequences(X: Any, lengths: Any) -> list[Ints]:
    column = as_matrix(X)
    if column.shape[1] != 1 or (column % 1).any() or column.min() < 0 or column.max() >= MOST_SYMBOLS:
        raise InputError(N_("X must be one column of whole numbers from 0 to {last}."), last=MOST_SYMBOLS - 1)
    sizes = np.atleast_1d(len(column) if lengths is None else lengths)
    if sizes.dtype.kind not in "iu" or sizes.sum() != len(column) or sizes.min() < 1:
        raise InputError(N_("lengths must be positive whole numbers that add up to {n}."), n=len(column))
    return np.split(column[:, 0].astype(np.intp), sizes.cumsum()[:-1])
