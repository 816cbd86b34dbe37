"""EM for a single unknown mean, whose whole likelihood can be drawn."""

import numpy as np

from byhand.figures.theme import GREY, MODEL
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Try, View
from byhand.lab.script import literal

from .. import algorithms
from .bumps import EXAMPLE, NEEDS, bumps_lines, bumps_plot
from .climb import MOST_ITERATIONS, Climb, draw, frame_of, scene_of
from .landscape import THETA, WIDTH, Landscape, path_of

_USUAL_START = 0.97  # of the way across the data
_APART = 0.06  # of the data's range. A shorter move has no room for two labels


def one_mean_climb(problem: Problem, settings: Settings) -> Climb:
    low, high = problem.X.min(), problem.X.max()
    return Landscape(problem).climb(settings.theta, low + _USUAL_START * (high - low))


def scene(problem: Problem, settings: Settings) -> Scene:
    climb, land = one_mean_climb(problem, settings), Landscape(problem)
    working, path = land.working(climb), path_of(climb)
    reached = np.array([step.log_likelihood for step in climb.steps])

    def frame(index: int) -> Frame:
        plot, touching = land.plot(path[0], reached), index - index % 2
        plot.markers(path[: index + 1 : 2], reached[: index + 1 : 2], GREY, size=8, under=True)
        curves = (land.thetas, land.levels, land.floors(climb.bound(index)))
        draw(plot, climb, index, curves, (path[touching], path[index]))
        inwards = "middle left" if path[touching] > land.thetas.mean() else "middle right"
        plot.text(path[touching], reached[touching], ["\u2003" + _("E-step") + "\u2003"], size=14, position=inwards)
        if index > touching and abs(path[index] - path[touching]) > _APART * np.ptp(land.thetas):
            under = climb.bound(index)(climb.steps[index].params) - 0.11 * np.ptp(land.levels)
            plot.text(path[index], under, [_("M-step")], MODEL, size=14)
        panels = [plot, bumps_plot(problem, climb, index)]
        return frame_of(climb, index, panels, bumps_lines(working, climb.steps[index]), working)

    notes = land.notes(settings.theta, climb)
    if land.levels.max() > reached[-1] + 0.1:
        template = N_("This start ends at ln L = {end}, and the highest peak is {best}.")
        notes.append(_(template, end=reached[-1], best=land.levels.max()))
    return scene_of(frame, climb, start=2, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    steps = one_mean_climb(problem, settings).steps
    return f"""
        from scipy.stats import norm

        x, theta = X[:, 0], {literal(steps[0].params.means[0, 0])}
        background = norm.pdf(x, x.mean(), x.std())
        bump = norm.pdf(x, theta, {WIDTH} * x.std())
        for t in range({len(steps) // 2}):
            gamma = bump / (bump + background)  # the E-step
            theta = gamma @ x / gamma.sum()  # the M-step
            before, bump = bump, norm.pdf(x, theta, {WIDTH} * x.std())
            gain = np.log((bump + background) / (before + background)).sum()
            print("step", 2 * t + 2, "moves theta to", theta, "and the likelihood gains", gain)
        result = {{"theta": theta}}
    """


VIEW = View(
    id="bound",
    title=N_("EM: the lower bound"),
    question=N_("How does EM climb the likelihood by way of a lower bound?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(THETA,),
    tries=(
        Try(
            N_("Start on the other side"),
            N_("From here EM climbs the lower peak and stays there: it only ever goes up."),
            {"theta": 0.5},
            step=2 * MOST_ITERATIONS + 1,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "It climbs a simpler curve that lies under the likelihood. The **E-step** finds the posterior of the hidden "
        "variables at the current $\\theta$. That gives a **lower bound**, the **ELBO** $Q + H$, which touches the "
        "log-likelihood there. The **M-step** moves $\\theta$ to the top of the bound.\n\n"
        "The likelihood gains at least as much as the bound does, since the gap between them is a **KL divergence**, "
        "which was 0 and cannot be negative. So **expectation-maximisation** never goes down. But it climbs locally, "
        "so where it starts decides which peak it reaches. Drag the start to see."
    ),
    algorithm=algorithms.EM,
)
