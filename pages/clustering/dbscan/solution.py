"""One run as it is handed in: the distances, each neighbourhood, and each cluster's queue."""

from functools import partial
from itertools import combinations

import numpy as np

from byhand.i18n import N_, _
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section, Tabulated, Undrawn

from ..common import clusters_in_words
from .pictures import Pictures
from .working import Working

_MOST_PAIRED = 12  # rows whose every distance is written out
_MOST_LISTED = 30  # clusters, and steps of one
_MOST_DISPUTED = 8
_METRICS = {"euclidean": N_("Distances are Euclidean."), "manhattan": N_("Distances are Manhattan.")}


def outline(working: Working, pictures: Pictures) -> Outline:
    problem, run = working.problem, working.run
    clusters = range(min(run.count, _MOST_LISTED))

    def answer() -> list[Block]:
        names = [*map(problem.cells.name, range(len(run.Z)))]
        return [
            working.outcome(),
            *clusters_in_words(problem, names, run.labels, len(clusters)),
            _("Core points: {names}.", names=working.names(run.cores.is_core) or "∅"),
            _("Border points: {names}.", names=working.names(run.is_border) or "∅"),
            _("Noise points: {names}.", names=working.names(run.is_noise) or "∅"),
            working.noise(),
            Undrawn(lambda: pictures.after(len(run.order) + 1, _("The clusters, and the noise"))),
        ]

    sections = [
        Section(_("Distances"), partial(_distances, working)),
        Section(_("Neighbourhoods"), partial(_neighbourhoods, working)),
        *(Section(_("Cluster {k}", k=k + 1), partial(_cluster, working, k)) for k in clusters),
    ]
    order = _("Seeds are taken in row order.")
    if run.model.seeds:
        order = _("Seeds are taken from {names}, and then in row order.", names=working.names((*run.model.seeds,)))
    conventions = [
        _(_METRICS[run.model.metric]),
        _("A neighbourhood holds the point itself, and any point at a distance of exactly ε."),
        order,
        _("A border point that two clusters can reach stays with the first."),
    ]
    if run.count > len(clusters):
        conventions.append(_("Only the first {n} clusters are written out.", n=len(clusters)))
    givens = [_("The radius is ε = {eps}, and MinPts = {m}.", eps=run.model.eps, m=run.model.min_samples)]
    return Outline(sections, answer, givens=givens, conventions=conventions)


def _distances(working: Working) -> list[Block]:
    run, cells = working.run, working.problem.cells
    everyone = range(len(run.Z))
    if len(everyone) > _MOST_PAIRED:
        i = int(run.order[0]) if run.count else 0
        near = run.nearest_first(i)[1 : min(run.cores.sizes[i] + 1, _MOST_LISTED)].tolist()
        said = _("Every distance is worked out as these are, from {name} to its nearest points.", name=working.name(i))
        return [said, *(working.distance(i, j) for j in near)]
    lines = {pair: working.distance(*pair) for pair in combinations(everyone, 2)}
    rows: list[list[Entry]] = [
        [cells.name(i), *(0 if i == j else lines[min(i, j), max(i, j)].ref for j in everyone)] for i in everyone
    ]
    within = {(i, j + 1) for i in everyone for j in run.neighbours(i).tolist()}
    title = _("The distance matrix, with those within ε in bold")
    return [*lines.values(), Tabulated(title, ["", *map(cells.name, everyone)], rows, chosen=within)]


def _neighbourhoods(working: Working) -> list[Block]:
    run = working.run

    def row(i: int) -> list[Entry]:
        kind = _("core point") if run.cores.is_core[i] else _("border point") if run.is_border[i] else _("noise point")
        return [f"{{{working.names(run.neighbours(i))}}}", working.size(i), kind]

    said = _(
        "A core point has |N(x)| ≥ {m}. Any other is a border point if its N(x) holds a core point, or else noise.",
        m=run.model.min_samples,
    )
    return [said, RowByRow("", [Math("N(x)"), Math("|N(x)|"), _("kind of point")], working.problem.cells, row)]


def _cluster(working: Working, k: int) -> list[Block]:
    run = working.run
    steps = (np.flatnonzero(run.labels[run.order] == k) + 1).tolist()
    rows: list[list[Entry]] = [
        [
            working.names((run.spreads[step - 1].q,)),
            working.names(run.spreads[step - 1].reached) or "∅",
            working.names(run.queue_after(step)) or "∅",
        ]
        for step in steps[:_MOST_LISTED]
    ]
    blocks: list[Block] = [
        _("The seed is {name}, a core point with no cluster yet.", name=working.name(run.order[steps[0] - 1])),
        Tabulated("", [_("core point"), _("new members"), _("the queue then")], rows),
    ]
    if len(steps) > len(rows):
        blocks.append(_("Core points that follow in the same way: {n}.", n=len(steps) - len(rows)))
    blocks.append(
        _("The queue is empty, so cluster {k} is {{{names}}}.", k=k + 1, names=working.names(run.labels == k))
    )
    borders = np.flatnonzero(run.is_border & (run.labels == k)).tolist()
    disputed = [(i, near[1:]) for i in borders if len(near := run.clusters_near(i)) > 1]
    template = N_("Cluster {later} could also reach {name}, a border point. It stays here.")
    for i, later in disputed[:_MOST_DISPUTED]:
        blocks.append(_(template, later=[other + 1 for other in later], name=working.name(i)))
    return blocks
