"""What the labs share about CART: fitting it, the splits on offer at a node, and its script."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees import Coded, DecisionTreeClassifier, DecisionTreeRegressor
from byhand.engine.trees.candidates import Candidates
from byhand.engine.trees.cart import Children, DecisionTree
from byhand.engine.trees.rules import Condition, condition_of
from byhand.engine.trees.tree import Stop, Tree
from byhand.figures.trees import Names
from byhand.i18n import N_, _
from byhand.lab import Choice, Pick, Problem, Switch
from byhand.lab.counters import SPLIT
from byhand.lab.script import arguments, table_source

from .nodes import Nodes
from .sums import Measure

CRITERIA = {"gini": N_("Gini index"), "entropy": N_("Entropy")}
CRITERION = Choice("criterion", N_("Impurity measure"), "gini", CRITERIA)
ONE_LEVEL = Switch(
    "one_level",
    N_("Text: one value against the rest"),
    False,
    help=N_("As Li Hang does. Otherwise any subset of a text column's values may go left."),
    advanced=True,
)
SPLIT_SYMBOLS = {
    "D, D_L, D_R": N_("the rows of a node, and of its left and right child"),
    "p_k": N_("the share of class k in a node"),
    "H": N_("entropy, in bits"),
    "\\Delta": N_("the gain: how much a split lowers impurity"),
}

_MOST_OPTIONS = 6
_WHY_NO_SPLIT = {
    Stop.PURE: N_("The tree is a single leaf: all rows have the same target."),
    Stop.NO_SPLIT: N_("The tree is a single leaf: the rows are alike in every column."),
    Stop.SMALL_CHILD: N_("The tree is a single leaf: every split would leave a branch with too few rows."),
    Stop.MIN_SAMPLES_SPLIT: N_("The tree is a single leaf: there are too few rows to split."),
    Stop.SMALL_GAIN: N_("The tree is a single leaf: no split gains enough."),
}


def table(problem: Problem) -> Coded:
    return Coded(problem.X, problem.levels)


def on_text(problem: Problem, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The parameter that only a table with text needs, and that scikit-learn lacks."""
    return {ONE_LEVEL.name: True} if any(problem.levels) and settings.get(ONE_LEVEL.name) else {}


def model_for(problem: Problem, **parameters: Any) -> DecisionTree:
    return (DecisionTreeRegressor if problem.task == "regression" else DecisionTreeClassifier)(**parameters)


def grown(problem: Problem, settings: Mapping[str, Any], *parameters: str) -> tuple[DecisionTree, list[int]]:
    """The fitted model, and its nodes in the order in which they are split."""
    given = {name: settings[name] for name in parameters} | on_text(problem, settings)

    def grow() -> tuple[DecisionTree, list[int]]:
        model = model_for(problem, **given)
        return model, [step.node for step in model.steps(table(problem), problem.y)]

    return problem.cached(("grown", *given.items()), grow)


def names_for(problem: Problem, model: DecisionTree) -> Names:
    return Names.of(problem, getattr(model, "classes_", ()))


def nodes_of(problem: Problem, model: DecisionTree) -> Nodes:
    return Nodes(model, names_for(problem, model), problem.cells, Measure(model.criterion))


def view(order: list[int], step: int, size: int) -> tuple[Bools, int | None]:
    """The splits made by a step, and the latest. Step 0 has none, and the step after the last has the finished tree."""
    return np.isin(np.arange(size), order[:step]), order[step - 1] if 0 < step <= len(order) else None


def split_counter(splits: int) -> Callable[[int], str]:
    """For the steps that `view` reads."""

    def counter(step: int) -> str:
        if 0 < step <= splits:
            return _(SPLIT, step=str(step), last=str(splits))
        return _("finished") if step else _("before any split")

    return counter


def why_one_leaf(stop: int) -> str:
    return _(_WHY_NO_SPLIT[Stop(stop)])


def at_the_start(tree: Tree, names: Names) -> str:
    if len(tree) == 1:
        return why_one_leaf(tree.stop[0])
    return _("All {n} rows start in one leaf, which says {answer}.", n=tree.n_rows[0], answer=names.answer(tree, 0))


