"""The choice of data and columns. A lab has one, and Data and Compare share one that follows into every lab."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from byhand.data import Table, suggest
from byhand.data.datasets import Dataset, datasets
from byhand.engine.errors import InputError
from byhand.i18n import N_, _, say
from byhand.lab import Control, DataChoice, Lab, Needs, address
from byhand.lab.choice import ALL_CLASSES, UPLOAD, feature_options, settle, target_options
from byhand.lab.needs import Task
from byhand.lab.run import USER_ERRORS, spelled_out
from byhand.lab.usable import class_names, class_pair, takes_all_classes

from . import labs
from .state import State, without

_EXAMPLE = "penguins"
_CONTROLS: dict[str, Control] = {
    c.name: c for c in (address.SIZE, address.NOISE, address.SEED, address.HOLDOUT, address.PCA)
}


@dataclass(frozen=True, eq=False)
class Chosen:
    lab: Lab | None  # None on the pages that use a whole table, where the target may be of any kind
    offered: dict[str, str]  # the name of each table that fits, by id
    table: Table
    needs: Needs
    wish: DataChoice
    choice: DataChoice | None  # None where the table cannot be used so
    refusal: str = ""
    word: Callable[[str], str] = str  # a column's name as it is shown

    @property
    def name(self) -> str:
        return self.offered.get(self.wish.data, "")

    @property
    def dataset(self) -> Dataset | None:
        return datasets().get(self.wish.data)

    @property
    def takes_any_target(self) -> bool:
        return self.lab is None or self.needs.task == "either"

    @property
    def targets(self) -> list[str]:
        """The columns that can be the target, in the table's order."""
        tasks = list(address.TASK.options) if self.takes_any_target else [self.needs.task]
        fitting = {name for task in tasks for name in target_options(self.table, task)}
        return [name for name in self.table.columns if name in fitting]

    @property
    def drawn_slots(self) -> list[str]:
        """The column on each axis that can be chosen, with "" for one that is not used."""
        span = self.choice and self.needs.span(self.choice.task or "none")
        if not (span and self.choice and self.choice.drawn) or self.choice.pca:
            return []
        return [*self.choice.drawn, ""][: span[1]]

    @property
    def classes(self) -> tuple[str, ...]:
        """All of them, where a lab compares two."""
        target = self.choice and self.choice.target
        is_compared = self.needs.two_classes and self.choice and self.choice.task != "regression"
        return class_names(self.table, target) if target and is_compared else ()

    @property
    def pair(self) -> tuple[str, str]:
        """The negative class, or "" for the rest, and the positive one. Both are "" where all classes are taken."""
        if self.choice and takes_all_classes(self.choice, self.needs):
            return "", ""
        pair = class_pair(self.classes, (self.choice or self.wish).pair)
        return pair[0] if len(pair) == 2 else "", pair[-1]


def chosen_in(state: State, lab: Lab) -> Chosen | None:
    """None where the view takes no data."""
    run, upload = labs.run_of(state, lab), labs.upload_of(state, lab)
    if run.needs is None or run.wish is None:
        return None
    offered = {UPLOAD: upload.name} if upload else {}
    offered |= {d.id: _(d.title) for d in datasets().values() if run.needs.tasks_for(d) or d is run.dataset}
    try:
        return Chosen(lab, offered, run.table, run.needs, run.wish, run.choice, word=run.word)
    except USER_ERRORS as error:
        return Chosen(lab, offered, run.table, run.needs, run.wish, None, say(error), run.word)


def chosen_table(state: State) -> Chosen:
    offered = {UPLOAD: state.upload.name} if state.upload else {}
    offered |= {d.id: _(d.title) for d in datasets().values() if d.id != "blank" and not d.documents}
    data = next(name for name in (state.followed, UPLOAD, _EXAMPLE) if name in offered)
    assert data
    wish, dataset = spelled_out(state.choices.get(data, DataChoice(data))), datasets().get(data)
    if dataset:
        table = dataset.table(wish.n or 0, wish.noise or 0, wish.seed)
    else:
        assert state.upload
        table = state.upload.table
    needs = Needs(task=_task(wish, table, dataset), features=None, text="codes", holdout=True)
    try:
        return Chosen(None, offered, table, needs, wish, settle(wish, needs, table, dataset))
    except USER_ERRORS as error:
        return Chosen(None, offered, table, needs, wish, None, say(error))


