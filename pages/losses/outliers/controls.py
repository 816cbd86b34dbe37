"""Huber's δ, set from the noise or typed."""

from byhand.engine.errors import InputError
from byhand.engine.linear.robust import fit_absolute
from byhand.i18n import N_
from byhand.lab import LogScale, Position, Problem, Settings

from .fits import arrays, noise_level, residuals_of

EPSILON = LogScale(
    "epsilon",
    N_("Huber's δ, in units of the noise"),
    1.35,
    0.1,
    100,
    clears=("delta",),
    help=N_("The noise is taken as 1.4826 times the median absolute residual of the MAE fit."),
)
DELTA = Position("delta", N_("Huber's δ, typed in the target's units"), advanced=True)


def huber_delta(problem: Problem, settings: Settings) -> float:
    if settings.delta is None:
        X, y = arrays(problem)
        absolute = problem.cached("absolute", lambda: fit_absolute(X, y))
        return float(settings.epsilon * noise_level(residuals_of(absolute, X, y)))
    if settings.delta <= 0:
        raise InputError(N_("Huber's δ must be above 0. Leave it empty to have it set from the noise."))
    return float(settings.delta)
