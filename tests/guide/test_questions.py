"""What holds for every question. `pytest -k <topic>` checks one topic."""

import re

import pytest

from byhand.guide.questions import every_question, questions_by_topic
from byhand.i18n import _, speaking
from byhand.lab import address
from byhand.stage import prose
from tests.desk import Desk

topics = pytest.mark.parametrize("topic", questions_by_topic())

# Thirty seconds of speech, with a formula as three words or six characters.
MOST_WORDS = 80
MOST_CHARACTERS = 150


def test_ids_are_unique():
    assert len(every_question()) == sum(map(len, questions_by_topic().values()))


@topics
def test_an_answer_can_be_said_in_thirty_seconds(topic):
    assert questions_by_topic()[topic]
    for question in questions_by_topic()[topic]:
        for answer in (question.answer, question.follow_up_answer):
            assert 0 < len(re.sub(r"\$[^$]*\$", "x x x", answer).split()) <= MOST_WORDS, question.id
            with speaking("zh"):
                spoken = re.sub(r"\$[^$]*\$", "式" * 6, _(answer))
            assert 0 < len(re.findall(r"[\u4e00-\u9fff]|[A-Za-z]+", spoken)) <= MOST_CHARACTERS, question.id


@topics
@pytest.mark.parametrize("language", ["en", "zh"])
def test_tables_and_formulas_are_drawn(topic, language):
    for question in questions_by_topic()[topic]:
        with speaking(language):
            table, *answers = (
                prose.from_markdown(_(text)) for text in (question.table, question.answer, question.follow_up_answer)
            )
        assert ("<table>" in table) == bool(question.table), question.id
        assert not re.search(r"[$\\]|\*\*", "".join([table, *answers])), question.id


@topics
def test_see_it_opens_the_exact_view_and_step_even_beside_an_upload(topic):
    for question in questions_by_topic()[topic]:
        assert question.see, question.id
        for sight in question.see:
            desk = Desk(sight.link)
            asked = {key: values[-1] for key, values in address.decoded(sight.link.partition("?")[2]).items()}
            scene = desk.page["scene"]
            assert not desk.state.notices and all(field.get("key") != "refusal" for field in desk.fields), sight.link
            assert (desk.lab.id, desk.run.view.id) == (asked["lab"], asked.get("mode", "")), sight.link
            assert asked.keys() - {"step", "lab"} <= desk.address.keys(), sight.link
            assert "data" in asked or not desk.run.needs, sight.link
            if len(scene["steps"]) > 1 and not scene["sweep"]:
                assert str(scene["step"]) == asked.get("step"), sight.link
            assert "notice preset" in [field.get("style") for field in desk.fields], sight.link
            owner = Desk("/data")
            owner.upload("mine.csv", "a,b,c\n1,2,x\n2,1,y\n3,5,x\n4,4,y\n")
            owner.arrive(sight.link)
            assert owner.told == desk.told, sight.link
