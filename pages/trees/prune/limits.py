"""Stopping early: one limit, swept from a small tree to a large one or back."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.trees.cart import DecisionTree
from byhand.engine.trees.tree import Stop
from byhand.engine.trees.walk import Losses
from byhand.figures.trees import BRANCH, TreePlot, unopened
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Count, Frame, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.outline import Outline, Section

from ..common import cart_solution, written
from ..common.cart import ONE_LEVEL, fit_script, model_for, names_for, nodes_of, table, why_one_leaf
from ..common.case import CASE, Followed, NewCase
from ..common.nodes import Nodes
from ..common.scoring import Tested
from . import panels
from .controls import CART_EXAMPLE, CART_NEEDS, IMPURITY, parameters
from .solution import full_tree

LABELS = {
    "max_depth": N_("Greatest depth"),
    "max_leaf_nodes": N_("Most leaves"),
    "min_samples_split": N_("Fewest rows to split a node"),
    "min_samples_leaf": N_("Fewest rows in a leaf"),
    "min_impurity_decrease": N_("Least fall in impurity"),
}
_LADDERS: dict[str, tuple[float, ...]] = {
    "max_depth": (1, 2, 3, 4, 5, 6, 8, 12, 20),
    "max_leaf_nodes": (2, 3, 4, 6, 10, 20, 40, 80, 200),
    "min_samples_split": (2, 5, 10, 20, 40, 80, 200),
    "min_samples_leaf": (1, 2, 3, 5, 10, 20, 50, 100),
    "min_impurity_decrease": (1e-4, 1e-3, 2e-3, 5e-3, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5),
}
_STOPS = {
    "max_depth": Stop.MAX_DEPTH,
    "max_leaf_nodes": Stop.MAX_LEAF_NODES,
    "min_samples_split": Stop.MIN_SAMPLES_SPLIT,
    "min_samples_leaf": Stop.SMALL_CHILD,
    "min_impurity_decrease": Stop.SMALL_GAIN,
}


def _slider(name: str, default: int) -> Count:
    return Count(name, LABELS[name], default, _LADDERS[name][0], _LADDERS[name][-1], when={"limit": name})


_SLIDERS = (
    _slider("max_depth", 3),
    _slider("max_leaf_nodes", 6),
    _slider("min_samples_split", 40),
    _slider("min_samples_leaf", 10),
    LogScale(
        "min_impurity_decrease",
        LABELS["min_impurity_decrease"],
        0.01,
        1e-4,
        0.5,
        when={"limit": "min_impurity_decrease", "task": "classification"},
        help=N_("A split must lower impurity by this much: its gain times its node's share of all rows."),
    ),
    LogScale(
        "variance_share",
        N_("Least fall in impurity, as a share of the variance"),
        0.01,
        1e-4,
        0.5,
        when={"limit": "min_impurity_decrease", "task": "regression"},
        help=N_("min_impurity_decrease is this times the variance of the target."),
    ),
)


@dataclass(frozen=True, eq=False)
class Trial:
    model: DecisionTree
    training: Losses
    held_out: Losses

    def error(self, losses: Losses) -> float:
        return losses.total(~self.model.tree_.is_leaf) / losses.rows


def slider(problem: Problem, name: str) -> tuple[str, float]:
    """The control of a limit, and its unit. A fall in squared error has the units of the target's variance."""
    if name == "min_impurity_decrease" and problem.task == "regression":
        return "variance_share", float(np.var(problem.y)) or 1.0
    return name, 1


def code(problem: Problem, settings: Settings) -> str:
    control, unit = slider(problem, settings.limit)
    given = parameters(problem, settings) | {settings.limit: settings[control] * unit}
    return fit_script(problem, given, *given)


