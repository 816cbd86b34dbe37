"""A third column, x₁² + x₂², lifts the points onto a bowl. A plane that cuts the bowl is a circle below."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Space
from byhand.figures.svm import curved_margin
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked, probe_control
from byhand.lab.arithmetic import operand
from byhand.lab.script import arguments
from byhand.lazy import lazy

from ..common import TOLERANCE, line_of, linear_svm, scale_notes, with_stop
from ..multipliers import Multipliers
from ..working import Vector, row_point, squared_norm
from .controls import FOLDED_SCALE, PENALTY, POINTS

_RISES = 6


class _Lifted(Multipliers):
    """A machine whose points have their height as a third column."""

    @lazy
    def points(self) -> Floats:
        return _lifted(self.problem.Z)

    def x(self, i: int) -> Vector:
        return [*row_point(self.problem.cells, i), operand(self.points[i, 2], lambda: self.height_line(i))]

    def height_line(self, i: int, *, ask: bool = False) -> Worked:
        label, numbers = _("Height of row {row}", row=self.name(i)), squared_norm(row_point(self.problem.cells, i))
        return Worked(label, "x_1^2 + x_2^2", numbers, self.points[i, 2], ask=ask, marks=[self.marks[i]])


def _lifted(Z: Floats) -> Floats:
    return np.column_stack([Z, (Z * Z).sum(axis=1)])


def scene(problem: Problem, settings: Settings) -> Scene:
    Z = problem.Z
    lifted = _lifted(Z)
    flat, raised = problem.cached(
        ("lift", settings.C), lambda: [linear_svm(X, problem.y, settings.C) for X in (Z, lifted)]
    )
    w, b = line_of(raised)
    fit = _Lifted.of(problem, raised.machines_[0])
    row = problem.nearest_row(settings.probe, int(np.abs(Z - np.quantile(Z, 0.85, axis=0)).sum(axis=1).argmin()))
    axes = [
        Axis.over(name, column, [0] * (j == 2))
        for j, (name, column) in enumerate(zip(("x₁", "x₂", _("height")), lifted.T, strict=True))
    ]
    accuracies = {"flat": flat.score(Z, problem.y), "lifted": raised.score(lifted, problem.y)}

    def frame(step: int) -> Frame:
        share, cut = min(1, step / _RISES), step > _RISES
        space = Space(_("Lifted to the height x₁² + x₂²: drag to turn"), *axes, eye=(1.45, -1.65, 0.2))
        for k in (0, 1):
            space.class_dots(lifted[problem.y == k] * [1, 1, share], k, problem.classes[k])
        below = DataPlot(problem, _("Seen from above"), equal=True, aspect=1.4)
        xs, ys = below.model_grid
        worked = [fit.height_line(row, ask=not step)]
        if cut:
            if w.any():
                x, y, z = _plane(w, b, axes)
                space.sheet(x, y, z, MODEL, _("the SVM's plane"))
            curved_margin(below, np.add.outer(w[1] * ys + w[2] * ys**2, w[0] * xs + w[2] * xs**2) + b)
            numbers, score = fit.linear.score(fit.x(row)), w @ lifted[row] + b
            formula = r"w^\top \varphi(x) + b"
            worked.append(Worked(_("Its score"), formula, numbers, score, ask=True, marks=[problem.rows[row]]))
            caption = with_stop(
                _(
                    "The SVM's plane gets {lifted:.0%} of the points right, where its line got {flat:.0%}.",
                    **accuracies,
                ),
                flat,
                raised,
            )
        elif step:
            caption = _("The points have risen {share:.0%} of the way to their height x₁² + x₂².", share=share)
        else:
            curved_margin(below, below.surface(flat))
            caption = with_stop(
                _("In the plane, a linear SVM gets {flat:.0%} of the points right.", **accuracies), flat
            )
        below.points(problem.y)
        below.probe(problem.X[row])
        return Frame([space, below], caption, worked)

    def place(step: int) -> str:
        return _("cut by a plane") if step > _RISES else _("lifted {share:.0%}", share=step / _RISES)

    return Scene(range(_RISES + 2), frame, counter=place, notes=scale_notes(problem))


def _plane(w: Floats, b: float, axes: list[Axis]) -> list[Floats]:
    """wᵀφ + b = 0 across the box, solved for the axis along which it is least steep."""
    ranges = np.array([axis.range for axis in axes])
    solved = int(np.argmax(np.abs(w) * np.ptp(ranges, axis=1)))
    first, second = np.delete(np.arange(3), solved)
    u, v = np.meshgrid(ranges[first], ranges[second])
    grids = {first: u, second: v, solved: -(w[first] * u + w[second] * v + b) / w[solved]}
    return [grids[j] for j in range(3)]


def code(problem: Problem, settings: Settings) -> str:
    price = arguments(settings, "C")
    return f"""
        from sklearn.svm import SVC

        lifted = np.column_stack([X, (X**2).sum(axis=1)])
        result = SVC({price}, kernel='linear', tol={TOLERANCE}).fit(lifted, y).decision_function(lifted)
        print("the plane's accuracy:", np.mean((result > 0) == y))
        print("the line's accuracy:", SVC({price}, kernel='linear', tol={TOLERANCE}).fit(X, y).score(X, y))
    """


VIEW = View(
    id="lift",
    title=N_("Lift into 3-D"),
    question=N_("How does one more dimension make the classes linearly separable?"),
    needs=POINTS,
    default_data=DataChoice("circles"),
    controls=(PENALTY, FOLDED_SCALE, probe_control()),
    tries=(
        Try(
            N_("Circles on a bowl"),
            N_("No line parts the rings, but after the lift a plane gets over 95% right."),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The new column can measure just what the classes differ in. Here a **feature map** $\\varphi$ gives each "
        "point the height $x_1^2 + x_2^2$, its squared distance from the origin. Inner points stay low and outer "
        "points rise, so a flat plane can pass between them.\n\n"
        "Seen from above, the plane's cut through the bowl is a circle. The model is still **linear** in the "
        "lifted features, and curved only in the original ones. A kernel does such a lift implicitly, so that you "
        "need not build the columns."
    ),
)
