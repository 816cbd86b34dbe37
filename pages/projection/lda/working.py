"""The lines of Fisher's direction, for two classes and two columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.discriminant import Cut, Direction, Scatter, criterion, fisher_steps
from byhand.engine.errors import InputError
from byhand.figures.projection import heading
from byhand.i18n import N_, _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, frac, matrix, transpose
from byhand.lab.origins import setting
from byhand.lazy import lazy

from ..matrices import length, quadratic_form, unit
from .moments import Moments, determinant_line, inverse_line

_NO_GAP = 1e-20  # a J so small is rounding noise


@dataclass(frozen=True, eq=False)
class Fisher:
    moments: Moments
    ddof: int | None
    towards: int
    S_w: Scatter
    S_b: Scatter
    best: Direction
    cut: Cut

    @classmethod
    def of(cls, problem: Problem, ddof: int | None = None, towards: int = 1) -> "Fisher":
        moments = Moments(problem)
        if ddof:
            moments.check_two_rows_each()
        _means, S_w, S_b, best, cut = fisher_steps(problem.Z, moments.codes, ddof, towards)
        assert isinstance(S_w, Scatter) and isinstance(S_b, Scatter)
        assert isinstance(best, Direction) and isinstance(cut, Cut)
        if best.J < _NO_GAP:
            raise InputError(N_("The two classes have the same mean, so no direction parts them. Move a point."))
        return cls(moments, ddof, towards, S_w, S_b, best, cut)

    @property
    def problem(self) -> Problem:
        return self.moments.problem

    @property
    def d(self) -> Floats:
        return np.asarray(self.S_b.gaps[0])

    @property
    def direction(self) -> Floats:
        return self.best.w / float(np.hypot(*self.best.w))

    def J(self, W: Floats) -> Floats:
        return criterion(self.S_b, self.S_w, W)

    def side(self, z: Floats | float) -> np.ndarray:
        """The class that the threshold gives. On it, the first."""
        ahead = (z - self.cut.threshold) * (1 if self.towards else -1)
        return np.asarray(ahead > 1e-9 * self.best.J, dtype=int)

    def class_scatter(self, k: int) -> Worked:
        numbers = self.moments.scatter_matrix(k, self.ddof)
        return Worked(_("Scatter of class {name}", name=self.moments.name(k)), f"S_{k + 1}", numbers, numbers.value())

    @lazy
    def within(self) -> Worked:
        first, second = (self.moments.scatter_matrix(k, self.ddof) for k in (0, 1))
        return Worked(_("Within-class scatter"), "S_w = S_1 + S_2", first + second, self.S_w.matrix)

    @lazy
    def gap(self) -> Worked:
        ahead, behind = self.towards, 1 - self.towards
        numbers = matrix(self.moments.mean(ahead)) - matrix(self.moments.mean(behind))
        formula = rf"d = \mu_{ahead + 1} - \mu_{behind + 1}"
        return Worked(_("Difference of the means"), formula, numbers, self.d, marks=["mean 0", "mean 1"])

    @lazy
    def between(self) -> Worked:
        numbers = self.gap.ref @ transpose(self.gap.ref)
        return Worked(_("Between-class scatter"), r"S_b = d\, d^\top", numbers, self.S_b.matrix)

    @lazy
    def determinant(self) -> Worked:
        return determinant_line(_("Determinant of the within-class scatter"), "S_w", self.within)

    @lazy
    def inverse(self) -> Worked:
        return inverse_line(_("Inverse of the within-class scatter"), "S_w", self.within, self.determinant)

    @lazy
    def weights(self) -> Worked:
        return Worked(_("Fisher's direction"), r"w = S_w^{-1} d", self.inverse.ref @ self.gap.ref, self.best.w)

    @property
    def w(self) -> list[Expr]:
        return [self.weights.at(0), self.weights.at(1)]

    @lazy
    def size(self) -> Worked:
        return Worked(_("Length of w"), r"\|w\|", length(self.w), float(np.hypot(*self.best.w)))

    @lazy
    def unit_weights(self) -> Worked:
        return Worked(_("Unit direction"), r"\frac{w}{\|w\|}", matrix(unit(self.w, self.size.ref)), self.direction)

    @lazy
    def largest(self) -> Worked:
        numbers = self.along([self.gap.at(0), self.gap.at(1)])
        return Worked(_("Largest criterion"), r"J = w^\top d", numbers, self.best.J)

    def along(self, x: Sequence[Expr]) -> Expr:
        return self.w[0] * x[0] + self.w[1] * x[1]

    def centre(self, k: int) -> Worked:
        label = _("Projected mean of class {name}", name=self.moments.name(k))
        value, formula = self.moments.means[k] @ self.best.w, rf"m_{k + 1} = w^\top \mu_{k + 1}"
        return Worked(label, formula, self.along(self.moments.mean(k)), value, marks=[f"mean {k}"])

    @lazy
    def threshold(self) -> Worked:
        numbers = frac(self.centre(0).ref + self.centre(1).ref, 2)
        return Worked(_("Threshold"), r"z_0 = \frac{m_1 + m_2}{2}", numbers, self.cut.threshold)

    def row_place(self, i: int) -> Worked:
        cells = self.problem.cells
        numbers = self.along([cells.z(i, 0), cells.z(i, 1)])
        label = _("Projection of row {row}", row=cells.name(i))
        return Worked(label, r"w^\top x", numbers, self.cut.z[i], marks=[cells.rows[i]])

    def case_place(self, x: Sequence[Expr]) -> Worked:
        numbers = self.along(x)
        return Worked(_("Projection of the new case"), r"z = w^\top x", numbers, numbers.value(), marks=["probe"])


@dataclass(frozen=True, eq=False)
class Trial:
    """The criterion along any line, whose angle is the setting `angle`."""

    fisher: Fisher
    angle: float

    @property
    def direction(self) -> Floats:
        return heading(self.angle)

    @lazy
    def w(self) -> list[Expr]:
        return [setting("angle", value) for value in self.direction]

    @lazy
    def between(self) -> Worked:
        gap = self.fisher.gap
        numbers = (self.w[0] * gap.at(0) + self.w[1] * gap.at(1)) ** 2
        value = float(self.direction @ self.fisher.d) ** 2
        return Worked(_("Between the classes"), r"w^\top S_b w = (w^\top d)^2", numbers, value)

    @lazy
    def within(self) -> Worked:
        value = float(((self.fisher.S_w.gaps @ self.direction) ** 2).sum())
        return Worked(_("Within the classes"), r"w^\top S_w w", quadratic_form(self.fisher.within.at, self.w), value)

    @lazy
    def ratio(self) -> Worked:
        J = self.fisher.J(self.direction[:, None])[0]
        formula = r"J = \frac{w^\top S_b w}{w^\top S_w w}"
        return Worked(_("Fisher's criterion"), formula, frac(self.between.ref, self.within.ref), J, ask=True)
