"""The worked lines behind each term of φ(u)·φ(v)."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import factorial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import Kernel
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, const, exp, frac, operand, product, sqrt
from byhand.lab.origins import setting

from ..working import Vector, dot, squared_norm


@dataclass(frozen=True, eq=False)
class Terms:
    """`points` has u and v as φ takes them."""

    kernel: Kernel
    points: Mapping[str, Vector]
    terms: Floats

    def feature(self, name: str, k: int) -> Expr:
        if self.kernel.name == "linear":
            return self.points[name][k]
        value = self.kernel.lift(np.array([[x.value() for x in self.points[name]]]))[0, k]
        return operand(value, lambda: self._feature_line(name, k, value))

    def series_term(self, k: int) -> Expr:
        return operand(self.terms[k], lambda: self.series_line(k))

    def series_line(self, k: int) -> Worked:
        u, v = self.points.values()
        gamma = setting("gamma", self.kernel.gamma)
        if k == 0:
            formula = r"t_0 = e^{-\gamma (\|u\|^2 + \|v\|^2)}"
            numbers = exp(-gamma * (self._length("u") + self._length("v")))
        else:
            inner = Worked(_("Inner product of u and v"), r"u^\top v", dot(u, v), dot(u, v).value(), marks=["u", "v"])
            formula = r"t_k = t_{k-1} \frac{2 \gamma\, u^\top v}{k}"
            numbers = self.series_term(k - 1) * frac(2 * gamma * inner.ref, const(k))
        return Worked(_("Degree {k}", k=k), formula, numbers, self.terms[k], marks=[f"term {k}"])

    def _length(self, name: str) -> Expr:
        numbers = squared_norm(self.points[name])
        label = _("Squared length of {name}", name=name)
        return Worked(label, rf"\|{name}\|^2", numbers, numbers.value(), marks=[name]).ref

    def _feature_line(self, name: str, k: int, value: float) -> Worked:
        powers, ways = (part[k] for part in self.kernel.monomials())
        factors = [x ** const(a) if a > 1 else x for x, a in zip(self.points[name], powers, strict=True) if a]
        if ways != 1:
            factors.insert(0, sqrt(operand(ways, lambda: self._ways_line(int(powers[0]), int(powers[1]), ways))))
        label = _("Feature {k} of {name}", k=k + 1, name=name)
        return Worked(label, rf"\varphi_{{{k + 1}}}({name})", product(factors), value, marks=[name, f"term {k}"])

    def _ways_line(self, a: int, b: int, ways: float) -> Worked:
        p = setting("degree", self.kernel.degree)
        numbers = frac(product(p - const(m) if m else p for m in range(a + b)), const(factorial(a) * factorial(b)))
        formula = rf"\frac{{p!}}{{{a}!\, {b}!\, (p - {a + b})!}}"
        return Worked(_("The term's multinomial coefficient"), formula, numbers, ways)
