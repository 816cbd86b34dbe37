"""Pruning an ID3 or C4.5 tree as the textbooks do, one node to a step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from byhand.engine.arrays import Bools
from byhand.engine.trees import C45Classifier, Coded, ID3Classifier
from byhand.engine.trees.multiway import MultiwayTree
from byhand.engine.trees.quinlan import NodeStep
from byhand.engine.trees.textbook_pruning import Verdict, cut_nodes
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import TreePlot, unopened
from byhand.i18n import _
from byhand.lab import Frame, Pick, Scene, Settings, Sheet, Worked
from byhand.lab.cells import Cells
from byhand.lab.outline import Block, Outline, Section
from byhand.lab.problem import Problem
from byhand.lab.script import table_source

from ..common import written
from ..common.cart import why_one_leaf
from ..common.case import NewCase
from ..families.family import Family, tie_note
from .panels import TREE_SIZE
from .solution import full_tree

FIRST = -1  # a label that sorts before every class, and so wins a tie


@dataclass(frozen=True, eq=False)
class Stage:
    """The tree at one step, as it stands before that step's verdict."""

    split: Bools
    verdicts: list[Verdict]  # so far
    verdict: Verdict | None  # of this step; the first step and the last have none
    most: int | None  # conditions that a table spells out for a node

    @property
    def node(self) -> int | None:
        return self.verdict.node if self.verdict else None


@dataclass(frozen=True, kw_only=True)
class Way:
    """How one way of pruning reads its verdicts. The captions are marked with `N_`, and take the node's `rows`."""

    splits_after: Callable[[Tree, list[Verdict]], Bools]
    if_kept: str
    if_cut: str
    rule: str  # for the conventions
    grows: bool = False  # whether a split is made only once it has its verdict


def grow(cells: Cells, settings: Settings, favoured: int = 0) -> Family:
    """The full tree on these rows. A leaf whose classes tie says the `favoured` one, if that is among them."""
    problem = cells.problem

    def fit() -> tuple[MultiwayTree, list[NodeStep]]:
        model = ID3Classifier() if settings.family == "id3" else C45Classifier(average_gain=settings.average_gain)
        steps = list(model.steps(Coded(cells.X, problem.levels), np.where(favoured == cells.Y, FIRST, cells.Y)))
        model.classes_ = np.where(model.classes_ == FIRST, favoured, model.classes_)
        return model, steps

    key = ("textbook", settings.family, settings.average_gain, favoured, cells.rows.tobytes())
    model, steps = problem.cached(key, fit)
    return Family(problem, settings.family, model, steps, cells, settings.base, NewCase.typed(problem, settings.case))


def splits_left(tree: Tree, verdicts: list[Verdict]) -> Bools:
    """Of the full tree, after these verdicts' cuts."""
    cut = cut_nodes(tree, verdicts)
    return np.isin(np.arange(len(tree)), tree.kept(cut)) & ~cut & ~tree.is_leaf


