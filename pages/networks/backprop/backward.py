"""The lines of one row's backward pass, and of the update. Every result is the engine's."""

from dataclasses import dataclass, replace

from byhand.engine.arrays import Floats
from byhand.engine.networks.network import Weights
from byhand.engine.networks.passes import backward, gradient
from byhand.engine.networks.units import ACTIVATIONS, SquaredError
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, operand, sign
from byhand.lab.brevity import long_sum
from byhand.lab.origins import setting
from byhand.lazy import lazy

from .forward import Forward, entry, spelled
from .parts import Edge, Shape, Unit


def by(symbol: str) -> str:
    return rf"\frac{{\partial E}}{{\partial {symbol}}}"


@dataclass(frozen=True, eq=False)
class Backward:
    forward: Forward

    @property
    def shape(self) -> Shape:
        return self.forward.shape

    @lazy
    def deltas(self) -> list[Floats]:
        forward = self.forward
        return backward(forward.network, forward.weights, forward.layers[1], forward.y)

    @lazy
    def gradients(self) -> Weights:
        network, a = self.forward.network, self.forward.layers[1]
        return network.weights(gradient(network, self.forward.weights, a, self.deltas))

    def delta(self, unit: Unit) -> Expr:
        return operand(self.deltas[unit.layer - 1][0, unit.place], lambda: self.delta_lines(unit)[-1])

    def delta_lines(self, unit: Unit) -> list[Worked]:
        """The two links of the chain, and their product. With no slope to multiply by, the first link is δ."""
        symbol, name = self.shape.symbol(unit), self.shape.name(unit)
        rule, numbers, value = self._by_output(unit)
        is_cancelled = unit.layer == self.shape.last and not isinstance(self.forward.network.output, SquaredError)
        links = []
        if not is_cancelled and self.forward.activation(unit) != "identity":
            blame = Worked(
                _("Slope of E along {unit}", unit=name), f"{by(symbol)} = {rule}", numbers, value, marks=[name]
            )
            links = [blame, self.slope_line(unit)]
            rule, numbers = rf"{by(symbol)}\, f'(z)", links[0].ref * links[1].ref
        result = self.deltas[unit.layer - 1][0, unit.place]
        formula = rf"\delta_{{{symbol}}} = {rule}"
        return [*links, Worked(_("Delta of {unit}", unit=name), formula, numbers, result, marks=[name])]

    def slope_line(self, unit: Unit) -> Worked:
        a, symbol, activation = self.forward.a(unit), self.shape.symbol(unit), self.forward.activation(unit)
        rule, numbers = {
            "logistic": (f"{symbol} (1 - {symbol})", a * (1 - a)),
            "tanh": (f"1 - {symbol}^2", 1 - a**2),
            "relu": (rf"\operatorname{{sign}} {symbol}", sign(a)),
        }[activation]
        name, slope = self.shape.name(unit), float(ACTIVATIONS[activation].slope(a.value()))
        label = _("Slope of {unit}'s activation", unit=name)
        return Worked(label, f"f'(z_{{{symbol}}}) = {rule}", numbers, slope, marks=[name])

    def gradient(self, edge: Edge) -> Expr:
        if not edge.source:
            return self.delta(edge.unit)
        return operand(entry(self.gradients, edge), lambda: self.gradient_line(edge))

    def gradient_line(self, edge: Edge) -> Worked:
        assert edge.source
        shape, name = self.shape, self.shape.name(edge)
        formula = rf"{by(shape.symbol(edge))} = \delta_{{{shape.symbol(edge.unit)}}}\, {shape.symbol(edge.source)}"
        numbers = self.delta(edge.unit) * self.forward.a(edge.source)
        return Worked(
            _("Gradient of {weight}", weight=name), formula, numbers, entry(self.gradients, edge), marks=[name]
        )

    def _by_output(self, unit: Unit) -> tuple[str, Expr, float]:
        """∂E/∂a. For cross-entropy it is ∂E/∂z."""
        forward, shape, output = self.forward, self.shape, self.forward.network.output
        if unit.layer == shape.last:
            miss = forward.a(unit) - forward.targets[unit.place]
            if isinstance(output, SquaredError) and output.factor == 1:
                return "2 (o - y)", 2 * miss, 2 * miss.value()
            return "o - y", miss, miss.value()
        edges = shape.out_of(unit)
        terms = forward.weights.W[unit.layer][unit.place] * self.deltas[unit.layer][0]
        numbers = long_sum(terms, lambda k: forward.w(edges[k]) * self.delta(edges[k].unit), whole=forward.most_terms)
        named = [rf"{shape.symbol(edge)} \delta_{{{shape.symbol(edge.unit)}}}" for edge in edges]
        return spelled(named, r"\sum w \delta"), numbers, terms.sum()


@dataclass(frozen=True, eq=False)
class Update:
    backward: Backward
    eta: float
    weights: Weights  # the new ones

    def edges(self, unit: Unit) -> list[Edge]:
        """Those of a unit that change."""
        bias = [Edge(unit)] if self.backward.forward.network.trains_biases else []
        return [*self.backward.shape.into(unit), *bias]

    def line(self, edge: Edge) -> Worked:
        shape = self.backward.shape
        symbol, name = shape.symbol(edge), shape.name(edge)
        slope = by(symbol) if edge.source else rf"\delta_{{{shape.symbol(edge.unit)}}}"
        numbers = self.backward.forward.w(edge) - setting("eta", self.eta) * self.backward.gradient(edge)
        formula = rf"{symbol}^{{+}} = {symbol} - \eta\, {slope}"
        return Worked(_("New {weight}", weight=name), formula, numbers, entry(self.weights, edge), marks=[name])

    @lazy
    def again(self) -> Forward:
        """The same row, through the new weights."""
        before = self.backward.forward

        def source(edge: Edge, value: float) -> Expr:
            return operand(value, lambda: self.line(edge)) if edge in self.edges(edge.unit) else before.w(edge)

        return replace(before, weights=self.weights, source=source, when=_("after the update"))
