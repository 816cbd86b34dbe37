"""Files whose table is declared, or is hidden by extra header rows, quotation marks or spaces."""

import csv
import io

import pandas as pd
import pytest

from byhand.data import TableError, read_table


def read(text, **options):
    return read_table(text.encode(), **options)


def contents(table):
    return [list(table.frame), *table.spelled.astype(object).where(table.frame.notna(), None).to_numpy().tolist()]


def written(rows, **dialect):
    csv.writer(text := io.StringIO(), lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


WORDS = [["sky", "wind", "play"], ["sunny", "weak", "no"], ["rain", "strong", "no"], ["rain", "weak", "yes"]]
MIXED = [["age", "sex", "likes"], [31, "man", "tea"], [45, "woman", "tea"], [28, "man", "coffee"]]
IMPORT_IDS = [f'{{"ImportId":"QID{i}","timeZone":"Z"}}' for i in range(3)]


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize(
    ("table", "extra"),
    [
        (WORDS, [["d", "d", "d"], ["", "", "class"]]),
        (WORDS, [["discrete"] * 3, ["", "", "class"]]),
        (WORDS, [["sunny rain", "weak strong", "yes no"], ["meta", "", "class"]]),
        (WORDS, [["d", "d", "d"], ["", "", ""]]),
        (MIXED, [["c", "d", "d"], ["", "", "class"]]),
        (MIXED, [["continuous", "discrete", "string"], ["class", "", "meta"]]),
        (MIXED, [["c", "d", "d"], ["", "i", "c"]]),
        ([*MIXED, [50, "woman", "tea"]], [["Your age", "Your sex", "Your drink"]]),
        (MIXED, [["int", "str", "str"]]),
        (MIXED, [["How old are you?", "Sex", "Favourite drink"]]),
        (MIXED, [["Age", "Sex", "Drink"], IMPORT_IDS]),
        (WORDS, [["The sky", "The wind", "Did you play"], IMPORT_IDS]),
        (WORDS, [["How is the sky?", "Is it windy?", "Played"]]),
        (MIXED, [["Open-Ended Response", "Response", "Response"]]),
        (WORDS, [["", "Response", "Response"]]),
    ],
)
def test_rows_under_the_names_are_left_out_and_counted(table, extra, separator):
    found = read(written([table[0], *extra, *table[1:]], delimiter=separator))
    assert contents(found) == table and not found.all_questions
    assert [note.values["n"] for note in found.notes] == [sum(map(any, extra))]


@pytest.mark.parametrize(
    "table",
    [
        [["cap", "gill"], ["c", "d"], ["c", "c"], ["x", "n"], ["b", "n"]],
        [["unit", "kind"], ["time", "real"], ["mass", "real"], ["time", "whole"], ["mass", "whole"]],
        [["arm", "outcome"], ["drug", "Response"], ["placebo", "None"], ["drug", "Response"], ["drug", "None"]],
        [["asked", "answer"], ["Why?", "Because"], ["How?", "So"], ["Who?", "Me"], ["When?", "Now"]],
        [["text", "n"], ["Are you in?", 3], ["Ok", 4], ["Later", 5], ["No", 6]],
    ],
)
def test_data_that_looks_like_such_rows_stays(table):
    assert contents(read(written(table))) == table


ARFF = r"""% The weather, 100% made up
@RELATION 'the weather'

@attribute outlook {sunny, 'light rain', None}  % as seen
@attribute 'temp, °C' REAL
@ATTRIBUTE	grade	{1,2,3}
@attribute remark string
@attribute day date "yyyy-MM-dd"
@data
sunny,21.5,1,'it\'s hot, 50% wet',2024-01-02
% a comment
'light rain', ?, 3, "晴", '2024-03-04'
None,1.250,?,Total,?,
{1 4, 3 'a, b'}
"""


def test_arff():
    table = read(ARFF)
    assert contents(table) == [
        ["outlook", "temp, °C", "grade", "remark", "day"],
        ["sunny", 21.5, "1", "it's hot, 50% wet", pd.Timestamp("2024-01-02")],
        ["light rain", None, "3", "晴", pd.Timestamp("2024-03-04")],
        ["None", 1.25, None, "Total", None],
        ["sunny", 4, "1", "a, b", None],
    ]
    assert not table.all_questions and read(ARFF, types={"grade": "number-point"}).frame["grade"].sum() == 5


def test_libsvm():
    assert contents(read("-1 1:0.1 3:0.7\n+1 2:1.250 # a remark\n\n-1\n")) == [
        ["label", "x1", "x2", "x3"],
        [-1, 0.1, 0, 0.7],
        [1, 0, 1.25, 0],
        [-1, 0, 0, 0],
    ]
    assert contents(read("2.5 qid:7 0:1\n1 qid:8 1:2\n")) == [
        ["label", "qid", "x0", "x1"],
        [2.5, 7, 1, 0],
        [1, 8, 0, 2],
    ]
    assert read("1 8:30 17:00\n2 9:15 16:45\n3 8:05 17:30\n").frame["col2"].tolist() == [17, 16.75, 17.5]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF + "sunny,1\n", "Row 15 does not fit the 5 columns"),
        (ARFF + "{5 1}\n", "Row 15 does not fit"),
        (ARFF.replace("string", "relational"), "Row 7 declares"),
        ("@relation empty\n", "at least 2 rows"),
        ("1 1:0.5\n" * 30 + "1 2:x\n", "Row 31"),
        ("1 1:0.5\n-1 900000000:1\n", "2,000 columns"),
        ("1 1:0.5 1999:1\n" * 20_000, "million cells"),
        ('a,b\n1,"x\ny"\n2,"y\n3,z\n4,w\n', "row 4"),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_row_or_the_limit(text, cause):
    with pytest.raises(TableError, match=cause):
        read(text)


