"""One run on every column of the table, as an exercise sets it."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, DataChoice, Needs, Problem, Scene, Settings, View, probe_control

from .. import algorithms
from ..common import CASE, N_CLUSTERS
from . import frames
from .controls import INIT, METRIC, SEED, STARTS, STOPPING
from .method import METHOD


def scene(problem: Problem, settings: Settings) -> Scene:
    return frames.scene(problem, Settings(settings, show_target=False))  # this view sets no column aside


VIEW = View(
    id="table",
    title=N_("Any number of columns"),
    question=N_("Which centre does each point join, and where do the centres move?"),
    needs=Needs(task="none", features=None, beside=False, editable=False, max_width=500, max_cells=1_000_000),
    default_data=DataChoice("iris"),
    controls=(
        N_CLUSTERS,
        INIT,
        *STARTS,
        SEED,
        replace(METRIC, advanced=False),
        SCALE,
        *STOPPING,
        CASE,
        probe_control(),
    ),
    scene=scene,
    code=frames.code,
    explanation=N_(
        "Each point joins the centre at the smallest distance, and each centre then moves to the mean of its "
        "points, column by column. More columns only add terms to each squared distance. The picture shows two "
        "principal components, but **k-means** works on all the columns, so a point may look nearer to another "
        "centre than to its own.\n\n"
        "Courses differ on the distance. Euclidean and squared Euclidean give the same clusters. With "
        "**Manhattan** distance the centres here are still means, as exercises have it, so the inertia is no "
        "longer sure to fall."
    ),
    algorithm=algorithms.KMEANS,
    methods=(METHOD,),
)
