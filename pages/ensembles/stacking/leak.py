"""A stack fitted on in-sample predictions, beside the honest one."""

import numpy as np

from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, HELD_OUT, TRAINING
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Try, View
from byhand.lab.layouts import ABREAST

from .controls import CONTROLS, EXAMPLE, NEEDS
from .fit import Stack, accuracy_line, code, neighbours, out_of_fold, stack
from .weights import weight_plot


def scene(problem: Problem, settings: Settings) -> Scene:
    honest = out_of_fold(problem, settings)
    key = ("leak", neighbours(problem, settings))
    leaked = problem.cached(key, lambda: stack(problem, honest.model.estimators_, "prefit"))
    return Scene.still(_frame(problem, honest, leaked), layout=ABREAST)


def _frame(problem: Problem, honest: Stack, leaked: Stack) -> Frame:
    ways = ((_("out of fold"), GREEN, honest), (_("in sample (leaks)"), ERROR, leaked))
    weights = weight_plot([(name, color, way.model.final_estimator_.coef_[0]) for name, color, way in ways])
    x = Axis(range=(-0.6, 1.6), ticks=[name for name, *_rest in ways])
    scores = Plot(_("What the stack promises, and what it delivers"), x, Axis(_("share of rows right"), (0, 1.12)))
    promised = [way.model.final_estimator_.score(way.table, problem.y) for *_rest, way in ways]
    scores.bars(
        [-0.19, 0.81], promised, TRAINING, _("on its own table"), width=0.35, text=[fmt(v, 3) for v in promised]
    )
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


VIEW = View(
    id="leak",
    title=N_("The leak"),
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
)
