"""Reading an answer, what counts as right, and carrying a wrong number over."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import byhand
from byhand.engine.errors import InputError
from byhand.homework.checking import Paper
from byhand.homework.checking.answers import number_typed
from byhand.homework.checking.hints import FORMULA, NUMBERS, RESULT, hinted
from byhand.homework.checking.shortening import intervals_for, is_short_for
from byhand.lab import Worked
from byhand.lab.arithmetic import matrix
from byhand.lab.origins import setting
from tests.desk import Desk

POINTS = "A(1,1) B(2,1) C(4,3) D(5,4)"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.25", 0.25),
        (" = −3/4 ", -0.75),
        ("0,5", 0.5),
        ("０．５", 0.5),
        ("007", 7),
        ("12.5%", 0.125),
        ("1 − (2/5)^2", 0.84),
        ("1-(2/5)²", 0.84),
        ("-2^2", -4),
        ("2√3", 2 * math.sqrt(3)),
        ("√2/2", math.sqrt(0.5)),
        ("2(1+4)", 10),
        ("1½", 1.5),
        ("-1 2/5", -1.4),
        ("y = 20/5 = 4", 4),
        ("1.2×10⁻³", 0.0012),
        ("1.2e-3", 0.0012),
        ("-0.5*log2(0.5)", 0.5),
        ("log₂8", 3),
        ("½ ln(7/3)", math.log(7 / 3) / 2),
        ("e^-1", 1 / math.e),
        ("−∞", -math.inf),
    ],
)
def test_an_answer_is_read_as_written(text, value):
    assert number_typed(text) == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot be read"),
        ("1 2", "cannot be read"),
        ("1 +", "cannot be read"),
        ("open('f')", "cannot be read"),
        ("(1).real", "cannot be read"),
        ("1,234", "two ways"),
        ("log(8)", "which logarithm"),
        ("1/0", "no value"),
        ("9^9^9^9", "no value"),
        ("(-8)^0.5", "no value"),
        ("(" * 300, "at most 200"),
    ],
)
def test_anything_else_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        number_typed(text)


@settings(max_examples=300, derandomize=True)
@given(st.text("0123456789.,+-*/^()e% √πlnogsqrt²½", max_size=14))
def test_any_text_is_a_number_or_a_refusal(text):
    try:
        assert not math.isnan(number_typed(text))
    except InputError as error:
        assert str(error)


def question_for(line):
    return Paper.of_lines(Desk().run, [line]).questions[0]


@pytest.mark.parametrize(
    ("answer", "is_right"),
    [(6724, True), (6720, True), (6700, True), ("82²", True), (6750, False), (7000, False), (6725, False)],
)
def test_a_result_may_be_rounded_or_cut_to_two_digits_and_no_fewer(answer, is_right):
    assert question_for(Worked("", "", setting("C", 82.0) ** 2, 6724.0)).check(answer).right is is_right


@pytest.mark.parametrize(
    ("answer", "is_right"), [(0.0246, True), (0.02, True), (0.025, True), (0.024, True), (0.1, False), (0.03, False)]
)
def test_operands_may_be_rounded_to_two_decimals_and_no_fewer(answer, is_right):
    line = Worked("", "", setting("C", 0.97095) - setting("C", 0.94635), 0.97095 - 0.94635)
    assert question_for(line).check(answer).right is is_right


def test_rounding_that_leaves_nothing_is_not_right():
    assert not question_for(Worked("", "", setting("C", 0.004) * setting("C", 0.5), 0.002)).check(0).right


@settings(max_examples=200, derandomize=True)
@given(st.floats(1e-8, 1e8), st.sampled_from([1, -1]), st.integers(1, 9), st.floats(0.9, 1.1))
def test_the_intervals_agree_with_the_rule(size, sign, digits, factor):
    number, intervals = sign * size, intervals_for([sign * size])
    for typed in (float(f"{number:.{digits}g}"), float(f"{number * factor:.{min(digits, 3)}g}")):
        assert any(low <= typed <= high for low, high in intervals) == is_short_for(typed, number)


def test_the_designs_example():
    work = byhand.work("kmeans", POINTS, n_clusters=2, init="placed", centers="1,1;2,1")
    question = next(one for one in work.questions if one.label.startswith("C to centre 1"))
    assert question.answer == 13 and question.check("9 + 4").right and question.check(13).slip == ""
    assert "square root" in question.check(3.61).slip and "Manhattan" in question.check(5).slip
    assert not question.check(11.7).right and question.check(11.7).slip == ""
    assert len({one.label for one in work.questions}) == len(work.questions)


def test_later_numbers_that_follow_from_a_wrong_one_are_carried_over():
    work = byhand.work("fit", "x y\n1 2\n2 4\n3 5\n4 4\n5 5", mode="table")
    asked = {one.label: one for one in work.questions}
    product, slope, intercept = (asked[f"{name}"] for name in ("Row 2: x times y", *LINE))
    verdicts = work.check({intercept: 1.9, slope: 0.7, product: 9, asked["Mean of y"]: 4, asked["Mean of x"]: "x"})
    assert [(one.label, verdict.kind) for one, verdict in verdicts.items() if not verdict.right] == [
        (product.label, "wrong"),
        (slope.label, "carried"),
        ("Mean of x", "unread"),
        (intercept.label, "carried"),
    ]
    assert work.check({product: 9, slope: 0.83})[slope].kind == "wrong"
    assert work.check({product: 9, slope: 0.6})[slope].right


LINE = ("Least-squares slope", "Least-squares intercept")


def test_equal_entries_of_a_matrix_are_told_apart():
    halves = Worked("w", "w", 0.5 * matrix([setting("C", 1.0), setting("C", 1.0)]), [0.5, 0.5])
    first, second, later = Paper.of_lines(Desk().run, [halves, Worked("b", "b", 3 * halves.at(1), 1.5)]).questions
    assert later.paper.check({second: 0.7, later: 2.1})[later].carried
    assert later.paper.check({first: 0.7, later: 2.1})[later].kind == "wrong"


def test_a_slip_is_named_from_the_answer_alone_and_in_the_works_language():
    for lang, words in (("en", "You used ln; this exercise is in bits."), ("zh", "你用了 ln")):
        work = byhand.work("families", "play-tennis", mode="one", family="id3", lang=lang)
        gain = next(one for one in work.questions if round(one.answer, 4) == 0.2467)
        assert words in gain.check(0.171).slip


def test_hints_come_in_order():
    line = Worked("Square", "s = a^2", setting("C", 82.0) ** 2, 6724.0)
    formula, numbers, result = (str(hinted(question_for(line), level)) for level in (FORMULA, NUMBERS, RESULT))
    assert "<mi>a</mi>" in formula and "82" not in formula
    assert "82" in numbers and "6724" not in numbers and "6724" in result


def test_a_calculators_noise_is_right_for_0():
    line = Worked("", "", setting("C", 0.1) + setting("C", 0.2) - setting("C", 0.3), 0.0)
    assert question_for(line).check("5.55e-17").right and not question_for(line).check("1e-6").right


def test_two_sides_may_round_to_the_same_and_a_small_setting_may_not_be_rounded_away():
    gap = Worked("", "", setting("C", 0.9183) - setting("C", 0.9162), 0.9183 - 0.9162)
    assert question_for(gap).check(0).right
    step = Worked("", "", 1 - setting("C", 0.005) * setting("C", 60.0), 0.7)
    assert not question_for(step).check(0.4).right and not question_for(step).check(1).right


def test_several_answers_are_named_by_label_or_place_and_a_wrong_name_is_explained():
    work = byhand.work("fit", "x y\n1 2\n2 3\n3 7")
    first = work.questions[0]
    assert work.check({first.label: first.answer})[first].right and not work.check({0: 777})[first].right
    with pytest.raises(ValueError, match="Did you mean"):
        work.check({first.label + "s": 1})
    with pytest.raises(ValueError, match="run from 0"):
        work.check({9999: 1})
    with pytest.raises(TypeError, match="dict"):
        work.check([1, 2])
