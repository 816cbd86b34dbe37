"""Four methods on six shapes and the user's data: what each takes a cluster to be."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from byhand.data.datasets import datasets
from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering import DBSCAN, AgglomerativeClustering, GaussianMixture, KMeans
from byhand.engine.clustering.scores import Agreement, agreement
from byhand.figures.clustering.density import STYLES
from byhand.figures.clustering.thumbnails import Thumbnails
from byhand.figures.theme import MODEL, MUTED
from byhand.i18n import N_, _
from byhand.lab import SCALE, Count, DataChoice, Frame, Lab, Needs, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.cells import Cells
from byhand.lab.layouts import WIDE
from byhand.lab.problem import spread
from byhand.lab.script import arguments, literal

from .common import COVARIANCE, LINKAGE, RANDOM_STATE
from .dbscan.controls import EPS, MIN_SAMPLES
from .dbscan.run import chosen_eps
from .rand import rand_line

Model = KMeans | GaussianMixture | AgglomerativeClustering | DBSCAN

ROWS = 160
_FITS = (800, 470)  # the pixels that the grid's labels need
# A dataset, its noise and its column heading.
SHAPES = (
    ("blobs", 0.14, N_("round blobs")),
    ("stretched", 0.17, N_("stretched")),
    ("unequal", 0.2, N_("unequal sizes")),
    ("circles", 0.04, N_("rings")),
    ("moons", 0.05, N_("two moons")),
    ("far-outliers", 0.2, N_("with outliers")),
)
METHODS = (N_("k-means"), N_("Gaussian mixture"), N_("Hierarchical"), N_("DBSCAN"))
_TOLD_K = 3  # the methods that come first
_RADII = np.geomspace(0.1, 2, 40)  # that DBSCAN tries on a shape
_IDEAS = {
    "full": N_("an ellipse"),
    "tied": N_("an ellipse,\nall alike"),
    "diag": N_("an upright\nellipse"),
    "spherical": N_("a circle of\nany size"),
    "single": N_("a chain of\nneighbours"),
    "complete": N_("a group of\nsmall diameter"),
    "average": N_("a group close\non average"),
    "ward": N_("a group of\nsmall inertia"),
}


@dataclass(frozen=True, eq=False)
class Cell:
    points: Floats
    model: Model
    labels: Ints  # numbered by first row, so that the same cluster has the same colour down a column. Noise is −1
    truth: Ints | None
    pairs: Agreement | None


def _options(settings: Settings) -> list[tuple[str, int]]:
    """What each method's result depends on, besides the data."""
    return [("", settings.random_state), (settings.covariance_type, settings.random_state), (settings.linkage, 0)]


def _cell(points: Floats, truth: Ints | None, k: int, method: int, kind: str, seed: int) -> Cell:
    model = (
        KMeans(k, n_init=3, random_state=seed),
        GaussianMixture(k, covariance_type=kind, n_init=3, tol=1e-4, random_state=seed),
        AgglomerativeClustering(k, linkage=kind),
    )[method]
    return _fitted(points, truth, model)


def _fitted(points: Floats, truth: Ints | None, model: Model) -> Cell:
    labels = model.fit_predict(points).copy()
    _names, first, clusters = np.unique(labels[labels >= 0], True, True)
    labels[labels >= 0] = first.argsort().argsort()[clusters]
    return Cell(points, model, labels, truth, None if truth is None else agreement(truth, labels + 1))


def _shapes() -> Iterator[tuple[Floats, Ints]]:
    for name, noise, _title in SHAPES:
        frame = datasets()[name].table(ROWS, noise, 0).frame
        yield frame[["x1", "x2"]].to_numpy(), np.unique(frame["class"].to_numpy(dtype=str), return_inverse=True)[1]


@lru_cache(maxsize=64)
def shape_cells(method: int, kind: str, seed: int) -> list[Cell]:
    return [_cell(points, truth, int(truth.max()) + 1, method, kind, seed) for points, truth in _shapes()]


