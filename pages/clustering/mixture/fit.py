"""The mixture that the lab's settings ask for, and what its views all say about it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering import GaussianMixture
from byhand.engine.clustering.checks import as_probabilities
from byhand.engine.clustering.em import Shares
from byhand.engine.clustering.gaussians import Gaussians, log_joint, log_normals
from byhand.engine.clustering.mixture import MixtureStep
from byhand.engine.errors import InputError
from byhand.i18n import N_, _, fmt
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import exp, frac, num, total

from ..common import collapse_notes, starts

MOST_ITERATIONS = 100
TOLERANCE = 1e-4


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
            tol=TOLERANCE,
            max_iter=MOST_ITERATIONS,
            means_init=problem.scaler.apply(placed),
            weights_init=_weights(settings),
            precisions_init=_precisions(problem, settings),
            random_state=settings.random_state,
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
    )
    fit = problem.cached(("mixture", *(settings[name] for name in names)), compute)
    return fit, notes if fit.model.stop_ == "singular" else notes + collapse_notes(fit.model.collapsed_)


def _weights(settings: Settings) -> Floats:
    K, typed = settings.n_components, settings.weights_init
    return np.full(K, 1 / K) if typed is None else as_probabilities("π", np.ravel(typed), K)


def _precisions(problem: Problem, settings: Settings) -> Any:
    """Typed variances, or else each column's own over K, in the shape that the covariance type takes."""
    K, d, typed = settings.n_components, len(problem.features), settings.variances_init
    if typed is None:
        spread = (problem.Z - problem.Z[0]).var(axis=0)
        variances = np.tile(np.where(spread > 0, spread, 1.0) / K, (K, 1))
    elif len(typed) in (1, K) and len(typed[0]) in (1, d) and np.min(typed) >= 1e-100:
        variances = np.broadcast_to(typed, (K, d)) / problem.scaler.sd**2
    else:
        raise InputError(N_("Starting variances must be positive: one line for all components, or one for each."))
    return {
        "full": np.eye(d) / variances[:, None],
        "tied": np.diag(1 / variances.mean(axis=0)),
        "diag": 1 / variances,
        "spherical": 1 / variances.mean(axis=1),
    }[settings.covariance_type]


def probe_at(problem: Problem, settings: Settings, shares: Shares) -> Floats:
    """Until it is placed, the probe stands on the row that the components share most evenly."""
    return problem.probe(settings.probe, problem.X[shares.responsibilities.max(axis=0).argmin()])


def bayes_lines(problem: Problem, params: Gaussians, at: Floats, iteration: int) -> list[Worked]:
    """Bayes' rule at a point, with densities per unit of the user's columns."""
    column, stretch = problem.scaler.apply(at)[:, None], -in_user_units(problem, 0.0)
    logs = log_normals(column, params.means, params.covariances)[:, 0] - stretch
    shares = Shares.of(joint := log_joint(column, params))
    gamma, log_density = shares.responsibilities[:, 0], shares.log_likelihood - stretch
    order = np.argsort(-gamma, kind="stable")[:2].tolist()
    where = ", ".join(map(fmt, at))
    label = _("E-step {t}: share of component {k} at ({x})", t=iteration, k=order[0] + 1, x=where)
    if log_density < -600:  # every density underflows, so only their ratios can be shown
        k, ratios = order[0], (joint[:, 0] - joint.max())[params.weights > 0]
        formula = rf"\gamma_{k + 1} = 1 / \sum_j e^{{\ln \pi_j \phi_j - \ln \pi_{k + 1} \phi_{k + 1}}}"
        return [Worked(label, formula, frac(1, total(map(exp, ratios.tolist()))), gamma[k], ask=True)]
    terms = [num(weight) * density for weight, density in zip(params.weights, np.exp(logs), strict=True)]
    density = float(np.exp(log_density))
    return [
        Worked(_("Density at the probe"), r"p(x) = \sum_k \pi_k\, \phi_k(x)", total(terms), density),
        *(
            Worked(
                label if k == order[0] else _("Component {k}", k=k + 1),
                rf"\gamma_{k + 1} = \frac{{\pi_{k + 1}\, \phi_{k + 1}(x)}}{{p(x)}}",
                frac(terms[k], density),
                gamma[k],
                ask=k == order[0],
            )
            for k in order
            if k == order[0] or logs[k] > -700
        ),
    ]


def in_user_units(problem: Problem, log_densities: Any, rows: int = 1) -> Any:
    """The log-density of `rows` standardised rows, as that of the rows themselves."""
    return log_densities - rows * float(np.log(problem.scaler.sd).sum())
