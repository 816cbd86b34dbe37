"""Scaffolding while the labs are divided into views."""

from dataclasses import replace
from typing import Any

from .controls import Settings
from .declaration import Lab, View


def undivided(*, needs: Any, default_data: Any, controls: Any, tries: Any, scene: Any, code: Any, **rest: Any) -> Lab:
    paper = rest.pop("paper", None)
    mode = next((control for control in controls if control.name == "mode"), None)
    first = mode.default if mode else ""
    views = []
    for name, title in mode.options.items() if mode else [("", "")]:
        settings = Settings({control.name: control.default for control in controls} | {"mode": name})
        own = [
            c
            for c in controls
            if c is not mode and replace(c, when={"mode": c.when.get("mode", name)}).applies(settings)
        ]
        views.append(
            View(
                id=name,
                title=title,
                needs=needs(settings) if callable(needs) else needs,
                default_data=default_data(settings) if callable(default_data) else default_data,
                controls=tuple(replace(c, when={k: v for k, v in c.when.items() if k != "mode"}) for c in own),
                tries=tuple(one for one in tries if one.settings.get("mode", first) == name),
                scene=scene,
                code=code,
                paper=paper if paper and paper.settings.get("mode", first) == name else None,
            )
        )
    return Lab(views=tuple(views), opens_on=next(view for view in views if view.id == first), **rest)
