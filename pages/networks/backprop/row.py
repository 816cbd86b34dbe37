"""One row forward through a small network, back by the chain rule, and the update."""

from dataclasses import replace

from byhand.engine.networks.units import SquaredError
from byhand.i18n import N_, _
from byhand.lab import Action, Frame, Method, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.script import literal

from .algorithms import ONE_ROW
from .controls import EXAM, ONE_ROW_CONTROLS, ONE_ROW_NEEDS
from .diagram import Diagram, weight_sheet
from .example import Example, example_of
from .solution import change, outline
from .stages import Stage, stages_of
from .typed import NAMED, read, written

_PHASES = {
    "start": N_("the start"),
    "forward": N_("forward: {part}"),
    "error": N_("the error"),
    "delta": N_("back: {part}"),
    "edge": N_("back: {part}"),
    "update": N_("update: {part}"),
    "again": N_("forward again"),
}
MAZUR = {
    "x": "0.05, 0.1",
    "y": "0.01, 0.99",
    "weights": "0.15, 0.2; 0.25, 0.3; 0.4, 0.45; 0.5, 0.55",
    "biases": "0.35, 0.6",
    "train_intercepts": False,
}


def scene(problem: Problem, settings: Settings) -> Scene:
    example = example_of(problem, settings)
    shape = example.shape
    stages = stages_of(shape)

    def frame(step: int) -> Frame:
        done, lines = stages[: step + 1], _lines(example, stages[step])
        asked = [*lines[:-1], *(replace(line, ask=True) for line in lines[-1:])]
        return Frame([Diagram(example, done), weight_sheet(example, done)], _caption(example, stages[step]), asked)

    def counter(step: int) -> str:
        stage = stages[step]
        return _(_PHASES[stage.kind], part=shape.name(stage.edge if stage.source else stage.unit))

    return Scene(
        range(len(stages)),
        frame,
        lead=stages.index(Stage("delta", shape.units(shape.last - 1)[0])),
        counter=counter,
        notes=example.notes,
        in_effect={"hidden": ", ".join(map(str, shape.sizes[1:-1]))} if settings.weights else {},
        actions=[Action(_("Go on from the new weights"), settings=written(example.update.weights))],
        outline=lambda: outline(example),
    )


def _lines(example: Example, stage: Stage) -> list[Worked]:
    forward, backward, update, unit = example.forward, example.backward, example.update, stage.unit
    match stage.kind:
        case "forward":
            return [forward.sum_line(unit), forward.output_line(unit)]
        case "error":
            return forward.error_lines()[-4:]
        case "delta":
            return backward.delta_lines(unit)
        case "edge":
            return [backward.gradient_line(stage.edge)]
        case "update":
            return [*map(update.line, update.edges(unit))]
        case "again":
            return [*map(update.again.output_line, example.shape.outputs[:2]), update.again.total_line()]
    return []


def _caption(example: Example, stage: Stage) -> str:
    shape = example.shape
    name = shape.name(stage.unit)
    match stage.kind:
        case "start":
            return _("The inputs go in on the left. The outputs will be compared with their targets y on the right.")
        case "forward":
            said = N_("{unit} weighs what comes in, adds its bias, and passes on {a}.")
            return _(said, unit=name, a=example.forward.value(stage.unit))
        case "error":
            return _("The error is {E}. Now go back, to find each weight's part in it.", E=example.forward.errors.sum())
        case "delta":
            return _delta_caption(example, stage)
        case "edge":
            assert stage.source
            said = N_("The gradient of {weight} is the δ at its end, {unit}, times the value at its start, {source}.")
            return _(said, weight=shape.name(stage.edge), unit=name, source=shape.name(stage.source))
        case "update":
            return _("With every gradient known, each weight into {unit} moves against its own, times η.", unit=name)
    return change(example)


def _delta_caption(example: Example, stage: Stage) -> str:
    lines = example.backward.delta_lines(stage.unit)
    if len(lines) > 1 and lines[1].result == 0:
        said = N_("The activation of {unit} is flat here, so its δ is 0, and no weight into it learns from this row.")
    elif stage.unit.layer == example.shape.last:
        said = N_("The way back starts at {unit}. Its δ, {delta}, is how fast the error grows with its weighted sum.")
    else:
        said = N_(
            "{unit} has no target. It collects the δs after it, back along its weights, and its own δ is {delta}."
        )
    return _(said, unit=example.shape.name(stage.unit), delta=lines[-1].settled)


