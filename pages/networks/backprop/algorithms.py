"""The code behind this lab's steps."""

from byhand.engine.networks.passes import backward, cost, forward, gradient
from byhand.engine.networks.training import backprop_steps
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm, Moment, Trace

from .parts import Shape
from .stages import stages_of


def _stage(trace: Trace, step: int) -> Moment:
    """The code takes a layer at a time, so a layer's steps share their lines."""
    first = trace.of(forward)
    shape = Shape((first.argument("x").shape[1], *(out.shape[1] for out in first.values_of("out"))))
    stage = stages_of(shape)[step]
    layer = stage.unit.layer
    match stage.kind:
        case "start":
            return first.start
        case "forward":
            return first.set("out", layer).since("is_last")
        case "error":
            return trace.of(cost).end
        case "delta":
            found = trace.of(backward).set("delta", 1 + 2 * (shape.last - layer))
            return found.since("layer") if layer < shape.last else found.alone()
        case "edge":
            return trace.of(gradient).set("dW", layer).since("before")
        case "update":
            return trace.of(backprop_steps).set("weights", 2).since("update")
    return trace.of(forward, call=-1).end


ONE_ROW = Algorithm(
    backprop_steps,
    forward,
    cost,
    backward,
    gradient,
    at=_stage,
    hiding=("network",),
    note=N_("The code works a whole layer at once. Its W has a column for each unit."),
)

TRAINING_STEPS = Algorithm(
    backprop_steps,
    hiding=("network", "batches", "patience", "before", "z", "a", "deltas", "weights", "yield.weights"),
    note=N_("The code's loss is taken before each update, with the penalty. The working's is taken after the epoch."),
)

LAYER_BY_LAYER = Algorithm(
    backward,
    at=lambda trace, step: trace.of(backward).set("delta", 2 * step + 1),
    hiding=("network", "weights", "deltas", "a"),
)
