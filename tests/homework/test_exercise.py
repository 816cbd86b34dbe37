"""From typed text to a run."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import byhand
from byhand.engine.errors import InputError
from byhand.figures import DataPlot
from byhand.homework.exercise import Exercise, exercise_for, run_for
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers, offers_of
from byhand.i18n import _, speaking
from byhand.lab import address
from byhand.lab.run import Run
from byhand.lab.typed import case_of, cells_of, csv_line
from byhand.pages import every_lab, find

KMEANS, MARGINS = find("clustering/kmeans")[1], find("svm/margins")[1]


def test_every_view_has_a_method_with_an_id_of_its_own():
    listed = [offer for lab in every_lab().values() for offer in offers_of(lab)]
    assert {offer.view for offer in listed} == {view for lab in every_lab().values() for view in lab.views}
    assert len(listed) == len(offers())


@pytest.mark.parametrize("name", [name for name, offer in offers().items() if offer.method.example])
def test_every_example_is_used_whole(name):
    offer = offers()[name]
    assert set(offer.method.asks) <= set(offer.controls)
    for code in ("en",) if offer.is_plain else ("en", "zh"):
        with speaking(code):
            exercise = Exercise(offer, read_givens(_(offer.method.example), offer.method))
            run = exercise.run
            assert not exercise.omissions and run.view is offer.view and run.scene.steps
            assert not run.problem.scaled
            assert not len(run.problem.y_test) or (offer.is_plain and run.needs.scores_held_out)


def test_settings_overrule_the_box_and_centres_may_be_named():
    text = "A(1,1) B(2,1) C(4,3) D(5,4)\nk = 2\ncentres = A, D"
    by_place = run_for(KMEANS, text.replace("A, D", "(1,1), (5,4)"), {})
    assert by_place.settings.centers == ((1, 1), (5, 4))
    assert run_for(KMEANS, text, {}).scene.steps == by_place.scene.steps
    run = run_for(KMEANS, text, {"n_clusters": 3, "centers": [[0, 0], [1, 1], [2, 2]]})
    assert (run.settings.n_clusters, len(run.settings.centers), run.problem.row_names) == (3, 3, tuple("ABCD"))
    with pytest.raises(InputError, match=r"Line 2: .*whole number"):
        run_for(KMEANS, "(1,1) (2,2)\nk = 1.5", {})


def test_plus_is_the_positive_class():
    problem = run_for(MARGINS, "(3,3): +, (4,3): +, (1,1): -", {}).problem
    assert problem.y.tolist() == [1, 1, 0] and problem.classes == ("-1", "1")


def test_a_row_with_a_question_mark_is_the_new_case():
    run = run_for(MARGINS, "A(3,3) yes\nB(4,3) yes\nC(1,1) no\nD(2,1) ?", {})
    assert run.settings.probe == (2, 1) and len(run.problem.y) == 3


def test_no_column_is_left_out_in_silence():
    text = "a b c kind y\n1 2 3 u 0\n2 1 5 v 0\n3 3 4 u 1"
    with pytest.warns(UserWarning) as caught:
        assert run_for(MARGINS, text, {}).problem.features == ("a", "b")
    assert ["kind" in str(caught[0].message), "Not used: c." in str(caught[1].message)] == [True, True]
    assert exercise_for(MARGINS, text, {"drawn": ["c", "a"]}).left_out == ["b", "kind"]


def test_a_target_that_does_not_fit_is_refused_and_not_swapped():
    with pytest.raises(InputError, match="“kind” holds text"):
        run_for(find("regression/likelihood")[1], "x z kind\n1 2 u\n2 1 v\n3 5 u", {})


SPLIT = find("trees/split")[1]
GAPS = [
    "wind,heat,y\nweak,1,no\n,2,yes\nstrong,,yes\nweak,4,no\nweak,,?",
    "wind heat y\nweak 1 no\n? 2 yes\nstrong ? yes\nweak 4 no\nweak ? ?",
    "|wind|heat|y|\n|weak|1|no|\n| |2|yes|\n|strong| |yes|\n|weak|4|no|\n|weak|?|?|",
    "wind: weak ? strong weak weak\nheat: 1 2 ? 4 ?\ny: no yes yes no ?",
    "y: no yes yes no ?\nwind: weak ? strong weak weak\nx: 1 2 ? 4 ?",
    "(weak, 1): no\n(?, 2): yes\n(strong, ?): yes\n(weak, 4): no\n(weak, ?): ?",
]


@pytest.mark.parametrize("text", GAPS)
def test_a_method_that_takes_missing_values_gets_them(text):
    exercise = exercise_for(SPLIT, text, {})
    problem = exercise.run.problem
    assert_array_equal(problem.X, [[1, 1], [np.nan, 2], [0, np.nan], [1, 4]])
    assert problem.levels[0] == ("strong", "weak") and problem.y.tolist() == [0, 1, 1, 0]
    assert exercise.givens.case == ("weak", "?") and exercise.run.scene.steps
    assert_array_equal(case_of(problem, csv_line(exercise.givens.case), may_lack=True)[0], [1, np.nan])


def test_the_solution_marks_a_missing_value_as_the_sheet_does():
    text = byhand.work("split", GAPS[0].rpartition("\n")[0]).solution()
    assert "|2|?|2|yes|\n|3|strong|?|yes|" in text.replace(" ", "")


def test_the_last_column_of_a_clustering_may_be_missing():
    run = run_for(find("clustering/em")[1], "a,b\n1,2\n2,\n3,?\n4,5", {"mode": "missing"})
    assert_array_equal(run.problem.X[:, 1], [2, np.nan, np.nan, 5])


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        ("a,y\n1,no\n2,\n3,yes", {}, "Line 3: “y” has an empty cell"),
        ("a,b,y\n1,?,no\n2,?,yes", {}, "“b” has no values"),
        ("a,b,y\nu,1,no\n?,2,yes\nv,3,no\nu,4,no", {"target": "a"}, "“a” has missing cells"),
    ],
)
def test_a_target_or_a_whole_column_cannot_be_missing(text, settings, cause):
    with pytest.raises(InputError, match=cause):
        run_for(SPLIT, text, settings)


def test_a_link_and_a_call_read_the_same_keys():
    keys = {"C": "1/4", "drawn": ["b", "a"], "names": "id", "target": "y", "seed": "3"}
    typed = run_for(MARGINS, "id a b y\nA 1 2 0\nB 2 1 0\nC 3 3 1", keys)
    query = address.decoded(address.encoded({"data": "upload"} | keys))
    linked = Run(address.read(MARGINS, query, typed.table).setup, typed.table)
    for run in (typed, linked):
        assert (run.settings.C, run.choice.seed, run.problem.features) == (0.25, 3, ("b", "a"))
        assert run.problem.row_names == tuple("ABC")
    with pytest.raises(ValueError, match=r"no setting 'nmes'.*Did you mean 'names'"):
        run_for(MARGINS, "(1,1): +, (2,2): -", {"nmes": "id"})
    with pytest.raises(ValueError, match="noise has no effect"):
        run_for(MARGINS, "(1,1): +, (2,2): -", {"noise": 1})


def test_a_line_of_csv_reads_back():
    assert cells_of(csv_line(["a, b", 'the "c"', "", 2])) == ["a, b", 'the "c"', "", "2"]


def labels_in(plot):
    texts = [trace for trace in plot.wire()["traces"] if trace.get("mode") == "text"]
    return [(x, y, text.strip()) for one in texts for x, y, text in zip(one["x"], one["y"], one["text"], strict=True)]


def test_the_users_names_stand_beside_a_few_points():
    def plot(names, count):
        rows = (f"{f'P{i}' * names}({i}, {i * i}): {i % 2}" for i in range(count))
        return DataPlot(run_for(MARGINS, "\n".join(rows), {}).problem)

    assert labels_in(plot(True, 30)) == [(i, i * i, f"P{i}") for i in range(30)]
    assert labels_in(plot(True, 31)) == labels_in(plot(False, 30)) == []
    dual = run_for(find("svm/dual")[1], "A(1,1): +, B(1,1): +, C(2,3): -, D(4,5): -", {"mode": "exercise"})
    assert [text for *_at, text in labels_in(dual.scene.frame(1).panels[0]) if text.isupper()] == ["A, B", "C", "D"]
