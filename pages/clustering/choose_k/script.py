"""The script of both views: scikit-learn's scores for each K."""

from byhand.engine.clustering.selection import TOLERANCE
from byhand.lab import Problem, Settings
from byhand.lab.script import literal

from .sweep import Sweep


def code(problem: Problem, settings: Settings) -> str:
    sweep = Sweep.of(problem, settings)
    return f"""
        from sklearn.cluster import KMeans
        from sklearn.metrics import silhouette_score
        from sklearn.mixture import GaussianMixture

        X = X[:, np.ptp(X, axis=0) > 0]
        result = {{}}  # other random starts can find other optima than the lab's
        for k in range(1, {sweep.most + 1}):
            kmeans = KMeans(k, n_init=10, random_state={sweep.seed}).fit(X)
            mixture = GaussianMixture(
                k, covariance_type={literal(sweep.covariance_type)}, tol={TOLERANCE}, random_state={sweep.seed}
            )
            result[k] = {{
                "inertia": kmeans.inertia_,
                "silhouette": silhouette_score(X, kmeans.labels_) if k > 1 else None,
                "bic": mixture.fit(X).bic(X),
            }}
            print(k, result[k])
    """
