"""Merge by merge, from the distances between rows of any width."""

from dataclasses import replace
from functools import partial

from byhand.i18n import N_
from byhand.lab import SCALE, DataChoice, Needs, Problem, Scene, Settings, View

from .. import algorithms
from ..common import LINKAGE
from .cutting import COUNT, HEIGHT, METRIC, TIES, Cut
from .methods import FROM_POINTS
from .points import code, merges_of
from .sheets import tabulated_frame
from .working import Working


def scene(problem: Problem, settings: Settings) -> Scene:
    cut = Cut.of(Working.of(problem, merges_of(problem, settings)), settings)
    return cut.scene(partial(tabulated_frame, cut), settings)


VIEW = View(
    id="table",
    title=N_("Any number of columns"),
    question=N_("How does a table of points become a distance matrix, and then a dendrogram?"),
    needs=Needs(task="none", features=None, beside=False, editable=False, max_rows=1000),
    default_data=DataChoice("paper-points", n=6),
    controls=(LINKAGE, replace(METRIC, advanced=False), COUNT, SCALE, TIES, HEIGHT),
    scene=scene,
    code=code,
    explanation=N_(
        "First work out the distance between every two rows, over all the columns. That gives a symmetric "
        "**distance matrix**, with zeros on its diagonal. Then merge the closest two clusters again and again, "
        "with the **linkage** deciding the distance between clusters, and draw each merge at its height.\n\n"
        "The distance, Euclidean or Manhattan, and the scale of each column both change the tree, so standardise "
        "columns that have different units. The matrix has $n(n-1)/2$ different pairs, which is why hierarchical "
        "clustering suits thousands of rows and not millions."
    ),
    algorithm=algorithms.LINKAGE,
    methods=(FROM_POINTS,),
)
