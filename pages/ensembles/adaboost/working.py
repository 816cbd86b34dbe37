"""AdaBoost's lines. A weight opens to α and Z, those to the error, and that to the weights of the round before."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.ensembles.adaboost import votes
from byhand.engine.ensembles.reweighting import LEAST_WEIGHT
from byhand.figures.trees import Names
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, const, exp, frac, ln, maximum, num, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, setting, solved
from byhand.lazy import lazy

from ..case import Followed
from ..common import kept
from ..parts import every_row
from .fit import VOTE_DECIMALS, Fit


@dataclass(frozen=True, eq=False)
class Working:
    """m is a round, i a training row, and k a place among the model's classes.

    Without the ½, α is twice the engine's and only the wrong rows are raised. That gives the same weights and vote.
    """

    problem: Problem
    fitted: Fit
    criterion: str
    has_half: bool

    @lazy
    def classes(self) -> list[str]:
        return [self.problem.classes[c] for c in self.fitted.model.classes_.tolist()]

    @lazy
    def codes(self) -> Ints:
        """Each row's k."""
        return self.fitted.model.classes_.searchsorted(self.problem.y)

    @lazy
    def alphas(self) -> Floats:
        return np.asarray(self.fitted.model.estimator_weights_ * (1 if self.has_half else 2))

    def rule(self, m: int) -> str:
        tree, names = self.fitted.rounds[m - 1].tree, Names.of(self.problem, self.fitted.model.classes_)
        if len(set(votes(tree)[tree.is_leaf])) == 1:
            return _("always {name}", name=names.answer(tree, 0))
        left, right = names.answer(tree, 1), names.answer(tree, 2)
        return _("{left} if {test}, else {right}", test=names.where(tree, 1), left=left, right=right)

    @kept
    def says(self, m: int) -> Ints:
        """Stump m's class for each row."""
        tree = self.fitted.rounds[m - 1].tree
        return votes(tree)[tree.apply(self.problem.X)]

    @kept
    def w(self, m: int, i: int) -> Expr:
        """The weight that row i has during round m."""
        return operand(self.fitted.rounds[m - 1].weights[i], partial(self.new_weight, m - 1, i))

    def e(self, m: int) -> Expr:
        return operand(self.fitted.rounds[m - 1].error, partial(self.error, m))

    def alpha(self, m: int) -> Expr:
        return operand(self.alphas[m - 1], partial(self.say, m))

    @lazy
    def first_weight(self) -> Worked:
        cells = self.problem.cells
        return Worked(_("Every row's first weight"), r"w = \frac1n", frac(1, cells.n), 1 / len(cells.rows))

    @kept
    def error(self, m: int) -> Worked:
        step = self.fitted.rounds[m - 1]
        wrong = every_row(self.problem).only(step.wrong)
        return Worked(
            _("Weighted error, round {m}", m=m),
            r"e = \sum_{\text{@wrong}} w_i",
            wrong.sum(step.weights, partial(self.w, m)),
            step.error,
            names={"wrong": _("wrong")},
            marks=wrong.marks,
        )

    @kept
    def say(self, m: int) -> Worked:
        step, rate, result = self.fitted.rounds[m - 1], self.fitted.model.learning_rate, self.alphas[m - 1]
        if step.stopped == "chance":
            return Worked(_("Weight of classifier {m}, which is no better than chance", m=m), r"\alpha", const(0), 0)
        if step.stopped == "perfect":
            margin = frac(1, 2) if self.has_half else num(1)
            numbers = long_sum(self.alphas[: m - 1], lambda t: self.alpha(t + 1), start=[margin])
            return Worked(_("Weight of classifier {m}, enough to outvote all others", m=m), r"\alpha", numbers, result)
        e = self.e(m)
        formula, numbers = r"\ln \frac{1 - e}{e}", ln(frac(1 - e, e))
        if len(self.classes) > 2:
            K = counted(len(self.classes), _("The number of classes."))
            formula, numbers = r"\ln \frac{(K - 1)(1 - e)}{e}", ln(frac((K - 1) * (1 - e), e))
        eta, top = (num(1), "1") if rate == 1 else (setting("learning_rate", rate), r"\eta")
        if self.has_half:
            formula, numbers = rf"\frac{{{top}}}{{2}}{formula}", frac(eta, 2) * numbers
        elif rate != 1:
            formula, numbers = top + formula, eta * numbers
        return Worked(
            _("Weight of classifier {m}", m=m), rf"\alpha = {formula}", numbers, result, marks=self.error(m).marks
        )

    @kept
    def normaliser(self, m: int) -> Worked:
        step, e, alpha = self.fitted.rounds[m - 1], self.e(m), self.alpha(m)
        if step.stopped == "perfect":
            return Worked(_("Normaliser of weights that do not change"), "Z", const(1), 1)
        label = _("Normaliser, round {m}", m=m)
        if self.has_half:
            formula = r"Z = e \exp(\alpha) + (1 - e) \exp({-\alpha})"
            return Worked(label, formula, e * exp(alpha) + (1 - e) * exp(-alpha), step.normaliser)
        result = step.normaliser * np.exp(step.alpha)
        return Worked(label, r"Z = e \exp(\alpha) + (1 - e)", e * exp(alpha) + (1 - e), result)

    def _raised(self, m: int, i: int) -> tuple[str, Expr]:
        """Row i's weight after round m and before it is divided by Z, as a formula and as numbers."""
        if self.fitted.rounds[m - 1].wrong[i]:
            return r"w \exp(\alpha)", self.w(m, i) * exp(self.alpha(m))
        if self.has_half:
            return r"w \exp({-\alpha})", self.w(m, i) * exp(-self.alpha(m))
        return "w", self.w(m, i)

    @kept
    def new_weight(self, m: int, i: int) -> Worked:
        if not m:
            return self.first_weight
        (formula, raised), result = self._raised(m, i), self.fitted.rounds[m - 1].updated[i]
        numbers = raised / self.normaliser(m).ref
        if result <= LEAST_WEIGHT:
            numbers = maximum(numbers, const(LEAST_WEIGHT))
        label = _("Weight of row {row} after round {m}", row=self.problem.cells.name(i), m=m)
        return Worked(label, f"{formula} / Z", numbers, result, marks=[self.problem.rows[i]])

    @kept
    def bound(self, m: int) -> Worked:
        bounds, factor, formula = self.fitted.bounds, self.normaliser(m).ref, r"\prod_m Z_m"
        if not self.has_half:
            formula = r"\prod_m Z_m \exp({-\alpha_m / 2})"
            if self.fitted.rounds[m - 1].stopped != "perfect":
                factor *= exp(-self.alpha(m) / 2)
        numbers = operand(bounds[m - 2], partial(self.bound, m - 1)) * factor if m > 1 else factor
        return Worked(_("Bound on the training error"), formula, numbers, bounds[m - 1])

    def votes_for(self, k: int, m: int, point: Followed) -> Worked:
        own = np.flatnonzero((self.said_at(m, point) == k) & (self.alphas[:m] > 0))
        numbers = long_sum(self.alphas[own], lambda place: self.alpha(int(own[place]) + 1), keep=5)
        label = _("Votes for {name} at {point}", name=self.classes[k], point=point.name)
        return Worked(label, r"\sum_{G_m(x) = k} \alpha_m", numbers, self.alphas[own].sum(), marks=point.marks)

    def score(self, m: int, point: Followed) -> Worked:
        """For two classes: each stump's α counts for the second, or against it."""
        signs = 2 * self.said_at(m, point) - 1
        terms = signs * self.alphas[:m]
        numbers = long_sum(terms, lambda t: self.alpha(t + 1) * self._vote(t + 1, int(signs[t]), point))
        label = _("Score at {point} after round {m}", point=point.name, m=m)
        return Worked(label, r"f = \sum_m \alpha_m G_m(x)", numbers, terms.sum(), marks=point.marks)

    def tally(self, m: int, point: Followed) -> list[Worked]:
        """The score, or for more than two classes the votes for each."""
        if len(self.classes) == 2:
            return [self.score(m, point)]
        return [self.votes_for(k, m, point) for k in range(len(self.classes))]

    def verdict(self, m: int, point: Followed) -> str:
        return point.verdict(self.classes, self._cast(m, point))

    def said_at(self, m: int, point: Followed) -> Ints:
        """The class that each of the first m stumps gives to a point."""
        trees = self.fitted.model.sum_.trees
        return votes(trees)[trees.apply(point.x[None], trees.roots[:m])[:, 0]]

    def winner(self, m: int, point: Followed) -> str:
        return self.classes[self._cast(m, point).argmax()]

    def as_point(self, i: int) -> Followed:
        name = _("row {row}", row=self.problem.cells.name(i))
        return Followed(self.problem.X[i], name, marks=(int(self.problem.rows[i]),))

    def _vote(self, m: int, sign: int, point: Followed) -> Expr:
        def how() -> str:
            said = {"m": m, "rule": self.rule(m), "point": point.name, "sign": sign}
            return _("Round {m} chose the stump “{rule}”. Its class for {point} counts as {sign}.", **said)

        return solved(sign, how, step=m, marks=point.marks)

    def _cast(self, m: int, point: Followed) -> Floats:
        return np.asarray(self.fitted.model.sum_.staged(point.x[None])[m, 0]).round(VOTE_DECIMALS)
