"""Cost-complexity pruning, one weakest link to a step."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.cart import DecisionTree
from byhand.engine.trees.pruning import (
    CrossValidation,
    PruningPath,
    branch_costs,
    cross_validate,
    node_costs,
    weakest_links,
)
from byhand.engine.trees.tree import Tree
from byhand.figures.theme import GREEN
from byhand.figures.trees import BRANCH, Names, TreePlot, unopened
from byhand.i18n import N_, _, fmt
from byhand.lab import Count, DataChoice, Frame, Pick, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, num
from byhand.lab.brevity import long_sum
from byhand.lab.scene import MOST_FRAMES
from byhand.lab.script import arguments, literal

from ..common.cart import imports, model_for, names_for, table, which_split, why_one_leaf
from ..common.sums import share
from . import panels
from .controls import CART_EXAMPLE, CART_NEEDS, IMPURITY, parameters


@dataclass(frozen=True, eq=False)
class Pruning:
    model: DecisionTree
    path: PruningPath
    folds: CrossValidation
    errors: dict[str, Floats]  # of each subtree


def pruning(problem: Problem, settings: Settings) -> Pruning:
    def work() -> Pruning:
        model = model_for(problem, **parameters(problem, settings)).fit(table(problem), problem.y)
        path = weakest_links(model.tree_)
        folds = cross_validate(model, table(problem), problem.y, path, min(settings.folds, len(problem.y)))
        training, held_out = panels.losses(problem, model.tree_, names_for(problem, model))
        tested = {"held out": path.mean_losses(held_out)} if held_out.rows else {}
        return Pruning(model, path, folds, {"training": path.mean_losses(training), **tested, "folds": folds.mean})

    return problem.cached(("ccp", settings.criterion, settings.folds), work)


def scene(problem: Problem, settings: Settings) -> Scene:
    found = pruning(problem, settings)
    tree, names, path, best = found.model.tree_, names_for(problem, found.model), found.path, found.folds.best
    axis = panels.log_axis(_("leaves"), path.n_leaves)

    def frame(k: int) -> Frame:
        """Tₖ₋₁ with every link's g, and the weakest link drawn as cut. T₀ comes first, with its counts."""
        split, node = path.splits(max(k - 1, 0)), int(path.nodes[k]) if k else None
        cost, leaves = branch_costs(tree, split)
        g = {t: max(0.0, (own - cost[t]) / (leaves[t] - 1)) for t, own in enumerate(node_costs(tree)) if split[t]}
        picture = TreePlot(
            tree,
            names,
            _("The weakest link is cut") if k else _("The whole tree"),
            size=panels.tree_size(problem),
            split=split,
            opened=settings.branch,
            current=node,
            cut=True,
            remarks={t: f"g = {fmt(strength, 2)}" for t, strength in g.items() if k},
        )
        curves = panels.mark(panels.error_curves(problem, axis, path.n_leaves, found.errors), path.n_leaves[k])
        curves.markers(path.n_leaves[best], found.folds.mean[best], GREEN, symbol="star", size=16)
        shown = panels.with_fit(problem, tree, names, path.splits(k), picture, curves)
        worked = (
            _link_lines(tree, node, cost[node], int(leaves[node]), path.ccp_alphas[k], k) if node is not None else []
        )
        pick = _which_link(tree, names, g, k) if k else None
        return Frame(shown, _caption(found, k), [*worked, _fold_line(found.folds, k)], pick)

    # The last cuts change the tree most, so a long path is thinned at its start.
    count = len(path.nodes)
    from_end = np.geomspace(1, count, MOST_FRAMES - 1).round().astype(int).tolist()
    steps = range(count) if count <= MOST_FRAMES else sorted({best, *(count - n for n in from_end)})
    notes = unopened(settings.branch, range(len(tree)))
    return Scene(steps, frame, start=best, layout=panels.layout(problem), notes=notes)


def _caption(found: Pruning, k: int) -> str:
    path, tree = found.path, found.model.tree_
    if len(tree) == 1:
        return why_one_leaf(tree.stop[0])
    values = {"alpha": path.ccp_alphas[k], "leaves": path.n_leaves[k], "all": tree.n_leaves}
    if k == found.folds.best:
        return _("Cross-validation chooses this tree: {leaves} of {all} leaves, from α = {alpha} on.", **values)
    values["best"] = path.n_leaves[found.folds.best]
    return _("At α = {alpha}, the tree keeps {leaves} of {all} leaves. Cross-validation keeps {best}.", **values)


