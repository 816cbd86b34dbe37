"""`byhand.work`."""

import re
import subprocess
import sys
from zipfile import ZipFile

import numpy as np
import orjson
import pandas as pd
import pytest

import byhand
from tests.desk import Desk
from tests.offline import parcels

POINTS = pd.DataFrame({"x": [1, 2, 4, 5], "y": [1, 1, 3, 4]}, index=list("ABCD"))
PLACED = {"n_clusters": 2, "init": "placed", "centers": "1,1;2,1"}
ANSWER = ("Cluster 1: {A, B}", "Cluster 2: {C, D}", r"\begin{bmatrix}4.5 \cr  3.5\end{bmatrix}")


def answer_of(work):
    return work.solution().partition("## Answer")[2]


def test_every_kind_of_data_and_of_value_gives_the_same_answer(tmp_path):
    POINTS.to_csv(path := tmp_path / "points.csv", index_label="point")
    as_values = PLACED | {"centers": np.array([[1, 1], [2, 1]]), "n_clusters": np.int64(2), "scale": False}
    works = [
        byhand.work("kmeans", "A(1,1) B(2,1) C(4,3) D(5,4)", **PLACED),
        byhand.work("kmeans", POINTS, **as_values),
        byhand.work("clustering/kmeans", path, **PLACED, scale="0", names="point", target=""),
        byhand.work("kmeans", str(path), **as_values, names="point", target="", columns=["x", "y"]),
    ]
    for work in works:
        assert [part for part in ANSWER if part not in answer_of(work)] == []


def test_a_dataset_and_its_rows_can_be_chosen():
    work = byhand.work("kmeans", "blobs", n=40, seed=3, lang="zh")
    givens = work.solution(rows=[7, "39-40"]).split("## ")[1]
    assert givens.startswith("已知") and re.findall(r"^\| (\d+) ", givens, re.MULTILINE) == ["7", "39", "40"]
    with pytest.raises(ValueError, match="41"):
        work.solution(rows=[41])


def test_each_file_is_saved(tmp_path):
    work = byhand.work("kmeans", POINTS, **PLACED, scale=False, step=1)
    for suffix in ("docx", "md", "tex", "html", "json"):
        assert work.save(tmp_path / f"answer.{suffix}").exists()
    assert b"<m:oMath>" in ZipFile(tmp_path / "answer.docx").read("word/document.xml")
    assert (tmp_path / "answer.md").read_text("utf-8").count("data:image/png") == work.solution().count("left out here")
    pictures = re.findall(r"\\steppicture\{(\d+)\}", (tmp_path / "answer.tex").read_text("utf-8"))
    assert pictures and {path.stem for path in (tmp_path / "answer-pictures").iterdir()} == set(pictures)
    assert orjson.loads(dict(parcels((tmp_path / "answer.html").read_bytes()))["scene-0"])["step"] == 1
    desk = Desk()
    desk.upload("answer.json", (tmp_path / "answer.json").read_bytes())
    assert desk.run.problem.X.tolist() == POINTS.to_numpy().tolist()
    assert desk.run.problem.row_name(3) == "D" and desk.address["centers"] == "1,1;2,1"
    assert desk.page["scene"]["step"] == 1
    with pytest.raises(ValueError, match=r"\.docx, \.md"):
        work.save(tmp_path / "answer.pdf")


@pytest.mark.parametrize(
    ("lab", "data", "settings", "message"),
    [
        ("kmean", None, {}, "no lab 'kmean'. Did you mean 'kmeans'"),
        ("svm", None, {}, "no lab 'svm'. Did you mean 'margins' or 'logistic'"),
        ("kmeans", None, {"k": 2}, "no setting 'k' in the lab 'kmeans'. Did you mean 'n_clusters'"),
        ("kmeans", "blob", {}, "no dataset 'blob'. Did you mean 'blobs'"),
        ("kmeans", None, {"clusters": 2}, "no setting 'clusters' in the lab 'kmeans'. Did you mean 'n_clusters'"),
        ("kmeans", "A(1,1) B(2,2)", {"init": "place"}, "no option 'place' for init. Did you mean 'placed'"),
        ("kmeans", None, {"n_clusters": 2.5}, "n_clusters=2.5: It must be a whole number"),
        ("kmeans", None, {"n_clusters": [2]}, r"n_clusters=\[2\] is not the kind of value"),
        ("kmeans", None, {"probe": (1, 2, 3)}, "probe='1,2,3': Numbers needed: 2"),
        ("kmeans", None, {"lang": "cn"}, "no language 'cn'. There are: en, zh"),
        ("kmeans", POINTS, {"drawn": ["x", "yy"]}, "no column 'yy'. Did you mean 'y'"),
        ("kmeans", [[1, 2]], {}, "not list"),
        ("margins", "sine", {}, "cannot use the dataset 'sine'. It takes: .*moons"),
        ("dual", None, {"mode": "sm"}, "Did you mean 'smo'"),
    ],
)
def test_a_wrong_argument_names_its_cause(lab, data, settings, message):
    with pytest.raises(ValueError, match=message):
        byhand.work(lab, data, **settings)


def test_a_missing_file_is_not_taken_for_typed_text():
    with pytest.raises(FileNotFoundError, match="my points"):
        byhand.work("kmeans", "my points.csv")


def test_only_what_is_needed_is_imported():
    program = """
import sys, byhand
assert "numpy" not in sys.modules
work = byhand.work("kmeans", n=8)
assert not {"streamlit", "matplotlib", "pypandoc"} & sys.modules.keys()
work.solution()
assert not {"streamlit", "matplotlib"} & sys.modules.keys()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_only_a_view_that_standardises_says_so():
    assert "## Standardising" in byhand.work("kmeans", n=8).solution()
    assert "## Standardising" not in byhand.work("hierarchical", mode="matrix").solution()
