"""Each student's variant. Answers and ties are worked again here, plainly, from what the sheet prints."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise
from math import dist, log, log2

import pytest

from byhand.engine.errors import InputError
from byhand.homework.assignments import (
    Ask,
    Assignment,
    Generated,
    Shown,
    Task,
    Typed,
    can_tie,
    conventions_of,
    kinds_of,
    sizes_of,
    usual_asks,
    variants,
    variants_of,
)
from byhand.homework.assignments.flaws import has_tie
from byhand.homework.assignments.kinds import Blank
from byhand.homework.assignments.recipes import RECIPES
from byhand.homework.assignments.stepwise import gives_away
from byhand.homework.assignments.working import Working
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers
from byhand.i18n import fmt, speaking
from byhand.lab import Pick, Worked
from byhand.lab.outline import Tabulated
from byhand.lab.run import Run, Setup
from byhand.pages import every_lab

LABS = {lab.id: lab for lab in every_lab().values()}
OWN = "hours, mark\n" + "\n".join(f"{x}, {(7 * x) % 11 + 3 * x}" for x in range(1, 21))


def made(source, students=3, seed=1, **task):
    return list(variants_of(Assignment("", seed, students, (Task(source, **task),)), 0))


def rows_of(variant):
    table = next(part for part in variant.givens if isinstance(part, Tabulated))
    return [tuple(map(number_or_word, row[1:])) for row in table.rows]


def number_or_word(cell):
    cell = str(cell.value() if hasattr(cell, "value") else cell).replace("−", "-")
    return Fraction(cell) if re.fullmatch(r"-?[\d.]+", cell) else cell


def answers(variant):
    questions = (asked.question for asked in variant.asked)
    return [one.options[min(one.right)] if isinstance(one, Pick) else round(one.answer, 9) for one in questions]


def sentences(variant):
    return [variant.wording, *(part for part in variant.givens if isinstance(part, str)), *variant.conventions]


def paper_of(lab_id):
    run = Run(Setup.of(LABS[lab_id], LABS[lab_id].paper))
    return Shown(run.setup, size=run.wish.n)


def test_every_method_has_a_recipe():
    assert RECIPES.keys() == {name for name, offer in offers().items() if not offer.is_plain}


@pytest.mark.parametrize("method", RECIPES)
def test_a_method_sets_sound_homework_that_is_the_same_in_chinese(method):
    source = Generated(method)
    english = made(source, 2)
    assert len({tuple(answers(one)) for one in english}) == 2
    for variant in english:
        assert not variant.notes and 1 <= len(variant.asked) <= 9
        assert len({asked.label for asked in variant.asked}) == len(variant.asked)
        assert sum(asked.marks for asked in variant.asked) == pytest.approx(
            sum(ask.marks for ask in usual_asks(source))
        )
        assert not gives_away([Blank(asked.label, asked.question) for asked in variant.asked])
        assert not any(part.chosen for part in variant.givens if isinstance(part, Tabulated))
        assert all(
            (cell * 100).denominator == 1 for row in rows_of(variant) for cell in row if isinstance(cell, Fraction)
        )
        said = set(re.findall(r"\d+\.\d\d+", " ".join(sentences(variant))))
        assert not said & {fmt(abs(one)) for one in answers(variant) if isinstance(one, float)}
    with speaking("zh"):
        (chinese,) = made(source, 1, asks=usual_asks_in_english(source))
    numbers = [sorted(one for one in answers(v) if isinstance(one, float)) for v in (english[0], chinese)]
    assert numbers[0] == numbers[1]
    assert not re.search("[a-z]{3,} [a-z]{3,}", " ".join([chinese.wording, *(one.label for one in chinese.asked)]))


def usual_asks_in_english(source):
    with speaking("en"):
        return usual_asks(source)


def stumps(rows, weights):
    """Each one's error, threshold and mistakes, best first."""
    found = []
    for (low, _y), (high, _z) in pairwise(rows):
        for left in (1, -1):
            wrong = [(left if x <= low else -left) != y for x, y in rows]
            found.append(
                (sum(w for w, is_wrong in zip(weights, wrong, strict=True) if is_wrong), (low + high) / 2, wrong)
            )
    return sorted(found)


def test_a_class_of_adaboost_sheets_differ_and_have_no_tie():
    sheets = made(Generated("adaboost"), 30)
    assert len({tuple(rows_of(one)) for one in sheets}) == 30
    assert all(len(set(column)) >= 7 for column in zip(*map(answers, sheets), strict=True))
    for variant in sheets:
        rows = rows_of(variant)
        (error, cut, wrong), runner_up, *_others = stumps(rows, [Fraction(1, len(rows))] * len(rows))
        second = stumps(rows, [1 / (2 * len(rows) * (error if is_wrong else 1 - error)) for is_wrong in wrong])
        assert 0 < error < runner_up[0] and second[0][0] < second[1][0]
        assert answers(variant)[0] == f"x ≤ {float(cut):g}"
        assert answers(variant)[1:4] == pytest.approx([error, log((1 - error) / error) / 2, second[0][0]])


