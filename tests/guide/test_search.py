"""What a search finds, and where its results lead."""

from collections import Counter

import pytest
import rjieba

from byhand.data.datasets import Dataset, datasets
from byhand.guide import links, terms
from byhand.guide.entries import every_entry, listed
from byhand.guide.questions import questions_by_topic
from byhand.guide.search import search
from byhand.homework import methods
from byhand.i18n import _, speaking
from byhand.lab.run import Run
from byhand.pages import every_lab
from tests.desk import Desk

FEW = 5
TABLE = "a,b,c\n1,2,x\n2,1,y\n3,5,x\n4,4,y\n5,7,x\n6,5,y\n"

topics = pytest.mark.parametrize("topic", questions_by_topic())
languages = pytest.mark.parametrize("language", ["en", "zh"])


def first(query, count=FEW, language="en"):
    return [entry.link for entry in search(query, language)[:count]]


@pytest.fixture(scope="module")
def namesakes():
    """How many entries bear each name. No order can put more than a few of them among the first few."""
    bearers = set()
    for language in ("en", "zh"):
        with speaking(language):
            bearers |= {
                (tuple(terms.words_of(name)), entry.link)
                for entry in every_entry()
                for name in (entry.title, *entry.names)
            }
    return Counter(name for name, _link in bearers)


@topics
@languages
def test_a_question_is_found_by_each_of_its_words(topic, language, namesakes):
    for question in questions_by_topic()[topic]:
        with speaking(language):
            words = listed(_(question.words))
        assert words, question.id
        for word in words:
            room = max(FEW, namesakes[tuple(terms.words_of(word))])
            assert links.to_question(question) in first(word, room), (question.id, word)


@topics
@languages
def test_a_question_is_found_by_a_word_or_two_of_its_own(topic, language):
    """Words as a reader would cut them: at spaces, or by a Chinese segmenter that the search does not use."""
    for question in questions_by_topic()[topic]:
        with speaking(language):
            asks = _(question.asks)
        cut = [word for part in asks.split() for word in ([part] if part[0].isascii() else rjieba.cut(part))]
        words = [word for word in cut if len(word) > 1 and terms.telling_words(word)]
        pairs = (f"{one} {other}" for at, one in enumerate(words) for other in words[at + 1 :])
        assert any(links.to_question(question) in first(query) for query in (*words, *pairs)), question.id
        assert links.to_question(question) in first(asks, 3), question.id


@pytest.mark.parametrize(
    ("queries", "wanted"),
    [
        ("entropy, entropies, entrpoy, 熵, 信息熵", "mode=entropy"),
        ("Viterbi, viter, vitebri, vitreb, 维特比, HMM decoding", "mode=viterbi"),
        ("SVM, svms, ＳＶＭ, smv, support vector machine, suport vector machnie, 支持向量机", "lab=margins"),
        ("LR, 逻辑回归, 对数几率回归, logistic regresion", "lab=logistic"),
        ("GMM, mixture of Gaussians, 高斯混合", "lab=mixture"),
        ("OOB, out of bag, 袋外误差", "lab=forest"),
        ("ridge, lasso, 岭回归, L1 regularization", "lab=collinearity&mode=paths"),
        ("PCA, principal components, 主成分分析", "lab=pca"),
        ("SVD, 奇异值分解", "lab=pca&mode=svd"),
        ("scree plot, 碎石图", "lab=pca&mode=variance"),
        ("ID3, c4.5, C45", "lab=families"),
        ("kmeans, k means, K-Means++, k均值", "lab=kmeans"),
        ("randomforest, random forst, RF, 随机森林", "lab=forest"),
        ("xg boost, XGB", "lab=xgboost"),
        ("knn, nearest neighbors, k近邻", "lab=knn"),
        ("confusion matrix, 混淆矩阵, 查准率, ROC, AUC, macro F1, 宏平均", "lab=metrics"),
        ("kd tree, kd-tree, kd树, kd 树", "mode=kdtree"),
        ("DBSCAN, dbsacn, core point, 密度聚类, 核心对象", "lab=dbscan"),
        ("k-distance plot, k-距离图", "mode=radius"),
        ("penguins, 企鹅", "data=penguins"),
        ("cross validation, 交叉验证", "/compare"),
        ("cross validation, leave one out, LOOCV, nested CV, 交叉验证, 留一法, 自助法", "lab=validation"),
        ("Li Hang chapter 5, 李航 第5章", "book=li-hang&chapter=5"),
        ("perceptron, perceptorn, 感知机, Novikoff, 异或", "lab=perceptron"),
        ("Adam, momentum, optimizer, 动量法, 牛顿法", "lab=descent"),
    ],
)
def test_synonyms_abbreviations_and_slips_in_either_language(queries, wanted):
    for query in listed(queries):
        assert any(wanted in link for link in first(query)), query


