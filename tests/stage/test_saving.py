"""Whatever is saved opens again, and a lesson holds no column that its pages do not use."""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from byhand.data import Table
from byhand.data.datasets import datasets
from byhand.data.reader import limits
from byhand.engine import InputError
from byhand.lab import DataChoice, Edit, saved, saved_tables
from byhand.lab.handout import handout
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.pages import TOPICS, find, key_of
from byhand.stage.downloads import download
from tests.desk import Desk
from tests.support import opening, told

PENGUINS = datasets()["penguins"].table(0, 0, 0).frame.iloc[::4].reset_index(drop=True)
PEOPLE = PENGUINS.assign(name=[f"Pupil {i}" for i in PENGUINS.index], student_id=PENGUINS.index + 987_000)
LIMIT = 60_000


def loads(raw):
    return saved.loads(raw, lambda key: find(key)[1])


def names_in(raw):
    return [[column["name"] for column in table["columns"]] for table in json.loads(raw)["tables"]]


@pytest.fixture
def small_limit(monkeypatch):
    for module in (limits, saved):
        monkeypatch.setattr(module, "MAX_BYTES", LIMIT)


def sparse_csv():
    """Under the limit as CSV, and over it as JSON, where an empty cell takes five bytes."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, 9, (1500, 3)), columns=["x", "z", "y"])
    frame["when"], frame["word"] = pd.Timestamp("2024-01-02"), "甲"
    frame.loc[3:, ["when", "word"]] = None
    return frame.assign(**{f"gap{j}": pd.Series([1.5, np.inf]) for j in range(9)}).to_csv(index=False)


def test_a_table_that_was_read_can_be_saved_and_opened(small_limit):
    desk = Desk("/regression")
    desk.upload("big.csv", sparse_csv())
    desk.arrive("/regression?lab=fit&data=upload&target=y&drawn=x")
    name, raw = download(desk.state, "json")
    assert name == "fit.byhand" and len(raw) < LIMIT
    assert json.loads(zipfile.ZipFile(io.BytesIO(raw)).read("byhand.json"))["version"] == 3
    other = Desk()
    other.upload(name, raw)
    assert other.told == desk.told
    assert_frame_equal(other.state.upload.table.frame, desk.state.upload.table.frame, check_dtype=False)


def lesson_of(count):
    desk, shown = Desk("/regression"), []
    for seed in range(count):
        desk.upload(f"{seed}.csv", pd.DataFrame(np.random.default_rng(seed).normal(size=(900, 2))).to_csv(index=False))
        desk.to_lab("add-page")
        shown.append(desk.told)
    return desk, shown


def test_a_lesson_of_several_tables_opens_or_is_refused_when_saved(small_limit):
    desk, shown = lesson_of(3)
    other = Desk()
    other.upload("lesson.byhand", raw := desk.download("lesson"))
    assert saved_tables.is_archive(raw)
    for index, expected in enumerate(shown):
        other.send("turn-to", index=index)
        assert other.told == expected
    with pytest.raises(InputError, match=r"would not open again\. The file is larger than the limit"):
        lesson_of(5)[0].download("lesson")


def test_a_page_that_the_format_cannot_hold_is_refused_when_saved():
    setup = Setup(find("svm/margins")[1], edits=(Edit("add", at=(1e200, 0), target=0),))
    with pytest.raises(InputError, match=r"would not open again.*edits/0/at/0"):
        saved.file_of(saved.Lesson("", [saved.Experiment(setup)]), key_of)


def test_a_damaged_or_swollen_archive_gets_its_cause(small_limit, monkeypatch):
    raw = lesson_of(2)[0].download("lesson")
    member = max(zipfile.ZipFile(io.BytesIO(raw)).infolist()[1:], key=lambda one: one.compress_size)
    middle = raw.index(member.filename.encode()) + len(member.filename) + member.compress_size // 2  # of its data
    for damaged in (raw[:middle], raw[:middle] + bytes(9) + raw[middle + 9 :], raw.replace(b"1/1.json", b"1/9.json")):
        with pytest.raises(InputError, match="damaged or cut short"):
            loads(damaged)
    with pytest.raises(InputError, match="wrong type"):
        loads(zipfile.ZipFile(io.BytesIO(raw)).read("byhand.json"))
    for name in ("MOST_CELLS", "MOST_MEMBER_BYTES", "MOST_UNPACKED_BYTES"):
        with monkeypatch.context() as patch, pytest.raises(InputError, match="Unpacked"):
            patch.setattr(saved_tables, name, 3000)
            loads(raw)


@pytest.mark.parametrize("kind", ["lesson", "lesson-to-keep"])
def test_a_lesson_leaves_out_names_and_ids_and_an_experiment_keeps_them(kind):
    length, depth, flipper = PENGUINS.select_dtypes("number").columns[:3]
    desk = Desk()
    desk.upload("class.csv", PEOPLE.to_csv(index=False))
    desk.arrive(f"/svm?lab=margins&data=upload&target=sex&drawn={length}&drawn={depth}")
    desk.to_lab("pin", on=True)
    desk.to_lab("add-page")
    desk.arrive(f"/regression?lab=features&data=upload&target={flipper}&drawn={depth}")
    desk.to_lab("add-page")
    assert names_in(desk.download("json")) == [list(PEOPLE)]
    raw = desk.download(kind)
    assert names_in(raw) == [[name for name in PEOPLE if name in (length, depth, flipper, "sex")]]
    assert b"Pupil" not in raw and b"student_id" not in raw


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.path)
def test_every_view_shows_the_same_from_its_own_columns(topic):
    table, plain = Table(PEOPLE), DataChoice("upload")
    one_alone = replace(plain, drawn=(PENGUINS.select_dtypes("number").columns[1], ""))
    paired = replace(plain, class_target="island", pair=("Dream",))
    compared = 0
    for lab in topic.labs.values():
        for view in (view for view in lab.views if view.needs):
            for choice in (plain, replace(plain, pca=True), one_alone, paired):
                edits = (Edit("remove", (3, 4)),) if view.needs.editable else ()
                setup = Setup(lab, {"mode": view.id} if view.id else {}, choice, edits)
                before = Run(setup, table)
                raw = saved.file_of(handout(saved.Lesson("", [saved.Experiment(setup, None, table)])), key_of)
                try:
                    expected = told(opening(before))
                except USER_ERRORS:
                    continue
                (page,) = loads(raw).experiments
                after = Run(page.setup, page.table)
                assert told(opening(after)) == expected, (lab.id, view.id, choice)
                assert np.array_equal(after.problem.rows, before.problem.rows) and after.setup.edits == edits
                if not before.choice.pca:
                    used = {*(before.problem.sources or before.problem.features), before.problem.target}
                    assert set(page.table.frame) == used - {""}, (lab.id, view.id, choice)
                compared += 1
    assert compared >= 12
