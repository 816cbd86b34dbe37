"""Build every lab on every built-in dataset, on awkward tables, and with each control at both ends.

`python -m tests.sweep [topic or lab ...]` runs it all. Each case must give a sound scene, or else the refusal that
`tests.refusals` expects of it.
"""

import sys
import time
import warnings
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from byhand.data import Table
from byhand.data.datasets import datasets
from byhand.lab import Choice, DataChoice, Edit, LogScale, Number, Point, Position, Switch
from byhand.lab.run import USER_ERRORS, Run, Setup
from tests.refusals import Case, Tally
from tests.support import check_scene

SLOW_SECONDS = 3


def awkward_tables():
    rng = np.random.default_rng(0)

    def table(n=60, classes=2):
        label = np.arange(n) % classes
        a, b = rng.normal(label, 1), rng.normal(-label, 1)
        return pd.DataFrame({"a": a, "b": b, "label": [f"c{k}" for k in label], "y": a + rng.normal(0, 0.5, n)})

    def numbers(change):
        return base.assign(**{name: change(base[name]) for name in "aby"})

    base = table()
    markup = {"a": "<b>a</b> $x$ %{y} {0} " + "long " * 30, "b": "花瓣长度（厘米）", "y": "*y* [z](w) \\ ' \""}
    return {
        "two rows": table(2),
        "three rows": table(3),
        "one class": table(classes=1),
        "one row in a class": base.assign(label=["rare"] + ["usual"] * 59),
        "one row in a third class": base.assign(label=["rare", *base.label[1:]]),
        "50 classes": table(150, 50),
        "a constant column": base.assign(b=5.0),
        "all constant": base.assign(a=1.0, b=5.0),
        "a constant target": base.assign(y=3.0),
        "duplicate columns": base.assign(b=base.a),
        "duplicate rows": pd.concat([table(4)] * 15, ignore_index=True),
        "same point, other class": base.assign(a=np.arange(60) // 30 + 0.5, b=np.arange(60) // 20 + 0.5),
        "an all-missing column": base.assign(b=np.nan),
        "missing cells": base.mask(rng.random(base.shape) < 0.15),
        "infinities": numbers(lambda v: v.mask(rng.random(60) < 0.1, np.inf)),
        "only text": pd.DataFrame({name: rng.choice(list("pqr"), 60) for name in ("a", "b", "label")}),
        "one column": base[["y"]],
        "more columns than rows": table(8).join(pd.DataFrame(rng.normal(size=(8, 30))).add_prefix("w")),
        "tiny values": numbers(lambda v: v * 1e-12),
        "huge values": numbers(lambda v: v * 1e12),
        "a huge offset": numbers(lambda v: v + 1e12),
        "mixed units": base.assign(a=base.a * 1e-12, b=base.b * 1e12),
        "timestamps": base.assign(a=pd.date_range("2024-01-01", periods=60, freq="h")),
        "markup": base.assign(label=base.label.map({"c0": "<i>{x}</i>", "c1": "=是, $1"})).rename(columns=markup),
    }


def ends(control):
    match control:
        case LogScale():
            return [control.low, control.high, *control.also]
        case Number():
            return [control.parse(str(control.low)), control.parse(str(control.high))]
        case Choice():
            return list(control.options)
        case Switch():
            return [not control.default]
        case Point():
            return [(1e6,), (1e6, -1e6)]
        case Position():
            return [-1e6, 1e6]
    return [control.default]


def cases(lab):
    """(case, run) for each case of one lab."""
    for view in lab.views:
        for description, run in _cases_of(lab, view):
            yield Case(f"{lab.id}/{view.id}".rstrip("/"), description.strip()), run


def _cases_of(lab, view):
    mode = {"mode": view.id} if view.id else {}
    needs, example = view.needs, view.default_data
    for control in view.controls:
        when = {key: ok if isinstance(ok, tuple) else (ok,) for key, ok in control.when.items()}
        task = when.pop("task", (None,))[0]
        data = task and DataChoice("sine" if task == "regression" else "moons")
        for value in ends(control):
            values = mode | {key: ok[0] for key, ok in when.items()} | {control.name: value}
            yield f"{control.name} = {control.format(value)}", Run(Setup(lab, values, data))
    if needs is None:
        return
    for dataset in datasets().values():
        for task in needs.tasks_for(dataset):
            yield f"{dataset.id} {task}", Run(Setup(lab, mode, DataChoice(dataset.id, task=task)))
    yield "nothing held out", Run(Setup(lab, mode, replace(example, holdout=0.0)))
    added = (Edit("add", at=(2.0, 3.0), target=0), Edit("add", at=(7.0, 6.0), target=1))
    added += (Edit("add", at=(2.0,), target=0), Edit("add", at=(7.0,), target=1))
    if needs.tasks_for(datasets()["blank"]):
        yield "two points on the canvas", Run(Setup(lab, mode, DataChoice("blank"), added))
    for name, frame in awkward_tables().items():
        for task in ("classification", "regression") if needs.task == "either" else (None,):
            yield (
                f"{name} {task or ''}",
                Run(Setup(lab, mode, DataChoice("upload", task=task)), Table(frame)),
            )


def check(run):
    """Returns the refusal's template, if there is one. Raises on anything that a visitor should never meet."""
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        try:
            check_scene(run)
            compile(run.script(), "script", "exec")
        except USER_ERRORS as error:
            return error.template
    return None


def main(names):
    tally = Tally(names)
    for _topic, lab in tally.labs:
        for case, run in cases(lab):
            start = time.process_time()
            tally.note(case, partial(check, run))
            if (seconds := time.process_time() - start) > SLOW_SECONDS:
                print(f"slow {case}: {seconds:.1f} s", flush=True)
    return tally.finish()


if __name__ == "__main__":
    sys.exit(bool(main(sys.argv[1:])))
