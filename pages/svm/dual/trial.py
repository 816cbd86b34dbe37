"""What the derivations work with until they have derived better: a line to drag, and some α."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.svm import InseparableError
from byhand.figures import DataPlot
from byhand.i18n import N_, _
from byhand.lab import Point, Position, Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, frac, matrix, operand, sqrt
from byhand.lab.brevity import long_sum
from byhand.lab.origins import setting
from byhand.lazy import lazy

from ..common import line_of, linear_svm, probe_place, signs
from ..working import Linear, dot, placed_point, row_point, squared_distance, squared_norm
from .solving import solve

HANDLES = (
    Point("zero", N_("Trial line: a point with f = 0"), advanced=True),
    Point("one", N_("Trial line: the nearest point with f = 1"), advanced=True),
)
TOTAL = Position("total", N_("Trial α: each class's total"), help=N_("The rows of a class share it equally."))

_TURNS = (-0.32, 0.32, -0.15, 0.15, -0.05, 0.05, -0.01, 0.01)  # radians
_SHORT = 0.63  # of the best margin, so that there is something to rescale
_APART = 1e-6  # of the data's extent: handles or class means that are nearer than this give no direction
_MOST_TOTAL = 100  # times the usual one


def separable_part(problem: Problem) -> Problem:
    """The problem, or where its classes overlap, the rows that keep a soft margin."""

    def compute() -> Problem:
        try:
            solve(problem, np.inf)
        except InseparableError:
            model = linear_svm(problem.Z, problem.y, 1 / float(problem.Z.var(axis=0).mean() or 1))
            kept = model.machines_[0].solution.slack < 1e-4
            if len(set(problem.y[kept])) < 2:  # the soft margin gave up on a class: keep those beyond their own mean
                means = class_means(problem)
                if not _are_apart(problem, *means):
                    raise
                kept = signs(problem) * ((problem.Z - means[problem.y]) @ (means[1] - means[0])) >= 0
            whole = problem.unedited or problem
            return replace(problem, X=problem.X[kept], y=problem.y[kept], rows=problem.rows[kept], unedited=whole)
        return problem

    return problem.cached("separable", compute)


def set_aside_notes(problem: Problem, part: Problem) -> list[str]:
    if part is problem:
        return []
    return [
        _("A hard margin needs separable classes. Overlapping rows set aside: {n}.", n=len(problem.y) - len(part.y))
    ]


def class_means(problem: Problem) -> Floats:
    return np.array([problem.Z[problem.y == k].mean(axis=0) for k in (0, 1)])


def _are_apart(problem: Problem, u: Floats, v: Floats) -> bool:
    return bool(np.linalg.norm(u - v) > _APART * np.ptp(problem.Z, axis=0).max())


def _tidy(problem: Problem, points: Floats) -> Floats:
    """In the user's units, with few digits."""
    X = problem.scaler.undo(points)
    reach = np.linalg.norm(points[1] - points[0]) * problem.scaler.sd
    return np.column_stack([X[:, j].round(-int(np.floor(np.log10(reach[j] / 3)))) for j in (0, 1)])


@dataclass(frozen=True, eq=False)
class Scored:
    """The rows under one w and b."""

    problem: Problem
    linear: Linear

    @lazy
    def w(self) -> Floats:
        return np.array([weight.value() for weight in self.linear.w])

    @lazy
    def b(self) -> float:
        return float(self.linear.b.value())

    @lazy
    def margins(self) -> Floats:
        margins: Floats = signs(self.problem) * (self.problem.Z @ self.w + self.b)
        return margins

    @property
    def nearest(self) -> int:
        return int(self.margins.argmin())

    def score_line(self, i: int) -> Worked:
        cells = self.problem.cells
        numbers = self.linear.score(row_point(cells, i))
        label = _("Score of row {row}", row=cells.name(i))
        return Worked(label, "f(x)", numbers, numbers.value(), marks=[cells.rows[i]])

    def margin_line(self, i: int) -> Worked:
        cells = self.problem.cells
        label = _("Functional margin of row {row}", row=cells.name(i))
        numbers = cells.sign(i) * self.linear.score(row_point(cells, i))
        return Worked(label, r"y\, f(x)", numbers, self.margins[i], marks=[cells.rows[i]])

    def margin(self, i: int) -> Expr:
        return operand(self.margins[i], lambda: self.margin_line(i))

    def length_line(self) -> Worked:
        return Worked(_("Length of w"), r"\|w\|", sqrt(squared_norm(self.linear.w)), np.linalg.norm(self.w))

    def cost_line(self) -> Worked:
        numbers = frac(1, 2) * squared_norm(self.linear.w)
        return Worked(_("Cost of the trial line"), r"\tfrac12 \|w\|^2", numbers, self.w @ self.w / 2)

    def rescaled_line(self) -> Worked:
        """For a line that separates the classes."""
        least = self.margin(self.nearest)
        numbers = frac(1, least) * matrix([*self.linear.w, self.linear.b])
        return Worked(_("Rescaled w and b"), r"k\,(w, b)", numbers, np.append(self.w, self.b) / least.value())

    def rescaled(self) -> "Scored":
        line = self.rescaled_line()
        return Scored(self.problem, Linear([line.at(0), line.at(1)], line.at(2)))


