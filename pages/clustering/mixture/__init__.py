"""A mixture of Gaussians: soft clusters with shapes of their own."""

from dataclasses import replace

import numpy as np

from byhand.engine.clustering.gaussians import Mixture
from byhand.i18n import N_
from byhand.lab import (
    SCALE,
    Choice,
    Count,
    DataChoice,
    Lab,
    LogScale,
    Matrix,
    Needs,
    Number,
    Problem,
    Scene,
    Settings,
    Try,
    probe_control,
)
from byhand.lab.script import arguments, literal
from byhand.lab.undivided import undivided

from ..common import COVARIANCE, RANDOM_STATE, SHOW_TARGET
from . import density, limit, steps
from .fit import TOLERANCE, fitted

_SCENES = {
    "steps": steps.scene,
    "kmeans": limit.scene,
    "density": density.anomaly_scene,
    "sample": density.sample_scene,
}
_FITTED = {"mode": ("steps", "density", "sample")}


def scene(problem: Problem, settings: Settings) -> Scene:
    return _SCENES[settings.mode](problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    if settings.mode == "kmeans":
        return f"""
            from sklearn.cluster import KMeans

            start = np.array({literal(limit.hard(problem, settings).init)})
            means = KMeans(len(start), init=start, tol=0).fit(X).cluster_centers_
            variance = {settings.variance} * X.var(axis=0).mean()
            for _ in range(100):
                squared = ((X[:, None] - means) ** 2).sum(axis=2)
                gamma = np.exp(-(squared - squared.min(axis=1, keepdims=True)) / (2 * variance))
                gamma /= gamma.sum(axis=1, keepdims=True)
                means = gamma.T @ X / gamma.sum(axis=0)[:, None]
            result = {{"means": means}}
            print(result)
        """
    model, kind = fitted(problem, settings)[0].model, settings.covariance_type
    unit = np.sqrt(Mixture(problem.Z, kind).spread)
    stretch = {"diag": unit**2, "spherical": unit[0] ** 2}.get(kind, np.outer(unit, unit))
    return f"""
        from sklearn.mixture import GaussianMixture

        unit = np.array({literal(unit)})  # the lab's reg_covar is relative to these, squared
        model = GaussianMixture(
            {arguments(settings, "n_components", "covariance_type", "reg_covar", "random_state")},
            tol={TOLERANCE}, max_iter={model.n_iter_ if model.stop_ == "singular" else model.max_iter},
            weights_init=np.array({literal(model.weights_init)}),
            means_init=np.array({literal(model.means_init)}) / unit,
            precisions_init=np.array({literal(np.asarray(model.precisions_init) * stretch)}),
        ).fit(X / unit)
        anomaly_scores = np.log(unit).sum() - model.score_samples(X / unit)
        new_points = model.sample(100)[0] * unit
        result = {{"weights": model.weights_, "means": model.means_ * unit}}
        print(result)
    """


LAB = undivided(
    id="mixture",
    order=3,
    title=N_("Mixture"),
    question=N_("What if a point can belong partly to several clusters?"),
    needs=Needs(task="none", features=(1, 2), max_rows=2000),
    default_data=DataChoice("ellipses"),
    controls=(
        Choice(
            "mode",
            N_("View"),
            "steps",
            {
                "steps": N_("E-steps and M-steps"),
                "kmeans": N_("From soft to k-means"),
                "density": N_("Density and anomalies"),
                "sample": N_("Draw new points"),
            },
        ),
        Count("n_components", N_("K, the number of components"), 3, 1, 8),
        replace(COVARIANCE, when=_FITTED),
        limit.VARIANCE,
        Number("contamination", N_("Share of rows to flag"), 0.05, 0.01, 0.25, when={"mode": "density"}),
        LogScale(
            "reg_covar",
            N_("ε, the variance floor"),
            1e-6,
            1e-6,
            1,
            also=(0.0,),
            when=_FITTED,
            help=N_("This share of each column's variance is added to every covariance's diagonal."),
        ),
        RANDOM_STATE,
        Matrix(
            "means_init",
            N_("Starting means"),
            None,
            most=8,
            on_data=True,
            advanced=True,
            help=N_("One on each line, in the data's units. You can also drag them."),
        ),
        Matrix(
            "variances_init",
            N_("Starting variances"),
            None,
            most=8,
            on_data=True,
            advanced=True,
            when=_FITTED,
            help=N_("One line for each component, in the data's units squared."),
        ),
        Matrix("weights_init", N_("Starting weights"), None, most=8, on_data=True, advanced=True, when=_FITTED),
        replace(SCALE, advanced=True),
        replace(SHOW_TARGET, when={"mode": "steps"}, advanced=True),
        probe_control(when={"mode": ("steps", "kmeans", "density")}),
    ),
    tries=(
        Try(
            N_("Collapse a component"),
            N_("With no floor, component 3 shrinks onto one outlier and EM has to stop. Any floor lets it converge."),
            {
                "reg_covar": 0.0,
                "means_init": ((-2.0, 0.0), (2.0, 0.0), (6.0, 5.0)),
                "variances_init": ((4.0,), (4.0,), (3.0,)),
            },
            data=DataChoice("far-outliers"),
        ),
        Try(
            N_("Harden into k-means"),
            N_("Play on: as σ² shrinks, each point goes to one component, and the means meet the k-means centres."),
            {"mode": "kmeans", "variance": 0.5},
            data=DataChoice("blobs"),
        ),
        Try(
            N_("One column"),
            N_("Two bell curves add up to the histogram. Where they cross, a point is shared half and half."),
            {"n_components": 2},
            data=DataChoice("bumps"),
        ),
        Try(
            N_("Too high a floor"),
            N_("The ellipses swell, and the log-likelihood falls: with ε added, the M-step no longer maximises Q."),
            {"reg_covar": 0.5},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A **Gaussian mixture** says that each point was made in two moves: pick component $k$ with probability "
        "$\\pi_k$, then draw from its Gaussian. We never see $k$, so EM alternates. "
        "The **E-step** uses Bayes' rule to "
        "share each point among the components: these shares are the **responsibilities**. The **M-step** refits each "
        "weight, mean and covariance to its share. Ellipses are drawn at two standard deviations.\n\n"
        "Without a floor the likelihood never falls, but it has no maximum: a component can **collapse** onto one "
        "point, where its density grows without bound. "
        "Adding a floor $\\epsilon V$ to each covariance prevents that. The M-step is "
        "then no longer exact, so the likelihood can fall.\n\n"
        "With equal weights and one shared variance near 0, each point goes wholly to its nearest mean: k-means."
    ),
    derivation=N_(
        "With the responsibilities $\\gamma_{ik}$ fixed, the M-step maximises "
        "$Q = \\sum_i \\sum_k \\gamma_{ik} [\\ln \\pi_k + \\ln \\phi_k(x_i)]$. "
        "Write $N_k = \\sum_i \\gamma_{ik}$.\n\n"
        "$\\partial Q / \\partial \\mu_k = \\Sigma_k^{-1} \\sum_i \\gamma_{ik} (x_i - \\mu_k) = 0$ gives "
        "$\\mu_k = \\sum_i \\gamma_{ik} x_i / N_k$.\n\n"
        "$\\partial Q / \\partial \\Sigma_k^{-1} = 0$ gives "
        "$\\Sigma_k = S_k = \\sum_i \\gamma_{ik} (x_i - \\mu_k)(x_i - \\mu_k)^\\top / N_k$.\n\n"
        "A Lagrange multiplier for $\\sum_k \\pi_k = 1$ gives $\\pi_k = N_k / n$."
    ),
    symbols={
        r"\pi_k, \mu_k, \Sigma_k": N_("the weight, mean and covariance of component k"),
        r"\phi_k(x)": N_("the Gaussian density of component k at x"),
        r"\gamma_{ik}": N_("the responsibility of component k for point i"),
        "N_k": N_("the sum of component k's responsibilities"),
        "S_k": N_("the covariance of the points, weighted by those responsibilities"),
        r"\epsilon, V": N_("the variance floor, and the diagonal matrix of the columns' own variances"),
        "L_k, u": N_("a square root of the covariance, and a standard normal draw"),
    },
    related=("clustering/kmeans", "clustering/em", "clustering/choose-k", "bayes-knn/bayes"),
    paper=Try(
        "",
        "",
        {"n_components": 2, "means_init": ((3.0,), (7.0,)), "variances_init": ((4.0,),), "weights_init": ((0.5, 0.5),)}
        | {"probe": (4.0,), "scale": False},
        data=DataChoice("paper-points", n=5, drawn=("x1", "")),
    ),
)
