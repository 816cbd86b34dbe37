"""One row from score to probability to loss."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from byhand.engine.arrays import Floats
from byhand.engine.svm.objective import logistic_loss
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.svm import class_marks, shade_probability
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _
from byhand.lab import SCALE, Frame, Needs, Problem, Scene, Settings, View, probe_control
from byhand.lab.layouts import ABREAST

from ..common import line_of, named_steps, scale_notes, signs, with_stop
from ..working import Linear
from .controls import EXAM, PENALTY
from .fit import fitted
from .panels import chance_axis, curve_plot, log_loss_plot, read_off
from .scripts import fit_script
from .working import Rows


def scene(problem: Problem, settings: Settings) -> Scene:
    model = fitted(problem, settings.C)
    w, b = line_of(model)
    rows = Rows(problem, Linear.of_logistic(model))
    scores = rows.scores
    margins = signs(problem) * scores
    row = problem.nearest_row(settings.probe, int(np.abs(margins + 1).argmin()))
    s, p, loss, y = scores[row], expit(scores[row]), logistic_loss(margins)[row], problem.y[row]
    names = {"row": problem.cells.name(row), "name": problem.classes[1], "truth": problem.classes[y]}

    if len(w) == 1:
        picture = curve_plot(problem, _("The data"), np.array([[w[0], b]]))
    else:
        picture = DataPlot(problem, _("The data"))
        shade_probability(picture, model)
        picture.points()
    picture.probe(problem.X[row], height=y)

    lines = [rows.score_line(row), rows.chance_line(row), rows.loss_line(row)]
    captions = [
        _("Row {row} scores {s}. A score above 0 speaks for {name}.", s=s, **names),
        _("The sigmoid turns the score {s} into a probability of {p} for {name}.", s=s, p=p, **names),
        _(
            "The model gave {p} to row {row}'s true class, {truth}, so its loss is {loss}. The mean loss is {mean}.",
            p=expit(margins[row]),
            loss=loss,
            mean=logistic_loss(margins).mean(),
            **names,
        ),
    ]

    def frame(step: int) -> Frame:
        worked = [replace(line, ask=k == step) for k, line in enumerate(lines[:step], 1)]
        panels = [
            picture,
            _sigmoid_plot(problem, scores, row, step),
            log_loss_plot(problem, margins, row if step > 2 else None),
        ]
        return Frame(panels, with_stop(captions[step - 1], model), worked)

    stages = _("the score"), _("the probability"), _("the loss")
    return Scene([1, 2, 3], frame, counter=named_steps(stages), layout=ABREAST, notes=scale_notes(problem))


def _sigmoid_plot(problem: Problem, scores: Floats, row: int, step: int) -> Plot:
    axis = Axis.over(_("score s"), scores, [-5, 5])
    assert axis.range
    plot = Plot(_("Score to probability"), axis, chance_axis(problem))
    along = np.union1d(np.linspace(*axis.range, 60), np.linspace(-5, 5, 40))
    plot.line(along, expit(along), MODEL, width=1.5)
    class_marks(plot, problem, scores, expit(scores) * (step > 1))
    read_off(plot, scores[row], expit(scores[row]) * (step > 1), guides=step > 1)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return fit_script(settings)


VIEW = View(
    id="score",
    title=N_("Sigmoid and log loss"),
    question=N_("How does a weighted sum become a probability, and then a loss?"),
    needs=Needs(task="classification", features=(1, 2), two_classes=True),
    default_data=EXAM,
    controls=(PENALTY, SCALE, probe_control()),
    scene=scene,
    code=code,
    explanation=N_(
        "The **sigmoid** squeezes the score $s = w^\\top x + b$ into a probability $p$ between 0 and 1, and the "
        "loss is $-\\ln$ of the probability given to the true class. The score is the **log-odds** of the second "
        "class, so $s = 0$ means $p = \\tfrac12$, and the boundary is a straight line.\n\n"
        "This **log loss**, or cross-entropy, is near 0 for a confident right answer and grows without end for a "
        "confident mistake. Minimising its mean is maximum likelihood. Drag the probe to follow another row."
    ),
)