@dataclass(frozen=True, eq=False)
class TrialLine:
    """`at` has the two handles in the user's units. w points from the first to the second, which scores 1."""

    problem: Problem
    at: Floats

    @classmethod
    def placed(cls, usual: "TrialLine", settings: Settings) -> "TrialLine":
        problem = usual.problem
        at = np.array([probe_place(problem, settings[c.name], to) for c, to in zip(HANDLES, usual.at, strict=True)])
        if not _are_apart(problem, *problem.scaler.apply(at)):
            raise InputError(N_("The trial line needs two different points. Move one of them."))
        return cls(problem, at)

    @classmethod
    def separating(cls, problem: Problem) -> "TrialLine":
        """A line that parts the classes, but not by the widest margin."""
        model = solve(problem, np.inf).model
        w, b = line_of(model)
        middle = problem.Z[model.support_].mean(axis=0)
        foot, across = middle - (w @ middle + b) * w / (w @ w), _SHORT * w / (w @ w)
        for turn in _TURNS:
            rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
            line = cls(problem, _tidy(problem, np.array([foot, foot + rotation @ across])))
            if line.scored.margins.min() > _SHORT:
                return line
        return cls(problem, problem.scaler.undo(np.array([foot, foot + across])))

    @classmethod
    def between_means(cls, problem: Problem) -> "TrialLine":
        first, second = class_means(problem)
        across = (second - first) / 3
        if not _are_apart(problem, first, second):
            across = np.array([np.ptp(problem.Z, axis=0).max() / 4 or 1.0, 0])
        middle = (first + second) / 2
        return cls(problem, _tidy(problem, np.array([middle, middle + across])))

    @lazy
    def scored(self) -> Scored:
        weights, intercept = self.lines
        return Scored(self.problem, Linear([weights.at(0), weights.at(1)], intercept.ref))

    @lazy
    def lines(self) -> tuple[Worked, Worked]:
        """w and b."""
        u, v = (placed_point(self.problem, c.name, at, _("a handle")) for c, at in zip(HANDLES, self.at, strict=True))
        numbers = frac(1, squared_distance(v, u)) * (matrix(v) - matrix(u))
        label = _("Trial w, from the handles u and v")
        weights = Worked(label, r"w = \frac{v - u}{\|v - u\|^2}", numbers, numbers.value(), marks=["zero", "one"])
        numbers = -dot([weights.at(0), weights.at(1)], u)
        return weights, Worked(_("Trial b"), r"b = -w^\top u", numbers, numbers.value(), marks=["zero"])

    def add_handles(self, plot: DataPlot) -> None:
        plot.segments(self.at[0], self.at[1], width=1.5)
        for control, (x, y), label in zip(HANDLES, self.at, "uv", strict=True):
            plot.handle(control.name, x, y, label=label)
            plot.mark([control.name], x, y)


@dataclass(frozen=True, eq=False)
class TrialAlpha:
    """Each class shares `total` equally among its rows."""

    problem: Problem
    total: float

    @classmethod
    def of(cls, problem: Problem, settings: Settings, C: float = np.inf) -> "TrialAlpha":
        """A typed total is kept between 0 and what the box 0 ≤ α ≤ C allows."""
        usual = usual_total(problem)
        most = min(_MOST_TOTAL * usual, C * np.bincount(problem.y).min())
        total = min(usual, most / 2) if settings.total is None else float(np.clip(settings.total, 0, most))
        return cls(problem, total)

    @lazy
    def values(self) -> Floats:
        values: Floats = self.total / np.bincount(self.problem.y)[self.problem.y]
        return values

    @lazy
    def w(self) -> Floats:
        first, second = class_means(self.problem)
        w: Floats = self.total * (second - first)
        return w

    def line(self, i: int) -> Worked:
        cells, y = self.problem.cells, self.problem.y
        count = cells.count(y == y[i], lambda: _("Rows of class {name}", name=self.problem.classes[y[i]]))
        label, numbers = _("Trial α of row {row}", row=cells.name(i)), frac(setting(TOTAL.name, self.total), count)
        return Worked(label, r"\alpha_i", numbers, self.values[i], marks=[cells.rows[i]])

    def alpha(self, i: int) -> Expr:
        return operand(self.values[i], lambda: self.line(i))

    def weight_line(self, j: int) -> Worked:
        cells, terms = self.problem.cells, self.values * signs(self.problem) * self.problem.Z[:, j]
        numbers = long_sum(terms, lambda i: self.alpha(i) * cells.sign(i) * cells.z(i, j), 1, whole=3, marks=cells.rows)
        return Worked(_("Weight of {column}", column=self.problem.features[j]), f"w_{j + 1}", numbers, self.w[j])

    def balance_line(self) -> Worked:
        cells, terms = self.problem.cells, self.values * signs(self.problem)
        numbers = long_sum(terms, lambda i: self.alpha(i) * cells.sign(i), whole=3, marks=cells.rows)
        return Worked(_("The constraint"), r"\sum_i \alpha_i y_i", numbers, 0.0)

    def sum(self) -> Expr:
        return long_sum(self.values, self.alpha, 1, whole=3, marks=self.problem.rows)

    def dual_line(self) -> Worked:
        w = [operand(weight, partial(self.weight_line, j)) for j, weight in enumerate(self.w)]
        numbers = self.sum() - frac(1, 2) * squared_norm(w)
        return Worked(_("At the trial α"), "D", numbers, 2 * self.total - self.w @ self.w / 2)


def usual_total(problem: Problem) -> float:
    """A round number, at which the class means score about ±½."""
    first, second = class_means(problem)
    apart = np.square(second - first).sum() if _are_apart(problem, first, second) else problem.Z.var(axis=0).sum()
    return float(f"{1 / (apart or 1):.1g}")
