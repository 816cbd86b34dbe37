"""The meta-model's table filled fold by fold, and then its weights."""

import numpy as np

from byhand.engine.arrays import Ints
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, GREY, MODEL, class_color, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import total
from byhand.lab.origins import solved

from .. import algorithms
from ..common import ROW, followed_row, following, sigmoid
from .controls import CONTROLS, EXAMPLE, NEEDS
from .fit import NAMES, Stack, accuracy_line, code, out_of_fold
from .weights import weight_plot
from .working import entry

_MOST_LISTED = 20


def scene(problem: Problem, settings: Settings) -> Scene:
    honest = out_of_fold(problem, settings)
    each = _MOST_LISTED // len(honest.folds)
    listed = np.concatenate(
        [fold.rows[np.unique(np.linspace(0, len(fold.rows) - 1, each).astype(int))] for fold in honest.folds]
    )
    disputed = listed[np.ptp(honest.table[listed], axis=1).argmax()]
    row, notes = followed_row(problem, settings.row, int(disputed))

    def frame(step: int) -> Frame:
        sheet = _sheet(problem, honest, listed, step, row)
        if step <= len(honest.folds):
            fold = honest.folds[step - 1]
            worked = [
                accuracy_line(problem, _("Accuracy in this fold: {name}", name=_(name)), fold.rows, said)
                for name, said in zip(NAMES, fold.outputs.T, strict=True)
            ]
            caption = _(
                "Fold {k}: each base model is fitted on the other {rest} rows, and predicts these {n}.",
                k=step,
                rest=len(problem.y) - len(fold.rows),
                n=len(fold.rows),
            )
            return Frame([sheet, _fold_plot(honest, step)], caption, worked)
        weights = honest.model.final_estimator_.coef_[0]
        plot = weight_plot([("", MODEL, weights)])
        return Frame([sheet, plot], _final_caption(problem, honest), _meta_lines(problem, honest, row))

    if len(listed) < len(problem.y):
        notes.append(_("The table lists {k} of the {n} training rows.", k=len(listed), n=len(problem.y)))
    return Scene(range(1, len(honest.folds) + 2), frame, notes=notes, works=following(problem))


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
                problem.cells.name(i),
                *(f"{p:.2f}" if known else "" for p in fitted.table[i]),
                problem.classes[problem.y[i]],
            ]
        )
        for column, p in enumerate([*fitted.table[i], problem.y[i]], 2):
            if known or column == 2 + len(NAMES):
                tints[place, column] = faded(class_color(int(p > 0.5)), 0.9 * abs(p - 0.5))
    lit = fold_of[listed] == step if step <= len(fitted.folds) else listed == row
    return Sheet(
        _("The meta-model's table: each model's P({name})", name=problem.classes[1]),
        [_("fold"), _("row number"), *map(_, NAMES), problem.target],
        rows,
        highlight=np.flatnonzero(lit).tolist(),
        tints=tints,
        marks=problem.rows[listed],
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


def _final_caption(problem: Problem, fitted: Stack) -> str:
    favourite = _(NAMES[fitted.model.final_estimator_.coef_[0].argmax()])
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
    how = _("Newton's method found this weight at step {steps}, on the whole table.", steps=int(meta.n_iter_[0]))
    weights = [solved(w, how, marks=[f"weight {j}"]) for j, w in enumerate(meta.coef_[0])]
    numbers = total(
        [solved(meta.intercept_[0], how), *(w * entry(problem, fitted, row, j) for j, w in enumerate(weights))]
    )
    label, marks = _("Meta-model's score, row {row}", row=problem.cells.name(row)), [problem.rows[row]]
    score = Worked(label, r"z = b + \sum_j w_j p_j", numbers, meta.decision_function(cells)[0], ask=True, marks=marks)
    label, result = _("Probability of {name}", name=problem.classes[1]), meta.predict_proba(cells)[0, 1]
    return [score, Worked(label, r"\frac{1}{1 + e^{-z}}", sigmoid(score.ref), result, marks=marks)]


VIEW = View(
    id="folds",
    title=N_("Fold by fold"),
    question=N_("How can one model learn which of several others to trust?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(*CONTROLS, ROW),
    tries=(
        Try(
            N_("Trust follows the data"),
            N_("No straight line parts two circles, so the logistic model gets the smallest weight."),
            data=DataChoice("circles", n=300),
        ),
        Try(
            N_("The first fold"),
            N_("Only the rows of fold 1 are filled in, by models that were fitted on the other four folds."),
            step=1,
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.STACKING,
)