def gains(rows):
    def bits(some):
        return -sum(n * log2(n / len(some)) for n in Counter(row[-1] for row in some).values())

    columns = range(len(rows[0]) - 1)
    left = [sum(bits([row for row in rows if row[j] == value]) for value in {row[j] for row in rows}) for j in columns]
    return [round((bits(rows) - one) / len(rows), 9) for one in left]


@pytest.mark.parametrize("ties", [False, True])
def test_columns_tie_only_when_that_is_wanted(ties):
    for variant in made(Generated("id3"), 8, ties=ties):
        found = gains(rows_of(variant))
        assert (found.count(max(found)) > 1) == ties and min(found) > 0
        assert answers(variant)[:3] == pytest.approx(found)
        assert answers(variant)[3] == ("sky", "air", "wind")[found.index(max(found))]


@pytest.mark.parametrize("ties", [False, True])
def test_distances_tie_only_when_that_is_wanted(ties):
    for variant in made(Generated("linkage"), 8, ties=ties):
        apart = sorted(dist(*pair) for pair in combinations(rows_of(variant), 2))
        assert (apart[0] == apart[1]) == ties and answers(variant)[1] == pytest.approx(apart[0])
    for variant in made(Generated("knn"), 8, ties=ties):
        case = [*map(int, re.findall(r"= (\d+)", variant.givens[1]))]
        rows = rows_of(variant)
        ranked = sorted((dist(case, row[:2]), i) for i, row in enumerate(rows))
        votes = Counter(rows[i][2] for _d, i in ranked[:3])
        assert (ranked[2][0] == ranked[3][0]) == ties
        assert answers(variant) == [
            str(ranked[0][1] + 1),
            *(round(d, 9) for d, _i in ranked[:3]),
            max(votes, key=votes.get),
        ]


@pytest.mark.parametrize(
    ("method", "tied", "clear"),
    [
        ("adaboost", "x: 1 2 3 4 5 6\ny: 1 1 -1 -1 1 1\nM = 1", "x: 1 2 3 4 5 6\ny: 1 1 -1 -1 -1 1\nM = 1"),
        ("cart", "a,b,y\np,1,A\np,2,A\nq,3,B\nq,4,B", "a,b,y\np,1,A\nq,2,A\nq,3,B\nq,4,B"),
        ("regression-tree", "x: 1 2 3\ny: 1 5 1\ndepth = 1", "x: 1 2 3\ny: 1 5 2\ndepth = 1"),
        ("xgboost", "x: 1 2 3\ny: 1 7 1\nM = 1\ndepth = 1", "x: 1 2 3\ny: 1 7 4\nM = 1\ndepth = 1"),
        ("kmeans", "A(0,0) B(2,0) C(4,0)\ncentres = A, C", "A(0,0) B(1,0) C(4,0)\ncentres = A, C"),
        ("knn", "x,y\n1,A\n3,B\n9,B\nk = 1\nnew = 2", "x,y\n1,A\n4,B\n9,B\nk = 1\nnew = 2"),
        ("knn", "x,y\n1,A\n4,B\n9,B\nk = 2\nnew = 2", "x,y\n1,A\n4,A\n9,B\nk = 2\nnew = 2"),
        ("huffman", "A 0.1\nB 0.2\nC 0.2\nD 0.5", "A 0.1\nB 0.15\nC 0.2\nD 0.55"),
        ("naive-bayes", "a,y\np,A\nq,A\np,B\nq,B\nnew = p", "a,y\np,A\np,A\np,B\nq,B\nnew = p"),
        ("linkage-matrix", "A B C\nA 0\nB 2 0\nC 3 2 0", "A B C\nA 0\nB 2 0\nC 3 4 0"),
    ],
)
def test_a_tie_is_seen_in_the_solution(method, tied, clear):
    offer = offers()[method]
    runs = (Exercise(offer, read_givens(text, offer.method, offer.view)).run for text in (tied, clear))
    assert [has_tie(Working(run, ""), RECIPES[method], or_nearly=False) for run in runs] == [True, False]


def test_k_means_takes_more_than_one_iteration_from_the_stated_centres():
    for variant in made(Generated("kmeans"), 5):
        points, moves = rows_of(variant), []
        centres = [part.result for part in variant.givens if isinstance(part, Worked)]
        for _move in range(3):
            near = [min((0, 1), key=lambda k: dist(point, centres[k])) for point in points]
            own = [[point for point, k in zip(points, near, strict=True) if k == j] for j in (0, 1)]
            centres = [[sum(column) / len(some) for column in zip(*some, strict=True)] for some in own]
            moves.append([*centres[0], *centres[1]])
        assert moves[0] != moves[1] and answers(variant)[:8] == pytest.approx(moves[0] + moves[2])


