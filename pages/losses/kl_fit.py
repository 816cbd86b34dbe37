"""The parts of the KL lab that set one Gaussian against a two-peaked P."""

import numpy as np

from byhand.engine.information import Descent, Integrand, Mixture, fit_gaussian, integrand
from byhand.figures import Axis, Plot
from byhand.figures.losses.densities import COLORS, REACH, XS, integrand_plot, span_of, target_plot
from byhand.figures.theme import GREY, INK, MODEL, MUTED
from byhand.i18n import _, fmt
from byhand.lab import Frame, Scene, Settings, Worked
from byhand.lab.arithmetic import exp, frac, num

_FORMULAS = {"forward": r"\int p \,\ln\frac{p}{q}\,dx", "reverse": r"\int q \,\ln\frac{q}{p}\,dx"}
_NUDGE = 0.5  # both curves are parabolas in μ, so a central difference of any width is their exact slope


def target(settings: Settings) -> Mixture:
    half = settings.separation / 2
    return Mixture((settings.weight, 1 - settings.weight), (-half, half), (1.0, 1.0))


def fit_scene(settings: Settings) -> Scene:
    P, start = target(settings), Mixture.single(settings.mean, settings.sd)
    paths = {way: list(fit_gaussian(P, way, settings.mean, settings.sd)) for way in COLORS}
    narrowest = min(1.0, *(record.sd for path in paths.values() for record in path))
    top = 1.12 / (narrowest * np.sqrt(2 * np.pi))
    # The first steps' integrands can be many times the size of the last, which are the ones to see whole.
    low, high = span_of(*(_integrand(P, _gaussian(path[-1]), way).values for way, path in paths.items()))
    span = (min(1.5 * low, -0.3 * high), 1.5 * high)

    def frame(step: int) -> Frame:
        now = {way: path[min(step, len(path) - 1)] for way, path in paths.items()}
        found = {way: _integrand(P, _gaussian(record), way) for way, record in now.items()}
        picture = target_plot(_("Q fitted each way"), P, top)
        picture.line(XS, start.density(XS), MUTED, _("starting Q"), width=1.5, dash="dot")
        names = {"forward": _("forward, KL(P‖Q)"), "reverse": _("reverse, KL(Q‖P)")}
        for way, record in now.items():
            picture.line(XS, _gaussian(record).density(XS), COLORS[way], names[way], width=3.5)
        picture.handle("mean", settings.mean, 0, value="{x}", label=_("drag the start"))
        lines = [_areas(way, found[way]) for way in now]
        if 0 < step < len(paths["reverse"]) - 1:
            lines += _move(paths["reverse"][step - 1], now["reverse"])
        caption = _(
            "Forward KL has Q at mean {a} and σ {b}. Reverse KL has it at mean {c} and σ {d}.",
            a=round(now["forward"].mean, 3),
            b=now["forward"].sd,
            c=round(now["reverse"].mean, 3),
            d=now["reverse"].sd,
        )
        return Frame([picture, *(integrand_plot(way, found[way], span) for way in now)], caption, lines)

    notes = [_("The integrands' axes suit the last step, so earlier ones may run off the top.")]
    if not all(path[-1].converged for path in paths.values()):
        notes.append(_("The descent was still moving at its limit of steps."))
    layout = "aaabb/" * 5 + "aaacc/" * 2 + "wwwcc/wwwcc/wwwcc"
    return Scene(range(max(map(len, paths.values()))), frame, layout=layout, notes=notes)


def positive_scene(settings: Settings) -> Scene:
    P, Q = target(settings), Mixture.single(settings.mean, settings.sd)
    picture = target_plot(_("Put Q anywhere"), P, 1.12 * max(P.density(XS).max(), Q.density(XS).max()))
    picture.line(XS, Q.density(XS), MODEL, "Q", width=3.5)
    picture.handle("mean", settings.mean, 0, value="{x}", label=_("drag Q"))
    found = {way: _integrand(P, Q, way) for way in COLORS}
    plots = [integrand_plot(way, one, span_of(one.values, one.floor), floor=True) for way, one in found.items()]
    caption = _("Neither integrand goes below its dashed curve, whose area is 0. So neither KL can be negative.")
    if found["forward"].above < 1e-12:
        caption = _("Q equals P, so both integrands are 0 everywhere. Only then is KL 0.")
    frame = Frame([picture, *plots], caption, [_areas(way, one) for way, one in found.items()])
    return Scene.still(frame, layout="aw/aw/bc/bc/bc")


def gradient_scene(settings: Settings) -> Scene:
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

    return Scene(range(len(means)), frame, start=means.index(settings.mean), sweeps="mean")


def _settled(slope: float) -> float:
    """At the minimum, what is left of a slope is the rounding of two integrals."""
    return float(slope) if abs(slope) > 1e-10 else 0.0


def _gaussian(record: Descent) -> Mixture:
    return Mixture.single(record.mean, record.sd)


def _integrand(P: Mixture, Q: Mixture, direction: str) -> Integrand:
    return integrand(P, Q, XS) if direction == "forward" else integrand(Q, P, XS)


def _areas(direction: str, found: Integrand) -> Worked:
    label = _("Forward KL") if direction == "forward" else _("Reverse KL")
    numbers = num(found.above, _("adds")) - num(found.below, _("takes away"))
    return Worked(label, _FORMULAS[direction], numbers, found.kl, unit=_("nats"))


def _move(before: Descent, after: Descent) -> list[Worked]:
    mean = num(before.mean) - after.rate * num(before.sd) ** 2 * before.gradient[0]
    sd = before.sd * exp(-num(after.rate / 2) * before.gradient[1])
    return [
        Worked(_("Reverse, new mean"), r"\mu - \eta\,\sigma^2 g_\mu", mean, after.mean, ask=True),
        Worked(_("Reverse, new σ"), r"\sigma\,\exp\left(-\frac{\eta}{2}\,g_\sigma\right)", sd, after.sd),
    ]
