"""A network trained on one or two columns, with a map of what each of its units has learnt."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.networks.models import probabilities
from byhand.engine.networks.passes import forward, outputs
from byhand.figures import Axis, DataPlot
from byhand.figures.shading import class_image, value_image
from byhand.figures.theme import INK, MODEL, class_color
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Needs, Problem, Scene, Settings, Try, View, Worked, probe_control
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting

from .algorithms import TRAINING_STEPS
from .controls import EPOCH, TRAINING
from .parts import Shape, Unit
from .solution import training_outline
from .training import Training, script, trained
from .wiring import TILE, Wiring, loss_plot, wiring_notes

_GRID = 72


def scene(problem: Problem, settings: Settings) -> Scene:
    training = trained(problem, settings)
    shape, blank = Shape(training.network.sizes), _data_plot(training)
    probe = problem.probe(settings.probe, problem.X[0])
    is_flat = len(problem.features) == 1
    tile_points = _grid(blank, 2 * TILE if is_flat else TILE)[2]

    def frame(t: int) -> Frame:
        wiring = Wiring(_("What each unit gives"), training, t, TILE)
        (wiring.curves if is_flat else wiring.maps)(forward(training.network, training.weights[t], tile_points)[1])
        lines = [*_probe_lines(training, t, probe), training.loss_line(t)]
        return Frame([wiring, _fit_plot(training, t, probe), loss_plot(training, t)], training.caption(t), lines)

    notes = [*training.notes, *wiring_notes(shape)]
    return Scene(
        range(training.last + 1),
        frame,
        counter=EPOCH,
        layout=ABREAST,
        notes=notes,
        outline=lambda: training_outline(training, frame),
    )


def _data_plot(training: Training) -> DataPlot:
    is_chance = training.targets.classes and len(training.problem.features) == 1
    y = Axis(_("probability"), (-0.1, 1.05)) if is_chance else None
    return DataPlot(training.problem, _("What the network predicts"), y=y)


def _grid(plot: DataPlot, count: int) -> tuple[Floats, Floats, Floats]:
    """xs and ys across the picture, and its points as the network sees them, row by row."""
    xs, ys = (np.linspace(along[0], along[-1], count) for along in (plot.xs, plot.ys))
    points = xs[:, None] if len(plot.problem.features) == 1 else np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)
    return xs, ys, plot.problem.scaler.apply(points)


def _fit_plot(training: Training, t: int, probe: Floats) -> DataPlot:
    plot, problem, classes = _data_plot(training), training.problem, training.targets.classes
    is_flat = len(problem.features) == 1
    xs, ys, points = _grid(plot, 4 * _GRID if is_flat else _GRID)
    out = outputs(training.network, training.weights[t], points)
    if is_flat and classes:
        for k, chances in zip(classes, probabilities(out).T, strict=True):
            plot.line(xs, chances, class_color(k))
    elif is_flat:
        plot.line(xs, training.targets.in_units(out), MODEL, width=3.5)
    elif classes:
        chances = probabilities(out).reshape(_GRID, _GRID, -1)
        plot.paint(class_image(chances, classes), xs, ys)
        if len(classes) == 2:
            plot.contour(xs, ys, chances[..., 1], [0.5], INK, width=1.5)
    else:
        plot.paint(value_image(training.targets.in_units(out).reshape(_GRID, _GRID), *problem.bounds[-1]), xs, ys)
    plot.points()
    plot.held_out()
    on_curve = training.predictions(t, problem.scaler.apply(probe[None]))[0] if is_flat and not classes else None
    plot.probe(probe, None if on_curve is None else float(np.clip(on_curve, ys[0], ys[-1])))
    return plot


def _probe_lines(training: Training, t: int, probe: Floats) -> list[Worked]:
    """The last layer's work at the probe: for the output that wins, where there are several."""
    cells, name = training.problem.cells, _("the probe")
    inputs = [cells.scaled(setting("probe", x, marks=["probe"]), j, name) for j, x in enumerate(probe)]
    passing = training.passing(t, inputs, [], _("at the probe"))
    unit = Unit(passing.shape.last, int(passing.layers[1][-1].argmax()))
    lines = [replace(passing.sum_line(unit), ask=True)]
    if training.targets.classes:
        label = _("Probability of {name}", name=training.targets.names[unit.place])
        lines.append(replace(passing.output_line(unit), label=label))
    elif training.targets.is_scaled:
        lines.append(training.targets.prediction_line(passing.a(unit)))
    return lines


VIEW = View(
    id="train",
    title=N_("Watch it learn"),
    question=N_("What does each hidden unit learn, and how do they add up to a curve?"),
    needs=Needs(task="either", features=(1, 2), holdout=True, max_rows=1000),
    default_data=DataChoice("circles"),
    controls=(*TRAINING, probe_control()),
    tries=(
        Try(
            N_("No activation"),
            N_("Three layers with no activation still draw a straight line, and cannot part the circles."),
            {"activation": "identity", "layers": 3},
        ),
        Try(
            N_("Start from 0"),
            N_("With every weight 0, no gradient reaches any weight, and every hidden unit stays blank."),
            {"init": "zeros"},
        ),
        Try(
            N_("A curve from hinges"),
            N_("Each ReLU is a hinge, so their sum is a line that bends at most once for each unit."),
            {"activation": "relu", "units": 8, "max_iter": 600},
            data=DataChoice("sine"),
        ),
    ),
    scene=scene,
    code=script,
    algorithm=TRAINING_STEPS,
    explanation=N_(
        "A unit of the first hidden layer learns one soft, straight cut: it is high on one side and low on the other. "
        "Each square maps a unit's output over the same plane as the data, darker where it is higher. With one column, "
        "it shows the unit's curve.\n\n"
        "The next layer adds those maps up, with its weights, and bends the sum again. Three or four cuts enclose a "
        "circle. Without the activation, a sum of straight cuts is one more straight cut, however deep the network.\n\n"
        "No one tells a unit what to learn. Each starts from other random weights, and backpropagation moves it to "
        "where it lowers the loss. An **epoch** is one pass through the training rows."
    ),
)
