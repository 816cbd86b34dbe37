"""One row's loss against its score, with the tangent and the parabola that g and h make."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL
from byhand.i18n import _
from byhand.lazy import lazy

from .working import Working

_LOG_ODDS_REACH = 4.0
_POINTS = 161


@dataclass(frozen=True, eq=False)
class RowLoss:
    """Of row i before round m, as its k-th score alone moves."""

    working: Working
    m: int
    k: int
    i: int

    @property
    def score(self) -> float:
        return float(self.working.fitted.rounds[self.m - 1].before[self.k, self.i])

    @lazy
    def now(self) -> float:
        return float(self.true(np.array([self.score]))[0])

    def true(self, scores: Floats) -> Floats:
        F = self.working.fitted.rounds[self.m - 1].before[:, [self.i]].repeat(len(scores), axis=1)
        F[self.k] = scores
        return np.asarray(self.working.fitted.model.loss_(self.working.target[:, [self.i]], F))

    def tangent(self, shift: ArrayLike) -> Floats:
        return np.asarray(self.now + self.working.fitted.rounds[self.m - 1].g[self.k, self.i] * np.asarray(shift))

    def parabola(self, shift: ArrayLike) -> Floats:
        h = self.working.fitted.rounds[self.m - 1].h[self.k, self.i]
        return np.asarray(self.tangent(shift) + h * np.square(shift) / 2)

    def axes_over(self, scores: Floats) -> tuple[Axis, Axis]:
        name = self.working.fitted.class_of(self.k)
        reach = _LOG_ODDS_REACH if name else 1.5 * float(np.abs(scores - self.working.target[0, self.i]).max()) or 1.0
        ends = np.array([scores.min() - reach, scores.max() + reach])
        x = Axis(_("score F of {name}", name=name) if name else _("prediction F"), (ends[0], ends[1]))
        highest = float(self.true(ends).max()) or 1
        return x, Axis(_("the row's loss"), (-0.1 * highest, highest))

    def plot(self, axes: tuple[Axis, Axis], order: int) -> Plot:
        """With the Taylor expansions up to this order."""
        plot = Plot(_("The loss of row {row}", row=self.working.problem.cells.name(self.i)), *axes)
        assert plot.x.range
        scores = np.linspace(*plot.x.range, _POINTS)
        plot.line(scores, self.true(scores), INK, _("true loss"), width=4)
        plot.line(scores, self.tangent(scores - self.score), GREY, _("tangent, from g"), dash="dot", width=2)
        if order > 1:
            plot.line(
                scores, self.parabola(scores - self.score), MODEL, _("parabola, from g and h"), dash="dash", width=3
            )
        plot.markers(self.score, self.now, INK, _("now"), size=16)
        plot.mark([self.working.problem.rows[self.i]], self.score, self.now)
        return plot
