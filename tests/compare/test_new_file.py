"""Predicting a second file."""

import csv
import datetime
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from byhand.compare.entrants import BASELINE
from byhand.data import TableError
from byhand.engine.errors import InputError
from byhand.stage import comparing
from tests.compare.support import built_in, compare_at, desk_with
from tests.data.test_workbooks import book
from tests.desk import Desk


def price(km, doors, sold):
    return 20_000 - km / 20 + {"2": 0, "3": 500, "3+": 1500}[doors] + (sold - datetime.date(2024, 1, 1)).days


def cars(km="{:,}", date="%d/%m/%Y"):
    """An exact linear model, in German spelling unless told otherwise."""
    rng, lines = np.random.default_rng(0), ["km;doors;sold;price"]
    for i in range(40):
        car = (
            1000 * int(rng.integers(20, 200)),
            ("2", "3", "3+")[i % 3],
            datetime.date(2024, 1 + i % 12, 1 + i * 5 % 28),
        )
        lines.append(f"{km.format(car[0]).replace(',', '.')};{car[1]};{car[2]:{date}};{price(*car):.0f},0")
    return "\n".join(lines)


MARCH = price(150_000, "3+", datetime.date(2024, 3, 5))


def trained(content=None, target="price", model="linear"):
    desk = desk_with(content or cars(), target)
    compare_at(desk, only={model})
    return desk


def predicted(desk, content=None):
    """The rows of the download."""
    if content is not None:
        desk.upload("new.csv", content, "predict")
    return list(csv.reader(io.StringIO(desk.download("new-predictions").decode("utf-8-sig"))))


def questions(desk):
    return comparing.new_file(desk.state, comparing.compared_now(desk.state).comparison.study).questions


def answer(desk, meaning):
    (question,) = questions(desk)
    (text,) = (text for text, shown in question.answers.items() if shown == meaning)
    desk.send("read-to-predict", option=question.option, column=question.column, text=text)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("separator", ";,\t")
def test_one_row_is_read_with_the_training_tables_types(separator):
    rows = predicted(trained(), "SOLD;doors;km\n05/03/2024;3+;150.000\n".replace(";", separator))
    assert rows[0] == ["SOLD", "doors", "km", "predicted price"] and rows[1][:3] == ["05/03/2024", "3+", "150.000"]
    assert len(rows) == 2 and float(rows[1][3]) == pytest.approx(MARCH)


def test_a_label_that_looks_like_a_slip_among_numbers_stays_a_label():
    rows = predicted(trained(), "km;doors;sold\n" + "150.000;2;05/03/2024\n" * 9 + "150.000;3+;05/03/2024\n")
    assert [float(row[3]) for row in rows[-2:]] == pytest.approx([MARCH - 1500, MARCH])


def test_the_month_comes_first_where_it_did_in_training():
    rows = predicted(trained(cars(date="%m/%d/%Y")), "km;doors;sold\n150.000;3+;03/05/2024\n")
    assert float(rows[1][3]) == pytest.approx(MARCH)


def test_cells_that_can_be_read_one_way_only_are_read_so():
    rows = predicted(trained(), "km,doors,sold\n150000.0,3+,2024-03-05\n")
    assert float(rows[1][3]) == pytest.approx(MARCH)


@pytest.mark.parametrize(
    ("first", "row", "meaning"),
    [
        (cars(date="%Y-%m-%d"), "150.000;3+;03/05/2024", "2024-03-05"),
        (cars(km="{}"), "150.000;3+;05/03/2024", "150000"),
        (cars(), "150.000;3+;03/05/2024\n150.000;3+;03/25/2024", "2024-03-05"),
        (cars(), "150.000;3+;05/03/2024\n7.5;3+;05/03/2024", "150000"),
    ],
    ids=["ISO dates", "plain whole numbers", "another order", "another mark"],
)
def test_what_the_first_table_does_not_settle_is_asked(first, row, meaning):
    desk = trained(first)
    with pytest.raises(InputError, match="answered"):
        predicted(desk, f"km;doors;sold\n{row}\n")
    answer(desk, meaning)
    assert not questions(desk) and float(predicted(desk)[1][3]) == pytest.approx(MARCH)


def test_every_row_comes_back_with_its_cells():
    lines = [
        "id;km;doors;sold;note;note",
        "007;150.000;3+;05/03/2024; two  spaces ;NA",
        "008;n/a;3+;05/03/2024;ÄB;äb",
        "",
        "009;lots;2;05/03/2024;;",
        "010;150.000;3+;05/03/2024;a;b;one;too many",
        "011;;;;nothing known;",
        "012;150.000;9;05/03/2024",
        "013;150.000;3+;05/03/2024;1E5;-",
        "Grand total;600.000;;;;",
    ]
    header, *rows = predicted(trained(), "\n".join(lines) + "\n\n")
    for line, row in zip(lines, [header, *rows], strict=True):
        assert ";".join(row[:-2]).rstrip(";") == line.rstrip(";")
    assert header[-2:] == ["predicted price", "remark"]
    assert [bool(row[-2]) for row in rows] == [True, True, False, False, False, False, True, True, False]
    assert [float(rows[i][-2]) for i in (0, 7)] == pytest.approx([MARCH, MARCH])
    causes = [
        "",
        "“km” was filled",
        "no row",
        "“km” cannot be read",
        "too many",
        "missing",
        "new category",
        "",
        "no row",
    ]
    for row, cause in zip(rows, causes, strict=True):
        assert cause in row[-1] and bool(cause) == bool(row[-1])


