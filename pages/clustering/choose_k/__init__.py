"""How many clusters? Four rules, which need not agree."""

from dataclasses import replace

from byhand.engine.clustering.selection import TOLERANCE
from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Count, DataChoice, Lab, Needs, Problem, Scene, Settings, Try, probe_control
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from ..common import COVARIANCE, RANDOM_STATE, SHOW_TARGET
from . import compare, widths
from .sweep import Sweep

_COMPARE = {"mode": "compare"}


def scene(problem: Problem, settings: Settings) -> Scene:
    return (compare.scene if settings.mode == "compare" else widths.scene)(problem, settings)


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


LAB = undivided(
    id="choose-k",
    order=2,
    title=N_("Choose K"),
    question=N_("How many clusters are there, if any?"),
    needs=Needs(task="none", features=None, max_rows=500),
    default_data=DataChoice("blobs", n=150, noise=0.25),
    controls=(
        Choice(
            "mode", N_("View"), "compare", {"compare": N_("Four rules"), "silhouette": N_("Each point's silhouette")}
        ),
        Count("max_clusters", N_("Largest K to try"), 7, 3, 12),
        SCALE,
        replace(SHOW_TARGET, when=_COMPARE),
        replace(COVARIANCE, label=N_("Covariance for BIC"), when=_COMPARE, advanced=True),
        replace(RANDOM_STATE, advanced=True),
        probe_control(when={"mode": "silhouette"}),
    ),
    tries=(
        Try(
            N_("No clusters at all"),
            N_("The elbow and the silhouette still pick a K above 1. The gap statistic and BIC both say 1."),
            data=DataChoice("tilted", n=150),
        ),
        Try(
            N_("The rules disagree"),
            N_("BIC, whose clusters can be long and thin, finds the three. The silhouette of k-means does not."),
            data=DataChoice("stretched"),
        ),
        Try(
            N_("Two kinds of iris, or three?"),
            N_("There are three species, but two of them touch, and the mean silhouette is highest at K = 2."),
            {"mode": "silhouette"},
            data=DataChoice("iris"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "More clusters always fit better, so the inertia alone cannot choose $K$. A star marks each rule's pick.\n\n"
        "The **elbow** is where the inertia stops falling fast: here, the point farthest below the dotted line. "
        "The **silhouette** compares each point's mean distance $a$ within its cluster with $b$, that to the next "
        "nearest cluster. Neither can answer “one”.\n\n"
        "The **gap statistic** compares the inertia with that of evenly scattered points in the same box. It takes 1 "
        "unless a later gap is clearly higher, and otherwise the first $K$ whose next gap is at most one standard "
        "error higher. The **Bayesian information criterion** (BIC) fits a Gaussian mixture and charges for each "
        "parameter.\n\n"
        "The first three judge k-means, so they look for round clusters. When the rules disagree, look at the picture."
    ),
    symbols={
        "W, W^*": N_("the inertia of the data, and that of evenly scattered points"),
        "a, b, s": N_("a point's mean distance to its own and to the next nearest cluster, and its silhouette"),
        "L, p, n": N_("the mixture's likelihood, its number of parameters, and the number of rows"),
    },
    related=("clustering/kmeans", "clustering/mixture", "clustering/hierarchical"),
    paper=Try("", "", {"mode": "silhouette", "max_clusters": 3, "scale": False}, data=DataChoice("paper-points", n=6)),
)
