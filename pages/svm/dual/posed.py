"""An exercise as it is posed: its kernel, its +1 class and its new case, with the lines and tables that both use."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

import numpy as np

from byhand.data.reader.labels import label_key, truth_values
from byhand.engine.arrays import Floats, as_classes
from byhand.engine.errors import InputError
from byhand.engine.svm import SVC, Kernel, Machine
from byhand.i18n import N_, _
from byhand.lab import Choice, Count, FromData, Needs, Number, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.controls import Case
from byhand.lab.origins import setting
from byhand.lab.outline import Block
from byhand.lab.typed import case_of
from byhand.lazy import lazy

from ..multipliers import Multipliers
from ..working import Vector, kernel_numbers, placed_point
from .controls import CONTROLS, GAMMA
from .solving import TOLERANCE, TOO_LARGE, or_inseparable

_FARTHEST = 1e4  # from the origin, in units of the data's own spread. The book's sums do not centre the points
_LEAST_SPREAD = 1e-4
_CANCELLED = 1e-15  # an inner product this small beside its two lengths is 0
_PLUS = frozenset(("+", "+1", "1", "pos", "positive", "正", "正例", "正类", "正样本"))


def _likeliest_plus_first(problem: Problem) -> list[str]:
    truth = truth_values(problem.classes) or {}
    return sorted(problem.classes, key=lambda name: truth.get(name, label_key(name) in _PLUS))[::-1]


NEEDS = Needs(task="classification", features=None, two_classes=True, editable=False, max_rows=300, max_width=50)
CASE = Case("case", N_("A new case to classify"))
POSITIVE = FromData("positive", N_("The class that counts as +1"), None, _likeliest_plus_first, advanced=True)
POSING = (
    *CONTROLS,
    Choice("kernel", N_("Kernel"), "linear", {"linear": N_("linear"), "poly": N_("polynomial"), "rbf": N_("RBF")}),
    Count("degree", N_("Degree p"), 2, 1, 10, when={"kernel": "poly"}),
    Number("coef0", N_("The c of (u·v + c)ᵖ"), 1.0, 0, 10, 1, when={"kernel": "poly"}),
    GAMMA,
    POSITIVE,
)
ASKS = ("kernel", "degree", "coef0", "gamma", "positive")
NAMED = {
    "C": ("C",),
    "kernel": ("kernel", "核", "核函数"),
    "degree": ("degree", "p", "次数"),
    "gamma": ("gamma", "γ"),
    "case": ("new", "case", "predict", "新样本", "预测"),
}


def or_hulls(scene: Callable[[Problem, Settings], Scene]) -> Callable[[Problem, Settings], Scene]:
    """Overlapping hulls show why no line separates a plane. With a kernel or other columns, the refusal says why."""

    def either(problem: Problem, settings: Settings) -> Scene:
        is_in_a_plane = len(problem.features) == 2 and settings.kernel == "linear"
        return (or_inseparable(scene) if is_in_a_plane else scene)(problem, settings)

    return either


@dataclass(frozen=True, eq=False)
class Posed:
    problem: Problem
    C: float
    kernel: Kernel
    plus: int  # the class that counts as +1
    case: Floats | None  # in the user's units
    _lines: dict[Hashable, Worked] = field(default_factory=dict)

    @classmethod
    def of(cls, problem: Problem, settings: Settings) -> "Posed":
        as_classes(problem.y, len(problem.y), at_least=2)
        spread = np.ptp(problem.Z, axis=0).max() or np.inf
        if np.abs(problem.Z).max() > _FARTHEST * spread:
            raise InputError(TOO_LARGE)
        if spread < _LEAST_SPREAD:
            raise InputError(
                N_("These values are so close that their scores would round to 0. Standardise the columns.")
            )
        gamma = settings.gamma if settings.kernel == "rbf" else 1.0
        kernel = Kernel(settings.kernel, gamma, settings.degree, settings.coef0)
        case = case_of(problem, settings.case)[0] if settings.case.strip(" ,，") else None
        if case is not None:
            kernel.diagonal(problem.scaler.apply(case[None]))  # refuses values that overflow
        return cls(problem, settings.C, kernel, problem.classes.index(settings.positive), case)

    @property
    def y(self) -> Floats:
        return np.where(self.problem.y == self.plus, 1.0, -1.0)

    @lazy
    def gram(self) -> Floats:
        gram = self.kernel(self.problem.Z, self.problem.Z)
        lengths = np.sqrt(gram.diagonal()) * (self.kernel.name == "linear")
        return np.where(np.abs(gram) > _CANCELLED * np.outer(lengths, lengths), gram, 0)

    @property
    def key(self) -> tuple[float, Kernel, int]:
        return self.C, self.kernel, self.plus

    def once(self, key: Hashable, write: Callable[[], Worked]) -> Worked:
        """For a line that the sums of many steps open to."""
        if key not in self._lines:
            self._lines[key] = write()
        return self._lines[key]

    def machine(self) -> Machine:
        """Raises InseparableError where a hard margin is asked for and there is none."""
        kernel = self.kernel
        model = SVC(self.C, kernel.name, kernel.degree, kernel.gamma, kernel.coef0, tol=TOLERANCE)
        return self.problem.cached(("posed", *self.key), lambda: model.fit(self.problem.Z, self.y).machines_[0])

    def conventions(self) -> list[str]:
        classes, kernel = self.problem.classes, self.kernel
        kernels = {
            "linear": _("The kernel is linear: K(u, v) = u·v."),
            "poly": _("The kernel is K(u, v) = (u·v + c)ᵖ, with c = {c} and p = {p}.", c=kernel.coef0, p=kernel.degree),
            "rbf": _("The kernel is K(u, v) = exp(−γ‖u − v‖²), with γ = {gamma}.", gamma=kernel.gamma),
        }
        return [
            _(
                "Class “{plus}” is y = +1, and “{minus}” is y = −1.",
                plus=classes[self.plus],
                minus=classes[1 - self.plus],
            ),
            _("Subscripts number the points in the order in which they are given."),
            _("The margin is hard: no point may lie inside it, and α has no upper bound.")
            if np.isinf(self.C)
            else _("The margin is soft, with C = {C}: the primal problem minimises ½‖w‖² + C Σξ.", C=self.C),
            kernels[kernel.name],
            _("The score is f(x) = Σ αᵢyᵢK(xᵢ, x) + b. A score of exactly 0 goes to the +1 class."),
        ]


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise(Multipliers):
    posed: Posed

    CANCELLED: ClassVar = 1e-13
    NOISE: ClassVar = 1e-11

    def kernel_between(self, u: Vector, v: Vector) -> Expr:
        return kernel_numbers(self.kernel, u, v, setting("coef0", self.kernel.coef0))

    def kernel_line(self, i: int, j: int) -> Worked:
        return self.posed.once(("K", *sorted((i, j))), partial(super().kernel_line, i, j))

    def K(self, i: int, j: int) -> Expr:
        return operand(self.posed.gram[i, j], lambda: self.kernel_line(i, j))

    def scores(self, Z: Floats) -> Floats:
        return self.clean(self.kernel.weighted_sum(Z, self.points, self.step.beta) + self.b)

    def case_lines(self) -> list[Worked]:
        """The new case's score, if there is a case."""
        if (case := self.posed.case) is None:
            return []
        z, x = self.problem.scaler.apply(case[None]), placed_point(self.problem, "case", case, _("the new case"))
        values = self.kernel(z, self.points)[0]

        def similarity(i: int) -> Worked:
            label, numbers = _("K of row {row} and the new case", row=self.name(i)), self.kernel_between(self.x(i), x)
            return Worked(label, f"K(x{self.sub(i)}, x)", numbers, values[i], marks=["case", self.marks[i]])

        if self.is_linear:
            formula, numbers = r"f(x) = w^\top x + b", self.linear.score(x)
        else:
            formula = r"f(x) = \sum_i \alpha_i y_i K(x_i, x) + b"
            numbers = self.expansion(values, lambda i: operand(values[i], lambda: similarity(i))) + self.intercept
        return [Worked(_("Score of the new case"), formula, numbers, self.scores(z)[0], marks=["case"])]

    def prediction(self) -> list[Block]:
        return [block for line in self.case_lines() for block in (line, self.verdict(line))]

    def verdict(self, score: Worked) -> str:
        classes, plus = self.problem.classes, self.posed.plus
        if score.settled == 0:
            return _("The new case lies on the boundary, and by convention goes to class “{name}”.", name=classes[plus])
        if score.settled > 0:
            return _("The score is positive, so the new case is of class “{name}”.", name=classes[plus])
        return _("The score is negative, so the new case is of class “{name}”.", name=classes[1 - plus])
