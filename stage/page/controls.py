"""A view's controls and its lab's presets."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from byhand.homework.methods import is_case
from byhand.i18n import N_, _, say
from byhand.lab import Case, Control, FromData, Grid, Matrix, Point, Position, Problem
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.summary import held_down
from byhand.lab.typed import cells_of, unknown_levels
from byhand.pages import key_of

from .. import labs
from ..messages import Typed
from ..messages.lab import Enter, TryPreset
from ..messages.page import Tick
from ..show import Show
from ..state import State
from . import fields
from .fields import Field, Fields

_MOST_IN_A_CELL = 4
_MOST_PROJECTED = 4
_HELD = N_("“{name}” is held to {k}: more would take too long. Lower another slider or choose fewer columns.")
_MOST_CASE_FIELDS = 30
_MOST_LEVELS = 200  # in a menu


def in_effect(run: Run, show: Show | None) -> dict[str, Any]:
    """Controls whose value the scene settles: one that is overruled, and a swept one that was left to the lab."""
    if show is None:
        return {}
    scene, values = show.scene, dict(show.scene.in_effect)
    if scene.sweep and run.setup.lab.settings(run.setup.values)[scene.sweep.control] is None:
        values[scene.sweep.control] = scene.sweep.values[scene.opening]
    return values


def applicable(run: Run) -> list[Control]:
    task = "none"
    with suppress(*USER_ERRORS):
        task = (run.choice and run.choice.task) or task
    settings = run.setup.lab.settings({**run.setup.values, "task": task})
    return [control for control in run.view.controls if control.applies(settings)]


def control_fields(state: State, run: Run, show: Show | None) -> dict[str, Field]:
    lab, entries, place = run.setup.lab, state.of(run.setup.lab).entries, labs.place_of(state, run)
    held = held_down(run) if show else {}  # a link keeps what was asked for
    settled = in_effect(run, show) | held
    values = lab.settings(run.setup.values) | settled
    shown = {}
    for control in applicable(run):
        name, send = control.name, Enter(key_of(lab), control.name)
        entry = entries.get(name)
        text = entry.text if entry and entry.holds_at(place) and name not in settled else None
        if field := input_for(state, control, values[name], text, send, run):
            shown[name] = field | ({"doubt": _(_HELD, name=_(control.label), k=held[name])} if name in held else {})
    return shown


def input_for(
    state: State, control: Control, value: Any, text: str | None, send: Typed, run: Run | None, *, slider: bool = True
) -> Field | None:
    """`text` is the value as it was typed. Without usable data there is no list, and the page says why."""
    problem = None
    with suppress(*USER_ERRORS):
        problem = run.problem if run else None
    if isinstance(control, FromData):
        if not (run and problem):
            return None
        try:
            options = {option: option for option in control.options(problem)}
            field = fields.select(control.name, _(control.label), run.settings[control.name] or "", options, send)
        except USER_ERRORS:
            return None
    else:
        field = fields.for_control(control, value, send, text, slider=slider) | _misfit(control, value, problem)
    field = fields.as_typed(state, field | {"help": _(control.help)}, send)
    unknown = unknown_levels(problem, value) if problem and isinstance(control, Case) and "fault" not in field else {}
    if unknown:
        field["doubt"] = " ".join(map(say, unknown.values()))
    return _by_column(field, problem, unknown) if problem and is_case(control) else field


def _misfit(control: Control, value: Any, problem: Problem | None) -> Field:
    try:
        if problem:
            control.check(value, problem)
    except USER_ERRORS as error:
        return {"fault": say(error)}
    return {}


def _by_column(field: Field, problem: Problem, unknown: Collection[int]) -> Field:
    """A field for each column. Text with more cells than that stays in one box, so that none of it is hidden."""
    cells, count = cells_of(field["value"]), len(problem.features)
    if not 0 < count <= _MOST_CASE_FIELDS or len(cells) > count or problem.documents:
        return field
    cells += [""] * (count - len(cells))
    columns: list[Field] = [
        {"name": name, "value": cell, "levels": levels if levels and len(levels) <= _MOST_LEVELS else None}
        for name, cell, levels in zip(problem.features, cells, problem.levels, strict=True)
    ]
    for j in unknown:
        columns[j]["unknown"] = _("{text} (not in the table)", text=cells[j])
    return field | {"kind": "case", "columns": columns}


def panel(state: State, run: Run, show: Show | None, shown: dict[str, Field]) -> Fields:
    """A handle is dragged on the picture, so its box is folded away unless the steps run through it."""
    swept = show and show.scene.sweep and show.scene.sweep.control

    def is_main(control: Control) -> bool:
        is_handle = isinstance(control, Point) or (isinstance(control, Position) and not control.is_main)
        return control.name == swept or not (control.advanced or is_handle)

    controls = [control for control in run.view.controls if control.name in shown]
    main = [shown[control.name] for control in controls if is_main(control)]
    more = [shown[control.name] for control in controls if not is_main(control)]
    return [*main, fields.fold(state, "more controls", _("More controls"), lambda: more)] if more else main


def presets(state: State, run: Run) -> Field:
    lab, active = run.setup.lab, state.of(run.setup.lab).preset
    buttons = [
        fields.button(str(i), _(preset.label), TryPreset(key_of(lab), i), on=preset is active)
        for i, preset in enumerate(lab.tries)
    ]
    return fields.group("presets", "presets", [fields.note("title", _("Try this"), "title"), *buttons])


def in_cell(state: State, run: Run, shown: dict[str, Field], data: Fields) -> Fields:
    """A cell is narrow, so the main controls stand above the picture, and a fold has all else."""
    main = [control.name for control in _on_one_line(run, shown) if not control.advanced][:_MOST_IN_A_CELL]
    others = [field for name, field in shown.items() if name not in main]
    rest = [presets(state, run), fields.group("data", "section", data), fields.group("others", "section", others)]
    fold = fields.fold(state, "cell controls", _("Data, presets and more controls"), lambda: rest)
    return [*(shown[name] for name in main), fold]


def _on_one_line(run: Run, shown: dict[str, Field]) -> list[Control]:
    return [c for c in run.view.controls if c.name in shown and not isinstance(c, Point | Position | Matrix | Grid)]


def projected(state: State, run: Run, shown: dict[str, Field], besides: Fields) -> Fields:
    """The few controls that stay when the side goes, and a menu for the rest."""
    offered = _on_one_line(run, shown)
    kept = state.ticks.get(name := f"projected {run.setup.lab.id} {run.view.id}")
    first = tuple(control.name for control in offered if not control.advanced)[:2]
    names = {control.name: _(control.label) for control in offered}
    ticked = tuple(key for key in (first if kept is None else kept) if key in names)
    send = Tick(name, ticked, _MOST_PROJECTED)
    menu = [fields.checks("projected", _("Controls to keep"), ticked, names, send), presets(state, run), *besides]
    return [*(shown[key] for key in ticked), fields.fold(state, "projected", _("Pin controls"), lambda: menu)]
