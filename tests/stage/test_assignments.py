"""Setting an assignment, as a teacher does it."""

import io
import json
import re
from dataclasses import replace
from html import unescape
from statistics import linear_regression
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from byhand.engine.errors import InputError
from byhand.homework.assignments.sources import offer_of
from byhand.homework.handouts import word as word_files
from byhand.pages import every_lab, key_of
from byhand.stage import cohort, holdings
from byhand.stage.downloads import for_class
from byhand.stage.visit import Visit
from tests.desk import Desk, flattened
from tests.driver import ROOT

MARKUP = '<b>x</b> & "$y$" \\z_1 *a*'
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def shops(rows=30):
    return "owner,area,sales\n" + "".join(f"Secret {i},{i * 7 % 31},{i * 14 % 62 + i % 5}\n" for i in range(rows))


def teacher(*methods, students=3):
    desk = Desk("/assignments")
    for method in methods:
        desk.send("add-method", method=method)
    desk.enter("students", str(students))
    return desk


def of_every_kind():
    """Made-up numbers, the teacher's table and typed givens."""
    desk = teacher("entropy")
    desk.arrive("/regression?lab=fit")
    desk.upload("shops.csv", shops())
    desk.to_lab("add-shown")
    desk.arrive("/solve?method=knn")
    desk.enter("givens", "A(1,1): +, B(2,0): -, C(4,3): +, D(5,5): -, E(0,3): +\nnew = (2, 2)")
    desk.press("Add to my assignment")
    desk.arrive("/assignments")
    assert len(cards(desk)) == 3 and not desk.state.notices
    return desk


def cards(desk):
    return [field for field in desk.fields if field.get("style") == "task"]


def within(desk, place, name):
    found = flattened(cards(desk)[place]["fields"])
    return [field for field in found if name in (field.get("name"), field.get("label"), field.get("title"))]


def enter(desk, place, name, text, which=0):
    desk.say(within(desk, place, name)[which]["send"] | {"text": text})


def preview(desk):
    return next(field["value"] for field in desk.fields if field["kind"] == "preview")


def plain(markup):
    return unescape(re.sub("<[^>]+>", " ", markup))


def paragraphs(docx):
    tree = ElementTree.fromstring(ZipFile(io.BytesIO(docx)).read("word/document.xml"))
    return ["".join(text.text or "" for text in one.iter(f"{WORD}t")) for one in tree.iter(f"{WORD}p")]


def test_edits_follow_their_exercise_through_moving_removing_and_a_change_of_language():
    desk = teacher("entropy", "kmeans")
    late = within(desk, 0, "wording")[0]["send"]
    enter(desk, 1, "marks", "5/2")
    desk.say(within(desk, 1, "Move up")[0]["send"])
    desk.say(late | {"text": MARKUP})
    assert [field["value"] for field in within(desk, 1, "wording") + within(desk, 0, "marks")[:1]] == [MARKUP, "5/2"]
    before = preview(desk)
    assert MARKUP in plain(before) and "<b>x" not in before
    desk.say(within(desk, 1, "Remove")[0]["send"])
    desk.say(late | {"text": "too late"})
    assert len(cards(desk)) == 1 and "too late" not in preview(desk)
    desk.press("Put it back")
    assert preview(desk) == before
    desk.send("speak", language="zh")
    assert MARKUP in plain(preview(desk)) and re.search("[一-鿿]", within(desk, 0, "wording")[0]["value"])


def test_refused_text_stays_in_its_box_and_the_last_good_value_in_use():
    desk = teacher("entropy")
    before = desk.make("sheets.html")
    desk.enter("students", "501")
    enter(desk, 0, "marks", "many")
    assert (desk.field("students")["value"], desk.field("marks")["value"]) == ("501", "many")
    assert "between 1 and 500" in desk.field("students")["fault"] and desk.field("marks")["fault"]
    assert desk.make("sheets.html") == before
    enter(desk, 0, "wording", "")
    assert desk.field("wording")["value"] == "" and desk.field("wording")["placeholder"] in plain(preview(desk))


def test_the_marks_add_up_and_the_last_part_cannot_go():
    desk = teacher("id3")
    while len(within(desk, 0, "marks")) > 1:
        enter(desk, 0, "ask", "0")
    enter(desk, 0, "ask", "0")
    assert desk.field("ask")["value"] == "1" and "must ask something" in desk.field("ask")["fault"]
    enter(desk, 0, "marks", "4")
    enter(desk, 0, "ask", "1", which=1)
    assert sorted(field["value"] for field in within(desk, 0, "marks")) == ["1", "4"]
    assert "Student 1 · 5 marks" in preview(desk) and not any("fault" in field for field in desk.fields)
    assert sum(map(float, re.findall(r"\[([\d.]+) marks?\]", preview(desk)))) == pytest.approx(5, abs=0.02)


