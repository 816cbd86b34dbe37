"""Links and saved files that commit 15eac98 wrote, for every view, with what each showed there."""

import json
import re

import pytest

from byhand.data.datasets import datasets
from byhand.lab import address, saved
from byhand.pages import TOPICS, find
from tests.desk import Desk
from tests.support import ROOT

FOLDER = ROOT / "tests" / "fixtures" / "released"
RELEASED = sorted(path.stem for path in FOLDER.glob("*.json"))
topics = pytest.mark.parametrize("topic", RELEASED)

# Forests draw other trees than they did at that commit. These parts of their captions come from the draws.
DRAWN = re.compile(
    r"(left out|error is now|error is|correlation is|the forest's|probability,|mean,|bias²|variance) −?[\d.]+"
    r"|Votes for \w+: \d+|predicts \w+, which|say from \S+ to \S+|and chose .+"
)
# The shapes lab still ranks the three methods that it had. This follows that verdict.
ADDED = re.compile(r" Without K, DBSCAN gets \S+$")

# Sentences that say the same thing, with the same numbers, in plainer words: a pattern, and what stands for it now.
REWORDED = {
    "regression": {},
    #
    "losses": {},
    #
    "svm": {},
    #
    "trees": {
        "43.35 or blank” parts 213": "43.35” parts 213",  # no blank gets to that node
        "The tables score the first split": "The bars score the first split",
    },
    #
    "ensembles": {},
    #
    "clustering": {r"\bMixture\b": "Gaussian mixture", "^Closest to the true": "Given K, closest to the true"},
    #
    "bayes-knn": {"and the tree checks": "and a KD-tree checks"},
}

# Where SMO stops, within its tolerance of 1e-6, follows the rounding of the BLAS kernels. The records are of Haswell's.
ON_AVX512 = {
    "0.4692975814 0.524599847 0.8896330735": [0.4692977938, 0.5245999113, 0.8896330735],
    "2.843590198 -2.265974265": [2.843590198, -2.265975358],
}
# Past its second digit, a change of 1e-14 in a loss is the loss's last bit, which also follows the kernels.
LAST_BITS = re.compile(r"(?<=\d\.\d)\d+(?=e−14)")


def recorded(topic):
    lines = (FOLDER / f"{topic}.shown.jsonl").read_text(encoding="utf-8").splitlines()
    return (FOLDER / f"{topic}.json").read_bytes(), [json.loads(line) for line in lines]


def settings_of(link):
    return address.decoded(link.partition("?")[2])


def check(desk, record):
    caption, numbers = desk.told
    shown, expected = (list(map(float, text.split())) for text in (numbers, record["numbers"]))
    was, sentence = settings_of(record["link"]), record["caption"]
    for pattern, words in REWORDED[desk.state.page].items():
        sentence = re.sub(pattern, words, sentence)
    if was["lab"] == ["forest"] or (was["lab"], was.get("model")) == (["bias-variance"], ["forest"]):
        assert DRAWN.sub("…", caption) == DRAWN.sub("…", sentence), record["link"]
        assert len(shown) == len(expected), record["link"]
        assert [str(desk.page["scene"]["step"])] == was["step"], record["link"]
        check_settings(desk, record)
    else:
        assert LAST_BITS.sub("", ADDED.sub("", caption)) == LAST_BITS.sub("", sentence), record["link"]
        right = (expected, ON_AVX512.get(record["numbers"], expected))
        assert shown in [pytest.approx(one, rel=1e-7, abs=1e-9) for one in right], record["link"]
    assert not desk.state.notices


def check_settings(desk, record):
    sweep = desk.page["scene"]["sweep"]
    moved = {"step", *([sweep["control"], *sweep["holding"]] if sweep else ())}
    was, now = settings_of(record["link"]), settings_of(desk.link)
    assert {key for key in was if was[key] != now.get(key)} <= moved, record["link"]


@topics
def test_saved_pages_show_the_same_and_can_be_saved_again(topic):
    raw, records = recorded(topic)
    desk = Desk()
    desk.upload("lesson.json", raw)
    for index, record in enumerate(records):
        desk.send("turn-to", index=index)
        check(desk, record)
        desk.to_lab("add-page")
    again = Desk()
    again.upload("again.json", resaved := desk.download("lesson"))
    assert json.loads(resaved)["version"] == 1
    for index, record in enumerate(records):
        again.send("turn-to", index=index)
        check(again, record)


@topics
def test_links_show_the_same_and_keep_their_settings(topic):
    raw, records = recorded(topic)
    pages = saved.loads(raw, lambda key: find(key)[1]).experiments
    for page, record in zip(pages, records, strict=True):
        if page.setup.edits:
            continue  # links do not carry them
        desk = Desk(record["link"])
        if page.table:
            desk.upload("mine.csv", page.table.frame.to_csv(index=False))
        check(desk, record)
        if not page.table:
            check(Desk(desk.link), record)
        check_settings(desk, record)


def test_every_released_view_has_records_and_still_stands():
    links = [record["link"] for topic in RELEASED for record in recorded(topic)[1]]
    named = {
        (query["lab"][0], query.get("mode", [""])[0]) for query in (address.decoded(k.partition("?")[2]) for k in links)
    }
    labs = [lab for topic in TOPICS for lab in topic.labs.values()]
    assert len(named) == 105 and named <= {(lab.id, "") for lab in labs} | {
        (lab.id, view.id) for lab in labs for view in lab.views
    }


@topics
def test_links_on_tables_with_chinese_names_give_the_same_numbers_in_chinese(topic):
    for link in (record["link"] for record in recorded(topic)[1]):
        dataset = datasets().get(settings_of(link).get("data", [""])[0])
        if dataset and dataset.chinese:
            desk = Desk(link)
            numbers = desk.told[1]
            desk.arrive(link + "&lang=zh")
            assert (desk.state.language, desk.told[1], desk.state.notices) == ("zh", numbers, ()), link
