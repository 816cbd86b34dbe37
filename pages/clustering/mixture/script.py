"""The script of the views that fit a whole mixture."""

import numpy as np

from byhand.engine.clustering import GaussianMixture
from byhand.engine.clustering.gaussians import Mixture
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments, literal

from .fit import fitted


def code(problem: Problem, settings: Settings) -> str:
    model, kind = fitted(problem, settings)[0].model, settings.covariance_type
    if model.fixed:
        return _partly_known(problem, model)
    unit = np.sqrt(Mixture(problem.Z, kind).spread)
    stretch = {"diag": unit**2, "spherical": unit[0] ** 2}.get(kind, np.outer(unit, unit))
    return f"""
        from sklearn.mixture import GaussianMixture

        unit = np.array({literal(unit)})  # the lab's reg_covar is relative to these, squared
        model = GaussianMixture(
            {arguments(settings, "n_components", "covariance_type", "reg_covar", "random_state")},
            tol={model.tol}, max_iter={model.n_iter_ if model.stop_ == "singular" else model.max_iter},
            weights_init=np.array({literal(model.weights_init)}),
            means_init=np.array({literal(model.means_init)}) / unit,
            precisions_init=np.array({literal(np.asarray(model.precisions_init) * stretch)}),
        ).fit(X / unit)
        anomaly_scores = np.log({"unit * sd" if problem.scaled else "unit"}).sum() - model.score_samples(X / unit)
        result = {{"weights": model.weights_, "means": model.means_ * unit}}
        print(result, "log-likelihood:", -anomaly_scores.sum())
    """


def _partly_known(problem: Problem, model: GaussianMixture) -> str:
    given = model.get_params()
    return f"""
        from byhand.engine import GaussianMixture  # scikit-learn's learns every parameter

        model = GaussianMixture({arguments(given, *given)}).fit(X)
        anomaly_scores = {"np.log(sd).sum() " * problem.scaled}- model.score_samples(X)
        result = {{"weights": model.weights_, "means": model.means_}}
        print(result, "log-likelihood:", -anomaly_scores.sum())
    """
