"""What a workbook knows beyond its cells' text: merged cells, its own numbers, percentages and formulas."""

import io
import re
import zipfile

import openpyxl
import pytest
import xlwt

from byhand.data import TableError, read_table
from tests.data.test_reader import repacked, xls
from tests.data.test_shapes import contents, read, written


def book(rows, merged=(), percent=(), shown_as="0%"):
    workbook = openpyxl.Workbook()
    sheet = workbook.create_sheet("data")  # not the first
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    for cell in percent:
        sheet[cell].number_format = shown_as
    workbook.save(saved := io.BytesIO())
    return saved.getvalue()


DATA = [["north", 10, 12], ["south", 20, 25], ["west", 7, 9]]
YEARS = ["地区", "产量 2021", "产量 2022"]


@pytest.mark.parametrize(
    ("top", "merged", "names"),
    [
        ([["地区", "产量"], [None, 2021, 2022]], ["A1:A2", "B1:C1"], YEARS),
        ([["地区", "产量"], [None, "2021", "2022"]], ["B1:C1"], YEARS),
        ([[None, "产量"], ["地区", 2021, 2022]], ["B1:C1"], YEARS),
        ([["年报"], ["地区", "产量"], [None, 2021, 2022]], ["A1:C1", "A2:A3", "B2:C2"], YEARS),
        ([["plot", "trial"], [None, 1, 2]], ["A1:A2", "B1:C1"], ["plot", "trial 1", "trial 2"]),
        ([["plot", "size"], [None, "low", "high"]], ["A1:A2", "B1:C1"], ["plot", "low", "high"]),
        ([["plot", "size"]], ["B1:C1"], ["plot", "size", "Unnamed 3"]),
        ([["Report"], [], ["plot", 2021, 2022]], ["A1:C2"], ["plot", "2021", "2022"]),
        ([["Report"], ["plot", 2021, 2022]], ["A1:C1"], ["plot", "2021", "2022"]),
        ([["plot", "a", "b"], []], ["A1:A2", "B1:B2", "C1:C2"], ["plot", "a", "b"]),
    ],
)
def test_merged_headers(top, merged, names):
    table = read_table(book(top + DATA, merged))
    assert contents(table) == [names, *DATA] and not table.all_questions


def test_several_groups_and_levels():
    data = [[*row, 1.5, 2.5] for row in DATA]
    top = [["地区", "产量", None, "面积", None], [None, 2021, 2022, 2021, 2022]]
    names = [*YEARS, "面积 2021", "面积 2022"]
    assert contents(read_table(book(top + data, ["A1:A2", "B1:C1", "D1:E1"]))) == [names, *data]
    assert contents(read(written(top + data))) == [names, *data]
    three = book([["地区", "小麦"], [None, *top[0][1:]], top[1], *data], ["A1:A3", "B1:E1", "B2:C2", "D2:E2"])
    assert contents(read_table(three)) == [names, *data]


def test_a_label_merged_down_belongs_to_each_row():
    rows = [["region", "x"], ["north", 1], [None, 2], ["south", 3], [None, 4]]
    assert contents(read_table(book(rows, ["A2:A3"])))[1:] == [["north", 1], ["north", 2], ["south", 3], [None, 4]]
    old = xlwt.Workbook()
    sheet = old.add_sheet("data")
    sheet.write(2, 1, "region")
    sheet.write_merge(3, 4, 1, 1, "north")
    for i, cell in enumerate(["x", 1, 2]):
        sheet.write(i + 2, 2, cell)
    old.save(saved := io.BytesIO())
    assert contents(read_table(saved.getvalue())) == [["region", "x"], ["north", 1], ["north", 2]]


def keyed(cells):
    return [["k", "v"], *([f"r{i}", cell] for i, cell in enumerate(cells))]


