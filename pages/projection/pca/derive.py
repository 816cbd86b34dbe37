"""From "keep the most variance" to S u = λ u, by a Lagrange multiplier."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.projection import degrees_of
from byhand.figures.theme import GREY, INK, MODEL, ORANGE
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import Expr, frac, matrix, operand
from byhand.lab.brevity import long_sum
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import joined

from . import turn
from .analysis import Analysis
from .controls import ANGLE, CLOUD, CONVENTIONS, PLANE, TOWARDS
from .plane import Trial, angle_of, dropped, variance_curve, with_directions

_EDGE = 1.5
_LEVELS = np.array([0.1, 0.3, 0.6, 1, 1.5, 2.1])  # as shares of λ₁
_GRADIENT_LENGTH = 0.45


@dataclass(frozen=True, eq=False)
class _Shown:
    """For each line, what it says of this data."""

    analysis: Analysis
    trial: Trial

    def score(self) -> Frame:
        plot = self._dropped()
        plot.ring([0])
        line = self.trial.score(0)
        return Frame([plot], _("The ringed point lands at {y} along the line.", y=line.result), [line])

    def variance(self) -> Frame:
        analysis, kept = self.analysis, self.trial.kept()
        scores = analysis.centred @ self.trial.u
        squares = long_sum(scores**2, lambda i: operand(scores[i], lambda: self.trial.score(i)) ** 2)
        formula = rf"\frac{{\sum y^2}}{{{analysis.written_divisor}}}"
        direct = Worked(_("Variance of the scores"), formula, frac(squares, analysis.divisor), kept.result)
        return Frame([self._dropped()], _("Both ways give {value}.", value=kept.result), [direct, kept])

    def constraint(self) -> Frame:
        caption = _("V grows without end away from 0, so u has to stay on the circle.")
        return Frame([self._landscape(self.trial.u, has_gradient=False)], caption, [self.trial.kept()])

    def lagrangian(self) -> Frame:
        caption = _("On the circle L equals V. Where the gradient has a part along the circle, turning u raises V.")
        return Frame([self._landscape(self.trial.u)], caption, [self._times(self.trial.entries, self.trial.u, "u")])

    def stationary(self) -> Frame:
        eigen = self.analysis.eigen
        v, entries = eigen.components[0].direction, [eigen.weight(0, j) for j in range(2)]
        stretched = Worked(_("Stretched"), r"\lambda_1 v_1", eigen.value(0) * matrix(entries), eigen.S @ v[:, None])
        caption = _(
            "At {angle:.1f}° the gradient points straight out, and a contour touches the circle.", angle=degrees_of(v)
        )
        return Frame([self._landscape(v)], caption, [self._times(entries, v, "v_1"), stretched])

    def largest(self) -> Frame:
        eigen = self.analysis.eigen
        first, second = eigen.eigenvalue(0), eigen.eigenvalue(1)
        caption = _(
            "The two eigenvectors are the best and the worst line: {a} and {b}.", a=first.result, b=second.result
        )
        return Frame([variance_curve(self.analysis)], caption, [first, second])

    def second(self) -> Frame:
        eigen = self.analysis.eigen
        numbers = eigen.weight(0, 0) * eigen.weight(1, 0) + eigen.weight(0, 1) * eigen.weight(1, 1)
        line = Worked(_("At right angles"), r"v_1^\top v_2", numbers, 0.0)
        return Frame([with_directions(self.analysis)], _("With two columns, only one such direction is left."), [line])

    def closest(self) -> Frame:
        eigen = self.analysis.eigen
        first = eigen.components[0]
        line = Worked(
            _("Variance lost"), r"T - \lambda_1", eigen.trace.ref - eigen.value(0), eigen.components[1].variance
        )
        plot = dropped(self.analysis, first.direction, "PC1").plot
        return Frame([plot], _("PC1 loses {value}, and no line loses less.", value=line.result), [line])

    def _dropped(self) -> DataPlot:
        rail = dropped(self.analysis, self.trial.u, _("your line"))
        rail.handle(TOWARDS.name, _("turn"))
        return rail.plot

    def _times(self, entries: list[Expr], u: Floats, name: str) -> Worked:
        eigen = self.analysis.eigen
        S = matrix([[eigen.entry(i, j) for j in range(2)] for i in range(2)])
        return Worked(_("Half the gradient"), f"S {name}", S @ matrix(entries), eigen.S @ u[:, None])

    def _landscape(self, u: Floats, *, has_gradient: bool = True) -> Plot:
        """The contours of V over all vectors u."""
        S, top = self.analysis.S, self.analysis.spectrum.values[0]
        at, turned = np.linspace(-_EDGE, _EDGE, 121), np.linspace(0, 2 * np.pi, 121)
        heights = S[0, 0] * at**2 + 2 * S[0, 1] * np.outer(at, at) + S[1, 1] * at[:, None] ** 2
        plot = Plot("", Axis("u₁", (-_EDGE, _EDGE)), Axis("u₂", (-_EDGE, _EDGE)), equal=True)
        plot.contour(at, at, heights, list(top * _LEVELS), GREY, _("contours of V"), width=1)
        plot.contour(at, at, heights, [float(u @ S @ u)], MODEL, width=2)
        plot.line(np.cos(turned), np.sin(turned), INK, "uᵀu = 1", width=2)
        plot.arrow((0, 0), u, MODEL, width=3)
        plot.label(u[0] / 2, u[1] / 2, "u", MODEL, side="right", size=16)
        if has_gradient:
            plot.line([], [], ORANGE, _("the gradient's direction"))
            plot.arrow(u, u + _GRADIENT_LENGTH * S @ u / (np.linalg.norm(S @ u) or 1), ORANGE, width=3)
        return plot


def scene(problem: Problem, settings: Settings) -> Scene:
    analysis = Analysis.of(problem, settings)
    angle = angle_of(analysis, settings)
    shown, n = _Shown(analysis, Trial(analysis, angle)), analysis.written_divisor
    lines = (
        Line(
            "score",
            r"y_i = u^\top \tilde x_i",
            N_("A centred row's score along a unit vector u. The scores have mean 0."),
            shown.score,
        ),
        Line(
            "variance",
            rf"V = \frac{{1}}{{{n}}} \sum_i u^\top \tilde x_i \tilde x_i^\top u \allowbreak = u^\top S u",
            N_("Square {score} and average. u is the same in every term, and what is left is the covariance matrix."),
            shown.variance,
        ),
        Line(
            "problem",
            r"\max_u\ u^\top S u, \quad u^\top u = 1",
            N_("Make {variance} as large as it can be. With no constraint, a longer u would always give more."),
            shown.constraint,
        ),
        Line(
            "lagrangian",
            r"L = u^\top S u - \lambda\,(u^\top u - 1)",
            N_("The constraint of {problem} gets a Lagrange multiplier λ."),
            shown.lagrangian,
        ),
        Line(
            "eigenvector",
            r"\nabla_u L = 2 S u - 2 \lambda u = 0 \allowbreak \;\Rightarrow\; S u = \lambda u",
            N_("At the optimum {lagrangian} is flat along u. So u is an eigenvector, with the eigenvalue λ."),
            shown.stationary,
        ),
        Line(
            "largest",
            r"V = u^\top S u = \lambda\, u^\top u = \lambda",
            N_("Put {eigenvector} into {variance}. The variance is the eigenvalue, so take the largest."),
            shown.largest,
        ),
        Line(
            "next",
            r"2 S u - 2 \lambda u - \phi\, v_1 = 0,\ v_1^\top u = 0 \allowbreak \;\Rightarrow\; \phi = 0",
            N_(
                "The next direction is also at right angles to v₁, with a multiplier φ. Multiplying by v₁ᵀ leaves "
                "φ = 0, so {eigenvector} holds again, with the next eigenvalue."
            ),
            shown.second,
        ),
        Line(
            "closest",
            rf"\frac{{1}}{{{n}}} \sum_i \|\tilde x_i - y_i u\|^2 = T - V",
            N_("By Pythagoras. The total variance T is fixed, so {largest} also gives the least reconstruction error."),
            shown.closest,
        ),
    )
    in_effect = {ANGLE.name: angle} if settings.towards else {}
    return derivation(lines, lead=5, in_effect=in_effect, notes=analysis.notes)


def code(problem: Problem, settings: Settings) -> str:
    return joined(turn.code(problem, settings), 'print("first score", (X[0] - model.mean_) @ u)')


VIEW = View(
    id="derive",
    title=N_("Derivation"),
    question=N_("Why is the best direction an eigenvector of the covariance matrix?"),
    needs=PLANE,
    default_data=CLOUD,
    controls=(ANGLE, *CONVENTIONS, TOWARDS),
    scene=scene,
    code=code,
    explanation=N_(
        "Because the variance along a unit vector $u$ is $u^\\top S u$, and its gradient is $2 S u$. While that has a "
        "part along the unit circle, turning $u$ gains variance. At the top it points straight out, along $u$ itself: "
        "$S u = \\lambda u$. A **Lagrange multiplier** says the same in algebra, and turns out to be the variance.\n\n"
        "Each later component solves the same problem at right angles to those before it, and is the next "
        "eigenvector. Asking for the least **reconstruction error** in place of the most variance gives the same "
        "directions."
    ),
)