@dataclass(frozen=True, eq=False)
class Cuts:
    """Every split of one node on one column."""

    column: int
    found: Candidates
    children: Children
    has_blanks: bool  # among the node's rows

    def __len__(self) -> int:
        return len(self.found.gain)

    @property
    def remainder(self) -> Floats:
        """The children's impurity, weighted by size."""
        return np.asarray(np.average(self.children.impurity, axis=1, weights=self.found.weight))

    @property
    def best_gain(self) -> float:
        return float(self.found.gain[self.found.best])

    def best_left(self, tree: Tree, node: int) -> Condition:
        """As `left`, for the best split. In the column that the tree chose, the sides are those of the tree."""
        if tree.feature[node] != self.column:
            return self.left(self.found.best)
        left = condition_of(tree, tree.child[node])
        return replace(left, missing=left.missing and self.has_blanks)

    def left(self, i: int) -> Condition:
        """The rows that split i sends left."""
        levels = self.found.subsets[i] if self.found.subsets else None
        high = np.inf if self.found.subsets else float(self.found.thresholds[i])
        return Condition(
            self.column, high=high, levels=levels, missing=self.has_blanks and bool(self.found.missing_left[i])
        )


def cuts_at(model: DecisionTree, X: Floats, node: int) -> list[Cuts]:
    """For each column that can split the node of a tree that was grown on X."""
    blanks = np.isnan(X)
    if blanks.any():
        blanks = blanks[model.tree_.rows_at(X, node)]
    found = model.candidates_in(node, range(model.n_features_in_))
    every = (Cuts(j, *pair, bool(blanks[:, j].any())) for j, pair in enumerate(found))
    return [cuts for cuts in every if len(cuts)]


def column_marks(columns: Iterable[int]) -> list[str]:
    """For a table with a row for each of these columns."""
    return [f"column {column}" for column in columns]


def best_splits_title(tree: Tree, names: Names, node: int) -> str:
    return _("Each column's best split, for {rows}", rows=names.where(tree, node, most=1))


def which_split(prompt: str, scores: Mapping[str, float]) -> Pick | None:
    """A question on the highest score, among the few best options in their own order."""
    ranked = sorted(scores, key=lambda option: -scores[option])[:_MOST_OPTIONS]
    options, top = [option for option in scores if option in ranked], scores[ranked[0]]
    right = [i for i, option in enumerate(options) if np.isclose(scores[option], top, 1e-9, 1e-14)]
    return Pick(prompt, options, right) if len(options) > 1 else None


def imports(problem: Problem, *, ours: bool = False) -> str:
    """Script lines that define `Tree` and `table`. scikit-learn's trees take no text columns."""
    name = "DecisionTreeRegressor" if problem.task == "regression" else "DecisionTreeClassifier"
    if any(problem.levels):
        return f"from byhand.engine.trees import Coded, {name} as Tree\n\ntable = Coded(X, levels)\n"
    return f"from {'byhand.engine' if ours else 'sklearn.tree'} import {name} as Tree\n\ntable = X\n"


def fit_script(problem: Problem, settings: Mapping[str, Any], *parameters: str) -> str:
    ties = (
        "" if any(problem.levels) else "# Where two splits tie, scikit-learn picks at random and the lab the first.\n"
    )
    given = {name: settings[name] for name in parameters} | on_text(problem, settings)
    loss = "({} - {}) ** 2" if problem.task == "regression" else "{} != {}"
    in_all = '"in all:", losses.sum()' if problem.task == "regression" else '"rows right:", np.sum(~losses)'
    held_out = loss.format(f"model.predict({table_source(problem, 'X_test')})", "y_test")
    return imports(problem) + (
        f"{ties}model = Tree({arguments(given, *given)}, random_state=0).fit(table, y)\n"
        'result = {"leaves": model.get_n_leaves(), "predictions": model.predict(table)}\n'
        f"losses = {loss.format('model.predict(table)', 'y')}\n"
        'print("leaves:", result["leaves"], "impurity at the root:", model.tree_.impurity[0])\n'
        f'print("training error:", losses.mean(), {in_all})\n'
        + (f'print("held-out error:", np.mean({held_out}))\n' if len(problem.y_test) else "")
    )
