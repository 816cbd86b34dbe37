"""Where a run's first centres come from."""

import re

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.checks import check_clusters
from byhand.engine.clustering.nearest import squared_distances
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings

from ..common import point_name, starts
from ..rows import rows_named
from .working import Working


def chosen_start(problem: Problem, settings: Settings) -> tuple[Floats | None, list[str]]:
    """In the user's units, or None where the run draws its own. Also any note on that."""
    if settings.init == "placed":
        return starts(problem, settings.centers, settings.n_clusters, settings.random_state)
    if settings.init == "rows":
        return problem.X[named_rows(problem, settings.start_rows, settings.n_clusters)], []
    return None, []


def named_rows(problem: Problem, text: str, count: int) -> list[int]:
    """The first `count` rows, unless `text` names others."""
    check_clusters("n_clusters", count, len(problem.X))
    rows = rows_named(problem, text)
    if rows and len(rows) != count:
        raise InputError(N_("K is {k}, so name {k} starting points. Named: {n}."), k=count, n=len(rows))
    return rows or list(range(count))


def start_in_words(working: Working, settings: Settings) -> str:
    problem, typed, seed = working.problem, len(working.typed), settings.random_state
    rows = squared_distances(working.run.start.centers[typed:], problem.Z) if typed < settings.n_clusters else ()
    names = [point_name(problem, int(np.argmin(row))) for row in rows]
    if settings.init == "rows":
        names = [point_name(problem, i) for i in named_rows(problem, settings.start_rows, settings.n_clusters)]
        if re.search(r"[^\s,，;；、]", settings.start_rows):
            return _("The starting centres are the given points: {names}.", names=names)
        return _("No starting centres were given, so the first points are used: {names}.", names=names)
    if not names:
        return _("The starting centres are given.")
    if typed:
        template = N_("Starting centres given: {n}. The rest are points that k-means++ drew with seed {seed}: {names}.")
        return _(template, n=typed, seed=seed, names=names)
    if settings.init == "random":
        return _("The starting centres are points drawn at random with seed {seed}: {names}.", seed=seed, names=names)
    return _("The starting centres are points that k-means++ drew with seed {seed}: {names}.", seed=seed, names=names)
