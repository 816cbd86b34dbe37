"""No English is left on a Chinese page. test_translations.py checks marked text, and this what was never marked."""

import json
import re

import pytest

from byhand.data.datasets import datasets
from byhand.homework import methods
from byhand.i18n import _, speaking
from byhand.lab.wire import dumps
from byhand.pages import TOPICS
from byhand.stage.page import solve
from byhand.stage.show import show_of
from tests.desk import Desk

# What Chinese books leave in Latin letters, besides abbreviations in capitals.
PEOPLE = (
    "Anscombe Baum Cook Crammer Durbin Fawcett Fisher Gini Gram Huber "
    "Jensen Longley Matt Mazur Nesterov Novikoff Quinlan Singer Ward Watson Welch"
)
METHODS = "AdaBoost Adam Bagging Boosting Gap Lasso Sigmoid Softmax Stacking XGBoost logit means softmax"
FUNCTIONS = "exp log max min MinPts ReLU tanh"
PRODUCTS = "Hand Python Shift Word LaTeX Markdown Excel scikit learn xgboost"
KEPT = {*PEOPLE.split(), *METHODS.split(), *FUNCTIONS.split(), *PRODUCTS.split()}

SHOWN = {"label", "title", "text", "caption", "header", "rows", "ticktext", "help", "placeholder", "options", "words"}
SHOWN |= {"notes", "actions", "places", "prompt", "unit", "html", "reason", "fault"}
UNSHOWN = {"send", "clicks", "sets", "settings"}


def texts(value, key=""):
    if isinstance(value, dict):
        for name in value.keys() - UNSHOWN:
            is_legend = name == "name" and "type" in value
            yield from texts(value[name], "label" if is_legend else key if key in ("options", "words") else name)
    elif isinstance(value, list):
        for item in value:
            yield from texts(item[1:] if key == "options" and isinstance(item, list) else item, key)
    elif isinstance(value, str) and key in SHOWN:
        yield re.sub(r"<(math|code).*?</\1>|<[^>]+>|&\w+;|min_child_weight", " ", value)


def english_in(*parts):
    """A dataset's credit keeps its authors' names and its licence."""
    with speaking("zh"):
        credits = {_(dataset.credit) for dataset in datasets().values()}
    found = {word for text in texts(list(parts)) if text not in credits for word in re.findall("[A-Za-z]{3,}", text)}
    return {word for word in found - KEPT if not word.isupper()}


def test_english_is_noticed():
    assert {"support", "Margins"} <= english_in(Desk("/svm?lab=margins").page)


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.path)
def test_no_view_or_preset_has_english(topic):
    found = {}

    def look(desk, where):
        if desk.run.dataset and desk.run.dataset.id in ("messages-en", "paper-messages"):
            return  # the messages are the data
        with speaking("zh"):
            show = show_of(desk.state, desk.lab)
        ends = map(json.loads, show.lines([show.scene.playlist[0], show.scene.playlist[-1]]))
        if words := english_in(desk.page, *ends):
            found[where] = words

    for lab in topic.labs.values():
        for view in lab.views:
            look(
                desk := Desk(f"/{topic.path}?lab={lab.id}&lang=zh" + (view.id and f"&mode={view.id}")),
                (lab.id, view.id),
            )
        for index in range(len(lab.tries)):
            desk.to_lab("try-preset", index=index)
            look(desk, (lab.id, index))
    assert not found


def test_no_exercise_has_english():
    found = {}
    for offer in (offer for offers in methods.by_topic().values() for offer in offers):
        desk = Desk(f"/solve?method={offer.method.id}&lang=zh")
        with speaking("zh"):
            answer = json.loads(dumps(solve.answer(desk.state)))
        if words := english_in(desk.fields, answer):
            found[offer.method.id] = words
    assert not found


def test_the_spam_filter_opens_on_chinese_messages_and_a_change_of_language_keeps_the_data():
    chinese, english = Desk("/bayes-knn?lab=text&lang=zh"), Desk("/bayes-knn?lab=text")
    assert not english_in(chinese.page)
    chinese.send("speak", language="en")
    english.send("speak", language="zh")
    assert (chinese.address["data"], english.address["data"]) == ("messages-zh", "messages-en")
    chinese.upload("mine.csv", "text,kind\n" + "win a big prize now,spam\nsee you at lunch today,ham\n" * 3)
    assert chinese.address["data"] == "upload"
