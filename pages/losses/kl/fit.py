"""Q is fitted to P by forward and by reverse KL, from the same start."""

import numpy as np

from byhand.engine.information import Descent, Mixture, fit_gaussian
from byhand.figures.losses.densities import COLORS, XS, integrand_plot, span_of, target_plot
from byhand.figures.theme import MUTED
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, exp, frac, operand
from byhand.lab.counters import ITERATION
from byhand.lab.origins import setting, solved

from .. import algorithms
from .gaussians import CONTROLS, directed_integrand, integral, kl_line, target
from .script import integrals_script, q_arguments


def scene(problem: Problem, settings: Settings) -> Scene:
    P, start = target(settings), Mixture.single(settings.mean, settings.sd)
    paths = {way: list(fit_gaussian(P, way, settings.mean, settings.sd)) for way in COLORS}
    narrowest = min(1.0, *(record.sd for path in paths.values() for record in path))
    top = 1.12 / (narrowest * np.sqrt(2 * np.pi))
    # The first steps' integrands can be many times the size of the last, which are the ones to see whole.
    low, high = span_of(*(directed_integrand(P, _gaussian(path[-1]), way).values for way, path in paths.items()))
    span = (min(1.5 * low, -0.3 * high), 1.5 * high)

    def frame(step: int) -> Frame:
        now = {way: path[min(step, len(path) - 1)] for way, path in paths.items()}
        found = {way: directed_integrand(P, _gaussian(record), way) for way, record in now.items()}
        picture = target_plot(_("Q fitted each way"), P, top)
        picture.line(XS, start.density(XS), MUTED, _("starting Q"), width=1.5, dash="dot")
        names = {"forward": _("forward, KL(P‖Q)"), "reverse": _("reverse, KL(Q‖P)")}
        for way, record in now.items():
            picture.line(XS, _gaussian(record).density(XS), COLORS[way], names[way], width=3.5)
        picture.handle("mean", settings.mean, 0, value="{x}", label=_("drag the start"))
        lines = [kl_line(way, found[way], record.mean, record.sd) for way, record in now.items()]
        if 0 < step < len(paths["reverse"]) - 1:
            lines += [_new_mean(paths["reverse"], step), _new_sd(paths["reverse"], step)]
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
    return Scene(range(max(map(len, paths.values()))), frame, counter=ITERATION, notes=notes)


def _gaussian(record: Descent) -> Mixture:
    return Mixture.single(record.mean, record.sd)


def _new_mean(path: list[Descent], step: int) -> Worked:
    before = path[step - 1]
    slope = integral(before.gradient[0], _("The slope of reverse KL by μ"), before.mean, before.sd)
    numbers = _mean(path, step - 1) - _rate(path, step) * _sd(path, step - 1) ** 2 * slope
    return Worked(_("Reverse, new mean"), r"\mu - \eta\,\sigma^2 g_\mu", numbers, path[step].mean, ask=True)


def _new_sd(path: list[Descent], step: int) -> Worked:
    before = path[step - 1]
    slope = integral(before.gradient[1], _("The slope of reverse KL by ln σ"), before.mean, before.sd)
    numbers = _sd(path, step - 1) * exp(-(frac(_rate(path, step), 2) * slope))
    return Worked(_("Reverse, new σ"), r"\sigma\,\exp\left(-\frac{\eta}{2}\,g_\sigma\right)", numbers, path[step].sd)


def _mean(path: list[Descent], step: int) -> Expr:
    return operand(path[step].mean, lambda: _new_mean(path, step)) if step else setting("mean", path[0].mean)


def _sd(path: list[Descent], step: int) -> Expr:
    return operand(path[step].sd, lambda: _new_sd(path, step)) if step else setting("sd", path[0].sd)


def _rate(path: list[Descent], step: int) -> Expr:
    how = _("The line search of step {step}: η is cut back until Q moves only a little, and KL falls.", step=step)
    return solved(path[step].rate, how, step=step)


def code(problem: Problem, settings: Settings) -> str:
    start = q_arguments(settings)
    answer = f"{{way: descend(loss, {start}) for way, loss in (('forward', forward), ('reverse', reverse))}}"
    return integrals_script(settings, answer)


VIEW = View(
    id="fit",
    title=N_("Forward and reverse"),
    question=N_("What is the difference between forward and reverse KL?"),
    needs=None,
    default_data=None,
    controls=CONTROLS,
    tries=(
        Try(
            N_("Start on the left"),
            N_("Reverse KL now picks the left peak. Forward KL ends where it did before, across both."),
            {"mean": -2.0},
        ),
        Try(
            N_("Start in the middle"),
            N_("Reverse KL is stuck across both peaks, in a local minimum that is worse than picking one."),
            {"mean": 0.0},
        ),
        Try(
            N_("Bring the peaks close"),
            N_("With no deep valley to avoid, both directions cover both peaks."),
            {"separation": 3.0},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.KL_DESCENT,
    explanation=N_(
        "Forward KL makes $Q$ cover all of $P$, and reverse KL lets it settle on one peak. KL averages over its first "
        "argument, so it only looks where that one has mass.\n\n"
        "**Forward KL**, $\\mathrm{KL}(P\\|Q)$, punishes $Q$ for missing any of $P$. It is **mass-covering**: a "
        "Gaussian ends with the mean and variance of $P$. Maximum likelihood works this way.\n\n"
        "**Reverse KL**, $\\mathrm{KL}(Q\\|P)$, punishes $Q$ for going where $P$ is small. It is **mode-seeking**: if "
        "the peaks are well apart, the start decides which it keeps. Variational inference and RLHF work this way."
    ),
)
