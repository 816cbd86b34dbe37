"""XGBoost's own lines: g and h, their sums, every split's gain, the leaf weights and the pruning."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.ensembles.newton import unpaid
from byhand.engine.ensembles.xgb import LEAST_H
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, frac, ln, maximum, operand, sign
from byhand.lab.origins import setting
from byhand.lab.outline import Block, Entry, Math, Tabulated

from ..common import kept
from ..parts import Cut, Part, Search, taken_cut
from ..scores import Scores

_MOST_PRUNINGS = 15  # splits of one tree that are compared with γ


@dataclass(frozen=True, eq=False)
class Working(Scores):
    gain_factor: float = 1.0  # the paper's gain is half of the library's, which the engine reports

    @property
    def gamma(self) -> float:
        """As the visitor gave it."""
        return float(self.gain_factor * self.fitted.model.gamma)

    def conventions(self) -> list[str]:
        model = self.fitted.model
        if not self.problem.classes:
            said = [_("The loss is ½(y − F)², so g = F − y and h = 1.")]
        elif self.outputs == 1:
            said = [_("The loss is the log loss, so g = p − y and h = p(1 − p).")]
        else:
            said = [_("The loss is the log loss, so g = p − y. As in the xgboost library, h is 2p(1 − p).")]
        if model.base_score is None:
            said.append(_("The scores start from the best constant."))
        else:
            said.append(_("The base score is {score}.", score=model.base_score))
        if self.gain_factor == 1:
            said.append(_("The gain has no ½, as in the xgboost library. It is twice the paper's."))
        else:
            said.append(_("The gain has the paper's ½."))
        said.append(
            _(
                "λ = {lam} and γ = {gamma}. A node takes its best split if the gain is positive. Then splits that gain "
                "less than γ are pruned, from the leaves up.",
                lam=model.reg_lambda,
                gamma=self.gamma,
            )
        )
        if model.min_child_weight:
            said.append(_("A split is tried only if each side has H ≥ {least}.", least=model.min_child_weight))
        if model.reg_alpha:
            said.append(_("T(G) is G moved towards 0 by α = {alpha}.", alpha=model.reg_alpha))
        if any(len(np.unique(column)) > model.max_bin for column in self.problem.X.T):
            said.append(_("A column is cut into at most {n} bins, and only their edges are tried.", n=model.max_bin))
        if model.colsample_bytree < 1:
            said.append(_("Each tree may use a share of {share} of the columns.", share=model.colsample_bytree))
        return said

    def start(self, k: int) -> Worked:
        if self.fitted.model.base_score is None:
            return super().start(k)
        given, label = setting("base_score", self.fitted.model.base_score), _("Start from the base score")
        if self.problem.classes and self.outputs == 1:
            return Worked(label, r"F_0 = \ln\frac{p_0}{1 - p_0}", ln(frac(given, 1 - given)), self.scores(0)[k, 0])
        return Worked(label, "F_0", given, self.scores(0)[k, 0])

    @kept
    def nodes_kept(self, m: int) -> list[int]:
        if not self.gamma:
            return super().nodes_kept(m)
        numbers: list[int] = self.tree(m).kept(unpaid(self.tree(m), self.fitted.model.gamma)).tolist()
        return numbers

    def derivatives(self, m: int, k: int, i: int) -> list[Worked]:
        return [self.slope(m, k, i), self.curvature(m, k, i)]

    @kept
    def slope(self, m: int, k: int, i: int) -> Worked:
        formula, now = ("g = p - y", self.p) if self.problem.classes else ("g = F - y", self.F)
        label, marks = _("Gradient of row {row}", row=self.problem.cells.name(i)), [self.problem.rows[i]]
        return Worked(label, formula, now(m - 1, k, i) - self.y(k, i), self.gradients(m)[k, i], marks=marks)

    @kept
    def curvature(self, m: int, k: int, i: int) -> Worked:
        label, marks = _("Hessian of row {row}", row=self.problem.cells.name(i)), [self.problem.rows[i]]
        if not self.problem.classes:
            return Worked(label, "h", const(1), 1, marks=marks)
        p, h = self.p(m - 1, k, i), self.fitted.rounds[m - 1].h[k, i]
        formula, numbers = ("h = p(1 - p)", p * (1 - p)) if self.outputs == 1 else ("h = 2p(1 - p)", 2 * p * (1 - p))
        return Worked(label, formula, numbers if h > LEAST_H else maximum(numbers, const(LEAST_H)), h, marks=marks)

    @kept
    def g(self, m: int, k: int, i: int) -> Expr:
        return operand(self.gradients(m)[k, i], partial(self.slope, m, k, i))

    @kept
    def h(self, m: int, k: int, i: int) -> Expr:
        return operand(self.fitted.rounds[m - 1].h[k, i], partial(self.curvature, m, k, i))

    def sums(self, m: int, k: int, part: Part) -> tuple[Worked, Worked]:
        """G and H."""
        h, marks = self.fitted.rounds[m - 1].h[k], part.marks
        slopes = part.sum(self.gradients(m)[k], partial(self.g, m, k))
        curvatures = part.sum(h, partial(self.h, m, k)) if self.problem.classes else part.count
        return (
            Worked(
                _("G ({where})", where=part.where), r"G = \sum g", slopes, self.gradient_sum(m, k, part), marks=marks
            ),
            Worked(_("H ({where})", where=part.where), r"H = \sum h", curvatures, h[part.rows].sum(), marks=marks),
        )

    @kept
    def leaf(self, m: int, node: int) -> Worked:
        model, part, tree = self.fitted.model, self.part(m, node), self.tree(m)
        k, weight = tree.path(node)[0], tree.value[node, 0]
        label = _("{tree}, leaf {where}", tree=self.tree_name(m, k), where=part.where)
        top, bottom = self._fraction(m, k, part)
        if top.value() and not weight:
            label = _("{leaf}: H is below the least allowed", leaf=label)
            return Worked(label, "w", const(0), 0, marks=part.marks)
        formula = rf"w = -\frac{{{'T(G)' if model.reg_alpha else 'G'}}}{{H + \lambda}}"
        return Worked(label, formula, -frac(top, bottom), weight if top.value() else 0, marks=part.marks)

    @kept
    def cut(self, m: int, node: int) -> Cut:
        return taken_cut(self.tree(m), self.part(m, node))

    def gain(self, m: int, node: int, cut: Cut) -> Worked:
        k, part = self.tree(m).path(node)[0], self.part(m, node)
        fractions = [self._fraction(m, k, one) for one in (cut.left, cut.right, part)]
        left, right, both = (top**2 / bottom for top, bottom in fractions)
        G = "T(G{})" if self.fitted.model.reg_alpha else "G{}"
        sides = (("", "_L"), ("+", "_R"), ("-", ""))
        terms = [rf"{op}\frac{{{G.format(side)}^2}}{{H{side} + \lambda}}" for op, side in sides]
        formula, numbers = r" \allowbreak ".join(terms), left + right - both
        if self.gain_factor != 1:
            formula, numbers = rf"\frac12 \left[{''.join(terms)}\right]", frac(1, 2) * numbers
        result = self.gain_factor * cut.gain if any(top.value() for top, _bottom in fractions) else 0
        return Worked(_("Gain of {test}", test=cut.test), formula, numbers, result, marks=part.marks)

    def net_gain(self, m: int, node: int) -> Worked:
        cut = self.cut(m, node)
        gain = self.gain(m, node, cut)
        return Worked(
            _("{test}, less the price of a leaf", test=cut.test),
            r"\text{@gain} - \gamma",
            gain.ref - setting("gamma", self.gamma),
            gain.settled - self.gamma,
            names={"gain": _("gain")},
            marks=[f"node {node}"],
        )

    def splitting(self, m: int, node: int) -> list[Block]:
        step, tree, part = self.fitted.rounds[m - 1], self.tree(m), self.part(m, node)
        k = tree.path(node)[0]
        search = Search.of(tree, part, {j: self.fitted.model.candidates(step, node, j) for j in step.columns.tolist()})
        if not search.cuts:
            return [_("No split is allowed ({where}), so this is a leaf.", where=part.where)]
        gains = [self.gain(m, node, cut) for cut in search.cuts]
        rows: list[list[Entry]] = [
            [cut.test, *self.sums(m, k, cut.left), *self.sums(m, k, cut.right), gain]
            for cut, gain in zip(search.cuts, gains, strict=True)
        ]
        table = Tabulated(
            _("{tree}: every split ({where})", tree=self.tree_name(m, k), where=part.where),
            [_("split"), *map(Math, ("G_L", "H_L", "G_R", "H_R", gains[0].formula.replace(r"\allowbreak", "")))],
            rows,
            chosen=[(place, j) for place, cut in enumerate(search.cuts) if cut.is_taken for j in (0, 5)],
        )
        decision = _("No gain is positive, so this is a leaf.")
        if not tree.is_leaf[node]:
            decision = _("The gain is greatest for {test}.", test=self.cut(m, node).test)
        return [*self.sums(m, k, part), table, decision, *search.ties, *search.omissions]

    def pruning(self, m: int, k: int) -> list[Block]:
        if not self.gamma:
            return []
        tree, gamma = self.tree(m), self.fitted.model.gamma
        closed, nodes = unpaid(tree, gamma), np.concatenate(list(tree.layers(np.array([k])))[::-1])
        splits = nodes[~tree.is_leaf[nodes]].tolist()
        blocks: list[Block] = []
        if len(splits) > _MOST_PRUNINGS:
            blocks.append(_("Deeper splits, which are judged in the same way: {n}.", n=len(splits) - _MOST_PRUNINGS))
        for node in splits[-_MOST_PRUNINGS:]:
            if closed[node]:
                decision = _("That is below 0, so the split is pruned.")
            elif tree.gain[node] < gamma:
                decision = _("That is below 0, but a split under it stays, so this one stays too.")
            else:
                decision = _("That is not below 0, so the split stays.")
            blocks += [self.net_gain(m, node), decision]
        return blocks

    def _fraction(self, m: int, k: int, part: Part) -> tuple[Expr, Expr]:
        """G as α leaves it, and H + λ."""
        model, (G, H) = self.fitted.model, self.sums(m, k, part)
        top = G.ref
        if model.reg_alpha:
            numbers = sign(G.ref) * maximum(abs(G.ref) - setting("reg_alpha", model.reg_alpha), 0)
            formula = r"T(G) = \operatorname{sign}(G) \max(|G| - \alpha, 0)"
            top = Worked(_("T(G) ({where})", where=part.where), formula, numbers, numbers.value(), marks=G.marks).ref
        return top, H.ref + setting("reg_lambda", model.reg_lambda)
