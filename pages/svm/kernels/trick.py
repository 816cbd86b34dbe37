"""K(u, v) computed directly, and as φ(u)·φ(v) term by term."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import factorial
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import Kernel
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.shading import value_image
from byhand.figures.theme import GREEN, MODEL, MUTED
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Point, Problem, Scene, Settings, Sheet, View, Worked
from byhand.lab.arithmetic import Expr, const, exp, frac, operand, product, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting
from byhand.lab.script import literal

from ..common import probe_place, scale_notes
from ..working import Vector, dot, kernel_numbers, placed_point, squared_norm
from .controls import DEGREE, FOLDED_SCALE, GAMMA, KERNEL, MOONS, POINTS
from .model import FORMULAS, described, kernel_of
from .scripts import metric_arguments

_MOST_TERMS = 60
_MOST_TICKS = 6
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def places(problem: Problem, settings: Settings) -> list[Floats]:
    """u and v in the user's units. They start at one-digit numbers as the model sees them."""
    middle, spread = problem.Z.mean(axis=0), problem.Z.std(axis=0)
    starts = [middle + spread * offset for offset in ([1.0, 0.5], [0.5, 1.2])]
    return [
        probe_place(problem, at, problem.scaler.undo(start.round(1) if spread.min() > 0.5 else start))
        for at, start in zip((settings.u, settings.v), starts, strict=True)
    ]


def scene(problem: Problem, settings: Settings) -> Scene:
    kernel, handles = kernel_of(settings), places(problem, settings)
    u, v = map(problem.scaler.apply, handles)
    kernel.diagonal(np.vstack([problem.Z, u, v]))  # refuses values that overflow
    exact = float(kernel(u[None], v[None])[0, 0])
    cells, terms = ([], _series(kernel, u, v)) if kernel.name == "rbf" else _features(kernel, u, v)
    sums, counts = np.cumsum(terms), np.arange(1, len(terms) + 1)

    picture = DataPlot(problem, _("Shading shows K with u"), equal=True, aspect=1.15)
    around = kernel.weighted_sum_on_grid(*picture.model_grid, u[None], np.ones(1))
    picture.paint(value_image(around, float(around.min()), float(around.max()), MODEL), picture.xs, picture.ys)
    picture.points(problem.y, opacity=0.35)
    for name, (x, y) in zip("uv", handles, strict=True):
        picture.handle(name, x, y, label=name)
        picture.mark([name], x, y)
    points = {name: placed_point(problem, name, at, name) for name, at in zip("uv", handles, strict=True)}
    lines = _Terms(kernel, points, terms)

    if kernel.name == "rbf":
        along = Axis(_("degree of the features"), (-0.7, len(terms) - 0.3), whole=True)
    else:
        ticks = [first[0] for first in cells] if len(terms) <= _MOST_TICKS else []
        along = Axis(_("feature"), (-0.7, len(terms) - 0.3), ticks=ticks)

    def frame(count: int) -> Frame:
        plot = Plot(_("The terms of φ(u)·φ(v) add up to K(u, v)"), along, Axis.over(_("sum so far"), sums, [0, exact], pad=0.12))
        plot.hline(exact, GREEN, _("K(u, v), computed directly"), width=2.5)
        plot.line(np.append(0, counts[:count]) - 0.35, np.append(sums[:count], sums[count - 1]), MUTED, width=1, shape="hv")
        marks = [f"term {k}" for k in range(count)]
        plot.bars(counts[:count] - 1, terms[:count], MODEL, _("term"), base=(sums - terms)[:count], marks=marks)
        if kernel.name == "rbf":
            middle = [lines.series_line(count - 1)] if terms[max(0, count - 2) : count].all() else []
            caption = _(
                "The RBF's φ has endless terms. Up to degree {k} they add up to {total}, which is {gap} from K(u, v).",
                k=count - 1,
                total=sums[count - 1],
                gap=round(abs(exact - sums[count - 1]), 12),
            )
            formula, summed = rf"\sum_{{k=0}}^{{{count - 1}}} t_k", long_sum(terms[:count], lines.series_term, keep=3)
        else:
            middle = []
            caption = _(
                "Up to term {k} of {m}, φ(u)·φ(v) adds up to {total}. The kernel gives the whole, {exact}, without φ.",
                k=count,
                m=len(terms),
                total=sums[count - 1],
                exact=exact,
            )
            formula = rf"\sum_{{j=1}}^{{{count}}} \varphi_j(u)\, \varphi_j(v)"
            summed = long_sum(terms[:count], lambda k: lines.feature("u", k) * lines.feature("v", k), keep=5)
        worked = [
            Worked(
                _("Directly"),
                "K = " + FORMULAS[kernel.name],
                kernel_numbers(kernel, points["u"], points["v"]),
                exact,
                marks=["u", "v"],
            ),
            *middle,
            Worked(_("The sum up to term {k}", k=count), formula, summed, sums[count - 1], ask=True),
        ]
        if kernel.name == "rbf":
            return Frame([plot, picture], caption, worked)
        sheet = Sheet(
            described(settings),
            ["φ(x)", "φ(u)", "φ(v)", _("term")],
            [[*first, term] for first, term in zip(cells[:count], terms.tolist(), strict=False)],
            highlight=[count - 1],
            marks=marks,
        )
        return Frame([plot, sheet, picture], caption, worked, layout=ABREAST)

    return Scene(counts.tolist(), frame, counter=N_("term {step} of {last}"), notes=scale_notes(problem))


