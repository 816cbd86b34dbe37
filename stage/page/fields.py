"""The parts that a page is described in. `static/form.js` draws them, and `static/types.d.ts` lists their keys.

An input shows `value`, and sends `send` with what the user made of it. Labels and values are plain text.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec

from byhand.i18n import _, say
from byhand.lab import Choice, Control, Grid, LogScale, Matrix, Number, Switch
from byhand.lab.run import USER_ERRORS

from ..messages import Message, Typed
from ..messages.page import Fold, Pick, Untype
from ..state import State

Field = dict[str, Any]
Fields = list[Field]


def entry(kind: str, name: str, label: str, value: Any, send: Message, **more: Any) -> Field:
    return {"kind": kind, "id": name, "name": name, "label": label, "value": value} | _sending(send) | more


def select(name: str, label: str, value: str, options: Mapping[str, str], send: Message, **more: Any) -> Field:
    """A value that is not among the options is shown as itself."""
    known = options if value in options else {**options, value: value}
    return entry("select", name, label, value, send, options=list(known.items()), **more)


def checks(
    name: str, label: str, ticked: Iterable[str], options: Mapping[str, str], send: Message, **more: Any
) -> Field:
    return entry("checks", name, label, list(ticked), send, options=list(options.items()), **more)


def for_control(control: Control, value: Any, send: Message, text: str | None = None, *, slider: bool = True) -> Field:
    """`text` is the value as it was typed."""
    name, label, written = control.name, _(control.label), control.format(value)
    more: Field = {"help": _(control.help)}
    shown = written if text is None else text
    match control:
        case Switch():
            return entry("switch", name, label, written, send, **more)
        case Choice():
            return select(name, label, written, {key: _(words) for key, words in control.options.items()}, send, **more)
        case Grid():
            return entry("grid", name, label, shown, send, header=[*map(_, control.headers)], **more)
        case Matrix():
            lines = written.replace(",", "  ").replace(";", "\n") if text is None else text
            return entry("lines", name, label, lines, send, **more)
        case LogScale() if slider:
            stops = [control.format(stop) for stop in control.ladder(value)]
            return entry("slider", name, label, shown, send, at=written, stops=stops, **more)
        case Number() if slider:
            return entry(
                "slider", name, label, shown, send, at=written, range=[control.low, control.high, control.step], **more
            )
    return entry("text", name, label, shown, send, **more)


def as_typed(state: State, field: Field, send: Typed) -> Field:
    """With text that was refused still in its box."""
    if mistyped := state.mistyped.get(send.box):
        untype = msgspec.to_builtins(Untype(send.box))
        return field | {"value": mistyped.text, "fault": say(mistyped.reason), "untype": untype}
    return field


def pick(state: State, control: Control, **options: Any) -> Field:
    text = state.picks.get(control.name)
    field = for_control(control, state.picked(control), Pick(control.name, ""), text, **options)
    if text is None or isinstance(control, Choice):  # an option of another table gives way to the default
        return field
    try:
        control.parse(text)
    except USER_ERRORS as error:
        field["fault"] = say(error)
    return field


def button(key: str, label: str, send: Message, **more: Any) -> Field:
    """The second click of a double click is ignored, unless `repeats` is given."""
    return {"kind": "button", "id": key, "label": label} | _sending(send) | more


def anchor(key: str, link: str, label: str = "", style: str = "", **more: Any) -> Field:
    """A link to one of our own pages, which is followed without loading anew. It may have `fields` for a label."""
    return {"kind": "anchor", "id": key, "link": link, "label": label, "style": style} | more


def heading(key: str, text: str, level: int, style: str = "") -> Field:
    return note(key, text, f"h{level} {style}", role="heading", level=level)


def download(kind: str, label: str) -> Field:
    return {"kind": "button", "id": f"download {kind}", "label": label, "download": kind}


def upload(label: str, purpose: str = "open") -> Field:
    return {"kind": "upload", "id": f"upload {purpose}", "label": label, "purpose": purpose}


def note(key: str, text: str, style: str = "", **more: Any) -> Field:
    return {"kind": "note", "id": key, "label": text, "style": style} | more


def html(key: str, markup: str, style: str = "", kind: str = "html") -> Field:
    """For what `prose` or `handouts` has made, and nothing else."""
    return {"kind": kind, "id": key, "value": markup, "style": style}


def group(key: str, style: str, fields: Iterable[Field], **more: Any) -> Field:
    return {"kind": "group", "id": key, "style": style, "fields": list(fields)} | more


def row(key: str, *fields: Field) -> Field:
    return group(key, "row", fields)


def tabs(key: str, label: str, current: str, options: Mapping[str, str], send: Callable[[str], Message]) -> Field:
    buttons = (button(name, title, send(name), role="tab", on=name == current) for name, title in options.items())
    return group(key, f"tabs {key}", buttons, role="tablist", label=label)


def fold(state: State, name: str, label: str, content: Callable[[], Fields], *, costly: bool = False) -> Field:
    """`costly` content is made only while the fold is open."""
    is_open = name in state.open_folds
    fields = content() if is_open or not costly else []
    field = {"kind": "fold", "id": name, "label": label, "on": is_open, "fields": fields}
    return field | _sending(Fold(name, not is_open))


def table(key: str, label: str, header: Iterable[str], rows: Mapping[Any, Fields]) -> Field:
    body = [group(str(name), "", cells) for name, cells in rows.items()]
    return {"kind": "table", "id": key, "label": label, "header": list(header), "fields": body}


def _sending(message: Message) -> Field:
    return {"send": msgspec.to_builtins(message)}
