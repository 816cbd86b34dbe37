"""The tables of distances beside the dendrogram."""

from dataclasses import replace
from itertools import combinations

from byhand.figures.theme import ERROR, faded
from byhand.i18n import _
from byhand.lab import Frame, Pick, Sheet
from byhand.lab.layouts import WIDE

from .cutting import Cut
from .working import Working

_MOST_TABULATED = 30


def tabulated_frame(cut: Cut, step: int) -> Frame:
    """For a view that draws no points."""
    working = cut.working
    if len(working.names) > _MOST_TABULATED:
        lines = working.lines(step)
        return Frame([cut.dendrogram(step)], working.caption(step), lines, None, WIDE, lambda: [cut.before(step)])
    sheet, pick = between_clusters(working, step)
    panels = [cut.dendrogram(step), _between_rows(working, step), sheet]
    shown = Frame(panels, working.caption(step), working.lines(step), pick)
    return replace(shown, unsolved=lambda: [cut.before(step), _between_rows(working, 0)])


def between_clusters(working: Working, step: int) -> tuple[Sheet, Pick | None]:
    """The distances between the clusters that merge `step` chooses among, and that choice as a question."""
    groups, between = working.merges.after(max(step - 1, 0))
    names, pairs = list(map(working.name, groups)), list(combinations(range(len(groups)), 2))
    rows = [[name, *row] for name, row in zip(names, between.tolist(), strict=True)]
    marks = [working.marks(group)[0] for group in groups]
    if not step:
        return Sheet(_("Distances between rows"), ["", *names], rows, marks=marks), None
    i, j = working.merges.places(step, groups)
    tints = dict.fromkeys([(i, j + 1), (j, i + 1)], faded(ERROR, 0.35))
    sheet = Sheet(_("Distances between clusters, before this merge"), ["", *names], rows, tints=tints, marks=marks)
    offered = sorted(sorted(pairs, key=lambda pair: (pair != (i, j), between[pair]))[:4])
    right = [k for k, pair in enumerate(offered) if between[pair] <= between[i, j] * (1 + 1e-9)]
    options = [f"{names[first]} + {names[second]}" for first, second in offered]
    return sheet, Pick(_("Which two clusters merge next?"), options, right) if len(offered) > 1 else None


def _between_rows(working: Working, step: int) -> Sheet:
    """With those between the two merging clusters marked."""
    merges, names = working.merges, working.names
    a, b = (side.tolist() for side in merges.sides(step)) if step else ([], [])
    rows = [[name, *row] for name, row in zip(names, merges.distances.tolist(), strict=True)]
    tints = {(i, j + 1): faded(ERROR, 0.25) for i in a for j in b}
    return Sheet(_("Distances between rows"), ["", *names], rows, tints=tints, marks=working.marks(merges.everyone))