def _features(kernel: Kernel, u: Floats, v: Floats) -> tuple[list[list[Any]], Floats]:
    powers, factors = kernel.monomials() if kernel.name == "poly" else (np.eye(2, dtype=int), np.ones(2))
    lifted = kernel.lift(np.array([u, v]))
    names = [_monomial(factor, a, b) for factor, (a, b) in zip(factors, powers, strict=True)]
    return (
        [[name, *pair] for name, pair in zip(names, lifted.T.tolist(), strict=True)],
        lifted[0] * lifted[1],
    )


def _monomial(factor: float, *powers: int) -> str:
    parts = [
        name + str(power).translate(_RAISED) * (power > 1)
        for name, power in zip(("x₁", "x₂"), map(int, powers), strict=True)
        if power
    ]
    return " ".join([f"√{fmt(factor)}"] * bool(factor != 1) + parts) or "1"


def _series(kernel: Kernel, u: Floats, v: Floats) -> Floats:
    """Enough terms to pass the largest and fall well below it."""
    count = int(min(_MOST_TERMS, 7 + 6 * kernel.gamma * abs(float(u @ v))))
    terms = kernel.series(u, v, count)
    return np.where(abs(terms) > 1e-290, terms, 0)


@dataclass(frozen=True, eq=False)
class _Terms:
    """The lines behind each term of φ(u)·φ(v)."""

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


def code(problem: Problem, settings: Settings) -> str:
    u, v = (literal(problem.scaler.apply(at)) for at in places(problem, settings))
    return f"""
        from sklearn.metrics.pairwise import pairwise_kernels

        u, v = {u}, {v}
        result = pairwise_kernels([u], [v], {metric_arguments(settings)})[0, 0]
        print(result)
    """


VIEW = View(
    id="trick",
    title=N_("The kernel trick"),
    question=N_("How does a kernel give the inner product of features that it never builds?"),
    needs=POINTS,
    default_data=MOONS,
    controls=(KERNEL, GAMMA, DEGREE, FOLDED_SCALE, Point("u", N_("Point u")), Point("v", N_("Point v"))),
    scene=scene,
    code=code,
explanation=N_(
        "Multiply the kernel out, and it is a sum of products, one for each feature: $K(u, v) = \\varphi(u)^\\top "
        "\\varphi(v)$. The **kernel trick** is to compute the left side, at the cost of the original columns, and "
        "never the right.\n\n"
        "The **polynomial kernel** of degree $p$ stands for all products of up to $p$ columns. The **RBF** "
        "kernel's Taylor series has terms of every degree, so its $\\varphi$ is infinite-dimensional. Each bar is "
        "one term, and together they climb to the value that the kernel gave in one line."
),
)
