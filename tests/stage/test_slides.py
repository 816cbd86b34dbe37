import gzip
import re
import sys
from dataclasses import replace
from html import unescape
from urllib.parse import urlsplit

import orjson
import pandas as pd
import pytest

from byhand import launch
from byhand.data import Table
from byhand.guide.questions import every_question
from byhand.lab import DataChoice, saved
from byhand.lab.run import Run, Setup
from byhand.pages import TOPICS, find, key_of
from byhand.stage import export, site, slides
from byhand.stage.downloads import download
from byhand.stage.folder import LIST, Folder
from byhand.stage.frozen import Budget, frozen
from byhand.stage.show import Show
from byhand.stage.state import State
from byhand.stage.uploads import Upload
from tests.offline import parcels

AMPLE = Budget(size=1e9, seconds=1e3, opened=20)
FRAME = pd.DataFrame({"x": range(12), "y": [i * i % 7 + 0.5 for i in range(12)], "salary": range(98765400, 98765412)})
TABLE = Table(FRAME)


def page(key, step=None, **values):
    return saved.Experiment(Setup(find(key)[1], values), step)


def on_upload(table=TABLE):
    choice = DataChoice("upload", number_target="y", columns=("x",), drawn=("x", ""))
    return saved.Experiment(Setup(find("regression/fit")[1], {"mode": "guess"}, choice), None, table, "pay.csv")


GUESS = page("regression/fit", mode="guess")


def described(file):
    return orjson.loads(re.search(rb'id="deck">(.*?)</script>', file)[1])["slides"]


def test_slides_hold_plotly_once_and_no_column_that_their_pages_do_not_use():
    lesson = saved.Lesson("</title><b>", [replace(on_upload(), notes="</script>"), on_upload(table=None)])
    file = download(State(lesson=lesson, upload=Upload("mine.csv", TABLE)), "slides")[1]
    assert [name for name, _content in parcels(file)] == ["plotly", "scene-0", "scene-1"]
    for content in (orjson.dumps(described(file)), *(content for _name, content in parcels(file)[1:])):
        assert b"salary" not in content and b"987654" not in content
    first, second = described(file)
    assert first["notes"] == "</script>" and b"</title><b>" not in file
    assert first["contains"] == ["This copy holds data from “pay.csv”: 12 of its 12 rows, in the columns x, y."]
    assert "mine.csv" in second["contains"][0]


def test_a_page_that_cannot_be_drawn_says_why_and_the_rest_stay(monkeypatch):
    broken, real = page("svm/dual"), slides.lab_slide
    monkeypatch.setattr(slides, "lab_slide", lambda s, lab, b: 1 / 0 if lab is broken.setup.lab else real(s, lab, b))
    words_only = on_upload(Table(pd.DataFrame({"x": list("abab"), "y": list("ccdd")})))
    pages = [replace(on_upload(None), notes="Kept"), words_only, broken, replace(GUESS, pinned=on_upload(None))]
    lacking, refused, failed, drawn = slides.lesson_slides(pages, AMPLE, most=1e9)
    assert "does not carry" in lacking.refusal and lacking.notes == "Kept" and not lacking.scene
    assert "no numeric column" in refused.refusal and "could not draw" in failed.refusal
    assert drawn.scene and not drawn.refusal and "pinned picture is left out" in drawn.left_out


def test_a_long_run_is_thinned_to_its_budget_and_keeps_its_ends_and_the_step_on_show():
    show = Show.of(Run(page("ensembles/gbdt", n_estimators=100).setup))
    playlist = show.scene.playlist
    slide = slides.slide_of(show, 37, None, replace(AMPLE, size=200e3))
    scene = orjson.loads(gzip.decompress(slide.scene))
    assert len(slide.scene) < 220e3 and {playlist[0], 37, 38, playlist[-1]} < set(scene["steps"]) < set(playlist)
    assert f"{len(scene['steps'])} of the {len(playlist)} steps" in slide.left_out
    assert scene["places"] == [show.scene.place_of(step) for step in scene["steps"]]
    hurried = frozen(show, 37, replace(AMPLE, seconds=0))
    assert hurried["steps"] == [37] and hurried["frames"][0]["opened"]


