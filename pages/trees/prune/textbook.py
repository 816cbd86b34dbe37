"""Pruning an ID3 or C4.5 tree as the textbooks do, one node to a step."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints, Labels
from byhand.engine.trees import C45Classifier, Coded, ID3Classifier
from byhand.engine.trees.multiway import MultiwayTree
from byhand.engine.trees.textbook_pruning import Verdict, cut_nodes, post_prune, pre_prune, prune_by_penalty
from byhand.engine.trees.tree import Tree
from byhand.figures.trees import TreePlot
from byhand.i18n import N_, _
from byhand.lab import Frame, Pick, Problem, Scene, Settings
from byhand.lab.script import literal

from ..cart import why_one_leaf
from ..families.family import TITLES, multiway_names, tie_note
from .evidence import accuracy_line, answer_sheet, cost_line, leaf_sheet, verdict_sheet

# Model-recalled, and not checked against the book.
ZHOU_VALIDATION = np.array([4, 5, 8, 9, 11, 12, 13]) - 1


@dataclass(frozen=True, eq=False)
class Grown:
    model: MultiwayTree
    tied: list[int]  # the columns that share the best score at the root
    X_valid: Floats
    y_valid: Labels


def set_aside(problem: Problem, settings: Settings) -> Ints:
    """The training rows that serve for validation, where Zhou's ways have no held-out rows to use."""
    if settings.mode == "penalty" or len(problem.y_test):
        return np.arange(0)
    return ZHOU_VALIDATION if problem.dataset.startswith("watermelon") else np.arange(1, len(problem.y), 3)


def scene(problem: Problem, settings: Settings) -> Scene:
    aside, mode = set_aside(problem, settings), settings.mode

    def grow() -> Grown:
        model = ID3Classifier() if settings.family == "id3" else C45Classifier()
        rows = Coded(np.delete(problem.X, aside, axis=0), problem.levels), np.delete(problem.y, aside)
        best = [step.best.tolist() for step in model.steps(*rows)]
        X_valid, y_valid = np.vstack([problem.X_test, problem.X[aside]]), np.append(problem.y_test, problem.y[aside])
        return Grown(model, best[0] if best else [], X_valid, y_valid)

    grown = problem.cached(("textbook", settings.family, len(aside)), grow)
    tree, names, n = grown.model.tree_, multiway_names(problem, grown.model), len(grown.y_valid)
    if mode == "penalty":
        verdicts = list(prune_by_penalty(tree, settings.alpha))
    else:
        validation = grown.model.losses(Coded(grown.X_valid, problem.levels), grown.y_valid)
        verdicts = list((pre_prune if mode == "pre" else post_prune)(tree, validation))

    def split_after(step: int) -> Bools:
        if mode == "pre":
            return np.isin(np.arange(len(tree)), [verdict.node for verdict in verdicts[:step] if not verdict.cut])
        return np.isin(np.arange(len(tree)), tree.kept(cut := cut_nodes(tree, verdicts[:step]))) & ~cut & ~tree.is_leaf

    def frame(step: int) -> Frame:
        """Step 0 is the tree before any verdict, and the last step the tree after all of them."""
        verdict = verdicts[step - 1] if 0 < step <= len(verdicts) else None
        split, node = split_after(step - 1 if verdict else step), verdict.node if verdict else None
        if node is not None:
            split[node] = True
        cut = bool(verdict and verdict.cut)
        title = _("{family} tree", family=TITLES[settings.family])
        picture = TreePlot(
            tree,
            names,
            title,
            size=(560, 520),
            split=split,
            opened=settings.branch,
            current=node,
            cut=cut,
            ghosts=step > len(verdicts),
        )
        history = verdict_sheet(tree, names, verdicts[:step], bool(verdict), None if mode == "penalty" else n)
        if mode == "penalty":
            panels = [picture, history, leaf_sheet(tree, names, split, node)]
        else:
            rows = Coded(grown.X_valid, problem.levels), grown.y_valid
            panels = [picture, history, answer_sheet(grown.model, names, split, node, *rows, problem.classes)]
        if verdict is None:
            now = tree.pruned(~split)
            if mode == "penalty":
                line = cost_line(_("This tree's cost"), now, settings.alpha)
            else:
                line = accuracy_line(_("Accuracy on the validation rows"), validation.total(split), n)
            return Frame(panels, _summary(tree, now, step), [line])
        labels = _("With the split"), _("As a leaf")
        if mode == "penalty":
            closed = ~split | (np.arange(len(tree)) == node)
            worked = [
                cost_line(labels[0], tree.pruned(~split), settings.alpha, verdict.as_split),
                cost_line(labels[1], tree.pruned(closed), settings.alpha, verdict.as_leaf, ask=True),
            ]
        else:
            worked = [
                accuracy_line(labels[0], verdict.as_split, n),
                accuracy_line(labels[1], verdict.as_leaf, n, True),
            ]
        where = names.where(tree, verdict.node, most=3)
        pick = Pick(_("What becomes of the node for {rows}?", rows=where), [_("stays split"), _("made a leaf")], [cut])
        return Frame(panels, _reason(mode, verdict, where), worked, pick)

    steps = range(len(verdicts) + 2 if verdicts else 1)
    return Scene(
        steps,
        frame,
        layout="/".join(["aaaaabbbb"] * 3 + ["aaaaacccc"] * 4 + ["aaaaawwww"] * 2),
        notes=_notes(problem, settings, grown.tied),
    )


