"""Reading a table another way, and correcting its cells."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from tests import files
from tests.desk import Desk

MIXED = "n;price;when;sold;note\n1;1,5;2024-01-31;yes;a\n2;2,5;2024-02-01;no;b\n4;3,25;2024-03-01;no;a\n"


def on_data_page(name, content):
    desk = Desk("/data")
    desk.upload(name, content)
    return desk


@pytest.mark.parametrize(
    ("column", "text", "value"),
    [
        ("n", "3.5", 3.5),
        ("price", "−1250,5", -1250.5),
        ("price", "1.900", 1900),
        ("price", "1e-05", 1e-5),
        ("note", "A", "a"),
        ("price", " ", None),
        ("when", "2023-12-24", pd.Timestamp("2023-12-24")),
        ("sold", "YES", True),
        ("sold", "", None),
        ("note", "=new, <b>", "=new, <b>"),
    ],
)
def test_a_corrected_cell_changes_that_cell_and_can_be_undone(column, text, value):
    desk = on_data_page("mixed.csv", MIXED)
    before = desk.state.upload.table
    desk.enter(f"{column}, row 2", text)
    after = desk.state.upload.table
    assert pd.isna(after.frame[column][1]) if value is None else after.frame[column][1] == value
    assert_frame_equal(after.spelled.drop(index=1), before.spelled.drop(index=1), check_dtype=False)
    assert_frame_equal(after.frame.drop(columns=column), before.frame.drop(columns=column), check_dtype=False)
    desk.press("Undo")
    assert desk.state.upload.table is before


@pytest.mark.parametrize(("column", "text"), [("price", "45.5"), ("n", "x"), ("when", "soon"), ("sold", "maybe")])
def test_a_cell_that_does_not_fit_stays_in_its_box(column, text):
    desk = on_data_page("mixed.csv", MIXED)
    desk.enter(f"{column}, row 1", text)
    box = desk.field(f"{column}, row 1")
    assert box["value"] == text and box["fault"] and not desk.state.upload.corrections
    desk.say(box["untype"])
    assert "fault" not in desk.field(f"{column}, row 1")


def test_each_sheet_keeps_its_corrections_its_overrides_and_its_notes():
    desk = on_data_page("trial.xlsx", files.workbook())
    notes = desk.state.upload.table.notes
    desk.enter("height, row 1", "99")
    desk.enter("Read price as", "text")
    assert notes and desk.state.upload.table.notes == notes
    desk.enter("sheet", "autumn")
    assert list(desk.state.upload.table.frame) == ["age", "dose", "score", "cured"]
    assert not desk.state.upload.corrections
    desk.enter("sheet", "spring")
    assert (desk.field("height, row 1")["value"], desk.field("Read price as")["value"]) == ("99", "text")


def test_a_correction_outlives_the_answer_to_a_question():
    desk = on_data_page("unsure.csv", "a\tb\n1,100\t1\n2,200\t2\n3,300\t4\n")
    desk.enter("a, row 2", "2,250")
    desk.press("1100")
    assert desk.state.upload.table.frame["a"].tolist() == [1100, 2250, 3300]


def test_edited_points_keep_their_rows_and_classes_through_corrections():
    desk = Desk("/svm?lab=multiclass")
    desk.upload("a.csv", files.A)
    desk.to_lab("edit-points", kind="move", rows=[5], at=[1, 2])
    desk.to_lab("edit-points", kind="add", at=[3, 4], target=1)
    desk.to_lab("edit-points", kind="move", rows=[40], at=[5, 6])
    drawn = desk.run.choice.drawn
    desk.enter("drawn", drawn[0])
    desk.arrive("/data")
    desk.press("Remove row 1")
    desk.enter("kind, row 1", "a new first class")
    desk.press("Add a row")
    desk.arrive("/svm")
    problem = desk.run.problem
    assert problem.X[problem.rows == 4].tolist() == [[1, 2]]
    assert problem.X[-1].tolist() == [5, 6] and problem.classes[problem.y[-1]] == "yes"


def test_a_built_in_table_is_corrected_as_a_copy_and_never_replaces_an_upload():
    desk = Desk("/data")
    desk.enter("bill_length_mm, row 1", "40")
    assert desk.state.upload.table.frame["bill_length_mm"][0] == 40
    assert Desk("/data").field("bill_length_mm, row 1")["value"] == "39.1"
    desk.enter("data", "iris")
    assert not any(field.get("name") == "cell" for field in desk.fields)


def test_an_override_that_fails_changes_nothing():
    desk = on_data_page("a.csv", files.A)
    desk.enter("header", "0")
    table = desk.state.upload.table
    assert list(table.frame) == ["col0", "col1", "col2", "col3"]
    desk.enter("encoding", "utf-16")
    assert desk.state.notices and desk.state.upload.table is table and desk.field("encoding")["value"] == "auto"


def test_a_corrected_file_keeps_the_target_and_another_file_does_not():
    desk = on_data_page("a.csv", files.A)
    desk.enter("target", "width")
    desk.upload("a2.csv", files.measurements("height", "width", "price", "kind", seed=9))
    assert desk.field("target")["value"] == "width"
    desk.upload("b.csv", files.B)
    assert desk.field("target")["value"] == "cured"


def test_what_was_done_to_a_replaced_table_does_not_reach_the_new_one():
    desk = on_data_page("a.csv", files.A)
    labels = ("Remove row 3", "Add a row")
    late = [field["send"] for field in desk.fields if {field.get("title"), field.get("label")} & set(labels)]
    late += [desk.field(name)["send"] | {"text": text} for name, text in (("height, row 1", "0"), ("header", "0"))]
    desk.upload("a2.csv", files.measurements("height", "width", "price", "kind", seed=9))
    table = desk.state.upload.table
    for message in late:
        desk.say(message)
    assert len(late) == 4 and desk.state.upload.table is table


def test_a_choice_on_the_data_page_leaves_other_data_in_its_lab():
    author = Desk("/svm?lab=margins")
    author.upload("a.csv", files.A)
    desk = on_data_page("b.csv", files.B)
    desk.arrive("/svm?lab=dual&data=moons&n=20")
    desk.upload("saved.json", author.download("json"))
    desk.arrive("/data")
    desk.enter("seed", "3")
    desk.arrive("/svm")
    assert desk.told == author.told
    desk.send("open-lab", lab="svm/dual")
    assert desk.address["data"] == "moons"


def test_a_cell_reads_back_as_it_is_shown():
    desk = on_data_page("mixed.csv", MIXED + "8;0,000012;2024-03-02 10:30;no;c\n9;-1234567,125;2024-03-03;no;d\n")
    before = desk.state.upload.table
    assert desk.field("price, row 1")["value"] == "1,5"
    for box in [field for field in desk.fields if field.get("name") == "cell"]:
        desk.say(box["send"] | {"text": box["value"]})
    assert not desk.state.mistyped
    assert_frame_equal(desk.state.upload.table.frame, before.frame, check_dtype=False, check_exact=True)


def test_opening_a_models_lab_leaves_the_choices_of_other_labs():
    desk = on_data_page("a.csv", files.A)
    desk.send("open-models-lab", model="knn")
    assert (desk.address["lab"], desk.address["target"]) == ("knn", "price") and not desk.state.choices
