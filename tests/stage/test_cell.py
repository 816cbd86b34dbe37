"""A lab in a notebook, without the browser: its messages, Python's side of it, and the cell that Share gives."""

import gzip
import json
import re
import subprocess
import sys

import pandas as pd
import pytest

import byhand
from byhand.data.datasets import datasets
from byhand.lab.run import Run, Setup
from byhand.pages import every_lab, key_of
from byhand.stage import labs, messages
from byhand.stage.messages.lab import EditPoints, TryPreset
from byhand.stage.messages.page import Fold, OpenLab
from byhand.stage.page import page_of
from byhand.stage.visit import Visit

IRIS = datasets()["iris"].table(0, 0, 0).frame


class Browser:
    """Stands where the widget's JavaScript does."""

    def __init__(self, work):
        self.bundle = work._repr_mimebundle_()[0]
        self.cell, self.heard, self.count = work._cell, [], 0
        self.cell.send = lambda content, buffers=(): self.heard.append((content, buffers))

    def ask(self, action, body):
        self.cell._answer(self.cell, {"id": "1", "action": action, "body": body}, [])
        return self.heard.pop()

    def say(self, *said):
        letters = list(enumerate(said, self.count + 1))
        self.count += len(said)
        return json.loads(self.ask("say", letters)[1][0])


def test_a_change_in_one_cell_is_read_from_python_and_leaves_the_other_alone():
    one, other = (byhand.work("grow", IRIS, target="species") for _ in range(2))
    before = dict(other.settings)
    Browser(one).say({"type": "enter", "lab": "trees/grow", "name": "max_depth", "text": "1"})
    assert one.settings == before | {"max_depth": 1, "step": one.step} and one.model.get_depth() == 1
    assert other.settings == before and other.model.get_depth() == 3
    assert len(one.questions) < len(other.questions)


def test_python_sets_what_it_names_and_a_refusal_changes_nothing():
    work = byhand.work("grow", IRIS, target="species", criterion="entropy")
    browser, before = Browser(work), dict(work.settings)
    work.set(max_depth=2, step=1)
    work.settings["min_samples_leaf"] = 4
    assert browser.heard == [({"changed": True}, ())] * 2
    changed = before | {"max_depth": 2, "min_samples_leaf": 4, "step": 1}
    assert work.settings == changed and browser.say()["scene"]["step"] == 1
    for wrong, cause in [({"max_dept": 2}, "'max_depth'"), ({"max_depth": 5, "target": "specie"}, "'species'")]:
        with pytest.raises(ValueError, match=f"Did you mean {cause}"):
            work.set(**wrong)
    assert work.settings == changed
    work.set(mode="columns", max_depth=None)
    assert (work.settings["max_depth"], work.settings["criterion"], len(work.X.columns)) == (3, "entropy", 4)
    work.set(columns=list(IRIS.columns[:2]))
    assert list(work.X.columns) == list(IRIS.columns[:2])


def test_a_cell_offers_no_way_to_another_page():
    for lab in ("grow", "kmeans", "codes"):
        page = Browser(byhand.work(lab)).say({"type": "fold", "name": f"solution {lab}", "open": lab == "kmeans"})
        offered = json.dumps(page["regions"])
        assert not re.search(r'"type": "(go|open-lab|open-method|project|forget)"|"kind": "(anchor|upload)"', offered)


def test_frames_come_in_batches_and_an_abandoned_stream_is_let_go(monkeypatch):
    monkeypatch.setattr("byhand.notebook._FRAMES_FOR", -1)
    browser = Browser(byhand.work("kmeans"))
    scene = browser.say()["scene"]
    answer, batches = browser.ask("frames", ["s", scene["token"], scene["steps"]])
    while answer["more"]:
        answer, more = browser.ask("frames", ["s", scene["token"], None])
        batches += more
    assert [json.loads(line)["step"] for line in b"".join(batches).splitlines()] == scene["steps"]
    browser.ask("frames", ["t", scene["token"], scene["steps"]])
    browser.ask("frames", ["t", "", None])
    assert not browser.cell._streams and browser.ask("frames", ["u", "stale", [0]])[0]["gone"]
    assert "nothing to download" in browser.ask("download", "no such file")[0]["refusal"]


def test_what_a_notebook_saves_has_the_picture_and_the_working_and_no_plotly():
    table = pd.DataFrame({"<b>x</b>": [1, 2, 3, 4], "$y$": [2.0, 4.5, 5.5, 8.0]})
    browser = Browser(byhand.work("fit", table))
    markdown, state = browser.bundle["text/markdown"], browser.cell.get_state()
    assert "data:image/png" in markdown and "$$" in markdown and not re.search(r"(?<!\\)<b>", markdown)
    assert "<img" in state["still"] and "<math>" in state["still"] and "<b>" not in state["still"]
    assert len(json.dumps([browser.bundle, state])) < 400_000
    answer, files = browser.ask("files", None)
    assert b"plotly.js" in gzip.decompress(files[answer["names"].index("plotly.min.js")])


def test_importing_is_light_and_a_cell_needs_no_streamlit():
    script = """import sys, byhand
assert "numpy" not in sys.modules
byhand.work("grow")._repr_mimebundle_()
assert not {"streamlit", "starlette", "sklearn"} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", script], check=True)


def reproduced(visit):
    visit.handle(Fold("cell", True))
    cell, made = page_of(visit.state)["cell"], {}
    exec(cell["source"], made)
    assert not made.keys() & {"df", "work", "table", "data"}  # which the notebook may be using
    return made[cell["source"].split()[-1]], cell


def assert_same_picture(work, visit):
    run = labs.run_of(visit.state, labs.open_lab(visit.state))
    here, there = run.scene.frame(run.scene.nearest(labs.step_of(visit.state, run))), work._run.scene.frame(work.step)
    assert there.caption == here.caption
    assert [repr(line.result) for line in there.worked] == [repr(line.result) for line in here.worked]


@pytest.mark.parametrize("lab", every_lab().values(), ids=key_of)
def test_shares_cell_reproduces_a_preset(lab):
    visit = Visit()
    visit.handle(OpenLab(key_of(lab)))
    edited = (i for i, preset in enumerate(lab.tries) if Run(Setup.of(lab, preset)).setup.edits)
    visit.handle(TryPreset(key_of(lab), next(edited, len(lab.tries) - 1)))
    assert_same_picture(reproduced(visit)[0], visit)


@pytest.mark.parametrize(("rows", "encoding"), [(400, "utf-8"), (12, "gbk"), (400, "gbk")])
def test_shares_cell_reproduces_an_edited_upload(rows, encoding, tmp_path, monkeypatch):
    from byhand.stage.downloads import download

    monkeypatch.chdir(tmp_path)
    raw = ('身高,it\'s "w",类别\n' + "".join(f"{i},{i * i % 17},{'是否'[i % 3 > 0]}\n" for i in range(rows))).encode(
        encoding
    )
    visit = Visit()
    for message in (OpenLab("svm/margins"), messages.from_file("", "my 'file'.csv", raw)):
        visit.handle(message)
    visit.handle(EditPoints("svm/margins", "add", (), (3.0, 40.0), 0))
    (tmp_path / "my 'file'.csv").write_bytes(raw)
    (tmp_path / "margins.json").write_bytes(download(visit.state, "json")[1])
    work, cell = reproduced(visit)
    assert_same_picture(work, visit)
    assert len(work.table) == rows + 1
    assert ("file" if encoding == "utf-8" else "contains" if rows == 12 else "margins.json") in cell["remark"]