def scene(problem: Problem, settings: Settings) -> Scene:
    name, fixed = settings.limit, parameters(problem, settings)
    new = NewCase.typed(problem, settings.case)
    control, unit = slider(problem, name)

    def trial(setting: float) -> Trial:
        model = model_for(problem, **fixed, **{name: setting * unit}).fit(table(problem), problem.y)
        return Trial(model, *panels.losses(problem, model.tree_, names_for(problem, model)))

    key, chosen = (name, *fixed.values()), settings[control]
    ladder = problem.cached(key, lambda: {setting: trial(setting) for setting in _LADDERS[name]})
    by_setting = ladder | {chosen: ladder.get(chosen) or problem.cached((*key, chosen), partial(trial, chosen))}
    stops = sorted(by_setting)
    values = [setting * unit for setting in stops]
    trials = [by_setting[setting] for setting in stops]
    errors = {"training": [tried.error(tried.training) for tried in trials]}
    if len(problem.y_test):
        errors["held out"] = [tried.error(tried.held_out) for tried in trials]
    axis = panels.log_axis(_(LABELS[name]), values)

    def frame(step: int) -> Frame:
        value = values[step - 1]
        tried = trials[step - 1]
        nodes = nodes_of(problem, tried.model)
        tree, names, case = nodes.tree, nodes.names, Followed(nodes, new)
        picture = TreePlot(
            tree,
            names,
            f"{_(LABELS[name])} = {fmt(value)}",
            size=panels.TREE_SIZE,
            opened=settings.branch,
            lit=case.ends(~tree.is_leaf),
        )
        curves = panels.mark(panels.error_curves(problem, axis, values, errors), value)
        caption = _(
            "The tree has {leaves} leaves and depth {depth}. Leaves that this limit stopped: {stopped}.",
            leaves=tree.n_leaves,
            depth=tree.depth.max(),
            stopped=np.count_nonzero(tree.stop == _STOPS[name]),
        )
        shown = panels.with_fit(problem, tree, names, ~tree.is_leaf, picture, curves)
        worked = [*_worked(nodes, tried), *case.lines(~tree.is_leaf)]
        return Frame(shown, caption if len(tree) > 1 else why_one_leaf(tree.stop[0]), worked)

    def outline() -> Outline:
        shown, nodes = frame(stops.index(chosen) + 1), nodes_of(problem, by_setting[chosen].model)
        errors = Section(_("Errors"), lambda: [shown.caption, *_worked(nodes, by_setting[chosen]), shown.panels[1]])
        sections = [*full_tree(nodes, partial(cart_solution.contest, nodes)), errors]
        answer = partial(written.finished, nodes, ~nodes.tree.is_leaf, Followed(nodes, new))
        limit = _("{name}: {value}.", name=_(LABELS[name]), value=chosen * unit)
        return Outline(sections, answer, conventions=[*cart_solution.conventions(nodes), limit])

    notes = unopened(settings.branch, range(len(by_setting[chosen].model.tree_)))
    return Scene.sweeping(control, stops, chosen, frame, notes=notes, outline=outline)


def _worked(nodes: Nodes, tried: Trial) -> list[Worked]:
    split, problem = ~nodes.tree.is_leaf, nodes.cells.problem
    training = Tested(nodes, problem.cells)
    lines = [training.error_line(_("Error on the training rows"), split, tried.error(tried.training), ask=True)]
    if tried.held_out.rows:
        held_out = Tested(nodes, problem.held_out)
        lines.append(held_out.error_line(_("Error on the held-out rows"), split, tried.error(tried.held_out)))
    return lines


VIEW = View(
    id="limits",
    title=N_("Limit the growth"),
    question=N_("How large can a tree grow before it overfits?"),
    needs=CART_NEEDS,
    default_data=CART_EXAMPLE,
    controls=(Choice("limit", N_("Which limit"), "max_depth", LABELS), *_SLIDERS, IMPURITY, CASE, ONE_LEVEL, BRANCH),
    tries=(
        Try(
            N_("Let it overfit"),
            N_("At full depth the training error is 0, but the held-out error is higher than at depth 2."),
            {"max_depth": 20},
        ),
    ),
    explanation=N_(
        "Until the held-out error stops falling. The training error keeps falling as the tree grows, but the last "
        "splits rest on a few rows each and fit their noise: the tree **overfits**.\n\nA limit on growth is the "
        "simplest **pre-pruning**: a greatest depth, a number of leaves, a number of rows in a node or a leaf, or a "
        "least fall in impurity. Choose its value by cross-validation. A limit is quick, but it can stop just before a "
        "good split."
    ),
    scene=scene,
    code=code,
)
