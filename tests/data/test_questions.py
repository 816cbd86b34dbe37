"""Cells that may not mean what they say: what is settled, what is asked, and what each answer gives."""

import datetime

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from byhand.data import TableError, read_table
from byhand.data.text import TEXT
from tests.data.test_reader import column

GAP = None
THIS_YEAR = datetime.date.today().year


def plain(values):
    return [None if pd.isna(v) else str(v)[:10] if isinstance(v, pd.Timestamp) else v for v in values]


# The cells, and their values under each answer. The first answer is in use.
ASKED = [
    ("25 -999 31 40", [25, GAP, 31, 40], [25, -999, 31, 40]),
    ("52000 -999 0 140000", [52000, GAP, 0, 140000], [52000, -999, 0, 140000]),
    ("-3.5 12.25 -999.0 ?", [-3.5, 12.25, GAP, GAP], [-3.5, 12.25, -999, GAP]),
    ("1,5 -99,9 2,5", [1.5, GAP, 2.5], [1.5, -99.9, 2.5]),
    ("1 5 3 99 2 98", [1, 5, 3, GAP, 2, GAP], [1, 5, 3, 99, 2, 98]),
    ("25 31 999 40 -1", [25, 31, GAP, 40, GAP], [25, 31, 999, 40, -1]),
    ("25/03/58 14/07/72", ["1958-03-25", "1972-07-14"], ["2058-03-25", "1972-07-14"]),
    ("3-Mar-58 4-May-12", ["1958-03-03", "2012-05-04"], ["1958-03-03", "1912-05-04"], ["2058-03-03", "2012-05-04"]),
    ("58-03-25 72-07-14", ["1958-03-25", "1972-07-14"], ["2058-03-25", "1972-07-14"]),
    ("mW MW kW", ["mW", "MW", "kW"], ["mW", "mW", "kW"]),
    ("M F m M", ["M", "F", "M", "M"], ["M", "F", "m", "M"]),
    ("50% 0.07 75%", [50, 7, 75], [50, 0.07, 75]),
    ("52000 -999 -998 140000", [52000, GAP, GAP, 140000], [52000, -999, -998, 140000]),
    ("Yes -999 No Yes", [True, GAP, False, True], ["Yes", "-999", "No", "Yes"]),
    ("red -99.0 red blue 99", ["red", GAP, "red", "blue", GAP], ["red", "-99.0", "red", "blue", "99"]),
    ("low -1 low high", ["low", GAP, "low", "high"], ["low", "-1", "low", "high"]),
    ("2 3+ 3+ 3+ -999", ["2", "3+", "3+", "3+", GAP], ["2", "3+", "3+", "3+", "-999"]),
    ("5:15 0:45 26:00", [5.25, 0.75, 26], [0.0875, 0.0125, 26 / 60], ["5:15", "0:45", "26:00"]),
    ("45:00 1:00:45", [0.75, 1.0125], [45, 1.0125], ["45:00", "1:00:45"]),
]
# The column is text until one of these is chosen.
WITHHELD = [
    ("24-01-15 24-02-20", ["2015-01-24", "2020-02-24"], ["2024-01-15", "2024-02-20"]),
    ("24/01/15 24/02/20", ["2015-01-24", "2020-02-24"], ["2024-01-15", "2024-02-20"]),
    ("10-02-03 11-04-05", ["2003-02-10", "2005-04-11"], ["2003-10-02", "2005-11-04"], ["2010-02-03", "2011-04-05"]),
    ("1E5 2E3 17", [100000, 2000, 17], ["1E5", "2E3", "17"]),
    ("8 7/10 9 6", [8, 0.7, 9, 6], ["8", "7/10", "9", "6"]),
    ("1/2 1/4 3/4 1", [0.5, 0.25, 0.75, 1], ["1/2", "1/4", "3/4", "1"]),
]
SETTLED = [
    ("1 5/2 3 -7/4", [1, 2.5, 3, -1.75]),
    ("1,5 5/2 1½ 3", [1.5, 2.5, 1.5, 3]),
    ("1e5 2e3 17", [100000, 2000, 17]),
    ("1E+05 2E3 1E-02", [100000, 2000, 0.01]),
    ("1.5E3 2E3 0.5", [1500, 2000, 0.5]),
    ("Lyon LYON Lyon McDonald Mcdonald McDonald", ["Lyon"] * 3 + ["McDonald"] * 3),
    ("No no No Maybe", ["No", "No", "No", "Maybe"]),
    ("y Y n N", [True, True, False, False]),
    ("50% 60 75%", [50, 60, 75]),
    ("05:15:00 0:00:45 ? -1:30:00", [5.25, 0.0125, GAP, -1.5]),
    ("12:30am 9:15AM 12:00PM 1:45pm", [0.5, 9.25, 12, 13.75]),
    ("1:30.0 0:04.5", [0.025, 0.00125]),
    ("25/03/24 14/07/23 02/11/22", ["2024-03-25", "2023-07-14", "2022-11-02"]),
    ("25/03/72 14/07/95 02/11/03", ["1972-03-25", "1995-07-14", "2003-11-02"]),
    ("25/03/2058 14/07/1972", ["2058-03-25", "1972-07-14"]),
    ("98-03-25 99-07-14", ["1998-03-25", "1999-07-14"]),
    (f"25-Mar-{THIS_YEAR % 100} 14-Jul-{THIS_YEAR % 100 + 3}", [f"{THIS_YEAR}-03-25", f"{THIS_YEAR + 3}-07-14"]),
]
AS_WRITTEN = ["AABB AaBb aabb", "AABB aabb", "RrYy RRyy rryy", "120/80 130/85 118/76", "3/14 4/5 1/2", "1E5 1A5 2B3"]
AS_WRITTEN += ["2:1 0:0 3:2", "Golf A4 911 Clio 99", "A B C 77", "-2 -1 up down same"]
REAL_NUMBERS = [
    "-1 1 1 -1",
    "-1 0 1 2",
    "199 299 999 499 99",
    "72 85 99 64 90",
    "-1200 -999 340 15",
    "-9 -3 4 12",
    "0 99",
]