@lru_cache(maxsize=8)
def density_cells(min_samples: int) -> list[Cell]:
    """Each with its best ε, as the other methods have the true K."""

    def best(points: Floats, truth: Ints) -> Cell:
        tried = (_fitted(points, truth, DBSCAN(eps, min_samples=min_samples)) for eps in _RADII)
        return max(tried, key=lambda cell: cell.pairs.adjusted_rand if cell.pairs else 0)

    return [best(*shape) for shape in _shapes()]


def own_density(problem: Problem, settings: Settings) -> DBSCAN:
    return DBSCAN(chosen_eps(problem, settings.eps, settings.min_samples), min_samples=settings.min_samples)


def own_cell(problem: Problem, k: int, method: int, kind: str, seed: int) -> Cell:
    truth = problem.y if problem.classes else None
    return problem.cached(("shapes", k, method, kind, seed), lambda: _cell(problem.Z, truth, k, method, kind, seed))


def grid_of(problem: Problem, settings: Settings) -> list[list[Cell]]:
    told_k = [
        [*shape_cells(method, *option), own_cell(problem, settings.n_clusters, method, *option)]
        for method, option in enumerate(_options(settings))
    ]
    own = _fitted(problem.Z, told_k[0][-1].truth, own_density(problem, settings))
    return [*told_k, [*density_cells(settings.min_samples), own]]


def scene(problem: Problem, settings: Settings) -> Scene:
    grid = grid_of(problem, settings)
    titles = [*(_(title) for *_shape, title in SHAPES), _("your data")]
    ideas = [_("the points\nnearest a centre"), _(_IDEAS[settings.covariance_type]), _(_IDEAS[settings.linkage])]
    ideas.append(_("a dense region,\nwith × for noise"))
    rows, columns = np.divmod(np.arange(len(grid) * len(titles)), len(titles))
    cells = [cell for row in grid for cell in row]
    shown = [spread(len(cell.labels), 250) for cell in cells]

    def frame(step: int) -> Frame:
        plot = Thumbnails("", len(grid), len(titles), left=1.5, top=0.2)
        plot.layout["meta"] = {"fits": _FITS}
        placed = map(
            plot.inside,
            rows,
            columns,
            (c.points[s] for c, s in zip(cells, shown, strict=True)),
            (c.points for c in cells),
        )
        plot.dots(np.vstack(list(placed)), np.concatenate([*map(_styles, cells, shown)]), 4)
        plot.captions(
            rows, columns, [f"ARI {c.pairs.adjusted_rand:z.2f}".replace("-", "−") if c.pairs else "" for c in cells], 12
        )
        plot.text(plot.middle(0, np.arange(len(titles)))[:, 0], np.full(len(titles), 0.09), titles, size=15)
        middles = plot.middle(np.arange(len(grid)), 0)[:, 1]
        plot.text([-0.78] * len(grid), middles + 0.3, [_(method) for method in METHODS], size=15)
        plot.text([-0.78] * len(grid), middles - 0.1, ideas, MUTED, size=14)
        plot.frame(np.arange(len(grid)), step - 1, MODEL, 3)
        rows_of = problem.cells if step == len(titles) else None
        return Frame([plot], *_verdict(titles[step - 1], [row[step - 1] for row in grid], rows_of))

    notes = [_("ARI is the adjusted Rand index: 1 for the true groups, about 0 for chance.")]
    return Scene(
        range(1, len(titles) + 1),
        frame,
        start=2,
        counter=lambda step: titles[step - 1],
        layout=WIDE,
        in_effect={"eps": own_density(problem, settings).eps},
        notes=notes,
    )


def _styles(cell: Cell, rows: Ints) -> Ints:
    """DBSCAN may find any number of clusters, and none may look like its noise."""
    labels = cell.labels[rows]
    return np.where(labels < 0, labels, labels % STYLES) if isinstance(cell.model, DBSCAN) else labels


