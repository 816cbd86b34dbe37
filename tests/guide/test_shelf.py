"""The labs' usual names, their chapters, and the pages that show them."""

from byhand.guide import links
from byhand.guide.books import shelf, views_at
from byhand.guide.names import names_by_lab
from byhand.guide.questions import every_question
from byhand.i18n import speaking
from byhand.pages import every_lab
from byhand.stage import example
from byhand.stage.page import home, questions, search
from byhand.stage.state import State
from tests.desk import Desk, flattened
from tests.test_chinese import english_in


def test_every_lab_has_names_and_they_name_its_own_views():
    assert names_by_lab().keys() == every_lab().keys()
    for key, lab in every_lab().items():
        names = names_by_lab()[key]
        assert names.shown, key
        assert {*names.views, *(name.view for name in names.shown)} <= {"", *(view.id for view in lab.views)}, key


def test_every_view_has_a_chapter_or_a_reason():
    places = [*(chapter for book in shelf().books for chapter in book.chapters), *shelf().outside]
    listed = {key: views_at(key)[1] for place in places for key in place.labs}
    assert [key for key, views in listed.items() if not views] == []
    covered = {view for views in listed.values() for view in views}
    assert [(key, view.id) for key, lab in every_lab().items() for view in lab.views if view not in covered] == []


def test_no_chapter_is_left_out():
    numbers = {book.id: [chapter.number for chapter in book.chapters] for book in shelf().books}
    assert numbers == {"li-hang": [*range(1, 23)], "zhou": [*range(1, 17)], "islr": [*range(1, 14)]}


def test_the_map_says_the_usual_names():
    labels = {field["label"] for field in flattened(home.home(State())) if field["kind"] == "anchor"}
    assert labels >= {"entropy", "ID3", "C4.5", "ridge", "lasso", "softmax", "HMM", "Viterbi"}


def test_a_view_links_the_questions_that_lead_to_it():
    question = next(iter(every_question().values()))
    desk = Desk(question.see[0].link)
    linked = [field["link"] for field in desk.fields if field["kind"] == "anchor"]
    leading_here = [
        links.to_question(other)
        for other in every_question().values()
        if any(links.view_at(sight.link)[1] is desk.run.view for sight in other.see)
    ]
    assert links.to_question(question) in linked and linked == leading_here


def test_the_example_is_apart_from_the_visitors_labs():
    desk = Desk("/clustering?lab=kmeans&lang=zh")
    desk.upload("mine.csv", "a,b\n1,2\n2,1\n3,5\n4,4\n")
    before = desk.state
    live = Desk(None, example.beside(desk.visit))
    live.to_lab("edit-points", kind="add", at=[0, 0])
    live.upload("mine.csv", "a,b\n1,2\n2,1\n3,5\n4,4\n")
    assert live.state.upload is None
    assert live.run.setup.edits and not live.run.is_on_upload and not live.state.notices
    assert live.state.language == "zh" and desk.state is before
    assert example.beside(desk.visit) is live.visit and example.beside(Desk().visit) is not live.visit


def test_the_guide_has_no_english_in_chinese():
    state = State(language="zh")
    with speaking("zh"):
        guide = questions.questions(state)[-1]["guide"]
        shown = [home.home(state), guide["words"], guide["modes"], search.results("zzqqxx")]
        shown += [{"title": chapter.title} for book in shelf().books for chapter in book.chapters]
    assert english_in(*shown) <= {"PageRank"}
