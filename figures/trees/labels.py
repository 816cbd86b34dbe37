"""What is written in a node's box and on the branch above it."""

import re
from dataclasses import dataclass

import numpy as np

from byhand.engine.trees.tree import Tree
from byhand.i18n import _

from .lettering import clipped, width_of, wrapped
from .names import Names

LEAST_WIDTH = 42.0  # of a box

_MOST_LINES = 3  # on a branch
_PADDING = 10.0
_ROOMS = (84.0, 160.0)  # for a name, in a narrow panel and in a wide one
_WIDEST_BRANCH = 320.0


@dataclass(frozen=True)
class Label:
    branch: list[str]  # the lines of the test that leads to the node
    column: str  # that it asks about, if it is ever split
    answer: str
    counts: str
    is_whole: bool  # nothing on its branch or in its box is left out

    @classmethod
    def of(cls, tree: Tree, names: Names, node: int, panel: float, *, asks: bool, remark: str = "") -> "Label":
        """For a `panel` of this width. A node that never `asks` needs no room for its column."""
        room = float(np.clip(panel / 4.5, *_ROOMS))
        is_root = tree.parent[node] < 0
        branch, is_whole = ([], True) if is_root else _branch(tree, names, node, max(room, _share(tree, node, panel)))
        column, answer = "", names.answer(tree, node)
        if asks:
            name = names.features[tree.feature[node]]
            column = clipped(name, room) + "?"
            is_whole &= column == name + "?"
            if not is_root and len(names.features) == 1 and not names.classes:  # the root has named the only column
                column = answer
        return cls(branch, column, clipped(answer, room), remark or names.size(tree, node), is_whole)

    @property
    def box_width(self) -> float:
        """The same as a leaf and as a question, so that a node holds still when it is split."""
        return max(LEAST_WIDTH, _PADDING + max(map(width_of, (self.column, self.answer, self.counts))))

    @property
    def width(self) -> float:
        return max([self.box_width, *(width_of(line) + 3 for line in self.branch)])


def in_full(tree: Tree, names: Names, node: int, room: float, most: int) -> list[str]:
    """What a label has left out, in at most this many lines: the test that leads to the node, and its own column."""
    lines = []
    if tree.parent[node] >= 0:
        condition = names.leading_to(tree, node)
        levels, column = names.level_names(condition), names.features[condition.feature]
        if levels:
            lines = _listed(levels, names.takes_blanks(condition), room, most - 1, f"{clipped(column, room)} = ")[0]
        else:
            lines = [clipped(names.condition(condition), room)]
    if not tree.is_leaf[node]:
        lines.append(clipped(_("This node asks about {column}.", column=names.features[tree.feature[node]]), room))
    return lines


def _share(tree: Tree, node: int, panel: float) -> float:
    """Of the panel's width, if each node above parted its own share evenly. Near the root that is a lot of room."""
    share = 0.85 * panel
    while tree.parent[node] >= 0 and share > _ROOMS[0]:
        node = int(tree.parent[node])
        share /= tree.n_children[node]
    return min(share, _WIDEST_BRANCH)


def _branch(tree: Tree, names: Names, node: int, room: float) -> tuple[list[str], bool]:
    condition = names.leading_to(tree, node)
    if levels := names.level_names(condition):
        return _listed(levels, names.takes_blanks(condition), room, _MOST_LINES)
    return [re.sub("^([≤>]) ", r"\1", names.test(condition))], True


def _listed(levels: list[str], blanks: bool, room: float, most: int, lead: str = "") -> tuple[list[str], bool]:
    """As many levels as fit in `most` lines, and whether those are all. Blanks are always named."""
    comma = _("{items}", items=["", ""])
    ending = [" " + _("{test} or blank", test="").strip()] if blanks else []
    could_fit = min(len(levels), int(most * room / width_of("i" + comma)) + 1)
    names = [clipped(level, room) for level in levels[:could_fit]]
    for count in range(could_fit, 0, -1):
        listed = names[:count] + [_("{n} more", n=len(levels) - count) + " ►"] * (count < len(levels))
        lines = wrapped([lead, *(name + comma for name in listed[:-1]), listed[-1], *ending], room)
        if len(lines) <= most:
            break
    return lines, listed == levels