def following(state: State, data: str | None) -> State:
    """Take this data into every lab. None goes back to each lab's own example."""
    cleared = {
        key: replace(
            lab, own={}, upload=None, preset=None, before=lab.before and replace(lab.before, own={}), awaited=None
        )
        for key, lab in state.labs.items()
    }
    return replace(state, followed=data, labs=cleared)


def adjusted(state: State, chosen: Chosen, wish: DataChoice) -> State:
    """A change to data that follows the visitor holds everywhere, and any other in its lab alone."""
    lab, shared = chosen.lab, replace(state, choices={**state.choices, wish.data: wish})
    if lab is None:
        on_it = {key: lab for key, lab in state.labs.items() if wish.data == UPLOAD and not lab.upload}
        freed = {key: replace(lab, own=without(lab.own, UPLOAD)) for key, lab in on_it.items()}
        return replace(shared, followed=wish.data, labs={**state.labs, **freed})
    view = labs.run_of(state, lab).view
    is_mine = wish.data == UPLOAD and not state.of(lab).upload
    if wish.data == state.followed and (is_mine or not labs.own_choice(state, lab, view)):
        return shared.with_lab(lab, own={}, preset=None) if is_mine else shared.with_lab(lab, preset=None)
    return state.with_lab(lab, own={**state.of(lab).own, labs.slot_of(lab, view, wish): wish}, preset=None)


def changed(chosen: Chosen, name: str, text: str, slot: int) -> DataChoice:
    """The wish with one of a link's data keys set. `slot` counts from 0 where the key repeats."""
    wish, choice = chosen.wish, chosen.choice or chosen.wish
    match name:
        case "target":
            task = _task_of_target(chosen.table, text) if chosen.takes_any_target else chosen.needs.task
            return wish.with_target(task, text)
        case "task":
            return wish.with_target(address.TASK.parse(text), choice.target or "")
        case "missing":
            return replace(wish, missing=address.MISSING.parse(text) if text else None)
        case "columns":
            return replace(wish, columns=(text,))
        case "drawn":
            return replace(wish, drawn=_with_drawn(chosen.drawn_slots, slot, text))
        case "pair" if slot == 1 and not text:
            return replace(wish, pair=ALL_CLASSES)
        case "pair":
            negative, positive = (text, chosen.pair[1]) if slot == 0 else (chosen.pair[0], text)
            return replace(wish, pair=(negative, positive) if negative and negative != positive else (positive,))
    return replace(wish, **{name: _CONTROLS[name].parse(text)})


def with_features(chosen: Chosen, names: set[str]) -> DataChoice:
    options = feature_options(chosen.table, chosen.needs, (chosen.choice or chosen.wish).target)
    if not (columns := tuple(name for name in options if name in names)):
        raise InputError(N_("At least one feature must stay."))
    drawn = tuple(name for name in chosen.wish.drawn or () if name in columns)
    return replace(chosen.wish, columns=columns, drawn=drawn or None)


def task_of(choice: DataChoice) -> Task:
    return "regression" if choice.task == "regression" else "classification" if choice.target else "none"


def _with_drawn(slots: list[str], slot: int, name: str) -> tuple[str, ...]:
    """Choosing the other axis's column swaps the two."""
    drawn = [slots[slot] if other == name else other for other in slots]
    drawn[slot] = name
    return tuple(sorted(drawn, key=lambda column: not column))


def _task_of_target(table: Table, name: str) -> str:
    return "classification" if name not in table.columns or suggest.holds_classes(table, name) else "regression"


def _task(wish: DataChoice, table: Table, dataset: Dataset | None) -> Task:
    if (wish.class_target == "" and wish.task != "regression") or len(table.columns) == 1:
        return "none"
    if dataset:
        return "either" if dataset.class_target or dataset.number_target or wish.task else "none"
    has_target = wish.task or suggest.target(table)
    can_be_target = target_options(table, "classification") or target_options(table, "regression")
    return "either" if has_target and can_be_target else "none"
