"""Rows that are not what they seem: shifted by a separator, summaries of the others, or points in brackets."""

import pytest

from byhand.data import TableError
from tests.data.test_shapes import contents, read

HEAD = "item,city,price,notes"
ROWS = [f"{'abc'[i % 3]},{('Lyon', 'Nice')[i % 2]},{9000 + 300 * i},{'ok' if i % 4 == 1 else ''}" for i in range(12)]


def text_of(*lines, end=""):
    return "".join(f"{line}{end}\n" for line in lines)


@pytest.mark.parametrize(("head_end", "end"), [("", ""), ("", ","), (",", ",")])
@pytest.mark.parametrize(
    ("row", "joined"),
    [
        ("a,Lyon,10,200,", ["a", "Lyon", 10200, None]),
        ("a,Lyon,10,200,ok", ["a", "Lyon", 10200, "ok"]),
        ("a,Paris, TX,9500,", ["a", "Paris, TX", 9500, None]),
        ("a,Paris, TX,10,200,", ["a", "Paris, TX", 10200, None]),
        ("a,Lyon,9500,dent, scratch", ["a", "Lyon", 9500, "dent, scratch"]),
        ("a,Lyon,9500,ok,", ["a", "Lyon", 9500, "ok"]),
    ],
)
def test_a_shifted_row_is_asked_about_and_joined_where_it_fits(row, joined, head_end, end):
    text = text_of(HEAD, end=head_end) + text_of(*ROWS, row, end=end)
    table = read(text)
    (question,) = table.all_questions
    assert "1 (row 14)" in question.note and "join" in question.answers
    assert contents(table) == contents(read(text_of(HEAD, *ROWS)))
    mended = read(text, long_rows="join", types={"price": "number-point"})
    assert contents(mended) == [*contents(table), joined] and not mended.all_questions


def test_shifted_rows_may_be_most_of_the_file():
    text = text_of(HEAD, "a,Lyon,900,", "b,Nice,950,ok", *(f"c,Nice,1,{i}00," for i in range(5)), "c,Nice,1,500,ok")
    assert read(text).frame["price"].tolist() == [900, 950] and list(read(text).frame) == HEAD.split(",")
    assert read(text, long_rows="join", types={"price": "number-point"}).frame["price"].tolist()[2:] == [
        *range(1000, 1600, 100)
    ]


@pytest.mark.parametrize(
    "text",
    [
        text_of(HEAD, *ROWS[:-1], ROWS[-1] + ","),
        text_of(HEAD, *ROWS[:6]) + text_of(*ROWS[6:], end=","),
        text_of(HEAD) + text_of(*ROWS[:-1], end=",") + ROWS[-1],
        text_of("a,b", *(f"{i},{i * i}" + "," * (i == 4) for i in range(12))),
    ],
    ids=["after a blank cell", "in half of the file", "in all rows but one", "where no last cell is blank"],
)
def test_a_spare_separator_that_shifts_nothing_is_not_asked_about(text):
    table = read(text)
    assert len(table.frame) == 12 and not table.all_questions


def test_a_row_that_cannot_be_joined_stays_out():
    table = read(text_of("a,b", "1,900", "2,800", "3,700", "4,1,000", "5,6,7"), long_rows="join", decimal=".")
    assert table.frame["b"].tolist() == [900, 800, 700, 1000] and "(row 6)" in table.notes[0]


MARKS = ["name,test,exam", "Ann,60,70", "Bo,80,50", "Cy,70,90", "Di,50,62"]


@pytest.mark.parametrize(
    "below",
    [
        ["Average,65,68", "Max,80,90"],
        ["Max,80,90", "Min,50,50", "Average,65,68"],
        ["Total,260,272", "Median,65,66", "Mean,65,68", "Std Dev,12.9,16.8"],
        ["count,4,4", "mean,65,68", "std,12.9,16.8", "min,50,50", "25%,57.5,59", "max,80,90"],
        ["Class average:,65,68", "Highest,80,90", "Source: the register,,"],
        ["最高分,80,90", "最低分,50,50"],
        ["Maximum,80,90"],
        ["Max,80,"],
    ],
    ids=lambda below: " ".join(row.split(",")[0] for row in below),
)
def test_rows_of_statistics_are_left_out(below):
    table = read(text_of(*MARKS, *below))
    assert table.frame["name"].tolist() == ["Ann", "Bo", "Cy", "Di"] and not table.all_questions


