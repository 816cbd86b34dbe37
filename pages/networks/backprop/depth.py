"""The deltas on their way back through a deep network, where they vanish or explode."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.networks.models import class_output
from byhand.engine.networks.network import Network, Weights
from byhand.engine.networks.units import ACTIVATIONS, SquaredError
from byhand.figures import Axis, Plot
from byhand.figures.theme import BLUE, GREEN, GREY, ORANGE
from byhand.i18n import N_, _
from byhand.lab import SCALE, Choice, Count, Frame, Number, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, const, frac, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import drawn
from byhand.lab.script import literal

from ...regression.rows import worked_row
from .algorithms import LAYER_BY_LAYER
from .backward import Backward
from .controls import ACTIVATIONS as NAMES
from .controls import EXAM, ONE_ROW_NEEDS, SEED, WORKED_ROW
from .forward import Forward
from .parts import Edge
from .targets import Targets
from .training import starting_weight

_WIDTH = 16
_COLORS = {"logistic": BLUE, "tanh": ORANGE, "relu": GREEN, "identity": GREY}
_LARGEST = 1e60


def scene(problem: Problem, settings: Settings) -> Scene:
    own = _backward(problem, settings, settings.f)
    sizes = {settings.f: _sizes(own)}
    sizes |= {f: _sizes(_backward(problem, settings, f)) for f in ("logistic", "tanh", "relu") if f != settings.f}
    last = own.shape.last

    def frame(step: int) -> Frame:
        layer = last - step
        lines = [_size_line(own, layer)]
        caption = _("At the output, the size of δ is {size}.", size=lines[0].result)
        if not sizes[settings.f][-1]:
            caption = _("The output equals its target to the last digit, so nothing goes back. Try another row.")
        elif step:
            at_output = _size_line(own, last)
            caption = _("In layer {k}, the size of δ is {size}.", k=layer, size=lines[0].result)
            if at_output.settled:
                numbers = frac(lines[0].ref, at_output.ref)
                formula = rf"\|\delta_{{{layer}}}\| / \|\delta_{{{last}}}\|"
                lines.append(Worked(_("Against the output's"), formula, numbers, numbers.value(), ask=True))
                caption += " " + _("That is {ratio} times the output's.", ratio=lines[1].result)
        return Frame([_size_plot(sizes, settings.f, layer), _slope_plot(own, layer)], caption, lines)

    note = _(
        "Row {row} goes through layers of {n} units, with biases of 0.",
        row=problem.cells.name(worked_row(problem, settings)),
        n=_WIDTH,
    )
    return Scene(
        range(last),
        frame,
        counter=lambda step: _("layer {k} of {n}", k=last - step, n=last),
        notes=[note, *Targets(problem).notes],
    )


def _backward(problem: Problem, settings: Settings, activation: str) -> Backward:
    targets, i, rng = Targets(problem), worked_row(problem, settings), np.random.default_rng(settings.random_state)
    sizes = (len(problem.features), *[_WIDTH] * settings.depth, len(targets.names))
    W = [rng.normal(0, settings.gain / np.sqrt(before), (before, after)) for before, after in pairwise(sizes)]
    output = class_output(len(targets.classes)) if targets.classes else SquaredError("identity")
    inputs = [problem.cells.z(i, j) for j in range(sizes[0])]

    def source(edge: Edge, value: float) -> Expr:
        return drawn(value, lambda: starting_weight(settings)) if edge.source else const(0)

    network, weights = Network(sizes, activation, output), Weights(W, [np.zeros(n) for n in sizes[1:]])
    return Backward(Forward(network, weights, source, inputs, targets.of_row(problem.cells, i), most_terms=2))


def _sizes(backward: Backward) -> Floats:
    """Layer l is entry l − 1."""
    with np.errstate(all="ignore"):
        sizes = np.array([np.linalg.norm(delta) for delta in backward.deltas])
    if not sizes.max() < _LARGEST:
        raise InputError(
            N_("The numbers grow too large to work with. Standardise the columns, or use smaller weights.")
        )
    return sizes


def _size_line(backward: Backward, layer: int) -> Worked:
    units, deltas = backward.shape.units(layer), backward.deltas[layer - 1][0]
    numbers = sqrt(long_sum(deltas**2, lambda j: backward.delta(units[j]) ** 2, keep=1, whole=2))
    formula = rf"\|\delta_{{{layer}}}\| = \sqrt{{\sum \delta^2}}"
    return Worked(
        _("Size of δ in layer {k}", k=layer), formula, numbers, float(np.linalg.norm(deltas)), marks=[f"layer {layer}"]
    )


def _size_plot(sizes: dict[str, Floats], own: str, layer: int) -> Plot:
    layers = np.arange(1, len(sizes[own]) + 1)
    across = Axis(_("layer, from the first to the output"), (0.5, layers[-1] + 0.5), whole=True)
    plot = Plot(
        _("δ on its way back, from right to left"), across, Axis.over(_("size of δ"), *sizes.values(), log=True)
    )
    for f, values in sizes.items():
        x, y = layers[layer - 1 :], np.where(values > 0, values, np.nan)[layer - 1 :]
        plot.line(x, y, _COLORS[f], _(NAMES[f]), width=4 if f == own else 1.5)
        plot.markers(x, y, _COLORS[f], size=10 if f == own else 5)
    plot.mark([f"layer {k}" for k in layers], layers, np.where(sizes[own] > 0, sizes[own], np.nan))
    return plot


def _slope_plot(backward: Backward, layer: int) -> Plot:
    """The output's slope is not the hidden units', so they stand on the curve from the next step on."""
    name, sums = backward.forward.network.activation, backward.forward.layers[0][:-1]
    f, reach = ACTIVATIONS[name], max(4.0, 1.1 * float(np.abs(sums).max()))
    plot = Plot(_("The slopes that δ is multiplied by"), Axis("z", (-reach, reach)), Axis("f′(z)", (-0.08, 1.08)))
    along = np.union1d(np.linspace(-reach, reach, 81), np.linspace(-4, 4, 161))
    plot.line(along, f.slope(f.f(along)), _COLORS[name], width=1.5)
    if layer <= len(sums):
        z = sums[layer - 1]
        plot.markers(z, f.slope(f.f(z)), _COLORS[name], _("units of layer {k}", k=layer))
    return plot


def code(problem: Problem, settings: Settings) -> str:
    forward = _backward(problem, settings, settings.f).forward
    network = forward.network
    return f"""
        from byhand.engine.networks.network import Network, Weights
        from byhand.engine.networks.passes import backward, forward
        from byhand.engine.networks.units import {type(network.output).__name__}

        sizes, rng = {network.sizes}, np.random.default_rng({settings.random_state})
        W = [rng.normal(0, {literal(settings.gain)} / np.sqrt(m), (m, n)) for m, n in zip(sizes, sizes[1:])]
        network, weights = Network(sizes, {literal(settings.f)}, {network.output!r}), Weights(W, [0] * len(W))
        z, a = forward(network, weights, X[[{worked_row(problem, settings)}]])
        result = [float(np.linalg.norm(d)) for d in backward(network, weights, a, np.array({literal(forward.y)}))]
        print("size of delta in each layer:", result)
    """


VIEW = View(
    id="depth",
    title=N_("Vanishing gradients"),
    question=N_("Why do the first layers of a deep network learn so slowly?"),
    needs=ONE_ROW_NEEDS,
    default_data=EXAM,
    controls=(
        Choice("f", N_("Activation"), "logistic", NAMES),
        Count("depth", N_("Hidden layers"), 8, 1, 15),
        Number(
            "gain",
            N_("Size of the weights"),
            1.4,
            0.2,
            5,
            0.1,
            help=N_("Their standard deviation is this, over the root of a unit's number of inputs."),
        ),
        replace(SEED, advanced=False),
        WORKED_ROW,
        SCALE,
    ),
    tries=(
        Try(
            N_("Exploding"),
            N_("With ReLU and large weights, δ grows several hundredfold on its way back."),
            {"f": "relu", "gain": 4.0, "random_state": 1},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=LAYER_BY_LAYER,
    explanation=N_(
        "Because their $\\delta$ is a long product. Each layer on the way back multiplies it by the weights, and by "
        "the activation's slope. A sigmoid's slope is at most ¼, so with weights of the usual size $\\delta$ shrinks "
        "several times over in every layer: the gradient **vanishes**. With large weights the product grows instead, "
        "and it **explodes**.\n\n"
        "ReLU has the slope 1 wherever it is on, which is about half of the units. Weights of variance $2 / n$, for "
        "$n$ inputs, make up for the other half, and keep $\\delta$ about level. That is He initialisation, and a "
        "size of 1.4 here."
    ),
)
