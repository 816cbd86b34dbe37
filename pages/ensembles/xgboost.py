"""XGBoost: boosting whose trees minimise a penalised, second-order picture of the loss."""

from dataclasses import replace
from typing import Any

import numpy as np

from byhand.engine.ensembles import XGBClassifier, XGBRegressor
from byhand.engine.ensembles.xgb import XGB, XGBStep
from byhand.figures.theme import GREEN
from byhand.figures.trees import BRANCH
from byhand.i18n import N_, _
from byhand.lab import (
    Choice,
    Count,
    DataChoice,
    Frame,
    FromData,
    LogScale,
    Number,
    Position,
    Problem,
    Scene,
    Settings,
    Try,
    probe_control,
)
from byhand.lab.script import arguments
from byhand.lab.undivided import undivided

from . import xgboost_rows, xgboost_splits
from .boosted import Boosted
from .common import coded, drawn_needs, held_out, picked, probe_of, table_needs

_SHARED = ("learning_rate", "max_depth", "gamma", "reg_lambda", "reg_alpha", "min_child_weight", "max_bin")


def parameters(settings: Settings) -> dict[str, Any]:
    chosen = {"n_estimators": settings.tree if settings.mode == "splits" else settings.n_estimators}
    chosen |= picked(settings, *_SHARED, "subsample", "colsample_bytree") | {"random_state": 0}
    patient = settings.mode == "rounds" and settings.early_stopping_rounds
    return chosen | (picked(settings, "early_stopping_rounds") if patient else {})


def fit(problem: Problem, chosen: dict[str, Any]) -> Boosted[XGB, XGBStep]:
    model = (XGBRegressor if problem.task == "regression" else XGBClassifier)(**chosen)
    return Boosted.of(problem, model, model.steps(coded(problem), problem.y, [held_out(problem)]))


def scene(problem: Problem, settings: Settings) -> Scene:
    chosen = parameters(settings)
    fitted = problem.cached(("xgboost", *chosen.values()), lambda: fit(problem, chosen))
    scenes = {"splits": xgboost_splits.scene, "rows": xgboost_rows.scene, "rounds": _rounds_scene}
    return scenes[settings.mode](problem, settings, fitted)


