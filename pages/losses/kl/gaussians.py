"""One Gaussian Q against a two-peaked P: their controls, and the KL between them either way."""

from byhand.engine.information import Integrand, Mixture, integrand
from byhand.figures.losses.densities import REACH, XS
from byhand.i18n import N_, _
from byhand.lab import Number, Settings, Worked
from byhand.lab.arithmetic import Expr, num
from byhand.lab.origins import solved

CONTROLS = (
    Number("separation", N_("Distance between P's peaks"), 7.0, 0, 10, 0.5),
    Number("weight", N_("Weight of the left peak"), 0.5, 0.05, 0.95, 0.05, advanced=True),
    Number("mean", N_("μ, the mean of Q"), 2.0, -REACH, REACH, 0.1),
    Number("sd", N_("σ, the width of Q"), 1.5, 0.5, 5, 0.1),
)
_FORMULAS = {"forward": r"\int p \,\ln\frac{p}{q}\,dx", "reverse": r"\int q \,\ln\frac{q}{p}\,dx"}


def target(settings: Settings) -> Mixture:
    half = settings.separation / 2
    return Mixture((settings.weight, 1 - settings.weight), (-half, half), (1.0, 1.0))


def directed_integrand(P: Mixture, Q: Mixture, direction: str) -> Integrand:
    return integrand(P, Q, XS) if direction == "forward" else integrand(Q, P, XS)


def integral(value: float, what: str, mean: float, sd: float, mark: str = "") -> Expr:
    """Of P against Q = N(mean, sd²), where it has no closed form."""
    template = N_("{what}, by numerical integration on a fine grid, for Q with μ = {mean} and σ = {sd}.")
    return solved(value, lambda: _(template, what=what, mean=mean, sd=sd), marks=[mark])


def kl_line(direction: str, found: Integrand, mean: float, sd: float) -> Worked:
    label = _("Forward KL") if direction == "forward" else _("Reverse KL")
    above = integral(found.above, _("The area above the axis"), mean, sd, f"{direction} adds")
    below = integral(found.below, _("The area below the axis"), mean, sd, f"{direction} takes")
    numbers, marks = num(above, _("adds")) - num(below, _("takes away")), [f"{direction} adds", f"{direction} takes"]
    return Worked(label, _FORMULAS[direction], numbers, found.kl, unit=_("nats"), marks=marks)
