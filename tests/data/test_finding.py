"""Data rows that look like titles or notes, and titles and notes that look like data."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from byhand.data import Table, read_table, suggest


def lines(count, make):
    return "".join(make(i) + "\n" for i in range(count))


def read(text):
    return read_table(text.encode())


HEAD, NAMES = "name,x,y,z\n", ["name", "x", "y", "z"]
BODY = lines(8, lambda i: f"n{i},{i}.5,{i * 2},{i + 3}")
PROSE = lines(60, lambda i: "A remark" + " more" * (i % 4))

KEPT = {
    "a stray and gaps at the end": (HEAD + BODY + "Al,abs,,\n", 9),
    "words under the header": (HEAD + "Al,absent,absent,absent\n" + BODY, 9),
    "a last row after a blank line": (HEAD + BODY + "\nAl Bo,1,,\n", 9),
    "double spacing": ((HEAD + BODY + "Al,,,\n").replace("\n", "\r\r\n"), 9),
    "a sparse end after a blank line further up": ("a,b,c,d\nx,y,z,w\np,q,r,s\n\nx,y,z,w\nx,q,r,s\nk,l,,\n", 5),
    "a label that begins like a note": (HEAD + BODY + "Note pad,4,,\n说明书,4,,\n", 10),
    "a company called Total": ("firm,sales,staff\nShell,344,80\nBP,282,70\nExxon,279,71\nTotal,176,107\n", 4),
    "a rating of Average": ("rating,n\nPoor,3\nGood,10\nExcellent,4\nAverage,8\n", 4),
    "no header, a sparse first row": ("Al,,,\n" + BODY, 9),
    "no header, a stray in the first row": ("Al,absent,3,4\n" + BODY, 9),
    "no header, labels and prose": ("ham\tGo on, then\nham\tOk\nspam\tFree entry\nham\tSee you\n", 4),
    "a doubled tab": ("1.5\t2\t3\n" * 4 + "1.5\t\t2\t3\n", 5),
    "bare quotation marks between tabs": ('id\ttext\n1\t"Great" film\n2\t"Bad\n3\tfine\n4\tsaid "so"\n', 4),
    "long cells of many lines": ("id,text\n" + lines(3, lambda i: f'{i},"' + 'a, b; ""c"" | d\n' * 90 + '"'), 3),
}


@pytest.mark.parametrize("name", KEPT)
def test_no_data_row_is_left_out(name):
    text, rows = KEPT[name]
    assert len(read(text).frame) == rows


AROUND = {
    "a long title": (PROSE + "\n", ""),
    "many comments": (lines(250, lambda i: f"# key {i}: v, w"), ""),
    "many labelled facts": (lines(20, lambda i: f"key{i},{i}") + "\n", ""),
    "long notes": ("", "\n" + PROSE),
    "a padded sentence": ("", "Figures for the last year are provisional,,,\n"),
    "a sum and a mean": ("", "Total,32,56,52\nMean,4,7,6.5\n"),
    "statistics set apart": ("", "\nMean,4,7,6.5\nSD,2.4,4.9,2.4\n"),
    "another table": ("", "\nk,v\na,1\nb,2\n"),
}


@pytest.mark.parametrize("name", AROUND)
def test_what_is_around_the_table_is_left_out_and_counted(name):
    above, below = AROUND[name]
    table = read(above + HEAD + BODY + below)
    assert_frame_equal(table.frame, read(HEAD + BODY).frame)
    assert [note.values["n"] for note in table.notes] == [len((above + below).strip().splitlines())]


GROUPED = ["name", "Height min", "Height max", "Weight min", "Weight max"]
FIVE = lines(3, lambda i: f"n{i},1,2,3,{i}")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (",Height,,Weight,\nname,min,max,min,max\n" + FIVE, GROUPED),
        ("name,Height,,Weight,\n,min,max,min,max\n" + FIVE, GROUPED),
        ("name,Height,Height,Weight,Weight\n,min,max,min,max\n" + FIVE, GROUPED),
        ("name,height\n,cm\na,170\nb,180\nc,165\n", ["name", "height"]),
        ("name,,,z\n" + lines(3, lambda i: f"n{i},1,2,3"), ["name", "Unnamed 2", "Unnamed 3", "z"]),
        ("a,b,c\n" + "1,2,3,,\n" * 3, ["a", "b", "c"]),
        ("land,1/22/20,1/23/20\nPeru,3,4\nChad,1,2\nFiji,2,5\n", ["land", "1/22/20", "1/23/20"]),
        ("sample,400,410,420\n" + "a,0.1,0.2,0.4\n" * 3, ["sample", "400", "410", "420"]),
        ("1,2,3,4,5\n2,3,4,5,6\n3,4,5,6,7\n", ["col0", "col1", "col2", "col3", "col4"]),
        ("# x y\n1 2\n4 5\n7 8\n", ["x", "y"]),
        ('"a" "b"\n"1" "x y" NA\n"2" "z" 2\n"3" "w" 3\n', ["Unnamed 1", "a", "b"]),
        ("a\tb\nr1\t1\t2\nr2\t3\t\nr3\t4\t5\n", ["Unnamed 1", "a", "b"]),
        ('18.0   8   307.0\t"a car"\n' * 3, ["col0", "col1", "col2", "col3"]),
        ("1,Up,Kids|Comedy\n2,Big,Kids|Fantasy\n3,Heat,Action|Crime\n", ["col0", "col1", "col2"]),
        ("address\n12 High St\n14 Low Rd\n9 Main St\n", ["address"]),
        ("身高，体重\n170，60\n180，70\n165，55\n", ["身高", "体重"]),
    ],
)
def test_the_names_over_three_rows(text, names):
    frame = read(text).frame
    assert (list(frame), len(frame)) == (names, 3)


@pytest.mark.parametrize(
    "cells",
    [
        [f"PC 1759{i}" if i % 5 == 0 else f"11380{i}" for i in range(20)],
        ["AA", "Aa", "aa", "Aa"],
        ['"Great" film', "fine", 'said "so"'],
    ],
)
def test_text_is_kept_as_written(cells):
    assert read("k\tv\n" + lines(len(cells), lambda i: f"{i}\t{cells[i]}")).frame["v"].tolist() == cells


def test_quotation_marks_as_r_escapes_them():
    assert read('"a","b"\n"say \\"hi\\", then",1\n"z",2\n').frame["a"].tolist() == ['say "hi", then', "z"]


def test_utf_16_without_a_mark():
    assert list(read_table((HEAD + BODY).encode("utf-16-le")).frame) == NAMES


@pytest.mark.parametrize(
    ("raw", "told"),
    [
        ("имя,балл\nИван,90\nОльга,85\n".encode("cp1251"), "choose another encoding"),
        (b"a,t\n1,24/01/02\n2,15/03/02\n", "24/01/02 is read as 2002-01-24"),
        (b"a,t\n1,50%\n2,0.25\n3,75%\n", "“0.25” (row 3)"),
        (b"land,2015\nPeru,3.5\nChad,1.2\n", "taken as the header"),
    ],
)
def test_a_guess_is_told(raw, told):
    assert any(told in note for note in read_table(raw).notes)


def test_default_columns_avoid_years_and_a_second_target():
    x = pd.Series(range(40)) * 1.5
    table = Table(pd.DataFrame({"X1": x % 11, "Y1": x + 1, "Y2": x, "since": [0, *range(1980, 2019)]}))
    assert suggest.number_target(Table(table.frame[["X1", "since"]])) == "X1"
    assert suggest.telling_columns(table, ["X1", "Y1", "since"], 1, "Y2", classes=False) == ["X1"]
