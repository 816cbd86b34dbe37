"""What each line of the derivation says of this data."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import ellipse
from byhand.figures.projection import degrees_of
from byhand.figures.theme import GREEN, INK, MODEL, MUTED, PINK
from byhand.i18n import _, fmt
from byhand.lab import Frame, Worked
from byhand.lab.arithmetic import frac, matrix, sqrt

from .panels import along_line, criterion_plot, dropped
from .working import Fisher, Trial


@dataclass(frozen=True, eq=False)
class Shown:
    trial: Trial

    @property
    def fisher(self) -> Fisher:
        return self.trial.fisher

    def projected(self) -> Frame:
        moments, w = self.fisher.moments, self.trial.w
        lines = []
        for k in (0, 1):
            mean, label = moments.mean(k), _("Projected mean of class {name}", name=moments.name(k))
            value = moments.means[k] @ self.trial.direction
            lines.append(Worked(label, f"m_{k + 1}", w[0] * mean[0] + w[1] * mean[1], value, marks=[f"mean {k}"]))
        caption = _("A trial line at {angle}°. Each point drops onto it.", angle=fmt(self.trial.angle, 3))
        return Frame([dropped(self.fisher, self.trial.direction, _("trial line"))], caption, lines)

    def between(self) -> Frame:
        plot = along_line(self.fisher, self.trial.direction, _("The classes along the line"))
        gap = abs(float(self.trial.direction @ self.fisher.d))
        return Frame([plot], _("The crosses are the projected means, {gap} apart.", gap=gap), [self.trial.between])

    def within(self) -> Frame:
        plot = along_line(self.fisher, self.trial.direction, _("The classes along the line"))
        caption = _("The wider each class lies about its own cross, the larger this sum is.")
        return Frame([plot], caption, [self.trial.within])

    def ratio(self) -> Frame:
        caption = _("The trial line has J = {J}. Drag the ring to try another.", J=self.trial.ratio.result)
        return Frame([criterion_plot(self.fisher, self.trial.angle)], caption, [self.trial.ratio])

    def constrained(self) -> Frame:
        numbers = frac(1, sqrt(self.trial.within.ref)) * matrix(self.trial.w)
        line = Worked(_("The trial w, rescaled"), r"\frac{w}{\sqrt{w^\top S_w w}}", numbers, self._on_ellipse())
        caption = _(
            "w must end on the ellipse. The numerator is the same along each straight line, and grows outwards."
        )
        return Frame([self._plane()], caption, [line])

    def stationary(self) -> Frame:
        plot, best = self._plane(), self._on_ellipse(self.fisher.direction)
        self._level(plot, best, INK, _("the furthest that touches"))
        plot.markers(*best, INK, _("best w"), symbol="star", size=16)
        w = matrix(self.trial.w)
        numbers = self.fisher.between.ref @ w - self.trial.ratio.ref * (self.fisher.within.ref @ w)
        line = Worked(_("Left over at the trial w"), r"S_b w - J S_w w", numbers, numbers.value())
        caption = _("At the best w, a line just touches the ellipse, so the two gradients are parallel.")
        return Frame([plot], caption, [line])

    def along_d(self) -> Frame:
        fisher, w = self.fisher, self.trial.w
        size = float(np.hypot(*fisher.d))
        plot = Plot(_("Directions"), Axis("", (-1.3, 1.3)), Axis("", (-1.3, 1.3)), equal=True)
        plot.line(*np.outer(fisher.d / size, [-2, 2]), GREEN, _("along d"), width=1.8, dash="dash")
        image = fisher.d / size * float(fisher.d @ self.trial.direction) / size
        for end, color, name in ((self.trial.direction, MODEL, "w"), (image, PINK, _("its image, scaled"))):
            plot.line([0, end[0]], [0, end[1]], color, name)
            plot.arrow([0, 0], end, color, width=2.5)
        numbers = (fisher.gap.at(0) * w[0] + fisher.gap.at(1) * w[1]) * fisher.gap.ref
        line = Worked(_("Image of the trial w"), "S_b w", numbers, fisher.S_b.matrix @ self.trial.direction)
        return Frame([plot], _("Whatever the trial angle, the image of w stays on the dashed line."), [line])

    def solved(self) -> Frame:
        fisher = self.fisher
        caption = _("On this data, Fisher's line is at {angle}°.", angle=fmt(degrees_of(fisher.direction), 3))
        return Frame([dropped(fisher, fisher.direction, _("Fisher's line"))], caption, [fisher.weights])

    def largest(self) -> Frame:
        fisher = self.fisher
        plot = criterion_plot(fisher, self.trial.angle)
        plot.markers(degrees_of(fisher.direction), fisher.best.J, INK, _("best w"), symbol="star", size=16)
        caption = _("The top of the curve is J = {J}. It falls to 0 where w is at right angles to d.", J=fisher.best.J)
        return Frame([plot], caption, [replace(fisher.largest, ask=True)])

    def _on_ellipse(self, direction: Floats | None = None) -> Floats:
        direction = self.trial.direction if direction is None else direction
        return direction / float(np.linalg.norm(self.fisher.S_w.gaps @ direction))

    def _plane(self) -> Plot:
        """Of all w: the constraint, and the line on which the numerator is the trial's."""
        ring = ellipse(np.zeros(2), self.fisher.inverse.result, radius=1)
        reach = 1.3 * float(np.abs(ring).max())
        plot = Plot(_("The plane of all w"), Axis("w₁", (-reach, reach)), Axis("w₂", (-reach, reach)), equal=True)
        plot.line(ring[:, 0], ring[:, 1], GREEN, _("denominator = 1"))
        self._level(plot, self._on_ellipse(), MUTED, _("equal numerator"))
        plot.arrow([0, 0], self._on_ellipse(), MODEL, width=2.5)
        plot.markers(*self._on_ellipse(), MODEL, _("trial w"))
        return plot

    def _level(self, plot: Plot, through: Floats, color: str, name: str) -> None:
        assert plot.x.range
        d = self.fisher.d
        across = 3 * plot.x.range[1] * np.array([-d[1], d[0]]) / np.hypot(*d)
        ends = np.array([through, -through])
        plot.segments(ends - across, ends + across, color, name, width=1.5, dash="dash")
