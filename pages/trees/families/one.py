"""One family's tree, with the arithmetic of every split."""

from dataclasses import replace
from functools import partial

from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Sheet, Text, Try, View

from .. import algorithms
from ..common.cart import at_the_start, split_counter, which_split
from .controls import BRANCHES, EXAMPLE, FAMILY, GROWTH, NEEDS
from .display import TREE_SIZE, diagram, outline, scored_notes, with_case
from .family import Decision, Family, tie_note
from .methods import C45, ID3
from .script import script

WORKED = Text("column", N_("Column to work (the winner, if blank)"), "", on_data=True, advanced=True)

_LEAD = 2  # a split below the root, where many columns still compete


def scene(problem: Problem, settings: Settings) -> Scene:
    family = Family.fitted(problem, settings, settings.family)
    tree, names = family.tree, family.names

    def frame(step: int) -> Frame:
        if not step:
            return Frame([diagram(family, settings, TREE_SIZE, 0, None)], at_the_start(tree, names))
        node, choice = family.order[step - 1], family.choice(step - 1, settings.column)
        where, column = names.where(tree, node, most=3), names.features[tree.feature[node]]
        pick = which_split(
            _("Which column does {family} choose for {rows}?", family=family.title, rows=where), choice.scores
        )
        caption = _("For {rows}, {family} chooses {column}.", family=family.title, rows=where, column=column)
        if pick and len(pick.right) > 1:
            caption = tie_note(where, [pick.options[i] for i in pick.right])
        if step == len(family.order):
            caption = with_case(caption, [family])
        label = _("Winning score for {rows}", rows=names.where(tree, node, most=2))
        if choice.column != tree.feature[node]:
            label = _("Score of {column}", column=names.features[choice.column])
        worked = [*choice.worked[:-1], replace(choice.worked[-1], label=label, ask=True)]
        return Frame([diagram(family, settings, TREE_SIZE, step, node), _clickable(choice)], caption, worked, pick)

    notes = scored_notes(problem, settings, [family])
    if settings.average_gain and family.id == "c45":
        notes.insert(0, _("A ratio in brackets is out: its gain is below average."))
    if settings.column not in ("", *names.features):
        notes.append(_("The table has no column “{column}”, so the winner is worked.", column=settings.column))
    return Scene(
        range(len(family.order) + 1),
        frame,
        lead=min(len(family.order), _LEAD),
        counter=split_counter(len(family.order)),
        notes=notes,
        outline=partial(outline, family),
    )


def _clickable(choice: Decision) -> Sheet:
    """A click on a column works it, and one on the winner goes back to working each node's own."""
    sheet = choice.sheet
    clicks = {i: {"column": "" if i in sheet.highlight else name} for i, name in enumerate(choice.scores)}
    return replace(sheet, title=_("{title}: click a column to work it", title=sheet.title), clicks=clicks)


def code(problem: Problem, settings: Settings) -> str:
    return script(problem, settings, [settings.family])


VIEW = View(
    id="one",
    title=N_("One tree in full"),
    question=N_("How does information gain, gain ratio or the Gini index choose each split?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(FAMILY, *GROWTH, WORKED, *BRANCHES),
    tries=(
        Try(
            N_("C4.5 with blank cells"),
            N_("Texture is known for 15 of 17 melons. The other two go down all branches, as 7/15, 5/15 and 3/15."),
            {"family": "c45"},
            data=DataChoice("watermelon-missing"),
            step=1,
        ),
        Try(
            N_("C4.5 with numbers"),
            N_("Sugar is cut at 0.126. Its gain is below texture's, but with two branches its ratio is higher."),
            {"family": "c45"},
            data=DataChoice("watermelon-measured"),
            step=1,
        ),
    ),
    explanation=N_(
        "Score every column on the node's own rows, and split on the best. **Information gain** (ID3) is the entropy "
        "before the split less the weighted entropy after it. **Gain ratio** (C4.5) divides that by the split "
        "information. The **Gini index** (CART) is the weighted impurity of two branches, and the lowest wins.\n\nC4.5 "
        "cuts a numeric column at a threshold. It scores a column on the rows that have a value, and sends a row with "
        "a **missing value** down every branch with a fractional weight. Click a column to work its score."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.ANY_FAMILY,
    methods=(ID3, C45),
    paper=Try("", "", data=DataChoice("paper-table")),
)
