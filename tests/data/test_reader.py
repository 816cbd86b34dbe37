import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt
from pandas.testing import assert_frame_equal

from byhand.data import TableError, read_table
from byhand.data.reader import limits
from byhand.data.text import TEXT

CLEAN = "city,size,price\nLyon,12,1250.5\nKöln,7,980.25\nLyon,31,-2100.75\nGenève,18,15.5\n"
EXPECTED = pd.DataFrame(
    {"city": ["Lyon", "Köln", "Lyon", "Genève"], "size": [12, 7, 31, 18], "price": [1250.5, 980.25, -2100.75, 15.5]}
).astype({"city": TEXT})
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def read(text, **options):
    return read_table(text.encode(), **options)


def column(*cells, **options):
    table = read("k\tv\n" + "".join(f"r{i}\t{cell}\n" for i, cell in enumerate(cells)), **options)
    return table.frame["v"], table


def with_prices(*prices):
    return "city;size;price\n" + "".join(f"{c};{s};{p}\n" for (c, s, _), p in zip(ROWS[1:], prices, strict=True))


UNTIDY = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned": "".join(f"  {a:<10}{b:>5}{c:>12}\n" for a, b, c in ROWS),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "quoted": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS),
    "quoted after a space": "".join(", ".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Prices, by city\n\n" + CLEAN,
    "padded title": "Prices,,\n,,\n" + CLEAN,
    "labelled facts": "Made by,a shop\nRows,4\n\n" + CLEAN,
    "comments": "# one, two, three, four\n# five\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n"),
    "blank columns": "".join(f",{a},,{b},{c},\n" for a, b, c in ROWS),
    "trailing separators": CLEAN.replace("5\n", "5,\n"),
    "repeated header": CLEAN.replace("Lyon,31", "Part two,,\ncity,size,price\nLyon,31"),
    "footer": CLEAN + "\nSource: a survey, 2020\nAll rights reserved\n",
    "total": CLEAN + "Total,68,145.5\n",
    "units": CLEAN.replace("price\n", "price\n,m²,euro\n"),
    "one unit": CLEAN.replace("price\n", "price\n,-,$\n"),
    "padded": CLEAN.replace(",", " , "),
    "markdown": "|" + CLEAN.replace(",", "|").replace("price\n", "price\n---|---|---\n").replace("\n", "|\n|")[:-1],
    "case": CLEAN.replace("Lyon,31", "LYON ,31"),
    "decimal commas": with_prices("1250,5", "980,25", "-2100,75", "15,5"),
    "thousands points": with_prices("1.250,50 €", "980,25 €", "-2.100,75 €", "15,50 €"),
    "thousands spaces": with_prices("1\u202f250,5", "980,25", "−2\u00a0100,75", "15,5"),
    "accounting": with_prices("$1,250.50", "$980.25", "($2,100.75)", "$15.50"),
    "percent": with_prices("1250.5%", "980.25 %", "-2100.75%", "15.5%"),
    "full-width": with_prices("１２５０．５", "980.25", "－２１００．７５", "１５.５"),
}


