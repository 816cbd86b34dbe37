"""What a lab takes of a large table, and what it says of that."""

import sys
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand.data import Table
from byhand.engine.ensembles.resampling import fit_each
from byhand.engine.errors import InputError
from byhand.lab import DataChoice, saved, script, summary
from byhand.lab.budget import MOST_CHARACTERS, Budget
from byhand.lab.run import Run, Setup
from byhand.pages import find
from tests import large, large_sweep
from tests.desk import Desk
from tests.support import build, check_scene


def lab(key):
    return find(key)[1]


AT_THE_TOP = "/ensembles?lab=bias-variance&resamples=60&size=200&n_estimators=50"


def numbers(rows, columns, classes=2):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, columns))).add_prefix("x")
    return frame.assign(label=[f"c{i % classes}" for i in range(rows)])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.integers(2, 10**6), st.lists(st.integers(1, 40), min_size=1, max_size=300), st.integers(0, 100))
def test_a_share_is_within_the_budget_and_all_that_is_left_out_is_told(rows, levels, classes):
    budget, widths = Budget(rows=3000, width=200, cells=400_000), {f"c{j}": k for j, k in enumerate([1, *levels])}
    share = budget.share(rows, widths, classes)
    width = sum(widths[name] for name in share.columns)
    assert 0 < width <= budget.width and share.rows <= budget.rows
    assert min(rows, share.rows) * width * max(classes - 1, 1) <= budget.cells
    assert share.rows >= 5 * classes
    assert bool(share.notes) == (share.columns != list(widths))


def test_a_wide_table_keeps_its_first_columns_and_says_so():
    frame = numbers(60, 300)
    run = build(lab("trees/grow"), frame, mode="columns")
    assert run.problem.features == tuple(frame.columns[:200])
    assert "Only the first 200 of the 300 columns are used." in " ".join(summary.remarks(run))
    assert np.array_equal(run.problem.X, frame.iloc[:, :200])


def test_a_column_beyond_those_can_be_chosen():
    choice = DataChoice("upload", columns=("x299", "x3"))
    run = Run(Setup(lab("trees/grow"), {"mode": "columns"}, choice), Table(numbers(60, 300)))
    assert run.problem.features == ("x299", "x3") and not run.problem.notes


def test_more_classes_leave_room_for_fewer_rows_and_every_class_keeps_some():
    few, many = (build(lab("trees/grow"), numbers(3000, 8, k), mode="columns").problem for k in (2, 100))
    assert (len(few.y), len(many.y)) == (3000, 505)
    assert np.bincount(many.y).min() == 5


def test_a_column_of_too_many_levels_is_named():
    frame = numbers(600, 2).assign(town=[f"t{i % 300}" for i in range(600)])

    def run(*columns):
        choice = DataChoice("upload", number_target="x0", columns=columns)
        return Run(Setup(lab("regression/diagnose"), {}, choice), Table(frame))

    assert "Left out for having over 200 levels: town." in summary.remarks(run("town", "x1"))
    assert run("town", "x1").problem.features == ("x1",)
    with pytest.raises(InputError, match="“town” has 299 levels, and the limit here is 200"):
        run("town").problem  # noqa: B018


def test_rounds_are_held_to_the_budget_in_the_picture_and_the_script_but_not_in_the_link():
    desk = Desk("/ensembles?lab=gbdt&mode=table&n_estimators=200&max_depth=6")
    desk.upload("many.csv", numbers(500, 8, 100).to_csv(index=False))
    run = desk.run
    assert run.is_on_upload and run.settings.n_estimators == 20_000_000 // (500 * 8 * 100 * 6)
    assert "“Rounds” is held to 8" in desk.text
    assert "n_estimators=8," in run.script() and desk.address["n_estimators"] == "200"


