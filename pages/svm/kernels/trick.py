"""K(u, v) computed directly, and as φ(u)·φ(v) term by term."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.svm import Kernel
from byhand.figures import Axis, DataPlot
from byhand.figures.shading import value_image
from byhand.figures.svm import kernel_terms
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Point, Problem, Scene, Settings, Sheet, Switch, View, Worked
from byhand.lab.arithmetic import Expr, frac, matrix, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from ..common import probe_place, scale_notes
from ..working import Vector, kernel_numbers, placed_point
from .controls import DEGREE, FOLDED_SCALE, GAMMA, KERNEL, MOONS, POINTS
from .model import FORMULAS, described, kernel_of
from .scripts import metric_arguments
from .terms import Terms

TURNED = Switch(
    "turned",
    N_("Use another φ"),
    False,
    when={"kernel": ("linear", "poly")},
    help=N_("Turn the axes by 45° before the lift. The features change, and K does not."),
)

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
    points = {name: placed_point(problem, name, at, name) for name, at in zip("uv", handles, strict=True)}
    is_turned = settings.turned and kernel.name != "rbf"
    inputs = {name: _turned(name, point) if is_turned else point for name, point in points.items()}
    cells, terms = (
        ([], _series(kernel, u, v)) if kernel.name == "rbf" else _features(kernel, inputs, "z" if is_turned else "x")
    )
    sums, counts = np.cumsum(terms), np.arange(1, len(terms) + 1)

    picture = DataPlot(problem, _("Shading shows K with u"), equal=True, aspect=1.15)
    around = kernel.weighted_sum_on_grid(*picture.model_grid, u[None], np.ones(1))
    picture.paint(value_image(around, float(around.min()), float(around.max()), MODEL), picture.xs, picture.ys)
    picture.points(problem.y, opacity=0.35)
    for name, (x, y) in zip("uv", handles, strict=True):
        picture.handle(name, x, y, label=name)
        picture.mark([name], x, y)
    lines = Terms(kernel, inputs, terms)

    if kernel.name == "rbf":
        along = Axis(_("degree of the features"), (-0.7, len(terms) - 0.3), whole=True)
    else:
        ticks = [first[0] for first in cells] if len(terms) <= _MOST_TICKS else []
        along = Axis(_("feature"), (-0.7, len(terms) - 0.3), ticks=ticks)

    def frame(count: int) -> Frame:
        plot = kernel_terms(along, terms, count, exact)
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
            marks=[f"term {k}" for k in range(count)],
        )
        return Frame([plot, sheet, picture], caption, worked, layout=ABREAST)

    notes = [_("z₁ = (x₁ + x₂)/√2 and z₂ = (x₂ − x₁)/√2.")] * is_turned
    return Scene(counts.tolist(), frame, counter=N_("term {step} of {last}"), notes=notes + scale_notes(problem))


def _turned(name: str, point: Vector) -> list[Expr]:
    first, second = point
    numbers = frac(1, sqrt(2)) * matrix([first + second, second - first])
    line = Worked(_("{name} on the turned axes", name=name), "z", numbers, numbers.value(), marks=[name])
    return [line.at(0), line.at(1)]


def _features(kernel: Kernel, points: Mapping[str, Vector], letter: str) -> tuple[list[list[Any]], Floats]:
    powers, factors = kernel.monomials() if kernel.name == "poly" else (np.eye(2, dtype=int), np.ones(2))
    lifted = kernel.lift(np.array([[x.value() for x in point] for point in points.values()]))
    names = [_monomial(letter, factor, a, b) for factor, (a, b) in zip(factors, powers, strict=True)]
    return (
        [[name, *pair] for name, pair in zip(names, lifted.T.tolist(), strict=True)],
        lifted[0] * lifted[1],
    )


def _monomial(letter: str, factor: float, *powers: int) -> str:
    parts = [
        name + str(power).translate(_RAISED) * (power > 1)
        for name, power in zip((letter + "₁", letter + "₂"), map(int, powers), strict=True)
        if power
    ]
    return " ".join([f"√{fmt(factor)}"] * bool(factor != 1) + parts) or "1"


def _series(kernel: Kernel, u: Floats, v: Floats) -> Floats:
    """Enough terms to pass the largest and fall well below it."""
    count = int(min(_MOST_TERMS, 7 + 6 * kernel.gamma * abs(float(u @ v))))
    terms = kernel.series(u, v, count)
    return np.where(abs(terms) > 1e-290, terms, 0)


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
    controls=(KERNEL, GAMMA, DEGREE, TURNED, FOLDED_SCALE, Point("u", N_("Point u")), Point("v", N_("Point v"))),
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
