"""A network's units and edges, and the names that a sheet gives them: x₁, h₁, o₁ and w₁."""

from dataclasses import dataclass
from typing import NamedTuple


class Unit(NamedTuple):
    layer: int  # 0 is the inputs
    place: int


class Edge(NamedTuple):
    """A weight, or with no source the unit's bias."""

    unit: Unit
    source: Unit | None = None


@dataclass(frozen=True)
class Shape:
    """Hidden units are numbered straight through their layers, and weights by the unit that they lead to."""

    sizes: tuple[int, ...]

    @property
    def last(self) -> int:
        return len(self.sizes) - 1

    @property
    def outputs(self) -> list[Unit]:
        return self.units(self.last)

    @property
    def neurons(self) -> list[Unit]:
        """Every unit but the inputs, in the order of the forward pass."""
        return [unit for layer in range(1, self.last + 1) for unit in self.units(layer)]

    def units(self, layer: int) -> list[Unit]:
        return [Unit(layer, place) for place in range(self.sizes[layer])]

    def into(self, unit: Unit) -> list[Edge]:
        return [Edge(unit, source) for source in self.units(unit.layer - 1)]

    def out_of(self, source: Unit) -> list[Edge]:
        return [Edge(unit, source) for unit in self.units(source.layer + 1)] if source.layer < self.last else []

    def name(self, part: Unit | Edge) -> str:
        """As plain text, which is also the part's mark."""
        if isinstance(part, Edge):
            return f"w{self._number(part)}" if part.source else f"b({self.name(part.unit)})"
        if part.layer in (0, self.last):
            return f"{'o' if part.layer else 'x'}{part.place + 1}"
        return f"h{sum(self.sizes[1 : part.layer]) + part.place + 1}"

    def symbol(self, part: Unit | Edge) -> str:
        """As LaTeX."""
        if isinstance(part, Edge) and not part.source:
            return f"b_{{{self.symbol(part.unit)}}}"
        name = self.name(part)
        return f"{name[0]}_{{{name[1:]}}}"

    def _number(self, edge: Edge) -> int:
        assert edge.source
        layer, place = edge.unit
        earlier = sum(self.sizes[k - 1] * self.sizes[k] for k in range(1, layer))
        return earlier + place * self.sizes[layer - 1] + edge.source.place + 1
