"""Each KL's integrand stays above a curve whose area is 0."""

from byhand.engine.information import Mixture
from byhand.figures.losses.densities import COLORS, XS, integrand_plot, span_of, target_plot
from byhand.figures.theme import MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View

from .gaussians import CONTROLS, directed_integrand, kl_line, target
from .script import integrals_script, q_arguments


def scene(problem: Problem, settings: Settings) -> Scene:
    P, Q = target(settings), Mixture.single(settings.mean, settings.sd)
    picture = target_plot(_("Put Q anywhere"), P, 1.12 * max(P.density(XS).max(), Q.density(XS).max()))
    picture.line(XS, Q.density(XS), MODEL, "Q", width=3.5)
    picture.handle("mean", settings.mean, 0, value="{x}", label=_("drag Q"))
    found = {way: directed_integrand(P, Q, way) for way in COLORS}
    plots = [integrand_plot(way, one, span_of(one.values, one.floor), floor=True) for way, one in found.items()]
    caption = _("Neither integrand goes below its dashed curve, whose area is 0. So neither KL can be negative.")
    if found["forward"].above < 1e-12:
        caption = _("Q equals P, so both integrands are 0 everywhere. Only then is KL 0.")
    frame = Frame(
        [picture, *plots], caption, [kl_line(way, one, settings.mean, settings.sd) for way, one in found.items()]
    )
    return Scene.still(frame)


def code(problem: Problem, settings: Settings) -> str:
    start = q_arguments(settings)
    answer = f"{{'forward': forward({start}), 'reverse': reverse({start})}}"
    return integrals_script(settings, answer)


VIEW = View(
    id="positive",
    title=N_("KL is never negative"),
    question=N_("Why can a KL divergence never be negative?"),
    needs=None,
    default_data=None,
    controls=CONTROLS,
    scene=scene,
    code=code,
    explanation=N_(
        "Because $\\ln t \\le t - 1$. With $t = q/p$, this gives $p \\ln(p/q) \\ge p - q$ at every point, so the "
        "integrand never goes below the dashed curve. That curve's area is $1 - 1 = 0$, since both densities integrate "
        "to 1. So KL is at least 0, and equals 0 only when $Q = P$. This is **Gibbs' inequality**, which also follows "
        "from **Jensen's inequality**.\n\n"
        "The integrand itself is negative wherever $Q$ exceeds $P$, but the positive part always outweighs that."
    ),
)
