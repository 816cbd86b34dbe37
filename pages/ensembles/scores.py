"""The lines that gradient boosting and XGBoost share. A score opens to a leaf, and that to the round before.

m is a round, k one of its trees (there are several for more than two classes), and i a training row.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.ensembles.losses import Absolute, Squared
from byhand.engine.trees.tree import Tree
from byhand.figures import Plot
from byhand.figures.trees import Names, TreePlot
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, exp, frac, ln, num, operand, total
from byhand.lab.brevity import folded_sum, long_sum
from byhand.lab.origins import counted, setting
from byhand.lab.outline import Block
from byhand.lazy import lazy

from .case import Followed
from .common import LARGEST_POWER, Boosted, kept, sigmoid
from .parts import Part, every_row

_MOST_TERMS = 3  # trees that a sum shows one by one
_LAST_BITS = 4e-15
_NEGLIGIBLE = 1e-9  # of the target's range
_CANCELLED = 1e-13  # a sum this small beside its terms is 0 but for rounding


@dataclass(frozen=True, eq=False)
class Scores:
    fitted: Boosted[Any, Any]

    def leaf(self, m: int, node: int) -> Worked:
        """What a node of `tree(m)` adds, before η shrinks it."""
        raise NotImplementedError

    def derivatives(self, m: int, k: int, i: int) -> list[Worked]:
        """What tree m is fitted to."""
        raise NotImplementedError

    def splitting(self, m: int, node: int) -> list[Block]:
        """Every split that was tried at a node, and the decision."""
        raise NotImplementedError

    def pruning(self, m: int, k: int) -> list[Block]:
        return []

    def conventions(self) -> list[str]:
        raise NotImplementedError

    @property
    def problem(self) -> Problem:
        return self.fitted.problem

    @property
    def outputs(self) -> int:
        return len(self.target)

    @lazy
    def target(self) -> Floats:
        return np.asarray(self.fitted.model.targets(self.problem.y, len(self.problem.y)))

    @property
    def rate(self) -> Expr:
        return setting("learning_rate", self.fitted.model.learning_rate)

    def tree(self, m: int) -> Tree:
        """As it was grown. Its numbers are the ones that nodes go by."""
        tree: Tree = self.fitted.rounds[m - 1].stage.grown
        return tree

    def nodes_kept(self, m: int) -> list[int]:
        """For each node of the round's final tree, its number in `tree(m)`."""
        return list(range(len(self.tree(m))))

    def leaves(self, m: int, k: int) -> list[int]:
        """From left to right."""
        final, numbers = self.fitted.rounds[m - 1].tree, self.nodes_kept(m)
        paths = sorted(map(final.path, np.flatnonzero(final.is_leaf).tolist()))
        return [numbers[path[-1]] for path in paths if path[0] == k]

    def leaf_of_row(self, m: int, k: int, i: int) -> int:
        return self.nodes_kept(m)[int(self.fitted.rounds[m - 1].leaf[k, i])]

    def leaf_of(self, m: int, k: int, point: Followed) -> int:
        return self.nodes_kept(m)[point.leaf(self.fitted.rounds[m - 1].tree, k)]

    @kept
    def part(self, m: int, node: int) -> Part:
        return Part.at(self.problem, self.tree(m), node, self.fitted.rounds[m - 1].rows)

    def tree_name(self, m: int, k: int) -> str:
        if self.outputs == 1:
            return _("Tree {m}", m=m)
        return _("Tree {m} for {name}", m=m, name=self.fitted.class_of(k))

    def tree_plot(self, m: int, k: int, lit: int | None = None, opened: float | None = None) -> Plot:
        tree, is_split = self.tree(m), np.zeros(len(self.tree(m)), dtype=bool)
        is_split[self.nodes_kept(m)] = ~self.fitted.rounds[m - 1].tree.is_leaf
        names, title = Names.of(self.problem), self.tree_name(m, k)
        return TreePlot(
            tree, names, title, size=(480, 300), root=k, split=is_split, ghosts=True, lit=lit, opened=opened
        )

    def y(self, k: int, i: int) -> Expr:
        cells = self.problem.cells
        return cells.coded(i, int(self.target[k, i])) if self.problem.classes else cells.y(i)

    @kept
    def start(self, k: int) -> Worked:
        """The best constant."""
        cells, loss, result = self.problem.cells, self.fitted.model.loss_, self.scores(0)[k, 0]
        if isinstance(loss, Squared):
            numbers = frac(every_row(self.problem).sum(self.target[0], cells.y), cells.n)
            return Worked(_("Start from the mean"), r"F_0 = \bar y", numbers, result, marks=cells.rows)
        if isinstance(loss, Absolute):
            order = np.argsort(self.target[0], kind="stable").tolist()
            low, high = order[(len(order) - 1) // 2], order[len(order) // 2]
            numbers = cells.y(low) if low == high else frac(cells.y(low) + cells.y(high), 2)
            return Worked(_("Start from the median"), r"F_0 = \operatorname{median}(y)", numbers, result)
        classes = self.fitted.model.classes_.tolist()
        counts = [cells.count(c == cells.Y, _("Rows of class {name}", name=self.problem.classes[c])) for c in classes]
        if self.outputs == 1:
            numbers = ln(frac(counts[1], counts[0]))
            return Worked(_("Start from the log odds"), r"F_0 = \ln\frac{n_1}{n_0}", numbers, result)
        logs = long_sum(np.log(self.target.sum(axis=1)), lambda j: ln(counts[j]))
        formula = r"F_0 = \ln n_k - \frac1K \sum_j \ln n_j"
        label = self._for_class(_("Start from the log counts, centred"), k)
        return Worked(label, formula, ln(counts[k]) - logs / self.class_count, result)

    @property
    def class_count(self) -> Expr:
        return counted(self.outputs, _("The number of classes."))

    @kept
    def scores(self, m: int) -> Floats:
        """(outputs, n), after round m."""
        rounds = self.fitted.rounds
        F = rounds[m - 1].after if m else rounds[0].before
        return np.where(np.abs(F) <= _LAST_BITS * np.abs(self.target).max(), 0.0, F)

    @kept
    def probabilities(self, m: int) -> Floats:
        return np.asarray(self.fitted.model.loss_.link(self.scores(m).T).T[-self.outputs :])

    @kept
    def gradients(self, m: int) -> Floats:
        """g in round m. A number that is fitted but for its last bits has 0."""
        g: Floats = self.fitted.rounds[m - 1].g
        return np.where(np.abs(g) <= self._noise, 0.0, g)

    def gradient_sum(self, m: int, k: int, part: Part) -> float:
        g = self.gradients(m)[k, part.rows]
        return 0.0 if abs(g.sum()) <= _CANCELLED * np.abs(g).sum() + self._noise else float(g.sum())

    def F(self, m: int, k: int, i: int) -> Expr:
        return operand(self.scores(m)[k, i], partial(self.score, m, k, i))

    def p(self, m: int, k: int, i: int) -> Expr:
        return operand(self.probabilities(m)[k, i], partial(self.probability, m, k, i))

    @kept
    def score(self, m: int, k: int, i: int) -> Worked:
        if not m:
            return self.start(k)
        numbers = self.F(m - 1, k, i) + self.rate * self.leaf(m, self.leaf_of_row(m, k, i)).ref
        label = self._for_class(_("Score of row {row} after round {m}", row=self.problem.cells.name(i), m=m), k)
        formula = rf"F_{{{m}}} = F_{{{m - 1}}} + \eta\, f_{{{m}}}"
        return Worked(label, formula, numbers, self.scores(m)[k, i], marks=[self.problem.rows[i]])

    @kept
    def probability(self, m: int, k: int, i: int) -> Worked:
        said = {"name": self.fitted.class_of(k), "row": self.problem.cells.name(i), "m": m}
        label = _("Probability of {name} for row {row} after round {m}", **said)
        formula, numbers = _link([self.F(m, j, i) for j in range(self.outputs)], k)
        return Worked(label, formula, numbers, self.probabilities(m)[k, i], marks=[self.problem.rows[i]])

    def loss(self, m: int) -> Worked:
        """Summed over the training rows. As in the books, squared errors are not halved."""
        rows, loss = every_row(self.problem), self.fitted.model.loss_
        errors = self.target[0] - self.scores(m)[0]
        errors[np.abs(errors) <= self._noise] = 0

        def error(i: int) -> Expr:
            return self.y(0, i) - self.F(m, 0, i)

        if isinstance(loss, Squared):
            numbers = rows.sum(errors**2, lambda i: error(i) ** 2)
            return Worked(_("Sum of squared residuals"), rf"\sum (y - F_{{{m}}})^2", numbers, np.sum(errors**2))
        if isinstance(loss, Absolute):
            numbers = rows.sum(np.abs(errors), lambda i: abs(error(i)))
            return Worked(_("Sum of absolute residuals"), rf"\sum |y - F_{{{m}}}|", numbers, np.abs(errors).sum())
        losses = loss(self.target, self.scores(m))
        formula = rf"\sum {self._log_loss_formula}"
        return Worked(_("Sum of the log losses"), formula, rows.sum(losses, partial(self._loss_after, m)), losses.sum())

    def row_loss(self, m: int, i: int) -> Worked:
        """The squared error, halved, or the log loss."""
        result = self.fitted.model.loss_(self.target[:, [i]], self.scores(m)[:, [i]])[0]
        label, marks = _("Loss of row {row}", row=self.problem.cells.name(i)), [self.problem.rows[i]]
        formula = self._log_loss_formula if self.problem.classes else r"\frac12 (y - F)^2"
        return Worked(label, f"L = {formula}", self._loss_after(m, i), result, marks=marks)

    def loss_at(self, i: int, scores: list[Expr]) -> Expr:
        """Row i's squared error, halved, or its log loss, if it had these scores."""
        if not self.problem.classes:
            return frac(1, 2) * (self.y(0, i) - scores[0]) ** 2
        if self.outputs == 1:
            powers = [-scores[0] if self.target[0, i] else scores[0]]
        else:
            own = int(self.target[:, i].argmax())
            powers = [F - scores[own] for j, F in enumerate(scores) if j != own]
        largest = max(powers, key=Expr.value)
        return largest if largest.value() > LARGEST_POWER else ln(total([1, *map(exp, powers)]))

    def sum_at(self, m: int, k: int, point: Followed) -> Worked:
        """F₀ + η·tree₁ + …, with the middle trees of a long sum as one number."""
        whole = self.fitted.model.sum_
        leaves = whole.trees.value[whole.trees.apply(point.x[None], whole.trees.roots[k :: self.outputs][:m])[:, 0], 0]

        def leaf(t: int) -> Expr:
            return self.leaf(t, self.leaf_of(t, k, point)).ref

        def noted(t: int) -> Expr:
            return num(leaf(t), _("tree {m}", m=t))

        if m <= _MOST_TERMS:
            terms = [noted(t) for t in range(1, m + 1)]
        else:
            middle = folded_sum(leaves[1:-1], lambda place: leaf(place + 2), _("trees 2 to {m}", m=m - 1))
            terms = [noted(1), middle, noted(m)]
        numbers = total([num(self.F(0, k, 0), "F₀"), *(self.rate * term for term in terms)])
        result = whole.start[k] + self.fitted.model.learning_rate * leaves.sum()
        label = self._for_class(_("The sum at {point}", point=point.name), k)
        return Worked(label, f"F_{{{m}}}", numbers, result if numbers.value() else 0, marks=point.marks)

    def probability_at(self, m: int, k: int, point: Followed) -> Worked:
        model = self.fitted.model
        sums = model.sum_.at(point.x[None], slice(m))[0]
        formula, numbers = _link([operand(F, partial(self.sum_at, m, j, point)) for j, F in enumerate(sums)], k)
        label, result = _("Probability of {name}", name=self.fitted.class_of(k)), model.link(sums, m)[k - self.outputs]
        return Worked(label, formula, numbers, result, marks=point.marks)

    def prediction(self, m: int, k: int, point: Followed) -> list[Worked]:
        """F at a point, tree by tree, and for classes the probability that it gives."""
        lines = [self.sum_at(m, k, point)]
        return [*lines, self.probability_at(m, k, point)] if self.problem.classes else lines

    @lazy
    def _noise(self) -> float:
        """What a residual of 0 may come out as. Where y varies only in its last digits, none is taken for 0."""
        if not isinstance(self.fitted.model.loss_, Squared):
            return 0.0
        noise, spread = _LAST_BITS * float(np.abs(self.target).max()), float(np.ptp(self.target))
        return min(noise, _NEGLIGIBLE * spread) if spread else noise

    @property
    def _log_loss_formula(self) -> str:
        return r"\ln(1 + e^{(1 - 2y)F})" if self.outputs == 1 else r"\ln \sum_j e^{F_j - F_y}"

    def _loss_after(self, m: int, i: int) -> Expr:
        return self.loss_at(i, [self.F(m, k, i) for k in range(self.outputs)])

    def _for_class(self, label: str, k: int) -> str:
        return label if self.outputs == 1 else _("{label} ({name})", label=label, name=self.fitted.class_of(k))


def _link(scores: list[Expr], k: int) -> tuple[str, Expr]:
    """The probability that the scores give to output k."""
    if len(scores) == 1:
        return r"p = \frac{1}{1 + e^{-F}}", sigmoid(scores[0])
    top = max(scores, key=Expr.value)
    powers = [exp(F - top) if abs(top.value()) > LARGEST_POWER else exp(F) for F in scores]
    terms = np.array([power.value() for power in powers])
    return r"p = \frac{e^{F_k}}{\sum_j e^{F_j}}", powers[k] / long_sum(terms, powers.__getitem__)
