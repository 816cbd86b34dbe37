"""Equal weights and one shared variance σ². As σ² shrinks, the soft assignment hardens into k-means."""

from functools import partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering import KMeans
from byhand.engine.clustering.em import Shares, em_steps
from byhand.engine.clustering.gaussians import Gaussians, MeansOnly, Mixture
from byhand.engine.clustering.mixture import MixtureStep
from byhand.engine.clustering.nearest import squared_distances
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import mark_centers, x_and_y
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.figures.theme import GREY, INK
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, LogScale, Problem, Scene, Settings, Try, View, Worked, probe_control
from byhand.lab.arithmetic import Expr, exp, frac, operand, total
from byhand.lab.origins import setting, solved
from byhand.lab.script import literal

from ..common import RANDOM_STATE, starts
from .controls import EXAMPLE, MEANS, N_COMPONENTS, NEEDS, SCALING
from .fit import MOST_ITERATIONS, probe_at
from .start import column_variance

VARIANCE = LogScale(
    "variance",
    N_("σ², the shared variance"),
    0.2,
    0.0001,
    2,
    help=N_("As a share of the mean column variance."),
)


def hard(problem: Problem, settings: Settings) -> tuple[KMeans, list[str]]:
    """k-means from the starting means, and any note on those."""
    placed, notes = starts(problem, settings.means_init, settings.n_components, settings.random_state)
    return KMeans(settings.n_components, init=problem.scaler.apply(placed), tol=0).fit(problem.Z), notes


def soft(problem: Problem, centers: Floats, share: float) -> MixtureStep:
    """EM for the means alone, started from the k-means centres."""
    mixture, K = Mixture(problem.Z, "spherical"), len(centers)
    start = Gaussians(np.full(K, 1 / K), centers, np.tile(share * mixture.spread, (K, 1)))
    *_earlier, last = em_steps(MeansOnly(mixture, slice(None)), start, MOST_ITERATIONS, 1e-6 * len(problem.X))
    return last


def scene(problem: Problem, settings: Settings) -> Scene:
    sweep = VARIANCE.ladder(settings.variance)[::-1]
    kmeans, notes = hard(problem, settings)
    centers = kmeans.cluster_centers_
    fits: dict[float, MixtureStep] = problem.cached(("limit", centers.tobytes()), dict)

    def fit_at(share: float) -> MixtureStep:
        if share not in fits:
            fits[share] = soft(problem, centers, share)
        return fits[share]

    at = probe_at(problem, settings, fit_at(VARIANCE.default).posterior)

    def frame(number: int) -> Frame:
        step = fit_at(sweep[number - 1])
        means, variance = step.params.means, float(step.params.covariances[0, 0])
        plot = MixturePlot(problem, _("Soft assignment with σ² = {variance}", variance=variance))
        if plot.flat:
            plot.components(step.params)
            plot.vline(at[0])
        else:
            grid = np.stack(np.meshgrid(*(axis[::2] for axis in plot.model_grid))).reshape(2, -1)
            shares = Mixture(grid.T).e_step(step.params).responsibilities
            plot.xs, plot.ys = plot.xs[::2], plot.ys[::2]
            plot.shade_classes(shares.T.reshape(len(plot.ys), len(plot.xs), -1))
            mark_centers(plot, plot.place(means))
        plot.blended(step.posterior.responsibilities)
        plot.markers(*x_and_y(plot.place(centers)), INK, _("k-means centre"), symbol="square-open", size=28)
        plot.probe(at, 0.5 * plot.top if plot.flat else None)
        surest = step.posterior.responsibilities.max(axis=0)
        gap = float(np.linalg.norm(means - centers, axis=1).max())
        caption = _(
            "Points at least 99% in one component: {m} of {n}. Each mean is within {gap} of its k-means centre.",
            m=int((surest >= 0.99).sum()),
            n=len(surest),
            gap=gap if gap > 1e-9 * variance**0.5 else 0,
        )
        return Frame([plot, _histogram(surest)], caption, _lines(problem, step, at, sweep[number - 1]))

    notes.append(_("At each σ², EM starts from the k-means centres."))
    return Scene.sweeping("variance", sweep, settings.variance, frame, notes=notes)


def _histogram(surest: Floats) -> Plot:
    counts, edges = np.histogram(np.minimum(surest, 1), 20, (0, 1))
    x, y = (
        Axis(_("a point's largest responsibility"), (0, 1)),
        Axis(_("number of points"), (0, 1.05 * len(surest)), whole=True),
    )
    plot = Plot(_("How hard the assignment is"), x, y)
    plot.boxes(edges[:-1] + 0.004, edges[1:] - 0.004, 0, counts, GREY)
    return plot


