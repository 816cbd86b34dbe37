"""The recorder on small functions whose every line is known, and the text of values."""

import inspect
import sys
import threading

import numpy as np
import pytest

from byhand.engine import AdaBoostClassifier
from byhand.engine.ensembles.reweighting import adaboost_steps
from byhand.lab.tracing import NotTracedError, recording, shared_cache
from byhand.lab.tracing.recording import recorded
from byhand.lab.tracing.values import copied


def tally_steps(rounds):
    """Writes to its array in place."""
    totals = np.zeros(2)
    for t in range(rounds):
        if t % 2:
            totals[1] += t
        else:
            totals[0] -= 1
        yield t
        done = t + 1
    return done


def texts(call, begin, end):
    lines, first = inspect.getsourcelines(call.source.function)
    return [lines[entry.statement.lines.start - first].strip() for entry in call.entries[begin + 1 : end + 1]]


def test_a_round_has_the_lines_that_ran_and_copies_of_the_values():
    (call,) = recorded([tally_steps], lambda: list(tally_steps(4)))
    ran = texts(call, call.round(1).end, call.round(2).end)
    assert ran == ["for t in range(rounds):", "if t % 2:", "totals[1] += t", "yield t", "done = t + 1"]
    held = [value.entries.tolist() for value in call.values_of("totals")]
    assert held == [[0, 0], [-1, 0], [-1, 1], [-2, 1], [-2, 4]]
    assert texts(call, call.round(4).end, call.round(5).end) == ["for t in range(rounds):", "return done"]
    assert call.round(5).is_past_end and not call.round(4).is_past_end


def test_the_values_are_those_of_the_records_of_an_untraced_run():
    X, y = np.arange(10.0)[:, None], [1, 1, 1, 0, 0, 0, 1, 1, 1, 0]
    records = list(AdaBoostClassifier(n_estimators=3).steps(X, y))
    (call,) = recorded([adaboost_steps], lambda: AdaBoostClassifier(n_estimators=3).fit(X, y))
    for name, part in {"e": "error", "alpha": "alpha", "w_next": "updated"}.items():
        for value, record in zip(call.values_of(name), records, strict=True):
            assert value.entries.tolist() == np.ravel(getattr(record, part)).tolist()


def test_other_threads_are_not_watched_and_the_tracer_before_comes_back():
    def work():
        other = threading.Thread(target=lambda: list(tally_steps(1)))
        other.start()
        other.join()

    before = sys.gettrace()
    assert recorded([tally_steps], work) == []
    with pytest.raises(ZeroDivisionError):
        recorded([tally_steps], lambda: 1 / 0)
    assert sys.gettrace() is before


@pytest.mark.parametrize(("bound", "value"), [("MOST_BYTES", 50_000), ("MOST_SECONDS", 0.05)])
def test_a_run_is_given_up_at_a_bound_and_keeps_its_early_steps(monkeypatch, bound, value):
    monkeypatch.setattr(recording, bound, value)
    (call,) = recorded([tally_steps], lambda: sum(tally_steps(10**9)))
    assert not call.round(2).is_past_end
    with pytest.raises(NotTracedError):
        call.round(10**8)


def test_a_traced_run_goes_past_a_shared_cache():
    fit = shared_cache(2)(lambda rounds: list(tally_steps(rounds)))
    assert fit(3) is fit(3)
    assert len(recorded([tally_steps], lambda: fit(3))) == 1


@pytest.mark.parametrize(
    ("held", "before", "text"),
    [
        (1 / 3, None, "0.3333"),
        (np.float64(-0.0), None, "0"),
        (np.eye(2), None, "[[1, 0], [0, 1]]"),
        (np.arange(50), None, "(50) [0, 1, 2, 3, …]"),
        (np.arange(40).reshape(20, 2), None, "(20×2) [[0, 1], [2, 3], …]"),
        (np.arange(40).reshape(2, 20), None, "(2×20) [[0, 1, 2, 3, …], …]"),
        (np.eye(30)[17], np.zeros(30), "(30) … [17]=*1* …"),
        ([np.nan, 2.0], [np.nan, 1.0], "[nan, *2*]"),
        ({0: 0.5, 4: 0.25}, None, "{0: 0.5, 4: 0.25}"),
    ],
)
def test_a_value_is_short_and_marks_what_changed(held, before, text):
    value = copied("v", held)["v"]
    pieces = value.written(value.differences(copied("v", before).get("v")))
    assert "".join(f"*{piece}*" if is_marked else piece for piece, is_marked in pieces) == text
