"""Backpropagation, derived from the chain rule for the network on show, and checked by nudging a weight."""

import math
from collections.abc import Callable
from dataclasses import replace

from byhand.engine.networks.units import SquaredError
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import Expr, const, frac, operand
from byhand.lab.derivation import Line, derivation

from . import row
from .backward import by
from .controls import ONE_ROW_CONTROLS, ONE_ROW_NEEDS
from .diagram import Diagram
from .example import Example, example_of
from .forward import Forward
from .parts import Edge, Unit
from .solution import change
from .stages import Stage, stages_of

_NUDGE = 0.01
_BIAS = r", \allowbreak \quad b_j \leftarrow b_j - \eta\, \delta_j"
_SLOPES = {
    "logistic": (r"a\, (1 - a)", N_("The sigmoid's slope is exp(−z) / (1 + exp(−z))², which is a times 1 − a.")),
    "tanh": ("1 - a^2", N_("The slope of tanh z is 1 − tanh² z, and the forward pass has kept tanh z.")),
    "relu": (r"\operatorname{sign} a", N_("ReLU has the slope 1 where it is on, and 0 where it is off.")),
    "identity": ("1", N_("With no activation, a is z itself.")),
}


def scene(problem: Problem, settings: Settings) -> Scene:
    example = example_of(problem, settings)
    shape, forward, backward = example.shape, example.forward, example.backward
    stages, output, hidden = stages_of(shape), shape.outputs[0], Unit(shape.last - 1, 0)
    outer, inner = Edge(output, hidden), shape.into(hidden)[0]
    error, error_reason, delta, delta_reason = _of_the_loss(example)
    slope, slope_reason = _SLOPES[settings.f]
    names = {"h": shape.name(hidden), "o": shape.name(output), "v": shape.name(outer)}

    def shown(stage: Stage, caption: str, lines: Callable[[], list[Worked]]) -> Callable[[], Frame]:
        return lambda: Frame([Diagram(example, stages[: stages.index(stage) + 1])], caption, lines())

    lines = [
        Line(
            "unit",
            r"z_j = \sum_i w_{ji}\, a_i + b_j, \allowbreak \quad a_j = f(z_j)",
            N_("Unit j weighs the outputs of the layer before, and applies its activation."),
            shown(
                Stage("forward", hidden),
                _("Here is {h}.", **names),
                lambda: [forward.sum_line(hidden), forward.output_line(hidden)],
            ),
        ),
        Line(
            "error",
            f"E = {error}",
            error_reason,
            shown(
                Stage("error"), _("We want the slope of this error along every weight."), lambda: [forward.total_line()]
            ),
        ),
        Line(
            "weight",
            rf"{by('w_{ji}')} = {by('z_j')} \frac{{\partial z_j}}{{\partial w_{{ji}}}} \allowbreak = \delta_j\, a_i",
            N_("A weight acts on E through one sum alone, with the slope a by {unit}. Call the first factor δ."),
            shown(
                Stage("edge", *outer),
                _("So {v}'s gradient needs only {o}'s δ. The next lines find the δs.", **names),
                lambda: [backward.gradient_line(outer)],
            ),
        ),
        Line(
            "output",
            rf"\delta_k = {delta}",
            delta_reason,
            shown(
                Stage("delta", output),
                _("{o} has a target, so its δ comes straight from the error.", **names),
                lambda: backward.delta_lines(output)[-1:],
            ),
        ),
        Line(
            "paths",
            rf"{by('a_j')} = \sum_k {by('z_k')} \frac{{\partial z_k}}{{\partial a_j}} "
            r"\allowbreak = \sum_k w_{kj}\, \delta_k",
            N_("A hidden output acts through each sum that it feeds, with the slope w by {unit}. The paths add up."),
            shown(
                Stage("delta", hidden),
                _("The δs come back to {h} along the weights that its output went out on.", **names),
                lambda: backward.delta_lines(hidden)[:1],
            ),
        ),
        Line(
            "hidden",
            rf"\delta_j = f'(z_j) \sum_k w_{{kj}}\, \delta_k, \allowbreak \quad f'(z) = {slope}",
            slope_reason,
            shown(
                Stage("delta", hidden),
                _("One more link, through {h}'s activation. The same rule serves every earlier layer.", **names),
                lambda: backward.delta_lines(hidden)[-2:],
            ),
        ),
        Line(
            "check",
            rf"{by('w')} \approx \frac{{E(w + \varepsilon) - E(w - \varepsilon)}}{{2 \varepsilon}}",
            N_("A check on {weight}, with no calculus. At two passes for each weight, it is too slow to train with."),
            lambda: _checked(example, inner),
        ),
        Line(
            "update",
            r"w_{ji} \leftarrow w_{ji} - \eta\, \delta_j\, a_i" + (_BIAS if settings.train_intercepts else ""),
            N_("Step against the gradient of {weight}. A bias is a weight whose input is always 1."),
            shown(
                Stage("again"), change(example), lambda: [example.update.line(inner), example.update.again.total_line()]
            ),
        ),
    ]
    return derivation(lines, lead=5, notes=example.notes)