def test_pages_past_a_lessons_time_keep_their_notes():
    first, last = slides.lesson_slides([GUESS, replace(GUESS, notes="Kept")], replace(AMPLE, seconds=1e-3), most=1e9)
    assert first.scene and "1 of the 2 steps" in first.left_out
    assert (last.scene, last.notes) == (b"", "Kept") and "too long" in last.refusal


def test_a_merge_with_too_many_pairs_to_list_has_an_answer_key():
    link = "/clustering?lab=hierarchical&mode=points&data=bridge&linkage=single&scale=0&step=58"
    slide = slides.link_slide(link, replace(AMPLE, seconds=0))
    assert b'"accepted"' in gzip.decompress(slide.scene)


def test_the_whole_export_has_every_lesson_and_question_in_both_languages(monkeypatch, tmp_path):
    planned = []
    monkeypatch.setattr(Folder, "in_the_way", lambda self, paths: planned.extend(paths) or ["index.html"])
    with pytest.raises(export.ExportError):
        export.export(tmp_path)
    assert len({path.lower() for path in planned}) == len(planned)
    sights = [f"see/{one.id}.{len(one.see)}.html" for one in every_question().values()]
    wanted = [*sights, *(f"{kind}/{topic.path}.html" for topic in TOPICS for kind in ("lessons", "questions"))]
    assert {*wanted, *(f"zh/{path}" for path in wanted)} < set(planned)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_export_links_to_its_own_files_and_replaces_only_those(tmp_path, capsys):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons" / "mine.html").write_text("mine")
    export.write(tmp_path, site.parts_of({"old": saved.Lesson("", [on_upload()])}, {"across": []}))
    assert "[1/7]" in capsys.readouterr().out and "pay.csv" in (tmp_path / "index.html").read_text("utf-8")
    for name in contents(tmp_path).keys() - {"lessons/mine.html"}:
        text = (tmp_path / name).read_text("utf-8") if name.endswith("html") else ""
        for address in re.findall(r'(?:href|src)="(?!data:)([^"]+)', text):
            assert ((tmp_path / name).parent / urlsplit(unescape(address)).path).is_file(), (name, address)

    (tmp_path / "lessons" / "old.html").write_text("edited")
    lessons = {"new": saved.Lesson("", [GUESS])}
    export.write(tmp_path, site.parts_of(lessons, {}))
    after = contents(tmp_path)
    assert (after["lessons/mine.html"], after["lessons/old.html"]) == (b"mine", b"edited")
    assert "lessons/old.1.js" not in after and "zh/lessons/old.html" not in after
    export.write(tmp_path, site.parts_of(lessons, {}))
    assert contents(tmp_path) == after


@pytest.mark.parametrize("name", ["index.html", "zh", LIST])
def test_nothing_is_written_where_a_file_is_in_the_way(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(export.ExportError, match="nothing was written"):
        export.write(tmp_path, site.parts_of({"one": saved.Lesson("", [GUESS])}, {}))
    assert contents(tmp_path) == {name: b"mine"}


def test_a_stopped_export_can_be_run_again_and_no_link_is_followed(tmp_path):
    Folder(tmp_path / "site").write("a/b.html", b"half")
    (tmp_path / "site" / "link").symlink_to(tmp_path, target_is_directory=True)
    outside = ["link/c.html", "../c.html"]
    assert Folder(tmp_path / "site").in_the_way(["a/b.html", *outside]) == outside


def test_the_command_exports_a_lesson_and_names_what_is_none(tmp_path, monkeypatch):
    def run(name, content):
        (tmp_path / name).write_bytes(content)
        monkeypatch.setattr(sys, "argv", ["byhand", str(tmp_path / name), "--export", str(tmp_path / "site")])
        launch.main()

    for name, content, cause in (("t.csv", b"x,y\n1,2", "not a lesson"), ("cut.json", b'{"format', "cut short")):
        with pytest.raises(SystemExit, match=cause):
            run(name, content)
    assert not (tmp_path / "site").exists()
    run("mine.json", saved.dumps(saved.Lesson("Mine", [GUESS]), key_of))
    assert "课程：Mine" in (tmp_path / "site" / "zh" / "index.html").read_text("utf-8")
