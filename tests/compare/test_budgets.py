"""What each model is given of a large table."""

from byhand.compare.comparison import Comparison
from byhand.compare.study import Study
from byhand.i18n import say
from byhand.lab import DataChoice
from tests.large import large_table


def comparison(shape, **more):
    table = large_table(shape)
    columns = tuple(name for name in table.columns if name not in ("y", "label"))
    choice = DataChoice("upload", columns=columns, missing="fill", **more).with_target("classification", "label")
    return Comparison(Study.of(table, choice, 5))


def test_with_100_classes_boosting_is_cut_down_and_the_svm_is_left_out():
    compared = comparison("100 classes")
    boosting = compared.entrants["gbdt"]
    assert len(compared.study.y) == 20_000 and compared.entrants["bayes"].most_rows >= 20_000
    assert (boosting.most_rows, boosting.defaults["n_estimators"]) == (500, 15)
    assert "15 rounds" in say(boosting.remark)
    compared.work_out(compared.entrants["svm"])
    assert "the limit is 30 classes" in say(compared.refusals["svm"])


def test_a_column_of_1500_levels_is_left_out_by_name():
    study = comparison("1,500 levels").study
    assert "t0" not in study.frame and len(study.y) == 20_000
    assert [say(note) for note in study.notes] == ["Left out for having over 800 levels: t0."]
