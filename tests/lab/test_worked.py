import html
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand.i18n import fmt
from byhand.lab import Grid, LogScale, Matrix, Scene, Worked
from byhand.lab.arithmetic import exp, frac, inv, matrix, num, total
from tests.support import check_worked

seeded = settings(derandomize=True, deadline=None)


def on_screen(expression, digits=4):
    return html.unescape(re.sub("<[^>]*>", "", "".join(expression.terms(digits))))


def test_brackets_stand_where_they_are_needed():
    assert on_screen((num(1) + 2) * 3 - (num(4) - 5)) == "(1+2)×3−(4−5)"
    assert on_screen(num(-2) * 3 + num(-1) * 4) == "−2×3+(−1×4)"
    assert on_screen(num(-2) ** 2) == "(−2)2"
    assert on_screen(-(num(1) + 2)) == "−(1+2)"


def test_more_digits_are_shown_only_where_the_result_needs_them():
    assert Worked("", "", num(1.23456) + 2, 3.23456).expression == "((1.235) + (2))"
    assert Worked("", "", num(1.23456) - 1.23401, 0.00055).expression == "((1.23456) - (1.23401))"


def test_a_number_that_needs_all_its_digits_is_written_out():
    a, b = 1e12 + 0.25, 1e12 - 1.125
    line = Worked("", "", num(a) - b, a - b)
    assert on_screen(line.numbers, line.digits) == "1000000000000.25−999999999998.875"


def test_a_wrong_result_fails_the_check():
    with pytest.raises(AssertionError):
        check_worked(Worked("", "", frac(9, 15), 0.6002))


def test_rounding_noise_is_zero_and_a_tiny_result_is_not():
    assert on_screen(Worked("", "", num(0.1) + 0.2 - 0.3, 0.1 + 0.2 - 0.3).answer) == "0"
    assert on_screen(Worked("", "", exp(-50) * 0.5, np.exp(-50) / 2).answer) == "9.644×10−23"
    solved = Worked("", "", inv(matrix([[1e25, 0], [0, 2]])) @ matrix([2e25, 1]), [2, 0.5])
    assert solved.answer.value(4).ravel().tolist() == [2, 0.5]


@seeded
@given(
    st.lists(
        st.tuples(st.floats(-1e6, 1e6, width=32), st.floats(-1e3, 1e3).filter(lambda v: abs(v) > 1e-9)),
        min_size=1,
        max_size=5,
    )
)
def test_the_digits_shown_give_the_result_shown(pairs):
    check_worked(Worked("", "", total(num(a) * b for a, b in pairs), sum(a * b for a, b in pairs)))


def test_names_in_a_formula_stay_text():
    line = Worked("", r"P(\text{@c})", names={"c": "<img src=x> \\frac @c"})
    assert "&lt;img src=x&gt; \\frac @c" in line.formula_mathml()[0]


def test_numbers_read_well():
    assert [fmt(v) for v in (0.25, -1234567.8, 1.23456e-7, np.inf, 7, -0.0)] == [
        "0.25",
        "−1234568",
        "1.235e−7",
        "∞",
        "7",
        "0",
    ]


@seeded
@given(st.lists(st.tuples(st.text(), st.floats(-1e9, 1e9)), min_size=1, max_size=5).map(tuple))
def test_tables_survive_the_address(rows):
    grid, numbers = Grid("g", "", None, ("name", "p")), tuple((value, 1.0) for _, value in rows)
    assert grid.parse(grid.format(rows)) == rows
    assert Matrix("m", "", None).parse(Matrix("m", "", None).format(numbers)) == numbers


def test_a_log_slider_holds_the_typed_value():
    assert LogScale("C", "", 1, 0.1, 2, also=(np.inf,)).ladder(0.25) == [0.1, 0.2, 0.25, 0.5, 1, 2, np.inf]


def test_a_long_run_keeps_its_early_steps_and_its_last():
    playlist = Scene(range(1, 100_001), None, start=5000).playlist
    assert playlist[:60] == list(range(1, 61)) and {5000, 100_000} <= set(playlist) and len(playlist) <= 120
