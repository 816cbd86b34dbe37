"""The three trees side by side, split by split."""

from dataclasses import replace
from functools import partial

from byhand.figures import Plot
from byhand.figures.theme import MUTED
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.layouts import ABREAST
from byhand.lab.outline import Block, Outline

from ..common.cart import at_the_start, split_counter, view, why_one_leaf
from . import ballot
from .controls import BRANCHES, EXAMPLE, GROWTH, NEEDS
from .display import diagram, outline, scored_notes, with_case
from .family import TITLES, Decision, Family
from .script import script

# In pixels.
_WIDTH = 352
_ROOT = 54
_LEVEL = 59
_TALLEST_TREE = 290


def scene(problem: Problem, settings: Settings) -> Scene:
    """Step k is each tree's k-th split. The last step has the finished trees, over the scores at their roots."""
    families = [Family.fitted(problem, settings, id) for id in TITLES]
    last = max(len(family.order) for family in families) + 1

    def frame(step: int) -> Frame:
        choices = [_choice(family, 1 if step == last else step) for family in families]
        trees = _pictures(families, settings, step, [choice.ballot if choice else None for choice in choices])
        if not step:
            return Frame(trees, at_the_start(families[0].tree, families[0].names))
        worked: list[Worked] = []
        chosen = []
        for family, choice in zip(families, choices, strict=True):
            if choice:
                worked.append(replace(choice.worked[-1], ask=not worked and step < last))
                chosen.append(f"{problem.features[choice.ballot.winner]} ({family.title})")
        if last == 1:
            caption = why_one_leaf(families[0].tree.stop[0])
        elif step == last:
            leaves = {family.id: family.tree.n_leaves for family in families}
            caption = _("Finished, with {id3}, {c45} and {cart} leaves. The bars score the first split.", **leaves)
        else:
            caption = _("Split {k} is on {columns}.", k=step, columns=chosen)
        return Frame(trees, with_case(caption, families) if step == last else caption, worked)

    notes = scored_notes(problem, settings, families)
    return Scene(
        range(last + 1),
        frame,
        lead=_first_difference(families),
        counter=split_counter(last - 1),
        layout=ABREAST,
        notes=notes,
        outline=partial(_outline, families),
    )


def _choice(family: Family, step: int) -> Decision | None:
    return family.choice(step - 1) if 0 < step <= len(family.order) else None


def _pictures(families: list[Family], settings: Settings, step: int, ballots: list[ballot.Ballot | None]) -> list[Plot]:
    """No taller than this step needs, so that a projector can enlarge their type."""
    depth = max(int(family.tree.depth[family.order[:step]].max(initial=0)) + 1 for family in families)
    foot = ballot.height_for(max((len(own.bars) for own in ballots if own), default=ballot.MOST_BARS))
    top = min(_ROOT + _LEVEL * max(depth, 2), _TALLEST_TREE)
    pictures: list[Plot] = []
    for family, own in zip(families, ballots, strict=True):
        node = view(family.order, step, len(family.tree))[1]
        plot = diagram(family, settings, (_WIDTH, top + foot), step, node, legend=family.id == "id3", foot=foot)
        if own:
            ballot.draw(plot, own, top, _WIDTH)
        elif step:
            plot.text([_WIDTH / 2], [top + foot / 2], [_("This tree is finished.")], MUTED)
        pictures.append(plot)
    return pictures


def _first_difference(families: list[Family]) -> int:
    """The first step at which they choose different columns, or else branch differently. If none does, the first."""
    for trait in ("feature", "n_children"):
        each = (getattr(family.tree, trait)[family.order] for family in families)
        for step, chosen in enumerate(zip(*each, strict=False), 1):
            if len(set(chosen)) > 1:
                return step
    return 1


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
    title=N_("ID3, C4.5 and CART"),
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
    explanation=N_(
        "All three grow greedily, but they score a column differently and branch differently. **ID3** gives each value "
        "a branch and takes the highest **information gain**, which favours columns with many values. **C4.5** "
        "divides the gain by the **split information**, the entropy of the branch sizes. This **gain ratio** charges "
        "for many branches, and only columns of at least average gain compete. **CART** always branches in two, takes "
        "the lowest weighted **Gini index**, and may use a column again.\n\nThe bars under each tree score the "
        "outlined node. Once the trees differ there, everything below differs too."
    ),
    scene=scene,
    code=code,
)