@pytest.mark.parametrize("query", ["why L1 sparse", "why is L1 sparse", "L1为什么稀疏"])
def test_sparsity_leads_to_the_lasso(query):
    assert search(query)[0].link.endswith("id=ridge-or-lasso")


def test_the_order_is_the_same_whichever_language_is_shown():
    assert first("剪枝", 20) == first("剪枝", 20, "zh")
    assert [search("随机森林", code)[0].title for code in ("en", "zh")] == ["Random forest", "随机森林"]


@pytest.mark.parametrize("query", ["", "  ", "?!", "zzqqxx", "🙂", "\x00", "$", "熊猫", "q" * 100_000])
def test_what_means_nothing_finds_nothing(query):
    assert search(query) == []


def test_no_phrase_is_in_two_groups_of_synonyms():
    owners = Counter(units for group in terms.synonyms() for units in set(map(terms.units_of, group)))
    assert [units for units, count in owners.items() if count > 1 or not units] == []


def test_everything_is_listed_once_and_nothing_is_loaded_or_fitted(monkeypatch):
    monkeypatch.delattr(Dataset, "table")
    monkeypatch.delattr(Run, "scene")
    entries, labs = every_entry(), every_lab().values()
    kinds = Counter(entry.kind.id for entry in entries)
    assert len({entry.link for entry in entries}) == len(entries)
    assert kinds["view"] == sum(bool(view.id) for lab in labs for view in lab.views)
    assert kinds["preset"] == sum(len(lab.tries) for lab in labs)
    assert kinds["method"] == sum(map(len, methods.by_topic().values()))
    assert kinds["dataset"] == len(datasets())
    assert not {control.name for lab in labs for control in lab.controls} & {links.KEEP, links.TRY}


def test_a_dataset_opens_in_a_lab_that_takes_it():
    for entry in every_entry():
        if entry.kind.id == "dataset" and entry.names != ("blank",):
            desk = Desk(entry.link)
            assert (desk.run.choice.data,) == entry.names and not desk.state.notices, entry.link
            assert all(field["id"] != "refusal" for field in desk.fields), entry.link


def test_a_view_opens_with_what_was_set_and_typed_and_a_plain_link_still_starts_afresh():
    desk = Desk("/svm?lab=margins&C=10&lang=zh")
    desk.upload("mine.csv", TABLE)
    desk.arrive("/svm?lab=kernels")
    desk.enter("C", "2.50")
    desk.enter("gamma", "oops")
    before, stamp = desk.state, desk.page["stamp"]
    link = desk.link
    desk.arrive(links.to_view(desk.lab, desk.lab.view({"mode": "gram"})))
    after = desk.state
    assert desk.run.view.id == "gram" and desk.run.is_on_upload
    assert after.of(desk.lab).entries["C"].text == "2.50" and after.mistyped == before.mistyped != {}
    assert (after.language, after.upload, after.labs["margins"]) == ("zh", before.upload, before.labs["margins"])
    ahead = desk.link, desk.page["stamp"]
    desk.arrive(link, stamp)  # Back
    assert (desk.run.view.id, desk.field("C")["value"], desk.field("gamma")["value"]) == ("boundary", "2.50", "oops")
    desk.arrive(*ahead)  # Forward
    assert desk.run.view.id == "gram"
    desk.arrive("/svm?lab=kernels&mode=gram")
    assert desk.address["C"] == "1"


def test_a_view_opens_on_its_leading_step():
    desk = Desk("/clustering?lab=kmeans")
    leading = desk.page["scene"]["step"]
    desk.step_to(next(step for step in desk.page["scene"]["steps"] if step != leading))
    desk.arrive(links.to_view(desk.lab, desk.run.view))
    assert desk.page["scene"]["step"] == leading


def test_a_preset_opens_as_its_button_opens_it():
    pressed = Desk("/svm?lab=margins")
    preset = pressed.lab.tries[1]
    pressed.press(preset.label)
    found = Desk(next(entry.link for entry in search(preset.label) if entry.kind.id == "preset"))
    assert (found.link, found.text) == (pressed.link, pressed.text)
    assert Desk("/svm?lab=margins&try=99").link == Desk("/svm?lab=margins").link


def test_back_returns_to_the_exercise_before():
    desk = Desk("/solve?method=kmeans")
    stamp = desk.page["stamp"]
    desk.arrive("/solve?method=entropy")
    desk.arrive("/solve?method=kmeans", stamp)
    assert desk.address["method"] == "kmeans"
