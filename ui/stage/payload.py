"""What the stage is sent for a lab, in a rerun or in answer to a slider."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from byhand.i18n import say
from byhand.lab import Lab, address
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.wire import Packer

from ..sliders import Slider
from ..visitor import Visitor
from .show import Show, stage_for

_PROJECTOR_ZOOM = 1.3


def payload_for(me: Visitor, lab: Lab) -> tuple[dict[str, Any], str]:
    """With why the lab could not be shown, if it could not."""
    me.serial = serial = me.serial + 1  # a slow answer that was overtaken must not change what the visitor has
    run = me.run(lab)
    query = address.write(run) | {"lang": [me.language]} | ({"projector": ["1"]} if me.projector else {})
    if query not in me.addresses:
        me.addresses.append(query)
    payload: dict[str, Any] = {"address": urlencode(query, doseq=True, safe=",;"), "heard": me.last_event}
    positions = {name: slider.position for name, slider in list(me.sliders.items())}
    payload["sliders"] = {"visitor": me.token, "round": me.round, "positions": positions}
    try:
        shown = show_for(me, run)
    except USER_ERRORS as error:
        return payload, say(error)
    state, cue = me.state(lab), _cue(me, shown)
    if serial == me.serial:
        if shown not in me.shows:
            me.shows.append(shown)
        if state.step_cue not in (None, cue):
            state.step = None
        state.step_cue = cue
    frame = shown.pack(Packer(shown.scene), shown.scene.nearest(state.step))
    payload |= shown.describe() | {"token": shown.token, "cue": cue, "frame": frame, "quiz": state.quiz and state.jumps}
    payload |= {"zoom": _PROJECTOR_ZOOM if me.projector else 1, "language": me.language}
    return payload, shown.refusal


def after_slide(me: Visitor, moves: Mapping[Slider, float], step: int | None) -> dict[str, Any]:
    for slider, value in moves.items():
        me.slide(slider, value)
    lab = slider.lab
    me.state(lab).step = step
    payload, refusal = payload_for(me, lab)
    alone = me.stage_alone and refusal == me.refusal and not any(slider.changes_the_controls for slider in moves)
    return payload | {"rerun": not alone}


def show_for(me: Visitor, run: Run) -> Show:
    """A rerun that changed nothing of the lab, such as opening the explanation, fits nothing again."""
    last: Show | None = me.shows[-1] if me.shows else None
    if last and (last.run.setup, last.run.upload, last.language) == (run.setup, run.upload, me.language):
        return last
    upload = me.upload_for(run.setup.lab)
    return stage_for(run, upload.name if upload else "")


def _cue(me: Visitor, shown: Show) -> str:
    """While this stays the same, the visitor's step still makes sense and the stage keeps it."""
    run, state = shown.run, me.state(shown.run.setup.lab)
    view = hash((state.jumps, state.placed_on, run.settings.get("mode")))  # the zoom holds while this part does
    return f"{view} {run.settings.get(shown.scene.sweeps)}"
