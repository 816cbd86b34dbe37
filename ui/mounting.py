"""The stage's browser code as a Streamlit component. `static/mount.js` is the other side."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from byhand.lab import Frame
from byhand.lab.wire import dumps
from byhand.stage.page.fields import Fields
from byhand.stage.show import still
from byhand.stage.words import words

# Relative to the page, so that it is found under a proxy's path too.
_LOADER = """export default async (component) =>
  (await import(new URL("_byhand/mount.js", location.href))).mount(component);"""


def mount(key: str, kind: str, content: dict[str, Any] | None = None, **options: Any) -> Any:
    component = st.components.v2.component("stage", js=_LOADER, isolate_styles=False)
    return component(key=key, data=dumps({"kind": kind} | (content or {})).decode(), **options)


def form(key: str, fields: Fields, width: Any = "stretch") -> None:
    mount(key, "form", {"fields": fields, "heard": st.session_state["_heard"], "words": words()}, width=width)


def picture(frame: Frame, height: int, notes: Iterable[str] = ()) -> None:
    mount("picture", "picture", {"scene": still(frame, notes) | {"words": words()}, "height": height})
