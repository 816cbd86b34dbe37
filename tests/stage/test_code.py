"""The Code switch: in the visit and the link, and what it costs while it is off."""

import sys

from byhand.lab.tracing import recording
from tests.desk import Desk

LINK = "/ensembles?lab=adaboost&step=2"


def code_of(desk):
    (frame,) = desk.page["scene"]["frames"]
    return frame["parts"].get(frame.get("code"))


def test_nothing_is_traced_or_sent_until_the_switch_is_on(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(sys, "settrace")
        desk = Desk(LINK)
        assert desk.page["scene"]["hasCode"] and not code_of(desk) and "code" not in desk.address
    told = desk.told
    desk.to_lab("code", on=True)
    assert {"name": "m", "owner": "m", "changed": True, "was": None, "now": ["2"]} in code_of(desk)["values"]
    assert desk.told == told


def test_a_link_carries_the_switch_and_another_lab_keeps_it():
    desk = Desk(LINK + "&code=1")
    assert code_of(Desk(desk.link)) == code_of(desk)
    desk.send("open-lab", lab="ensembles/bias-variance")
    assert not desk.page["scene"]["hasCode"] and "code" not in desk.address
    desk.send("open-lab", lab="ensembles/gbdt")
    assert code_of(desk)
    desk.arrive(LINK)
    assert not code_of(desk)


def test_a_step_beyond_the_trace_says_so(monkeypatch):
    monkeypatch.setattr(recording, "MOST_BYTES", 60_000)
    assert code_of(Desk("/ensembles?lab=adaboost&step=1&code=1"))["lit"]
    late = code_of(Desk("/ensembles?lab=adaboost&step=10&code=1"))
    assert not late["lit"] and not late["values"] and "too long" in late["note"]
