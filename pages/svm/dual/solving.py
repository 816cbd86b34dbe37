"""One run of SMO, the picture of any of its steps, and the script that repeats it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.errors import InputError
from byhand.engine.svm import SVC, DualStep, InseparableError
from byhand.figures import DataPlot
from byhand.figures.svm import hulls, linear_margin
from byhand.i18n import N_, _, say
from byhand.lab import Frame, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import Opener, operand
from byhand.lab.script import literal

from ..common import scale_notes

TOLERANCE = 1e-9  # so that the KKT table can be read to its last digit
MOST_NAMED = 8
TOO_LARGE = N_("These values are so large that rounding would swamp the sums. Standardise the columns.")
_UNLIKE = 20  # the ratio of the columns' spreads
_FARTHEST = 1e7  # from the origin, in units of the data's own spread


@dataclass(frozen=True)
class Solved:
    model: SVC
    steps: list[DualStep]


def solve(problem: Problem, C: float) -> Solved:
    def compute() -> Solved:
        model = SVC(C=C, kernel="linear", tol=TOLERANCE)
        return Solved(model, list(model.steps(problem.Z, problem.y)))

    solved = problem.cached(("dual", C), compute)
    far = np.abs(problem.Z).max() > _FARTHEST * (np.ptp(problem.Z, axis=0).max() or np.inf)
    if far or solved.model.stop_ == "rounding":
        raise InputError(TOO_LARGE)
    return solved


def gap_line(primal: float, primal_line: Opener, dual: float, dual_line: Opener) -> Worked:
    gap = primal - dual if abs(primal - dual) > 1e-7 * dual else 0.0  # less is the solver's last digits
    return Worked(_("Duality gap"), "P - D", operand(dual + gap, primal_line) - operand(dual, dual_line), gap)


def picture(
    problem: Problem, title: str, line: tuple[Floats, float], numbered: Bools, sizes: Floats | None = None
) -> DataPlot:
    """The margin and the points, with an area that grows with `sizes`, from 0 to 1."""
    plot = DataPlot(problem, title, equal=True, aspect=0.9)
    linear_margin(plot, *line)
    plot.points(size=None if sizes is None else plot.point_size * (0.7 + 1.4 * np.sqrt(sizes)))
    name_points(plot, numbered)
    return plot


def unit_notes(problem: Problem) -> list[str]:
    """This lab starts unstandardised, and draws distances true, so a narrow column looks flat."""
    narrow, wide = np.sort(problem.Z.std(axis=0))
    if wide > _UNLIKE * narrow > 0:
        return [_("One column is far wider than the other, so the picture is flat. Standardise the columns.")]
    return scale_notes(problem)


def name_points(plot: DataPlot, numbered: Bools) -> None:
    """All points if they are few, or else those asked for if they are."""
    problem = plot.problem
    rows = np.arange(len(problem.y)) if len(problem.y) <= MOST_NAMED else np.flatnonzero(numbered)
    if len(rows) <= MOST_NAMED:
        plot.name_rows(rows)


def or_inseparable(scene: Callable[[Problem, Settings], Scene]) -> Callable[[Problem, Settings], Scene]:
    """The scene, or where a hard margin is asked for and none exists, a picture of why."""

    def either(problem: Problem, settings: Settings) -> Scene:
        try:
            return scene(problem, settings)
        except InseparableError as error:
            return _inseparable(problem, say(error))

    return either


def _inseparable(problem: Problem, reason: str) -> Scene:
    """Why there is no hard margin: the two classes' convex hulls overlap."""
    plot = DataPlot(problem, _("The two classes' convex hulls overlap"), equal=True, aspect=2)
    hulls(plot)
    plot.points()
    return Scene.still(Frame([plot], reason))


def code(problem: Problem, settings: Settings) -> str:
    hard = math.isinf(settings.C)
    return f"""
        from {"byhand.engine" if hard else "sklearn.svm"} import SVC

        centre = X.mean(axis=0)  # a large offset would cost scikit-learn's solver digits
        model = SVC(C={literal(settings.C)}, kernel="linear", tol=1e-9).fit(X - centre, y)
        alpha = np.zeros(len(y))
        alpha[model.support_] = np.abs(model.dual_coef_[0])
        result = {{"alpha": alpha, "w": model.coef_[0], "b": model.intercept_[0] - model.coef_[0] @ centre}}
        print(result)
    """
