"""A family's tree as a diagram and as a solution, and the notes that go under it."""

from collections.abc import Sequence
from functools import partial

from byhand.figures.trees import TreePlot, unopened
from byhand.i18n import _
from byhand.lab import Problem, Settings
from byhand.lab.outline import Outline

from ..common import written
from ..common.cart import view
from .family import Family

TREE_SIZE = (560, 480)  # of a tree that leads


def outline(family: Family) -> Outline:
    answer = partial(written.finished, family.nodes, ~family.tree.is_leaf, family.case)
    return Outline(written.growth(family.nodes, family.contest), answer, conventions=family.conventions)


def diagram(
    family: Family,
    settings: Settings,
    size: tuple[float, float],
    splits: int,
    current: int | None,
    *,
    lit: int | None = None,
    legend: bool = True,
    foot: float = 0,
) -> TreePlot:
    """The path to the node `lit` is lit, or else the new case's."""
    control, split = f"branch_{family.id}", view(family.order, splits, len(family.tree))[0]
    return TreePlot(
        family.tree,
        family.names,
        family.title,
        size=size,
        split=split,
        opened=settings[control],
        control=control,
        current=current,
        lit=family.case.ends(split) if lit is None else lit,
        legend=legend,
        foot=foot,
        prefix=family.nodes.prefix,
    )


def with_case(caption: str, families: Sequence[Family]) -> str:
    """And what the finished trees say of the new case, if there is one."""
    if not families[0].case:
        return caption
    answers = [f"{family.case.answer(~family.tree.is_leaf)} ({family.title})" for family in families]
    return _("{caption} The new case: {answers}.", caption=caption, answers=answers)


def tree_notes(problem: Problem, settings: Settings, families: Sequence[Family]) -> list[str]:
    notes = []
    for family in families:
        if family.id == "id3" and None in problem.levels:
            notes.append(_("ID3 has no thresholds: it gives each number its own branch."))
        notes += unopened(settings[f"branch_{family.id}"], range(len(family.tree)))
    return notes


def scored_notes(problem: Problem, settings: Settings, families: Sequence[Family]) -> list[str]:
    """On the trees, and on their scores."""
    notes = tree_notes(problem, settings, families)
    if problem.dataset == "watermelon":
        notes.append(_("The book rounds on the way, and prints 0.109 for colour at the root."))
    if problem.dataset == "play-tennis":
        notes.append(_("Quinlan prints 0.246, 0.151 and 1.578 for 0.247, 0.152 and 1.577."))
    return notes
