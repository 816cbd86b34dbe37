"""Every question, by topic. `<topic>.py`, or the package `<topic>/`, has that topic's `QUESTIONS`."""

from functools import cache
from importlib import import_module

from byhand.pages import TOPICS

from ..question import Question

ACROSS = "across"  # the questions that belong to no one topic


@cache
def questions_by_topic() -> dict[str, tuple[Question, ...]]:
    paths = (*(topic.path for topic in TOPICS), ACROSS)
    return {path: import_module("." + path.replace("-", "_"), __name__).QUESTIONS for path in paths}


def every_question() -> dict[str, Question]:
    return {question.id: question for questions in questions_by_topic().values() for question in questions}
