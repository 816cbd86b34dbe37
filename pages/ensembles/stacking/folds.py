"""The meta-model's table filled fold by fold, and then its weights."""

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import total
from byhand.lab.layouts import WIDE
from byhand.lab.origins import solved

from .. import algorithms
from ..common import ROW, followed_row, following, sigmoid
from .controls import CONTROLS, EXAMPLE, NEEDS
from .fit import NAMES, Stack, accuracy_line, code, out_of_fold
from .flow import Flow, listed_rows, listing_notes, weight_text
from .working import entry

_CANDIDATES = 20  # the row that is worked at first is the most disputed of these many. Stored links rest on it


def scene(problem: Problem, settings: Settings) -> Scene:
    honest = out_of_fold(problem, settings)
    count, groups = len(honest.folds), listed_rows(honest)
    sample = np.concatenate(listed_rows(honest, _CANDIDATES))
    disputed = sample[np.ptp(honest.table[sample], axis=1).argmax()]
    row, notes = followed_row(problem, settings.row, int(disputed))
    for group, fold in zip(groups, honest.folds, strict=True):
        if row in fold.rows and row not in group:
            group[np.abs(group - row).argmin()] = row
    names = [_("fold {k}", k=k + 1) for k in range(count)]

    def frame(step: int) -> Frame:
        flow = Flow(problem, _("Out-of-fold predictions of P({name})", name=problem.classes[1]), groups, names)
        flow.predictions(honest.table, filled=step)
        if step > count:
            weights, lines = honest.model.final_estimator_.coef_[0], _meta_lines(problem, honest, row)
            flow.predicting(range(count))
            flow.meta_model(weights, [*map(weight_text, weights)])
            flow.follow(row, lines[-1].result)
            return Frame([flow], _final_caption(problem, honest), lines)
        fold = honest.folds[step - 1]
        flow.fitting([k for k in range(count) if k != step - 1], _("fit on the other folds"))
        flow.predicting([step - 1], _("predict this fold"))
        flow.waiting_meta_model()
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
        return Frame([flow], caption, worked)

    def counter(step: int) -> str:
        return _("fold {step} of {last}", step=step, last=count) if step <= count else _("the meta-model")

    return Scene(
        range(1, count + 2),
        frame,
        lead=count // 2 + 1,
        counter=counter,
        layout=WIDE,
        notes=[*notes, *listing_notes(problem, groups)],
        works=following(problem),
    )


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
    title=N_("Out-of-fold predictions"),
    question=N_("How does stacking train its meta-model?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(*CONTROLS, ROW),
    tries=(
        Try(
            N_("Trust follows the data"),
            N_("No straight line parts two circles, so logistic regression gets the smallest weight."),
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
    explanation=N_(
        "On **out-of-fold predictions**. The training rows are cut into folds. For each fold, the **base models** are "
        "fitted on the other folds and predict this one, so no row is predicted by a model that saw it. Those "
        "predictions are the features of the **meta-model**, and the target stays the same.\n\n"
        "Here the meta-model is a logistic regression, and its weights say how far it relies on each base model. "
        "Models that say the same thing share a weight. Afterwards the base models are fitted again on all the "
        "training rows, for use on new data."
    ),
)
