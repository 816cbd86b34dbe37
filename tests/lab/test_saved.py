import hashlib
import json
import re

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from byhand.data import Table
from byhand.data.datasets import datasets
from byhand.data.text import TEXT
from byhand.lab import DataChoice, Edit, saved
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.pages import TOPICS, every_lab, find, key_of
from tests.support import ROOT, check_frame

VERSION_1 = (ROOT / "tests" / "fixtures" / "version-1.json").read_bytes()


def loads(raw):
    return saved.loads(raw, lambda key: find(key)[1])


def shown(experiment):
    scene = Run(experiment.setup, experiment.table).scene
    assert experiment.step in (None, *scene.playlist)
    return check_frame(scene, scene.nearest(experiment.step))


def test_a_version_1_file_opens_whole():
    lesson = loads(VERSION_1)
    own, generated = lesson.experiments
    run = Run(own.setup, own.table)
    assert (lesson.title, own.notes, own.step, own.table_name) == (
        "Version 1",
        "Three points & <one> edit",
        9,
        "作业.csv",
    )
    assert run.problem.X.tolist() == [[3, 3], [4, 3], [1, 1]] and run.settings.C == 5 and run.settings.probe == (3, 3)
    assert next(line.result for line in shown(own).worked if line.ask) == pytest.approx(8**0.5)
    assert own.table.frame["seen"][0] == pd.Timestamp("2024-01-02")
    assert Run(generated.setup).problem.X.shape == (30, 2)


def test_generators_keep_giving_the_rows_that_links_and_saved_files_name():
    expected = json.loads((ROOT / "tests" / "fixtures" / "generators.json").read_text())
    for name, digest in expected.items():
        text = datasets()[name].table(12, 0.3, 7).frame.to_csv(float_format="%.8g", lineterminator="\n")
        assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest, name
    assert expected.keys() == {dataset.id for dataset in datasets().values() if dataset.generate}


def test_a_table_and_edits_survive_saving():
    frame = pd.DataFrame(
        {"a": [0.1 + 0.2, np.nan, np.inf, 4, 5], "b": [1e-300, 2, 3, 4, 6], "kind": ["NA", "1", None, "NA", "1"]}
    ).astype({"kind": TEXT})
    frame["when"] = pd.to_datetime(
        ["2024-01-02 03:04:05.678", None, "1800-01-01", "2024-01-02", "2024-01-03"], format="ISO8601"
    ).as_unit("us")
    choice = DataChoice("upload", drawn=("a", "b"), class_target="kind")
    setup = Setup(find("svm/margins")[1], {"C": 0.3}, choice, (Edit("add", at=(1.5, 2.5), target=1),))
    (back,) = loads(saved.dumps(saved.Lesson("", [saved.Experiment(setup, 2, Table(frame), "t")]), key_of)).experiments
    assert_frame_equal(back.table.frame, frame, check_exact=True)
    assert (
        back.setup.edits == setup.edits
        and shown(back).caption == shown(saved.Experiment(setup, 2, Table(frame))).caption
    )


def test_every_lab_can_be_saved():
    for key, lab in every_lab().items():
        setup = Setup.of(lab, lab.tries[-1])
        (back,) = loads(saved.dumps(saved.Lesson("", [saved.Experiment(setup)]), key_of)).experiments
        assert key_of(lab) == key and Run(back.setup).settings == Run(setup).settings
        assert np.array_equal(Run(back.setup).problem.X, Run(setup).problem.X, equal_nan=True), key


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version": 1', b'"version": 5', "newer By Hand"),
        (b'"format": "byhand"', b'"format": "other"', "not a saved"),
        (b'"tables"', b"", "cut short"),
        (b"svm/margins", b"svm/nothing", "does not exist"),
        (b'"table": 0', b'"table": 3', "does not exist"),
        (b'"C": "5"', b'"C": "-5"', "C=-5"),
        (b'"step": 9', b'"step": "x"', "experiments/0/step"),
        (b'"at": [4, 3]', b'"at": [4]', "edits"),
        (b"[3, 9, 1]", b"[3, 9]", "unequal length"),
        (b"[3, 9, 1]", b'[3, "x", 1]', "wrong type"),
    ],
)
def test_a_damaged_file_gets_its_cause(old, new, cause):
    assert old in VERSION_1
    with pytest.raises(USER_ERRORS, match=cause):
        loads(VERSION_1.replace(old, new, 1))


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.path)
def test_each_topic_has_a_lesson_in_both_languages(topic):
    lesson = loads((ROOT / "lessons" / f"{topic.path}.json").read_bytes())
    assert len(lesson.experiments) >= 3 and lesson.title.keys() == {"en", "zh"}
    for experiment in lesson.experiments:
        assert experiment.notes.keys() == {"en", "zh"} and shown(experiment)


def test_the_documented_example_opens():
    example = re.search(r"```json\n(.*?)```", (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    (experiment,) = loads(example.encode()).experiments
    assert Run(experiment.setup, experiment.table).problem.y.tolist() == [2.5, 3, 6, 1] and shown(experiment)


def test_a_released_file_with_a_pair_left_from_another_target_opens():
    settings = {"data": "penguins", "target": "island", "pair": ["Adelie", "Gentoo"], "C": "2"}
    page = {"lab": "svm/margins", "settings": settings}
    raw = json.dumps({"format": "byhand", "version": 1, "experiments": [page]}).encode()
    (opened,) = saved.loads(raw, lambda key: find(key)[1]).experiments
    assert Run(opened.setup).problem.classes == ("Biscoe", "Dream") and opened.setup.values["C"] == 2
