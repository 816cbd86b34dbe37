"""Which column of an upload was taken as the target, until the visitor has confirmed it or chosen another."""

from byhand.data import suggest
from byhand.data.roles import MAX_CLASSES
from byhand.i18n import _
from byhand.lab.brevity import short
from byhand.lab.choice import UPLOAD
from byhand.pages import key_of

from .. import choices, labs
from ..choices import Chosen
from ..messages.data import Choose
from ..state import State
from . import fields
from .fields import Fields

_MOST_BUTTONS = 3


def guess(state: State) -> Fields:
    """For any page. In a lab that has a target it names that one, which must be of the lab's kind."""
    chosen = _chosen(state)
    if not (chosen and chosen.wish.data == UPLOAD and chosen.choice and (name := chosen.choice.target)):
        return []
    if chosen.wish.class_target is not None or chosen.wish.number_target is not None:
        return []
    key = key_of(chosen.lab) if chosen.lab else ""
    options = {column: column for column in chosen.targets}
    others = [column for column in suggest.ranked(chosen.table) if column in options and column != name]
    parts = [
        fields.note("text", _sentence(chosen.choice.task, short(name))),
        fields.button("confirm", _("Yes, keep it"), Choose("target", key, text=name)),
    ]
    offered = [other for other in others if _is_plausible(chosen, other)][:_MOST_BUTTONS]
    for other in offered:
        label = _("Use “{name}”", name=short(other, 18))
        parts.append(fields.button(f"use {other}", label, Choose("target", key, text=other)))
    if len(others) > len(offered):
        menu = fields.select("guessed target", _("Target"), name, options, Choose("target", key))
        parts.append(menu | {"style": "inline"})
    if chosen.lab is None or chosen.needs.task == "none":
        parts.append(fields.button("none", _("No target"), Choose("target", key)))
    if crowded := suggest.past_the_limit_on_classes(chosen.table):
        text = _(
            "“{name}” has {k} different values, past the limit of {most} for classes, so it is taken as free text.",
            name=short(crowded.name),
            k=crowded.distinct,
            most=MAX_CLASSES,
        )
        parts.append(fields.note("crowded", text))
    return [fields.group("guessed target", "notice", parts, role="status")]


def _chosen(state: State) -> Chosen | None:
    if state.upload is None:
        return None
    lab = labs.open_lab(state)
    chosen = choices.chosen_in(state, lab) if lab else None
    if chosen and (chosen.needs.beside or chosen.wish.data != UPLOAD):
        return chosen
    if lab and (state.of(lab).upload or state.in_cell):  # no lab that uses the answer has this table
        return None
    return choices.chosen_table(state)


def _is_plausible(chosen: Chosen, name: str) -> bool:
    """Worth a button. The menu has the rest."""
    takes_numbers = chosen.takes_any_target or chosen.needs.task == "regression"
    return chosen.table.columns[name].informative and (takes_numbers or suggest.holds_classes(chosen.table, name))


def _sentence(task: str | None, name: str) -> str:
    if task == "none":
        return _("Is “{name}” a label? It is left out of the fit.", name=name)
    if task == "regression":
        return _("Is “{name}” the target? It is taken as a number.", name=name)
    return _("Is “{name}” the target? It is taken as classes.", name=name)
