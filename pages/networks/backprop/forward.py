"""The lines of one row's forward pass. Every result is the engine's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.networks.network import Network, Weights
from byhand.engine.networks.passes import forward
from byhand.engine.networks.units import SquaredError
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, exp, frac, ln, maximum, operand, tanh, total
from byhand.lab.brevity import long_sum
from byhand.lazy import lazy

from .parts import Edge, Shape, Unit

ERROR_MARK = "E"
_MOST_SPELLED = 3  # terms of a sum whose formula names each
_SUREST = 12  # beyond this z, 1 − o has too few digits to take the logarithm of
_LARGEST_POWER = 30
_ACTIVATIONS: dict[str, tuple[str, Callable[[Expr], Expr]]] = {
    "logistic": (r"\sigma(z)", lambda z: frac(1, 1 + exp(-z))),
    "tanh": (r"\tanh z", tanh),
    "relu": (r"\max(0, z)", lambda z: maximum(0, z)),
    "identity": ("z", lambda z: z),
}


def entry(weights: Weights, edge: Edge) -> float:
    layer, place = edge.unit
    return float(weights.W[layer - 1][edge.source.place, place] if edge.source else weights.b[layer - 1][place])


def spelled(terms: Sequence[str], otherwise: str) -> str:
    return " + ".join(terms) if len(terms) <= _MOST_SPELLED else otherwise


@dataclass(frozen=True, eq=False)
class Forward:
    """source: a weight's value as an operand. when: words that tell this pass's labels from another's."""

    network: Network
    weights: Weights
    source: Callable[[Edge, float], Expr]
    inputs: Sequence[Expr]
    targets: Sequence[Expr] = ()
    when: str = ""
    most_terms: int = 6  # of a sum that is written whole

    @lazy
    def shape(self) -> Shape:
        return Shape(self.network.sizes)

    @lazy
    def x(self) -> Floats:
        return np.array([[one.value() for one in self.inputs]])

    @lazy
    def y(self) -> Floats:
        return np.array([[one.value() for one in self.targets]])

    @lazy
    def layers(self) -> tuple[list[Floats], list[Floats]]:
        """The engine's z and a."""
        return forward(self.network, self.weights, self.x)

    @lazy
    def errors(self) -> Floats:
        z, a = self.layers
        errors: Floats = self.network.output.errors(z[-1], a[-1], self.y)[0]
        return errors

    def activation(self, unit: Unit) -> str:
        return self.network.output.activation if unit.layer == self.shape.last else self.network.activation

    def value(self, unit: Unit) -> float:
        return float(self.layers[1][unit.layer][0, unit.place])

    def w(self, edge: Edge) -> Expr:
        return self.source(edge, entry(self.weights, edge))

    def z(self, unit: Unit) -> Expr:
        return operand(self.layers[0][unit.layer - 1][0, unit.place], lambda: self.sum_line(unit))

    def a(self, unit: Unit) -> Expr:
        return operand(self.value(unit), lambda: self.output_line(unit)) if unit.layer else self.inputs[unit.place]

    @property
    def E(self) -> Expr:
        return operand(self.errors.sum(), self.total_line)

    def sum_line(self, unit: Unit) -> Worked:
        shape, (z, a) = self.shape, self.layers
        sources = shape.units(unit.layer - 1)
        terms = a[unit.layer - 1][0] * self.weights.W[unit.layer - 1][:, unit.place]
        numbers = long_sum(terms, lambda i: self.w(Edge(unit, sources[i])) * self.a(sources[i]), whole=self.most_terms)
        named = [f"{shape.symbol(Edge(unit, one))} {shape.symbol(one)}" for one in sources[: _MOST_SPELLED + 1]]
        formula = f"z_{{{shape.symbol(unit)}}} = " + spelled(named, rf"\sum w {shape.name(sources[0])[0]}") + " + b"
        label = self._label(_("Weighted sum of {unit}", unit=shape.name(unit)))
        result = z[unit.layer - 1][0, unit.place]
        return Worked(label, formula, numbers + self.w(Edge(unit)), result, marks=[shape.name(unit)])

    def output_line(self, unit: Unit) -> Worked:
        if self.activation(unit) == "softmax":
            formula, numbers = r"\frac{e^{z}}{\sum_k e^{z_k}}", frac(exp(self._score(unit)), self._softmax_total())
        else:
            formula, f = _ACTIVATIONS[self.activation(unit)]
            numbers = f(self.z(unit))
        name = self.shape.name(unit)
        label = self._label(_("Output of {unit}", unit=name))
        return Worked(label, f"{self.shape.symbol(unit)} = {formula}", numbers, self.value(unit), marks=[name])

    def error_lines(self) -> list[Worked]:
        """Each output's error where they are added up, and then E."""
        return [*(self._error_line(unit) for unit in self._costing if len(self._costing) > 1), self.total_line()]

    def total_line(self) -> Worked:
        units = self._costing
        if len(units) == 1:
            formula, numbers = self._error(units[0])
        else:
            formula = spelled([f"E_{{{self.shape.symbol(unit)}}}" for unit in units], r"\sum E_o")
            numbers = total(self._error_line(unit).ref for unit in units)
        return Worked(self._label(_("Total error")), f"E = {formula}", numbers, self.errors.sum(), marks=[ERROR_MARK])

    @property
    def _costing(self) -> list[Unit]:
        """The outputs that have a term in E."""
        is_softmax = self.network.output.activation == "softmax"
        return [unit for unit in self.shape.outputs if self.y[0, unit.place] or not is_softmax]

    def _error_line(self, unit: Unit) -> Worked:
        (formula, numbers), name = self._error(unit), self.shape.name(unit)
        label = self._label(_("Error of {unit}", unit=name))
        formula = f"E_{{{self.shape.symbol(unit)}}} = {formula}"
        return Worked(label, formula, numbers, self.errors[unit.place], marks=[name])

    def _error(self, unit: Unit) -> tuple[str, Expr]:
        output, y, o, z = self.network.output, self.targets[unit.place], self.a(unit), self.z(unit)
        if isinstance(output, SquaredError):
            square = (y - o) ** 2
            return ("(y - o)^2", square) if output.factor == 1 else (r"\tfrac12 (y - o)^2", frac(1, 2) * square)
        if output.activation == "softmax":
            if o.value() > np.exp(-_SUREST):
                return r"-y \ln o", -(y * ln(o))
            return r"y\, (\ln \sum_k e^{z_k} - z)", y * (ln(self._softmax_total()) - self._score(unit))
        if abs(z.value()) > _SUREST:
            return r"\max(0, z) - y z + \ln(1 + e^{-|z|})", maximum(0, z) - y * z + ln(1 + exp(-abs(z)))
        return r"-[y \ln o + (1 - y) \ln(1 - o)]", -(y * ln(o) + (1 - y) * ln(1 - o))

    def _score(self, unit: Unit) -> Expr:
        """Where the powers would be too large to write, each z has the largest taken off. The softmax is the same."""
        z = self.layers[0][-1][0]
        return self.z(unit) - self.z(Unit(unit.layer, int(z.argmax()))) if self._shift else self.z(unit)

    @property
    def _shift(self) -> float:
        largest = float(self.layers[0][-1].max())
        return largest if abs(largest) > _LARGEST_POWER else 0.0

    def _softmax_total(self) -> Expr:
        powers = np.exp(self.layers[0][-1][0] - self._shift)
        return long_sum(powers, lambda k: exp(self._score(Unit(self.shape.last, k))), whole=max(self.most_terms, 3))

    def _label(self, label: str) -> str:
        return _("{label}, {when}", label=label, when=self.when) if self.when else label
