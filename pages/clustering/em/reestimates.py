"""Baum-Welch's working. r counts M-steps, since t is the time in the sequence."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.em import expected_log
from byhand.engine.clustering.trellis import Chain, xi
from byhand.engine.probability import log
from byhand.figures.clustering.trellis import node_mark
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, ln, operand, total
from byhand.lab.brevity import long_sum

from ..common import likelihood_label
from .climb import Climb
from .passes import Passes, as_set, entry
from .symbols import Symbols

_NO_COUNT = 1e-290
_NEGLIGIBLE = 1e-12  # as a share of Q
_PASSES_KEPT = 3
_LETTERS = dict(zip(Chain._fields, "πAB", strict=True))


class Working:
    def __init__(self, seen: Symbols, climb: Climb) -> None:
        self.seen = seen
        self.climb = climb
        self._passes: Callable[[int], Passes] = lru_cache(_PASSES_KEPT)(self._new_passes)

    def estimate(self, r: int, part: str, i: int, j: int) -> Worked:
        """An entry of π, A or B after M-step r, where that step had counts for its row."""
        result, marks = entry(self.climb.steps[2 * r].params, part, i, j), [f"state {i}"]
        if part == "startprob":
            label = _("Starting in state {i}, after M-step {t}", i=i + 1, t=r)
            return Worked(label, rf"\pi_{i + 1} = \gamma_1({i + 1})", self._gamma(r - 1, i, 0), result, marks=marks)
        is_move = part == "transmat"
        times = np.arange(len(self.seen.codes) - is_move)
        label = _("Expected visits to state {i}", i=i + 1)
        numbers = frac(self._count(r - 1, part, i, j), self._visits(r - 1, i, times, label))
        if is_move:
            label = _("From state {i} to state {j}, after M-step {t}", i=i + 1, j=j + 1, t=r)
            formula = rf"a_{{{i + 1}{j + 1}}} = \sum_{{t<T}} \xi_t({i + 1},{j + 1}) / \sum_{{t<T}} \gamma_t({i + 1})"
        else:
            label = _("State {i} emits “{symbol}”, after M-step {t}", i=i + 1, symbol=self.seen.names[j], t=r)
            formula = rf"b_{i + 1}(k) = \sum_{{o_t = k}} \gamma_t({i + 1}) / \sum_t \gamma_t({i + 1})"
        return Worked(label, formula, numbers, result, marks=marks)

    def likelihood(self, r: int) -> Worked:
        passes = self._passes(r)
        numbers = long_sum(np.log(passes.scales), lambda t: ln(passes.c(t)))
        return Worked(likelihood_label(r), r"\ln L = \sum_t \ln c_t", numbers, self.climb.steps[2 * r].log_likelihood)

    def expected(self, r: int, shares: int) -> Expr:
        counts, params = self.climb.steps[2 * shares].posterior.counts, self.climb.steps[2 * r].params
        parts = dict(zip(Chain._fields, map(expected_log, counts, map(log, params)), strict=True))

        def line(part: str) -> Worked:
            weights, chances = (getattr(one, part).reshape(len(one.startprob), -1) for one in (counts, params))
            cells = np.argwhere(weights > _NO_COUNT).tolist()
            terms = np.array([weights[i, j] * np.log(chances[i, j]) for i, j in cells])

            def term(m: int) -> Expr:
                return self._count(shares, part, *cells[m]) * ln(self._parameter(r, part, *cells[m]))

            label = _("The part of Q from {name}", name=_LETTERS[part])
            formula = r"\sum \text{@count} \cdot \ln \text{@chance}"
            names = {"count": _("expected count"), "chance": _("probability")}
            return Worked(label, formula, long_sum(terms, term), parts[part], names=names)

        least = _NEGLIGIBLE * abs(sum(parts.values()))  # π soon settles on one state, and then adds nothing
        kept = (part for part, value in parts.items() if abs(value) >= least)
        return total(operand(parts[part], partial(line, part), _LETTERS[part]) for part in kept)

    def entropy(self, r: int) -> tuple[str, Expr]:
        """The posterior over paths is a Markov chain, so its entropy adds up over the first state and each move."""
        passes = self._passes(r)
        moves, gamma = xi(passes.chain, passes.o, passes.found), passes.gammas
        t, i, j = np.nonzero(moves.transpose(2, 0, 1) > _NO_COUNT)

        def term(m: int) -> Expr:
            move = operand(moves[i[m], j[m], t[m]], partial(passes.xi, int(i[m]), int(j[m]), int(t[m])))
            return move * ln(frac(move, self._gamma(r, int(i[m]), int(t[m]))))

        firsts = (self._gamma(r, state, 0) for state in passes.states if gamma[state, 0] > _NO_COUNT)
        terms = moves[i, j, t] * np.log(moves[i, j, t] / gamma[i, t])
        formula = r"-\sum_i \gamma_1(i) \ln \gamma_1(i) \allowbreak"
        formula += r" - \sum_{t,i,j} \xi_t(i,j) \ln \frac{\xi_t(i,j)}{\gamma_t(i)}"
        return formula, -long_sum(terms, term, start=[first * ln(first) for first in firsts])

    def _new_passes(self, r: int) -> Passes:
        return Passes(self.climb.steps[2 * r].params, self.seen.codes, partial(self._parameter, r), scaled=True)

    def _parameter(self, r: int, part: str, i: int, j: int) -> Expr:
        steps = self.climb.steps
        while r and part != "startprob" and not getattr(steps[2 * r - 2].posterior.counts, part)[i].any():
            r -= 1
        if not r:
            return as_set(steps[0].params, part, i, j)
        return operand(entry(steps[2 * r].params, part, i, j), partial(self.estimate, r, part, i, j))

    def _gamma(self, r: int, i: int, t: int) -> Expr:
        return operand(self.climb.steps[2 * r].posterior.gamma[i, t], lambda: self._passes(r).gamma(i, t))

    def _visits(self, r: int, i: int, times: np.ndarray, label: str) -> Expr:
        gamma: Floats = self.climb.steps[2 * r].posterior.gamma[i, times]

        def line() -> Worked:
            marks = [node_mark(i, t) for t in times.tolist()]
            numbers = long_sum(gamma, lambda m: self._gamma(r, i, int(times[m])), marks=marks)
            return Worked(label, rf"\sum \gamma_t({i + 1})", numbers, gamma.sum(), marks=marks)

        return operand(gamma.sum(), line)

    def _count(self, r: int, part: str, i: int, j: int) -> Expr:
        if part == "startprob":
            return self._gamma(r, i, 0)
        if part == "emissionprob":
            label = _("Expected times that state {i} emits “{symbol}”", i=i + 1, symbol=self.seen.names[j])
            return self._visits(r, i, np.flatnonzero(self.seen.codes == j), label)

        def line() -> Worked:
            passes = self._passes(r)
            moves = xi(passes.chain, passes.o, passes.found)[i, j]
            numbers = long_sum(moves, lambda t: operand(moves[t], partial(passes.xi, i, j, t)))
            label = _("Expected moves from state {i} to state {j}", i=i + 1, j=j + 1)
            return Worked(label, rf"\sum_{{t<T}} \xi_t({i + 1},{j + 1})", numbers, moves.sum(), marks=[f"state {i}"])

        return operand(self.climb.steps[2 * r].posterior.counts.transmat[i, j], line)
