"""A step for each node that is built, then for each move of the search, and one for the end."""

from dataclasses import replace

from byhand.engine.arrays import Floats
from byhand.engine.neighbors.kd_tree import Check, Descent, Node
from byhand.i18n import _
from byhand.lab import Frame, Panel, Pick, Problem, Scene, Settings, Sheet, Worked
from byhand.lab.brevity import short

from .pictures import MOST_LABELLED, Pictures, Shown, shown_after
from .run import searched, tree_of
from .solution import outline
from .working import Building, Searching

_MOST_OPTIONS = 8
_MOST_VARIANCES = 2  # in one frame
_LAST_MEASURED = 12  # in the table
_IN_A_CELL = 4


def scene(problem: Problem, settings: Settings, at: Floats | None, control: str) -> Scene:
    """Without `at`, the tree is only built. A large one is built a level at a time."""
    tree = tree_of(problem, settings)
    built = Building(problem, tree, settings.axis == "variance", settings.median == "lower")
    search = None if at is None else searched(problem, settings, at)
    working = Searching(built, search, control) if search else None
    pictures, nodes, n = Pictures(built, search, control), [*tree.values()], len(tree)
    is_by_level = n > MOST_LABELLED
    building = [
        step for step in range(1, n + 1) if not is_by_level or step == n or nodes[step].depth > nodes[step - 1].depth
    ]
    moves = len(search.moves) if search else -1

    def frame(step: int) -> Frame:
        if working and step > n:
            return _search_frame(working, pictures, step - n)
        return (_level_frame if is_by_level else _node_frame)(pictures, nodes[step - 1], step)

    def counter(step: int) -> str:
        if step <= n and is_by_level:
            return _("building: level {step} of {last}", step=nodes[step - 1].depth + 1, last=len(building))
        if step <= n:
            return _("building: node {step} of {last}", step=step, last=n)
        return _("searching: move {step} of {last}", step=step - n, last=moves) if step - n <= moves else _("the end")

    notes = [_("k stops at {n}, the count of training rows.", n=n)] if search and search.k < settings.nearest else []
    if search and problem.scaled:
        notes.append(_("Distances are in standard deviations."))
    if not search:
        notes.append(_("No new case is given, so the tree is only built."))
    return Scene(
        [*building, *range(n + 1, n + moves + 2)],
        frame,
        lead=n + search.crossing if search and search.crossing else None,
        counter=counter,
        notes=notes,
        outline=lambda: outline(built, working, pictures),
    )


def _panels(pictures: Pictures, shown: Shown, working: Searching | None = None, done: int = 0) -> list[Panel]:
    if pictures.has_plane:
        return [pictures.plane(shown), pictures.tree(shown)]
    return [pictures.tree(shown), _measured(working, done) if working else _sorted(pictures.built, shown)]


def _node_frame(pictures: Pictures, node: Node, step: int) -> Frame:
    built, shown = pictures.built, Shown(step, node.place, node.place)
    if len(node.rows) == 1:
        caption = built.caption(node)
        return Frame(_panels(pictures, shown), f"{caption} {built.outcome()}" if step == len(built.tree) else caption)
    pick, rows = None, sorted(node.rows)
    if len(rows) <= _MOST_OPTIONS:
        prompt = _("Which point becomes the node at {region}?", region=built.region(node.place))
        pick = Pick(prompt, [*map(built.label, rows)], [rows.index(node.row)])
    return Frame(
        _panels(pictures, shown),
        built.caption(node),
        _node_lines(built, node),
        pick,
        unsolved=lambda: _panels(pictures, Shown(step - 1, region=node.place))[:1],
    )


def _level_frame(pictures: Pictures, last: Node, step: int) -> Frame:
    built = pictures.built
    first = next(node for node in built.tree.values() if node.depth == last.depth)
    caption = _(
        "Level {level}: the median of each region becomes a node. Nodes so far: {m} of {n}.",
        level=last.depth + 1,
        m=step,
        n=len(built.tree),
    )
    return Frame(_panels(pictures, Shown(step, first.place)), caption, _node_lines(built, first))


def _node_lines(built: Building, node: Node) -> list[Worked]:
    variances = built.variances(node)
    if len(variances) > _MOST_VARIANCES:
        variances = [built.variance(node, node.axis)]
    return [*variances, built.median(node)]


def _search_frame(working: Searching, pictures: Pictures, done: int) -> Frame:
    search, shown = working.search, shown_after(working.search, done)
    if done > len(search.moves):
        return Frame(_panels(pictures, shown, working, done), working.outcome(), [working.distance(shown.best[-1])])
    move, pick = search.moves[done - 1], None
    shown, name = replace(shown, current=move.node), working.name(move.node)
    if isinstance(move, Descent):
        shown, lines = replace(shown, region=move.near), [working.offset(move.node)]
        pick = Pick(_("Which way does the search go at {name}?", name=name), [_("Left"), _("Right")], [move.near % 2])
    elif isinstance(move, Check):
        shown = replace(shown, region=move.far * move.crosses, has_gap=True)
        lines = [*working.radius(done), replace(working.gap(move), ask=True)]
        prompt = _("Must the other side of {name} be searched?", name=name)
        pick = Pick(prompt, [_("Yes"), _("No")], [int(not move.crosses)])
    else:
        lines = [replace(working.distance(move.node), ask=True)]
    return Frame(
        _panels(pictures, shown, working, done),
        working.caption(done),
        lines,
        pick,
        unsolved=lambda: _panels(
            pictures, replace(shown_after(search, done - 1), current=move.node), working, done - 1
        ),
    )


def _sorted(built: Building, shown: Shown) -> Sheet:
    """The current node's points."""
    node = built.tree[shown.current or shown.region]
    middle = node.rows.index(node.row)
    first = max(middle - MOST_LABELLED // 2, 0)
    rows = [*node.rows[first : first + MOST_LABELLED]]
    body = [[place, built.label(i), built.problem.X[i, node.axis]] for place, i in enumerate(rows, first + 1)]
    header = [_("ranking"), built.problem.row_heading, built.column(node)]
    title = _("Sorted on {column}", column=built.column(node))
    return Sheet(title, header, body, highlight=[middle - first], marks=built.problem.rows[rows])


def _measured(working: Searching, done: int) -> Sheet:
    built, measures = working.built, working.search.measures(done)[-_LAST_MEASURED:]
    rows = [built.tree[move.node].row for move in measures]
    body = [
        [built.label(row), move.d, built.labels((built.tree[place].row for place in move.best), _IN_A_CELL)]
        for row, move in zip(rows, measures, strict=True)
    ]
    header = [short(built.problem.row_heading), _("distance"), _("nearest so far")]
    return Sheet(_("The latest points measured"), header, body, marks=built.problem.rows[rows])