def _checked(example: Example, edge: Edge) -> Frame:
    stages = stages_of(example.shape)
    chain, nudged = example.backward.gradient_line(edge), nudged_line(example.forward, edge)
    said = N_("Nudge {w} by {nudge} each way, and compare with the chain rule's answer.")
    caption = _(said, w=example.shape.name(edge), nudge=_NUDGE)
    if not math.isclose(chain.result, nudged.result, rel_tol=0.01, abs_tol=1e-9):
        caption += " " + _("They differ, since the slope changes within the nudge, as at a ReLU's corner.")
    return Frame([Diagram(example, stages[: stages.index(Stage("edge", *edge)) + 1])], caption, [chain, nudged])


def _of_the_loss(example: Example) -> tuple[str, str, str, str]:
    """E and an output's δ, each with its reason."""
    output = example.forward.network.output
    if isinstance(output, SquaredError):
        half, twice = ("", "2") if output.factor == 1 else (r"\tfrac12", "")
        return (
            rf"{half} \sum_k (y_k - o_k)^2",
            N_("The squared error of the outputs o against their targets y."),
            rf"{by('o_k')} \frac{{\partial o_k}}{{\partial z_k}} \allowbreak = {twice} (o_k - y_k)\, f'(z_k)",
            N_("At an output, multiply the slope of {error} by the slope of the activation."),
        )
    entropy = N_("The cross-entropy of the outputs o against their targets y.")
    if output.activation == "softmax":
        return (
            r"-\sum_k y_k \ln o_k",
            entropy,
            r"-y_k + o_k \sum_m y_m \allowbreak = o_k - y_k",
            N_("In {error}, ln o is z less ln Σ exp z, whose slope is o. The targets add up to 1."),
        )
    return (
        r"-\sum_k [y_k \ln o_k \allowbreak + (1 - y_k) \ln(1 - o_k)]",
        entropy,
        r"\frac{o_k - y_k}{o_k (1 - o_k)}\, o_k (1 - o_k) \allowbreak = o_k - y_k",
        N_("At an output, multiply the slope of {error} by the slope of the activation."),
    )


def nudged_line(forward: Forward, edge: Edge) -> Worked:
    name = forward.shape.name(edge)

    def error(sign: int, when: str) -> Expr:
        assert edge.source
        weights = forward.network.weights(forward.weights.theta)
        weights.W[edge.unit.layer - 1][edge.source.place, edge.unit.place] += sign * _NUDGE
        moved = forward.w(edge) + const(_NUDGE) if sign > 0 else forward.w(edge) - const(_NUDGE)

        def source(other: Edge, value: float) -> Expr:
            return operand(value, lambda: Worked(when, "", moved, value)) if other == edge else forward.w(other)

        return replace(forward, weights=weights, source=source, when=when).E

    up, down = error(1, _("{weight} nudged up", weight=name)), error(-1, _("{weight} nudged down", weight=name))
    numbers = frac(up - down, 2 * const(_NUDGE))
    return Worked(_("Gradient of {weight}, by nudging it", weight=name), "", numbers, numbers.value(), marks=[name])


def code(problem: Problem, settings: Settings) -> str:
    return row.code(problem, settings) + '    print("hidden outputs, before the update:", values[1:])'


VIEW = View(
    id="derive",
    title=N_("Derive it"),
    question=N_("Why is a weight's gradient δ times its input?"),
    needs=ONE_ROW_NEEDS,
    default_data=DataChoice("iris", columns=("petal length (cm)", "petal width (cm)")),
    controls=ONE_ROW_CONTROLS,
    scene=scene,
    code=code,
    explanation=N_(
        "Because a weight touches the error through one number only, its unit's weighted sum $z$. The chain rule "
        "splits the slope there: $\\delta$ is how $E$ follows $z$, and the input is how $z$ follows the weight.\n\n"
        "What is left is to find each $\\delta$. A hidden unit reaches the error along several paths, and the chain "
        "rule adds them up. Every path goes through the next layer, whose $\\delta$s sum up all that lies beyond. So "
        "one sweep from the outputs back finds them all. Zhou Zhihua's $g_j$ and $e_h$ are $-\\delta$, and his "
        "thresholds are $-b$."
    ),
)
