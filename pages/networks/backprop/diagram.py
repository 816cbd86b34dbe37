"""The network with its numbers, as far as they have been worked out."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import BLUE, ERROR, GREEN, GREY, INK, MUTED, PAPER
from byhand.i18n import _, fmt
from byhand.lab import Sheet
from byhand.lab.brevity import short

from .example import Example
from .forward import ERROR_MARK, entry
from .parts import Edge, Unit
from .stages import Stage

_FORWARD, _BACK, _NEW = BLUE, ERROR, GREEN
_COLORS = {"forward": _FORWARD, "error": _FORWARD, "delta": _BACK, "edge": _BACK, "update": _NEW}
_LAYER_PX, _UNIT_PX, _NODE_PX = 160, 104, 62  # the least room at which the labels keep apart
_BESIDE_PX = 43
_TO_ERROR = 0.75  # of the way between two layers
_MOST_LABELLED = 4  # edges between two layers. Of more, only those that the step uses are labelled


class Diagram(Plot):
    """`stages` are those that are done, and the last is on show."""

    def __init__(self, example: Example, stages: Sequence[Stage]) -> None:
        self.example, self.shape, self.done, self.now = example, example.shape, set(stages), stages[-1]
        self.passing = example.update.again if self.now.kind == "again" else example.forward
        self.rows = max(*self.shape.sizes, 2)
        self.end = np.array([self.shape.last + _TO_ERROR, 0])
        across, up = (-0.36, self.end[0] + 0.25), (-self.rows / 2, self.rows / 2)
        title = _("Row {row} in the network", row=example.row.name) if example.row.name else _("The network")
        super().__init__(title, Axis(range=across, hidden=True), Axis(range=up, hidden=True))
        self.layout["meta"] = {"fits": [int(_LAYER_PX * (across[1] - across[0])), _UNIT_PX * self.rows + 50]}
        self.color = _COLORS.get(self.now.kind, INK)
        self._edges()
        self._units()

    def _at(self, unit: Unit) -> Floats:
        return np.array([unit.layer, (self.shape.sizes[unit.layer] - 1) / 2 - unit.place])

    @property
    def _lit(self) -> list[Edge]:
        kind, unit, _source = self.now
        if kind in ("forward", "update"):
            return self.shape.into(unit)
        return self.shape.out_of(unit) if kind == "delta" else [self.now.edge] if kind == "edge" else []

    def _edges(self) -> None:
        edges, lit = [edge for unit in self.shape.neurons for edge in self.shape.into(unit)], self._lit
        for name, color in ((_("forward"), _FORWARD), (_("backward"), _BACK), (_("updated"), _NEW)):
            self.line([], [], color, name)
        for edge in sorted(edges, key=lit.__contains__):
            assert edge.source
            start, end = self._at(edge.source), self._at(edge.unit)
            self._wire(start, end, is_lit=edge in lit)
            is_few = self.shape.sizes[edge.source.layer] * self.shape.sizes[edge.unit.layer] <= _MOST_LABELLED
            self._weight(edge, start + (end - start) * self._along(edge), is_few or edge in lit)
        for unit in self.shape.outputs:
            is_lit = self.now.kind == "error" or self.now == Stage("delta", unit)
            self._wire(self._at(unit), self.end, is_lit=is_lit)
            target = f"y = {fmt(self.example.forward.y[0, unit.place])}"
            along = 0.5 if len(self.shape.outputs) <= 3 else 0.4
            x, y = self._at(unit) + (self.end - self._at(unit)) * along
            self.label(x, y, target, size=12)

    def _wire(self, start: Floats, end: Floats, *, is_lit: bool) -> None:
        self.segments(start, end, self.color if is_lit else GREY, width=4 if is_lit else 1.3)

    def _along(self, edge: Edge) -> float:
        """A label keeps away from where two labelled edges cross."""
        assert edge.source
        is_square = self.shape.sizes[edge.source.layer] == self.shape.sizes[edge.unit.layer] == 2
        return 0.65 if is_square and edge.source.place != edge.unit.place else 0.5

    def _weight(self, edge: Edge, at: Floats, is_labelled: bool) -> None:
        self.mark([self.shape.name(edge)], *at)
        if not is_labelled:
            return
        text, color = f"{self.shape.name(edge)} = {fmt(self._weight_now(edge))}", INK
        if self._is_updated(edge):
            color = _NEW
        elif self.now.kind == "delta" and edge in self._lit:  # δ comes back along the weight, not its gradient
            color = _BACK
        elif Stage("edge", *edge) in self.done:
            text += f"\n∇ = {fmt(self.example.backward.gradient_line(edge).settled)}"
            color = _BACK
        self.label(at[0], at[1], text, color, size=12, border=self.color if edge in self._lit else None)

    def _is_updated(self, edge: Edge) -> bool:
        return Stage("update", edge.unit) in self.done and edge in self.example.update.edges(edge.unit)

    def _weight_now(self, edge: Edge) -> float:
        return entry(self.example.update.weights if self._is_updated(edge) else self.example.forward.weights, edge)

    def _units(self) -> None:
        shape, row = self.shape, self.example.row
        for unit in [*shape.units(0), *shape.neurons]:
            is_known = not unit.layer or Stage("forward", unit) in self.done
            self._node(
                self._at(unit), shape.name(unit), self.passing.value(unit) if is_known else None, unit == self.now.unit
            )
            if not unit.layer:
                self._beside(unit, short(row.input_names[unit.place], 17), MUTED, is_above=True)
                continue
            bias, name = Edge(unit), row.output_names[unit.place] if unit.layer == shape.last else ""
            text = f"{short(name, 10)}: " * bool(name) + f"b = {fmt(self._weight_now(bias))}"
            self._beside(unit, text, _NEW if self._is_updated(bias) else INK, is_above=True)
            self.mark([shape.name(bias)], *self._at(unit))
            if Stage("delta", unit) in self.done and self.now.kind != "again":
                delta = self.example.backward.delta_lines(unit)[-1].settled
                self._beside(unit, f"δ = {fmt(delta)}", _BACK, is_above=False)
        error = float(self.passing.errors.sum()) if Stage("error") in self.done else None
        self._node(self.end, ERROR_MARK, error, self.now.kind in ("error", "again"))

    def _node(self, at: Floats, name: str, value: float | None, is_lit: bool) -> None:
        self.markers(at[0], at[1], self.color if is_lit else GREY, size=_NODE_PX + 5 * is_lit)
        self.markers(at[0], at[1], PAPER, size=_NODE_PX - 4)
        self.text(at[0], at[1], [f"{name}\n{'' if value is None else fmt(value)}"], INK if value is None else _FORWARD)
        self.mark([name], *at)

    def _beside(self, unit: Unit, text: str, color: str, *, is_above: bool) -> None:
        """Clear of the circle, which is as large in any panel."""
        if text:
            x, y = self._at(unit)
            self.label(x, y, text, color, size=12)
            self.layout["annotations"][-1]["yshift"] = _BESIDE_PX if is_above else -_BESIDE_PX


def weight_sheet(example: Example, stages: Sequence[Stage]) -> Sheet:
    shape, now, done = example.shape, stages[-1], set(stages)
    edges = [edge for unit in shape.neurons for edge in example.update.edges(unit)]
    rows = []
    for edge in edges:
        has_slope = (Stage("edge", *edge) if edge.source else Stage("delta", edge.unit)) in done
        slope = example.backward.gradient(edge).value() if has_slope else None
        new = entry(example.update.weights, edge) if Stage("update", edge.unit) in done else None
        path = f"{shape.name(edge.source) if edge.source else 1} → {shape.name(edge.unit)}"
        rows.append([shape.name(edge), path, entry(example.forward.weights, edge), slope, new])
    if now.kind == "delta":
        lit = shape.out_of(now.unit) or [Edge(now.unit)]
    else:
        lit = [edge for edge in edges if edge.unit == now.unit and now.source in (None, edge.source)]
    header = ["", _("edge"), _("weight"), "∇ = ∂E/∂w", _("updated")]
    highlight = [k for k, edge in enumerate(edges) if edge in lit]
    return Sheet(_("The weights"), header, rows, highlight=highlight, marks=[*map(shape.name, edges)])
