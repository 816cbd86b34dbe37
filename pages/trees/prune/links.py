"""The sequence of cost-complexity pruning, and its lines. k counts the cuts, and Tₖ is the tree after k of them."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.folds import fold_of
from byhand.engine.trees import Coded
from byhand.engine.trees.cart import DecisionTree
from byhand.engine.trees.error_cost import ErrorCostClassifier
from byhand.engine.trees.pruning import (
    CrossValidation,
    PruningPath,
    branch_costs,
    cross_validate,
    node_costs,
    weakest_links,
)
from byhand.i18n import _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.origins import counted, setting
from byhand.lazy import lazy

from ..common.cart import model_for, names_for, nodes_of, table
from ..common.groups import some_of
from ..common.nodes import Nodes
from ..common.scoring import Tested
from ..common.sums import Measure
from . import panels
from .controls import parameters


@dataclass(frozen=True, eq=False)
class Pruning:
    model: DecisionTree
    path: PruningPath
    folds: CrossValidation
    errors: dict[str, Floats]  # of each subtree


def counts_errors(problem: Problem, settings: Settings) -> bool:
    return bool(problem.classes and settings.cost == "error")


def pruning(problem: Problem, settings: Settings) -> Pruning:
    def work() -> Pruning:
        model = model_for(problem, **parameters(problem, settings))
        if counts_errors(problem, settings):
            model = ErrorCostClassifier(**parameters(problem, settings))
        path = weakest_links(model.fit(table(problem), problem.y).tree_)
        folds = cross_validate(model, table(problem), problem.y, path, min(settings.folds, len(problem.y)))
        training, held_out = panels.losses(problem, model.tree_, names_for(problem, model))
        tested = {"held out": path.mean_losses(held_out)} if held_out.rows else {}
        return Pruning(model, path, folds, {"training": path.mean_losses(training), **tested, "folds": folds.mean})

    return problem.cached(("ccp", settings.criterion, settings.folds, settings.cost, settings.one_level), work)


@dataclass(frozen=True, eq=False)
class Links:
    found: Pruning
    grown: Nodes  # with the impurity that chose the splits
    in_rows: bool  # whether a cost is a sum over rows, and not a share of them

    @lazy
    def nodes(self) -> Nodes:
        """With the impurity that is the cost."""
        is_error = isinstance(self.found.model, ErrorCostClassifier)
        return replace(self.grown, measure=Measure("error")) if is_error else self.grown

    @property
    def unit(self) -> int:
        """What the engine's costs and α are multiplied by."""
        return len(self.grown.cells.rows) if self.in_rows else 1

    def alpha(self, k: int) -> float:
        return float(self.found.path.ccp_alphas[k] * self.unit)

    def strengths(self, k: int) -> dict[int, float]:
        """g(t) of every node that is split in Tₖ."""
        tree, split = self.nodes.tree, self.found.path.splits(k)
        cost, leaves = branch_costs(tree, split)
        rises = ((node_costs(tree) - cost) * self.unit).clip(0)
        return {t: rises[t] / (leaves[t] - 1) for t in np.flatnonzero(split).tolist()}

    def cost_line(self, node: int) -> Worked:
        nodes = self.nodes
        size = nodes.group(node).size
        weight, formula = (size, "N_t") if self.in_rows else (frac(size, nodes.group(0).size), r"\frac{N_t}{N}")
        label = _("Cost of {rows} as a leaf", rows=nodes.where(node))
        numbers, marks = weight * nodes.impurity(node), [nodes.mark(node)]
        return Worked(label, rf"R(t) = {formula} \, I(t)", numbers, self._costs[node], marks=marks)

    def branch_line(self, k: int, node: int) -> Worked:
        leaves = self.nodes.leaves(self.found.path.splits(k), node)
        costs, marks = self._costs[leaves], [*map(self.nodes.mark, leaves)]
        numbers = long_sum(costs, lambda m: self._cost(leaves[m]), marks=marks)
        label = _("Cost of the leaves below {rows}", rows=self.nodes.where(node))
        return Worked(label, "R(T_t)", numbers, costs.sum(), marks=marks)

    def leaf_count(self, k: int, node: int) -> Expr:
        return self.nodes.leaf_count(self.found.path.splits(k), node)

    def strength_line(self, k: int, node: int, g: float) -> Worked:
        below = self._costs[self.nodes.leaves(self.found.path.splits(k), node)].sum()
        rise = self._cost(node) - operand(below, lambda: self.branch_line(k, node))
        formula = r"g(t) = \frac{R(t) - R(T_t)}{\left|T_t\right| - 1}"
        label = _("Strength of the link at {rows}", rows=self.nodes.where(node))
        return Worked(label, formula, frac(rise, self.leaf_count(k, node) - 1), g, marks=[self.nodes.mark(node)])

    def total_line(self, k: int, alpha: float) -> Worked:
        """The cost of Tₖ at the visitor's α."""
        below = self.branch_line(k, 0)
        numbers = below.ref + setting("ccp_alpha", alpha) * self.leaf_count(k, 0)
        result = below.result + alpha * self.found.path.n_leaves[k]
        return Worked(_("Cost of tree {k}", k=k), r"R(T) + \alpha \left|T\right|", numbers, result)

    def folds_line(self, k: int) -> Worked:
        folds = self.found.folds
        losses, count = folds.losses[:, k], len(folds.losses)
        every = long_sum(losses, lambda f: operand(losses[f], lambda: self._fold_line(k, f)), keep=4, whole=5)
        numbers = frac(1, counted(count, _("Folds: {n}.", n=count))) * every
        return Worked(_("Mean error over {n} folds", n=count), r"\mathrm{CV}", numbers, folds.mean[k])

    @lazy
    def fold(self) -> np.ndarray:
        """Of each row."""
        return fold_of(len(self.grown.cells.rows), len(self.found.folds.losses))

    def _fold_line(self, k: int, f: int) -> Worked:
        """The tree is grown again without fold f, and pruned at an α within the range of Tₖ."""
        cells, folds = self.grown.cells, self.found.folds
        rest, problem = some_of(cells, self.fold != f), cells.problem
        model = replace(self.found.model).fit(Coded(rest.X, problem.levels), rest.Y)
        path = weakest_links(model.tree_)
        tested = Tested(replace(nodes_of(problem, model), cells=rest, prefix="fold "), some_of(cells, self.fold == f))
        label = _("Error on fold {f}, of a tree grown without it", f=f + 1)
        return tested.error_line(label, path.splits(path.step_at(folds.alphas[k])), folds.losses[f, k])

    def _cost(self, node: int) -> Expr:
        return operand(self._costs[node], lambda: self.cost_line(node))

    @lazy
    def _costs(self) -> Floats:
        return node_costs(self.nodes.tree) * self.unit
