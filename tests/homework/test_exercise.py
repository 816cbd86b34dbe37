"""From typed text to a run."""

import pytest

from byhand.engine.errors import InputError
from byhand.homework.exercise import Exercise, exercise_for, run_for
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers, offers_of
from byhand.i18n import _, speaking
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