@pytest.mark.parametrize("below", [["Max,80,55"], ["Max,95,95", "Min,40,40"], ["Max,75,58", "Average,67,66"]])
def test_a_student_called_max_stays(below):
    table = read(text_of(*MARKS, *below))
    assert table.frame["name"].tolist()[4:] == [row[:3] for row in below if "Average" not in row]
    assert not table.all_questions


def test_a_max_with_the_top_marks_is_asked_about():
    text = text_of(*MARKS, "Max,80,90")
    (question,) = read(text).all_questions
    answered = [read(text, **{question.option: answer}) for answer in question.answers]
    assert [len(table.frame) for table in (read(text), *answered)] == [4, 4, 5]
    assert not any(table.all_questions for table in answered)
    with pytest.raises(TableError, match="last_row must be one of data, summary"):
        read(text, last_row="keep")


@pytest.mark.parametrize(
    "text",
    [
        "(1, 2.1)\n(2, 3.9)\n(3, 6.2)",
        "(1,2.1),\n(2,3.9),\n(3,6.2)\n",
        "(1, 2.1) (2, 3.9) (3, 6.2)",
        "[[1, 2.1], [2, 3.9],\n [3, 6.2]]",
        "D = {(1, 2.1), (2, 3.9), (3, 6.2)}",
        "（1，2.1）\n（2，3.9）\n（3，6.2）",
        "(1; 2,1)\n(2; 3,9)\n(3; 6,2)",
        "(1, 2,1)\n(2, 3,9)\n(3, 6,2)",
        "Points:\n(1, 2.1)\n(2, 3.9)\n(3, 6.2)",
        "(x, y)\n(1, 2.1)\n(2, 3.9)\n(3, 6.2)",
        "x y\n(1 2.1)\n(2 3.9)\n(3 6.2)",
    ],
)
def test_points_in_brackets(text):
    names, *rows = contents(read(text))
    assert rows == [[1, 2.1], [2, 3.9], [3, 6.2]] and names == (["x", "y"] if "x" in text else ["col0", "col1"])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("A(1,1) B(2,5)", [["A", 1, 1], ["B", 2, 5]]),
        ("x,y\nA = (1,1)\nB = (2,5)", [["A", 1, 1], ["B", 2, 5]]),
        ("((1, 1), +1)\n((2, 5), -1)", [[1, 1, 1], [2, 5, -1]]),
        ("(1,1) red (2,5) red", [[1, 1, "red"], [2, 5, "red"]]),
        ("amount\n(1,234.5)\n(2,345)", [[-1234.5], [-2345]]),
        ("amount\n(1,5)\n(2,5)", [[-1.5], [-2.5]]),
        ("a;b\n(1,5);(2,5)\n(3,5);(4,5)", [[-1.5, -2.5], [-3.5, -4.5]]),
        ("(1,200.5)\t5\n(2,300.5)\t6", [[-1200.5, 5], [-2300.5, 6]]),
        ("phone,x\n(555 1) 45,1\n(555 2) 45,2", [["(555 1) 45", 1], ["(555 2) 45", 2]]),
    ],
)
def test_names_and_labels_of_points_and_brackets_that_are_none(text, rows):
    assert contents(read(text))[1:] == rows


@pytest.mark.parametrize(
    "text",
    [
        "x 1 2 3\ny 2.1 3.9 6.2",
        "x 1 2 4\ny 2 4 7",
        "x: 1, 2, 3\ny: 2, 4, 6",
        "x = [1, 2, 3]\ny = [2, 4, 6]",
        "hours\t1\t2\t3\nscore\t2.1\t3.9\t6.2",
    ],
)
def test_points_that_run_sideways_are_refused_for_that(text):
    with pytest.raises(TableError, match="sideways"):
        read(text)


def test_named_rows_are_not_sideways():
    assert read("A 1 2 4\nB 2 4 7").frame.shape == read("x 1 2 4\ny 2 4 7", header=0).frame.shape == (2, 4)
