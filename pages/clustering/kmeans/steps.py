"""One run, step by step: assign every point, then move every centre."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, DataChoice, Problem, Scene, Settings, Try, View, probe_control

from .. import algorithms
from ..common import CASE, N_CLUSTERS, SHOW_TARGET
from . import frames
from .controls import EXAMPLE, INIT, METRIC, NEEDS, SEED, STARTS, STOPPING

# No whole-number point is equally far from these two starts.
_PAPER_STARTS = ((2.0, 5.0), (6.0, 2.0))
_WATERMELONS = DataChoice("watermelon-4")
_ZHOU = {"init": "rows", "metric": "euclidean", "scale": False}  # the book's editions differ on the third start


def scene(problem: Problem, settings: Settings) -> Scene:
    """It leads with the first update, which shows both steps at once. A new point is placed only at the end."""
    whole, run = frames.scene(problem, settings), frames.chosen_run(problem, settings)[0]
    if settings.case.strip(" ,"):
        return whole
    first = next(index for index, step in enumerate(run.steps) if step.kind == "update")
    return replace(whole, lead=whole.steps[first - len(run.steps)])


VIEW = View(
    id="steps",
    title=N_("Assign and update"),
    question=N_("How does k-means find clusters by assigning points and moving centres?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(
        N_CLUSTERS,
        INIT,
        *STARTS,
        SEED,
        SCALE,
        METRIC,
        *STOPPING,
        CASE,
        replace(SHOW_TARGET, advanced=True),
        probe_control(),
    ),
    tries=(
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
        Try(
            N_("Zhou 9.4.1, from x6, x12, x24"),
            N_(
                "The first update gives (0.493, 0.207), (0.394, 0.066) and (0.602, 0.396). Iteration 5 changes nothing."
            ),
            {**_ZHOU, "start_rows": "6, 12, 24"},
            data=_WATERMELONS,
            step=3,
        ),
        Try(
            N_("Zhou 9.4.1, from x6, x12, x27"),
            N_(
                "The first update gives (0.473, 0.214), (0.394, 0.066) and (0.623, 0.388). Iteration 2 changes nothing."
            ),
            {**_ZHOU, "start_rows": "6, 12, 27"},
            data=_WATERMELONS,
            step=3,
        ),
    ),
    scene=scene,
    code=frames.code,
    explanation=N_(
        "It repeats two steps. **Assignment** gives each point to its nearest centre, which divides the plane "
        "into Voronoi cells. **Update** moves each centre to the mean of its points. This is **Lloyd's "
        "algorithm**.\n\n"
        "Both steps lower the **inertia**, the sum of squared distances from each point to its centre, or leave "
        "it as it is. There are only finitely many assignments, so the run ends, at a **local optimum** that "
        "depends on the start. A centre that loses all its points jumps to the point that is farthest from its "
        "own. Standardise the columns, or the one with the largest numbers decides alone."
    ),
    algorithm=algorithms.KMEANS,
    paper=Try(
        "",
        "",
        {"n_clusters": 2, "init": "placed", "centers": _PAPER_STARTS, "scale": False},
        data=DataChoice("paper-points", n=6),
    ),
)
