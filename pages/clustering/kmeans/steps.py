"""One run, step by step: assign every point, then move every centre."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, DataChoice, Try, View, probe_control

from .. import algorithms
from ..common import CASE, N_CLUSTERS, SHOW_TARGET
from .controls import EXAMPLE, INIT, METRIC, NEEDS, SEED, STARTS, STOPPING
from .frames import code, scene

# No whole-number point is equally far from these two starts.
_PAPER_STARTS = ((2.0, 5.0), (6.0, 2.0))

VIEW = View(
    id="steps",
    title=N_("One run, step by step"),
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
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.KMEANS,
    paper=Try(
        "",
        "",
        {"n_clusters": 2, "init": "placed", "centers": _PAPER_STARTS, "scale": False},
        data=DataChoice("paper-points", n=6),
    ),
)
