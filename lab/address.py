"""A lab's setup as the query of a link, and back. Values are ids and column names, never translated labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qs, urlencode

from byhand.data import Table
from byhand.data.datasets import datasets
from byhand.engine.errors import InputError
from byhand.i18n import N_, _, say

from .choice import UPLOAD, USUAL_HOLDOUT, DataChoice
from .controls import Choice, Control, Count, Number, Switch
from .declaration import Lab
from .needs import Needs
from .run import USER_ERRORS, Run, Setup

Query = Mapping[str, Sequence[str]]

SIZE = Count("n", N_("Rows"), None, 2, 100_000)
NOISE = Number("noise", N_("Noise"), None, 0, 2, 0.05)
SEED = Count("seed", N_("Seed"), 0, 0, 999_999)
HOLDOUT = Number("holdout", N_("Held-out share"), None, 0, 0.9, 0.05)
PCA = Switch("pca", N_("Draw principal components"), False)
TASK = Choice("task", N_("Take the target as"), None, {"classification": N_("classes"), "regression": N_("a number")})
MISSING = Choice("missing", N_("Missing cells"), None, {"drop": N_("drop the row"), "fill": N_("fill them in")})
_STEP = Count("step", "", None, 0, 10**12)
_DATA_CONTROLS = (SIZE, NOISE, SEED, HOLDOUT, PCA, TASK, MISSING)
NAME_LISTS = ("columns", "drawn", "pair")
NAMING = ("target", "names", *NAME_LISTS)  # the keys that name columns or classes


@dataclass(frozen=True)
class Keys:
    """What a query says, before it meets any data."""

    values: dict[str, Any]  # of the lab's controls
    of_data: dict[str, Any]  # by key
    step: int | None
    faults: dict[str, InputError]  # for each key that its control refused

    def applied_to(self, choice: DataChoice) -> DataChoice:
        wishes = dict(self.of_data)
        if "target" in wishes:
            wishes["class_target"] = wishes["number_target"] = wishes.pop("target")
        return replace(choice, **wishes)


@dataclass(frozen=True)
class Reading:
    setup: Setup
    step: int | None
    complaints: list[str]  # one for each value that fell back to its default
    pinned: "Reading | None" = None  # the picture that stands beside this one


def encoded(query: Query) -> str:
    return urlencode(query, doseq=True, safe=",;")


def decoded(text: str) -> dict[str, list[str]]:
    return parse_qs(text, keep_blank_values=True)


def write(run: Run) -> dict[str, list[str]]:
    """Every value, defaults too, so that a later change of default leaves the link's picture alone."""
    lab = run.setup.lab
    query = {"lab": [lab.id]}
    try:
        choice = run.choice
    except USER_ERRORS:
        choice = run.wish
    if choice and run.needs:
        query["data"] = [choice.data]
        unused = {"holdout": not run.needs.holdout, "task": run.needs.task != "either", "pca": not choice.drawn}
        for control in _DATA_CONTROLS:
            if (value := getattr(choice, control.name)) is not None and not unused.get(control.name):
                query[control.name] = [control.format(value)]
        if choice.target or choice.class_target == "":
            query["target"] = [choice.target or ""]
        if choice.names:
            query["names"] = [choice.names]
        query |= {name: list(names) for name in NAME_LISTS if (names := getattr(choice, name))}
        if choice.task and choice.drawn and len(choice.drawn) < (run.needs.span(choice.task) or (0, 0))[1]:
            query["drawn"].append("")
        if choice.drawn and not choice.pca and not (run.wish and run.wish.columns):
            query.pop("columns", None)  # they do not decide the picture
        if choice.pair and _ignored_names(run, {"pair": choice.pair}):
            del query["pair"]  # it was chosen for another target
    settings = lab.settings(run.setup.values)
    return query | {control.name: [control.format(settings[control.name])] for control in lab.controls}


def controls_of(lab: Lab) -> dict[str, Control]:
    """For every key but those of `NAMING`."""
    return {control.name: control for control in (*lab.controls, _STEP, *_DATA_CONTROLS)}


def keys_of(lab: Lab, query: Query) -> Keys:
    faults: dict[str, InputError] = {}

    def parsed(controls: Sequence[Control]) -> dict[str, Any]:
        values = {}
        for control in (control for control in controls if control.name in query):
            try:
                values[control.name] = control.parse(query[control.name][-1])
            except InputError as error:
                faults[control.name] = error
        return values

    values = parsed(lab.controls)
    step = parsed([_STEP]).get("step")
    names = {key: tuple(query[key]) if key in NAME_LISTS else query[key][-1] for key in NAMING if key in query}
    return Keys(values, parsed(_DATA_CONTROLS) | names, step, faults)


def read(lab: Lab, query: Query, upload: Table | None, memory: dict[Any, Any] | None = None) -> Reading:
    """The setup may name an upload where there is none, since links do not carry tables. `memory` is a `Run`'s."""
    memory = {} if memory is None else memory
    found = _read_one(lab, query, upload, memory)
    if "pin" not in query:
        return found
    pinned = _read_one(lab, decoded(query["pin"][-1]), upload, memory)
    return replace(found, complaints=found.complaints + pinned.complaints, pinned=pinned)


def _read_one(lab: Lab, query: Query, upload: Table | None, memory: dict[Any, Any]) -> Reading:
    keys = keys_of(lab, query)
    values, step = keys.values, keys.step
    complaints = _complaints(keys, query, (*lab.controls, _STEP))
    needs, example = lab.needs_for(values), lab.view(values).default_data
    if needs is None or example is None or not query.keys() & {"data", "target", *_data_keys()}:
        return Reading(Setup(lab, values), step, complaints)
    data = query.get("data", [example.data])[-1]
    if data != UPLOAD and not (data in datasets() and needs.tasks_for(datasets()[data])):
        complaints.append(_("This lab has no data called “{name}”, so it shows its own example.", name=data[:40]))
        return Reading(Setup(lab, values), step, complaints)
    choice = example if data == example.data else _unstated(data, needs)
    complaints += _complaints(keys, query, _DATA_CONTROLS)
    setup = Setup(lab, values, keys.applied_to(choice))
    return Reading(setup, step, complaints + _ignored_names(Run(setup, upload, memory), query))


def _unstated(data: str, needs: Needs) -> DataChoice:
    """What a link means by leaving a key out. That is fixed, while a visitor's first choices follow their table."""
    if data != UPLOAD:
        return DataChoice(data)
    return DataChoice(data, holdout=USUAL_HOLDOUT if needs.holdout else None, pair=() if needs.or_all_classes else None)


def _data_keys() -> list[str]:
    return [*NAME_LISTS, *(control.name for control in _DATA_CONTROLS)]


def _complaints(keys: Keys, query: Query, controls: Sequence[Control]) -> list[str]:
    template = N_("The link's {name}={text} was not used, so the default applies. {reason}")
    refused = [control.name for control in controls if control.name in keys.faults]
    return [_(template, name=name, text=query[name][-1][:40], reason=say(keys.faults[name])) for name in refused]


def _ignored_names(run: Run, query: Query) -> list[str]:
    """Complaints about columns and classes that the link names and the lab cannot use."""
    try:
        choice, problem = run.choice, run.problem
    except USER_ERRORS:
        return []  # the page gives that cause itself
    assert choice
    used = {"target": (choice.target,), "columns": choice.columns, "drawn": choice.drawn, "pair": problem.classes}
    return [
        _("The link's {name}={text} does not fit this data, so the default applies.", name=key, text=name[:40])
        for key, names in used.items()
        for name in query.get(key, ())
        if name and name not in (names or ())
    ]