def scene_of(
    settings: Settings,
    family: Family,
    way: Way,
    verdicts: list[Verdict],
    evidence: Callable[[Stage], tuple[list[Sheet], list[Worked]]],
    notes: list[str],
    givens: Sequence[Block] = (),
) -> Scene:
    """`evidence` gives the table of verdicts, the table behind this one, and the lines."""
    nodes, tree, names, last = family.nodes, family.tree, family.names, len(verdicts) + 1

    def stage_at(step: int, most: int | None = None) -> Stage:
        """Step 0 is the tree before any verdict, and the last step the tree after all of them."""
        verdict = verdicts[step - 1] if 0 < step < last else None
        split = way.splits_after(tree, verdicts[: step - 1 if verdict else step])
        if verdict:
            split[verdict.node] = True
        return Stage(split, verdicts[:step], verdict, most)

    def caption(stage: Stage, step: int) -> str:
        if stage.verdict is None:
            return _summary(tree, tree.pruned(~stage.split), step)
        return _(way.if_cut if stage.verdict.cut else way.if_kept, rows=names.where(tree, stage.verdict.node, most=3))

    def frame(step: int) -> Frame:
        stage, after = stage_at(step, most=1), way.splits_after(tree, verdicts[:step])
        verdict, cut = stage.verdict, bool(stage.verdict and stage.verdict.cut)
        picture = TreePlot(
            tree,
            names,
            _("{family} tree", family=family.title),
            size=TREE_SIZE,
            split=stage.split,
            opened=settings.branch,
            current=stage.node,
            cut=cut,
            ghosts=step == last,
            steady=way.grows,
            lit=family.case.ends(after),
            prefix=nodes.prefix,
        )
        sheets, worked = evidence(stage)
        if verdict is None:
            return Frame([picture, *sheets], caption(stage, step), [*worked, *family.case.lines(after)])
        where = names.where(tree, verdict.node, most=3)
        pick = Pick(_("What becomes of the node for {rows}?", rows=where), [_("stays split"), _("made a leaf")], [cut])
        return Frame([picture, *sheets], caption(stage, step), worked, pick)

    def blocks(step: int) -> list[Block]:
        stage = stage_at(step)
        (_so_far, sheet), worked = evidence(stage)
        split: list[Block] = []
        if way.grows and stage.node is not None:
            split = [*family.contest(stage.node), written.branches(nodes, stage.node, as_leaves=True)]
        return [*split, sheet if sheet.rows else sheet.title, *worked, caption(stage, step) if stage.verdict else ""]

    def answer() -> list[Block]:
        stage = stage_at(last)
        (so_far, _sheet), worked = evidence(stage)
        tested = written.finished(nodes, stage.split, family.case)
        return [so_far if verdicts else "", caption(stage, last), *worked, *tested]

    def outline() -> Outline:
        titles = [_("Node {k}: {rows}", k=k, rows=names.where(tree, v.node, most=3)) for k, v in enumerate(verdicts, 1)]
        titles.insert(0, _("The root as a leaf") if way.grows else _("Before pruning"))
        sections = [Section(title, partial(blocks, step)) for step, title in enumerate(titles)]
        grown = [] if way.grows else full_tree(nodes, family.contest)
        return Outline([*grown, *sections], answer, givens=givens, conventions=[*family.conventions, _(way.rule)])

    def counter(step: int) -> str:
        if 0 < step < last:
            return _("node {step} of {last}", step=str(step), last=str(last - 1))
        return _("finished") if step else _("before pruning")

    return Scene(range(last + 1 if verdicts else 1), frame, counter=counter, notes=notes, outline=outline)


def _summary(tree: Tree, now: Tree, step: int) -> str:
    if len(tree) == 1:
        return why_one_leaf(tree.stop[0])
    if step:
        return _("The pruned tree keeps {leaves} of {all} leaves.", leaves=now.n_leaves, all=tree.n_leaves)
    return _("The tree at the start. Grown in full, it has {all} leaves.", all=tree.n_leaves)


def tree_notes(settings: Settings, family: Family) -> list[str]:
    problem, notes = family.problem, []
    if family.steps and len(tied := family.steps[0].best) > 1:
        notes.append(tie_note(_("all rows"), [problem.features[j] for j in tied[:4]]))
    if settings.family == "id3" and None in problem.levels:
        notes.append(_("ID3 has no thresholds: it gives each number its own branch."))
    return notes + unopened(settings.branch, range(len(family.tree)))


def script(problem: Problem, settings: Settings, function: str, by: str, setup: Sequence[str] = ()) -> str:
    """The engine's `function` prunes the tree `by` its second argument, once the lines of `setup` have run."""
    model = "ID3Classifier" if settings.family == "id3" else "C45Classifier"
    given = "average_gain=False" if settings.family == "c45" and not settings.average_gain else ""
    lines = [
        f"from byhand.engine.trees import Coded, {model}",
        f"from byhand.engine.trees.textbook_pruning import cut_nodes, {function}",
        "",
        *setup,
        f"model = {model}({given}).fit({table_source(problem, 'X')}, y)",
        f"verdicts = list({function}(model.tree_, {by}))",
        "model.tree_ = model.tree_.pruned(cut_nodes(model.tree_, verdicts))",
        'result = {"leaves": model.tree_.n_leaves}',
        'print(*verdicts, result, sep="\\n")',
    ]
    return "\n".join(lines)
