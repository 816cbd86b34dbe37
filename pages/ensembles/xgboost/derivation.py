"""From the objective to the leaf weight and the gain (Chen and Guestrin, 2016, section 2)."""

from dataclasses import replace
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Point, Problem, Scene, Settings, View
from byhand.lab.derivation import Line, derivation

from ..common import ROW, followed_row, following, picked
from ..parts import Cut, Search
from .controls import EXAMPLE, GAMMA, REG_LAMBDA, TABLE_NEEDS, TREE, TREE_OF
from .derived import Derived
from .fit import fit, output_of, round_script
from .objective import TRIAL, Objective
from .working import Working

_TRIAL_SHARE = 0.3  # of a unit of log odds, or of the gradients' spread

# Each line's id names what it shows, in `Derived`.
LINES = (
    (
        "objective",
        r"\mathrm{Obj} = \sum_i l\left(y_i, F_i + f(x_i)\right) \allowbreak + \Omega(f)",
        N_("The earlier trees are fixed, and give row i the score F. Only the new tree f is to be chosen."),
    ),
    (
        "penalty",
        r"\Omega(f) = \gamma T + \frac12 \lambda \sum_j w_j^2",
        N_("The penalty counts the tree's T leaves and squares their weights w."),
    ),
    (
        "derivatives",
        r"g_i = \frac{\partial l(y_i, F_i)}{\partial F_i}, \quad \allowbreak "
        r"h_i = \frac{\partial^2 l(y_i, F_i)}{\partial F_i^2}",
        N_("Name each row's gradient and Hessian. Both are known before the tree is grown."),
    ),
    (
        "taylor",
        r"l(y_i, F_i + f) \allowbreak \approx l(y_i, F_i) + g_i f + \frac12 h_i f^2",
        N_("The second-order Taylor expansion about the current score, with {derivatives}."),
    ),
    (
        "constant",
        r"\tilde O = \sum_i \left[g_i f(x_i) + \frac12 h_i f(x_i)^2\right] \allowbreak + \Omega(f)",
        N_("Put {taylor} into {objective}, and drop the old loss, which the new tree cannot change."),
    ),
    (
        "grouping",
        r"G_j = \sum_{i \in I_j} g_i, \quad \allowbreak H_j = \sum_{i \in I_j} h_i",
        N_("The rows Iⱼ of leaf j all get the same weight, so their terms in {constant} can be added up first."),
    ),
    (
        "parabola",
        r"\tilde O = \sum_j \left[G_j w_j + \frac12 (H_j + \lambda) w_j^2\right] \allowbreak + \gamma T",
        N_("Write {constant} leaf by leaf, with {grouping} and {penalty}. Each leaf has a parabola of its own."),
    ),
    (
        "slope",
        r"\frac{\partial \tilde O}{\partial w_j} = G_j + (H_j + \lambda) w_j",
        N_("Differentiate {parabola}. As H + λ > 0, each parabola is lowest where its slope is 0."),
    ),
    (
        "weight",
        r"w_j^* = -\frac{G_j}{H_j + \lambda}",
        N_("Set {slope} to 0. This is the leaf weight."),
    ),
    (
        "score",
        r"\tilde O^* = -\frac12 \sum_j \frac{G_j^2}{H_j + \lambda} + \gamma T",
        N_("Put {weight} into {parabola}. This structure score judges the tree's shape alone: lower is better."),
    ),
    (
        "unsplit",
        r"\tilde O^*_1 = -\frac12 \frac{(G_L + G_R)^2}{H_L + H_R + \lambda} + \gamma",
        N_("Apply {score} to the same rows with no split: one leaf, whose sums are those of left and right together."),
    ),
    (
        "gain",
        r"\mathrm{Gain} = \frac12 \Big[\frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} \allowbreak "
        r"- \frac{(G_L + G_R)^2}{H_L + H_R + \lambda}\Big] - \gamma",
        N_("Subtract {score}, with two leaves, from {unsplit}. In a larger tree the other leaves cancel."),
    ),
    (
        "search",
        r"\max_{c,\, s}\ \mathrm{Gain}(x_c \le s)",
        N_(
            "There are too many trees to try, so grow one greedily: take the column c and threshold s with the best "
            "{gain}."
        ),
    ),
)


def _parameters(settings: Settings) -> dict[str, Any]:
    """Stumps, with nothing that the derivation leaves out. The engine's γ is twice the paper's."""
    plain = {"max_depth": 1, "min_child_weight": 0.0, "max_bin": 256, "subsample": 1.0, "colsample_bytree": 1.0}
    return {"n_estimators": settings.tree, "gamma": 2 * settings.gamma} | picked(settings, "reg_lambda") | plain


