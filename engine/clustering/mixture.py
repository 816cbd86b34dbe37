"""A mixture of Gaussians, p(x) = Σₖ πₖ N(x | μₖ, Σₖ), fitted by EM."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...rounding import steadied
from ..algebra import by_column
from ..arrays import Floats, Ints, check_count, check_option, check_range
from ..base import Estimator
from ..errors import N_, InputError
from ..randomness import generator
from .checks import as_points, as_probabilities, as_shaped, check_clusters
from .em import EMStep, Shares, bayes_rule, em_steps, normalise
from .gaussians import COVARIANCE_TYPES, Gaussians, Mixture, PartlyKnown, log_joint, log_joint_on_grid
from .kmeans import KMeans
from .nearest import first_true

MixtureStep = EMStep[Gaussians, Shares]


@dataclass(eq=False)
class GaussianMixture(Estimator):
    """`tol` applies to the log-likelihood per row, and `reg_covar` is a share of each column's variance.

    `fixed` may name "weights" and "covariances", which then keep their starting values.
    """

    kind = "density_estimator"

    n_components: int = 1
    _: KW_ONLY
    covariance_type: str = "full"
    tol: float = 1e-3
    reg_covar: float = 1e-6
    max_iter: int = 100
    n_init: int = 1
    weights_init: ArrayLike | None = None
    means_init: ArrayLike | None = None
    precisions_init: ArrayLike | None = None
    random_state: int | None = None
    fixed: tuple[str, ...] = ()

    def steps(self, X: Any, y: Any = None) -> Iterator[MixtureStep]:
        """Every run in turn. The model keeps the likeliest."""
        X = steadied(as_points(X))
        check_clusters("n_components", self.n_components, len(X))
        check_option("covariance_type", self.covariance_type, COVARIANCE_TYPES)
        check_range("reg_covar", self.reg_covar, 0, 1e100)
        check_range("tol", self.tol, 0)
        check_count("n_init", self.n_init, 1)
        for name in self.fixed:
            check_option("fixed", name, ("weights", "covariances"))
        model, rng = Mixture(X, self.covariance_type, self.reg_covar), generator(self.random_state)
        learner = PartlyKnown(model, self.fixed)
        ends = []
        for _ in range(self.n_init):
            try:
                for step in em_steps(learner, self._start(X, model, rng), self.max_iter, self.tol * len(X)):
                    yield step
            except np.linalg.LinAlgError:
                raise InputError(
                    N_("A starting covariance is singular. Raise reg_covar, or change the start.")
                ) from None
            ends.append(step)
        best = max(ends, key=lambda end: (end.stop != "singular", end.log_likelihood))
        self.n_features_in_ = X.shape[1]
        self.params_ = Gaussians(*(part.copy() for part in best.params))
        self.weights_, self.means_, covariances = self.params_
        shaped = {"tied": covariances[0], "spherical": covariances[:, 0]}
        self.covariances_ = shaped.get(self.covariance_type, covariances)
        self.n_iter_, self.stop_, self.converged_ = best.iteration - 1, best.stop, best.stop == "converged"
        self.lower_bound_ = best.log_likelihood / len(X)
        last = model.m_step(best.posterior, best.params) if best.stop == "singular" else best.params
        self.collapsed_ = model.collapsed(last)

    def predict_proba(self, X: Any) -> Floats:
        gamma, _ = bayes_rule(self._log_joint(X))
        return gamma.T

    def predict(self, X: Any) -> Ints:
        table = self._log_joint(X)
        return first_true(table == table.max(axis=0))

    def fit_predict(self, X: Any, y: Any = None) -> Ints:
        return self.fit(X).predict(X)

    def response(self, X: Any) -> Floats:
        return self.predict_proba(X)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        as_points([[np.abs(axis).max(initial=0) for axis in (xs, ys)]])
        table = log_joint_on_grid(xs, ys, self.params_)
        normalise(table)
        return np.moveaxis(table, 0, -1)

    def score_samples(self, X: Any) -> Floats:
        """ln p(x) of each row."""
        _, log_p = bayes_rule(self._log_joint(X))
        return log_p

    def score(self, X: Any, y: Any = None) -> float:
        return float(self.score_samples(X).mean())

    @property
    def precisions_cholesky_(self) -> Floats:
        """The upper triangular U with Σ⁻¹ = UUᵀ, in the shape of `covariances_`. For a variance it is 1 / σ."""
        Sigma: Floats = self.covariances_
        if self.covariance_type in ("diag", "spherical"):
            return 1 / np.sqrt(Sigma)
        upper: Floats = np.linalg.inv(np.linalg.cholesky(Sigma).swapaxes(-1, -2))
        return upper

    @property
    def precisions_(self) -> Floats:
        """Σ⁻¹, in the shape of `covariances_`."""
        U = self.precisions_cholesky_
        return U**2 if self.covariance_type in ("diag", "spherical") else U @ U.swapaxes(-1, -2)

    @property
    def n_parameters_(self) -> int:
        K, d = self.means_.shape
        matrix = d * (d + 1) // 2
        covariances = {"full": K * matrix, "tied": matrix, "diag": K * d}.get(self.covariance_type, K)
        counts = {"weights": K - 1, "means": K * d, "covariances": covariances}
        return int(sum(count for name, count in counts.items() if name not in self.fixed))

    def bic(self, X: Any) -> float:
        """−2 ln L + p ln n."""
        scores = self.score_samples(X)
        return float(-2 * scores.sum() + self.n_parameters_ * np.log(len(scores)))

    def aic(self, X: Any) -> float:
        return float(-2 * self.score_samples(X).sum() + 2 * self.n_parameters_)

    def sample(self, n_samples: int = 1) -> tuple[Floats, Ints]:
        """New rows and their components: draw k by π, then x = μₖ + Lₖε with Σₖ = LₖLₖᵀ and ε standard normal."""
        check_count("n_samples", n_samples, 1)
        rng = generator(self.random_state)
        labels = rng.choice(len(self.weights_), n_samples, p=self.weights_ / self.weights_.sum())
        rows = rng.standard_normal((n_samples, self.n_features_in_))
        for k, root in enumerate(np.linalg.cholesky(self.params_.matrices)):
            rows[labels == k] = self.means_[k] + rows[labels == k] @ root.T
        return rows, labels

    def _log_joint(self, X: Any) -> Floats:
        return log_joint(np.ascontiguousarray(as_points(X, self.n_features_in_).T), self.params_)

    def _start(self, X: Floats, model: Mixture, rng: np.random.Generator) -> Gaussians:
        """What is not given comes from k-means, on standardised columns so that units do not matter."""
        K, d = self.n_components, X.shape[1]
        given = {}
        if self.weights_init is not None:
            given["weights"] = as_probabilities("weights_init", self.weights_init, K)
        if self.means_init is not None:
            given["means"] = as_shaped("means_init", self.means_init, K, d)
        if self.precisions_init is not None:
            given["covariances"] = self._covariances_from(self.precisions_init, d)
        if len(given) == len(Gaussians._fields):
            return Gaussians(**given)
        sd = np.sqrt(model.spread)
        init = (given["means"] - X[0]) / sd if "means" in given else "k-means++"
        kmeans = KMeans(K, init=init, random_state=rng).fit(by_column(X, X[0]) / sd)
        members = (kmeans.labels_ == np.arange(K)[:, None]).astype(np.float64)
        return model.estimate(members, X[0] + kmeans.cluster_centers_ * sd)._replace(**given)

    def _covariances_from(self, precisions: ArrayLike, d: int) -> Floats:
        K = self.n_components
        shape = {"full": (K, d, d), "tied": (d, d), "diag": (K, d), "spherical": (K,)}[self.covariance_type]
        values = as_shaped("precisions_init", precisions, *shape)
        if self.covariance_type in ("diag", "spherical"):
            if (values > 0).all():
                return np.ones((K, d)) / values.reshape(K, -1)
        elif np.allclose(values, values.swapaxes(-1, -2), 1e-6, 1e-12 * np.abs(values).max()):
            np.linalg.cholesky(values)
            return np.ones((K, 1, 1)) * np.linalg.inv(values)
        raise InputError(N_("precisions_init must be symmetric and positive definite."))
