"""Small files whose only foreign text is a few labels, in each encoding that is found."""

import pytest

from byhand.data import read_table

SURE = [
    ("gbk", "是 否"),
    ("gbk", "北京 上海 广州"),
    ("big5", "是 否"),
    ("big5", "陳大文 林小明 許功蓋"),
    ("shift_jis", "はい いいえ"),
    ("shift_jis", "東京 大阪 京都"),
    ("cp932", "リンゴ バナナ ①"),
    ("shift_jis", "コーヒー ミルク ジュース"),
    ("euc_kr", "서울 부산 대구"),
    ("cp1251", "да нет"),
    ("cp1251", "Москва Казань Омск"),
    ("cp1250", "mężczyzna kobieta"),
    ("cp1253", "Αθήνα Πάτρα"),
    ("utf-8", "是 Köln да"),
    ("utf-8-sig", "é e"),
    ("utf-16", "上 下"),
    ("utf-16-be", "Köln Lyon"),
]
FEW_LETTERS = [
    ("gbk", "男 女"),
    ("cp1252", "Köln Lyon"),
    ("cp1252", "Genève Zürich Besançon"),
    ("cp1252", "não sim"),
    ("cp1252", "it’s “so”"),
]
DOUBTFUL = [("cp1252", "fr", "naïve"), ("gbk", "zh-CN", "晴 阴 雨"), ("big5", "zh-TW", "晴 陰 雨")]


def labelled(words, encoding, rows=40, separator=","):
    lines = [
        ("x1", "x2", "label"),
        *((str(i * 0.25), str(i * 7 % 11), words[i % len(words)]) for i in range(rows)),
    ]
    return "".join(separator.join(line) + "\n" for line in lines).encode(encoding)


def labels(table):
    return table.spelled["label"].unique().tolist()


@pytest.mark.parametrize(("rows", "separator"), [(4, ","), (40, ","), (400, "|")])
@pytest.mark.parametrize(("encoding", "words"), SURE)
def test_the_text_is_found_with_no_question_in_any_locale(encoding, words, rows, separator):
    for locale in ("", "zh-CN", "ru"):
        table = read_table(labelled(words.split(), encoding, rows, separator), locale=locale)
        assert labels(table) == words.split() and not table.all_questions


@pytest.mark.parametrize(("encoding", "locale", "words"), DOUBTFUL)
def test_close_matches_are_asked_about_and_the_locale_only_orders_them(encoding, locale, words):
    raw = labelled(words.split(), encoding)
    at_home, abroad = read_table(raw, locale=locale), read_table(raw, locale="en-US")
    assert labels(at_home) == words.split()
    (question,) = abroad.all_questions
    assert question.option == "encoding" and question.answers == at_home.all_questions[0].answers
    assert next(iter(question.answers)) == abroad.reading.encoding
    for answer, shown in question.answers.items():
        table = read_table(raw, encoding=answer)
        assert labels(table) == shown.split(", ") and not table.all_questions


@pytest.mark.parametrize(("encoding", "words"), FEW_LETTERS)
def test_where_a_few_letters_leave_a_doubt_the_likeliest_reading_is_in_use(encoding, words):
    table = read_table(labelled(words.split(), encoding))
    assert labels(table) == words.split() and not table.questions
    assert [question.option for question in table.file_questions] == ["encoding"]


@pytest.mark.parametrize("word", ["Ø", "a – b", "£5", "20°C", "µg/m³", "‰", "à la"])
def test_a_lone_western_sign(word):
    assert labels(read_table(labelled([word, "x"], "cp1252"))) == [word, "x"]


def test_foreign_text_far_down_a_file_is_found():
    raw = b"x,label\n" + b"1.5,none\n" * 100_000 + "2.5,Москва\n3.5,Казань\n".encode("cp1251")
    assert labels(read_table(raw)) == ["none", "Москва", "Казань"]
