"""Reading a table another way, and correcting its cells."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from byhand.stage.state import State
from byhand.stage.visit import Visit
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


def asked(desk):
    return [field for field in desk.fields if field["id"].startswith("question ")]


def with_column(cells, encoding="utf-8"):
    rows = (f"{i * 7 % 11}.5,{i * 3 % 7}.25,{cells[i % len(cells)]},{'ab'[i % 2]}\n" for i in range(12))
    return ("x,z,v,kind\n" + "".join(rows)).encode(encoding)


@pytest.mark.parametrize("link", ["/data", "/svm?lab=margins", "/regression?lab=fit"])
@pytest.mark.parametrize(
    ("content", "answer", "first"),
    [
        (with_column(["-999", "31", "45"]), "A real value", -999),
        (with_column(["25/03/58", "14/07/61"]), "2058–2061", pd.Timestamp("2058-03-25")),
        (with_column(["24-01-15", "24-02-20"]), "2024-01-15", pd.Timestamp("2024-01-15")),
        (with_column(["1E5", "2E3"]), "A label", "1E5"),
        (with_column(["m", "M", "M", "F"]), "Two labels", "m"),
        (with_column(["晴", "陰", "雨"], "big5"), "晴, 陰, 雨", "晴"),
        (with_column(['"p', "q", 'r"', *"stuvwxyzo"]), "Separate rows", '"p'),
    ],
    ids=["code", "century", "order", "power", "case", "encoding", "quotes"],
)
def test_a_question_is_answered_in_one_click_where_the_visitor_is(link, content, answer, first):
    desk = Desk(link)
    desk.upload("mine.csv", content)
    assert len(asked(desk)) == 1
    desk.press(answer)
    assert desk.state.upload.table.frame["v"][0] == first and not asked(desk) and not desk.state.notices


def test_one_answer_serves_columns_with_the_same_code_and_other_questions_are_counted():
    desk = Desk("/regression?lab=fit")
    desk.upload("mine.csv", "a,b,c,d\n-999,5,1E5,1.5\n31,-999,2E3,2.5\n45,7,7,3.5\n28,9,8,4\n")
    assert "also holds for “b”" in desk.text and "Questions after this one: 1" in desk.text
    desk.press("Missing")
    assert [question.column for question in desk.state.upload.table.questions] == ["c"]
    desk.arrive("/data")
    box = desk.field("Read b as")
    assert dict(box["options"])[box["value"]] == "number, as 1,234.5; -999 is missing"
    desk.enter("Read b as", "number-point")
    desk.press("A real value")
    assert desk.state.upload.table.frame[["a", "b"]].min().tolist() == [28, -999]


def test_the_browsers_locale_says_which_reading_is_in_use_meanwhile():
    content = with_column(["晴", "陰", "雨"], "big5")
    at_home, abroad = (Desk("/data", Visit(State(locale=locale))) for locale in ("zh-TW", "ko"))
    for desk in (at_home, abroad):
        desk.upload("mine.csv", content)
        desk.enter("header", "1")
        assert asked(desk)
    assert [desk.state.upload.table.reading.encoding for desk in (at_home, abroad)] == ["cp950", "cp949"]


@pytest.mark.parametrize(
    ("cells", "typed", "value"),
    [
        (["25/03/58", "14/07/61"], "30/01/59", pd.Timestamp("1959-01-30")),
        (["AABB", "AaBb"], "aabb", "aabb"),
        (["1.5", "2"], "5/2", 2.5),
    ],
)
def test_a_correction_is_read_as_its_column_is(cells, typed, value):
    desk = on_data_page("mine.csv", with_column(cells))
    desk.enter("v, row 1", typed)
    assert desk.state.upload.table.frame["v"][0] == value


def test_a_lab_goes_on_when_the_answer_renames_its_target():
    desk = Desk("/svm?lab=margins")
    desk.upload("mine.csv", with_column(["陰", "雨"]).decode().replace(",v,", ",晴,").encode("big5"))
    desk.enter("target", desk.state.upload.table.frame.columns[2])
    desk.press("晴, 陰, 雨")
    assert desk.run.choice.target in desk.state.upload.table.frame and desk.page["scene"]
