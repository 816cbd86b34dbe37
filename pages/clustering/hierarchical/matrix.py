"""Merge by merge, from a table of distances alone."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Matrix, Needs, Problem, Scene, Settings, Switch, Text, Try, View
from byhand.lab.script import literal
from byhand.lab.typed import cells_of

from .. import algorithms
from ..common import LINKAGE
from .cutting import COUNT, HEIGHT, TIES, Cut
from .merges import MOST_IN_ORDER, Merges
from .methods import FROM_MATRIX
from .sheets import tabulated_frame
from .working import Working


def merges_of(problem: Problem, settings: Settings) -> Merges:
    table = np.array(settings.distances) if settings.distances else problem.X
    allows_ward = settings.euclidean and len(table) <= MOST_IN_ORDER
    linkage = "average" if settings.linkage == "ward" and not allows_ward else settings.linkage

    def build() -> Merges:
        return Merges.of(table, np.arange(len(table)), linkage, "precomputed", settings.ties)

    return problem.cached(("matrix", settings.distances, linkage, settings.ties), build)


def cut_of(problem: Problem, settings: Settings) -> Cut:
    merges = merges_of(problem, settings)
    if len(merges.table) < 2:
        raise InputError(N_("A distance matrix needs at least 2 rows."))
    working = Working.of(problem, merges)
    if names := cells_of(settings.labels):
        if len(names) != len(working.names):
            raise InputError(N_("The matrix has {n} rows, and there are {k} names."), n=len(merges.table), k=len(names))
        working = replace(working, names=names)
    return Cut.of(working, settings)


def scene(problem: Problem, settings: Settings) -> Scene:
    cut = cut_of(problem, settings)
    merges, frame = cut.merges, partial(tabulated_frame, cut)
    if merges.linkage == settings.linkage:
        return cut.scene(frame, settings)
    note = _("Ward linkage needs coordinates, so average linkage is used on this matrix.")
    shown = cut.scene(frame, settings, [note])
    return replace(shown, in_effect={**shown.in_effect, "linkage": merges.linkage})


def code(problem: Problem, settings: Settings) -> str:
    if settings.distances:
        table = f"np.array({literal(settings.distances)})"
    else:
        table = "X * sd + mean" if problem.scaled else "X"
    return cut_of(problem, settings).script(table)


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
        Text("labels", N_("Names of the rows"), "", on_data=True, advanced=True, help=N_("With commas between them.")),
        TIES,
        Switch(
            "euclidean",
            N_("The distances are Euclidean"),
            False,
            advanced=True,
            help=N_("Then Ward linkage can do without coordinates."),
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
    explanation=N_(
        "Find the smallest entry off the diagonal, merge its two clusters at that height, and replace their rows "
        "and columns by one. Repeat until one cluster is left.\n\n"
        "The new cluster's distance to each other cluster comes from the two old entries. **Single linkage** "
        "keeps the smaller, and **complete linkage** the larger. **Average linkage** takes their mean, weighted "
        "by the two clusters' sizes. No coordinates are needed, so any dissimilarity will do, such as the edit "
        "distance between words. **Ward linkage** is the exception: its distances must be Euclidean."
    ),
    algorithm=algorithms.LINKAGE,
    methods=(FROM_MATRIX,),
)
