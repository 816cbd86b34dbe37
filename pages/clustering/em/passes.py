"""The lines of the forward, backward and Viterbi passes, under one set of parameters. States and times count from 0."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.trellis import BestPath, Chain, Trellis, forward_backward, log_sum, viterbi
from byhand.figures.clustering.trellis import node_mark
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, maximum, operand, total
from byhand.lab.origins import setting
from byhand.lazy import lazy

Parameter = Callable[[str, int, int], Expr]  # an entry of π, A or B, by the name of its field, its row and its column


def as_set(chain: Chain, part: str, i: int, j: int) -> Expr:
    """A `Parameter` of the chain that the controls give. π is one column."""
    return setting(part, entry(chain, part, i, j), marks=[f"state {i}"])


def entry(chain: Chain, part: str, i: int, j: int) -> float:
    return float(chain.startprob[i] if part == "startprob" else getattr(chain, part)[i, j])


@dataclass(frozen=True, eq=False)
class Passes:
    """With `scaled`, each column of α is divided by its sum cₜ, and β to match, so that neither underflows."""

    chain: Chain
    o: Ints
    parameter: Parameter
    scaled: bool = False

    @property
    def states(self) -> range:
        return range(len(self.chain.startprob))

    @lazy
    def found(self) -> Trellis:
        return forward_backward(self.chain, self.o)

    @lazy
    def best(self) -> BestPath:
        return viterbi(self.chain, self.o)

    @lazy
    def alphas(self) -> Floats:
        return np.exp(self.found.log_alpha - self._log_scales)

    @lazy
    def betas(self) -> Floats:
        betas: Floats = np.exp(self.found.log_beta + self._log_scales - self._log_scales[-1])
        return betas

    @lazy
    def gammas(self) -> Floats:
        return self.found.gamma

    @lazy
    def deltas(self) -> Floats:
        return np.exp(self.best.log_delta)

    @lazy
    def scales(self) -> Floats:
        return np.exp(np.diff(self._log_scales, prepend=0))

    def alpha(self, j: int, t: int) -> Worked:
        letter = r"\hat\alpha" if self.scaled else r"\alpha"
        formula, numbers = _formula(letter, r"\sum_i", j, t), self._unscaled_alpha(j, t)
        if self.scaled:
            formula, numbers = rf"{formula} / c_{{{t + 1}}}", frac(numbers, self.c(t))
        return _cell(j, t, formula, numbers, self.alphas[j, t])

    def beta(self, i: int, t: int) -> Worked:
        letter = r"\hat\beta" if self.scaled else r"\beta"
        formula = rf"{letter}_{{{t + 1}}}({i + 1})"
        if t == len(self.o) - 1:
            return _cell(i, t, formula, const(1), 1.0)
        formula += rf" = \sum_j a_{{{i + 1}j}}\, b_j(o_{{{t + 2}}})\, {letter}_{{{t + 2}}}(j)"
        numbers = total(self._a(i, j) * self._b(j, t + 1) * self._beta(j, t + 1) for j in self.states)
        if self.scaled:
            formula, numbers = rf"{formula} / c_{{{t + 2}}}", frac(numbers, self.c(t + 1))
        return _cell(i, t, formula, numbers, self.betas[i, t])

    def gamma(self, i: int, t: int) -> Worked:
        at, numbers = rf"_{{{t + 1}}}({i + 1})", self._alpha(i, t) * self._beta(i, t)
        formula = rf"\hat\alpha{at}\, \hat\beta{at}"
        if not self.scaled:
            formula = rf"\frac{{\alpha{at}\, \beta{at}}}{{P(O)}}"
            numbers = frac(numbers, operand(np.exp(self.found.log_likelihood), self.evidence))
        return _cell(i, t, rf"\gamma{at} = {formula}", numbers, self.gammas[i, t])

    def xi(self, i: int, j: int, t: int) -> Worked:
        """For scaled passes."""
        numbers = frac(self._alpha(i, t) * self._a(i, j) * self._b(j, t + 1) * self._beta(j, t + 1), self.c(t + 1))
        formula = r"\xi_t(i, j) = \hat\alpha_t(i)\, a_{ij}\, b_j(o_{t+1})\, \hat\beta_{t+1}(j) / c_{t+1}"
        label = _("State {i} at time {t}, then state {j}", i=i + 1, t=t + 1, j=j + 1)
        return Worked(label, formula, numbers, numbers.value(), marks=[node_mark(i, t), node_mark(j, t + 1)])

    def evidence(self) -> Worked:
        T = len(self.o)
        numbers = total(self._alpha(i, T - 1) for i in self.states)
        formula, marks = rf"P(O) = \sum_i \alpha_{{{T}}}(i)", [node_mark(i, T - 1) for i in self.states]
        return Worked(_("The whole sequence"), formula, numbers, np.exp(self.found.log_likelihood), marks=marks)

    def c(self, t: int) -> Expr:
        def line() -> Worked:
            numbers = total(self._unscaled_alpha(j, t) for j in self.states)
            label = _("Chance of symbol {t}, given those before it", t=t + 1)
            return Worked(
                label, rf"c_{{{t + 1}}}", numbers, self.scales[t], marks=[node_mark(j, t) for j in self.states]
            )

        return operand(self.scales[t], line)

    def delta(self, j: int, t: int) -> Worked:
        ways = [self.way(i, j, t) for i in self.states if t]
        arriving = maximum(*ways) if t else self.parameter("startprob", j, 0)
        return _cell(j, t, _formula(r"\delta", r"\max_i", j, t), arriving * self._b(j, t), self.deltas[j, t])

    def way(self, i: int, j: int, t: int) -> Expr:
        """From state i, into state j at time t."""
        return self._delta(i, t - 1) * self._a(i, j)

    def tied_ways(self, j: int, t: int) -> list[int]:
        ways = self.deltas[:, t - 1] * self.chain.transmat[:, j]
        return [int(i) for i in np.flatnonzero(np.isclose(ways, ways[self.best.came_from[j, t - 1]], 1e-9, 0))]

    def best_path(self) -> Worked:
        T = len(self.o)
        numbers = maximum(*(self._delta(i, T - 1) for i in self.states))
        formula, marks = rf"P^* = \max_i \delta_{{{T}}}(i)", [node_mark(i, t) for t, i in enumerate(self.best.path)]
        return Worked(_("The best path"), formula, numbers, self.deltas[:, -1].max(), marks=marks)

    @lazy
    def _log_scales(self) -> Floats:
        """ln c₁ ⋯ cₜ."""
        return log_sum(self.found.log_alpha) if self.scaled else np.zeros(len(self.o))

    def _unscaled_alpha(self, j: int, t: int) -> Expr:
        if not t:
            return self.parameter("startprob", j, 0) * self._b(j, 0)
        return total(self._alpha(i, t - 1) * self._a(i, j) for i in self.states) * self._b(j, t)

    def _a(self, i: int, j: int) -> Expr:
        return self.parameter("transmat", i, j)

    def _b(self, j: int, t: int) -> Expr:
        return self.parameter("emissionprob", j, int(self.o[t]))

    def _alpha(self, i: int, t: int) -> Expr:
        return operand(self.alphas[i, t], partial(self.alpha, i, t))

    def _beta(self, i: int, t: int) -> Expr:
        return operand(self.betas[i, t], partial(self.beta, i, t))

    def _delta(self, i: int, t: int) -> Expr:
        return operand(self.deltas[i, t], partial(self.delta, i, t))


def _formula(letter: str, over: str, j: int, t: int) -> str:
    """Of α or δ."""
    arriving = rf"{over} [{letter}_{{{t}}}(i)\, a_{{i{j + 1}}}]" if t else rf"\pi_{j + 1}"
    return rf"{letter}_{{{t + 1}}}({j + 1}) = {arriving}\; b_{j + 1}(o_{{{t + 1}}})"


def _cell(i: int, t: int, formula: str, numbers: Expr, result: float) -> Worked:
    return Worked(_("State {i} at time {t}", i=i + 1, t=t + 1), formula, numbers, result, marks=[node_mark(i, t)])
