"""Cost-complexity pruning, one weakest link to a step."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.trees.tree import Tree
from byhand.figures.theme import MODEL
from byhand.figures.trees import BRANCH, Names, TreePlot, unopened
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Count, DataChoice, Frame, Pick, Position, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.scene import MOST_FRAMES
from byhand.lab.script import arguments, literal, table_source

from .. import algorithms
from ..common.cart import ONE_LEVEL, imports, nodes_of, which_split, why_one_leaf
from ..common.case import CASE, Followed, NewCase
from . import panels
from .controls import CART_EXAMPLE, CART_NEEDS, IMPURITY, parameters
from .links import Links, counts_errors, pruning
from .methods import COST_COMPLEXITY
from .solution import outline


def scene(problem: Problem, settings: Settings) -> Scene:
    found = pruning(problem, settings)
    links = Links(found, nodes_of(problem, found.model), settings.cost_unit == "rows")
    tree, names, path, best = links.nodes.tree, links.nodes.names, found.path, found.folds.best
    case, chosen = Followed(links.nodes, NewCase.typed(problem, settings.case)), _chosen(links, settings.ccp_alpha)
    axis = panels.log_axis(_("leaves"), path.n_leaves)

    def frame(k: int) -> Frame:
        """Tₖ₋₁ with every link's g, and the weakest link drawn as cut. T₀ comes first, with its counts."""
        g = links.strengths(k - 1) if k else {}
        picture = TreePlot(
            tree,
            names,
            _("The weakest link, with the least g, is cut") if k else _("The whole tree"),
            size=panels.TREE_SIZE,
            split=path.splits(max(k - 1, 0)),
            opened=settings.branch,
            current=int(path.nodes[k]) if k else None,
            cut=True,
            steady=False,
            lit=case.ends(path.splits(k)),
            remarks={t: f"g = {fmt(strength, 2)}" for t, strength in g.items()},
        )
        curves = panels.mark(panels.error_curves(problem, axis, path.n_leaves, found.errors), path.n_leaves[k])
        curves.markers(path.n_leaves[best], found.folds.mean[best], MODEL, symbol="star", size=16)
        shown = panels.with_fit(problem, tree, names, path.splits(k), picture, curves)
        worked = [*(_link_lines(links, k) if k else []), links.folds_line(k), *case.lines(path.splits(k))]
        return Frame(shown, _caption(links, k), worked, _which_link(tree, names, g, k) if k else None)

    # The last cuts change the tree most, so a long path is thinned at its start.
    count = len(path.nodes)
    from_end = np.geomspace(1, count, MOST_FRAMES - 1).round().astype(int).tolist()
    steps = range(count) if count <= MOST_FRAMES else sorted({chosen, *(count - n for n in from_end)})
    notes = unopened(settings.branch, range(len(tree)))
    solution = partial(outline, links, settings.ccp_alpha, chosen, case)
    return Scene(steps, frame, start=chosen, counter=N_("cut {step} of {last}"), notes=notes, outline=solution)


def _chosen(links: Links, alpha: float | None) -> int:
    if alpha is None:
        return links.found.folds.best
    if alpha < 0:
        raise InputError(N_("α, the price of a leaf, cannot be negative."))
    return int(links.found.path.step_at(max(alpha / links.unit, np.finfo(float).tiny)))


def _caption(links: Links, k: int) -> str:
    found, tree = links.found, links.nodes.tree
    if len(tree) == 1:
        return why_one_leaf(tree.stop[0])
    values = {"alpha": links.alpha(k), "leaves": found.path.n_leaves[k], "all": tree.n_leaves}
    if k == found.folds.best:
        return _("Cross-validation chooses this tree: {leaves} of {all} leaves, from α = {alpha} on.", **values)
    values["best"] = found.path.n_leaves[found.folds.best]
    return _("At α = {alpha}, the tree keeps {leaves} of {all} leaves. Cross-validation keeps {best}.", **values)


def _link_lines(links: Links, k: int) -> list[Worked]:
    node = int(links.found.path.nodes[k])
    return [
        replace(links.cost_line(node), label=_("The node as a leaf")),
        replace(links.strength_line(k - 1, node, links.alpha(k)), label=_("α at cut {k}", k=k), ask=True),
    ]


