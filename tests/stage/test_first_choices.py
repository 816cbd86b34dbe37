"""What a visitor's own table opens with, and what links and saved pages keep."""

import json

import pytest

from byhand.stage.page import target
from tests import files, made_up
from tests.desk import Desk, flattened

TEN_POINTS = "x,y\n1,1\n2,1\n1,2\n2,2\n3,1\n8,3\n9,3\n8,4\n9,4\n7,4"
LABELLED = "a,b,kind\n" + "".join(f"{k},{k * k % 7},{'pq'[k > 4]}\n" for k in range(10))
PASSENGERS = made_up.passengers().to_csv(index=False)


def uploaded(link, content):
    desk = Desk(link)
    desk.upload("mine.csv", content)
    return desk


def pasted(link, text):
    desk = Desk(link)
    desk.send("pick", name="pasted", text=text)
    desk.send("open-pasted")
    return desk


def asked(desk):
    return {field["label"]: field for field in flattened(target.guess(desk.state)) if "label" in field}


def test_the_guess_is_named_until_it_is_confirmed():
    desk = uploaded("/trees?lab=split", PASSENGERS)
    assert "Is “Survived” the target? It is taken as classes." in desk.text
    before = desk.told
    desk.press("Yes, keep it")
    assert "the target?" not in desk.text and desk.told == before
    desk.arrive("/data")
    assert not asked(desk)


def test_one_click_changes_the_target_on_any_page():
    desk = uploaded("/", PASSENGERS)
    desk.say(asked(desk)["Use “Fare”"]["send"])
    assert not asked(desk)
    desk.send("open-lab", lab="bayes-knn/knn")
    assert (desk.run.problem.target, desk.run.problem.task) == ("Fare", "regression")


def test_a_lab_names_its_own_target_and_a_built_in_table_asks_nothing():
    desk = uploaded("/regression?lab=fit", PASSENGERS)
    assert "Is “Fare” the target? It is taken as a number." in desk.text
    desk.enter("guessed target", "Age")
    assert desk.run.problem.target == "Age" and not asked(desk)
    desk.upload("other.csv", files.A)
    assert asked(desk)
    desk.to_lab("try-preset", index=0)
    assert not asked(desk)


def test_ten_pasted_points_are_clustered_as_typed():
    desk = pasted("/clustering?lab=kmeans", TEN_POINTS)
    problem = desk.run.problem
    assert problem.features == ("x", "y") and problem.Z.tolist()[5] == [8, 3] and len(problem.Z) == 10
    assert desk.field("scale")["value"] == desk.address["scale"] == "0" and not asked(desk)
    desk.enter("scale", "1")
    assert desk.run.problem.scaled


def test_a_file_is_still_standardised_and_so_is_the_example_after_a_paste():
    assert uploaded("/clustering?lab=kmeans", TEN_POINTS).run.problem.scaled
    desk = pasted("/clustering?lab=kmeans", TEN_POINTS)
    desk.enter("data", "blobs")
    assert desk.run.problem.scaled


@pytest.mark.parametrize(("rows", "held"), [(10, 0), (30, 0), (31, 8)])
def test_a_small_table_holds_no_row_out(rows, held):
    desk = uploaded("/bayes-knn?lab=knn", files.measurements("a", "b", "c", "kind", rows=rows))
    assert len(desk.run.problem.y_test) == held
    assert desk.field("holdout")["value"] == desk.address["holdout"] == ("0.25" if held else "0")
    desk.enter("holdout", "0.2")
    assert len(desk.run.problem.y_test) == round(0.2 * rows)


@pytest.mark.parametrize(
    ("lab", "view"),
    [("svm/kernels", "grid"), ("svm/kernels", "size"), ("bayes-knn/dimensions", ""), ("trees/prune", "post")],
)
def test_a_view_that_scores_held_out_rows_has_some(lab, view):
    desk = uploaded("/" + lab.replace("/", "?lab="), LABELLED)
    if view:
        desk.to_lab("open-view", view=view)
    assert desk.page["scene"] and len(desk.run.problem.y_test) == 2


def test_a_tree_opens_on_all_columns_of_a_mixed_table():
    desk = uploaded("/trees?lab=grow", PASSENGERS)
    assert desk.address["mode"] == "columns" and "Sex" in desk.run.problem.features
    desk.to_lab("try-preset", index=0)
    desk.press("Back to my table")
    assert desk.address["mode"] == "columns"
    desk.to_lab("try-preset", index=0)
    desk.press("These settings on my table")
    assert desk.address["mode"] == "regions"
    assert uploaded("/trees?lab=grow", files.A).address["mode"] == "regions"


def test_a_link_that_leaves_keys_out_means_the_fixed_defaults():
    desk = pasted("/bayes-knn?lab=knn&data=upload&target=kind", LABELLED)
    assert desk.run.problem.scaled and len(desk.run.problem.y_test) == 2
    desk.arrive("/svm?lab=margins&C=10")
    assert desk.run.is_on_upload and desk.run.problem.scaled
    assert uploaded("/trees?lab=grow&data=upload", PASSENGERS).address["mode"] == "regions"


def test_a_link_on_other_data_does_not_settle_how_a_later_table_opens():
    assert not pasted(Desk("/clustering?lab=kmeans").link, TEN_POINTS).run.problem.scaled
    assert uploaded(Desk("/trees?lab=grow").link, PASSENGERS).address["mode"] == "columns"


def test_a_version_1_file_that_leaves_keys_out_means_the_fixed_defaults():
    columns = [
        {"name": "a", "type": "number", "values": list(range(12))},
        {"name": "b", "type": "number", "values": [k * k % 7 for k in range(12)]},
        {"name": "site", "type": "text", "values": list("uvw" * 4)},
        {"name": "kind", "type": "text", "values": list("pq" * 6)},
    ]
    pages = [{"lab": lab, "settings": {"data": "upload"}, "table": 0} for lab in ("bayes-knn/knn", "trees/grow")]
    lesson = {"format": "byhand", "version": 1, "experiments": pages, "tables": [{"name": "t", "columns": columns}]}
    desk = uploaded("/svm", json.dumps(lesson))
    assert desk.run.problem.scaled and len(desk.run.problem.y_test) == 3
    desk.send("turn-to", index=1)
    assert desk.address["mode"] == "regions"


def test_a_saved_page_keeps_the_first_choices():
    desk = pasted("/bayes-knn?lab=knn", LABELLED)
    other = uploaded("/svm", desk.download("json"))
    assert other.told == desk.told and not other.run.problem.scaled and len(other.run.problem.y) == 10


def test_the_spam_filter_takes_every_class_until_a_pair_is_picked():
    content = made_up.messages(("ham", "spam", "work")).to_csv(index=False)
    desk = uploaded("/bayes-knn?lab=text", content)
    assert desk.run.problem.classes == uploaded(desk.link, content).run.problem.classes == ("ham", "spam", "work")
    desk.enter("pair", "work")
    assert desk.run.problem.classes == ("not work", "work")
    desk.enter("against", "ham")
    assert desk.run.problem.classes == ("ham", "work")
    desk.enter("pair", "")
    assert len(desk.run.problem.classes) == 3
    desk.send("open-lab", lab="trees/split")
    desk.to_lab("open-view", view="curves")
    assert desk.run.problem.classes == ("ham", "spam")
    old = uploaded("/bayes-knn?lab=text&data=upload&target=label", content)
    assert old.run.problem.classes == uploaded(old.link, content).run.problem.classes == ("ham", "spam")
