"""One step of backpropagation as it is handed in, and the summary of a whole training."""

from collections.abc import Callable

from byhand.engine.networks.units import SquaredError
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Frame
from byhand.lab.outline import Block, Entry, Math, Outline, Section, Tabulated, Undrawn

from .controls import TRAINING
from .diagram import Diagram
from .example import Example
from .forward import Forward, entry
from .parts import Edge
from .stages import stages_of
from .training import Training

_LISTED_EPOCHS = 10
_APPLIES = {
    "logistic": N_("the sigmoid σ(z) = 1 / (1 + exp(−z))"),
    "tanh": "tanh",
    "relu": N_("ReLU, max(0, z), whose slope at 0 is taken as 0"),
    "identity": N_("no activation"),
    "softmax": "softmax",
}


def outline(example: Example) -> Outline:
    shape, backward, update = example.shape, example.backward, example.update
    stages = stages_of(shape)
    edges = [edge for unit in shape.neurons for edge in update.edges(unit)]

    def back(layer: int) -> Section:
        def blocks() -> list[Block]:
            deltas = [line for unit in shape.units(layer) for line in backward.delta_lines(unit)]
            return [
                *deltas,
                *(backward.gradient_line(edge) for unit in shape.units(layer) for edge in shape.into(unit)),
            ]

        is_last = layer == shape.last
        return Section(_("Back: the output layer") if is_last else _("Back: hidden layer {k}", k=layer), blocks)

    def answer() -> list[Block]:
        rows: list[list[Entry]] = [
            [
                Math(shape.symbol(edge)),
                example.forward.w(edge),
                backward.gradient(edge),
                update.line(edge).ref,
            ]
            for edge in edges
        ]
        return [Tabulated("", ["", _("weight"), _("gradient"), _("updated")], rows), change(example)]

    sections = [
        Section(_("Forward"), lambda: _pass(example.forward)),
        *map(back, range(shape.last, 0, -1)),
        Section(_("The update"), lambda: [*map(update.line, edges)]),
        Section(_("Forward again"), lambda: [*_pass(update.again), Undrawn(lambda: Diagram(example, stages))]),
    ]
    return Outline(sections, answer, givens=_givens(example), conventions=_conventions(example))


def training_outline(training: Training, frame_at: Callable[[int], Frame]) -> Outline:
    last, settings = training.last, training.settings

    def losses() -> list[Block]:
        header = [_("epoch"), _("Training loss"), _("Held-out loss")][: 1 + training.losses.shape[1]]
        epochs = sorted({*range(0, last, max(last // _LISTED_EPOCHS, 1)), last})
        return [Tabulated("", header, [[t, *training.losses[t].tolist()] for t in epochs])]

    def ending() -> list[Block]:
        frame = frame_at(last)
        return [*frame.worked, *frame.panels]

    conventions = []
    for control in (control for control in TRAINING if control.name != "scale"):
        value = settings[control.name]
        said = _(control.options[value]) if isinstance(control, Choice) else value
        conventions.append(_("{name}: {value}.", name=_(control.label), value=said))
    sections = [Section(_("Loss"), losses), Section(_("Where it ends"), ending)]
    return Outline(sections, lambda: [frame_at(last).caption], conventions=conventions)


def change(example: Example) -> str:
    before, after = example.forward.errors.sum(), example.update.again.errors.sum()
    said = _("With the new weights, the same row's error goes from {before} to {after}.", before=before, after=after)
    return said + " " + _("The step was too long: lower η.") if after > before * (1 + 1e-9) else said


def _pass(forward: Forward) -> list[Block]:
    """A softmax needs every sum of its layer first."""
    lines: list[Block] = []
    for units in map(forward.shape.units, range(1, forward.shape.last + 1)):
        lines += [*map(forward.sum_line, units), *map(forward.output_line, units)]
    return [*lines, *forward.error_lines()]


def _givens(example: Example) -> list[Block]:
    shape, forward = example.shape, example.forward
    x, y = (", ".join(fmt(value, 10) for value in values[0]) for values in (forward.x, forward.y))
    blocks: list[Block] = [_("The inputs are x = ({x}), and the targets y = ({y}).", x=x, y=y)]
    if example.row.name:  # its standardised numbers are still to be worked out
        blocks = [_("Row {row} goes through the network.", row=example.row.name)]
    for layer in range(1, shape.last + 1):
        header: list[Entry] = [_("unit"), *(_("from {unit}", unit=shape.name(one)) for one in shape.units(layer - 1))]
        rows: list[list[Entry]] = [
            [
                shape.name(unit),
                *(f"{shape.name(edge)} = {fmt(entry(forward.weights, edge), 10)}" for edge in shape.into(unit)),
                fmt(entry(forward.weights, Edge(unit)), 10),
            ]
            for unit in shape.units(layer)
        ]
        blocks.append(Tabulated("", [*header, _("bias")], rows))
    return [*blocks, _("Learning rate η = {eta}.", eta=example.update.eta)]


def _conventions(example: Example) -> list[str]:
    network = example.forward.network
    hidden, output = _(_APPLIES[network.activation]), network.output
    if isinstance(output, SquaredError):
        error = "Σ (y − o)²" if output.factor == 1 else "½ Σ (y − o)²"
    else:
        error = "−Σ y ln o" if output.activation == "softmax" else "−Σ [y ln o + (1 − y) ln(1 − o)]"
    return [
        _(
            "A hidden unit applies {hidden}. An output applies {output}.",
            hidden=hidden,
            output=_(_APPLIES[output.activation]),
        ),
        _("The error is E = {error}, over the outputs.", error=error),
        _("A unit's δ is ∂E/∂z, where z is its weighted sum with the bias added. Some books use −δ, and add the step."),
        _("Each unit's bias is updated too.") if network.trains_biases else _("The biases are not updated."),
        _("All of the gradient is found before any weight changes."),
    ]
