"""A kd-tree as it is handed in: each level's medians, then the way down and the way back."""

from functools import partial
from itertools import takewhile

from byhand.engine.neighbors.kd_tree import Check, Descent, Measure
from byhand.i18n import _
from byhand.lab.outline import Block, Outline, Section, Undrawn

from ..solution import DISTANCES
from .pictures import Pictures, Shown, shown_after
from .working import Building, Searching, spelled_out

_MOST_NODES = 16  # of one level
_MOST_MOVES = 60
_MOST_COORDINATES = 12


def outline(built: Building, working: Searching | None, pictures: Pictures) -> Outline:
    def drawn(shown: Shown) -> list[Block]:
        draws = (pictures.tree, pictures.plane) if pictures.has_plane else (pictures.tree,)
        return [Undrawn(partial(draw, shown)) for draw in draws]

    levels = range(max(built.tree).bit_length())
    sections = [Section(_("Level {n} of the tree", n=depth + 1), partial(_level, built, depth)) for depth in levels]
    conventions = [
        _("A node cuts the column with the largest variance, the first if they tie.")
        if built.by_variance
        else _("The levels cut the columns in turn, from the first."),
        _("Of two middle points, the lower becomes the node.")
        if built.lower
        else _("Of two middle points, the upper becomes the node."),
        _("Equal values are sorted in row order."),
    ]
    whole = Shown(len(built.tree))
    if working is None:
        return Outline(sections, lambda: [built.outcome(), *drawn(whole)], conventions=conventions)

    search = working.search
    down, end = len([*takewhile(lambda move: isinstance(move, Descent), search.moves)]), len(search.moves)

    def answer() -> list[Block]:
        shown = shown_after(search, end)
        never = [row for place in shown.skipped for row in built.tree[place].rows]
        return [
            working.outcome(),
            *map(working.distance, shown.best),
            _("Measured, in order: {names}.", names=built.labels(built.tree[place].row for place in shown.measured)),
            _("Never measured: {names}.", names=built.labels(sorted(never))),
            *drawn(shown),
        ]

    sections += [
        Section(_("Down the tree"), lambda: [built.outcome(), drawn(whole)[0], *_moves(working, 0, down)]),
        Section(_("Backtracking"), partial(_moves, working, down, end)),
    ]
    conventions += [
        _(DISTANCES[search.metric]),
        _("A probe on a cut goes right. The other side is searched only if the cut is nearer than r."),
        _("Of equally distant points, the one that is measured first is kept."),
    ]
    where = spelled_out(search.at) if len(search.at) <= _MOST_COORDINATES else "q"
    givens = [_("The probe is {q}. Neighbours to find: {k}.", q=where, k=search.k)]
    return Outline(sections, answer, givens=givens, conventions=conventions)


def _level(built: Building, depth: int) -> list[Block]:
    nodes, blocks = [node for node in built.tree.values() if node.depth == depth], list[Block]()
    for node in nodes[:_MOST_NODES]:
        if len(node.rows) > 1:
            said = {"region": built.region(node.place), "column": built.column(node), "names": built.labels(node.rows)}
            blocks += [
                *built.variances(node),
                _("The points at {region}, sorted on {column}: {names}.", **said),
                built.median(node),
            ]
        blocks.append(built.caption(node))
    if len(nodes) > _MOST_NODES:
        blocks.append(_("Nodes that follow in the same way: {n}.", n=len(nodes) - _MOST_NODES))
    return blocks


def _moves(working: Searching, start: int, stop: int) -> list[Block]:
    blocks: list[Block] = []
    for done, move in enumerate(working.search.moves[start:stop][:_MOST_MOVES], start + 1):
        if isinstance(move, Measure):
            blocks.append(working.distance(move.node))
        elif isinstance(move, Check):
            blocks.append(working.gap(move))
        blocks.append(working.caption(done))
    if stop - start > _MOST_MOVES:
        blocks.append(_("Moves that follow in the same way: {n}.", n=stop - start - _MOST_MOVES))
    return blocks