@pytest.mark.parametrize("name", UNTIDY)
def test_an_untidy_file_reads_like_the_clean_one(name):
    assert_frame_equal(read(UNTIDY[name]).frame, EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert_frame_equal(read_table(CLEAN.encode(encoding)).frame, EXPECTED)


def test_gbk_and_a_chosen_encoding():
    text = "姓名,成绩\n张三,90\n李四,85\n王五,77\n"
    assert read_table(text.encode("gbk")).frame["姓名"].tolist() == ["张三", "李四", "王五"]
    assert list(read_table("名前,点\nあ,1\nい,2\n".encode("cp932"), encoding="cp932").frame) == ["名前", "点"]


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1.5,2,a\n2.5,3,b\n3.5,4,a\n", ["col0", "col1", "col2"], 3),
        ("p,x\ne,y\np,y\ne,x\n", ["col0", "col1"], 4),
        ("colour,shape\nred,round\nblue,flat\nred,flat\n", ["colour", "shape"], 3),
        ("country,2015,2016\nPeru,3.5,4\nChad,1,2.5\n", ["country", "2015", "2016"], 2),
        ("a,a ,y\n1,2,3\n4,5,6\n", ["a", "a (2)", "y"], 2),
        ("a,a,a (2)\n1,2,3\n4,5,6\n", ["a", "a (3)", "a (2)"], 2),
        ('"x" "y"\n"1" 2.5 3\n"2" 4.5 6\n"3" 1.5 2\n', ["Unnamed 1", "x", "y"], 3),
        (",x\n0,2.5\n1,4.5\n", ["Unnamed 1", "x"], 2),
        ("height\n1,5\n1,75\n1,8\n", ["height"], 3),
        ("city\nNew York\nSan José\nLos Angeles\n", ["city"], 3),
        ("name,x,y\nPeru,1,2\nChad,3,4\nFiji,,\n", ["name", "x", "y"], 3),
        (
            "city       people  area\nNew York   8.3     784\nLima       10.1    2672\nSan José   1.0     466\n",
            ["city", "people", "area"],
            3,
        ),
    ],
)
def test_headers(text, names, rows):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_a_blank_in_lined_up_text_stays_in_its_column():
    frame = read("a     b     c\n1.5   20    7\n2.5         8\n3.5   40    9\n4.5   50    6\n").frame
    assert frame["c"].tolist() == [7, 8, 9, 6] and frame["b"].isna().tolist() == [False, True, False, False]


def test_missing_cells_and_real_categories():
    assert column("1", "?", "NA", "n/a", "-", "None", "3")[0].isna().sum() == 5
    assert column("None", "Mild", "NA", "Severe")[0].isna().tolist() == [False, False, True, False]
    assert column("ZA", "NA", "BW", "")[0].tolist()[:3] == ["ZA", "NA", "BW"]
    assert column("+", "-", "+")[0].tolist() == ["+", "-", "+"]
    assert column("a", "NA", "A", types={"v": "verbatim"})[0].tolist() == ["a", "NA", "A"]


@pytest.mark.parametrize("words", [("TRUE", "FALSE"), ("yes", "no"), ("Y", "N"), ("是", "否"), ("WAHR", "FALSCH")])
def test_booleans_keep_their_words_for_the_labs(words):
    values, table = column(*words, words[0])
    assert values.tolist() == [True, False, True]
    assert table.spelled["v"].tolist() == [*words, words[0]]


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%d %b %Y",
        "%B %d, %Y",
        "%Y年%m月%d日",
        "%d-%b-%y",
        "%m/%d/%Y %I:%M %p",
    ],
)
def test_dates(form):
    days = [datetime.datetime(2024, 1, 2), datetime.datetime(2024, 3, 25), datetime.datetime(2023, 12, 1)]
    assert column(*(day.strftime(form) for day in days))[0].tolist() == days


@pytest.mark.parametrize(
    ("cells", "answers"),
    [
        (("1,234", "2,500"), {"number-point": 1234, "number-comma": 1.234}),
        (
            ("01/02/2024", "03/04/2024"),
            {"day-first": pd.Timestamp("2024-02-01"), "month-first": pd.Timestamp("2024-01-02")},
        ),
    ],
)
def test_what_the_file_cannot_settle_is_asked_and_not_guessed(cells, answers):
    values, table = column(*cells)
    assert values.tolist() == list(cells) and not table.columns["v"].informative
    (question,) = table.questions
    assert "“v”" in question.note and cells[0] in question.note and question.note in table.notes
    assert {answer: column(*cells, types={"v": answer})[0][0] for answer in question.answers} == answers


def test_other_columns_settle_a_decimal_mark():
    assert read("a;b\n1,5;1.234\n2,25;2.500\n").frame["b"].tolist() == [1234, 2500]
    assert read('a,b\n1.5,"1,234"\n2.25,"2,500"\n').frame["b"].tolist() == [1234, 2500]


def test_codes_keep_their_digits():
    assert column("01234", "90210")[0].tolist() == ["01234", "90210"]
    assert column("110101199003077777", "110101199003077778")[0].nunique() == 2
    assert column("$5", "€5", "$6")[0].tolist() == ["$5", "€5", "$6"]


