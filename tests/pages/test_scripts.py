"""Each view's script, as a downloaded file in an empty folder, prints figures that its page shows."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest

from byhand.pages import every_lab
from byhand.stage.downloads import download
from tests import files
from tests.desk import Desk
from tests.running import run_file
from tests.support import opening

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?%?")
VIEWS = {f"{key}/{view.id}": (key, view.id) for key, lab in every_lab().items() for view in lab.views}


def printed(desk, folder, kinds=("script",)):
    for kind in kinds:
        name, content = download(desk.state, kind)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    (script,) = folder.glob("*.py")
    return run_file(script)[0]


def figures(frame):
    """The sentence's figures and the worked results, as they are written. A small count could be met by chance."""
    worked = (f"{number:.4g}" for line in frame.worked if line.result is not None for number in np.ravel(line.result))
    found = [*NUMBER.findall(frame.caption.replace("−", "-")), *worked]
    return [text for text in found if len(re.sub(r"e.*|\D", "", text).lstrip("0")) >= 2 + text.isdigit()] or found


def is_among(figure, output):
    """To one unit in its last place."""
    digits, _, exponent = figure.removesuffix("%").partition("e")
    unit = 0.01 if figure.endswith("%") else 1
    place = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
    numbers = np.array([float(text.removesuffix("%")) for text in NUMBER.findall(output)])
    return bool((np.abs(numbers / unit - float(figure.removesuffix("%"))) < place).any())


@pytest.mark.parametrize("name", VIEWS)
def test_a_downloaded_script_prints_figures_that_are_on_screen(name, tmp_path):
    key, mode = VIEWS[name]
    topic, lab = key.split("/")
    desk = Desk(f"/{topic}?lab={lab}" + (f"&mode={mode}" if mode else ""))
    output, scene = printed(desk, tmp_path), desk.run.scene
    if len(scene.steps) > 1 and not scene.sweep:
        first, output = output.split("\n", 1)
        assert first.strip().endswith(f"step {scene.opening}")
    # That picture has every shape at every step. The script has the visitor's data, which the last step speaks of.
    shown = figures(scene.frame(scene.steps[-1] if lab == "shapes" else scene.opening))
    assert any(is_among(figure, output) for figure in shown), (shown, output)


def test_a_script_of_a_large_table_runs_beside_its_data(tmp_path):
    desk = Desk("/regression?lab=fit")
    desk.upload("large.csv", files.measurements(*"abcd", rows=4000))
    desk.arrive("/regression?lab=diagnose&mode=residuals&data=upload&target=a")
    output = printed(desk, tmp_path, ("script", "script-data"))
    assert "np.load" in desk.download("script")
    assert any(is_among(figure, output) for figure in figures(opening(desk.run)))


def test_a_script_that_is_named_after_a_library_runs_in_a_fresh_python(tmp_path):
    expected = printed(Desk("/ensembles?lab=xgboost"), tmp_path)
    (script,) = tmp_path.glob("*.py")
    environment = os.environ | {"PYTHONUTF8": "1", "PYTHONPATH": ""}
    done = subprocess.run([sys.executable, script.name], capture_output=True, cwd=tmp_path, env=environment)
    assert done.stdout.decode() == expected, done.stderr.decode()
