"""The Moodle export, read back and marked by another reader of its grammar."""

import re
from math import log, log2

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand.data import Table
from byhand.homework.assignments import Ask, Asked, Assignment, Generated, Shown, Task, Typed, Variant, variants
from byhand.homework.assignments.moodle import moodle_xml
from byhand.homework.methods import offers
from byhand.i18n import speaking
from byhand.lab import DataChoice, Pick
from byhand.lab.notation.latex import printable
from byhand.lab.outline import Math, Tabulated
from byhand.lab.run import Setup
from tests.homework.assignments import cloze

OUR_TAGS = {"p", "table", "caption", "thead", "tbody", "tr", "th", "td", "ol", "li"}
AWKWARD = ["<b>x</b>", "{1:NM:=1}", "a~b#c}", r"\(x\) $$y$$", "=&amp;\\", "%50%]]>", "{#1}", "@@PLUGINFILE@@ [[a]]"]


def exported(*tasks, students=2, title="Week 3"):
    assignment = Assignment(title, 1, students, tasks)
    sheets = list(variants(assignment))
    return sheets, cloze.read(moodle_xml(assignment, sheets))


@pytest.mark.parametrize("method", ["id3", "adaboost", "kmeans", "logistic-descent", "hmm-viterbi", "linkage-matrix"])
def test_moodle_marks_as_we_do(method):
    sheets, questions = exported(Task(Generated(method)))
    assert len(questions) == 2
    for (variant,), question in zip(sheets, questions, strict=True):
        assert cloze.Page(question.text).tags <= OUR_TAGS
        for asked, gap in zip(variant.asked, question.gaps, strict=True):
            assert asked.label in cloze.shown(question.text)
            assert gap.weight == asked.marks
            if isinstance(pick := asked.question, Pick):
                assert [cloze.shown(one.answer) for one in gap.alternatives] == list(pick.options)
                assert [i for i in range(len(pick.options)) if gap.mark(i)[0]] == list(pick.right)
                continue
            exact = asked.question.answer
            assert float(gap.alternatives[0].answer.partition(":")[0]) == pytest.approx(exact)  # Moodle shows this one
            assert all(gap.mark(float(f"{exact:.{digits}g}")) == (1, "") for digits in (3, 4, 5, 8, 17))
            for wrong in (exact * 1.37 + 0.011, exact - 5.55):
                assert not gap.mark(wrong)[0] and not asked.question.check(wrong)
            for one in gap.alternatives:
                if not one.fraction:
                    centre, tolerance = map(float, one.answer.split(":"))
                    marked = [gap.mark(centre + side * tolerance * 0.999) for side in (-1, 0, 1)]
                    assert all(fraction == 0 and feedback for fraction, feedback in marked)


@pytest.mark.parametrize(("language", "word"), [("en", "bits"), ("zh", "比特")])
def test_a_slip_earns_nothing_and_is_named(language, word):
    with speaking(language):
        _sheets, (question,) = exported(Task(Typed("entropy", "P = (0.2, 0.3, 0.5)")))  # one for all
    (gap,), chances = question.gaps, (0.2, 0.3, 0.5)
    assert gap.mark(round(-sum(p * log2(p) for p in chances), 3)) == (1, "")
    fraction, feedback = gap.mark(round(-sum(p * log(p) for p in chances), 3))
    assert fraction == 0 and "ln" in feedback and word in feedback


def test_each_task_is_a_category_and_weights_keep_the_marks_in_proportion():
    gains = Task(Generated("id3"), asks=(Ask("gains", 2), Ask("column", 0.5)))
    _sheets, questions = exported(gains, Task(Generated("entropy")), title="/A/B </ 1/")
    assert [one.category for one in questions[::2]] == [
        ["$course$", "top", "/ A/B ＜/ 1 /", "1. ID3"],
        ["$course$", "top", "/ A/B ＜/ 1 /", "2. Entropy"],
    ]
    assert [one.name for one in questions[:2]] == ["1. ID3, variant 001", "1. ID3, variant 002"]
    assert [gap.weight for gap in questions[0].gaps] == [4, 4, 4, 3]


def test_starting_values_are_tex():
    _sheets, (question,) = exported(Task(Typed("kmeans", "A(1,1) B(2,1) C(4,3) D(5,4)\ncentres = A, D")))
    assert r"\(\mu_2 = \begin{bmatrix}5 \\ 4\end{bmatrix}\)" in re.sub(" +", " ", cloze.shown(question.text))


def test_a_teachers_table_stays_text():
    columns = {AWKWARD[0]: AWKWARD[2:4] * 3, AWKWARD[1]: AWKWARD[4:7] * 2, "y": [*AWKWARD[6:], *AWKWARD[7:] * 4]}
    offer = offers()["id3"]
    choice = DataChoice("upload", class_target="y", columns=tuple(AWKWARD[:2]), holdout=0.0)
    source = Shown(Setup(offer.lab, {"mode": offer.view.id, "family": "id3"}, choice), Table(pd.DataFrame(columns)))
    _sheets, (question,) = exported(Task(source, asks=(Ask("gains"), Ask("column"))))
    assert all(text in cloze.shown(question.text) for text in AWKWARD)
    assert [cloze.shown(one.answer) for one in question.gaps[-1].alternatives] == AWKWARD[:2]
    assert len(question.gaps) == 3 and cloze.Page(question.text).tags <= OUR_TAGS


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*AWKWARD, *"\\{}~#=%&;$<>([ \n\x00\ud800中"]), min_size=1, max_size=6).map("".join))
def test_any_text_stays_text(text):
    text = f"{text}z{text}".strip()
    table = Tabulated(text, [text, Math(r"\text{@a}", {"a": text})], [[text, 1]])
    asked = [Asked(text, 1, Pick(text, [text, text + text], [1]))]
    variant = Variant(1, None, text, text, [text, table], [text], asked, None)
    (question,) = cloze.read(moodle_xml(Assignment(text), [[variant]]))
    (gap,), page, wanted = question.gaps, cloze.Page(question.text), printable(text)
    assert [(one.fraction, cloze.shown(one.answer)) for one in gap.alternatives] == [(0, wanted), (1, wanted * 2)]
    assert cloze.shown(question.text).count(wanted) >= 6 and page.tags <= OUR_TAGS
    assert question.text.count("{#") == 1 and len(question.category) == 4
    for read in (page.text, *(cloze.Page(one.answer).text for one in gap.alternatives)):
        assert not re.search(r"\\[(\[]|\$\$|\\begin", read)  # where MathJax would start
