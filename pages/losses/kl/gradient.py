"""Cross-entropy and KL differ by a constant, so they have the same slope at every Q."""

import numpy as np

from byhand.engine.information import Mixture
from byhand.figures import Axis, Plot
from byhand.figures.losses.densities import COLORS, REACH, XS, target_plot
from byhand.figures.theme import GREY, INK, MODEL
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import frac, num

from .gaussians import CONTROLS, target
from .script import integrals_script, q_arguments

_NUDGE = 0.5  # both curves are parabolas in μ, so a central difference of any width is their exact slope


def scene(problem: Problem, settings: Settings) -> Scene:
    P = target(settings)
    means = sorted({*np.linspace(-4, 4, 17).tolist(), settings.mean})
    grid = np.linspace(-REACH, REACH, 61)

    def losses(mean: float) -> tuple[float, float]:
        """Each is integrated on its own, so that their agreement is a finding."""
        Q = Mixture.single(mean, settings.sd)
        return P.cross_entropy(Q), P.kl(Q)

    curves = np.array([losses(mean) for mean in grid]).T
    y_axis = Axis(_("nats"), (0, 1.15 * max(losses(means[0])[0], losses(means[-1])[0])))
    reach = min(REACH, 1.5 + max(map(abs, means)))
    top = 1.12 * max(P.density(XS).max(), 1 / (settings.sd * np.sqrt(2 * np.pi)))

    def frame(step: int) -> Frame:
        mean = means[step]
        here, left, right = (losses(mean + shift) for shift in (0, -_NUDGE, _NUDGE))
        slopes = (np.array(right) - left) / (2 * _NUDGE)
        plot = Plot(_("Two losses, one shape"), Axis(_("μ, the mean of Q"), (-reach, reach)), y_axis)
        plot.line(grid, curves[0], MODEL, "H(P, Q)", width=3)
        plot.line(grid, curves[1], COLORS["forward"], "KL(P‖Q)", width=3)
        along = np.array([-1.3, 1.3])
        plot.lines(mean + along, np.array(here)[:, None] + slopes[:, None] * along, INK, _("tangent"), width=2)
        plot.line([mean, mean], here, GREY, f"H(P) = {fmt(P.entropy)}", width=5)
        plot.markers([mean, mean], here, [MODEL, COLORS["forward"]], size=12)
        picture = target_plot(_("P stays fixed while Q slides"), P, top)
        picture.line(XS, Mixture.single(mean, settings.sd).density(XS), MODEL, "Q", width=3)
        steep = [frac(num(right[i]) - left[i], 2 * _NUDGE) for i in (0, 1)]
        lines = [
            Worked(_("The gap"), r"H(P, Q) - \mathrm{KL}(P\|Q)", num(here[0]) - here[1], P.entropy, unit=_("nats")),
            Worked(_("Slope of the cross-entropy"), r"\frac{\Delta H(P, Q)}{\Delta\mu}", steep[0], _settled(slopes[0])),
            Worked(_("Slope of KL"), r"\frac{\Delta\mathrm{KL}}{\Delta\mu}", steep[1], _settled(slopes[1]), ask=True),
        ]
        caption = _(
            "At μ = {mean} the slopes are {a} and {b}: the gap H(P) does not depend on Q.",
            mean=mean,
            a=_settled(slopes[0]),
            b=_settled(slopes[1]),
        )
        return Frame([plot, picture], caption, lines)

    return Scene.sweeping("mean", means, settings.mean, frame, first=0)


def _settled(slope: float) -> float:
    """At the minimum, what is left of a slope is the rounding of two integrals."""
    return float(slope) if abs(slope) > 1e-10 else 0.0


def code(problem: Problem, settings: Settings) -> str:
    start = q_arguments(settings)
    answer = f"{{'cross_entropy': slope(cross_entropy, {start}), 'kl': slope(forward, {start})}}"
    return integrals_script(settings, answer)


VIEW = View(
    id="gradient",
    title=N_("The same gradient"),
    question=N_("Why is minimising cross-entropy the same as minimising KL divergence?"),
    needs=None,
    default_data=None,
    controls=CONTROLS,
    scene=scene,
    code=code,
)
