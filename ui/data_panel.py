"""The sidebar's choice of data and columns. It offers only what fits the lab."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from byhand.data import Table
from byhand.data.datasets import datasets
from byhand.data.roles import FEW_LEVELS
from byhand.i18n import _
from byhand.lab import DataChoice, Needs, address
from byhand.lab.choice import UPLOAD, feature_options, target_options
from byhand.lab.preparation import class_names, class_pair
from byhand.lab.run import USER_ERRORS, Run

from . import shell, uploads, widgets
from .visitor import Visitor

Adjust = Callable[[DataChoice], None]
Word = Callable[[str], str]  # a column's name as it is shown


def show(me: Visitor, run: Run) -> None:
    needs, wish = run.needs, run.wish
    if needs is None or wish is None:
        return
    upload = me.upload_for(run.setup.lab)
    names = {UPLOAD: upload.name} if upload else {}
    names |= {dataset.id: _(dataset.title) for dataset in datasets().values() if needs.tasks_for(dataset)}
    if me.followed:
        names[""] = _("Back to each lab's own example")
    credit = _(run.dataset.credit) if run.dataset else ""
    widgets.select(_("Data"), "data", wish.data, lambda data: me.follow(data or None), names, help=credit or None)
    uploads.uploader()
    if run.is_on_upload and run.table.notes:
        st.page_link(shell.page("data"), label=_("Notes on the reading ({n})", n=len(run.table.notes)))

    def adjust(choice: DataChoice) -> None:
        me.adjust(run.setup.lab, choice)

    generated = bool(run.dataset and run.dataset.generate)
    if generated:
        generator_options(wish, adjust)
    try:
        choice = run.choice
    except USER_ERRORS:
        return  # the page gives the cause
    assert choice
    several = len(run.table.columns) > 3 or choice.data == UPLOAD
    if several:
        _columns(run.table, needs, wish, choice, adjust, run.word)
    if needs.two_classes and choice.target:
        _pair(class_names(run.table, choice.target), wish, adjust)
    with st.popover(_("More data options"), width="stretch"):
        if not several:
            _columns(run.table, needs, wish, choice, adjust, run.word)
        _options(run.table, needs, wish, choice, adjust, with_seed=not generated)


def _setter(adjust: Adjust, wish: DataChoice, name: str) -> widgets.Store:
    return lambda value: adjust(replace(wish, **{name: value}))


def generator_options(wish: DataChoice, adjust: Adjust) -> None:
    for column, control in zip(st.columns(3, gap="xsmall"), (address.SIZE, address.NOISE, address.SEED), strict=True):
        with column:
            widgets.number(control, getattr(wish, control.name), _setter(adjust, wish, control.name))


def target_select(
    table: Table,
    needs: Needs,
    wish: DataChoice,
    choice: DataChoice,
    adjust: Adjust,
    any_task: bool = False,
    word: Word = str,
) -> None:
    """With `any_task`, the target may be classes, a number or nothing at all."""
    task = choice.task or "none"
    either = any_task or needs.task == "either"
    fitting = {name for kind in (address.TASK.options if either else [task]) for name in target_options(table, kind)}
    names = {"": _("(none)")} if any_task or task == "none" else {}
    names |= {name: word(name) for name in table.columns if name in fitting}

    def store(name: str) -> None:
        column = table.columns.get(name)
        is_classes = not column or (column.can_be_classes and (not column.numeric or column.distinct <= FEW_LEVELS))
        adjust(wish.with_target(("classification" if is_classes else "regression") if either else task, name))

    label = _("Show beside") if task == "none" and not any_task else _("Target")
    widgets.select(label, "target", choice.target or "", store, names)


def task_select(table: Table, wish: DataChoice, choice: DataChoice, adjust: Adjust) -> None:
    """For a target such as 0/1 or a grade, which can be taken either way."""
    target = choice.target
    if target and all(target in target_options(table, task) for task in address.TASK.options):
        names = {task: _(label) for task, label in address.TASK.options.items()}
        widgets.select(_(address.TASK.label), "task", choice.task, lambda t: adjust(wish.with_target(t, target)), names)


def feature_select(options: list[str], wish: DataChoice, choice: DataChoice, adjust: Adjust) -> None:
    def store(names: list[str]) -> None:
        drawn = tuple(name for name in wish.drawn or () if name in names)
        adjust(replace(wish, columns=tuple(names) or None, drawn=drawn or None))

    widgets.bound(st.multiselect, _("Features"), "columns", list(choice.columns or ()), store, options=options)


def _columns(table: Table, needs: Needs, wish: DataChoice, choice: DataChoice, adjust: Adjust, word: Word) -> None:
    task = choice.task or "none"
    if needs.beside or task != "none":
        target_select(table, needs, wish, choice, adjust, word=word)
    span, drawn = needs.span(task), choice.drawn
    if span is None or drawn is None or choice.pca:
        return
    options = {name: word(name) for name in feature_options(table, needs, choice.target)}
    slots = [*drawn, ""][: span[1]]

    def set_drawn(slot: int) -> widgets.Store:
        def store(name: str) -> None:
            swapped = [slots[slot] if other == name else other for other in slots]
            picked = [*swapped[:slot], name, *swapped[slot + 1 :]]
            adjust(replace(wish, drawn=tuple(sorted(picked, key=lambda column: not column))))

        return store

    labels = (_("First column"), _("Second column")) if len(slots) > 1 else (_("Column"),)
    for slot, column in enumerate(st.columns(len(slots), gap="xsmall")):
        with column:
            optional = {"": _("(none)")} if slot >= span[0] else {}
            widgets.select(labels[slot], f"drawn {slot}", slots[slot], set_drawn(slot), optional | options)


def _pair(classes: tuple[str, ...], wish: DataChoice, adjust: Adjust) -> None:
    if len(classes) <= 2:
        return
    pair = class_pair(classes, wish.pair)
    positive, negative = pair[-1], pair[0] if len(pair) == 2 else ""

    def store(one: str, other: str) -> None:
        adjust(replace(wish, pair=(other, one) if other and other != one else (one,)))

    left, right = st.columns(2, gap="xsmall")
    with left:
        widgets.select(_("Class"), "pair 1", positive, lambda name: store(name, negative), {c: c for c in classes})
    with right:
        others = {c: c for c in classes if c != positive} | {"": _("the rest")}
        widgets.select(_("against"), "pair 0", negative, lambda name: store(positive, name), others)


def _options(table: Table, needs: Needs, wish: DataChoice, choice: DataChoice, adjust: Adjust, with_seed: bool) -> None:
    options = feature_options(table, needs, choice.target)
    if needs.task == "either":
        task_select(table, wish, choice, adjust)
    if choice.drawn and needs.text == "none" and len(options) > 2:
        widgets.bound(st.toggle, _(address.PCA.label), "pca", choice.pca, _setter(adjust, wish, "pca"))
    if not choice.drawn or choice.pca:
        feature_select(options, wish, choice, adjust)
    if not needs.keep_missing and any(column.missing for column in table.columns.values()):
        names = {way: _(label) for way, label in address.MISSING.options.items()}
        widgets.select(_(address.MISSING.label), "missing", choice.missing, _setter(adjust, wish, "missing"), names)
    if needs.holdout:
        widgets.number(address.HOLDOUT, choice.holdout or 0.0, _setter(adjust, wish, "holdout"))
    if with_seed:
        widgets.number(address.SEED, wish.seed, _setter(adjust, wish, "seed"))
