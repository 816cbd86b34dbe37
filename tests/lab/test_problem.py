import numpy as np
import pandas as pd
import pytest

from byhand.data import Table
from byhand.data.datasets import datasets
from byhand.lab import DataChoice, Edit, Needs
from byhand.lab.choice import settle
from byhand.lab.preparation import edited, prepare

PENGUINS = datasets()["penguins"].table(0, 0, 0)


def problem(table, needs, scale=False, **choice):
    return prepare(table, settle(DataChoice("upload", **choice), needs, table, None), needs, scale)


def test_the_first_choice_is_sensible():
    rng = np.random.default_rng(0)
    kind = rng.integers(2, size=200)
    frame = pd.DataFrame(
        {"row": np.arange(200), "UserId": rng.permutation(200), "one": 1.0, "noise": rng.normal(size=200)}
    )
    frame = frame.assign(a=rng.normal(kind), note=[f"text {i}" for i in range(200)], b=rng.normal(-kind), label=kind)
    found = problem(Table(frame), Needs(task="classification"))
    assert (found.target, found.features) == ("label", ("a", "b"))
    assert problem(Table(frame), Needs(task="classification", features=None, text="codes")).features == (
        "noise",
        "a",
        "b",
    )


def test_a_clustering_leaves_the_year_out():
    assert "year" not in problem(PENGUINS, Needs(task="none", features=None)).features
    assert "year" in problem(PENGUINS, Needs(task="regression", features=None)).features


def test_filling_and_scaling_use_training_rows_only():
    found = problem(PENGUINS, Needs(task="classification", features=None, holdout=True), scale=True)
    bills = PENGUINS.frame.bill_length_mm.iloc[found.rows]
    assert found.X[:, 0] == pytest.approx(bills.fillna(bills.median()))
    assert found.Z.mean(axis=0) == pytest.approx(0, abs=1e-9) and abs(found.Z_test.mean()) > 1e-3


def test_a_sample_keeps_the_classes_and_is_counted():
    frame = pd.DataFrame(
        {"a": np.arange(10_000.0) / 3, "b": np.arange(10_000) % 97, "label": ["rare"] + ["x", "x", "y"] * 3333}
    )
    found = problem(Table(frame), Needs(task="classification", max_rows=300))
    assert np.bincount(found.y).tolist() in ([1, 199, 100], [1, 200, 99]) and "300 of the 10000" in found.notes[0]


def test_edits_change_a_copy_and_leave_the_scaling():
    base = problem(PENGUINS, Needs(task="classification"), scale=True)
    before = base.X.copy()
    edits = [Edit("add", at=(1, 2), target=2), Edit("move", (344,), (3, 4)), Edit("remove", (0, 1))]
    after = edited(base, edits, 344)
    assert after.X[-1].tolist() == [3, 4] and after.y[-1] == 2 and after.rows[0] == 2
    assert after.scaler is base.scaler and np.array_equal(base.X, before)


def test_a_pair_or_one_against_the_rest():
    needs = Needs(task="classification", two_classes=True)
    pair, rest = problem(PENGUINS, needs, pair=("Gentoo", "Adelie")), problem(PENGUINS, needs, pair=("Gentoo",))
    assert (pair.classes, np.bincount(pair.y).tolist()) == (("Gentoo", "Adelie"), [123, 151])
    assert (rest.classes, np.bincount(rest.y).tolist()) == (("not Gentoo", "Gentoo"), [219, 123])


def test_principal_components_match_scikit_learn():
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import scale

    iris = datasets()["iris"].table(0, 0, 0)
    found = problem(iris, Needs(task="classification"), pca=True)
    assert pytest.approx(PCA(2).fit_transform(scale(iris.frame.iloc[:, :4]))) == found.X