def test_strays_and_ragged_rows_are_counted_and_located():
    table = read("a,b\n1,2\n3,oops\n5\n7,8,9\n1,2\n3,4\n5,6\n")
    assert table.frame["a"].tolist() == [1, 3, 5, 1, 3, 5]
    located = {
        note.template.split(":")[-2 if "{column}" in note.template else 0].strip(): note.values["rows"]
        for note in table.notes
        if note not in [question.note for question in table.all_questions]
    }
    assert located == {
        "Rows with more cells than the table has columns left out": ["5"],
        "Rows that end early, with the rest taken as missing": ["4"],
        "cells that are not numbers, now missing": ["3"],
    }


def test_overrides():
    assert list(read(CLEAN, header=0).frame) == ["col0", "col1", "col2"]
    assert list(read(CLEAN, header=2).frame) == ["Lyon", "12", "1250.5"]
    assert read(CLEAN, separator="").frame.shape == (4, 1)
    assert column("1.234", "2.500", decimal=",")[0].tolist() == [1234, 2500]
    assert read(CLEAN, types={"size": "text"}).frame["size"].tolist() == ["12", "7", "31", "18"]


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i + 2, j + 1, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


TYPED_ROWS = [list(EXPECTED), *EXPECTED.to_numpy().tolist()]


def test_workbooks():
    raw = xlsx(
        empty=[],
        cover=[["Our survey"]],
        data=TYPED_ROWS,
        other=[["d", "x"], [datetime.date(2024, 1, 2), 1.234], [datetime.date(2024, 3, 4), 2.345]],
    )
    assert_frame_equal(read_table(raw).frame, EXPECTED)
    assert_frame_equal(read_table(xls(TYPED_ROWS)).frame, EXPECTED)
    other = read_table(raw, sheet="other")
    assert other.sheets == ("empty", "cover", "data", "other")
    assert other.frame.iloc[0].tolist() == [pd.Timestamp("2024-01-02"), 1.234]


def repacked(raw, changes):
    with (
        zipfile.ZipFile(io.BytesIO(raw)) as source,
        zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name, content in ({name: source.read(name) for name in source.namelist()} | changes).items():
            target.writestr(name, content)
    return saved.getvalue()


def far_cell(place):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[place] = 1
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def cells_without_addresses():
    cell = "<c><v>1</v></c>"
    sheet = f'<worksheet><sheetData><row>{cell * 100}</row><row r="500000">{cell}</row></sheetData></worksheet>'
    return repacked(xlsx(a=[[1]]), {"xl/worksheets/sheet1.xml": sheet})


def repeated_text():
    cells = "".join(f'<row r="{i}"><c r="A{i}" t="s"><v>0</v></c></row>' for i in range(1, 20_000))
    parts = {"xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>"}
    return repacked(
        xlsx(a=[[1]]), parts | {"xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>"}
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b" \n,,\n", "empty"),
        (lambda: bytes(range(256)) * 20, "not text"),
        (lambda: b"a,b\n1,2\n", "at least 2 rows"),
        (lambda: b'[{"a": 1},\n{"a": 2},\n{"a": 3}]', "JSON"),
        (lambda: b'a,b\n1,x\n2,"y\n3,z\n4,w\n', "row 3"),
        (lambda: xlsx(a=TYPED_ROWS)[:900], "damaged"),
        (lambda: b"a\n" + b"1\n" * (limits.MAX_ROWS + 1), "1,000,000 rows"),
        (lambda: b'"a" "b"\n\n' + b"1 2\n" * (4 * limits.MAX_ROWS), "1,000,000 rows"),
        (lambda: (b"1," * limits.MAX_COLUMNS + b"1\n") * 3, "2,000 columns"),
        (lambda: bytes(limits.MAX_BYTES + 1), "200 MB"),
        (lambda: repacked(xlsx(a=TYPED_ROWS), {"xl/padding.xml": bytes(limits.MAX_BYTES)}), "unpacks"),
        (repeated_text, "unpacks"),
        (cells_without_addresses, "million cells"),
        (lambda: far_cell("XFD1048576"), "1,000,000 rows"),
        (lambda: far_cell("BAA900000"), "million cells"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(TableError, match=cause):
        read_table(make())