PEOPLE = [["name", "age", "town"], ["Lee, Ann", 31, "Lyon"], ["Bob", 45, "Oslo"], ['Cy "C" Do', 28, "Lyon"]]


@pytest.mark.parametrize("quoting", [csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("table", [PEOPLE, WORDS, MIXED])
def test_rows_that_are_each_one_quoted_field(table, separator, quoting):
    lines = written(table, delimiter=separator).splitlines()
    assert contents(read(written([[line] for line in lines], quoting=quoting))) == table


def test_wrapped_numbers_with_no_header():
    assert contents(read('"1,2,3"\n"4,5,6"\n'))[1:] == [[1, 2, 3], [4, 5, 6]]
    assert contents(read('"1,5"\n"2,25"\n'))[1:] == [[1.5], [2.25]]


def test_a_surveys_second_row_names_its_options():
    text = "ID,Age,Drinks,\n,Open-Ended Response,Tea,Milk\n101,31,Tea,\n102,40,,Milk\n103,22,Tea,Milk\n"
    assert (list(read(text).frame), len(read(text).frame)) == (["ID", "Age", "Tea", "Milk"], 3)


def test_only_the_rows_with_quotation_marks_are_wrapped():
    lines = written(PEOPLE).splitlines()
    assert contents(read("\n".join(written([[line]]).strip() if '"' in line else line for line in lines))) == PEOPLE


@pytest.mark.parametrize(
    "cells", [["name", "Lee, Ann", "Ray, Bob"], ["Last, First", "Lee, Ann", "Ray, Bob"], ["at", "1.5,2.5", "3.5,4.5"]]
)
def test_one_quoted_column_stays_one(cells):
    assert read(written([[cell] for cell in cells], quoting=csv.QUOTE_ALL)).frame.shape[1] == 1


@pytest.mark.parametrize(
    "rows",
    [
        [["id", "size", "n"], [1, '"big', 5], [2, "small", 6], [3, '12"', 7], [4, "big", 8]],
        [["id", "town", "n"], [1, "Lyon", 5], [2, '"', 6], [3, '"', 7], [4, "Oslo", 8]],
        [["kind", "text"], ["ham", '"Hello'], ["spam", "Win"], ["ham", 'Bye"'], ["ham", "Ok"]],
        [["a", "n", "b"], ['"x', 1, "p"], ["y", 2, "q"], ["z", 3, 'r"'], ["w", 4, "s"]],
    ],
)
def test_stray_quotation_marks_swallow_no_rows(rows):
    text = "".join(",".join(map(str, row)) + "\n" for row in rows)
    table = read(text)
    (question,) = table.all_questions
    assert contents(table) == rows == contents(read(text, quotes="stray")) and "opens in row" in question.note
    paired = read(text, quotes="paired")
    assert len(paired.frame) < len(table.frame) and not paired.all_questions


@pytest.mark.parametrize("cell", ["1 Main St\nLyon, France", "one\ntwo", "a,b\nc,d\ne"])
def test_a_cell_of_several_lines_is_one_cell(cell):
    rows = [["name", "address"], ["Ann", cell], ["Bob", "here"], ["Cy", "there"]]
    table = read(written(rows))
    assert contents(table) == rows and not table.all_questions


@pytest.mark.parametrize("space", [" ", "\u3000"])
@pytest.mark.parametrize(
    "rows", [WORDS, [row[::2] for row in WORDS], [["天气", "打球"], ["晴", "否"], ["雨", "否"], ["晴", "是"]]]
)
def test_words_typed_with_spaces(rows, space):
    table = read("\n".join(space.join(row) for row in rows))
    assert contents(table) == rows and not table.all_questions


def test_words_that_never_repeat_may_be_names():
    text = "full name\nAnn Lee\nBob Ray\nCy Do\n"
    (question,) = read(text).all_questions
    shapes = [read(text, **{question.option: answer}).frame.shape for answer in question.answers]
    assert read(text).frame.shape == (3, 1) and shapes == [(3, 1), (3, 2)]
    assert contents(read("\n".join(map(" ".join, WORDS[:3])))) == WORDS[:3]
    assert not read("city\nNew York\nSan José\nLos Angeles\n").all_questions


@pytest.mark.parametrize("names", [["1", "2", "3", "4"], ["Fiat", "Audi", "Seat", "Opel"]])
@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("first", [[1.5, 2.5, 3.5, 1.5], ["p", "q", "p", "q"]])
@pytest.mark.parametrize("last", [[5, 6, 7, 8], ["u", "v", "u", "v"], [None, None, 7, None], ["u", None, None, None]])
def test_a_header_one_cell_short_as_r_writes_it(names, separator, first, last):
    gap = "NA" if separator == " " else ""
    quoted = [[f'"{c}"' if isinstance(c, str) else gap if c is None else str(c) for c in row] for row in
              [["a", "b"], *zip(names, first, last, strict=True)]]  # fmt: skip
    text = "".join(separator.join(row) + "\n" for row in quoted)
    for form in (text, text.replace('"', "")):
        found = contents(read(form))
        assert [row[1:] for row in found] == [["a", "b"], *map(list, zip(first, last, strict=True))]


def test_an_empty_last_column_from_r_is_no_spare_separator():
    assert contents(read('"a","b"\n"1",2.5,\n"2",3.5,\n')) == [["Unnamed 1", "a", "b"], [1, 2.5, None], [2, 3.5, None]]
    assert contents(read("id,a\n1,2.5,\n2,3.5,\n")) == [["id", "a"], [1, 2.5], [2, 3.5]]


@pytest.mark.parametrize("separator", ",;\t")
def test_rows_with_too_many_cells_are_asked_about(separator):
    text = "id,name,age\n1,Ann,31\n2,Lee,Bo,45\n3,Cy,28\n4,Di,50\n5,a,b,c,19\n".replace(",", separator)
    (question,) = read(text).file_questions
    assert question.option == "long_rows" and "(row 3, 6)" in question.note
    tables = {way: read(text, long_rows=way, types={"age": "number-point"}) for way in question.answers}
    assert not any(table.all_questions for table in tables.values())
    assert tables["drop"].frame.equals(read(text).frame) and tables["drop"].frame["id"].tolist() == [1, 3, 4]
    assert contents(tables["cut"])[2::3] == [[2, "Lee", None], [5, "a", None]]
    assert contents(tables["join"])[2::3] == [[2, f"Lee{separator}Bo", 45], [5, separator.join("abc"), 19]]


def test_extra_cells_among_numbers_alone_cannot_be_joined():
    text = "a,b\n1,2\n3,4,5\n6,7\n8,9\n"
    assert list(read(text).file_questions[0].answers) == ["drop", "cut"]
    assert read(text, long_rows="cut").frame["b"].tolist() == [2, 4, 7, 9]
    with pytest.raises(TableError, match="long_rows must be one of drop, cut, join"):
        read(text, long_rows="keep")
