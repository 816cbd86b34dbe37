"""EM for a whole mixture on one column."""

from functools import partial

import numpy as np

from byhand.engine.clustering.gaussians import Gaussians, Mixture
from byhand.i18n import N_
from byhand.lab import Count, Frame, Matrix, Problem, Scene, Settings, View
from byhand.lab.arithmetic import const
from byhand.lab.script import literal

from .. import algorithms
from ..common import RANDOM_STATE, collapse_notes, starts
from ..mixture.estimates import Model
from ..mixture.start import Start, column_variance, even_weight, placed_mean
from ..mixture.working import Working
from .bumps import EXAMPLE, NEEDS, bumps_lines, bumps_plot, varying_variance
from .climb import MOST_ITERATIONS, TOLERANCE, Climb, frame_of, path_plot, scene_of

FLOOR = 1e-6


def mixture_climb(problem: Problem, settings: Settings) -> tuple[Climb, list[str]]:
    K = settings.n_components
    means, notes = starts(problem, settings.means_init, K, settings.random_state)
    start = Gaussians(np.full(K, 1 / K), means, np.full((K, 1), varying_variance(problem)))
    return problem.cached(("em", means.tobytes()), lambda: Climb.of(Mixture(problem.X, "diag", FLOOR), start)), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    climb, notes = mixture_climb(problem, settings)
    notes += collapse_notes(Mixture(problem.X, "diag", FLOOR).collapsed(climb.steps[-1].params))
    mean = partial(placed_mean, problem, settings, climb.steps[0].params.means)
    start = Start(lambda k: even_weight(settings.n_components), mean, lambda k, a, b: column_variance(problem, 0))
    working = Working(Model(problem, climb.steps, start, "diag", const(FLOOR)))

    def frame(index: int) -> Frame:
        panels = [bumps_plot(problem, climb, index), path_plot(climb, index)]
        return frame_of(climb, index, panels, bumps_lines(working, climb.steps[index]), working)

    return scene_of(frame, climb, lead=_clearest(climb), notes=notes)


def _clearest(climb: Climb) -> int | None:
    """The M-step that gains most, of those after the first, which mostly narrows the broad start."""
    gains = np.diff([step.log_likelihood for step in climb.steps[::2]])
    return 2 * (int(gains[1:].argmax()) + 2) if len(gains) > 1 else None


def code(problem: Problem, settings: Settings) -> str:
    start = mixture_climb(problem, settings)[0].steps[0].params
    return f"""
        from sklearn.mixture import GaussianMixture

        model = GaussianMixture(
            {len(start.weights)}, covariance_type="diag", reg_covar={FLOOR} * X.var(),
            max_iter={MOST_ITERATIONS}, tol={TOLERANCE} / len(X),
            weights_init={literal(start.weights)},
            means_init={literal(start.means)},
            precisions_init={literal(1 / start.covariances)},
        ).fit(X)
        result = {{"log-likelihood": model.score(X) * len(X), "means": model.means_}}
        print(result)
    """


VIEW = View(
    id="mixture",
    title=N_("Gaussian mixture"),
    question=N_("How does EM fit the weights, means and variances of a Gaussian mixture?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(
        Count("n_components", N_("K, the number of components"), 2, 1, 5),
        Matrix("means_init", N_("Starting means"), None, columns=1, most=5, on_data=True),
        RANDOM_STATE,
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "It treats each point's component as the hidden variable. The **E-step** shares every point among the "
        "components by Bayes' rule, and the colours along the foot show those **responsibilities**. The "
        "**M-step** then fits each bell curve to its share. Its weight is its mean responsibility, and its mean "
        "and variance are those of the points, weighted by their responsibilities.\n\n"
        "Each M-step goes to the top of a lower bound on the log-likelihood. The second picture draws both along "
        "the path that EM takes, since there are too many parameters to give each an axis."
    ),
    algorithm=algorithms.EM,
)