def test_a_file_with_no_readable_row_still_comes_back():
    rows = predicted(trained(), "km;doors;sold\nfar;2;05/03/2024\n150.000;2;soon\n")
    assert [row[0] for row in rows] == ["km", "far", "150.000"] and "“sold” cannot be read" in rows[2][-1]


def test_the_sheet_can_be_chosen_and_a_workbooks_numbers_are_its_own():
    header, day = ["km", "doors", "sold"], datetime.date(2024, 3, 5)
    about = [["what", "who"], ["cars", "us"], ["vans", "them"]]
    desk = trained()
    with pytest.raises(TableError, match="lacks columns"):
        predicted(desk, workbook(about=about, empty=[], new=[header, [150_000, "3+", day], [150.125, 2, day]]))
    desk.send("read-to-predict", option="sheet", text="empty")
    assert comparing.sheets_to_predict(desk.state) == ("empty", ("about", "empty", "new"))
    desk.send("read-to-predict", option="sheet", text="new")
    rows = predicted(desk)
    assert rows[2][:3] == ["150.125", "2", "2024-03-05"]
    assert [float(row[3]) for row in rows[1:]] == pytest.approx([MARCH, price(150.125, "2", day)])


@pytest.mark.parametrize(
    ("levels", "cell", "level"),
    [
        (["NA", "EU", "AS"], "NA", 0),
        (["+", "-", "0"], "-", 1),
        (["01", "001", "0001"], "001", 1),
        (["AABB", "AaBb", "aabb"], "AaBb", 1),
        (["red", "green", "blue"], "GREEN", 1),
        (["no", "yes"], "TRUE", 1),
        (["否", "是"], "是", 1),
    ],
)
def test_a_known_label_is_known_alone_in_its_file(levels, cell, level):
    first = "kind,x,y\n" + "".join(
        f"{levels[i % len(levels)]},{i * 7 % 11},{100 * (i % len(levels)) + i * 7 % 11 / 2}\n" for i in range(36)
    )
    rows = predicted(trained(first.encode("gb18030"), "y"), f"kind,x\n{cell},4\n".encode("gb18030"))
    assert rows[1][0] == cell and [float(value) for value in rows[1][2:]] == pytest.approx([100 * level + 2])


def test_a_code_for_missing_is_missing_here_too():
    first = "age,x,y\n" + "".join(f"{-999 if i % 9 == 0 else 20 + i},{i * 7 % 11},{i / 2}\n" for i in range(36))
    rows = predicted(trained(first, "y"), "age,x\n-999,4\n,4\n")
    assert rows[1][0] == "-999" and rows[1][2:] == rows[2][2:]


def test_files_with_no_header_are_matched_by_place():
    first = "".join(f"{i * 7 % 11 + 2 * (i % 5) + 0.5},{i * 7 % 11},{i % 5}\n" for i in range(36))
    rows = predicted(trained(first, "col0"), "4,3\n1,0\n")
    assert [float(row[2]) for row in rows[1:]] == pytest.approx([10.5, 1.5])


def test_every_model_predicts_a_file_for_built_in_data():
    frame, desk = built_in("penguins").dropna(), Desk("/compare")
    new = frame.drop(columns="species").iloc[[0, 200, 320], ::-1].rename(columns=str.upper)
    new = new.assign(SEX=new.SEX.str.upper(), ISLAND=["Atlantis", *new.ISLAND[1:]])
    for key in compare_at(desk).entrants.keys() - {BASELINE}:
        desk.send("pick", name="model", text=key)
        header, *rows = predicted(desk, new.to_csv(index=False))
        said = pd.DataFrame(rows, columns=header)
        assert said["predicted species"].tolist()[1:] == frame.species.iloc[[200, 320]].tolist()
        assert said.remark.tolist() == ["“island” has a new category.", "", ""]
    with pytest.raises(TableError, match="island"):
        predicted(desk, frame.drop(columns="island").to_csv(index=False))


def percentages(form, rows):
    """A file whose second column is written in one of four ways."""
    names = ["hours", "rate", "score"][: len(rows[0])]
    if form == "workbook":
        return book([names, *([h, rate / 100, *y] for h, rate, *y in rows)], percent=[f"B{i}" for i in range(2, 40)])
    write = {"text": "{}%".format, "share": lambda rate: rate / 100, "percent": str}[form]
    return "\n".join(",".join(map(str, row)) for row in [names, *([h, write(rate), *y] for h, rate, *y in rows)])


