import copy
import pickle
from dataclasses import FrozenInstanceError, replace
from typing import ClassVar, NamedTuple

import numpy as np
import pytest

from byhand.engine.records import Record


class Line(NamedTuple):
    w: np.ndarray
    b: float


class Step(Record):
    x: np.ndarray
    line: Line | None
    stop: str = ""


class Booked(Step):
    symbols: ClassVar = {"ξ": "x", "b": "line.b", "stop": "stop"}


def test_nothing_in_a_record_can_be_written_to_but_the_callers_array_still_can():
    x = np.zeros(3)
    step = Step(x, Line(np.ones(2), 1.0))
    with pytest.raises(FrozenInstanceError):
        step.stop = "cap"
    for made in (step, replace(step, stop="cap"), copy.deepcopy(step), pickle.loads(pickle.dumps(step))):
        assert not made.x.flags.writeable and not made.line.w.flags.writeable
    assert x.flags.writeable


def test_a_record_prints_on_one_line_in_its_symbols():
    line = Line(np.eye(2), np.float64(2 / 3))
    assert repr(Step(np.arange(2), line)) == "Step(x=[0, 1], line=(w=[[1, 0], [0, 1]], b=0.6667))"
    assert repr(Booked(np.array([0.25, -0.0]), line, "cap")) == "Booked(ξ=[0.25, 0], b=0.6667, stop='cap')"
    assert repr(Booked(np.arange(100.0), None)) == "Booked(ξ=[0, 1, 2, ..., 97, 98, 99])"
