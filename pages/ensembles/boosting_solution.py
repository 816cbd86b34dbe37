"""Gradient boosting or XGBoost as it is handed in: each round's derivatives, splits, leaves and new scores."""

from functools import partial

import numpy as np

from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section, Tabulated

from .case import Followed
from .common import can_be_drawn, intervals
from .scores import Scores

_MOST_SEARCHES = 9  # nodes of one round whose splits are listed
_MOST_TREES = 4  # of one round, which has one for each class
_MOST_LEAVES = 32  # of one tree
_MOST_RULES = 60  # leaves in the answer's table


def outline(working: Scores, point: Followed | None) -> Outline:
    rounds = range(1, len(working.fitted.rounds) + 1)
    sections = [
        Section(_("The start"), lambda: [working.start(k) for k in range(working.outputs)]),
        *(Section(_("Round {m}", m=m), partial(_round, working, m)) for m in rounds),
    ]
    return Outline(sections, partial(_answer, working, point), conventions=_conventions(working))


def _conventions(working: Scores) -> list[str]:
    fitted, model = working.fitted, working.fitted.model
    said = working.conventions()
    if working.outputs > 1:
        said.append(_("Each class has its own score F and its own tree in each round, with y = 1 for that class."))
    elif name := fitted.class_of(0):
        said.append(_("F is the log odds of “{name}”, which counts as y = 1. The other class is 0.", name=name))
    said += [
        _(
            "Tree m gives each row its leaf's value f, and the score F gains η times that. Here η = {eta}, and a "
            "tree's depth is at most {depth}.",
            eta=model.learning_rate,
            depth=model.max_depth,
        ),
        _(
            "Thresholds lie halfway between neighbouring values, and a text column's levels are parted into two sets. "
            "Of equally good splits, the first column and then the lowest threshold is taken."
        ),
    ]
    if model.subsample < 1:
        said.append(
            _("Each tree is grown on a share of {share} of the rows, drawn with seed 0.", share=model.subsample)
        )
    return said


def _round(working: Scores, m: int) -> list[Block]:
    shown = range(min(working.outputs, _MOST_TREES))
    blocks: list[Block] = []
    for k in shown:
        blocks += [_derivatives(working, m, k), *_growth(working, m, k, _MOST_SEARCHES // len(shown))]
        blocks += [*working.pruning(m, k), *_leaves(working, m, k), working.tree_plot(m, k)]
    if len(shown) < working.outputs:
        blocks.append(_("Trees of the other classes, which go in the same way: {n}.", n=working.outputs - len(shown)))
    header = [Math(working.score(m, 0, 0).formula)]
    if working.outputs > 1:
        header = [Math(rf"F_{{{m}}}(\text{{@name}})", {"name": working.fitted.class_of(k)}) for k in shown]
    scores = RowByRow(
        _("The new scores"), header, working.problem.cells, lambda i: [working.score(m, k, i) for k in shown]
    )
    return [*blocks, scores, working.loss(m)]


def _derivatives(working: Scores, m: int, k: int) -> RowByRow:
    def lines(i: int) -> list[Worked]:
        chance = [working.probability(m - 1, k, i)] if working.problem.classes else []
        return [*chance, *working.derivatives(m, k, i)]

    formulas = [Math(line.formula) for line in lines(0)]
    return RowByRow(
        _("{tree}: what it is fitted to", tree=working.tree_name(m, k)),
        [Math("y"), Math(f"F_{{{m - 1}}}"), *formulas],
        working.problem.cells,
        lambda i: [working.y(k, i), working.F(m - 1, k, i), *lines(i)],
        only=working.fitted.rounds[m - 1].rows.tolist(),
    )


def _growth(working: Scores, m: int, k: int, most: int) -> list[Block]:
    tree = working.tree(m)
    nodes = np.concatenate(list(tree.layers(np.array([k]))))
    searched = nodes[(tree.depth[nodes] < working.fitted.model.max_depth) & (tree.n_rows[nodes] > 1)].tolist()
    blocks = [block for node in searched[:most] for block in working.splitting(m, node)]
    if len(searched) > most:
        blocks.append(_("Further nodes, which are searched in the same way: {n}.", n=len(searched) - most))
    return blocks


def _leaves(working: Scores, m: int, k: int) -> list[Block]:
    leaves = working.leaves(m, k)
    blocks: list[Block] = [working.leaf(m, node) for node in leaves[:_MOST_LEAVES]]
    if len(leaves) > _MOST_LEAVES:
        blocks.append(_("Further leaves, which are not written out: {n}.", n=len(leaves) - _MOST_LEAVES))
    return blocks


def _answer(working: Scores, point: Followed | None) -> list[Block]:
    return [*(_prediction(working, point) if point else ()), *_model(working)]


def _model(working: Scores) -> list[Block]:
    fitted, problem = working.fitted, working.problem
    last, outputs = fitted.model.stages_used, range(working.outputs)
    trees = [(m, k) for m in range(1, last + 1) for k in outputs]
    said = _(
        "The model is the start plus η = {eta} times each tree, up to round {m}.",
        eta=fitted.model.learning_rate,
        m=last,
    )
    blocks: list[Block] = [said, *map(working.start, outputs)]
    if sum(fitted.rounds[m].tree.n_leaves for m in range(last)) <= _MOST_RULES:
        rules = [_rule(working, m, k, node) for m, k in trees for node in working.leaves(m, k)]
        blocks.append(Tabulated(_("The trees"), [_("tree"), _("leaf"), Math("f")], rules))
        if working.outputs == 1 and (pieces := intervals(problem, [step.tree for step in fitted.rounds[:last]])):
            rows: list[list[Entry]] = [[piece.name, working.sum_at(last, 0, piece)] for piece in pieces]
            blocks.append(Tabulated(_("The model, piece by piece"), [_("interval"), Math(f"F_{{{last}}}")], rows))
    blocks.append(working.loss(last))
    if can_be_drawn(problem):
        blocks.append(fitted.sum_plot(last))
    return blocks


def _prediction(working: Scores, point: Followed) -> list[Block]:
    last, outputs = working.fitted.model.stages_used, range(working.outputs)
    trees = [(m, k) for m in range(1, last + 1) for k in outputs]
    blocks: list[Block] = [*point.told]
    if len(trees) <= _MOST_RULES:
        path = [_rule(working, m, k, working.leaf_of(m, k, point)) for m, k in trees]
        blocks.append(Tabulated(_("Its leaf in each tree"), [_("tree"), _("leaf"), Math("f")], path))
    blocks += [working.sum_at(last, k, point) for k in outputs]
    if working.problem.classes:
        blocks += [working.probability_at(last, k, point) for k in outputs]
    return [*blocks, verdict(working, last, point)]


def _rule(working: Scores, m: int, k: int, node: int) -> list[Entry]:
    return [working.tree_name(m, k), working.part(m, node).where, working.leaf(m, node).ref]


def verdict(working: Scores, m: int, point: Followed) -> str:
    model, classes = working.fitted.model, working.problem.classes
    response = model.link(model.sum_.at(point.x[None], slice(m)), m)[0]
    if not classes:
        return _("The prediction for {point} is {value}.", point=point.name, value=float(response))
    return point.verdict([classes[c] for c in model.classes_.tolist()], response)