def _link_lines(tree: Tree, node: int, cost: float, leaves: int, alpha: float, k: int) -> list[Worked]:
    own = node_costs(tree)[node]
    return [
        Worked(
            _("The node as a leaf"),
            r"R(t) = \frac{N_t}{N} \, I(t)",
            share(tree.weight[node], tree.weight[0]) * tree.impurity[node],
            own,
        ),
        Worked(
            _("α at cut {k}", k=k),
            r"g(t) = \frac{R(t) - R(T_t)}{\left|T_t\right| - 1}",
            frac(num(own) - cost, num(leaves) - 1),
            alpha,
            ask=True,
        ),
    ]


def _fold_line(folds: CrossValidation, k: int) -> Worked:
    label, losses = _("Mean error over {n} folds", n=len(folds.losses)), folds.losses[:, k]
    return Worked(label, r"\mathrm{CV}", long_sum(losses, keep=4) / len(losses), folds.mean[k])


def _which_link(tree: Tree, names: Names, g: dict[int, float], k: int) -> Pick | None:
    weakest, top = sorted(g, key=g.__getitem__)[:4], max(g.values()) or 1
    prompt = _("Which node is the weakest link now?")
    if k == 1:  # a worksheet does not show the tree
        prompt = _("In the whole tree (ties go to the first column, then the lowest threshold), which link is weakest?")
    return which_split(prompt, {names.where(tree, t): -g[t] / top for t in sorted(weakest)})


def code(problem: Problem, settings: Settings) -> str:
    fixed, found = parameters(problem, settings), pruning(problem, settings)
    given = arguments(fixed | {"random_state": 0}, *fixed, "random_state")
    if any(problem.levels):
        search = (
            "from byhand.engine.trees.pruning import cross_validate\n\n"
            f"folds = cross_validate(model, table, y, path, {len(found.folds.losses)})\n"
            "alphas, errors = folds.alphas, folds.mean\n"
        )
    else:
        score, whole = ("neg_mean_squared_error", 0) if problem.task == "regression" else ("accuracy", 1)
        search = (
            "from sklearn.model_selection import PredefinedSplit, validation_curve\n\n"
            "# One α from within each subtree's range. Where splits tie, these trees can differ from the lab's.\n"
            "roots = np.sqrt(path.ccp_alphas.clip(0))\n"
            "alphas = np.append(roots[:-1] * roots[1:], 1e300)\n"
            f"folds = PredefinedSplit(np.random.default_rng(0).permutation(len(y)) % {len(found.folds.losses)})\n"
            "_, scores = validation_curve(\n"
            f'    model, table, y, param_name="ccp_alpha", param_range=alphas, cv=folds, scoring={literal(score)}\n'
            ")\n"
            f"errors = {whole} - scores.mean(axis=1)\n"
        )
    return imports(problem) + (
        f"model = Tree({given})\n"
        "path = model.cost_complexity_pruning_path(table, y)\n\n"
        f"{search}"
        "best = np.flatnonzero(errors <= errors.min() * (1 + 1e-11))[-1]  # the smallest of the best trees\n"
        "pruned = model.set_params(ccp_alpha=alphas[best]).fit(table, y)\n"
        'result = {"alphas": path.ccp_alphas, "errors": errors, "leaves": pruned.get_n_leaves()}\n'
        'print("leaves:", result["leaves"], "from alpha:", path.ccp_alphas[best], "error over folds:", errors[best])\n'
    )


VIEW = View(
    id="ccp",
    title=N_("Cut the weakest link"),
    question=N_("Which branch does cost-complexity pruning cut next, and when should it stop?"),
    needs=CART_NEEDS,
    default_data=CART_EXAMPLE,
    controls=(Count("folds", N_("Cross-validation folds"), 5, 2, 10), IMPURITY, BRANCH),
    tries=(
        Try(
            N_("Let cross-validation choose"),
            N_("Cross-validation keeps under half of the leaves, and the held-out error falls."),
        ),
    ),
    scene=scene,
    code=code,
    paper=Try("", "", data=DataChoice("paper-points", n=10, noise=0.5)),
)