@pytest.mark.parametrize("case", ASKED + WITHHELD, ids=lambda case: case[0])
def test_each_answer_gives_its_values(case):
    cells, *meanings = case[0].split(), *case[1:]
    values, table = column(*cells)
    (question,) = table.all_questions
    assert question.column == "v" and question.note in table.notes
    assert plain(values) == (meanings[0] if case in ASKED else cells)
    assert table.columns["v"].informative == (case in ASKED)
    for answer, expected in zip(question.answers, meanings, strict=True):
        values, answered = column(*cells, types={"v": answer})
        assert plain(values) == expected and not answered.all_questions


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        *SETTLED,
        *((cells, cells.split()) for cells in AS_WRITTEN),
        *((cells, list(map(int, cells.split()))) for cells in REAL_NUMBERS),
    ],
)
def test_what_the_cells_settle_is_not_asked(cells, expected):
    values, table = column(*cells.split())
    assert plain(values) == expected and not table.all_questions


@pytest.mark.parametrize("cells", [case[0] for case in ASKED + WITHHELD + SETTLED] + AS_WRITTEN)
def test_a_readings_types_reproduce_it(cells):
    _, table = column(*cells.split())
    _, again = column(*cells.split(), types=table.reading.types)
    assert_frame_equal(again.frame, table.frame)
    assert again.reading == table.reading and not again.all_questions


@pytest.mark.parametrize(
    ("cells", "later", "expected"),
    [("25 -999 31 40", "-999 33", [GAP, 33]), ("AABB AaBb", "Ab AB", ["Ab", "AB"]), ("Y N", "N N", [False, False])],
)
def test_types_carry_over_to_cells_that_could_not_settle_them(cells, later, expected):
    types = column(*cells.split())[1].reading.types
    assert plain(column(*later.split(), types=types)[0]) == expected


def test_one_answer_can_lead_to_the_next_question():
    values, table = column("01/02/58", "03/04/61", types={"v": "month-first"})
    assert plain(values) == ["1958-01-02", "1961-03-04"]
    assert list(table.all_questions[0].answers.values()) == ["1958–1961", "2058–2061"]


def test_a_mixed_number_and_a_fraction_in_the_first_row():
    assert column("2", "1 1/2", "3")[0].tolist() == [2, 1.5, 3]
    assert read_table(b"1/2,3\n2,4\n3,5\n").frame["col0"].tolist() == [0.5, 2, 3]


@pytest.mark.parametrize("kind", ["number", "number-point missing=x", "day-first until=58", ""])
def test_an_unknown_type_is_refused(kind):
    with pytest.raises(TableError, match="must be one of"):
        column("1", "2", types={"v": kind})


@pytest.mark.parametrize("rows", [8, 30, 500])
def test_ordinary_files_get_no_question(rows):
    for seed in range(15):
        rng = np.random.default_rng(seed)
        days = pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(0, 1400, rows), unit="D")
        frame = pd.DataFrame(
            {
                "id": np.arange(1, rows + 1),
                "age": rng.integers(18, 100, rows),
                "score": rng.integers(0, 101, rows),
                "change": rng.integers(-12, 12, rows),
                "profit": rng.integers(-1000, 5000, rows),
                "sign": rng.choice([-1, 1], rows),
                "price": rng.choice([49.99, 99.99, 199, 499, 999], rows),
                "tiny": rng.lognormal(-12, 3, rows),
                "city": np.resize(["Köln", "São Paulo", "Lyon", "McAllen", "Genève"], rows),
                "grade": rng.choice(["A", "B", "C"], rows),
                "day": days.strftime("%d.%m.%y"),
            }
        )
        assert not read_table(frame.to_csv(index=False).encode()).all_questions, seed
        western = read_table(frame.to_csv(index=False).encode("cp1252"))
        assert western.frame["city"].equals(frame["city"].astype(TEXT)) and not western.questions


@pytest.mark.parametrize(
    ("cells", "stray"),
    [("120 135 120/80 128 110", 2), ("1 2 3 1/0 4", 3), ("7 8 nine 10 11", 2), ("2024-01-02 " * 4 + "soon", 4)],
)
def test_a_cell_unlike_its_column_is_asked_about(cells, stray):
    values, table = column(*cells.split())
    assert values.isna().tolist() == [i == stray for i in range(5)]
    (question,) = table.questions
    assert cells.split()[stray] in question.note and f"row {stray + 2}" in question.note
    missing, labels = (column(*cells.split(), types={"v": answer}) for answer in question.answers)
    assert missing[0].equals(values) and labels[0].tolist() == cells.split()
    assert not missing[1].questions and not labels[1].questions
