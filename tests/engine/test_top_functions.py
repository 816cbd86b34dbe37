"""Each step record comes from a line of a top function, which is short and is in the manual's reading order."""

import ast
import inspect
import sys
from dataclasses import fields
from textwrap import dedent

import numpy as np

from byhand.engine.records import Record
from tests.engine.test_every_model import FRAME, made, over, target
from tests.support import ROOT

LONGEST = 30  # lines, without the signature and the docstring
MANUAL = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs" / "engine").glob("*.md"))


def first_yields(kind):
    """Each record, with the code that yielded it first. The others only pass it on."""
    yielded_by = {}

    def watch(frame, event, value):
        if event == "return" and frame.f_code.co_flags & inspect.CO_GENERATOR:
            yielded_by.setdefault(id(value), (value, frame.f_code))

    sys.setprofile(watch)
    try:
        records = list(made(kind).steps(FRAME, target(kind)))
    finally:
        sys.setprofile(None)
    return [yielded_by[id(record)] for record in records]


def is_frozen(value):
    if isinstance(value, Record):
        return all(is_frozen(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, tuple):
        return all(map(is_frozen, value))
    if isinstance(value, np.ndarray):
        return not value.flags.writeable
    return isinstance(value, int | float | str | np.generic | range | slice | None)


@over()
def test_records_are_frozen_and_belong_to_a_top_function(kind):
    found = first_yields(kind)
    assert found
    for record, _code in found:
        assert is_frozen(record), record
    for code in {code for _record, code in found}:
        assert code.co_name.endswith("_steps") and code.co_name in MANUAL, code
        function = ast.parse(dedent(inspect.getsource(code))).body[0]
        assert function.end_lineno - function.body[1].lineno < LONGEST, code