def test_a_hundred_sheets_differ_even_where_there_are_few_to_choose_from():
    sheets = made(Generated("entropy", size=3), 100)
    assert len({str(rows_of(one)) for one in sheets}) == 100


def test_a_variant_rests_on_the_seed_and_the_students_number():
    line, bits = Task(Generated("least-squares")), Task(Generated("entropy"))
    assignment = Assignment("One", 7, 2, (line, bits, line))
    first = [[*map(answers, sheet)] for sheet in variants(assignment)]
    grown = variants(Assignment("Two", 7, 4, (bits, replace(line, wording="Fit it."))))
    assert [[*map(answers, sheet)] for sheet in grown][:2] == [[sheet[1], sheet[0]] for sheet in first]
    assert first[0][0] != first[0][2]
    assert answers(next(variants(replace(assignment, seed=8)))[0]) != first[0][0]


def test_conventions_change_the_answers_and_the_questions():
    (nats,) = made(Generated("entropy", {"unit": "nats"}), 1)
    assert answers(nats) == pytest.approx([-sum(p * log(p) for (p,) in rows_of(nats))])
    assert [control.name for control in conventions_of(Generated("entropy"))[0]] == ["unit"]
    assert usual_asks(Generated("least-squares", {"sums": "deviations"})) == usual_asks(Generated("least-squares"))
    one_round = Generated("adaboost", {"n_estimators": 1})
    assert not any(kind.id.startswith("second") for kind in kinds_of(one_round))
    assert "M = 1" in " ".join(sentences(made(one_round, 1)[0]))
    with pytest.raises(InputError, match="does not arise"):
        made(one_round, 1, asks=(Ask("second-error"),))


def test_each_student_gets_other_rows_of_the_teachers_table():
    source = Typed("least-squares", OWN, size=5)
    sheets, (whole, same) = made(source, 12), made(replace(source, size=None), 2)
    assert sizes_of(source) == (range(3, 21), 8) and not can_tie(source)
    assert len({tuple(rows_of(one)) for one in sheets}) == 12
    assert len(rows_of(whole)) == 20 and answers(whole) == answers(same) and not same.notes
    for variant in sheets:
        rows = rows_of(variant)
        assert len(rows) == 5 and set(rows) <= set(rows_of(whole))
        mean = sum(x for x, _y in rows) / 5
        assert answers(variant)[0] == pytest.approx(
            sum((x - mean) * y for x, y in rows) / sum((x - mean) ** 2 for x, _y in rows)
        )


def test_the_teacher_is_told_what_could_not_be_had():
    sheets = made(Typed("least-squares", "x: 1 2 3 5\ny: 2 3 7 8", size=3), 5)
    assert [bool(one.notes) for one in sheets] == [False] * 4 + [True] and "same givens" in sheets[-1].notes[0]
    (tied,) = made(Typed("linkage-matrix", "A B C\nA 0\nB 2 0\nC 3 2 0"), 1)
    assert "tie" in tied.notes[0] and answers(tied) == ["A + B", 2, 2]


@pytest.mark.parametrize(
    ("source", "asks", "cause"),
    [
        (Generated("nothing"), (), "no method called “nothing”"),
        (Generated("id3", size=99), (), "between 8 and 14"),
        (Generated("id3"), (Ask("other"),), "no question called “other”"),
        (Typed("id3", ""), (), "box is empty"),
        (Shown(Setup(LABS["knn"])), (), "at most 30 rows"),
    ],
)
def test_a_refusal_names_its_cause(source, asks, cause):
    with pytest.raises(InputError, match=cause):
        made(source, 1, asks=asks)


@pytest.mark.parametrize("lab_id", [lab.id for lab in LABS.values() if lab.paper])
def test_each_labs_paper_preset_can_be_set(lab_id):
    first, second = made(paper_of(lab_id), 2)
    assert rows_of(first) != rows_of(second) and first.asked
    assert not any("give away" in note for one in (first, second) for note in one.notes)


def test_every_choice_in_grow_has_a_wrong_option():
    source = paper_of("grow")
    picks = [asked.question for one in made(source, 6) for asked in one.asked if isinstance(asked.question, Pick)]
    assert len(picks) >= 6 and all(len(pick.right) == 1 < len(pick.options) for pick in picks)
    both = made(source, 1, asks=(Ask("1/pick"), Ask("2/pick")))  # the second names the root's split
    assert "give away" in both[0].notes[-1]


def test_a_labs_questions_are_the_same_in_chinese_and_its_sheet_has_no_idle_setting():
    source = paper_of("xgboost")
    (english,) = made(source, 1)
    with speaking("zh"):
        assert answers(made(source, 1, asks=usual_asks_in_english(source))[0]) == answers(english)
    assert "L2 penalty" in english.conventions[-1] and "Beside the data" not in english.conventions[-1]


def test_a_row_that_stands_for_the_new_case_is_stated():
    assert "row 1 is classified" in made(paper_of("bayes"), 1)[0].givens[-1]