def test_the_preview_is_the_sheet_that_is_printed_in_whatever_order_students_are_seen(monkeypatch):
    monkeypatch.setattr(cohort, "_MOST_KEPT", 2)
    desk, seen = teacher("least-squares", students=5), {}
    for student in (4, 1, 5, 3, 2):
        desk.enter("preview-student", str(student))
        seen[student] = preview(desk)
    assert desk.make("sheets.html").decode().endswith("".join(seen[student] for student in sorted(seen)))
    assert len({re.search("<table.*</table>", sheet)[0] for sheet in seen.values()}) == 5
    desk.enter("seed", "2")
    assert preview(desk) != seen[2]


def test_the_mark_scheme_answers_the_table_on_each_sheet():
    desk = teacher("least-squares", students=4)
    sheets, schemes = (desk.make(name).decode().split("<article")[1:] for name in ("sheets.html", "mark-scheme.html"))
    for sheet, scheme in zip(sheets, schemes, strict=True):
        rows = re.search("<tbody>(.*?)</tbody>", sheet)[1].replace("−", "-").split("<tr>")[1:]
        x, y = zip(*(map(float, row.split("<td>")[-2:]) for row in rows), strict=True)
        answers = re.search("<tbody>(.*?)</tbody>", scheme)[1].replace("−", "-").split("<tr>")[1:]
        cells = next(row for row in answers if "slope" in row.lower()).split("<td>")
        slope, accepted = linear_regression(x, y).slope, [float(end) for end in cells[4].split(" to ")]
        assert float(cells[3]) == pytest.approx(slope, rel=1e-5) and accepted[0] - 1e-5 <= slope <= accepted[-1] + 1e-5


@pytest.mark.parametrize("code", ["en", "zh"])
def test_word_files_have_every_student_in_order_with_equations_and_each_picture(code, monkeypatch):
    monkeypatch.setattr(word_files, "_BATCH", 1)
    desk = teacher("entropy")
    desk.enter("title", MARKUP)
    desk.enter("scheme-detail", "pictures")
    desk.send("speak", language=code)
    *progress, scheme = for_class(desk.state, "mark-scheme.docx")
    assert [one[:2] for one in progress] == [(1, 3), (2, 3), (3, 3)]
    for docx in (desk.make("sheets.docx"), scheme):
        text = paragraphs(docx)
        assert [re.search(r"\d", text[i + 1])[0] for i, line in enumerate(text) if MARKUP in line] == ["1", "2", "3"]
    files = ZipFile(io.BytesIO(scheme))
    document = files.read("word/document.xml").decode()
    links = {
        one.get("Id"): one.get("Target") for one in ElementTree.fromstring(files.read("word/_rels/document.xml.rels"))
    }
    pictures = {files.read("word/" + links[link]) for link in re.findall('r:embed="(.*?)"', document)}
    assert len(pictures) == document.count("<w:drawing>") >= 3 and document.count("<m:oMath>") > 9


def test_a_saved_assignment_gives_the_same_files_and_holds_no_unused_column():
    desk = of_every_kind()
    desk.enter("title", "Week 3")
    enter(desk, 1, "wording", MARKUP)
    enter(desk, 2, "marks", "3")
    raw, other = desk.download("assignment"), Desk("/svm")
    assert b"Secret" not in raw and json.loads(raw)["version"] == 4
    other.upload("week 3.json", raw)
    assert other.state.page == "assignments" and other.download("assignment") == raw
    assert other.make("mark-scheme.html") == desk.make("mark-scheme.html")


def test_opening_a_file_sets_the_draft_aside():
    desk, raw = teacher("entropy"), teacher("kmeans", "id3").download("assignment")
    enter(desk, 0, "wording", "An hour's work")
    desk.upload("other.json", raw)
    assert len(cards(desk)) == 2 and "the assignment that you set aside" in desk.page["holdings"]
    desk.press("Go back to it")
    assert desk.field("wording")["value"] == "An hour's work"


def documented():
    return re.findall(r"```json\n(.*?)```", (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_documented_file_opens():
    desk = Desk("/")
    desk.upload("week 3.json", documented())
    assert len(cards(desk)) == 3 and "Cluster these shops." in preview(desk)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 4', '"version": 2', "version"),
        ('"students": 25', '"students": 0', "assignment/students"),
        ('"kmeans"', '"kmens"', "no method called “kmens”"),
        ('"method": "kmeans",', "", "'method' is a required"),
        ('"experiment": 0', '"experiment": 1', "an experiment that the file does not have"),
        ('"wording"', '"settings": {"k": "2"}, "wording"', "no setting called “k”"),
        ('"wording"', '"settings": {"n_clusters": "x"}, "wording"', "“n_clusters” was not used"),
        ('"text"', '"columns": {"drawn": 1}, "text"', "choice of columns"),
        ('"size": 5', '"asks": [{"kind": "a", "marks": -1}]', "asks/0/marks"),
    ],
)
def test_a_bad_file_names_its_cause_and_changes_nothing(old, new, cause):
    desk = teacher("entropy")
    before = desk.state.setting
    desk.upload("bad.json", documented().replace(old, new))
    assert cause in desk.text and desk.state.setting == before


