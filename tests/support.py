"""What the tests of every lab share."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from byhand.data import Table
from byhand.lab import DataChoice
from byhand.lab.digits import Digits
from byhand.lab.layouts import ABREAST, BESIDE, MOST_PANELS, WIDE
from byhand.lab.notation import Plain
from byhand.lab.run import Run, Setup
from byhand.lab.wire import Packer, dumps, worked_wire
from tests.calculator import calculate

ROOT = Path(__file__).parent.parent


def build(lab, data=None, *, edits=(), **values):
    """A lab on its own example, a dataset id, a DataChoice, or a DataFrame taken as an upload."""
    for name in values:
        lab.control(name)
    if isinstance(data, pd.DataFrame):
        return Run(Setup(lab, values, DataChoice("upload"), edits), Table(data))
    return Run(Setup(lab, values, DataChoice(data) if isinstance(data, str) else data, edits))


def preset(lab, label):
    """The preset whose label starts so."""
    (found,) = (one for one in lab.tries if one.label.startswith(label))
    return Run(Setup.of(lab, found))


def opening(run):
    return run.scene.frame(run.scene.opening)


def leading(run):
    """The frame that a visitor sees first."""
    return run.scene.frame(run.scene.nearest(run.scene.lead))


def results(frame):
    """The frame's worked results by label."""
    return {line.label: line.result for line in frame.worked}


def told(frame):
    """The frame's sentence and its worked results, to ten digits."""
    results = (np.ravel(line.result).tolist() for line in frame.worked if line.result is not None)
    return frame.caption, " ".join(f"{number:.10g}" for result in results for number in result)


def script_result(run):
    """Run the lab's script and return its `result`."""
    source = run.script()
    if "byhand" not in source:
        namespace = {"print": lambda *args, **kwargs: None}
        exec(source, namespace)
        return namespace["result"]
    source += "\nimport pickle, sys; sys.stderr.buffer.write(b'RESULT' + pickle.dumps(result))"
    environment = os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-"], input=source.encode(), capture_output=True, cwd=ROOT / "docs", env=environment
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return pickle.loads(done.stderr.partition(b"RESULT")[2])


def check_worked(line, digits=None):
    """The digits on screen give the result on screen, to one unit in its last place."""
    digits = digits or Digits([line])
    wire = worked_wire(line, digits)
    assert line.names or not any("\\" in piece for piece in (wire["name"], *wire["formula"])), line.formula
    if line.result is None:
        return
    assert not np.isnan(line.result).any(), line.label
    shown, place = calculate(wire["result"]), digits.last_place(line)
    assert np.all(np.isclose(shown, line.settled, 0, place)), f"{line.label}: {line.result} is shown as {shown}"
    for form in filter(None, ["".join(wire["numbers"]), wire["exact"]]):
        got = calculate(form)
        assert np.all(np.isclose(got, shown, 0, place)), f"{Plain(digits).line(line)} = {got}, not {shown}"


def check_frame(scene, step, *, strict=False):
    """A frame is whole, has no NaN in its text, and its arithmetic holds. `strict` has Plotly validate it too."""
    frame = scene.frame(step)
    assert frame.panels
    assert scene.place_of(step)
    assert frame.caption and "—" not in frame.caption, frame.caption  # a dash is how NaN prints
    assert sum(line.ask for line in frame.worked) <= 1
    if frame.pick:
        assert frame.pick.right and set(frame.pick.right) <= set(range(len(frame.pick.options)))
    digits = Digits(frame.worked)
    for line in frame.worked:
        check_worked(line, digits)
    for wire in (panel.wire() for panel in frame.panels):
        if wire["kind"] == "plot":
            axes = wire["layout"].get("scene", wire["layout"])
            for name in {"xaxis", "yaxis", "zaxis"} & axes.keys():
                low, high = axes[name].get("range", (0, 1))
                assert np.isfinite([low, high]).all() and low != high, f"{wire['title']}: {name}"
            if strict and "scene" not in wire["layout"]:  # Plotly never sees a 3-D figure
                go.Figure(wire["traces"] + wire["clouds"], wire["layout"])
    dumps(Packer(scene).pack(step, frame))
    return frame


def check_scene(run, *, every_frame=False, strict=False):
    scene = run.scene
    steps = scene.playlist
    assert steps == sorted(set(steps)) and scene.opening in steps
    assert scene.lead is None or (scene.lead in scene.steps and not scene.sweep)
    for step in steps if every_frame else {*steps[:3], steps[len(steps) // 2], scene.opening, steps[-1]}:
        frame = check_frame(scene, step, strict=strict and step in (steps[0], scene.opening))
        assert scene.layout_of(frame) in (BESIDE, WIDE, ABREAST) and len(frame.panels) <= MOST_PANELS
