"""Controls and pieces that the clustering labs share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints
from byhand.engine.clustering.checks import check_clusters
from byhand.engine.clustering.nearest import Cloud, squared_distances
from byhand.engine.clustering.scores import Agreement, agreement
from byhand.engine.clustering.seeding import plus_plus_steps
from byhand.engine.errors import InputError
from byhand.figures import Plot
from byhand.figures.clustering.clusters import ClusterPlot
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, Count, Frame, Problem, Switch
from byhand.lab.controls import Case, Rows

from .rand import rand_line

_MOST_LISTED = 30
_MOST_COORDINATES = 3
_TYPED_DIGITS = 10

N_CLUSTERS = Count("n_clusters", N_("K, the number of clusters"), 3, 1, 9)
RANDOM_STATE = Count("random_state", N_("Seed of the start"), 0, 0, 99)
ITERATIONS = Count(
    "iterations",
    N_("Iterations"),
    0,
    0,
    20,
    advanced=True,
    help=N_("Each is an E-step and an M-step. With 0, EM goes on until it converges."),
)
CASE = Case("case", N_("A new point"), advanced=True)
SHOW_TARGET = Switch(
    "show_target",
    N_("Compare with the target"),
    False,
    help=N_("Show the known classes beside the clusters, with the adjusted Rand index. The fit never sees them."),
)
COVARIANCE = Choice(
    "covariance_type",
    N_("Covariance"),
    "full",
    {
        "full": N_("Full: any ellipse"),
        "tied": N_("Tied: one ellipse for all"),
        "diag": N_("Diagonal: upright ellipses"),
        "spherical": N_("Spherical: circles"),
    },
)
LINKAGE = Choice(
    "linkage",
    N_("Linkage"),
    "average",
    {
        "single": N_("Single: the nearest pair"),
        "complete": N_("Complete: the farthest pair"),
        "average": N_("Average: all pairs"),
        "ward": N_("Ward: the rise in inertia"),
    },
)


def starts(problem: Problem, typed: Rows | None, count: int, seed: int) -> tuple[Floats, list[str]]:
    """Starting centres in the user's units: the typed ones, made up to `count` by k-means++. Also any note on that."""
    check_clusters("n_clusters", count, len(problem.X))
    seeds = plus_plus_steps(Cloud(problem.Z), count, np.random.default_rng(seed))
    centers = problem.X[[drawn.row for drawn in seeds]]
    if typed is None:
        return centers, []
    if len(typed[0]) != len(problem.features):
        raise InputError(N_("Each starting point needs one number for each of {columns}."), columns=problem.features)
    given = np.array(typed[:count])
    spare = squared_distances(problem.scaler.apply(given), problem.scaler.apply(centers)).min(axis=0)
    added = centers[np.argsort(-spare, kind="stable")[: count - len(given)]]
    note = _("Starting points typed: {typed}. Used or made up by k-means++: {k}.", typed=len(typed), k=count)
    return np.vstack([given, added]), [] if len(typed) == count else [note]


def collapse_notes(collapsed: Bools) -> list[str]:
    template = N_("Collapsed onto a point or line: component {k}. Only the variance floor keeps its density finite.")
    return [_(template, k=(np.flatnonzero(collapsed) + 1).tolist())] * bool(collapsed.any())


def em_ended(stop: str, iteration: int, level: float) -> str:
    """The caption of a run that converged or reached its cap."""
    if stop == "converged":
        return _("Converged at E-step {t}, with log-likelihood {level}.", t=iteration, level=level)
    return _("Stopped at the cap, at E-step {t}, with log-likelihood {level}.", t=iteration, level=level)


def em_place(kind: str, iteration: int) -> str:
    """What the player says of a step of EM."""
    return _("iteration {t}: E-step", t=iteration) if kind == "E" else _("iteration {t}: M-step", t=iteration)


def likelihood_label(t: int) -> str:
    return _("Log-likelihood after M-step {t}", t=t) if t else _("Log-likelihood at the start")


def set_of(names: Sequence[str], most: int = 5) -> str:
    return "{" + ",".join(names[:most]) + ",…" * (len(names) > most) + "}"


def clusters_in_words(problem: Problem, names: Sequence[str], labels: Ints, count: int) -> list[str]:
    """A sentence for each cluster. Rows with no names go by their values, since their numbers would read as values."""
    width = len(problem.features)

    def value(i: int) -> str:
        cells = ", ".join(fmt(x, _TYPED_DIGITS) for x in problem.X[i])
        return cells if width == 1 else f"({cells})"

    def sentence(k: int) -> str:
        rows = np.flatnonzero(labels == k)
        if not (width and len(rows) and problem.is_numbered):
            return _("Cluster {k}: {{{points}}}", k=k + 1, points=listed(names.__getitem__, rows))
        if width > _MOST_COORDINATES or len(rows) > _MOST_LISTED:
            return _("Cluster {k}: rows {rows}", k=k + 1, rows=listed(names.__getitem__, rows))
        if width == 1:
            rows = rows[np.argsort(problem.X[rows, 0], kind="stable")]
        template = N_("Cluster {k}: {{{points}}} (rows {rows})")
        if len(rows) == 1:
            template = N_("Cluster {k}: {{{points}}} (row {rows})")
        return _(template, k=k + 1, points=listed(value, rows), rows=listed(names.__getitem__, rows))

    return [*map(sentence, range(count))]


def point_name(problem: Problem, i: int) -> str:
    """Within a sentence, where a bare number would read as a value."""
    name = problem.cells.name(i)
    return _("row {row}", row=name) if problem.is_numbered else name


def listed(name: Callable[[int], str], rows: Ints) -> list[str]:
    return [*map(name, rows[:_MOST_LISTED].tolist()), *["…"] * (len(rows) > _MOST_LISTED)]


def plain(values: Floats) -> Floats | float:
    """A vector or a matrix, or with one entry just that."""
    return values if values.size > 1 else float(values.item())


def target_plot(problem: Problem, pairs: Agreement, aspect: float) -> Plot:
    title = _("{target}: adjusted Rand index {ari:.2f}", target=problem.target, ari=pairs.adjusted_rand)
    plot = ClusterPlot(problem, title, aspect=aspect)
    plot.points(problem.y, problem.classes, size=0.75 * plot.point_size)
    return plot


def beside_target(frame: Frame, problem: Problem, labels: Ints | None, wanted: bool) -> Frame:
    """The frame with the known classes in place of its second panel, and their agreement with `labels`."""
    if not (wanted and problem.classes) or labels is None:
        return frame
    pairs = agreement(problem.y, labels)
    worked = [
        *(line for line in frame.worked if line.ask),
        rand_line(_("Adjusted Rand index"), pairs, problem.y, labels, problem.cells),
    ]
    return replace(frame, panels=[frame.panels[0], target_plot(problem, pairs, 1.7)], worked=worked)


def target_notes(problem: Problem, wanted: bool) -> Sequence[str]:
    return (
        [_("There is no target to compare with. Choose one with the data.")] if wanted and not problem.classes else []
    )
