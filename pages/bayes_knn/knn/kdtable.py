"""A kd-tree on every column of the table, as an exercise sets it."""

from dataclasses import replace

from byhand.engine.arrays import Floats
from byhand.i18n import N_
from byhand.lab import SCALE, SPREAD, DataChoice, Method, Needs, Problem, Scene, Settings, View
from byhand.lab.typed import case_of, cells_of

from .. import algorithms
from ..wording import NEW_CASE
from .controls import METRIC, QUERY
from .kd import frames
from .kd.run import AXIS, MEDIAN, NEAREST, script

METHOD = Method(
    id="kd-tree",
    title=N_("A kd-tree, and its search"),
    hint=N_("Type the points. To search the tree, add the new case."),
    example=N_("(2,3), (5,4), (9,6), (4,7), (8,1), (7,2)\nnew = (3, 4.5)"),
    settings={"scale": False},
    asks=("query", "nearest", "metric", "axis", "median"),
    named={
        "query": (*NEW_CASE, "q", "probe", "target", "目标点", "查询点"),
        "nearest": ("k",),
        "metric": ("distance", "距离"),
    },
)


def place(problem: Problem, settings: Settings) -> Floats | None:
    return case_of(problem, settings.query)[0] if any(cells_of(settings.query)) else None


def scene(problem: Problem, settings: Settings) -> Scene:
    return frames.scene(problem, settings, place(problem, settings), "query")


VIEW = View(
    id="kdtable",
    title=N_("kd-tree, any columns"),
    question=N_("How is a kd-tree built and searched on any number of columns?"),
    needs=Needs(task="none", features=None, beside=False, editable=False, max_rows=1000),
    default_data=DataChoice("six-points"),
    controls=(
        QUERY,
        NEAREST,
        METRIC,
        replace(AXIS, advanced=False),
        replace(MEDIAN, advanced=False),
        SCALE,
        SPREAD,
    ),
    scene=scene,
    code=lambda problem, settings: script(problem, settings, place(problem, settings)),
    algorithm=algorithms.KD_TREE,
    explanation=N_(
        "Just as in the plane. With $d$ columns, level $j$ cuts column $j$, and after the last it begins again. Some "
        "courses cut the column with the **largest variance** instead, which keeps the regions from growing thin. Of "
        "two middle points, Li Hang keeps the upper.\n\n"
        "A cut is flat and square to its column, so the distance to it is a difference in that column alone, whatever "
        "the metric. To find $k$ neighbours, keep the $k$ nearest so far, and let $r$ be the distance to the last of "
        "them. Until there are $k$, nothing can be skipped."
    ),
    methods=(METHOD,),
)
