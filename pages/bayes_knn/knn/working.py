"""The lines of one prediction: a row's distance, a neighbour's weight, and the vote or the mean.

i counts the training rows, and m the neighbours from the nearest.
"""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.neighbors import Neighborhood
from byhand.engine.neighbors.models import METRICS
from byhand.engine.neighbors.search import length
from byhand.i18n import _, fmt
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, maximum, num, operand, sqrt
from byhand.lab.brevity import long_sum, short
from byhand.lab.origins import setting
from byhand.lazy import lazy

from ..wording import leaders
from .sweep import Model, voted_on

_KEPT = 4  # terms of a long sum
_MOST_COMPARED = 12  # differences that a Chebyshev distance lists


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    model: Model
    at: Floats  # in the user's units
    control: str  # that gave it

    @lazy
    def near(self) -> Neighborhood:
        return self.model.explain(self._z)

    @property
    def k(self) -> int:
        return self.model.n_neighbors

    @property
    def is_weighted(self) -> bool:
        return self.model.weights == "distance"

    @property
    def winner(self) -> int:
        return voted_on(self.problem)[leaders(self.near.output)[0]]

    def ranked(self, most: int) -> tuple[Ints, Floats]:
        """The nearest rows and their distances, which may go on past the k-th."""
        distances, rows = self.model.kneighbors([self._z], min(most, len(self.problem.y)))
        return rows[0], distances[0]

    def target(self, i: int) -> str:
        problem = self.problem
        return short(problem.classes[problem.y[i]], 12) if problem.classes else fmt(problem.y[i], 10)

    def outcome(self) -> str:
        """Of a vote."""
        shares = self.near.output
        name = short(self.problem.classes[self.winner])
        if len(leaders(shares)) > 1:
            return _("k = {k}: the vote is tied, and goes to the first class, {name}.", k=self.k, name=name)
        return _("k = {k}: {name} wins with {share:.0%} of the vote.", k=self.k, name=name, share=shares.max())

    def distance(self, i: int, *, in_own_units: bool = False) -> Worked:
        return distance_line(self.problem, i, self.at, self.control, self.model.metric, in_own_units=in_own_units)

    def weight(self, m: int) -> Worked:
        near, i = self.near, self.near.rows[m]
        label, marks = _("Weight of row {row}", row=self.problem.cells.name(i)), [self.problem.rows[i]]
        if near.distances[0] > 0:
            d = operand(near.distances[m], lambda: self.distance(i))
            return Worked(label, r"w = \frac{1}{d}", frac(1, d), near.weights[m], marks=marks)
        touches = int(near.weights[m])
        why = _("at distance 0") if touches else _("another row is at distance 0")
        return Worked(label, "w", num(touches, why), touches, marks=marks)

    def votes(self, c: int) -> Expr:
        """The neighbours of class c, counted or weighed."""
        problem, name = self.problem, short(self.problem.classes[c])
        agree = np.flatnonzero(problem.y[self.near.rows] == c)
        if self.is_weighted:
            return self._weights(agree)
        return problem.cells.count(self.near.rows[agree], lambda: _("Neighbours of class {name}", name=name))

    def all_weights(self) -> Worked:
        numbers, marks = self._weights(np.arange(self.k)), self.problem.rows[self.near.rows]
        return Worked(_("All the weights"), r"\sum w_i", numbers, self.near.weights.sum(), marks=marks)

    def share(self, c: int) -> Worked:
        problem, near = self.problem, self.near
        formula, whole = r"\frac{k_c}{k}", setting("n_neighbors", self.k)
        if self.is_weighted:
            formula, whole = r"\frac{\sum_{y_i = c} w_i}{\sum w_i}", operand(near.weights.sum(), self.all_weights)
        label, result = _("Vote for {name}", name=short(problem.classes[c])), near.output[voted_on(problem).index(c)]
        marks = problem.rows[near.rows[problem.y[near.rows] == c]]
        return Worked(label, formula, frac(self.votes(c), whole), result, marks=marks)

    def answer(self) -> Worked:
        problem, near, cells = self.problem, self.near, self.problem.cells
        if problem.task == "classification":
            return self.share(self.winner)
        targets, marks = problem.y[near.rows].astype(float), problem.rows[near.rows]
        if self.is_weighted:
            terms = near.weights * targets
            above = long_sum(terms, lambda m: self._weight(m) * cells.y(near.rows[m]), _KEPT, whole=0, marks=marks)
            formula, numbers = (
                r"\frac{\sum w_i y_i}{\sum w_i}",
                frac(above, operand(near.weights.sum(), self.all_weights)),
            )
        else:
            above = long_sum(targets, lambda m: cells.y(near.rows[m]), _KEPT, marks=marks)
            formula, numbers = r"\frac{1}{k} \sum y_i", frac(above, setting("n_neighbors", self.k))
        return Worked(_("Prediction with k = {k}", k=self.k), formula, numbers, near.output[0], ask=True, marks=marks)

    @lazy
    def _z(self) -> Floats:
        return self.problem.scaler.apply(self.at)

    def _weight(self, m: int) -> Expr:
        return operand(self.near.weights[m], lambda: self.weight(m))

    def _weights(self, which: Ints) -> Expr:
        marks = self.problem.rows[self.near.rows[which]]
        return long_sum(self.near.weights[which], lambda m: self._weight(which[m]), _KEPT, marks=marks)


def distance_line(problem: Problem, i: int, at: Floats, control: str, metric: str, *, in_own_units: bool) -> Worked:
    """`in_own_units`, a standardised difference is that of the user's values over their standard deviation."""
    cells = problem.cells
    gaps, divides = problem.Z[i] - problem.scaler.apply(at), in_own_units and problem.scaled

    def gap(j: int) -> Expr:
        q = setting(control, at[j], marks=[control])
        if divides:
            return frac(cells.x(i, j) - q, cells.spread(j))
        return cells.z(i, j) - cells.scaled(q, j, _("the new case"), [control])

    symbol = r"\frac{x_j - q_j}{s_j}" if divides else r"z_j - \tilde q_j" if problem.scaled else "x_j - q_j"
    if len(gaps) == 1:
        formula, numbers = rf"\left|{symbol.replace('_j', '')}\right|", abs(gap(0))
    elif metric == "euclidean":
        formula, numbers = rf"\sqrt{{\sum \left({symbol}\right)^2}}", sqrt(long_sum(gaps**2, lambda j: gap(j) ** 2))
    elif metric == "manhattan":
        formula, numbers = rf"\sum \left|{symbol}\right|", long_sum(np.abs(gaps), lambda j: abs(gap(j)))
    elif len(gaps) <= _MOST_COMPARED:
        formula, numbers = rf"\max \left|{symbol}\right|", maximum(*(abs(gap(j)) for j in range(len(gaps))))
    else:
        largest = abs(gap(int(np.abs(gaps).argmax())))
        formula, numbers = rf"\max \left|{symbol}\right|", num(largest, _("the largest of {n}", n=len(gaps)))
    label, result = _("Distance to row {row}", row=cells.name(i)), float(length(gaps, METRICS[metric]))
    return Worked(label, "d = " + formula, numbers, result, marks=[problem.rows[i], control])
