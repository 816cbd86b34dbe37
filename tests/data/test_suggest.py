"""The first guess at a table's target, its kind, and what a clustering sets aside."""

import pytest

from byhand.data import Table, read_table, suggest
from tests import made_up


def guessed(table):
    return suggest.target(table), "classes" if suggest.prefers_classes(table) else "number"


def typed(text):
    return read_table(text.replace(" ", "\n").encode())


@pytest.mark.parametrize(
    ("columns", "rows", "target", "kind"),
    [
        ("area:t3, income:w, repaid:2", 60, "repaid", "classes"),
        ("area:t3, income:w, risk:4", 60, "risk", "classes"),
        ("smoking_status:t4, bmi:n, stroke:2", 60, "stroke", "classes"),
        ("hours:n, score:w", 8, "score", "number"),
        ("score:w, hours:n", 8, "score", "number"),
        ("hours:n, points:w", 8, "points", "number"),
        ("hours:n, score:4", 8, "score", "number"),
        ("长度:n, 宽度:n, 类别:5", 12, "类别", "classes"),
        ("类别:20, 长度:n, 宽度:n", 200, "类别", "classes"),
        ("label:10, p0:w, p1:w", 200, "label", "classes"),
        ("x1:n, x2:n, y:3", 9, "y", "classes"),
        ("acid:n, alcohol:n, quality:6", 200, "quality", "number"),
        ("面积:n, 房价(万元):n, 楼层:w", 20, "房价(万元)", "number"),
        ("carat:n, cut:t5, price:w, x:n, y:n, z:n", 200, "price", "number"),
        ("GRE Score:w, TOEFL Score:w, Research:2, Chance:n", 200, "Chance", "number"),
        ("survived:2, age:n, class:t3, alone:t2", 200, "survived", "classes"),
        ("Day:id, Outlook:t3, Wind:t2, PlayTennis:t2", 14, "PlayTennis", "classes"),
        ("x:n, y:n, class:t2", 20, "class", "classes"),
        ("x:n, y:n, cluster:3", 20, "cluster", "classes"),
        ("x:n, y:n, error:n", 20, "y", "number"),
        ("x:n, z:n, name:id", 4, "z", "number"),
    ],
)
def test_the_target_and_its_kind(columns, rows, target, kind):
    assert guessed(Table(made_up.shaped(columns, rows))) == (target, kind)


def test_files_in_well_known_shapes():
    assert guessed(read_table(made_up.sms().encode())) == ("v1", "classes")
    assert guessed(Table(made_up.loans())) == ("Loan_Status", "classes")
    assert guessed(Table(made_up.passengers())) == ("Survived", "classes")
    assert suggest.number_target(Table(made_up.passengers())) == "Fare"


def test_a_mostly_empty_column_is_no_target_of_either_kind():
    frame = made_up.shaped("a:n, b:n, group:t2, extra:n, remark:t2")
    frame.loc[6:, ["extra", "remark"]] = None
    assert (suggest.class_target(Table(frame)), suggest.number_target(Table(frame))) == ("group", "b")


@pytest.mark.parametrize(
    ("table", "label"),
    [
        (typed("x,y 1,1 2,1 4,3 5,4 1,2 2,2"), None),
        (typed("x,y 1,1 2,1 8,2 9,2 1,2 8,1"), None),
        (typed("a,b,c 1,1,0 2,1,1 8,2,0 9,2,1"), None),
        (typed("name,x,y A,1,1 B,2,1 C,4,3 D,5,4"), None),
        (typed("x1,x2,y 1,1,1 2,1,1 8,2,-1 9,2,-1"), "y"),
        (typed("x,y,类别 1,1,1 2,1,1 8,2,2 9,2,3"), "类别"),
        (Table(made_up.shaped("gender:t2, income:w, spending:w")), None),
        (Table(made_up.shaped("income:w, spending:w, children:5")), None),
        (Table(made_up.shaped("a:n, b:n, flower:t3")), "flower"),
        (Table(made_up.passengers()), "Survived"),
    ],
)
def test_a_clustering_sets_aside_only_what_is_plainly_a_label(table, label):
    assert suggest.plain_label(table) == label
