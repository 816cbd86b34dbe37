from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import issparse

from byhand.engine import InputError
from byhand.lab.run import Run
from byhand.pages.bayes_knn.text import LAB, underflow
from byhand.pages.bayes_knn.text.corpus import words
from byhand.pages.bayes_knn.text.reading import corpus_of, read
from tests import made_up
from tests.support import build, check_scene, opening, preset, script_result


def reading(run, **changes):
    run = Run(replace(run.setup, values={**run.setup.values, **changes}), run.upload)
    return read(run.problem, run.settings.message, run.settings.model, run.settings.alpha)


def weights(found):
    return {term.word: weight for term, weight in zip(found.terms, found.weights, strict=True)}


def test_both_languages_are_cut_into_words():
    assert words("Don't wait: 点击链接领取iPhone 15！Café") == [
        "don't",
        "wait",
        "点击",
        "链接",
        "领取",
        "iphone",
        "15",
        "café",
    ]


def test_one_unseen_word_rules_spam_out_until_smoothed():
    run = preset(LAB, "One unseen")
    assert run.problem.classes == ("ham", "spam")
    assert [word for word, weight in weights(reading(run)).items() if np.isinf(weight)] == ["lunch"]
    assert reading(run).odds[-2] > 0 and reading(run).odds[-1] == -np.inf
    assert reading(run, alpha=1.0).odds[-1] > 0


def test_bernoulli_counts_a_repeated_word_once():
    run = preset(LAB, "Say it")
    assert [term.kind for term in reading(run).terms if term.word == "free"] == ["word", "repeat", "repeat"]
    assert reading(run).odds[-1] < 0 < reading(run, model="multinomial").odds[-1]


def test_the_chinese_words_push_towards_spam():
    run = preset(LAB, "A Chinese")
    assert run.problem.classes[1] == "骚扰"
    assert weights(reading(run))["免费"] > 1 and weights(reading(run))["领取"] > 1


def test_the_products_underflow_and_the_logs_do_not():
    run = preset(LAB, "Read until")
    found, expected = underflow.repeated(run.problem, ""), script_result(run)
    assert run.scene.opening < 200 and (found.factors > 0).all() and not found.products[:, -1].any()
    assert abs(found.logs[0, -1] - found.logs[1, -1]) > 1
    assert found.logs[:, -1] == pytest.approx(expected["logs"]) and not expected["products"].any()
    check_scene(run, every_frame=True)


@pytest.mark.parametrize(
    "run",
    [
        *(preset(LAB, label) for label in ("One unseen", "Say it", "A Chinese")),
        build(LAB),
        build(LAB, model="bernoulli", alpha=0.3),
    ],
)
def test_the_script_gives_the_labs_posterior(run):
    assert script_result(run) == pytest.approx(reading(run).evidence.posteriors[:, -1], abs=1e-9)


@pytest.mark.parametrize("model", ["multinomial", "bernoulli"])
@pytest.mark.parametrize("alpha", [0.0, 1.0])
@pytest.mark.parametrize(
    "message", ["!!!", "zzz", "lunch prize lunch home", "prize free", "free lunch " * 12, "<b>'''\\ {x}"]
)
def test_any_message_gives_sound_frames(message, alpha, model):
    run = build(LAB, message=message, alpha=alpha, model=model)
    check_scene(run, every_frame=True)
    compile(run.script(), "script", "exec")


def test_a_message_typed_for_other_data_is_left_out_word_by_word():
    run = build(LAB, "messages-en", message="免费领取")
    assert run.scene.frame(1).caption == "No training message has “免费”, so it is left out."
    assert reading(run).odds[-1] == reading(run).odds[0]


def test_five_thousand_messages_stay_sparse():
    rng = np.random.default_rng(0)
    messages = [" ".join(f"w{v}" for v in row) for row in rng.integers(20_000, size=(5000, 12))]
    run = build(LAB, pd.DataFrame({"text": messages, "label": ["a", "b"] * 2500}))
    check_scene(run)
    counts = corpus_of(run.problem).counts
    assert issparse(counts) and counts.sum() == 12 * len(run.problem.y) == 45_000


def test_a_class_without_words_and_a_column_without_words():
    rows = pd.DataFrame({"text": ["!", "hi there", "?", "hi you"] * 2, "label": ["a", "b"] * 4})
    check_scene(build(LAB, rows, alpha=0.0, message="hi"), every_frame=True)
    with pytest.raises(InputError, match="no words"):
        opening(build(LAB, rows.assign(text=["!", "?", "...", "-"] * 2)))
    with pytest.raises(InputError, match="No word of this message"):
        opening(build(LAB, mode="underflow", message="zzz"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don’t won`t 'quoted'", ["don't", "won't", "quoted"]),
        ("cafe\u0301 Café d’accéder", ["café", "café", "d'accéder"]),
        ("मुफ़्त इनाम जीतें", ["मुफ़्त", "इनाम", "जीतें"]),
        ("مَرْحَبًا வணக்கம்", ["مَرْحَبًا", "வணக்கம்"]),
        ("ＦＲＥＥ ❤️ win❤️", ["free", "win"]),
    ],
)
def test_words_stay_whole(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize("name", ["id", "reference"])
def test_the_messages_are_read_and_not_an_id_column(name):
    table = made_up.messages()
    table["text"] = table.text[:40].tolist() * 3
    table.insert(0, name, [f"{row:08x}-4e1f-9a2b-77c0d1e2f3a4b5c6" for row in range(len(table))])
    assert build(LAB, table).problem.features == ("text",)


@pytest.mark.parametrize("model", ["multinomial", "bernoulli"])
@pytest.mark.parametrize(("message", "winner"), [("budget report call", "work"), ("lunch tomorrow", "ham")])
def test_three_classes_are_all_scored(message, winner, model):
    run = build(LAB, made_up.messages(("ham", "spam", "work")), message=message, model=model)
    expected = script_result(run)
    assert len(expected) == 3 and f"the prediction is {winner}," in opening(run).caption
    assert opening(run).worked[-1].result == pytest.approx(expected.max())
    check_scene(run, every_frame=True)


@pytest.mark.parametrize("values", [{"alpha": 0.0}, {"alpha": 0.0, "model": "bernoulli"}, {"mode": "underflow"}])
@pytest.mark.parametrize("message", ["call", "budget call", "budget lunch prize"])
def test_many_classes_give_sound_frames(message, values):
    table = made_up.messages(("ham", "spam", "work"))
    for labels in (table.label, table.label + np.resize(["", "2"], len(table))):
        check_scene(build(LAB, table.assign(label=labels), message=message, **values), every_frame=True)