def objective_of(problem: Problem, settings: Settings) -> Objective:
    working = Working(fit(problem, _parameters(settings)), gain_factor=0.5)
    m, k = len(working.fitted.rounds), output_of(working.fitted, settings)
    cut = _best_cut(working, m, k)
    trial = problem.probe(settings.trial, _first_trial(working, m, k, cut))
    return Objective(working, m, k, cut, trial)


def _best_cut(working: Working, m: int, k: int) -> Cut:
    """Even where it gains nothing, and the tree is one leaf."""
    if not working.tree(m).is_leaf[k]:
        return working.cut(m, k)
    model, step = working.fitted.model, working.fitted.rounds[m - 1]
    found = {j: model.candidates(step, k, j) for j in step.columns.tolist()}
    if cuts := Search.of(working.tree(m), working.part(m, k), found).cuts:
        return max(cuts, key=lambda cut: cut.gain)
    raise InputError(N_("No column has two different values, so there is no split to work with."))


def _first_trial(working: Working, m: int, k: int, cut: Cut) -> Floats:
    """A small round step in each leaf, the way that its rows are off."""
    g = working.gradients(m)[k]
    size = float(f"{_TRIAL_SHARE * (1 if working.problem.classes else g.std() or 1):.1g}")
    return np.array([-size if g[leaf.rows].sum() > 0 else size for leaf in (cut.left, cut.right)])


def scene(problem: Problem, settings: Settings) -> Scene:
    objective = objective_of(problem, settings)
    row, notes = followed_row(problem, settings.row, 0)
    shown, working = Derived(objective, row), objective.working
    if working.outputs > 1:
        name = working.fitted.class_of(objective.k)
        notes.append(_("Each round fits one tree for each class. This one is for {name}.", name=name))
        notes.append(_("For softmax the xgboost library doubles h, so the parabola is narrower than the true curve."))
    return derivation(
        [Line(name, formula, reason, getattr(shown, name)) for name, formula, reason in LINES],
        notes=notes,
        works=following(problem),
        in_effect={TRIAL: tuple(objective.trial.tolist())},
    )


def code(problem: Problem, settings: Settings) -> str:
    of = objective_of(problem, settings)
    printing = f"""
        k, trial, lam, gamma = {of.k}, np.array({of.trial.tolist()}), {of.reg_lambda}, {settings.gamma}
        side = np.ones(len(y), dtype=int)
        side[{of.cut.left.rows.tolist()}] = 0  # the rows of the left leaf
        F = step.before.copy()
        F[k] += trial[side]
        print("loss with the trial weights:", {_loss_source(of)})
        G, H = np.bincount(side, step.g[k]), np.bincount(side, step.h[k])
        print("leaf weights:", -G / (H + lam))
        print("gain:", (np.sum(G**2 / (H + lam)) - G.sum() ** 2 / (H.sum() + lam)) / 2 - gamma)
    """
    return round_script(problem, _parameters(settings), of.m, printing)


def _loss_source(of: Objective) -> str:
    if not of.working.problem.classes:
        return "np.sum((y - F[0]) ** 2) / 2"
    if of.working.outputs == 1:
        return "np.sum(np.logaddexp(0, F[0]) - (y == model.classes_[1]) * F[0])"
    return "np.sum(np.logaddexp.reduce(F)) - np.sum(F * (y == model.classes_[:, None]))"


VIEW = View(
    id="derivation",
    title=N_("Derivation"),
    question=N_("Where do XGBoost's leaf weight and gain come from?"),
    needs=TABLE_NEEDS,
    default_data=EXAMPLE,
    controls=(
        Point(TRIAL, N_("Trial weights: left, right"), sizes=lambda problem: [2]),
        REG_LAMBDA,
        replace(GAMMA, help=N_("Here it is the paper's γ, which is half of the xgboost library's.")),
        replace(TREE, help=N_("Here every tree has one split, and η is 0.3.")),
        TREE_OF,
        ROW,
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "From minimising a parabola. The **objective** is the loss plus a penalty on the new tree. A **second-order "
        "Taylor expansion** turns each row's loss into a parabola. Rows in one leaf share a weight, so theirs add up "
        "to $G w + \\frac12 (H + \\lambda) w^2$.\n\n"
        "That is lowest at the **leaf weight** $-G/(H + \\lambda)$. Putting it back gives the **structure score**, "
        "which judges a tree's shape. The **gain** of a split is the score before it less the score after it, and "
        "includes $-\\gamma$ for the extra leaf. This view follows the paper, with its $\\frac12$."
    ),
)
