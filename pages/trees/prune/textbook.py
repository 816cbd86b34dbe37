"""Pruning an ID3 or C4.5 tree as the textbooks do, one node to a step."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Ints
from byhand.engine.trees import C45Classifier, Coded, ID3Classifier
from byhand.engine.trees.multiway import MultiwayTree
from byhand.engine.trees.textbook_pruning import Verdict, cut_nodes
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import Names, TreePlot, unopened
from byhand.i18n import _
from byhand.lab import Frame, Pick, Problem, Scene, Settings, Sheet, Worked
from byhand.lab.script import table_source

from ..common.cart import why_one_leaf
from ..families.family import TITLES, multiway_names, tie_note


@dataclass(frozen=True, eq=False)
class Grown:
    model: MultiwayTree
    tied: list[int]  # the columns that share the best score at the root


@dataclass(frozen=True, eq=False)
class Stage:
    """The tree at one step, as it stands before that step's verdict."""

    tree: Tree
    names: Names
    split: Bools
    verdicts: list[Verdict]  # so far
    verdict: Verdict | None  # of this step; the first step and the last have none

    @property
    def node(self) -> int | None:
        return self.verdict.node if self.verdict else None


@dataclass(frozen=True, kw_only=True)
class Way:
    """How one way of pruning reads its verdicts. The captions are marked with `N_`, and take the node's `rows`."""

    splits_after: Callable[[Tree, list[Verdict]], Bools]
    if_kept: str
    if_cut: str


def grow(problem: Problem, settings: Settings, aside: Ints) -> Grown:
    """The full tree on the training rows, less those set `aside`."""

    def fit() -> Grown:
        model = ID3Classifier() if settings.family == "id3" else C45Classifier()
        rows = Coded(np.delete(problem.X, aside, axis=0), problem.levels), np.delete(problem.y, aside)
        best = [step.best.tolist() for step in model.steps(*rows)]
        return Grown(model, best[0] if best else [])

    return problem.cached(("textbook", settings.family, len(aside)), fit)


def splits_left(tree: Tree, verdicts: list[Verdict]) -> Bools:
    """Of the full tree, after these verdicts' cuts."""
    cut = cut_nodes(tree, verdicts)
    return np.isin(np.arange(len(tree)), tree.kept(cut)) & ~cut & ~tree.is_leaf


def scene_of(
    problem: Problem,
    settings: Settings,
    grown: Grown,
    way: Way,
    verdicts: list[Verdict],
    evidence: Callable[[Stage], tuple[list[Sheet], list[Worked]]],
    notes: list[str],
) -> Scene:
    tree, names = grown.model.tree_, multiway_names(problem, grown.model)

    def frame(step: int) -> Frame:
        """Step 0 is the tree before any verdict, and the last step the tree after all of them."""
        verdict = verdicts[step - 1] if 0 < step <= len(verdicts) else None
        split = way.splits_after(tree, verdicts[: step - 1 if verdict else step])
        if verdict:
            split[verdict.node] = True
        stage = Stage(tree, names, split, verdicts[:step], verdict)
        cut = bool(verdict and verdict.cut)
        picture = TreePlot(
            tree,
            names,
            _("{family} tree", family=TITLES[settings.family]),
            size=(560, 520),
            split=split,
            opened=settings.branch,
            current=stage.node,
            cut=cut,
            ghosts=step > len(verdicts),
        )
        sheets, worked = evidence(stage)
        if verdict is None:
            return Frame([picture, *sheets], _summary(tree, tree.pruned(~split), step), worked)
        where = names.where(tree, verdict.node, most=3)
        pick = Pick(_("What becomes of the node for {rows}?", rows=where), [_("stays split"), _("made a leaf")], [cut])
        return Frame([picture, *sheets], _(way.if_cut if cut else way.if_kept, rows=where), worked, pick)

    layout = "/".join(["aaaaabbbb"] * 3 + ["aaaaacccc"] * 4 + ["aaaaawwww"] * 2)
    return Scene(range(len(verdicts) + 2 if verdicts else 1), frame, layout=layout, notes=notes)


def _summary(tree: Tree, now: Tree, step: int) -> str:
    if len(tree) == 1:
        return why_one_leaf(tree.stop[0])
    if step:
        return _("The pruned tree keeps {leaves} of {all} leaves.", leaves=now.n_leaves, all=tree.n_leaves)
    return _("The tree at the start. Grown in full, it has {all} leaves.", all=tree.n_leaves)


def tree_notes(problem: Problem, settings: Settings, grown: Grown) -> list[str]:
    notes = []
    if len(grown.tied) > 1:
        notes.append(tie_note(_("all rows"), [problem.features[j] for j in grown.tied[:4]]))
    if settings.family == "id3" and None in problem.levels:
        notes.append(_("ID3 has no thresholds: it gives each number its own branch."))
    return notes + unopened(settings.branch, range(len(grown.model.tree_)))


def script(problem: Problem, settings: Settings, function: str, by: str, setup: Sequence[str] = ()) -> str:
    """The engine's `function` prunes the tree `by` its second argument, once the lines of `setup` have run."""
    model = "ID3Classifier" if settings.family == "id3" else "C45Classifier"
    lines = [
        f"from byhand.engine.trees import Coded, {model}",
        f"from byhand.engine.trees.textbook_pruning import cut_nodes, {function}",
        "",
        *setup,
        f"model = {model}().fit({table_source(problem, 'X')}, y)",
        f"verdicts = list({function}(model.tree_, {by}))",
        "model.tree_ = model.tree_.pruned(cut_nodes(model.tree_, verdicts))",
        'result = {"leaves": model.tree_.n_leaves}',
        'print(*verdicts, result, sep="\\n")',
    ]
    return "\n".join(lines)
