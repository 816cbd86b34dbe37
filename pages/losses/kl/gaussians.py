"""One Gaussian Q against a two-peaked P: their controls, and the KL between them either way."""

from byhand.engine.information import Integrand, Mixture, integrand
from byhand.figures.losses.densities import REACH, XS
from byhand.i18n import N_, _
from byhand.lab import Number, Settings, Worked
from byhand.lab.arithmetic import num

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


def kl_line(direction: str, found: Integrand) -> Worked:
    label = _("Forward KL") if direction == "forward" else _("Reverse KL")
    numbers = num(found.above, _("adds")) - num(found.below, _("takes away"))
    return Worked(label, _FORMULAS[direction], numbers, found.kl, unit=_("nats"))
