"""Filling a paper in, on /solve and in a lab."""

import json
import re

from byhand.homework import methods
from byhand.i18n import speaking
from byhand.lab.wire import dumps
from byhand.stage import solving
from byhand.stage.page.solution import solution_field
from tests.desk import Desk


def checking(link):
    desk = Desk(link)
    desk.send("fold", name=solving.CHECK, open=True)
    return desk


def field(desk):
    with speaking(desk.state.language):
        return json.loads(dumps(solution_field(desk.state)))


def write(desk, question, text):
    desk.send("write", paper=field(desk)["marked"]["paper"], question=question, text=text)
    return field(desk)["marked"]


def test_every_method_has_a_blank_for_each_question_and_shows_no_long_answer():
    for offer in (offer for offers in methods.by_topic().values() for offer in offers):
        desk = checking(f"/solve?method={offer.method.id}")
        sent, solved = field(desk)["solution"]["chapters"], solving.solved(desk.state)
        steps = json.dumps([wire for wire, one in zip(sent, solved.solution.chapters, strict=True) if not one.is_given])
        assert set(re.findall(r'"id": "([\d.]+)"', steps)) == {one.id for one in solved.paper.questions} != set()
        long = {
            f"{abs(one.answer):.4g}" for one in solved.paper.questions if abs(round(one.answer, 3) - one.answer) > 1e-9
        }
        assert not long & set(re.findall(r"\d+\.\d+\b", steps)), offer.method.id


def test_what_is_written_stays_and_is_marked_anew_when_the_exercise_is_corrected():
    desk = checking("/solve?method=entropy")
    desk.send("type-givens", text="P = 0.5, 0.3, 0.2")
    assert write(desk, "1", "0.5")["first"] == "1"
    desk.send("speak", language="zh")
    desk.send("type-givens", text="P = 0.5, 0.25, 0.25")
    marked = field(desk)["marked"]
    assert marked["first"] is None and (marked["marks"]["1"]["text"], marked["marks"]["1"]["kind"]) == ("0.5", "right")
    desk.arrive("/solve?method=kl")
    assert field(desk)["marked"]["marks"] == {}
    desk.arrive("/solve?method=entropy")
    assert write(desk, "2", "<b>")["marks"].keys() == {"1", "2"}
    desk.send("clear-paper", paper=marked["paper"])
    assert not desk.state.attempts


def test_a_number_that_no_slip_gives_is_offered_its_operands():
    desk = checking("/solve?method=least-squares")
    slope = next(one for one in solving.solved(desk.state).paper.questions if one.label == "Least-squares slope")
    mark = write(desk, slope.id, "123.4")["marks"][slope.id]
    assert "no slip" in mark["message"] and "Sum of x times y" in [one["label"] for one in mark["operands"]]
    rows = next(one["id"] for one in mark["operands"] if "." in one["id"])
    assert write(desk, rows, "77")["first"] == rows


def test_a_table_that_repeats_short_answers_is_left_out():
    assert "merge height" in str(field(Desk("/solve?method=linkage")))
    assert "merge height" not in str(field(checking("/solve?method=linkage")))
