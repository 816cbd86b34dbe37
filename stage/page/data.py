"""The choice of data and columns, for a lab or for a whole table. It offers only what fits."""

from collections.abc import Mapping

from byhand.homework import methods
from byhand.i18n import _, say
from byhand.lab import Control, DataChoice, address
from byhand.lab.choice import UPLOAD, feature_options, target_options
from byhand.pages import key_of

from .. import holdings, labs
from ..choices import Chosen
from ..messages.data import Choose, Follow, TickFeature
from ..messages.page import Go
from ..messages.solve import OpenMethod
from ..messages.table import Forget
from ..state import State
from . import fields
from .fields import Field, Fields

_FEW_COLUMNS = 3  # with no more than these, a built-in table's columns are hardly a choice


def own_data(state: State) -> Field:
    if state.in_cell:  # the table comes from Python
        return fields.row("own data")
    buttons = [fields.upload(_("Upload a table"))]
    if lab := labs.open_lab(state):
        offer = methods.offers_of(lab, labs.run_of(state, lab).view)[0]
        buttons.append(fields.button("type", _("Type an exercise"), OpenMethod(offer.method.id)))
    return fields.group("own data", "row tight", [*buttons, *forget(state)])


def forget(state: State) -> Fields:
    if not holdings.has_data(state):
        return []
    question = _("Your edits, and the lesson pages that use your table, go with it. Forget them all?")
    if state.solving.texts:
        question = _("The exercise that you typed goes too, with any table, edits and lesson pages. Forget them all?")
    if holdings.has_assigned_data(state):
        question = _("The assignment's exercises on your own table or givens go too.") + " " + question
    confirm = question if holdings.has_work_on_data(state) else ""
    return [fields.button("forget", _("Forget my data"), Forget(), confirm=confirm, style="quiet")]


def for_lab(state: State, chosen: Chosen | None, remarks: list[str]) -> Fields:
    """`remarks` say what changes the answer, and stand beside the data's name."""
    told = [fields.note("remarks", " ".join(remarks), "remark")] if remarks else []
    if chosen is None:
        return [*told, own_data(state)]
    shown = [_source(state, chosen), *told]
    if chosen.wish.data == UPLOAD and (notes := chosen.table.notes):
        label = _("Notes on the reading ({n})", n=len(notes))
        if state.in_cell:
            listed = [fields.note(str(i), say(note), "remark") for i, note in enumerate(notes)]
            shown.append(fields.fold(state, "reading notes", label, lambda: listed))
        else:
            shown.append(fields.button("reading notes", label, Go("data"), style="link"))
    shown.append(own_data(state))
    more = _generator(state, chosen)
    if choice := chosen.choice:
        is_a_choice = len(chosen.table.columns) > _FEW_COLUMNS or choice.data == UPLOAD
        (shown if is_a_choice else more).extend(_columns(chosen, choice))
        shown += _pair(chosen)
        more += _options(state, chosen, choice)
    else:
        shown += _columns(chosen, chosen.wish)  # another target may mend it
    return [*shown, fields.fold(state, "data options", _("More data options"), lambda: more)]


def for_table(state: State, chosen: Chosen, *, holdout: bool) -> Fields:
    shown = [_source(state, chosen), own_data(state), *_generator(state, chosen)]
    shown += _columns(chosen, chosen.choice or chosen.wish)
    if choice := chosen.choice:
        shown += [*_task(chosen, choice), _features(chosen, choice)]
        ways = {"": _("as each lab sees fit")} | _labels(address.MISSING.options)
        shown.append(_select(chosen, "missing", _(address.MISSING.label), chosen.wish.missing or "", ways))
        if holdout:
            shown.append(_control(state, chosen, address.HOLDOUT, choice.holdout))
        if chosen.wish.n is None:
            shown.append(_control(state, chosen, address.SEED, chosen.wish.seed))
    return shown


def _source(state: State, chosen: Chosen) -> Field:
    offered = dict(chosen.offered)
    if chosen.lab and not state.in_cell and (state.followed or state.of(chosen.lab).own):
        offered[""] = _("Back to each lab's own example")
    credit = _(chosen.dataset.credit) if chosen.dataset else ""
    return fields.select("data", _("Data"), chosen.wish.data, offered, Follow(""), help=credit)


def _generator(state: State, chosen: Chosen) -> Fields:
    if not (chosen.dataset and chosen.dataset.generate):
        return []
    controls = (address.SIZE, address.NOISE, address.SEED)
    boxes = (_control(state, chosen, control, getattr(chosen.wish, control.name)) for control in controls)
    return [fields.group("generator", "columns", boxes)]


