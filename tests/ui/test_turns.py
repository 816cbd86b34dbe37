"""Who computes next. The turns' lengths are set here, so that nothing depends on the machine's speed."""

import threading
import time

import pytest

from byhand.stopping import Abandoned, checkpoint, only_while
from byhand.ui import turns


@pytest.fixture
def line(monkeypatch):
    for name in ("FIRST_TURN", "LATER_TURN", "STARVED_AFTER"):
        monkeypatch.setattr(turns, name, 600)
    return turns.Turns()


def queued(line, order, name, **options):
    """A thread that has asked for a turn."""

    def work():
        with line.taken(**options):
            order.append(name)

    before = len(line._new) + len(line._others)
    (thread := threading.Thread(target=work)).start()
    while len(line._new) + len(line._others) == before:
        time.sleep(0.001)
    return thread


def test_new_requests_go_one_at_a_time_and_before_frames_made_ahead(line):
    order = []
    with line.taken():
        threads = [queued(line, order, "frame", is_new=False), queued(line, order, "a"), queued(line, order, "b")]
        checkpoint()
        assert order == []
    for thread in threads:
        thread.join()
    assert order == ["a", "b", "frame"]


def test_long_work_gives_way_at_a_checkpoint_once_its_turn_is_up(line):
    order = []
    with line.taken():
        thread = queued(line, order, "quick")
        line._ends = 0
        checkpoint()
        order.append("long")
    thread.join()
    assert order == ["quick", "long"]


def test_work_that_is_blocked_holds_nobody_up(line, monkeypatch):
    monkeypatch.setattr(turns, "FIRST_TURN", 0.01)
    with line.taken(), line.taken():
        assert list(line.for_each(iter("abc"))) == ["a", "b", "c"]


def test_frames_are_not_starved(line, monkeypatch):
    order = []
    with line.taken():
        threads = [queued(line, order, "a"), queued(line, order, "frame", is_new=False)]
        monkeypatch.setattr(turns, "STARVED_AFTER", 0)
    for thread in threads:
        thread.join()
    assert order == ["frame", "a"]


def test_long_work_without_a_place_lets_go_and_is_begun_again(line):
    order, line._places = [], threading.Semaphore(0)

    def long_work():
        order.append("begun")
        try:
            if len(order) == 1:
                quick = queued(line, order, "quick")
                line._ends = 0
                threading.Thread(target=lambda: (quick.join(), line._places.release())).start()
            checkpoint()
        finally:
            order.append("let go")
        return "done"

    assert line.run(long_work) == "done"
    assert order == ["begun", "let go", "quick", "begun", "let go"]
    assert line._places.acquire(blocking=False)
    assert not line._places.acquire(blocking=False)


def test_quick_work_needs_no_place_and_abandoned_work_is_not_begun_again(line):
    line._places, begun = threading.Semaphore(0), []
    assert line.run(lambda: (checkpoint(), "done")[1]) == "done"
    with pytest.raises(Abandoned), only_while(lambda: False):
        line.run(lambda: (begun.append(1), checkpoint()))
    assert begun == [1]
