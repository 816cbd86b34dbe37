"""A stack fitted on in-sample predictions, beside the honest one."""

import numpy as np

from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREY, PINK
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Try, View
from byhand.lab.layouts import WIDE

from .controls import CONTROLS, EXAMPLE, NEEDS
from .fit import Stack, accuracy_line, code, neighbours, out_of_fold, stack
from .flow import Flow, listed_rows, listing_notes, weight_text


def scene(problem: Problem, settings: Settings) -> Scene:
    honest = out_of_fold(problem, settings)
    key = ("leak", neighbours(problem, settings))
    leaked = problem.cached(key, lambda: stack(problem, honest.model.estimators_, "prefit"))
    return Scene.still(_frame(problem, honest, leaked), layout=WIDE, notes=listing_notes(problem, listed_rows(honest)))


def _flow(problem: Problem, honest: Stack, leaked: Stack) -> Plot:
    title = _("The leak: in-sample predictions of P({name})", name=problem.classes[1])
    flow = Flow(problem, title, [np.concatenate(listed_rows(honest))], [_("all training rows")])
    flow.predictions(leaked.table, filled=1)
    flow.fitting([0], _("fit on all rows"))
    flow.predicting([0], _("predict the same rows"), ERROR)
    weights, fair = (way.model.final_estimator_.coef_[0] for way in (leaked, honest))
    texts = [
        _("{leaked} (out of fold: {fair})", leaked=weight_text(one), fair=weight_text(other))
        for one, other in zip(weights, fair, strict=True)
    ]
    flow.meta_model(weights, texts)
    return flow


def _frame(problem: Problem, honest: Stack, leaked: Stack) -> Frame:
    ways = ((_("out of fold"), honest), (_("in sample (leaks)"), leaked))
    x = Axis(range=(-0.6, 1.6), ticks=[name for name, _way in ways])
    scores = Plot(_("Promised and delivered"), x, Axis(_("accuracy"), (0, 1.25)))
    promised = [way.model.final_estimator_.score(way.table, problem.y) for _name, way in ways]
    scores.bars([-0.19, 0.81], promised, GREY, _("on its own table"), width=0.35, text=[fmt(v, 3) for v in promised])
    worked = []
    for label, way in (
        (_("The deep tree's accuracy, out of fold"), honest),
        (_("The deep tree's accuracy, in sample"), leaked),
    ):
        worked.append(accuracy_line(problem, label, np.arange(len(problem.y)), way.table[:, -1]))
    caption = _(
        "The stack fitted in sample scores {promised} on its own table. Hold rows out to see what it delivers.",
        promised=promised[1],
    )
    if honest.held is not None and leaked.held is not None:
        held = [honest.held, leaked.held]
        scores.bars([0.19, 1.19], held, PINK, _("held out"), width=0.35, text=[fmt(v, 3) for v in held])
        caption = _(
            "Fitted in sample, the stack promises {promised} and delivers {leaked}. Fitted out of fold, it promises "
            "{fair} and delivers {honest}.",
            promised=promised[1],
            leaked=held[1],
            fair=promised[0],
            honest=held[0],
        )
    return Frame([_flow(problem, honest, leaked), scores], caption, worked)


VIEW = View(
    id="leak",
    title=N_("Leakage"),
    question=N_("Why must the meta-model be trained on out-of-fold predictions?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=CONTROLS,
    tries=(
        Try(
            N_("Let it leak"),
            N_(
                "In sample the deep tree is never wrong, so it gets the largest weight. That stack promises 100% and "
                "delivers less than the honest one."
            ),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Because in-sample predictions **leak** the answer. A deep tree has memorised its training rows, so its "
        "predictions for them are a copy of the classes. A meta-model trained on those learns to trust the base model "
        "that overfits most. It then looks perfect on its own table and does worse on new rows.\n\n"
        "**Out-of-fold predictions** show how each base model behaves on rows that it has not seen, which is how it "
        "will be used. Setting aside one validation set for the meta-model, called **blending**, avoids the leak too, "
        "but uses fewer rows."
    ),
)