def _columns(chosen: Chosen, choice: DataChoice) -> Fields:
    can_show_beside = chosen.needs.beside and len(chosen.table.columns) > 1
    shown = [_target(chosen, choice)] if can_show_beside or chosen.needs.task != "none" else []
    slots = chosen.drawn_slots
    if not slots:
        return shown
    options = {name: chosen.word(name) for name in feature_options(chosen.table, chosen.needs, choice.target)}
    fewest = (chosen.needs.span(choice.task or "none") or (0, 0))[0]
    labels = (_("First column"), _("Second column")) if len(slots) > 1 else (_("Column"),)
    axes = [
        _select(chosen, "drawn", label, slots[slot], ({"": _("(none)")} if slot >= fewest else {}) | options, slot)
        for slot, label in enumerate(labels)
    ]
    return [*shown, fields.group("drawn", "columns", axes)]


def _target(chosen: Chosen, choice: DataChoice) -> Field:
    is_optional = chosen.lab is None or chosen.needs.task == "none"
    options = {"": _("(none)")} if is_optional else {}
    options |= {name: chosen.word(name) for name in chosen.targets}
    label = _("Show beside") if chosen.lab and is_optional else _("Target")
    return _select(chosen, "target", label, choice.target or "", options) | {"style": "inline"}


def _task(chosen: Chosen, choice: DataChoice) -> Fields:
    """For a target such as 0/1 or a grade, which can be taken either way."""
    if not all(choice.target in target_options(chosen.table, task) for task in address.TASK.options):
        return []
    return [_select(chosen, "task", _(address.TASK.label), choice.task or "", _labels(address.TASK.options))]


def _pair(chosen: Chosen) -> Fields:
    classes = chosen.classes
    if len(classes) <= 2:
        return []
    negative, positive = chosen.pair
    others = {name: chosen.word(name) for name in classes if name != positive} | {"": _("the rest")}
    options = {"": _("all classes")} if chosen.needs.or_all_classes else {}
    first = _select(chosen, "pair", _("Class"), positive, options | {name: chosen.word(name) for name in classes}, 1)
    if not positive:
        return [fields.group("pair", "columns", [first])]
    return [fields.group("pair", "columns", [first, _select(chosen, "pair", _("against"), negative, others)])]


def _features(chosen: Chosen, choice: DataChoice) -> Field:
    options = {name: chosen.word(name) for name in feature_options(chosen.table, chosen.needs, choice.target)}
    if chosen.needs.text == "documents":
        return _select(chosen, "columns", _("Column"), (choice.columns or ("",))[0], options)
    send = TickFeature(_lab_key(chosen))
    return fields.checks("columns", _("Features"), choice.columns or (), options, send, all=_("all"))


def _options(state: State, chosen: Chosen, choice: DataChoice) -> Fields:
    needs, table = chosen.needs, chosen.table
    shown = _task(chosen, choice) if needs.task == "either" else []
    if choice.drawn and needs.text == "none" and len(feature_options(table, needs, choice.target)) > 2:
        shown.append(_control(state, chosen, address.PCA, choice.pca))
    if not choice.drawn or choice.pca:
        shown.append(_features(chosen, choice))
    if not needs.keep_missing and any(column.missing for column in table.columns.values()):
        shown.append(_control(state, chosen, address.MISSING, choice.missing))
    if needs.holdout:
        shown.append(_control(state, chosen, address.HOLDOUT, choice.holdout))
    if chosen.wish.n is None:
        shown.append(_control(state, chosen, address.SEED, chosen.wish.seed))
    return shown


def _control(state: State, chosen: Chosen, control: Control, value: object) -> Field:
    send = Choose(control.name, _lab_key(chosen))
    field = fields.for_control(control, value, send, slider=control is address.HOLDOUT)
    return fields.as_typed(state, field, send)


def _select(chosen: Chosen, name: str, label: str, value: str, options: dict[str, str], slot: int = 0) -> Field:
    send = Choose(name, _lab_key(chosen), slot)
    return fields.select(name, label, value, options, send, id=f"{name} {slot}")


def _labels(options: Mapping[str, str]) -> dict[str, str]:
    return {name: _(label) for name, label in options.items()}


def _lab_key(chosen: Chosen) -> str:
    return key_of(chosen.lab) if chosen.lab else ""
