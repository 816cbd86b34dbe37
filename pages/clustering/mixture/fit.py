"""The mixture that the lab's settings ask for, and what its views all say about it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering import GaussianMixture
from byhand.engine.clustering.checks import as_probabilities
from byhand.engine.clustering.em import Shares
from byhand.engine.clustering.mixture import MixtureStep
from byhand.lab import Problem, Settings
from byhand.lab.origins import setting

from ..common import collapse_notes, starts
from .estimates import Model
from .start import Start, typed_covariances
from .working import Working

MOST_ITERATIONS = 100
TOLERANCE = 1e-4
_FIXED = {
    "all": (),
    "means-weights": ("covariances",),
    "means-variances": ("weights",),
    "means": ("weights", "covariances"),
}


@dataclass(frozen=True, eq=False)
class Fit:
    model: GaussianMixture
    steps: list[MixtureStep]
    placed: Floats  # the starting means, in the user's units


def fitted(problem: Problem, settings: Settings) -> tuple[Fit, list[str]]:
    placed, notes = starts(problem, settings.means_init, settings.n_components, settings.random_state)

    def compute() -> Fit:
        model = GaussianMixture(
            settings.n_components,
            covariance_type=settings.covariance_type,
            reg_covar=settings.reg_covar,
            tol=0 if settings.iterations else TOLERANCE,
            max_iter=settings.iterations or MOST_ITERATIONS,
            means_init=problem.scaler.apply(placed),
            weights_init=_weights(settings),
            precisions_init=_precisions(problem, settings),
            random_state=settings.random_state,
            fixed=_FIXED[settings.learn],
        )
        return Fit(model, list(model.steps(problem.Z)), placed)

    names = (
        "n_components",
        "covariance_type",
        "reg_covar",
        "random_state",
        "means_init",
        "weights_init",
        "variances_init",
        "learn",
        "iterations",
    )
    fit = problem.cached(("mixture", *(settings[name] for name in names)), compute)
    return fit, notes if fit.model.stop_ == "singular" else notes + collapse_notes(fit.model.collapsed_)


def working_of(problem: Problem, settings: Settings, fit: Fit) -> Working:
    floor = setting("reg_covar", settings.reg_covar) if settings.reg_covar else None
    start = Start.of(problem, settings, fit.placed)
    return Working(Model(problem, fit.steps, start, settings.covariance_type, floor, fit.model.fixed))


def _weights(settings: Settings) -> Floats:
    K, typed = settings.n_components, settings.weights_init
    return np.full(K, 1 / K) if typed is None else as_probabilities("π", np.ravel(typed), K)


def _precisions(problem: Problem, settings: Settings) -> Any:
    """Typed variances, or else each column's own over K, in the shape that the covariance type takes."""
    K, d, typed = settings.n_components, len(problem.features), settings.variances_init
    if typed is None:
        spread = (problem.Z - problem.Z[0]).var(axis=0)
        matrices = np.tile(np.diag(np.where(spread > 0, spread, 1.0) / K), (K, 1, 1))
    else:
        matrices = typed_covariances(typed, K, d) / np.outer(problem.scaler.sd, problem.scaler.sd)
    variances = matrices.diagonal(axis1=1, axis2=2)
    return {
        "full": np.linalg.inv(matrices),
        "tied": np.linalg.inv(matrices.mean(axis=0)),
        "diag": 1 / variances,
        "spherical": 1 / variances.mean(axis=1),
    }[settings.covariance_type]


def probe_at(problem: Problem, settings: Settings, shares: Shares) -> Floats:
    """Until it is placed, the probe stands on the row that the components share most evenly."""
    return problem.probe(settings.probe, problem.X[shares.responsibilities.max(axis=0).argmin()])


def in_user_units(problem: Problem, log_densities: Any, rows: int = 1) -> Any:
    """The log-density of `rows` standardised rows, as that of the rows themselves."""
    return log_densities - rows * float(np.log(problem.scaler.sd).sum())
