"""The three trees side by side, one of them in full, and its rules."""

from dataclasses import replace
from itertools import islice

from byhand.engine.trees.rules import rules
from byhand.figures.trees import TreePlot
from byhand.i18n import _
from byhand.lab import Frame, Panel, Problem, Scene, Settings, Sheet, Worked
from byhand.lab.scene import MOST_FRAMES

from ..cart import at_the_start, view, which_split, why_one_leaf
from ..sums import share
from .family import TITLES, Family, tie_note


def side_by_side(problem: Problem, settings: Settings) -> Scene:
    """Step k is each tree's k-th split. The last step has the finished trees, over the scores at their roots."""
    families = [Family.fitted(problem, settings, id) for id in TITLES]
    last = max(len(family.order) for family in families) + 1

    def frame(step: int) -> Frame:
        if not step:
            roots = [_tree(family, settings, (335, 520), 0, None, legend=family.id == "id3") for family in families]
            return Frame(roots, at_the_start(families[0].tree, families[0].names), layout="abc")
        trees: list[Panel] = []
        worked: list[Worked] = []
        sheets, chosen = [], []
        for family in families:
            k = step - 1 if step <= len(family.order) else 0
            node = family.order[k] if step <= len(family.order) else None
            trees.append(_tree(family, settings, (335, 284), step, node, legend=family.id == "id3"))
            choice = family.choice(k) if family.order else None
            sheets.append(choice.sheet if choice else Sheet(why_one_leaf(family.tree.stop[0]), [], []))
            if choice and (node is not None or step == last):
                worked.append(replace(choice.worked[-1], ask=not worked and step < last))
                chosen.append(f"{problem.features[family.tree.feature[family.order[k]]]} ({family.title})")
        if last == 1:
            caption = why_one_leaf(families[0].tree.stop[0])
        elif step == last:
            leaves = {family.id: family.tree.n_leaves for family in families}
            caption = _("Finished, with {id3}, {c45} and {cart} leaves. The tables score the first split.", **leaves)
        else:
            caption = _("Split {k} is on {columns}.", k=step, columns=chosen)
        return Frame([*trees, *sheets], caption, worked)

    layout = "/".join(["abc"] * 10 + ["def"] * 6 + ["www"] * 4)
    return Scene(range(last + 1), frame, layout=layout, notes=_notes(problem, settings, list(TITLES)))


def one_tree(problem: Problem, settings: Settings) -> Scene:
    family = Family.fitted(problem, settings, settings.family)
    tree, names = family.tree, family.names

    def frame(step: int) -> Frame:
        if not step:
            return Frame([_tree(family, settings, (520, 520), 0, None)], at_the_start(tree, names), layout="a")
        node, choice = family.order[step - 1], family.choice(step - 1)
        where, column = names.where(tree, node, most=3), names.features[tree.feature[node]]
        pick = which_split(
            _("Which column does {family} choose for {rows}?", family=family.title, rows=where), choice.scores
        )
        caption = _("For {rows}, {family} chooses {column}.", family=family.title, rows=where, column=column)
        if pick and len(pick.right) > 1:
            caption = tie_note(where, [pick.options[i] for i in pick.right])
        label = _("Winning score for {rows}", rows=names.where(tree, node, most=2))
        worked = [*choice.worked[:-1], replace(choice.worked[-1], label=label, ask=True)]
        return Frame([_tree(family, settings, (500, 520), step, node), choice.sheet], caption, worked, pick)

    layout = "/".join(["ab"] * 2 + ["aw"] * 3)
    return Scene(range(len(family.order) + 1), frame, layout=layout, notes=_notes(problem, settings, [family.id]))


def as_rules(problem: Problem, settings: Settings) -> Scene:
    family = Family.fitted(problem, settings, settings.family)
    tree, names = family.tree, family.names
    leaves = [leaf for _conditions, leaf in islice(rules(tree), MOST_FRAMES)]
    rows = [[names.where(tree, leaf), names.answer(tree, leaf), names.size(tree, leaf)] for leaf in leaves]

    def frame(step: int) -> Frame:
        leaf = leaves[step - 1]
        test, answer = names.where(tree, leaf, most=4), names.answer(tree, leaf)
        sheet = Sheet(_("One rule for each leaf"), [_("if"), _("then"), _("class counts")], rows, highlight=[step - 1])
        picture = _tree(family, settings, (500, 520), len(tree), None, lit=leaf)
        if not tree.weight[leaf]:
            caption = _("No training row has {test}, so this rule takes its parent's answer.", test=test)
            return Frame([picture, sheet], caption)
        cover, right = tree.weight[leaf], tree.totals[leaf].max()
        worked = [
            Worked(_("Rows it covers"), r"N_t \,/\, N", share(cover, tree.weight[0]), cover / tree.weight[0]),
            Worked(_("Right among them"), r"N_{tk} \,/\, N_t", share(right, cover), right / cover, ask=True),
        ]
        caption = _("For {test}, the rule says {target} = {answer}.", test=test, target=problem.target, answer=answer)
        return Frame([picture, sheet], caption if family.order else why_one_leaf(tree.stop[0]), worked)

    notes = [_("The first {k} of {n} rules are listed.", k=len(leaves), n=tree.n_leaves)] * (
        tree.n_leaves > len(leaves)
    )
    notes += _notes(problem, settings, [family.id])
    return Scene(range(1, len(leaves) + 1), frame, start=1, layout="ab/ab/ab/ab/aw", notes=notes)


def _tree(
    family: Family,
    settings: Settings,
    size: tuple[int, int],
    splits: int,
    current: int | None,
    *,
    lit: int | None = None,
    legend: bool = True,
) -> TreePlot:
    control = f"branch_{family.id}"
    return TreePlot(
        family.tree,
        family.names,
        family.title,
        size=size,
        split=view(family.order, splits, len(family.tree))[0],
        opened=settings[control],
        control=control,
        current=current,
        lit=lit,
        legend=legend,
    )


def _notes(problem: Problem, settings: Settings, ids: list[str]) -> list[str]:
    notes, scored = [], settings.mode != "rules"
    if "c45" in ids and settings.average_gain and scored:
        notes.append(_("A ratio in brackets is out: its gain is below average."))
    if "id3" in ids and None in problem.levels:
        notes.append(_("ID3 has no thresholds: it gives each number its own branch."))
    if scored and problem.dataset == "watermelon":
        notes.append(_("The book rounds on the way, and prints 0.109 for colour."))
    if scored and problem.dataset == "play-tennis":
        notes.append(_("Quinlan prints 0.246, 0.151 and 1.578 for 0.247, 0.152 and 1.577."))
    return notes


SCENES = {"compare": side_by_side, "one": one_tree, "rules": as_rules}