def test_long_texts_are_cut_and_stay_out_of_the_script(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{k}" for k in rng.integers(50, size=4000)) for _ in range(40)]
    run = build(lab("bayes-knn/text"), pd.DataFrame({"text": texts, "label": ["ham", "spam"] * 20}))
    assert max(map(len, run.problem.documents)) == MOST_CHARACTERS
    assert f"Texts cut to their first {MOST_CHARACTERS} characters: 40." in summary.remarks(run)
    assert len(run.script()) < 5000
    monkeypatch.chdir(tmp_path)
    (tmp_path / script.DATA_FILE).write_bytes(script.data_file(run.problem))
    exec(run.script(), found := {"print": lambda *_: None})
    assert tuple(found["X"]) == run.problem.documents and np.isfinite(found["result"]).all()
    check_scene(run)


def test_the_limit_on_classes_is_named():
    with pytest.raises(InputError, match="“label” has 101 different values, and the limit is 100"):
        build(lab("trees/grow"), numbers(505, 2, 101)).problem  # noqa: B018


def test_the_limit_on_a_lessons_pages_is_named():
    def lesson(pages):
        return b'{"format": "byhand", "version": 1, "experiments": [%s]}' % b",".join([b'{"lab": "losses/rl"}'] * pages)

    assert len(saved.loads(lesson(200), lab).experiments) == 200
    with pytest.raises(InputError, match="at most 200 pages"):
        saved.loads(lesson(201), lab)


@pytest.mark.skipif(sys.platform != "linux", reason="memory is read from /proc")
@pytest.mark.parametrize(
    "link",
    [
        "/clustering?lab=choose-k&max_clusters=12",
        AT_THE_TOP,
        "/trees?lab=split",
    ],
)
def test_a_table_of_2000_columns_opens_within_the_cap_on_memory(link):
    work = partial(large_sweep.opened, large.large_table("100 x 2,000"), f"{link}&data=upload")
    cost = large.measured(work, seconds=60)
    assert cost.value.refusal is None and cost.megabytes < large.MOST_MEGABYTES


def test_from_here_reaches_the_later_columns():
    desk = Desk("/trees?lab=grow&mode=columns")
    desk.upload("wide.csv", numbers(60, 300).to_csv(index=False))
    desk.to_lab("tick-feature", option="x250", on="from")
    assert desk.run.problem.features == tuple(f"x{j}" for j in range(250, 300))


def test_a_label_with_too_many_classes_is_named_where_another_target_is_guessed():
    desk = Desk("/regression?lab=fit")
    desk.upload("many.csv", numbers(505, 3, 101).to_csv(index=False))
    assert "“label” has 101 different values, past the limit of 100" in desk.text


def test_long_texts_are_no_categories():
    frame = numbers(40, 1).assign(essay=[f"{i} " + "word " * 2000 for i in range(40)])

    def run(*columns):
        choice = DataChoice("upload", class_target="label", columns=columns)
        return Run(Setup(lab("trees/split"), {}, choice), Table(frame))

    assert summary.remarks(run("essay", "x0")) == ["Left out for holding long texts: essay."]
    with pytest.raises(InputError, match="“essay” pass the limit of 300000 characters"):
        run("essay").problem  # noqa: B018


def test_a_slider_that_is_held_down_shows_the_value_in_use_and_remembers_the_wish():
    desk = Desk(AT_THE_TOP.replace("=50", "=1"))
    desk.upload("wide.csv", numbers(60, 25).to_csv(index=False))
    desk.enter("n_estimators", "50")
    used = desk.page["scene"]["steps"][-1]
    assert used < 60 and desk.field("resamples")["value"] == str(used) and f"is held to {used}" in desk.text
    assert desk.field("resamples")["doubt"].startswith(f"“Training sets” is held to {used}")
    desk.enter("n_estimators", "1")
    assert desk.field("resamples")["value"] == "60" and "doubt" not in desk.field("resamples")


@pytest.mark.parametrize("data", ["sine-readings", "diabetes", "cars"])
def test_a_released_link_to_a_built_in_table_is_never_held_down(data):
    values = {"resamples": 60, "size": 200, "n_estimators": 50}
    run = Run(Setup(lab("ensembles/bias-variance"), values, DataChoice(data)))
    assert run.settings.resamples == 60 and not run.problem.is_narrowed


def test_resampled_trees_take_little_memory():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 100, 6))
    tracemalloc.start()
    fit_each("bagging", X, X[..., 0], X[0], n_estimators=20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
