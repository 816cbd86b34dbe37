"""Controls and pieces that the clustering labs share."""

from collections.abc import Sequence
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
from byhand.i18n import N_, _
from byhand.lab import Choice, Count, Frame, Problem, Switch, Worked
from byhand.lab.arithmetic import Expr, frac, matrix, num
from byhand.lab.controls import Rows

N_CLUSTERS = Count("n_clusters", N_("K, the number of clusters"), 3, 1, 9)
RANDOM_STATE = Count("random_state", N_("Seed of the start"), 0, 0, 99)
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


def set_of(rows: Ints, most: int = 5) -> str:
    """The table's rows, counted from 1, as {1,3,5}."""
    return "{" + ",".join(map(str, rows[:most] + 1)) + ",…" * (len(rows) > most) + "}"


def vector(values: Floats) -> Expr:
    return matrix(values) if len(values) > 1 else num(values[0])


def plain(values: Floats) -> Floats | float:
    """The result that goes with `vector`."""
    return values if values.size > 1 else float(values.item())


def rand_line(label: str, pairs: Agreement, *, ask: bool = False) -> Worked:
    formula = r"\mathrm{ARI}"
    if pairs.both == pairs.first == pairs.second:
        return Worked(label, formula, None, pairs.adjusted_rand, ask=ask)
    formula += r"\allowbreak = \frac{\text{@both} \;-\; \text{@chance}}{\text{@each} \;-\; \text{@chance}}"
    names = {"both": _("pairs together in both"), "each": _("mean pairs in each"), "chance": _("by chance")}
    numbers = frac(num(pairs.both) - pairs.by_chance, num((pairs.first + pairs.second) / 2) - pairs.by_chance)
    return Worked(label, formula, numbers, pairs.adjusted_rand, names=names, ask=ask)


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
    worked = [*(line for line in frame.worked if line.ask), rand_line(_("Adjusted Rand index"), pairs)]
    return replace(frame, panels=[frame.panels[0], target_plot(problem, pairs, 1.7)], worked=worked)


def target_notes(problem: Problem, wanted: bool) -> Sequence[str]:
    return (
        [_("There is no target to compare with. Choose one with the data.")] if wanted and not problem.classes else []
    )