@pytest.mark.parametrize("save", [book, xls])
@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        ([1.5, "2,5", "3,25", 1.234, "?"], {}, [1.5, 2.5, 3.25, 1.234, None]),
        ([0.1 + 0.2, "1.250,5 €", 1e-7], {}, [pytest.approx(0.3), 1250.5, 1e-7]),
        ([1.234, 2.5, 3], {"decimal": ","}, [1.234, 2.5, 3]),
        ([1.234, "1.234", 3], {"types": {"v": "number-comma"}}, [1.234, 1234, 3]),
        ([1.234, "low", "high"], {}, ["1.234", "low", "high"]),
    ],
)
def test_a_workbooks_own_numbers_are_not_read_from_text(save, cells, options, values):
    table = read_table(save(keyed(cells)), **options)
    assert [row[1] for row in contents(table)[1:]] == values and not table.all_questions


@pytest.mark.parametrize("shown_as", ["0%", "0.0%"])
def test_percentages_are_on_one_scale(shown_as):
    table = read_table(book(keyed([0.07, "30%", 1.2, 40]), percent=["B2", "B4"], shown_as=shown_as))
    assert table.frame["v"].tolist() == [7, 30, 120, 40] and not table.all_questions
    alone = book(keyed([0.07, 0.3]), percent=["B2", "B3"], shown_as=shown_as)
    assert read_table(alone).frame["v"].tolist() == [0.07, 0.3]


def test_shares_that_are_not_known_to_be_percentages_are_asked_about():
    table = read_table(xls(keyed([0.07, "30%", 0.5])))
    assert table.frame["v"].tolist() == [7, 30, 50] and table.all_questions[0].column == "v"


def with_results(raw, *results):
    part, left = "xl/worksheets/sheet2.xml", iter(results)
    sheet = zipfile.ZipFile(io.BytesIO(raw)).read(part).decode()
    return repacked(raw, {part: re.sub(r"><f>[^<]*</f><v ?(/>|></v>)", lambda _: next(left), sheet)})


FORMULAS = book([["x", "twice"], [1, "=2*A2"], [2, "=2*A3"], [3, 6]])
ZERO = "><f>2*A2</f><v>0</v>"


@pytest.mark.parametrize("raw", [FORMULAS, with_results(FORMULAS, ZERO, ZERO)], ids=["nothing", "zeros"])
def test_formulas_with_no_stored_value_are_told_until_that_is_answered(raw):
    table = read_table(raw)
    (question,) = table.all_questions
    assert contents(table)[1:] == [[1, None], [2, None], [3, 6]] and "no stored value: 2 (row 2, 3)" in question.note
    answered = read_table(raw, **{question.option: next(iter(question.answers))})
    assert not answered.all_questions and question.note in answered.notes


def test_formulas_with_stored_values_are_data_and_a_sheet_with_none_is_refused():
    table = read_table(with_results(FORMULAS, ZERO, ' t="str"><f>""</f><v></v>'))
    assert contents(table)[1:] == [[1, 0], [2, None], [3, 6]] and not table.all_questions
    with pytest.raises(TableError, match="no stored value: 4"):
        read_table(book([["x", "y"], ["=1", "=2"], ["=3", "=4"]]))


def test_a_whole_percentage_among_a_workbooks_shares_is_asked_about():
    raw = book(keyed([0.5, 90, 0.75]), percent=["B2", "B4"])
    (question,) = read_table(raw).all_questions
    answered = [read_table(raw, types={"v": answer}).frame["v"].tolist() for answer in question.answers]
    assert answered == [[0.5, 0.9, 0.75], [0.5, 90, 0.75]] and read_table(raw).frame["v"].tolist() == answered[0]


@pytest.mark.parametrize("shown_as", ["h:mm", "[h]:mm", "mm:ss"])
def test_durations_are_hours(shown_as):
    hours = [0, 5.25, 0.5, 24, 30]
    table = read_table(book(keyed([h / 24 for h in hours]), percent=[f"B{i}" for i in range(2, 7)], shown_as=shown_as))
    assert table.frame["v"].tolist() == hours and not table.all_questions
