"""A network trained on every column, and how it does on rows that it has not seen."""

from dataclasses import replace

import numpy as np

from byhand.figures.theme import GREEN, HELD_OUT
from byhand.figures.theme import TRAINING as TRAINING_ROWS
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Needs, Problem, Scene, Settings, View

from .algorithms import TRAINING_STEPS
from .controls import EPOCH, TRAINING
from .parts import Shape
from .solution import training_outline
from .training import script, trained
from .wiring import Wiring, loss_plot, wiring_notes


def scene(problem: Problem, settings: Settings) -> Scene:
    training = trained(problem, settings)
    shape, has_held_out = Shape(training.network.sizes), len(problem.y_test) > 0
    best = int(np.argmin(training.losses[:, -1]))

    def frame(t: int) -> Frame:
        losses = loss_plot(training, t, (TRAINING_ROWS, HELD_OUT))
        caption, lines = training.caption(t), [replace(training.loss_line(t), ask=True)]
        if has_held_out:
            losses.vline(best, GREEN, _("lowest held-out loss"))
            lines.append(training.loss_line(t, is_held_out=True))
            low, now = training.losses[[best, t], 1]
            said = _(
                "The held-out loss is {now}, and was lowest in epoch {best}, at {low}.", now=now, best=best, low=low
            )
            caption += " " + (said if t > best else _("The held-out loss is {now}.", now=now))
        return Frame([losses, Wiring(_("The weights"), training, t)], caption, lines)

    return Scene(
        range(training.last + 1),
        frame,
        counter=EPOCH,
        notes=[*training.notes, *wiring_notes(shape)],
        outline=lambda: training_outline(training, frame),
    )


VIEW = View(
    id="columns",
    title=N_("When to stop"),
    question=N_("Trained on every column, when does a network start to overfit?"),
    needs=Needs(
        task="either",
        features=None,
        text="one-hot",
        holdout=True,
        editable=False,
        max_rows=2000,
        max_cells=1_000_000,
        costs_by_class=False,
    ),
    default_data=DataChoice("exam"),
    controls=TRAINING,
    scene=scene,
    code=script,
    algorithm=TRAINING_STEPS,
    explanation=N_(
        "When the held-out loss turns upward while the training loss still falls. Up to there the network learns what "
        "the rows have in common. After it, the network learns their noise, and grows surer of answers that are "
        "wrong for new rows.\n\n"
        "**Early stopping** keeps the weights of the epoch with the lowest held-out loss. An **L2 penalty** "
        "$\\frac{\\alpha}{2} \\sum w^2$ keeps the weights small, and so does much the same. The curves leave the "
        "penalty out. Rows that chose the epoch flatter it a little, so test the network on others."
    ),
)
