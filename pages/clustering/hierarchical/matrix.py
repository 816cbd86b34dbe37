"""Merge by merge, from a table of distances alone."""

from dataclasses import replace

import numpy as np

from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Matrix, Needs, Problem, Scene, Settings, Try, View
from byhand.lab.script import literal

from ..common import LINKAGE
from .cutting import COUNT, HEIGHT, Cut
from .merges import Merges

_MOST_TABULATED = 30


def merges_of(problem: Problem, settings: Settings) -> Merges:
    linkage = "average" if settings.linkage == "ward" else settings.linkage

    def build() -> Merges:
        table = np.array(settings.distances) if settings.distances else problem.X
        return Merges.of(table, np.arange(len(table)), linkage, given=True)

    return problem.cached(("matrix", settings.distances, linkage), build)


def scene(problem: Problem, settings: Settings) -> Scene:
    merges = merges_of(problem, settings)
    if len(merges.table) < 2:
        raise InputError(N_("A distance matrix needs at least 2 rows."))
    cut = Cut.of(merges, settings)

    def frame(step: int) -> Frame:
        if len(merges.table) > _MOST_TABULATED:
            return Frame([cut.dendrogram(step)], merges.caption(step), merges.lines(step), layout="a/a/a/a/a/w")
        sheet, pick = merges.matrix(step)
        panels = [merges.source(step), cut.dendrogram(step), sheet]
        return Frame(panels, merges.caption(step), merges.lines(step), pick, "ab/ab/ab/cb/cb/cb/ww")

    if merges.linkage == settings.linkage:
        return cut.scene(frame)
    shown = cut.scene(frame, [_("Ward linkage needs coordinates, so average linkage is used on this matrix.")])
    return replace(shown, in_effect={**shown.in_effect, "linkage": merges.linkage})


def code(problem: Problem, settings: Settings) -> str:
    if settings.distances:
        table = f"np.array({literal(settings.distances)})"
    else:
        table = "X * sd + mean" if problem.scaled else "X"
    return Cut.of(merges_of(problem, settings), settings).script(f"squareform({table}, checks=False)")


VIEW = View(
    id="matrix",
    title=N_("A distance matrix"),
    question=N_("How is a dendrogram built from a distance matrix alone?"),
    needs=Needs(task="none", features=None, beside=False, editable=False, max_rows=2000),
    default_data=DataChoice("five-distances"),
    controls=(
        LINKAGE,
        COUNT,
        Matrix(
            "distances",
            N_("Type a distance matrix"),
            None,
            on_data=True,
            replaces_data=True,
            help=N_("One row on each line. Leave it empty to use the data, which must then be square."),
        ),
        HEIGHT,
    ),
    tries=(
        Try(
            N_("Li Hang, example 14.1"),
            N_("The merges are {3, 5}, {1, 3, 5}, {2, 4} and all five, at heights 1, 2, 4 and 5."),
            {"linkage": "single", "n_clusters": 2},
            step=4,
        ),
    ),
    scene=scene,
    code=code,
)