def _summary(tree: Tree, now: Tree, step: int) -> str:
    if len(tree) == 1:
        return why_one_leaf(tree.stop[0])
    if step:
        return _("The pruned tree keeps {leaves} of {all} leaves.", leaves=now.n_leaves, all=tree.n_leaves)
    return _("The tree at the start. Grown in full, it has {all} leaves.", all=tree.n_leaves)


def _reason(mode: str, verdict: Verdict, rows: str) -> str:
    reasons = {
        "penalty": (
            _("For {rows}, a leaf would cost more, so the split stays.", rows=rows),
            _("For {rows}, a leaf costs no more, so the split goes.", rows=rows),
        ),
        "pre": (
            _("For {rows}, splitting raises the accuracy, so the split is made.", rows=rows),
            _("For {rows}, splitting does not raise the accuracy, so growth stops here.", rows=rows),
        ),
        "post": (
            _("For {rows}, a leaf would be no more accurate, so the branch stays.", rows=rows),
            _("For {rows}, a leaf is more accurate, so the branch goes.", rows=rows),
        ),
    }
    return reasons[mode][verdict.cut]


def _notes(problem: Problem, settings: Settings, tied: list[int]) -> list[str]:
    aside, notes = set_aside(problem, settings), []
    if aside is ZHOU_VALIDATION:
        template = N_("Validation rows: {rows}. This is Zhou's split as model-recalled, not checked against the book.")
        notes.append(_(template, rows=(aside + 1).tolist()))
    elif len(aside):
        notes.append(_("No rows are held out, so every third row from the second is used for validation."))
    if len(tied) > 1:
        notes.append(tie_note(_("all rows"), [problem.features[j] for j in tied[:4]]))
    if settings.family == "id3" and None in problem.levels:
        notes.append(_("ID3 has no thresholds: it gives each number its own branch."))
    if settings.family == "c45" and settings.mode != "penalty" and np.isnan([*problem.X, *problem.X_test]).any():
        notes.append(_("A validation row with a blank is counted in parts."))
    return notes


def code(problem: Problem, settings: Settings) -> str:
    model = "ID3Classifier" if settings.family == "id3" else "C45Classifier"
    way = {"penalty": "prune_by_penalty", "pre": "pre_prune", "post": "post_prune"}[settings.mode]
    table = "Coded({}, levels)" if any(problem.levels) else "{}"
    lines = [
        f"from byhand.engine.trees import Coded, {model}",
        f"from byhand.engine.trees.textbook_pruning import cut_nodes, {way}",
        "",
    ]
    if len(aside := set_aside(problem, settings)):
        lines.append(f"aside = np.isin(np.arange(len(y)), {literal(aside)})")
        lines.append("X, y, X_test, y_test = X[~aside], y[~aside], X[aside], y[aside]")
    by = literal(settings.alpha) if settings.mode == "penalty" else f"model.losses({table.format('X_test')}, y_test)"
    lines += [
        f"model = {model}().fit({table.format('X')}, y)",
        f"verdicts = list({way}(model.tree_, {by}))",
        "model.tree_ = model.tree_.pruned(cut_nodes(model.tree_, verdicts))",
        'result = {"leaves": model.tree_.n_leaves}',
        'print(*verdicts, result, sep="\\n")',
    ]
    return "\n".join(lines)
