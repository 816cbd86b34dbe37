import html
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand.i18n import fmt
from byhand.lab import Grid, LogScale, Matrix, Scene, Sheet, Worked
from byhand.lab.arithmetic import exp, frac, inv, ln, matrix, maximum, num, sqrt, total
from byhand.lab.digits import Digits
from byhand.lab.notation import Latex, MathML, Plain
from tests.support import check_worked

seeded = settings(derandomize=True, deadline=None)


def on_screen(expression, digits=None):
    return html.unescape(re.sub("<[^>]*>", "", "".join(MathML(digits).terms(expression))))


def typed(*lines):
    """The lines of one step, as plain text."""
    plain = Plain(Digits(lines))
    forms = ((("".join(one.numbers), one.exact, one.result)) for one in map(plain.line, lines))
    return [" = ".join(filter(None, parts)) for parts in forms]


def test_brackets_stand_where_they_are_needed():
    assert on_screen((num(1) + 2) * 3 - (num(4) - 5)) == "(1+2)×3−(4−5)"
    assert on_screen(num(-2) * 3 + num(-1) * 4) == "−2×3+(−1×4)"
    assert on_screen(num(-2) ** 2) == "(−2)2"
    assert on_screen(-(num(1) + 2)) == "−(1+2)"


def test_more_digits_are_shown_only_where_the_result_needs_them():
    assert typed(Worked("", "", num(1.2345678) + 2, 3.2345678)) == ["1.235 + 2 = 3.235"]
    assert typed(Worked("", "", num(1.2345671) - 1.2340171, 0.00055)) == ["1.23457 − 1.23402 = 0.00055"]


def test_a_number_that_needs_all_its_digits_is_written_out():
    a, b = 1e12 + 0.25, 1e12 - 1.125
    line = Worked("", "", num(a) - b, a - b)
    assert on_screen(line.numbers, Digits([line])) == "1000000000000.25−999999999998.875"


def test_a_quantity_has_the_same_digits_throughout_a_step():
    first = Worked("", "", exp(0.21), np.exp(0.21))
    second = Worked("", "", first.ref - 1.2, np.exp(0.21) - 1.2)
    assert typed(first) == ["exp(0.21) = 1.234"]
    assert typed(first, second) == ["exp(0.21) = 1.23368", "1.23368 − 1.2 = 0.03368"]
    digits = Digits([first, second])
    assert digits.in_sentence("It is 1.234, not 11.234.", [first]) == "It is 1.23368, not 11.234."
    assert Sheet("", [""], [[-np.exp(0.21)]]).wire(digits)["rows"] == [["−1.23368"]]


@pytest.mark.parametrize(
    ("numbers", "written"),
    [
        (frac(4, 6), "4/6 = 2/3 = 0.6667"),
        (frac(2, 3), "2/3 = 0.6667"),
        (frac(1, 64), "1/64 = 0.015625"),
        (num(7 / 17) * (4 / 9) * (1 / 3), "7/17 × 4/9 × 1/3 = 28/459 = 0.061"),
        (sqrt(num(2) ** 2 + 4), "√(2² + 4) = 2√2 = 2.828"),
        (-frac(1, sqrt(2)), "−1/√2 = −√2/2 = −0.7071"),
        (num(1 / 3) ** 2 - 1, "(1/3)² − 1 = −8/9 = −0.8889"),
        (num(25 / 306) + 1 / 3 + np.e, "0.0817 + 1/3 + 2.718 = 3.133"),
        (matrix([1, np.e]) * frac(1, 3), "[1; 2.7183] × 1/3 = [0.3333; 0.9061]"),
        (frac(1000, 1001), "1000/1001 = 0.999"),
        (frac(1, 2 / 7), "1/(2/7) = 3.5"),
        (matrix([1, 2]) * frac(1, 3), "[1; 2] × 1/3 = [1/3; 2/3] = [0.3333; 0.6667]"),
    ],
)
def test_exact_numbers_stay_exact_while_they_are_short(numbers, written):
    line = Worked("", "", numbers, numbers.value())
    assert typed(line) == [written]
    check_worked(line)


@pytest.mark.parametrize(
    "around",
    [
        lambda long: long,
        lambda long: sqrt(frac(long, num(20) - 1)),
        lambda long: 1 - frac(3, long) * 2,
        lambda long: -long,
        lambda long: frac(1, 20) * long - long,
        lambda long: ln(long) ** 2 + maximum(long, 0),
    ],
)
def test_a_long_sum_breaks_between_its_terms_wherever_it_stands(around):
    numbers = around(total((num(k + 0.5) - 3.5) ** 2 for k in range(20)))
    check_worked(Worked("", "", numbers, numbers.value()))
    pieces = Plain().terms(numbers)
    assert len(pieces) >= 20 and sum(piece.endswith("− 3.5)²") for piece in pieces) >= 19


def test_the_square_of_rounding_noise_is_zero_and_that_of_a_small_difference_is_not():
    assert Worked("", "", sqrt((num(0.1 + 0.2) - 0.3) ** 2), 0.1 + 0.2 - 0.3).settled == 0
    assert Worked("", "", (num(1e9 + 0.5) - 1e9) ** 2, 0.25).settled == 0.25
    assert Worked("", "", (num(1e8 + 0.5) - 1e8) * (num(1e8 + 2) - 1e8), 1.0).settled == 1


def test_lines_are_aligned_on_the_first_equals_sign_outside_brackets():
    written = Latex().line(Worked("", r"P(Y=c) = \sum_{i=1}^n p_i \allowbreak = 1"))
    assert (written.name, written.formula) == ("P(Y=c)", [r"\sum_{i=1}^n p_i", "= 1"])


def test_lines_stay_right_where_a_quantity_cannot_keep_its_digits():
    a, b = np.pi / 38.5, np.e / 53
    itself = Worked("", "", num(a) * -195 - num(b) * 196 + num(a + b) * 195, -b)  # its result is one of its operands
    check_worked(itself)
    chain = [Worked("", "", num(np.pi), np.pi)]
    for _ in range(12):  # each loses three digits of the one before
        numbers = (chain[-1].ref - round(chain[-1].result, 3)) * 1000 + np.e
        chain.append(Worked("", "", numbers, numbers.value()))
    digits = Digits(chain)
    for line in chain:
        check_worked(line, digits)
    assert max(len(digits.decimal(line.result)) for line in chain) <= 9


def test_a_wrong_result_fails_the_check():
    with pytest.raises(AssertionError):
        check_worked(Worked("", "", frac(9, 15), 0.6002))


def test_rounding_noise_is_zero_and_a_tiny_result_is_not():
    assert Worked("", "", num(0.1) + 0.2 - 0.3, 0.1 + 0.2 - 0.3).settled == 0
    assert on_screen(Worked("", "", exp(-50) * 0.5, np.exp(-50) / 2).ref) == "9.644×10−23"
    solved = Worked("", "", inv(matrix([[1e25, 0], [0, 2]])) @ matrix([2e25, 1]), [2, 0.5])
    assert solved.settled.ravel().tolist() == [2, 0.5]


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
    assert "&lt;img src=x&gt; \\frac @c" in MathML().line(line).name
    assert Latex().line(line).name == r"P(\text{<img src=x> \textbackslash{}frac @c})"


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
