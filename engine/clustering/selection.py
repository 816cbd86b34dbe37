"""Mixtures for K = 1, 2, … that are good enough to compare by BIC."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from .gaussians import Gaussians
from .mixture import GaussianMixture

TOLERANCE = 3e-4


def mixture_sweep(X: Floats, centers: Sequence[Floats], covariance_type: str) -> list[GaussianMixture]:
    """Each K starts from its k-means `centers`, and again from the fit for K + 1 with two components merged.

    k-means cuts across long clusters, and from that start alone EM often stays in a poor optimum.
    """

    def fit(means: Floats, weights: Floats | None = None, precisions: Floats | None = None) -> GaussianMixture:
        start = {"means_init": means, "weights_init": weights, "precisions_init": precisions}
        return GaussianMixture(len(means), covariance_type=covariance_type, tol=TOLERANCE).set_params(**start).fit(X)

    fits = [fit(means) for means in centers]
    for k in range(len(fits) - 2, 0, -1):
        weights, means, covariances = merged(fits[k + 1].params_)
        variances = covariances.diagonal(axis1=1, axis2=2)
        inverses = np.linalg.inv(covariances if covariance_type == "full" else np.tensordot(weights, covariances, 1))
        shaped = {"diag": 1 / variances, "spherical": 1 / variances.mean(axis=1)}
        again = fit(means, weights, shaped.get(covariance_type, (inverses + inverses.swapaxes(-1, -2)) / 2))
        fits[k] = max(fits[k], again, key=lambda model: (not model.collapsed_.any(), model.lower_bound_))
    return fits


def merged(params: Gaussians) -> Gaussians:
    """Two components replaced by one with their joint mean and covariance: the two that raise Σ π ln det Σ least."""
    weights, means, covariances = np.maximum(params.weights, 1e-12), params.means, params.matrices
    a, b = np.triu_indices(len(weights), 1)
    joint = weights[a] + weights[b]
    share, gaps = (weights[a] / joint)[:, None, None], means[a] - means[b]
    pooled = share * covariances[a] + (1 - share) * (covariances[b] + share * gaps[:, :, None] * gaps[:, None])
    volumes = weights * np.linalg.slogdet(covariances)[1]
    pair = np.argmin(joint * np.linalg.slogdet(pooled)[1] - volumes[a] - volumes[b])
    one = (joint[pair], means[b[pair]] + share[pair, 0] * gaps[pair], pooled[pair])
    rest = (np.delete(part, [a[pair], b[pair]], axis=0) for part in (weights, means, covariances))
    return Gaussians(*(np.concatenate([part, [new]]) for part, new in zip(rest, one, strict=True)))
