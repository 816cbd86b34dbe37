"""Cross-entropy and KL differ by a constant, so they have the same slope at every Q."""

import numpy as np

from byhand.engine.information import Mixture
from byhand.figures import Axis, Plot
from byhand.figures.losses.densities import COLORS, REACH, XS, target_plot
from byhand.figures.theme import GREEN, GREY, INK, MODEL
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import PI, Expr, const, frac, ln, operand, sqrt
from byhand.lab.origins import setting

from .gaussians import CONTROLS, integral, target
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
        cross, kl = (
            [loss(settings, P, mean, shift) for shift in (0, -_NUDGE, _NUDGE)] for loss in (_cross_entropy, _kl)
        )
        here, left, right = ((a.value(), b.value()) for a, b in zip(cross, kl, strict=True))
        slopes = (np.array(right) - left) / (2 * _NUDGE)
        plot = Plot(_("Two losses, one shape"), Axis(_("μ, the mean of Q"), (-reach, reach)), y_axis)
        plot.line(grid, curves[0], GREEN, _("cross-entropy"), width=3)
        plot.line(grid, curves[1], COLORS["forward"], "KL(P‖Q)", width=3)
        along = np.array([-1.3, 1.3])
        plot.lines(mean + along, np.array(here)[:, None] + slopes[:, None] * along, INK, _("tangent"), width=2)
        plot.line([mean, mean], here, GREY, f"H(P) = {fmt(P.entropy)}", width=5)
        plot.markers([mean, mean], here, [GREEN, COLORS["forward"]], size=12)
        picture = target_plot(_("P stays fixed while Q slides"), P, top)
        picture.line(XS, Mixture.single(mean, settings.sd).density(XS), MODEL, "Q", width=3)
        steep = [frac(loss[2] - loss[1], const(2 * _NUDGE)) for loss in (cross, kl)]
        plot.mark(["cross", "kl"], mean, here)
        lines = [
            Worked(
                _("The gap"),
                r"H(P, Q) - \mathrm{KL}(P\|Q)",
                cross[0] - kl[0],
                P.entropy,
                unit=_("nats"),
                marks=["cross", "kl"],
            ),
            Worked(
                _("Slope of the cross-entropy"),
                r"\frac{\Delta H(P, Q)}{\Delta\mu}",
                steep[0],
                _settled(slopes[0]),
                marks=["cross"],
            ),
            Worked(
                _("Slope of KL"),
                r"\frac{\Delta\mathrm{KL}}{\Delta\mu}",
                steep[1],
                _settled(slopes[1]),
                ask=True,
                marks=["kl"],
            ),
        ]
        caption = _(
            "At μ = {mean} the slopes are {a} and {b}: the gap H(P) does not depend on Q.",
            mean=mean,
            a=_settled(slopes[0]),
            b=_settled(slopes[1]),
        )
        return Frame([plot, picture], caption, lines)

    return Scene.sweeping("mean", means, settings.mean, frame, first=0)


def _kl(settings: Settings, P: Mixture, at: float, shift: float = 0) -> Expr:
    mean = at + shift
    return integral(P.kl(Mixture.single(mean, settings.sd)), "KL(P‖Q)", mean, settings.sd, "kl")


def _cross_entropy(settings: Settings, P: Mixture, at: float, shift: float = 0) -> Expr:
    """For Q's mean at `at` + `shift`. The integral has a closed form, in P's mean m and variance v."""
    value = P.cross_entropy(Mixture.single(at + shift, settings.sd))

    def line() -> Worked:
        w, apart, sd = (setting(name, settings[name]) for name in ("weight", "separation", "sd"))
        mean = setting("mean", at) + const(shift) if shift else setting("mean", at)
        m = Worked(_("Mean of P"), r"m = (1 - 2w)\,\frac{d}{2}", (1 - 2 * w) * frac(apart, 2), P.moments[0])
        v = Worked(_("Variance of P"), r"v = 1 + w\,(1 - w)\,d^2", 1 + w * (1 - w) * apart**2, P.moments[1])
        formula = r"H(P, Q) = \ln \sigma\sqrt{2\pi} + \frac{v + (m - \mu)^2}{2\sigma^2}"
        numbers = ln(sd * sqrt(2 * PI)) + frac(v.ref + (m.ref - mean) ** 2, 2 * sd**2)
        return Worked(_("Cross-entropy at μ = {mean}", mean=at + shift), formula, numbers, value, marks=["cross"])

    return operand(value, line)


def _settled(slope: float) -> float:
    """At the minimum, what is left of a slope is the rounding of two integrals."""
    return float(slope) if abs(slope) > 1e-10 else 0.0


def code(problem: Problem, settings: Settings) -> str:
    start = q_arguments(settings)
    answer = f"{{'cross_entropy': slope(cross_entropy, {start}), 'kl': slope(forward, {start})}}"
    return integrals_script(settings, answer)


VIEW = View(
    id="gradient",
    title=N_("Cross-entropy or KL"),
    question=N_("Why is minimising cross-entropy the same as minimising KL divergence?"),
    needs=None,
    default_data=None,
    controls=CONTROLS,
    scene=scene,
    code=code,
    explanation=N_(
        "Because they differ by a constant: $H(P, Q) = \\mathrm{KL}(P\\|Q) + H(P)$, and the entropy $H(P)$ of the data "
        "does not depend on the model $Q$. The two curves have the same shape, the same gradient and the same "
        "minimum.\n\n"
        "Supervised learning writes the **cross-entropy** because it is a mean of $-\\ln q$ over samples, and needs no "
        "knowledge of $p$. That is also the negative log-likelihood, so minimising either is **maximum likelihood**. "
        "The two part ways only when $P$ itself is being trained."
    ),
)