@pytest.mark.parametrize(
    ("first", "new", "rate", "meaning"),
    [
        *((first, new, 90, None) for first in ("text", "workbook", "share", "percent") for new in ("text", "workbook")),
        ("text", "percent", 90, None),
        ("workbook", "share", 90, None),
        ("text", "share", 90, "90%"),
        ("workbook", "percent", 90, "90%"),
        ("percent", "workbook", 20, "20"),
        ("share", "text", 20, "0.2"),
    ],
)
def test_percentages_are_on_the_training_columns_scale(first, new, rate, meaning):
    rows = [[i * 7 % 11, 50 + 2 * i, 3 * (i * 7 % 11) + 25 + i] for i in range(25)]
    desk = trained(percentages(first, rows), "score")
    desk.upload("new", percentages(new, [[5, rate]]), "predict")
    if meaning:
        assert questions(desk)[0].withholds
        answer(desk, meaning)
    assert not questions(desk) and float(predicted(desk)[1][2]) == pytest.approx(15 + rate / 2)


def with_column(cells, effects):
    return "v,x,y\n" + "".join(
        f"{cells[i % len(cells)]},{i * 7 % 11},{effects[i % len(cells)] + i * 7 % 11 / 2}\n" for i in range(36)
    )


@pytest.mark.parametrize(
    ("code", "said"),
    [(-99, "missing=-999"), (-998, "missing=-999"), (999, "missing=-999"), (-1, None), (-99, "missing=none")],
)
def test_another_code_for_missing_is_asked_about(code, said):
    ages = [20, 30, 40, 50, 60, -999 if said else 40]
    desk = trained(with_column(ages, [20, 30, 40, 50, 60, -999 if said == "missing=none" else 40]), "y")
    if said == "missing=none":
        desk.send("set-type", token=desk.state.upload.token, columns=["v"], text="number-point missing=none")
        compare_at(desk, only={"linear"})
    rows = predicted(desk, f"v,x\n{code},4\n")
    assert "filled in" in rows[1][-1] and str(code) in questions(desk)[0].note
    answer(desk, "A real value")
    assert not questions(desk) and float(predicted(desk)[1][2]) == pytest.approx(code + 2)


def test_a_value_that_is_usual_in_training_is_no_code():
    desk = trained(with_column([2, 50, 100], [2, 50, 100]), "y")
    rows = predicted(desk, "v,x\n1,4\n2,4\n3,4\n2,4\n99,4\n")
    assert not questions(desk) and float(rows[-1][2]) == pytest.approx(101)


def test_codes_among_labels_are_missing_or_asked_about():
    desk = trained(with_column(["Yes", "No", "Yes", -999], [100, 0, 100, 100]), "y")
    rows = predicted(desk, "v,x\n-999,4\n-99,4\nno,4\n")
    assert [float(row[2]) for row in rows[1:]] == pytest.approx([102, 102, 2])
    assert "does -99 stand" in questions(desk)[0].note
    answer(desk, "A real value")
    assert not questions(desk) and ["new category" in row[-1] for row in predicted(desk)[1:]] == [False, True, False]


def test_a_regression_names_the_level_that_a_new_category_is_predicted_as():
    desk = trained(with_column(["north", "east", "south"], [10, 20, 30]), "y")
    rows = predicted(desk, "v,x\nwest,4\n")
    assert float(rows[1][2]) == pytest.approx(22) and rows[1][3] == "“v” has a new category, predicted as “east”."


@pytest.mark.parametrize(
    ("levels", "cell", "level"),
    [
        (["rent", "'own house'"], "Own  House", 1),
        (["1", "2", "3"], "2.0", 1),
        (["no", "yes"], "TRUE", 1),
        (["AA", "Aa"], "Aa", 1),
        (["AA", "Aa"], "aa", None),
    ],
)
def test_an_arff_files_labels_are_known_in_another_spelling(levels, cell, level):
    declared = f"@relation r\n@attribute v {{{','.join(levels)}}}\n@attribute x real\n@attribute y real\n@data"
    desk = trained(with_column(levels, [0, 100, 200]).replace("v,x,y", declared), "y")
    row = predicted(desk, f"v,x\n{cell},4\n")[1]
    if level is None:
        assert "new category" in row[-1]
    else:
        assert [float(value) for value in row[2:]] == pytest.approx([100 * level + 2])


@pytest.mark.parametrize(("seconds", "is_asked"), [("", False), (":00", True)])
def test_times_are_hours_here_too(seconds, is_asked):
    desk = trained(with_column([f"{time}{seconds}" for time in ("1:30", "2:00", "4:45")], [15, 20, 47.5]), "y")
    desk.upload("new.csv", "v,x\n5:15,4\n", "predict")
    if is_asked:
        answer(desk, "Hours and minutes")
    assert not questions(desk) and float(predicted(desk)[1][2]) == pytest.approx(54.5)


def test_a_question_about_the_whole_file_to_predict_can_be_answered():
    desk = trained("size,town,price\n" + "".join(f"{k},{'ab'[k % 2]},{3 * k}\n" for k in range(20)))
    new = "size,town\n1,a\n2,b\n3,a,extra\n4,b\n"
    assert predicted(desk, new)[3][3] == ""
    answer(desk, "Keep their first 2 cells")
    assert float(predicted(desk)[3][3]) == pytest.approx(9) and not questions(desk)