def _lines(problem: Problem, step: MixtureStep, at: Floats, share: float) -> list[Worked]:
    cells, means, z = problem.cells, step.params.means, problem.scaler.apply(at)
    distances, variance = squared_distances(means, z[None])[:, 0], float(step.params.covariances[0, 0])
    k = int(distances.argmin())
    gamma = Shares.of(-distances[:, None] / (2 * variance)).responsibilities[k, 0]

    def distance(c: int) -> Worked:
        how = _("Mean {k}, where EM from the k-means centres stops after M-step {t}.", k=c + 1, t=step.iteration - 1)
        probe = (cells.scaled(setting("probe", x, marks=["probe"]), j, _("probe")) for j, x in enumerate(at))
        numbers = total(
            (x - solved(mean, how, marks=[f"centre {c}"])) ** 2 for x, mean in zip(probe, means[c], strict=True)
        )
        label = _("Probe to the nearest mean") if c == k else _("Probe to mean {k}", k=c + 1)
        return Worked(label, rf"d_{c + 1}^2", numbers, distances[c], marks=["probe", f"centre {c}"])

    def excess(c: int) -> Expr:
        numbers = operand(distances[c], partial(distance, c)) - nearest.ref
        return Worked(_("Farther by"), rf"d_{c + 1}^2 - d_{k + 1}^2", numbers, distances[c] - distances[k]).ref

    nearest, sigma2 = distance(k), operand(variance, partial(_variance, problem, share, variance))
    others = (c for c in np.argsort(distances, kind="stable").tolist() if c != k)
    numbers = frac(1, total([1, *(exp(-frac(excess(c), 2 * sigma2)) for c in others)]))
    formula = rf"\gamma_{k + 1} = 1 / \sum_j e^{{-(d_j^2 - d_{k + 1}^2) / 2\sigma^2}}"
    return [nearest, Worked(_("Its responsibility"), formula, numbers, gamma, ask=True, marks=nearest.marks)]


def _variance(problem: Problem, share: float, variance: float) -> Worked:
    columns, is_flat = range(len(problem.features)), not np.ptp(problem.X, axis=0).any()
    own = [column_variance(problem, j, if_constant=int(is_flat)) for j in columns]
    seen = total(frac(own[j], problem.cells.spread(j) ** 2) if problem.scaled else own[j] for j in columns)
    numbers = setting("variance", share) * (frac(seen, 2) if len(own) > 1 else seen)
    return Worked(_("The shared variance"), r"\sigma^2", numbers, variance)


def code(problem: Problem, settings: Settings) -> str:
    kmeans = hard(problem, settings)[0]
    m_steps = soft(problem, kmeans.cluster_centers_, settings.variance).iteration - 1
    return f"""
        from sklearn.cluster import KMeans

        start = np.array({literal(kmeans.init)})
        means = centres = KMeans(len(start), init=start, tol=0).fit(X).cluster_centers_
        variance = {settings.variance} * X.var(axis=0).mean()

        def shares(means):
            squared = ((X[:, None] - means) ** 2).sum(axis=2)
            gamma = np.exp(-(squared - squared.min(axis=1, keepdims=True)) / (2 * variance))
            return gamma / gamma.sum(axis=1, keepdims=True)

        for _ in range({m_steps}):
            gamma = shares(means)
            means = gamma.T @ X / gamma.sum(axis=0)[:, None]
        result = {{"means": means}}
        print(result, "points at least 99% in one component:", np.sum(shares(means).max(axis=1) >= 0.99))
        print("farthest from its k-means centre:", np.linalg.norm(means - centres, axis=1).max())
    """


VIEW = View(
    id="kmeans",
    title=N_("k-means as a limit"),
    question=N_("How does a Gaussian mixture turn into k-means as its variance shrinks?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(N_COMPONENTS, VARIANCE, RANDOM_STATE, MEANS, SCALING, probe_control()),
    tries=(
        Try(
            N_("Harden into k-means"),
            N_("Play on: as σ² shrinks, each point goes to one component, and the means meet the k-means centres."),
            {"variance": 0.5},
            data=DataChoice("blobs"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Its soft assignment hardens. Give every component the same weight and the same round covariance "
        "$\\sigma^2 I$. A point's responsibilities are then a softmax of $-d_k^2 / 2\\sigma^2$, where $d_k$ is "
        "its distance to mean $k$. As $\\sigma^2 \\to 0$ the nearest mean takes all of it.\n\n"
        "So the E-step becomes the **assignment** step of k-means, and the M-step's weighted mean becomes the "
        "plain mean of its **update**. That is why k-means is called **hard EM**, and why it looks for round "
        "clusters of one size."
    ),
)
