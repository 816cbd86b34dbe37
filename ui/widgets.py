"""Widgets that show a value which the visitor's state owns, and the widget for each kind of control."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from byhand.i18n import _, fmt, language, say, speaking
from byhand.lab import Choice, Control, Count, FromData, Grid, LogScale, Matrix, Number, Switch, Text
from byhand.lab.run import USER_ERRORS

from . import visitor

Store = Callable[[Any], object]


def bound(widget: Callable[..., Any], label: str, key: str, value: Any, store: Store | None, **options: Any) -> None:
    """Draw `widget` showing `value`, and pass what the visitor enters to `store`. With none, it causes no rerun."""
    # Setting the value on every run would undo a second move made while the first is being answered.
    drawn = (
        widget.__name__,
        language.get(),
        repr(options.get("options")),
        options.get("min_value"),
        options.get("max_value"),
    )
    looks = st.session_state.setdefault("_looks", {})
    if key not in st.session_state or st.session_state[key] != value or looks.get(key) != drawn:
        st.session_state[key] = value
    looks[key] = drawn
    widget(label, key=key, on_change=callback(lambda: store(st.session_state[key])) if store else "ignore", **options)


def callback(action: Callable[[], object]) -> Callable[[], None]:
    """Callbacks run before the page does, so each sets the language itself. A refusal is shown on the page."""

    def run() -> None:
        visitor.current().end_round(st.session_state)
        with speaking(visitor.current().language):
            try:
                action()
            except USER_ERRORS as error:
                visitor.current().complaints.append(say(error))

    return run


def fold(label: str, key: str, content: Callable[[], object]) -> None:
    """An expander whose content is made only while it is open."""
    expander = st.expander(label, key=f"fold {key}", on_change="rerun")
    if expander.open:
        with expander:
            content()


def select(label: str, key: str, value: Any, store: Store, names: Mapping[Any, str], **options: Any) -> None:
    bound(
        st.selectbox,
        label,
        key,
        value,
        store,
        options=list(names),
        format_func=lambda v: names.get(v, str(v)),
        **options,
    )


def number(control: Number, value: float, store: Store) -> None:
    kind = int if isinstance(control, Count) else float
    limits = {"min_value": kind(control.low), "max_value": kind(control.high), "step": kind(control.step)}
    bound(
        st.number_input,
        _(control.label),
        control.name,
        kind(value),
        store,
        **limits,
        format="%d" if kind is int else "%g",
    )


def show(control: Control, value: Any, store: Store, *, options: Callable[[FromData], list[str]], typed: bool) -> None:
    """`typed` swaps sliders and handles for boxes in which an exact value can be entered."""
    label, key = _(control.label), control.name
    tip = {"help": _(control.help) or None}
    match control:
        case Switch():
            bound(st.toggle, label, key, value, store, **tip)
        case Choice():
            select(label, key, value, store, {option: _(text) for option, text in control.options.items()}, **tip)
        case FromData():
            if names := options(control):
                select(label, key, value if value in names else names[0], store, {n: n for n in names}, **tip)
        case Grid():
            _grid(control, value, store)
        case Matrix():
            text = control.format(value).replace(",", "  ").replace(";", "\n")
            bound(st.text_area, label, key, text, _parsing(control, store), height="content", **tip)
        case Text():
            bound(st.text_input, label, key, value, _parsing(control, store), **tip)
        case _ if typed:
            bound(st.text_input, label, key, control.format(value), _parsing(control, store), **tip)
        case Number():
            slider(control, value, lambda moved: store(control.exact(moved)))


def slider(control: Number, value: float, store: Store | None = None) -> None:
    options: dict[str, Any] = {"help": _(control.help) or None}
    kind = int if isinstance(control, Count) else float
    if isinstance(control, LogScale):
        options |= {"options": control.ladder(value), "format_func": _exact}
    else:
        options |= {"min_value": kind(control.low), "max_value": kind(control.high), "step": kind(control.step)}
        options |= {"format": "%d" if kind is int else "%g"}
    widget = st.select_slider if isinstance(control, LogScale) else st.slider
    bound(widget, _(control.label), control.name, kind(value), store, **options)


def _exact(value: float) -> str:
    return fmt(value, 15)


def _parsing(control: Control, store: Store) -> Store:
    def parse(text: str) -> None:
        try:
            store(control.parse(text))
        except USER_ERRORS as error:
            message = _(
                "“{name}” was not changed to “{text}”. {reason}",
                name=_(control.label),
                text=text[:200],
                reason=say(error),
            )
            visitor.current().complaints.append(message)

    return parse


def _grid(control: Grid, value: Any, store: Store) -> None:
    """The editor keeps its own list of changes to a base table, which is replaced only by a change from outside."""
    memo = st.session_state.setdefault(f"_grid {control.name}", {"version": 0})
    if memo.get("value") != value or f"{control.name} {memo['version']}" not in st.session_state:
        cells = [[row[0], *(fmt(cell, 15) for cell in row[1:])] for row in value]
        memo |= {"base": pd.DataFrame(cells, columns=list(control.headers)), "version": memo["version"] + 1}
    st.caption(_(control.label), help=_(control.help) or None)
    columns = {header: st.column_config.TextColumn(_(header)) for header in control.headers}
    key = f"{control.name} {memo['version']}"
    edited = st.data_editor(
        memo["base"], key=key, num_rows="dynamic", hide_index=True, column_config=columns, row_height=28
    )
    if not edited.equals(memo["base"]) or memo.get("touched") == key:
        memo["touched"] = key
        rows = [[str(name or "?"), *(str(c or 0) for c in cells)] for name, *cells in edited.fillna("").to_numpy()]
        try:
            if (entered := control.parse(control.format(rows))) != value:
                store(value := entered)
        except USER_ERRORS as error:
            visitor.current().complaints.append(say(error))
    memo["value"] = value
