"""Batch descent at ever larger rates, up to and past the one at which it diverges."""

from dataclasses import replace

import numpy as np

from byhand.figures.theme import ERROR, MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Number, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.origins import setting

from ...descent.bowl import Bowl
from .controls import N_STEPS, ONE_NUMBER, SPRING, START, UNSCALED
from .curvature import Curvature
from .pictures import Curve, heights_of, heights_plot, start_handle
from .runs import from_handle, lowest, optimised, script
from .working import Optimised

SHARE = Number("share", N_("Share of the limit"), 0.9, 0.01, 1.5)
_SHARES = (0.05, 0.1, 0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 1.0, 1.02, 1.05, 1.1, 1.25)


def at_share(problem: Problem, settings: Settings, share: float) -> Optimised:
    eta = share * 2 / float(Curvature(problem).steepest.result)
    return optimised(problem, from_handle(settings, optimiser="batch", eta=eta))


def scene(problem: Problem, settings: Settings) -> Scene:
    shares, steepest = sorted({*_SHARES, settings.share}), Curvature(problem).steepest
    limit = Worked(_("The limit"), r"2 / \lambda_{\max}", frac(2, steepest.ref), 2 / steepest.result)
    bottom = lowest(problem, from_handle(settings))
    bowl = Bowl(at_share(problem, settings, 1), bottom, aspect=1.15)

    def frame(step: int) -> Frame:
        share = shares[step - 1]
        run, color = at_share(problem, settings, share), MODEL if share < 1 else ERROR
        eta = Worked(_("Learning rate"), r"\eta", setting(SHARE.name, share) * limit.ref, run.settings.eta)
        numbers = 1 - eta.ref * steepest.ref
        factor = Worked(_("Factor across the valley"), r"1 - \eta \lambda_{\max}", numbers, 1 - 2 * share)
        plot = bowl.empty()
        bowl.draw(plot, run, len(run.steps) - 1, color)
        start_handle(plot, run)
        chart = heights_plot([Curve(heights_of(run, bottom), color)], settings.n_steps, settings.n_steps, rises=True)
        return Frame([plot, chart], _caption(share, run.settings.eta), [limit, eta, replace(factor, ask=True)])

    return Scene.sweeping(SHARE.name, shares, settings.share, frame)


def _caption(share: float, eta: float) -> str:
    if share <= 0.5:
        return _("With η = {eta}, no step crosses the valley's floor. That is safe, but slow.", eta=eta)
    if share < 1:
        return _("With η = {eta}, each step crosses the valley and lands lower on the other side.", eta=eta)
    if np.isclose(share, 1):
        return _("At the limit, η = {eta}, it bounces from side to side for ever.", eta=eta)
    return _("With η = {eta}, each step lands higher on the other side than the last: it diverges.", eta=eta)


def code(problem: Problem, settings: Settings) -> str:
    limit = 'print("the limit on η:", 2 / np.linalg.eigvalsh(A.T @ A / len(A))[-1])'
    return script(at_share(problem, settings, settings.share)) + "\n" + limit


VIEW = View(
    id="rate",
    title=N_("The rate that diverges"),
    question=N_("How large can the learning rate be?"),
    needs=ONE_NUMBER,
    default_data=SPRING,
    controls=(SHARE, N_STEPS, UNSCALED, START),
    tries=(
        Try(
            N_("Just past the limit"),
            N_("At 5% over the limit, the zigzag widens and the loss grows without end."),
            {"share": 1.05},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Up to $2/\\lambda_{\\max}$, where $\\lambda_{\\max}$ is the loss's steepest curvature: the largest "
        "eigenvalue of its **Hessian**. Along a direction of curvature $\\lambda$, each step multiplies the distance "
        "from the bottom by $1 - \\eta\\lambda$. Between 0 and 1, that creeps down one side. Between $-1$ and 0, it "
        "crosses over and still shrinks. Below $-1$ it grows, and descent **diverges**.\n\n"
        "So the steepest direction sets the largest rate, while the flattest sets how many steps that rate then "
        "needs. For the squared error the limit is exact, and does not depend on the start."
    ),
)
