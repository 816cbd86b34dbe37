"""Work ends once nobody waits for it, and nothing is lost by that."""

import threading
from dataclasses import replace

import pytest

from byhand.pages import find
from byhand.stage import answers, comparing
from byhand.stopping import Abandoned, checkpoint, each_while, only_while
from tests.desk import Desk


def after(calls):
    """Wanted at so many checkpoints, and not at the next."""
    left = iter(range(calls))
    return lambda: next(left, None) is not None


def test_an_inner_condition_does_not_hide_the_outer_one():
    with pytest.raises(Abandoned), only_while(lambda: False), only_while(lambda: True):
        checkpoint()
    checkpoint()


def test_a_stream_ends_quietly():
    assert list(each_while(after(2), iter("abc"))) == ["a", "b"]
    assert list(each_while(after(9), iter("abc"))) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "leave", [lambda desk: desk.send("set", lab="svm/multiclass", settings={"C": "10"}), lambda desk: desk.visit.rest()]
)
def test_a_fit_ends_at_a_newer_move_or_a_closed_tab(monkeypatch, leave):
    lab, fitting, go_on, ended = find("svm/multiclass")[1], threading.Event(), threading.Event(), []
    (view,) = lab.views

    def slow(problem, settings):
        fitting.set()
        assert go_on.wait(60)
        return view.scene(problem, settings)

    def ask():
        with pytest.raises(Abandoned):
            answers.page(desk.visit)
        ended.append(True)

    monkeypatch.setitem(vars(lab), "views", (replace(view, scene=slow),))
    desk, asking = Desk("/svm?lab=multiclass"), threading.Thread(target=ask)
    asking.start()
    assert fitting.wait(60)
    leave(desk)
    go_on.set()
    asking.join()
    assert ended and desk.told == Desk(desk.link).told


def test_frames_end_when_their_scene_is_replaced():
    desk = Desk("/ensembles?lab=adaboost")
    scene = desk.page["scene"]
    lines = answers.frames(desk.visit, scene["token"], scene["steps"])
    assert next(lines)
    desk.enter("n_estimators", "11")
    assert desk.page["scene"]["token"] != scene["token"] and list(lines) == []


@pytest.mark.parametrize("lab", ["ensembles/xgboost", "ensembles/forest", "clustering/choose-k", "networks/backprop"])
@pytest.mark.parametrize("calls", [0, 3, 12])
def test_a_lab_that_was_cut_short_shows_the_same_numbers_afterwards(lab, calls):
    link = "/" + lab.replace("/", "?lab=") + "&mode=train" * lab.endswith("backprop")
    desk = Desk(link)
    with pytest.raises(Abandoned), only_while(after(calls)):
        answers.page(desk.visit)
    assert desk.told == Desk(link).told


def test_a_model_of_compare_that_was_stopped_within_a_fold_waits_again():
    comparison = comparing.compared_now(Desk("/compare").state).comparison
    boosting, shares = comparison.entrants["gbdt"], []
    with pytest.raises(Abandoned), only_while(after(50)):
        comparison.work_out(boosting, shares.append)
    assert shares == [0] and boosting in comparison.waiting
    comparison.work_out(boosting)
    assert comparison.results["gbdt"].scores["accuracy"] > 0.9
