"""The three trees side by side, split by split."""

from dataclasses import replace
from functools import partial

from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Panel, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.layouts import ABREAST
from byhand.lab.outline import Block, Outline

from ..common.cart import at_the_start, why_one_leaf
from .controls import BRANCHES, EXAMPLE, GROWTH, NEEDS
from .display import diagram, outline, scored_notes, with_case
from .family import TITLES, Family
from .script import script


def scene(problem: Problem, settings: Settings) -> Scene:
    """Step k is each tree's k-th split. The last step has the finished trees, over the scores at their roots."""
    families = [Family.fitted(problem, settings, id) for id in TITLES]
    last = max(len(family.order) for family in families) + 1

    def frame(step: int) -> Frame:
        if not step:
            roots = [diagram(family, settings, (335, 520), 0, None, legend=family.id == "id3") for family in families]
            return Frame(roots, at_the_start(families[0].tree, families[0].names), layout=ABREAST)
        trees: list[Panel] = []
        worked: list[Worked] = []
        sheets, chosen = [], []
        for family in families:
            k = step - 1 if step <= len(family.order) else 0
            node = family.order[k] if step <= len(family.order) else None
            trees.append(diagram(family, settings, (335, 284), step, node, legend=family.id == "id3"))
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
        return Frame([*trees, *sheets], with_case(caption, families) if step == last else caption, worked)

    notes = scored_notes(problem, settings, families)
    return Scene(range(last + 1), frame, layout=ABREAST, notes=notes, outline=partial(_outline, families))


def _outline(families: list[Family]) -> Outline:
    """Each family's solution in turn."""
    each = {family.title: outline(family) for family in families}
    sections = [
        replace(section, title=f"{title} · {section.title}") for title, one in each.items() for section in one.sections
    ]
    conventions = dict.fromkeys(sentence for one in each.values() for sentence in one.conventions)

    def answer() -> list[Block]:
        return [block for title, one in each.items() for block in (title, *one.answer())]

    return Outline(sections, answer, conventions=list(conventions))


def code(problem: Problem, settings: Settings) -> str:
    return script(problem, settings, TITLES)


VIEW = View(
    id="compare",
    title=N_("All three side by side"),
    question=N_("ID3, C4.5 and CART get the same table. Why do they grow different trees?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(*GROWTH, *BRANCHES),
    tries=(
        Try(
            N_("Add an ID column"),
            N_("ID3 takes the ID, with a gain of 0.998 and 17 leaves. C4.5 starts with texture: 0.263 against 0.244."),
            data=DataChoice("watermelon-id"),
            step=1,
        ),
        Try(
            N_("Li Hang's loan table"),
            N_("The gains are 0.083, 0.324, 0.420 and 0.363. All three families ask about the house, then the job."),
            data=DataChoice("loan"),
        ),
        Try(
            N_("Quinlan's tennis"),
            N_("Outlook gains 0.247. ID3 and C4.5 give it three branches at once, and CART only two."),
            data=DataChoice("play-tennis"),
        ),
    ),
    scene=scene,
    code=code,
)