@pytest.mark.parametrize(
    ("old", "new"), [("1/2, 1/4, 1/4", "nonsense"), ('"text"', '"asks": [{"kind": "none such"}], "text"')]
)
def test_an_exercise_that_cannot_be_set_is_named_and_can_be_removed(old, new):
    desk = Desk("/")
    desk.upload("odd.json", documented().replace(old, new))
    assert "Exercise 2 cannot be set" in desk.text
    with pytest.raises(InputError):
        desk.make("sheets.docx")
    desk.say(within(desk, 1, "Remove")[0]["send"])
    assert "Cluster these shops." in preview(desk)


def test_forgetting_takes_the_exercises_on_my_data_wherever_they_wait():
    desk = of_every_kind()
    desk.upload("again.json", desk.download("assignment"))
    enter(desk, 1, "wording", "About my shops")
    enter(desk, 1, "marks", "for my shops")
    desk.say(within(desk, 1, "Remove")[0]["send"])
    assert "exercises on your own table" in desk.field("Forget my data")["confirm"]
    desk.press("Forget my data")
    assert len(cards(desk)) == 1 and not holdings.has_data(desk.state) and "my shops" not in repr(desk.state)
    desk.press("Go back to it")
    assert len(cards(desk)) == 1


@pytest.mark.parametrize("room", [holdings.MOST_KEPT_BYTES, 100])
def test_the_tabs_copy_restores_it_and_asks_for_a_table_that_was_too_large(room, monkeypatch):
    monkeypatch.setattr(holdings, "MOST_KEPT_BYTES", room)
    desk, after = of_every_kind(), Desk("/assignments")
    desk.say(within(desk, 2, "Move up")[0]["send"])
    assert ("the table in your assignment" in desk.page["holdings"]) == (room == 100)
    numbers = desk.page["drafts"]["assignment"]["numbers"]
    after.upload(json.dumps(numbers), desk.download("assignment-to-keep"), "assignment")
    assert after.page["drafts"]["assignment"]["numbers"] == numbers
    if room == 100:
        assert "Exercise 3 cannot be set" in after.text and "Upload it again" in after.text
        after.upload("shops.csv", shops())
    assert after.make("sheets.html") == desk.make("sheets.html")


def test_a_lab_that_has_nothing_to_ask_says_so_and_adds_nothing():
    desk = Desk("/losses?lab=kl&mode=positive")
    desk.to_lab("add-shown")
    assert "It was not added to your assignment" in desk.text and not desk.state.setting.is_begun


def test_the_teacher_hears_which_students_share_a_sheet():
    desk = Desk("/solve?method=least-squares")
    desk.enter("givens", "x: 1 2 4 7\ny: 2 5 6 13")
    desk.press("Add to my assignment")
    desk.arrive("/assignments")
    desk.enter("size", "3")  # four rows have four samples of three
    desk.enter("students", "6")
    *_, last, _file = for_class(desk.state, "sheets.html")
    assert any(remark.startswith("Exercise 1, student 5, 6: ") for remark in last.remarks), last


def test_only_the_owner_is_offered_answers_or_given_them():
    owner = teacher("entropy")
    owner.press("Their mark scheme")
    guest = Desk("", Visit(replace(owner.state, is_owner=False)))
    assert "Accepted" in preview(owner) and "Accepted" not in preview(guest)
    offered = {field["makes"] for field in guest.fields if "makes" in field}
    assert offered == {"sheets.html", "sheets.docx"}
    for name in cohort.FILES.keys() - offered:
        assert owner.make(name)
        with pytest.raises(InputError, match="whoever started"):
            guest.make(name)


@pytest.mark.parametrize("lab", [lab for lab in every_lab().values() if lab.paper], ids=lambda lab: lab.id)
def test_a_labs_fold_leads_to_sheets_that_differ(lab):
    desk = teacher(students=2)
    desk.send("assign-lab", lab=key_of(lab))
    sheets = re.sub(r"Student \d", "", desk.make("sheets.html").decode()).split("<article")[1:]
    assert len(set(sheets)) == 2 and all("(a)" in sheet for sheet in sheets)


@pytest.mark.parametrize(
    ("link", "method"),
    [
        ("/regression?lab=fit", "least-squares"),
        ("/trees?lab=grow", "cart"),
        ("/trees?lab=regression", "regression-tree"),
        ("/ensembles?lab=adaboost", "adaboost"),
        ("/ensembles?lab=gbdt", "gradient-boosting"),
        ("/clustering?lab=kmeans", "kmeans"),
        ("/clustering?lab=hierarchical", "linkage"),
    ],
)
def test_a_labs_picture_is_posed_as_its_method(link, method):
    desk = Desk(link)
    desk.to_lab("add-shown")
    (task,) = desk.state.setting.tasks.values()
    assert offer_of(task.source).method.id == method
