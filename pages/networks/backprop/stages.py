"""The steps of one row's trip, in order: forward unit by unit, back edge by edge, and the update."""

from typing import Literal, NamedTuple

from .parts import Edge, Shape, Unit


class Stage(NamedTuple):
    kind: Literal["start", "forward", "error", "delta", "edge", "update", "again"]
    unit: Unit = Unit(-1, 0)  # none
    source: Unit | None = None

    @property
    def edge(self) -> Edge:
        return Edge(self.unit, self.source)


def stages_of(shape: Shape) -> list[Stage]:
    back = [unit for layer in range(shape.last, 0, -1) for unit in shape.units(layer)]
    stages = [Stage("start"), *(Stage("forward", unit) for unit in shape.neurons), Stage("error")]
    for unit in back:
        stages += [Stage("delta", unit), *(Stage("edge", *edge) for edge in shape.into(unit))]
    return [*stages, *(Stage("update", unit) for unit in back), Stage("again")]