def _rounds_scene(problem: Problem, settings: Settings, fitted: Boosted[XGB, XGBStep]) -> Scene:
    probe, model = probe_of(problem, settings), fitted.model
    best, notes = model.stages_used, []
    if model.early_stopping_rounds:
        notes.append(
            _(
                "Early stopping keeps the sum after round {best}, whose held-out loss was the lowest up to round "
                "{last}.",
                best=best,
                last=len(fitted.rounds),
            )
        )

    def frame(m: int) -> Frame:
        step, losses, caption = fitted.rounds[m - 1], fitted.loss_plot(m), fitted.loss_caption(m)
        if model.early_stopping_rounds:
            losses.vline(best, GREEN, _("best round"))
        if model.subsample < 1 or model.colsample_bytree < 1:
            columns = [problem.features[j] for j in step.columns]
            caption = _(
                "Round {m} samples {k} of the {n} rows, and may split on {columns}. The training loss is {loss}.",
                m=m,
                k=len(step.rows),
                n=len(problem.y),
                columns=columns,
                loss=fitted.training[m],
            )
        return Frame([fitted.sum_plot(m, probe), losses], caption, fitted.probe_lines(m, probe, ask=True))

    return Scene(range(1, len(fitted.rounds) + 1), frame, start=best, layout="aabb/aabb/aabb/wwww", notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    name, output = ("XGBRegressor", "predict") if problem.task == "regression" else ("XGBClassifier", "predict_proba")
    chosen = parameters(settings)
    binned = any(len(np.unique(column)) > settings.max_bin for column in problem.X.T)
    watched = ", eval_set=[(X_test, y_test)], verbose=False" * ("early_stopping_rounds" in chosen)
    return f"""
        from xgboost import {name}

        # The library's bins, samples and tied splits differ from the lab's, and it takes text codes as numbers.
        model = {name}({arguments(chosen, *chosen)}, tree_method="{"hist" if binned else "exact"}")
        result = model.fit(X, y{watched}).{output}(X)
        print(result[:5])
    """


LAB = undivided(
    id="xgboost",
    order=4,
    title=N_("XGBoost"),
    question=N_("How do two sums, G and H, decide every split and every leaf?"),
    needs=lambda settings: drawn_needs(2000) if settings.mode == "rounds" else table_needs(2000, holdout=False),
    default_data=DataChoice("moons", noise=0.3),
    controls=(
        Choice(
            "mode",
            N_("Show"),
            "splits",
            {"rows": N_("Each row's g and h"), "splits": N_("One tree's splits"), "rounds": N_("All the rounds")},
        ),
        Count("tree", N_("Tree of round"), 1, 1, 30, when={"mode": "splits"}),
        Count("n_estimators", N_("Rounds"), 20, 1, 200, when={"mode": ("rows", "rounds")}),
        LogScale("reg_lambda", N_("λ, the L2 penalty on leaf weights"), 1.0, 0.1, 1000, also=(0,)),
        LogScale(
            "gamma",
            N_("γ, the price of a leaf"),
            0.0,
            0.1,
            1000,
            also=(0,),
            help=N_("It is compared with the gain as the xgboost library reports it, which is twice the paper's."),
        ),
        Count("max_depth", N_("Depth of each tree"), 2, 1, 6),
        Count(
            "early_stopping_rounds",
            N_("Stop after this many rounds without progress (0: never)"),
            0,
            0,
            30,
            when={"mode": "rounds"},
        ),
        LogScale("learning_rate", N_("η, the learning rate"), 0.3, 0.01, 1, advanced=True),
        LogScale("reg_alpha", N_("α, the L1 penalty on leaf weights"), 0.0, 0.1, 100, also=(0,), advanced=True),
        LogScale("min_child_weight", N_("Least H in a leaf"), 1.0, 0.1, 100, also=(0,), advanced=True),
        Count("max_bin", N_("Most bins in a column"), 256, 2, 256, advanced=True),
        Number("subsample", N_("Share of rows for each tree"), 1.0, 0.1, 1, 0.05, advanced=True),
        Number("colsample_bytree", N_("Share of columns for each tree"), 1.0, 0.1, 1, 0.05, advanced=True),
        FromData(
            "tree_of",
            N_("Class whose tree is shown"),
            None,
            lambda problem: problem.classes,
            when={"mode": "splits", "task": "classification"},
            advanced=True,
        ),
        Position("row", N_("Row to follow"), when={"mode": "rows"}, advanced=True),
        replace(BRANCH, when={"mode": "splits"}),
        probe_control(when={"mode": "rounds"}),
    ),
    tries=(
        Try(
            N_("Make splits pay"),
            N_("With γ = 20, this split gains less than its price and is pruned away. The root's split stays."),
            {"gamma": 20.0, "max_depth": 3},
            step=3,
        ),
        Try(
            N_("Where do the gaps go?"),
            N_(
                "Both sides are tried. The sensor fails when it is hot, so its missing cells do best on the right, "
                "with the high readings."
            ),
            data=DataChoice("gappy-sensor"),
        ),
        Try(
            N_("Eight bins"),
            N_("Only the 7 dots on each curve are tried. They miss the exact peak, but keep over 85% of its gain."),
            {"max_bin": 8},
        ),
        Try(
            N_("Stop early"),
            N_(
                "The training loss is still falling when the held-out loss turns, so boosting stops long before round "
                "200."
            ),
            {"mode": "rounds", "n_estimators": 200, "max_depth": 4, "early_stopping_rounds": 15},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "XGBoost replaces each row's loss by a parabola, made from its slope $g$ and curvature $h$ at the current "
        "score. A leaf then needs only the sums $G$ and $H$ of its rows. They give its best **leaf weight**, "
        "$-G/(H + \\lambda)$, and the **gain** of any split.\n\n"
        "Each column is sorted once and scanned with running sums, independently of the others. With **bins**, only "
        "their edges are tried. Missing cells are tried on both sides, and the better becomes the **default "
        "direction**.\n\n"
        "$\\lambda$ and $\\alpha$ shrink the weights, $\\eta$ shrinks the whole tree, and after growth $\\gamma$ "
        "prunes "
        "splits from the bottom up.\n\n"
        "The xgboost library reports twice the paper's gain, leaving out its $\\frac12$, and compares $\\gamma$ with "
        "that doubled gain. So does this lab. Any loss with $g$ and $h$ will do: in Python, pass your own as "
        "`objective`."
    ),
    derivation=N_(
        "A tree that adds $w$ to a row's score changes its loss by about $g w + \\frac12 h w^2$. All rows of a leaf "
        "share one $w$, so with the penalty the leaf costs\n\n$$G w + \\frac12 (H + \\lambda) w^2 + \\alpha |w|.$$\n\n"
        "For $\\alpha = 0$ this is least at $w = -G/(H + \\lambda)$, where it equals $-\\frac12 G^2/(H + \\lambda)$. "
        "Splitting a leaf in two therefore saves\n\n$$\\frac12 \\left[\\frac{G_L^2}{H_L + \\lambda} + "
        "\\frac{G_R^2}{H_R + \\lambda} - \\frac{G^2}{H + \\lambda}\\right].$$\n\n"
        "The paper subtracts $\\gamma$ from this. The library subtracts it from the bracket alone, so its $\\gamma$ is "
        "twice the paper's. With $\\alpha > 0$, each $G$ becomes $T(G) = \\operatorname{sign}(G) \\max(|G| - \\alpha, "
        "0)$."
    ),
    symbols={
        "g, h": N_("the slope and the curvature of a row's loss"),
        "G, H": N_("their sums over a node's rows"),
        "w": N_("a leaf's weight"),
        r"\Delta": N_("what the leaf adds to the score: η times its weight"),
        r"\lambda, \alpha": N_("the L2 and L1 penalties on leaf weights"),
        "T(G)": N_("G moved towards 0 by α"),
        r"\gamma": N_("the least gain that a split must bring"),
        r"\eta": N_("the learning rate, which shrinks each tree"),
        "p": N_("the probability that the sum gives to the class"),
    },
    related=("ensembles/gbdt", "trees/split", "trees/prune", "svm/logistic"),
    paper=Try(
        "",
        N_(
            "Every row starts at F = the mean of y, and has g = F − y and h = 1. G and H sum these over a node's rows, "
            "with L and R for its two sides. Split 1 is at the root, and each later one is inside one of its sides."
        ),
        {"max_depth": 2},
        data=DataChoice("paper-line"),
    ),
)
