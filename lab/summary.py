"""A run's settings in words, for a pinned picture, a solution and an offline page."""

from typing import Any

from byhand.i18n import _, fmt, say

from . import address
from .controls import Choice, Control, Count, Number, Switch
from .run import Run


def settings_in_words(run: Run) -> dict[str, str]:
    """Each setting that applies, by its label."""
    words = {}
    if choice := run.choice:
        words[_("Data")] = _(run.dataset.title) if run.dataset else _("your table")
        words |= {
            _(c.label): fmt(v)
            for c in (address.SIZE, address.NOISE, address.SEED)
            if (v := getattr(choice, c.name)) is not None
        }
        words[_("Features")] = _("{names}", names=list(dict.fromkeys(run.problem.sources or run.problem.features)))
        words[_("Target")] = run.problem.target
        if run.needs and run.needs.two_classes and run.problem.classes:
            words[_("Classes")] = _("{names}", names=run.problem.classes)
        words[_("Rows held out")] = fmt(len(run.problem.y_test))
        words[_("Edits")] = fmt(len(run.setup.edits))
    return words | controls_in_words(run)


def remarks(run: Run) -> list[str]:
    """What was done to the table that changes the answer."""
    said = [*map(say, run.problem.notes)]
    if run.problem.scaled and any(control.name == "scale" for control in run.view.controls):
        said.append(_("Standardised."))
    for name, most in held_down(run).items():
        label = _(run.setup.lab.control(name).label)
        said.append(_("“{name}” is held to {k}, the limit for this table and these settings.", name=label, k=most))
    return said


def held_down(run: Run) -> dict[str, int]:
    """The counts that were set past what the budget has room for, each with the value in use."""
    wanted = run.setup.lab.settings(run.setup.values)
    names = (control.name for control in run.view.controls if isinstance(control, Count))
    return {name: run.settings[name] for name in names if run.settings[name] != wanted[name]}


def controls_in_words(run: Run) -> dict[str, str]:
    mode = [run.setup.lab.control("mode")] if run.view.id else []
    controls = (control for control in (*mode, *run.view.controls) if control.applies(run.settings))
    return {_(control.label): value_in_words(control, run.settings[control.name]) for control in controls}


def value_in_words(control: Control, value: Any) -> str:
    match control:
        case Choice():
            return _(control.options.get(str(value), str(value)))
        case Switch():
            return _("on") if value else _("off")
        case Number():
            return control.format(value).replace("inf", "∞")
    return control.format(value).replace(",", ", ").replace(";", "; ")
