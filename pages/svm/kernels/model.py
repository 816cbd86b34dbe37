"""The kernel and the SVM that the settings describe."""

from typing import Any

from byhand.engine.arrays import Bools, Floats
from byhand.engine.errors import InputError
from byhand.engine.svm import SVC, Kernel
from byhand.figures import DataPlot
from byhand.figures.svm import curved_margin
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings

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


def need_held_out(problem: Problem) -> None:
    if not len(problem.y_test):
        raise InputError(N_("This view scores on held-out rows. Hold some out under “More data options”."))


def hits(model: SVC, Z: Floats, y: Any) -> Bools:
    right: Bools = model.predict(Z) == y
    return right