def _which_link(tree: Tree, names: Names, g: dict[int, float], k: int) -> Pick | None:
    weakest, top = sorted(g, key=g.__getitem__)[:4], max(g.values()) or 1
    prompt = _("Which node is the weakest link now?")
    if k == 1:  # a worksheet does not show the tree
        prompt = _("In the whole tree (ties go to the first column, then the lowest threshold), which link is weakest?")
    return which_split(prompt, {names.where(tree, t): -g[t] / top for t in sorted(weakest)})


def code(problem: Problem, settings: Settings) -> str:
    fixed, found = parameters(problem, settings), pruning(problem, settings)
    given = arguments(fixed | {"random_state": 0}, *fixed, "random_state")
    links = Links(found, nodes_of(problem, found.model), settings.cost_unit == "rows")
    head, unit = imports(problem), " * len(y)" if links.in_rows else ""
    if counts_errors(problem, settings):
        head = (
            "from byhand.engine.trees import Coded\n"
            "from byhand.engine.trees.error_cost import ErrorCostClassifier as Tree\n\n"
            f"table = {table_source(problem)}\n"
        )
    best = "np.flatnonzero(errors <= errors.min() * (1 + 1e-11))[-1]  # the smallest of the best trees"
    if settings.ccp_alpha is not None:
        best = f"np.flatnonzero(path.ccp_alphas{unit} <= {literal(settings.ccp_alpha)} * (1 + 1e-11))[-1]"
    if any(problem.levels) or counts_errors(problem, settings):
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
    return head + (
        f"model = Tree({given})\n"
        "path = model.cost_complexity_pruning_path(table, y)\n\n"
        f"{search}"
        f"best = {best}\n"
        "pruned = model.set_params(ccp_alpha=alphas[best]).fit(table, y)\n"
        f"starts = path.ccp_alphas{unit}\n"
        'result = {"alphas": starts, "errors": errors, "leaves": pruned.get_n_leaves()}\n'
        'print("leaves:", result["leaves"], "from alpha:", starts[best], "error over folds:", errors[best])\n'
    )


VIEW = View(
    id="ccp",
    title=N_("Cost-complexity pruning"),
    question=N_("Which branch does cost-complexity pruning cut next, and when should it stop?"),
    needs=CART_NEEDS,
    default_data=CART_EXAMPLE,
    controls=(
        Count("folds", N_("Cross-validation folds"), 5, 2, 10),
        Position(
            "ccp_alpha",
            N_("α, the price of a leaf"),
            help=N_("Leave it blank, and cross-validation chooses the tree."),
            advanced=True,
            rewinds=True,
        ),
        IMPURITY,
        Choice(
            "cost",
            N_("A leaf's cost"),
            "impurity",
            {"impurity": N_("Its impurity"), "error": N_("Its error rate")},
            when={"task": "classification"},
            advanced=True,
        ),
        Choice(
            "cost_unit",
            N_("Weight of a leaf's cost"),
            "share",
            {"share": N_("Its share of the rows"), "rows": N_("Its number of rows")},
            advanced=True,
        ),
        CASE,
        ONE_LEVEL,
        BRANCH,
    ),
    tries=(
        Try(
            N_("Let cross-validation choose"),
            N_("Cross-validation keeps under half of the leaves, and the held-out error falls."),
        ),
    ),
    explanation=N_(
        "It cuts the **weakest link**, and stops at the tree with the lowest cross-validation error. **Cost-complexity "
        "pruning** is CART's post-pruning. It charges $\\alpha$ for each leaf, so a tree costs $R(T) + \\alpha |T|$. "
        "A node's $g$ is the impurity that its branch saves for each extra leaf. As $\\alpha$ rises, the node with the "
        "least $g$ is the first not worth its price, and becomes a leaf.\n\nRepeating that gives nested trees, from "
        "the whole tree down to the root. **Cross-validation** on the training rows picks one."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.WEAKEST_LINK,
    methods=(COST_COMPLEXITY,),
    paper=Try("", "", data=DataChoice("paper-points", n=10, noise=0.5)),
)