_SOURCE = {
    "logistic": ("1 / (1 + np.exp(-z))", "a * (1 - a)"),
    "tanh": ("np.tanh(z)", "1 - a**2"),
    "relu": ("np.maximum(z, 0)", "a > 0"),
    "identity": ("z", "1"),
    "softmax": ("np.exp(z - z.max()) / np.exp(z - z.max()).sum()", ""),
}


def code(problem: Problem, settings: Settings) -> str:
    forward = example_of(problem, settings).forward
    network, (W, b) = forward.network, forward.weights
    output, (f, slope) = network.output, _SOURCE[network.activation]
    g, output_slope = _SOURCE[output.activation]
    if isinstance(output, SquaredError):
        error = f"{output.factor} * np.sum((y - a) ** 2)"
        delta = f"{2 * output.factor} * (a - y) * ({output_slope})"
    else:
        each = "np.logaddexp.reduce(z) * y" if output.activation == "softmax" else "np.logaddexp(0, z)"
        error, delta = f"np.sum({each} - y * z)", "a - y"
    biases = "b = [bias - eta * delta for bias, delta in zip(b, deltas)]" if network.trains_biases else "# b is frozen"
    return f"""
        x, y, eta = np.array({literal(forward.x[0])}), np.array({literal(forward.y[0])}), {literal(settings.eta)}
        W = [np.array(w) for w in {literal([layer.T for layer in W])}]  # a row for each unit
        b = [np.array(bias) for bias in {literal(list(b))}]

        def forward():
            values = [x]
            for w, bias in zip(W[:-1], b):
                z = w @ values[-1] + bias
                values.append({f})
            z = W[-1] @ values[-1] + b[-1]
            a = {g}
            return values, a, {error}

        values, a, before = forward()
        deltas = [{delta}]
        for w, a in zip(W[:0:-1], values[::-1]):
            deltas.insert(0, (w.T @ deltas[0]) * ({slope}))
        W = [w - eta * np.outer(delta, a) for w, delta, a in zip(W, deltas, values)]
        {biases}
        result = {{"weights": W, "biases": b, "error before": before, "error after": forward()[2]}}
        print(result)
    """


VIEW = View(
    id="row",
    title=N_("Forward and back"),
    question=N_("How does one row's error reach every weight?"),
    needs=ONE_ROW_NEEDS,
    default_data=EXAM,
    controls=ONE_ROW_CONTROLS,
    tries=(
        Try(
            N_("Mazur's example"),
            N_("As in Matt Mazur's post, with the biases frozen: the error falls from 0.2984 to 0.291."),
            MAZUR,
        ),
        Try(
            N_("A ReLU that is off"),
            N_("h2's weighted sum is below 0, so its slope is 0, and the weights into it do not move."),
            {"x": "1, 2", "y": "1", "weights": "0.5, 0.25; 0.5, -1; 0.4, 0.8", "f": "relu"},
            step=11,
        ),
    ),
    scene=scene,
    code=code,
    algorithm=ONE_ROW,
    explanation=N_(
        "By the chain rule, from the outputs back. The **forward pass** keeps every unit's output. The **backward "
        "pass** gives every unit a $\\delta = \\partial E / \\partial z$. An output's comes from its target. A hidden "
        "unit has none, so it adds up the $\\delta$s of the units that it feeds, each times the weight between them, "
        "and multiplies by its own slope.\n\n"
        "A weight's gradient is then one product: the $\\delta$ at its end times the value at its start. A bias's is "
        "the $\\delta$ itself. Each $\\delta$ is used many times and found once, so the whole gradient costs about "
        "two forward passes.\n\n"
        "No weight changes until every $\\delta$ is known."
    ),
    methods=(
        Method(
            id="backprop",
            title=N_("Backpropagation"),
            hint=N_(
                "Type the inputs x, the targets y, and each layer's weights with a row for each of its units, or as "
                "w1, w2 and so on. A bias can be one number for its whole layer."
            ),
            example="x = 0.05, 0.10\ny = 0.01, 0.99\nW1 = [[0.15, 0.20], [0.25, 0.30]]\n"
            "W2 = [[0.40, 0.45], [0.50, 0.55]]\nb1 = 0.35, b2 = 0.60\nη = 0.5",
            takes="nothing",
            asks=("eta", "f", "loss", "output", "train_intercepts"),
            named=NAMED,
            read=read,
        ),
    ),
)
