"""An agglomeration as it is handed in: each merge, with the whole matrix after it."""

from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.nearest import TIE
from byhand.i18n import N_, _
from byhand.lab.arithmetic import const
from byhand.lab.outline import Block, Entry, Outline, Section, Tabulated

from ..common import clusters_in_words
from .working import MOST_IN_MATRIX, Working

if TYPE_CHECKING:
    from .cutting import Cut

_MOST_OPENING = 10  # clusters in a matrix whose entries open
_MOST_LISTED = 30  # merges in the answer
_MOST_TIES = 6
_LINKAGES = {
    "single": N_("Single linkage: the distance between two clusters is that of their nearest pair."),
    "complete": N_("Complete linkage: the distance between two clusters is that of their farthest pair."),
    "average": N_("Average linkage: the distance between two clusters is the mean over all of their pairs (UPGMA)."),
    "ward": N_(
        "Ward linkage: the distance h between two clusters is √(2ΔJ), where ΔJ is the rise in inertia if they merge. "
        "Comparing ΔJ itself gives the same merges."
    ),
}
_METRICS = {"euclidean": N_("Distances are Euclidean."), "manhattan": N_("Distances are Manhattan.")}
_TIES = {
    "first": N_("Of tied pairs, the one with the earliest row merges, and then the one whose other row is earliest."),
    "any": N_("Of tied pairs, the one that the search meets first merges. Another choice may give another tree."),
}


def outline(cut: "Cut") -> Outline:
    problem, names = cut.working.problem, cut.working.names
    is_numbered = bool(problem.features) and problem.is_numbered
    if is_numbered:  # {1,2} would read as two values
        cut = replace(cut, working=replace(cut.working, names=[f"#{name}" for name in names]))
    working, merges = cut.working, cut.working.merges
    n = len(working.names)
    is_small = n <= MOST_IN_MATRIX

    def answer() -> list[Block]:
        steps = range(max(1, n - _MOST_LISTED), n)
        rows: list[list[Entry]] = [
            [t, *(working.name(side, MOST_IN_MATRIX) for side in merges.sides(t)), merges.height(t)] for t in steps
        ]
        title = _("The merges") if steps.start == 1 else _("The last merges")
        table = Tabulated(title, [_("merge"), _("joins"), _("with"), _("merge height")], rows)
        clusters = clusters_in_words(problem, names, cut.labels, min(cut.count, _MOST_LISTED))
        tree = cut.dendrogram(n - 1)
        return [table, tree, _("The tree is cut at K = {k}.", k=cut.count), *clusters]

    def in_brief(step: int) -> list[Block]:
        return [working.caption(step), *working.lines(step)]

    blocks = partial(_merge, working) if is_small else in_brief
    sections = [Section(_("Merge {t}", t=step), partial(blocks, step)) for step in range(1, n)]
    conventions = [_(_LINKAGES[merges.linkage]), _(_TIES[merges.ties])]
    if is_numbered:
        conventions.append(_("Points go by their rows: #{row} is the point in row {row}.", row=names[0]))
    givens: list[Block] = []
    if not merges.given:
        conventions.insert(0, _(_METRICS[merges.metric]))
    elif merges.linkage == "ward":
        conventions.insert(0, _("The given distances are taken to be Euclidean."))
    if not is_small:
        conventions.append(_("With more than {n} rows, the matrices are not written out.", n=MOST_IN_MATRIX))
    elif not working.problem.features:
        givens.append(_matrix(working, 0, *merges.after(0)))
    else:
        sections.insert(0, Section(_("Distances between rows"), partial(_distances, working)))
    return Outline(sections, answer, givens=givens, conventions=conventions)


def _distances(working: Working) -> list[Block]:
    pairs = [] if working.merges.given else combinations(range(len(working.names)), 2)
    return [*(working.distance(i, j) for i, j in pairs), _matrix(working, 0, *working.merges.after(0))]


def _merge(working: Working, step: int) -> list[Block]:
    merges = working.merges
    groups, between = merges.after(step - 1)
    i, j = merges.places(step, groups)
    names = [working.name(group) for group in groups]
    template = N_("The smallest distance is {height}, between {a} and {b}, so they merge.")
    blocks: list[Block] = [_(template, height=merges.height(step), a=names[i], b=names[j])]
    pairs = np.argwhere(np.triu(between <= between[i, j] * (1 + TIE), 1)).tolist()
    if tied := [f"{names[a]} + {names[b]}" for a, b in pairs if (a, b) != (i, j)]:
        blocks.append(_("Tied at this distance: {pairs}.", pairs=tied[:_MOST_TIES] + ["…"] * (len(tied) > _MOST_TIES)))
    if merges.linkage == "ward":
        blocks.append(working.rise(working.between(groups[i], groups[j])))
    groups, between = merges.after(step)
    if len(groups) == 1:
        return [*blocks, _("One cluster is left.")]
    new = [working.between(*sorted((groups[i], other), key=min)) for k, other in enumerate(groups) if k != i]
    return [*blocks, _("Only the new cluster's distances change:"), *new, _matrix(working, step, groups, between)]


def _matrix(working: Working, done: int, groups: list[Ints], between: Floats) -> Tabulated:
    """The lower triangle after `done` merges, with the next merge's entry in bold."""

    def entry(i: int, j: int) -> Entry:
        if len(groups) > _MOST_OPENING:
            return float(between[i, j])
        if i == j:
            return const(0)
        return working.entry(groups[j], groups[i], between[i, j])

    names = [working.name(group) for group in groups]
    rows = [[name, *(entry(i, j) if j <= i else None for j in range(len(names)))] for i, name in enumerate(names)]
    column, row = working.merges.places(done + 1, groups)
    title = _("Distances after merge {t}", t=done) if done else _("The distance matrix")
    return Tabulated(title, ["", *names], rows, chosen={(row, column + 1)})