def _verdict(title: str, column: list[Cell], cells: Cells | None) -> tuple[str, list[Worked]]:
    known = [cell.pairs for cell in column if cell.pairs]
    truth, by_kmeans = column[0].truth, column[0].labels
    if truth is None:
        pairs = agreement(by_kmeans, column[1].labels)
        return _("There is no target, so the methods can only be compared with each other."), [
            rand_line(_("k-means against the mixture"), pairs, by_kmeans, column[1].labels, cells, ask=True)
        ]
    scores = np.array([pairs.adjusted_rand for pairs in known])
    top = scores[:_TOLD_K].max()
    best = [_(method) for method, score in zip(METHODS, scores[:_TOLD_K], strict=False) if score >= top - 1e-12]
    caption = _(
        "Given K, closest to the true groups on “{shape}”: {methods}, with ARI {ari:z.2f}. "
        "Without K, DBSCAN gets {density:z.2f}.",
        shape=title,
        methods=best,
        ari=top,
        density=scores[-1],
    )
    # Not asked, since the grid prints it.
    return caption, [rand_line(_("k-means on “{shape}”", shape=title), known[0], truth, by_kmeans, cells)]


def code(problem: Problem, settings: Settings) -> str:
    k, given = settings.n_clusters, arguments(settings, "covariance_type", "random_state")
    return f"""
        from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
        from sklearn.metrics import adjusted_rand_score
        from sklearn.mixture import GaussianMixture

        models = {{
            "k-means": KMeans({k}, n_init=3, {arguments(settings, "random_state")}),
            "mixture": GaussianMixture({k}, n_init=3, tol=1e-4, {given}),
            "hierarchical": AgglomerativeClustering({k}, linkage={literal(settings.linkage)}),
            "DBSCAN": DBSCAN({literal(own_density(problem, settings).eps)}, {arguments(settings, "min_samples")}),
        }}
        result = {{name: model.fit_predict(X) for name, model in models.items()}}
        for name, labels in result.items():
            print(name, "on your data:", {"'ARI', adjusted_rand_score(y, labels)" if problem.classes else "labels"})
    """


LAB = Lab(
    id="shapes",
    order=7,
    title=N_("Cluster shapes"),
    question=N_("Which shapes can k-means, a Gaussian mixture, hierarchical clustering and DBSCAN find?"),
    views=(
        View(
            needs=Needs(task="none", editable=False, max_rows=1000),
            default_data=DataChoice("iris"),
            controls=(
                replace(LINKAGE, default="single"),
                COVARIANCE,
                Count("n_clusters", N_("K for your data"), 3, 1, 9),
                replace(EPS, label=N_("ε for your data")),
                replace(MIN_SAMPLES, advanced=True),
                replace(SCALE, help=N_("This applies to your data. The six shapes are left as they are.")),
                replace(RANDOM_STATE, advanced=True),
            ),
            tries=(
                Try(
                    N_("Only a chain finds rings"),
                    N_("Single linkage and DBSCAN follow each ring round. The other two do no better than chance."),
                    step=4,
                ),
                Try(
                    N_("Two outliers break the chain"),
                    N_(
                        "Single linkage spends a cluster on an outlier, and joins the two blobs. DBSCAN calls it noise."
                    ),
                    step=6,
                ),
                Try(
                    N_("Make them all alike"),
                    N_(
                        "With circles and Ward linkage, the first three look for round clusters, and all miss the "
                        "stretched ones."
                    ),
                    {"linkage": "ward", "covariance_type": "spherical"},
                ),
            ),
            scene=scene,
            code=code,
            explanation=N_(
                "Each finds its own idea of a cluster, whether it is there or not. For **k-means** it is the "
                "points nearest a centre, which suits round groups of one size. For a **Gaussian mixture** it is "
                "an ellipse with its own size and tilt. For **single linkage** it is whatever short hops can "
                "reach: any shape, but one outlier or a trail of noise can undo it. For **DBSCAN** it is a dense "
                "region of any shape, and the rest is noise, but one $\\varepsilon$ must suit every cluster.\n\n"
                "The **adjusted Rand index** (ARI) counts the pairs that are together both in the clustering and "
                "in the true groups, less the number expected by chance. Noise counts as one group. On the six "
                "shapes, DBSCAN is given its best $\\varepsilon$, and the others the true number of groups."
            ),
        ),
    ),
    symbols={r"\mathrm{ARI}": N_("the adjusted Rand index")},
    related=("clustering/kmeans", "clustering/mixture", "clustering/hierarchical", "clustering/dbscan"),
)
