"""EM for a single unknown mean, whose whole likelihood can be drawn."""

from collections.abc import Callable

import numpy as np

from byhand.engine.clustering.gaussians import Gaussians, MeansOnly, Mixture
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, MUTED
from byhand.i18n import N_, _
from byhand.lab import Frame, Position, Problem, Scene, Settings, Try, View
from byhand.lab.arithmetic import const, frac
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting
from byhand.lab.script import literal

from .. import algorithms
from ..mixture.estimates import Model
from ..mixture.start import Start, column_variance
from ..mixture.working import Working
from .bumps import EXAMPLE, NEEDS, bumps_frame, varying_variance
from .climb import MOST_ITERATIONS, Climb, draw, scene_of

WIDTH = 0.4  # the moving bump's standard deviation, as a share of the column's


def one_mean(problem: Problem) -> Callable[[float], Gaussians]:
    """A narrow bump at θ and a fixed background with the column's own mean and variance, half and half."""
    mean, variance = problem.X.mean(), varying_variance(problem)
    return lambda theta: Gaussians(np.full(2, 0.5), np.array([[theta], [mean]]), variance * np.array([[WIDTH**2], [1]]))


def one_mean_climb(problem: Problem, settings: Settings) -> Climb:
    low, high = problem.X.min(), problem.X.max()
    theta = low + 0.97 * (high - low) if settings.theta is None else float(np.clip(settings.theta, low, high))
    return Climb.of(MeansOnly(Mixture(problem.X), slice(1)), one_mean(problem)(theta))


def _working(problem: Problem, climb: Climb) -> Working:
    theta, variance = climb.steps[0].params.means[0, 0], column_variance(problem, 0)
    start = Start(
        lambda k: frac(1, 2),
        lambda k: problem.cells.mean(0) if k else setting("theta", theta),
        lambda k, a, b: variance if k else const(WIDTH) ** 2 * variance,
    )
    return Working(Model(problem, climb.steps, start, fixed=("weights", "covariances"), fixed_means=[1]))


def scene(problem: Problem, settings: Settings) -> Scene:
    climb, params = one_mean_climb(problem, settings), one_mean(problem)
    working = _working(problem, climb)
    path = np.array([step.params.means[0, 0] for step in climb.steps])
    xs = np.linspace(problem.X.min(), problem.X.max(), 201)
    levels = problem.cached("likelihood", lambda: np.array([climb.model.e_step(params(x)).log_likelihood for x in xs]))
    reached = np.array([step.log_likelihood for step in climb.steps])
    x = Axis.over(_("θ, the mean of component 1 ({column})", column=problem.features[0]), xs, pad=0.04)
    y = Axis.over("ln L", levels, reached, pad=0.16)

    def frame(index: int) -> Frame:
        bound = climb.bound(index)
        plot = Plot(_("The climb"), x, y)
        plot.markers(path[: index + 1 : 2], reached[: index + 1 : 2], GREY, size=8, under=True)
        # In θ the bound is exactly a parabola, so three of its values give the rest.
        along = np.linspace(-1, 1, len(xs))
        left, middle, right = (bound(params(theta)) for theta in xs[::100])
        floors = middle + (right - left) / 2 * along + ((right + left) / 2 - middle) * along**2
        draw(plot, climb, index, (xs, levels, floors), (path[index - index % 2], path[index]))
        assert y.range
        plot.vline(path[0], MUTED, dash="dot", width=1)
        plot.handle("theta", path[0], 0.95 * y.range[0] + 0.05 * y.range[1], value="{x}", label=_("start here"))
        return bumps_frame(working, climb, index, plot)

    notes = [_("Only θ is learnt. Component 2 is a fixed background with the column's own mean and variance.")]
    if settings.theta is not None and settings.theta != path[0]:
        notes.append(
            _("The start {typed} is outside the data, so θ starts at {used}.", typed=settings.theta, used=path[0])
        )
    if levels.max() > reached[-1] + 0.1:
        notes.append(
            _("This start ends at ln L = {end}, and the highest peak is {best}.", end=reached[-1], best=levels.max())
        )
    return scene_of(frame, climb, start=2, notes=notes, layout=ABREAST)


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
    title=N_("One unknown mean"),
    question=N_("How does EM climb the likelihood by way of a lower bound?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(Position("theta", N_("Starting θ")),),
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
    algorithm=algorithms.EM,
)
