"""Record a link and a saved page for every view, with the numbers that they show: `python -m tests.record_released`.

Run it at a release. Every later commit must open what it wrote.
"""

import json
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from data import Table
from lab import Choice, Count, DataChoice, Edit, LogScale, Number, Point, Switch, address, saved
from lab.run import USER_ERRORS, Run, Setup
from tests.support import ROOT
from ui.catalogue import TOPICS, key_of

FOLDER = ROOT / "tests" / "fixtures" / "released"


def own_table():
    rng = np.random.default_rng(15)
    kind = np.arange(48) % 2
    a, b, c = rng.normal([3 * kind, 5 - 2 * kind, 0 * kind], 1.2).round(2)
    frame = {"长度": a, "width (cm)": b, "c": c, "site": rng.choice(["north", "south", "east"], 48)}
    return Table(pd.DataFrame(frame | {"kind": np.array(["no", "yes"])[kind], "price": (2 * a - b + c).round(1)}))


def nudged(control, run):
    match control:
        case LogScale():
            return min(control.high, 3 * control.default or 0.3)  # between the slider's stops
        case Count():
            return int(min(control.high, control.default + control.step))
        case Number():
            return round(min(control.high, control.default + control.step), 6)
        case Choice():
            return list(control.options)[-1]
        case Switch():
            return not control.default
        case Point() if control.name == "probe":
            return tuple(np.nanquantile(run.problem.X, 0.7, axis=0).round(2).tolist())
    return control.default


def experiments(lab, table):
    for preset in lab.tries:
        yield saved.Experiment(Setup.of(lab, preset), preset.step)
    has_modes = any(control.name == "mode" for control in lab.controls)
    for mode in [{"mode": mode} for mode in lab.control("mode").options] if has_modes else [{}]:
        run = Run(Setup(lab, mode))
        yield saved.Experiment(run.setup)
        controls = [c for c in lab.controls if c.name != "mode" and c.applies(run.settings)]
        other = Run(Setup(lab, mode | {control.name: nudged(control, run) for control in controls}))
        yield saved.Experiment(other.setup, 2)
        if run.needs:
            own = Run(Setup(lab, mode, DataChoice("upload")), table)
            try:
                at = tuple(own.problem.X.mean(axis=0).round(1).tolist())
            except USER_ERRORS:
                continue
            edits = (Edit("remove", (int(own.problem.rows[0]),)), Edit("add", at=at, target=1)) * own.problem.editable
            yield saved.Experiment(replace(own.setup, edits=edits), 3, table, "mine.csv")


def main():
    table = own_table()
    for topic in TOPICS:
        pages, shown = [], []
        for experiment in (one for lab in topic.labs.values() for one in experiments(lab, table)):
            run = Run(experiment.setup, experiment.table)
            try:
                step = run.scene.nearest(experiment.step)
                frame = run.scene.frame(step)
            except USER_ERRORS:
                continue
            pages.append(replace(experiment, setup=replace(run.setup, choice=run.wish), step=step))
            query = urlencode(address.write(run) | {"lang": ["en"], "step": [step]}, doseq=True, safe=",;")
            results = [np.ravel(line.result).tolist() for line in frame.worked if line.result is not None]
            numbers = [f"{number:.10g}" for result in results for number in result]
            shown.append({"link": f"/{topic.path}?{query}", "caption": frame.caption, "numbers": " ".join(numbers)})
        document = json.loads(saved.dumps(saved.Lesson(topic.title, pages), key_of))
        text = json.dumps(document, ensure_ascii=False).replace('{"lab"', '\n{"lab"')
        (FOLDER / f"{topic.path}.json").write_text(text + "\n", encoding="utf-8")
        lines = "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in shown)
        (FOLDER / f"{topic.path}.shown.jsonl").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    main()
