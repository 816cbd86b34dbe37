"""The `stacking` lab's scene: the table filled fold by fold, the meta-model's weights, and the leak."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.bayes import GaussianNB
from byhand.engine.ensembles import StackingClassifier
from byhand.engine.ensembles.stacking import FoldStep, MetaStep
from byhand.engine.neighbors import KNeighborsClassifier
from byhand.engine.svm import LogisticRegression
from byhand.engine.trees.cart import DecisionTreeClassifier
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, GREY, HELD_OUT, MODEL, TRAINING, class_color, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Sheet, Worked
from byhand.lab.arithmetic import exp, frac, num, total

_NAMES = (N_("logistic model"), N_("naive Bayes"), N_("neighbours"), N_("deep tree"))
_MOST_LISTED = 20


@dataclass(frozen=True, eq=False)
class Stack:
    model: StackingClassifier
    folds: list[FoldStep]
    table: Floats
    held: float | None  # accuracy on the held-out rows


def neighbours(problem: Problem, settings: Settings) -> int:
    """No more than the smallest training fold has rows."""
    return int(max(1, min(settings.n_neighbors, len(problem.y) - -(-len(problem.y) // settings.cv))))


def stack(problem: Problem, bases: list[Any], cv: int | str) -> Stack:
    model = StackingClassifier(list(zip(_NAMES, bases, strict=True)), cv=cv)
    steps = list(model.steps(problem.Z, problem.y))
    assert isinstance(steps[-1], MetaStep)
    held = model.score(problem.Z_test, problem.y_test) if len(problem.y_test) else None
    return Stack(model, [step for step in steps if isinstance(step, FoldStep)], steps[-1].table, held)


def scene(problem: Problem, settings: Settings) -> Scene:
    k = neighbours(problem, settings)
    bases = [LogisticRegression(), GaussianNB(), KNeighborsClassifier(n_neighbors=k), DecisionTreeClassifier()]
    honest = problem.cached(("stacking", k, settings.cv), lambda: stack(problem, bases, settings.cv))
    if settings.mode == "leak":
        leaked = problem.cached(("leak", k), lambda: stack(problem, honest.model.estimators_, "prefit"))
        return Scene.still(_leak_frame(problem, honest, leaked), layout="ab/ab/ab/ab/ww")
    each = _MOST_LISTED // len(honest.folds)
    listed = np.concatenate(
        [fold.rows[np.unique(np.linspace(0, len(fold.rows) - 1, each).astype(int))] for fold in honest.folds]
    )
    disputed = listed[np.ptp(honest.table[listed], axis=1).argmax()]
    row = int(disputed if settings.row is None else np.abs(problem.rows + 1 - settings.row).argmin())

    def frame(step: int) -> Frame:
        sheet = _sheet(problem, honest, listed, step, row)
        if step <= len(honest.folds):
            fold = honest.folds[step - 1]
            right = ((fold.outputs > 0.5) == problem.y[fold.rows, None]).sum(axis=0)
            worked = [
                Worked(
                    _("Accuracy in this fold: {name}", name=_(name)),
                    "",
                    frac(int(count), len(fold.rows)),
                    count / len(fold.rows),
                )
                for name, count in zip(_NAMES, right, strict=True)
            ]
            caption = _(
                "Fold {k}: each base model is fitted on the other {rest} rows, and predicts these {n}.",
                k=step,
                rest=len(problem.y) - len(fold.rows),
                n=len(fold.rows),
            )
            return Frame([sheet, _fold_plot(honest, step)], caption, worked)
        weights = honest.model.final_estimator_.coef_[0]
        plot = _weight_plot([("", MODEL, weights)])
        return Frame([sheet, plot], _final_caption(problem, honest), _meta_lines(problem, honest, row))

    notes = [_("The table lists {k} of the {n} training rows.", k=len(listed), n=len(problem.y))] * (
        len(listed) < len(problem.y)
    )
    return Scene(range(1, len(honest.folds) + 2), frame, layout="ab/ab/aw", notes=notes)


def _sheet(problem: Problem, fitted: Stack, listed: Ints, step: int, row: int) -> Sheet:
    fold_of = np.empty(len(problem.y), dtype=int)
    for k, fold in enumerate(fitted.folds, 1):
        fold_of[fold.rows] = k
    rows, tints = [], {}
    for place, i in enumerate(listed):
        known = fold_of[i] <= step
        rows.append(
            [
                str(fold_of[i]),
                str(problem.rows[i] + 1),
                *(f"{p:.2f}" if known else "" for p in fitted.table[i]),
                problem.classes[problem.y[i]],
            ]
        )
        for column, p in enumerate([*fitted.table[i], problem.y[i]], 2):
            if known or column == 2 + len(_NAMES):
                tints[place, column] = faded(class_color(int(p > 0.5)), 0.9 * abs(p - 0.5))
    lit = fold_of[listed] == step if step <= len(fitted.folds) else listed == row
    return Sheet(
        _("The meta-model's table: each model's P({name})", name=problem.classes[1]),
        [_("fold"), _("row number"), *map(_, _NAMES), problem.target],
        rows,
        highlight=np.flatnonzero(lit).tolist(),
        tints=tints,
        clicks={place: {"row": str(problem.rows[i] + 1)} for place, i in enumerate(listed)},
    )


def _fold_plot(fitted: Stack, step: int) -> Plot:
    count, edges = len(fitted.folds), np.cumsum([0, *(len(fold.rows) for fold in fitted.folds)])
    y = Axis(_("pass"), (count - 0.4, -0.6), ticks=[str(k + 1) for k in range(count)])
    plot = Plot(
        _("No row is predicted by a model that saw it"), Axis(_("training rows, fold by fold"), (0, edges[-1])), y
    )
    turn, fold = np.mgrid[:step, :count].reshape(2, -1)
    gap = 0.004 * edges[-1]
    for part, color, name in (
        (turn != fold, faded(GREY, 0.35), _("fitted on")),
        (turn == fold, GREEN, _("predicted, out of fold")),
    ):
        plot.boxes(
            edges[fold[part]] + gap, edges[fold[part] + 1] - gap, turn[part] - 0.38, turn[part] + 0.38, color, name
        )
    return plot


def _weight_plot(series: list[tuple[str, str, Floats]]) -> Plot:
    x = Axis(range=(-0.6, len(_NAMES) - 0.4), ticks=[_(name) for name in _NAMES])
    plot = Plot(
        _("The meta-model's weights"),
        x,
        Axis.over(_("weight of the model"), 0, *(values for *_rest, values in series), pad=0.14),
    )
    width = 0.76 / len(series)
    for place, (name, color, values) in enumerate(series):
        at = np.arange(len(values)) + width * (place - (len(series) - 1) / 2)
        plot.bars(
            at, values, color, name, width=0.92 * width, text=[f"{value:.2f}".replace("-", "−") for value in values]
        )
    return plot


def _final_caption(problem: Problem, fitted: Stack) -> str:
    favourite = _(_NAMES[fitted.model.final_estimator_.coef_[0].argmax()])
    if fitted.held is None:
        return _(
            "A logistic regression is fitted to the full table. Its largest weight goes to: {name}.", name=favourite
        )
    scores = [model.score(problem.Z_test, problem.y_test) for model in fitted.model.estimators_]
    return _(
        "A logistic regression is fitted to the full table. Held-out accuracy: {stack} for the stack, and {low} to "
        "{high} for the base models.",
        stack=fitted.held,
        low=min(scores),
        high=max(scores),
    )


def _meta_lines(problem: Problem, fitted: Stack, row: int) -> list[Worked]:
    meta, cells = fitted.model.final_estimator_, fitted.table[[row]]
    score = meta.decision_function(cells)[0]
    numbers = total([meta.intercept_[0], *(num(w) * p for w, p in zip(meta.coef_[0], cells[0], strict=True))])
    return [
        Worked(
            _("Meta-model's score, row {row}", row=problem.rows[row] + 1),
            r"z = b + \sum_j w_j p_j",
            numbers,
            score,
            ask=True,
        ),
        Worked(
            _("Probability of {name}", name=problem.classes[1]),
            r"\frac{1}{1 + e^{-z}}",
            frac(1, 1 + exp(-num(score))),
            meta.predict_proba(cells)[0, 1],
        ),
    ]


def _leak_frame(problem: Problem, honest: Stack, leaked: Stack) -> Frame:
    ways = ((_("out of fold"), GREEN, honest), (_("in sample (leaks)"), ERROR, leaked))
    weights = _weight_plot([(name, color, way.model.final_estimator_.coef_[0]) for name, color, way in ways])
    x = Axis(range=(-0.6, 1.6), ticks=[name for name, *_rest in ways])
    scores = Plot(_("What the stack promises, and what it delivers"), x, Axis(_("share of rows right"), (0, 1.12)))
    promised = [way.model.final_estimator_.score(way.table, problem.y) for *_rest, way in ways]
    scores.bars(
        [-0.19, 0.81], promised, TRAINING, _("on its own table"), width=0.35, text=[fmt(v, 3) for v in promised]
    )
    n, worked = len(problem.y), []
    for label, way in (
        (_("The deep tree's accuracy, out of fold"), honest),
        (_("The deep tree's accuracy, in sample"), leaked),
    ):
        right = int(np.sum((way.table[:, -1] > 0.5) == problem.y))
        worked.append(Worked(label, "", frac(right, n), right / n))
    caption = _(
        "The stack fitted in sample scores {promised} on its own table. Hold rows out to see what it delivers.",
        promised=promised[1],
    )
    if honest.held is not None and leaked.held is not None:
        held = [honest.held, leaked.held]
        scores.bars([0.19, 1.19], held, HELD_OUT, _("held out"), width=0.35, text=[fmt(v, 3) for v in held])
        caption = _(
            "Fitted in sample, the stack promises {promised} and delivers {leaked}. Fitted out of fold, it promises "
            "{fair} and delivers {honest}.",
            promised=promised[1],
            leaked=held[1],
            fair=promised[0],
            honest=held[0],
        )
    return Frame([weights, scores], caption, worked)
