"""A cluster spreads from core point to core point."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, Try, View

from .. import algorithms
from ..common import SHOW_TARGET
from . import frames
from .controls import EPS, EXAMPLE, METRIC, MIN_SAMPLES, NEEDS, SEEDS, WATERMELONS, ZHOU

VIEW = View(
    id="spread",
    title=N_("A cluster spreads"),
    question=N_("How does a cluster grow from one core point?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(EPS, MIN_SAMPLES, SEEDS, SCALE, METRIC, replace(SHOW_TARGET, advanced=True)),
    tries=(
        Try(
            N_("Zhou 9.5, watermelons"),
            N_("From x8, cluster 1 is {6, 7, 8, 10, 12, 18, 19, 20, 23}. There are four, and 11 and 15 are noise."),
            {**ZHOU, "seeds": "8, 3, 29"},
            data=WATERMELONS,
        ),
        Try(
            N_("The order decides a border point"),
            N_("In row order, row 3 starts first and takes row 7, which the book gives to row 8. Nothing else moves."),
            ZHOU,
            data=WATERMELONS,
        ),
    ),
    scene=frames.scene,
    code=frames.code,
    explanation=N_(
        "By hops of at most $\\varepsilon$. A core point with no cluster is the **seed**, and goes into a queue. Each "
        "point that leaves the queue brings in those of its neighbours that have no cluster. The core points among "
        "them join the queue. Border points join the cluster, but it spreads no further from them.\n\n"
        "When the queue is empty, the cluster holds all that is **density-reachable** from the seed, whatever its "
        "shape, and the next seed is taken. What no cluster reaches is noise. So nobody chooses the number of "
        "clusters.\n\n"
        "The order of the seeds matters only to a border point within reach of two clusters: it stays with the first."
    ),
    algorithm=algorithms.DENSITY,
)
