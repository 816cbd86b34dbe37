"""k-means: assign, update, and repeat."""

from dataclasses import replace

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
    Problem,
    Scene,
    Settings,
    Try,
    probe_control,
)
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from ..common import RANDOM_STATE, SHOW_TARGET
from . import lloyd, restarts
from .run import limits


def scene(problem: Problem, settings: Settings) -> Scene:
    return (lloyd.scene if settings.mode == "steps" else restarts.scene)(problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    one = settings.mode == "steps"
    runs = [lloyd.chosen_run(problem, settings)[0]] if one else restarts.runs(problem, settings).values()
    given = limits(settings)
    # scikit-learn has no rule on the objective, so a run that it ended is given the same number of updates.
    caps = [run.end.iteration - 1 if run.end.stop == "inertia" else given["max_iter"] for run in runs]
    return f"""
        from sklearn.cluster import KMeans

        starts = {literal([run.start.centers for run in runs])}
        models = [
            KMeans({settings.n_clusters}, init=np.array(start), tol={given["tol"]}, max_iter=cap).fit(X)
            for start, cap in zip(starts, {caps})
        ]
        best = min(models, key=lambda model: model.inertia_)
        result = {{"centres": best.cluster_centers_, "inertia": best.inertia_}}
        print(result)
    """


_STEPS = {"mode": "steps"}

LAB = undivided(
    id="kmeans",
    order=1,
    title=N_("k-means"),
    question=N_("How do two simple steps find clusters, and when do they find the wrong ones?"),
    needs=Needs(task="none", features=(1, 2)),
    default_data=DataChoice("blobs"),
    controls=(
        Choice("mode", N_("View"), "steps", {"steps": N_("One run, step by step"), "restarts": N_("Six restarts")}),
        Count("n_clusters", N_("K, the number of clusters"), 3, 1, 9),
        Choice(
            "init",
            N_("Start from"),
            "random",
            {"random": N_("Random points"), "plus-plus": N_("k-means++"), "placed": N_("Centres that I place")},
        ),
        Matrix(
            "centers",
            N_("Starting centres"),
            None,
            most=9,
            when=_STEPS | {"init": "placed"},
            on_data=True,
            help=N_("One on each line, in the data's units. You can also drag them."),
        ),
        replace(RANDOM_STATE, when={"init": ("random", "plus-plus")}),
        SCALE,
        Choice(
            "stop",
            N_("Stop when"),
            "labels",
            {
                "labels": N_("No assignment changes"),
                "centers": N_("The centres are still"),
                "inertia": N_("The objective is flat"),
                "max_iter": N_("A step cap is reached"),
            },
            advanced=True,
        ),
        LogScale(
            "tol",
            N_("Stopping tolerance"),
            0.01,
            1e-6,
            0.5,
            when={"stop": ("centers", "inertia")},
            advanced=True,
            help=N_("For centres, a share of the mean column variance. For the objective, a share of the inertia."),
        ),
        Count("max_iter", N_("Most updates"), 2, 1, 50, when={"stop": "max_iter"}, advanced=True),
        replace(SHOW_TARGET, when=_STEPS, advanced=True),
        probe_control(when=_STEPS),
    ),
    tries=(
        Try(
            N_("Same data, other answers"),
            N_("Every run has converged, yet the worst has more than twice the inertia of the best."),
            {"mode": "restarts", "n_clusters": 5},
            data=DataChoice("five-blobs"),
        ),
        Try(
            N_("Empty a cluster"),
            N_(
                "Centre 3 is nearest to no point. It jumps to the farthest point, and all three clusters end up in use."
            ),
            {"init": "placed", "centers": ((-2.0, 0.0), (1.0, 0.0), (-5.0, 4.0))},
            step=3,
        ),
        Try(
            N_("Grams against millimetres"),
            N_("Unscaled, body mass alone decides, and the cells are stripes. Switch scaling on and they tilt."),
            {"scale": False},
            data=DataChoice("penguins", drawn=("body_mass_g", "bill_length_mm")),
        ),
        Try(
            N_("Li Hang, example 14.2"),
            N_("The book's centres, (2.5, 2) and (2, 0), have inertia 26.5. Move start 2 to (5, 2) for 5.333."),
            {"n_clusters": 2, "init": "placed", "centers": ((0.0, 2.0), (0.0, 0.0)), "scale": False},
            data=DataChoice("five-points"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "k-means looks for $K$ centres that make the **inertia** small: the sum of squared distances from each point "
        "to its centre. It alternates two steps. **Assignment** gives each point to its nearest centre, which divides "
        "the plane into Voronoi cells. **Update** moves each centre to the mean of its points.\n\n"
        "Neither step can raise the inertia, so the run ends. But it ends in a **local optimum** that depends on the "
        "start. Two remedies are to restart and keep the lowest inertia, and to spread the first centres out with "
        "**k-means++**. A centre that loses all its points is moved onto the point that is worst served.\n\n"
        "Distance mixes the columns, so one with large numbers decides alone unless they are standardised."
    ),
    derivation=N_(
        "$J = \\sum_i \\|x_i - \\mu_{c(i)}\\|^2$ has one term for each point. With the centres fixed, each term is "
        "smallest at $c(i) = \\arg\\min_k \\|x_i - \\mu_k\\|^2$.\n\n"
        "With the labels fixed, $\\partial J / \\partial \\mu_k = -2 \\sum_{c(i) = k} (x_i - \\mu_k) = 0$ gives "
        "$\\mu_k = \\frac{1}{n_k} \\sum_{c(i) = k} x_i$.\n\n"
        "So $J$ never rises, and there are only finitely many labellings."
    ),
    symbols={
        "K": N_("the number of clusters"),
        r"\mu_k": N_("the centre of cluster k"),
        "J, J_k": N_("the inertia, and cluster k's part of it"),
        "D(x)": N_("the distance from x to the nearest centre chosen so far"),
        r"z, \tilde\mu_k": N_("a point and a centre after standardising. J is then in those units too"),
    },
    related=("clustering/choose-k", "clustering/mixture", "clustering/shapes", "bayes-knn/knn"),
    # No whole-number point is equally far from these two starts.
    paper=Try(
        "",
        "",
        {"n_clusters": 2, "init": "placed", "centers": ((2.0, 5.0), (6.0, 2.0)), "scale": False},
        data=DataChoice("paper-points", n=6),
    ),
)
