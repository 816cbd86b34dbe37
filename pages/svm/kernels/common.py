"""What the parts of the kernel lab share: its controls, and the model that they describe."""

from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.svm import SVC, Kernel
from byhand.figures import DataPlot
from byhand.figures.svm import curved_margin
from byhand.i18n import N_, _
from byhand.lab import Count, LogScale, Problem, Settings
from byhand.lab.arithmetic import Expr, exp, num, total

from ..common import PRICE, dot

KERNEL_MODES = ("boundary", "grid", "trick", "gram")
PENALTY = LogScale("C", PRICE, 1.0, 0.01, 1000, when={"mode": ("boundary", "grid", "lift", "size")})
GAMMA = LogScale(
    "gamma", N_("γ, how narrow each bump is"), 1.0, 0.01, 100, when={"mode": KERNEL_MODES, "kernel": "rbf"}
)
DEGREE = Count("degree", N_("Degree p"), 2, 1, 10, when={"mode": KERNEL_MODES, "kernel": "poly"})
FORMULAS = {"linear": r"u^\top v", "poly": r"(u^\top v + 1)^p", "rbf": r"e^{-\gamma \|u - v\|^2}"}
_MOST_STEPS = 6000


def parameters(settings: Settings) -> dict[str, Any]:
    """The kernel's own parameters. The polynomial kernel is the textbook's (u·v + 1)ᵖ."""
    shapes = {
        "linear": {},
        "poly": {"degree": settings.degree, "gamma": 1.0, "coef0": 1.0},
        "rbf": {"gamma": settings.gamma},
    }
    return {"kernel": settings.kernel, **shapes[settings.kernel]}


def kernel_of(settings: Settings) -> Kernel:
    own = parameters(settings)
    return Kernel(own.pop("kernel"), **own)


def shape_values(settings: Settings) -> tuple[str, list[Any]]:
    """The control that shapes this kernel, and its stops. The linear kernel has none."""
    if settings.kernel == "rbf":
        return "gamma", GAMMA.ladder(settings.gamma)
    return "degree", list(range(1, int(DEGREE.high) + 1)) if settings.kernel == "poly" else [settings.degree]


def changed(settings: Settings, **values: Any) -> Settings:
    return Settings(settings | values)


def train(problem: Problem, settings: Settings, most_steps: int = _MOST_STEPS) -> SVC:
    return SVC(C=settings.C, max_iter=most_steps, **parameters(settings)).fit(problem.Z, problem.y)


def fitted(problem: Problem, settings: Settings) -> SVC:
    return problem.cached((settings.C, *parameters(settings).items()), lambda: train(problem, settings))


def described(settings: Settings) -> str:
    if settings.kernel == "linear":
        return _("Linear kernel")
    if settings.kernel == "poly":
        return _("Polynomial kernel of degree {p}", p=settings.degree)
    return _("RBF kernel with γ = {gamma}", gamma=settings.gamma)


def boundary_plot(problem: Problem, settings: Settings, model: SVC, aspect: float) -> DataPlot:
    plot = DataPlot(problem, described(settings), equal=True, aspect=aspect)
    curved_margin(plot, plot.surface(model))
    plot.points()
    plot.held_out()
    return plot


def kernel_numbers(kernel: Kernel, u: Floats, v: Floats) -> Expr:
    if kernel.name == "rbf":
        return exp(-num(kernel.gamma) * total((num(a) - b) ** 2 for a, b in zip(u, v, strict=True)))
    return dot(u, v) if kernel.name == "linear" else (dot(u, v) + 1) ** kernel.degree


def need_held_out(problem: Problem) -> None:
    if not len(problem.y_test):
        raise InputError(N_("This part scores on held-out rows, and there are none. Hold some out in the data panel."))


def hits(model: SVC, Z: Floats, y: Any) -> int:
    return int(np.sum(model.predict(Z) == y))
