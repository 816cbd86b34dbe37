"""The frames of the mutual information lab: H(Y), H(Y|X) term by term, their difference, and the same as a KL."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import Dependence, dependence
from byhand.engine.trees import impurity
from byhand.figures import Plot
from byhand.figures.losses.joint import entropy_plot, mosaic_plot
from byhand.i18n import _
from byhand.lab import Action, Frame, Scene, Worked
from byhand.lab.arithmetic import Expr, ln, num
from byhand.lab.brevity import long_sum, short
from byhand.lazy import lazy

from ..common.terms import Unit, shares

_LONGEST_NAME = 30


@dataclass(frozen=True, eq=False)
class Crossing:
    """Counts (K, M) of X's values against Y's."""

    counts: Floats
    x: str
    x_values: list[str]
    y: str
    y_values: list[str]
    unit: Unit

    @classmethod
    def of(
        cls, counts: Floats, x: str, x_values: Sequence[str], y: str, y_values: Sequence[str], unit: Unit
    ) -> "Crossing":
        """Without the values that never occur, and with long names cut short."""
        rows, columns = np.flatnonzero(counts.any(axis=1)), np.flatnonzero(counts.any(axis=0))
        return cls(
            counts[np.ix_(rows, columns)],
            short(x, _LONGEST_NAME),
            [short(x_values[k], _LONGEST_NAME) for k in rows.tolist()],
            short(y, _LONGEST_NAME),
            [short(y_values[m], _LONGEST_NAME) for m in columns.tolist()],
            unit,
        )

    @lazy
    def found(self) -> Dependence:
        return dependence(self.counts, self.unit.base)

    def scene(self, notes: list[str], action: Action) -> Scene:
        steps = range(len(self.counts) + 3)
        layout = "ab/" * 5 + "ww/ww/ww"
        return Scene(steps, self.frame, start=steps[-2], layout=layout, notes=notes, actions=[action])

    def frame(self, step: int) -> Frame:
        found, count = self.found, len(self.counts)
        joint = self._mosaic(_("Y within each value of X"), found.given, step if step <= count else -1)
        if step == count + 2:
            product = self._mosaic(_("If they were independent: p(x) p(y)"), np.tile(found.py, (count, 1)))
            caption = _(
                "KL from the joint to the product of its margins is the same {value} {unit}.",
                value=found.against_product.kl,
                unit=self.unit.name,
            )
            return Frame([joint, product], caption, [self._difference(), self._kl(keep=3)])
        panels = [joint, entropy_plot(found, self._x_axis, self.unit.name, step)]
        if step == 0:
            caption = _("Before {x} is known, the uncertainty about {y} is its entropy.", x=self.x, y=self.y)
            return Frame(panels, caption, [self._entropy(ask=True)])
        if step <= count:
            return Frame(panels, *self._term(step - 1))
        caption = _(
            "Knowing {x} removes {gain} of the {H} {unit} of uncertainty about {y}.",
            x=self.x,
            gain=found.mutual_information,
            H=found.entropy,
            unit=self.unit.name,
            y=self.y,
        )
        return Frame(
            panels, caption, [self._conditional(), self._difference(ask=True), self._tree_gain(), self._kl(keep=2)]
        )

    @property
    def _x_axis(self) -> tuple[str, list[str]]:
        return f"X: {self.x}" if self.x != "X" else "X", [short(name, 14) for name in self.x_values]

    def _mosaic(self, title: str, given: Floats, lit: int = -1) -> Plot:
        return mosaic_plot(title, self.found, given, self._x_axis, (self.y, self.y_values), lit)

    def _line(self, label: str, formula: str, numbers: Expr, result: float, ask: bool = False) -> Worked:
        return Worked(label, formula, numbers, result, unit=self.unit.name, ask=ask)

    def _entropy(self, ask: bool = False) -> Worked:
        formula, numbers = rf"H(Y) = -\sum p(y) {self.unit.latex} p(y)", self.unit.entropy(self.counts.sum(axis=0))
        return self._line(_("Entropy of {y}", y=self.y), formula, numbers, self.found.entropy, ask)

    def _term(self, k: int) -> tuple[str, list[Worked]]:
        found, value = self.found, self.x_values[k]
        own, weight = found.row_entropies[k], shares(self.counts.sum(axis=1))[k]
        caption = _(
            "Where {x} is {value}, {H} {unit} of uncertainty is left.",
            x=self.x,
            value=value,
            H=own,
            unit=self.unit.name,
        )
        label = _("Entropy of {y} where {x} is {value}", y=self.y, x=self.x, value=value)
        formula = rf"-\sum p(y|x) {self.unit.latex} p(y|x)"
        return caption, [
            self._entropy(),
            self._line(label, formula, self.unit.entropy(self.counts[k]), own, ask=True),
            self._line(_("Its term of H(Y|X)"), r"p(x)\,H(Y|X = x)", weight * own, found.px[k] * own),
        ]

    def _conditional(self) -> Worked:
        found = self.found
        terms = [weight * own for weight, own in zip(shares(self.counts.sum(axis=1)), found.row_entropies, strict=True)]
        numbers, formula = (
            long_sum(found.px * found.row_entropies, terms.__getitem__, keep=3),
            r"H(Y|X) = \sum p(x)\,H(Y|X = x)",
        )
        return self._line(_("Conditional entropy"), formula, numbers, found.conditional_entropy)

    def _difference(self, ask: bool = False) -> Worked:
        found = self.found
        numbers = num(found.entropy) - found.conditional_entropy
        return self._line(_("Mutual information"), "I(X; Y) = H(Y) - H(Y|X)", numbers, found.mutual_information, ask)

    def _tree_gain(self) -> Worked:
        """By the tree's own code, which works in bits."""
        parent = float(impurity.entropy(self.counts.sum(axis=0)))
        children = float(impurity.shares(self.counts.sum(axis=1)) @ impurity.entropy(self.counts))
        gain, numbers = 0.0 if np.isclose(parent, children, 1e-14, 0) else parent - children, num(parent) - children
        if self.unit.id == "nats":
            gain, numbers = gain * np.log(2), numbers * ln(2)
        label = _("A tree's information gain from splitting on {x}", x=self.x)
        return self._line(label, r"\mathrm{Gain}", numbers, gain)

    def _kl(self, keep: int) -> Worked:
        book = self.found.against_product
        cells = np.flatnonzero(book.p)
        joint = shares(self.counts.ravel())
        terms = [joint[c] * self.unit.log(num(book.p[c]) / book.q[c]) for c in cells]
        formula = rf"\sum p(x, y) {self.unit.latex} \frac{{p(x, y)}}{{p(x)\,p(y)}}"
        return self._line(
            _("KL(joint ‖ product)"), formula, long_sum(book.kl_terms[cells], terms.__getitem__, keep), book.kl
        )
