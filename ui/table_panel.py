"""The sidebar of the pages that use a whole table. What is chosen here follows the visitor into every lab."""

from dataclasses import dataclass, replace

from byhand.data import Table, suggest
from byhand.data.datasets import Dataset, datasets
from byhand.i18n import _, say
from byhand.lab import DataChoice, Needs, address
from byhand.lab.choice import UPLOAD, feature_options, settle, target_options
from byhand.lab.needs import Task
from byhand.lab.run import USER_ERRORS, spelled_out

from . import data_panel, uploads, widgets
from .visitor import Visitor

_EXAMPLE = "penguins"


@dataclass(frozen=True)
class Chosen:
    name: str
    table: Table
    wish: DataChoice
    choice: DataChoice | None  # None where the table cannot be used; a complaint says why


def task_of(choice: DataChoice) -> Task:
    return "regression" if choice.task == "regression" else "classification" if choice.target else "none"


def show(me: Visitor, holdout: bool = True) -> Chosen:
    offered = {d.id: _(d.title) for d in datasets().values() if d.id != "blank" and not d.documents}
    names = ({UPLOAD: me.upload.name} if me.upload else {}) | offered
    data = me.followed if me.followed in names else next(name for name in (UPLOAD, _EXAMPLE) if name in names)
    wish, dataset = spelled_out(me.choices.get(data, DataChoice(data))), datasets().get(data)
    table = dataset.table(wish.n or 0, wish.noise or 0, wish.seed) if dataset else me.table
    assert table
    widgets.select(_("Data"), "data", data, me.follow, names, help=_(dataset.credit) or None if dataset else None)
    uploads.uploader()

    def adjust(choice: DataChoice) -> None:
        me.choices[data] = choice
        me.follow(data)

    if dataset and dataset.generate:
        data_panel.generator_options(wish, adjust)
    needs = Needs(task=_task(wish, table, dataset), features=None, text="codes", holdout=True)
    try:
        choice = settle(wish, needs, table, dataset)
    except USER_ERRORS as error:
        me.complaints.append(say(error))
        return Chosen(names[data], table, wish, None)
    data_panel.target_select(table, needs, wish, choice, adjust, any_task=True)
    data_panel.task_select(table, wish, choice, adjust)
    data_panel.feature_select(feature_options(table, needs, choice.target), wish, choice, adjust)
    ways = {"": _("as each lab sees fit")} | {way: _(label) for way, label in address.MISSING.options.items()}
    widgets.select(
        _(address.MISSING.label),
        "missing",
        wish.missing or "",
        lambda way: adjust(replace(wish, missing=way or None)),
        ways,
    )
    if holdout:
        widgets.number(address.HOLDOUT, choice.holdout or 0.0, lambda share: adjust(replace(wish, holdout=share)))
    return Chosen(names[data], table, wish, choice)


def seed(me: Visitor, chosen: Chosen) -> None:
    """A generator has its seed among its own options."""

    def store(seed: int) -> None:
        me.choices[chosen.wish.data] = replace(chosen.wish, seed=seed)

    if chosen.wish.n is None:
        widgets.number(address.SEED, chosen.wish.seed, store)


def _task(wish: DataChoice, table: Table, dataset: Dataset | None) -> Task:
    if (wish.class_target == "" and wish.task != "regression") or len(table.columns) == 1:
        return "none"
    if dataset:
        return "either" if dataset.class_target or dataset.number_target or wish.task else "none"
    has_target = wish.task or suggest.class_target(table) or suggest.number_target(table)
    return (
        "either"
        if has_target and (target_options(table, "classification") or target_options(table, "regression"))
        else "none"
    )
