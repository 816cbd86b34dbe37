"""EM on one column: a single unknown mean, whose whole likelihood can be drawn, and a full mixture."""

from collections.abc import Callable

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.em import expected_log
from byhand.engine.clustering.gaussians import Gaussians, MeansOnly, Mixture, log_joint
from byhand.engine.errors import InputError
from byhand.figures import Axis, Plot
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.figures.theme import GREY, MUTED
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import frac, total

from ..common import collapse_notes, starts
from .climb import Climb, draw, frame_of, path_plot, scene_of

WIDTH = 0.4  # the moving bump's standard deviation, as a share of the column's
FLOOR = 1e-6


def one_mean(problem: Problem) -> Callable[[float], Gaussians]:
    """A narrow bump at θ and a fixed background with the column's own mean and variance, half and half."""
    mean, variance = problem.X.mean(), _variance(problem)
    return lambda theta: Gaussians(np.full(2, 0.5), np.array([[theta], [mean]]), variance * np.array([[WIDTH**2], [1]]))


def one_mean_climb(problem: Problem, settings: Settings) -> Climb:
    low, high = problem.X.min(), problem.X.max()
    theta = low + 0.97 * (high - low) if settings.theta is None else float(np.clip(settings.theta, low, high))
    return Climb.of(MeansOnly(Mixture(problem.X), slice(1)), one_mean(problem)(theta))


def bound_scene(problem: Problem, settings: Settings) -> Scene:
    climb, params = one_mean_climb(problem, settings), one_mean(problem)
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
        return _frame(problem, climb, index, plot)

    notes = [_("Only θ is learnt. Component 2 is a fixed background with the column's own mean and variance.")]
    if levels.max() > reached[-1] + 0.1:
        notes.append(
            _("This start ends at ln L = {end}, and the highest peak is {best}.", end=reached[-1], best=levels.max())
        )
    return scene_of(frame, climb, start=2, notes=notes, layout="aaabb/" * 3 + "wwwww")


def mixture_climb(problem: Problem, settings: Settings) -> tuple[Climb, list[str]]:
    K = settings.n_components
    means, notes = starts(problem, settings.means_init, K, settings.random_state)
    start = Gaussians(np.full(K, 1 / K), means, np.full((K, 1), _variance(problem)))
    return problem.cached(("em", means.tobytes()), lambda: Climb.of(Mixture(problem.X, "diag", FLOOR), start)), notes


def mixture_scene(problem: Problem, settings: Settings) -> Scene:
    climb, notes = mixture_climb(problem, settings)
    notes += collapse_notes(Mixture(problem.X, "diag", FLOOR).collapsed(climb.steps[-1].params))
    return scene_of(lambda index: _frame(problem, climb, index, path_plot(climb, index)), climb, notes=notes)


def _frame(problem: Problem, climb: Climb, index: int, curve: Plot) -> Frame:
    step = climb.steps[index]
    gamma: Floats = step.posterior.responsibilities
    plot = MixturePlot(problem, "")
    if step.kind == "M":
        plot.components(climb.steps[index - 1].params, before=True)
    plot.components(step.params)
    plot.blended(gamma)
    own = []
    if step.kind == "M" and gamma[0].sum() > 1e-100:
        numbers = frac(float(gamma[0] @ problem.X[:, 0]), gamma[0].sum())
        label = _("Mean of component 1 after M-step {t}", t=step.iteration)
        own = [Worked(label, r"\sum_i \gamma_i x_i \,/ \sum_i \gamma_i", numbers, step.params.means[0, 0], ask=True)]
    parts = map(expected_log, gamma, log_joint(problem.X.T, step.params))
    return frame_of(climb, index, [curve, plot], own, total(parts) if len(gamma) > 1 else None)


def _variance(problem: Problem) -> float:
    if not np.ptp(problem.X):
        raise InputError(
            N_("“{column}” is constant, so no Gaussian fits it. Choose another column."), column=problem.features[0]
        )
    return float(problem.X.var())
