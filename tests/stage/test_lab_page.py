"""Presets, views, links and saved pages, as the page offers them."""

import json

import pytest

from byhand.i18n import _, speaking
from byhand.pages import TOPICS, every_lab
from byhand.stage import prose
from tests import files
from tests.desk import Desk

topics = pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.path)


def alerts(desk):
    return " ".join(field.get("label", "") for field in desk.fields if field.get("role") == "alert")


@topics
def test_every_view_draws_after_every_preset(topic):
    desk = Desk(f"/{topic.path}")
    for fold in ("derivation", "related", "paper", "lesson"):
        desk.send("fold", name=fold, open=True)
    for lab in topic.labs.values():
        desk.press(lab.title)
        for preset in lab.tries:
            desk.press(preset.label)
            assert desk.page["scene"] and preset.notice in desk.text and not alerts(desk), (lab.id, preset.label)
            for view in lab.views[1:] + lab.views[:1] if len(lab.views) > 1 else ():
                desk.to_lab("open-view", view=view.id)
                assert desk.page["scene"] and not alerts(desk), (lab.id, preset.label, view.id, alerts(desk))


def test_all_prose_becomes_html_with_no_latex_left():
    for language in ("en", "zh"):
        for lab in every_lab().values():
            with speaking(language):
                html = prose.from_markdown(
                    "\n\n".join([*(_(view.explanation) for view in lab.views), _(lab.derivation)])
                )
            html += "".join(prose.from_markdown(f"${symbol}$") for symbol in lab.symbols)
            assert not any(sign in html for sign in ("$", "\\", "**")), (lab.id, language)


def test_users_text_stays_text_in_the_script():
    desk = Desk("/svm?lab=margins")
    desk.upload("a.csv", files.measurements("<img src=x>", "b", "c", "kind"))
    desk.send("fold", name="code", open=True)
    script = next(field["value"] for field in desk.fields if field["kind"] == "code")
    assert "&lt;img src=x&gt;" in script and "<img" not in script


@pytest.mark.parametrize("bad", ["C=-1", "C=nan", "data=nope", "n=1e9", "step=x", "drawn=z", "lang=fr", "pin=C%3D-1"])
def test_a_bad_value_in_a_link_falls_back_and_says_so(bad):
    desk = Desk(f"/svm?lab=margins&{bad}")
    assert bad.replace("%3D", "=").rpartition("=")[2] in alerts(desk)
    assert desk.told == Desk("/svm?lab=margins").told


def test_each_lab_and_view_keeps_its_own_settings_and_step():
    desk = Desk("/clustering?lab=kmeans&n_clusters=4")
    desk.step_to(2)
    shown = desk.told
    desk.to_lab("open-view", view="restarts")
    desk.send("open-lab", lab="clustering/hierarchical")
    assert desk.address["n_clusters"] == "3"
    desk.send("open-lab", lab="clustering/kmeans")
    desk.to_lab("open-view", view="steps")
    assert desk.told == shown


def test_a_step_of_the_picture_before_does_not_undo_a_preset():
    desk = Desk("/svm?lab=margins")
    cue = desk.page["scene"]["view"]
    desk.press("A narrow, strict margin")
    desk.to_lab("step", cue=cue, settings={"C": "2"})
    assert desk.address["C"] == "100"


def test_a_presets_data_offers_both_ways_back():
    desk = Desk("/svm?lab=kernels")
    desk.upload("a.csv", files.A)
    desk.enter("gamma", "1/3")
    mine = desk.told
    desk.press("Circles on a bowl")
    desk.press("An island for each point")
    desk.enter("C", "20")
    assert "not your table" in desk.text
    twin = Desk(None, desk.visit.copy())
    desk.press("Back to my table")
    assert desk.told == mine and desk.field("gamma")["value"] == "1/3" and "not your table" not in desk.text
    twin.press("These settings on my table")
    assert [twin.address[key] for key in ("data", "gamma", "C")] == ["upload", "100", "20"]


def test_what_a_preset_has_replaced_can_be_had_back():
    desk = Desk("/losses?lab=mutual-information&mode=table")
    desk.enter("joint", "1 2\n3 1/2")
    mine = desk.told
    for index in range(len(desk.lab.tries)):
        desk.to_lab("try-preset", index=index)
    desk.enter("unit", "nats")
    desk.press("Back to what I typed")
    assert desk.told == mine and desk.field("joint")["value"] == "1 2\n3 1/2" and "set aside" not in desk.text


def test_a_script_says_what_to_install():
    assert Desk("/svm?lab=kernels").download("script").startswith("# First: pip install scikit-learn\n")
    assert "pip" not in Desk("/svm?lab=dual&C=inf").download("script")


def test_a_view_opens_on_its_own_example_unless_the_data_is_the_visitors_work():
    desk = Desk("/svm?lab=kernels")
    desk.to_lab("open-view", view="lift")
    assert desk.address["data"] == "circles"
    desk.to_lab("edit-points", kind="add", at=[0, 0], target=0)
    desk.to_lab("open-view", view="boundary")
    assert desk.address["data"] == "circles" and len(desk.run.setup.edits) == 1


def test_a_link_to_an_upload_waits_for_it():
    desk = Desk("/clustering?lab=kmeans")
    desk.upload("a.csv", files.A)
    for name, text in (("drawn", "price"), ("init", "placed"), ("n_clusters", "2"), ("centers", "25 9\n28 7")):
        desk.enter(name, text)
    desk.enter("probe", "26, 8")
    desk.step_to(2)
    other = Desk(desk.link)
    assert "links do not carry" in alerts(other) and other.address["centers"] == "25,9;28,7"
    other.upload("b.csv", files.B)
    assert "lacks: kind, price" in alerts(other)
    other.upload("a.csv", files.A)
    assert other.told == desk.told and other.link == desk.link and not alerts(other)


def test_a_pinned_half_waits_for_its_upload_too():
    desk = Desk("/svm?lab=margins")
    desk.upload("a.csv", files.A)
    desk.to_lab("pin", on=True)
    desk.enter("data", "moons")
    other = Desk(desk.link)
    assert "Upload it again" in alerts(other)
    other.upload("a.csv", files.A)
    assert other.page["scene"]["pinned"]["frames"] == desk.page["scene"]["pinned"]["frames"] and not alerts(other)


def test_back_reopens_a_link_only_if_another_link_has_replaced_it():
    desk = Desk("/svm?lab=kernels&C=5")
    first = (desk.link, desk.page["stamp"])
    desk.enter("C", "7")
    desk.arrive(*first)
    assert desk.address["C"] == "7"
    desk.arrive("/svm?lab=kernels&C=50")
    desk.arrive(*first)
    assert desk.address["C"] == "5"


def test_a_saved_table_shows_in_its_own_lab_and_leaves_the_upload():
    author = Desk("/svm?lab=margins")
    author.upload("a.csv", files.A)
    desk = Desk("/trees")
    desk.upload("b.csv", files.B)
    desk.upload("saved.json", author.download("json"))
    assert desk.told == author.told and desk.state.upload.name == "b.csv"
    desk.press("Back to my table")
    assert desk.address["target"] == "cured"


def test_a_pin_makes_a_file_version_2_and_keeps_its_own_table():
    desk = Desk("/svm?lab=margins")
    desk.upload("a.csv", files.A)
    assert json.loads(desk.download("json"))["version"] == 1
    desk.to_lab("pin", on=True)
    desk.upload("b.csv", files.B)
    document = json.loads(saved := desk.download("json"))
    assert document["version"] == 2 and [table["name"] for table in document["tables"]] == ["b.csv", "a.csv"]
    other = Desk()
    other.upload("saved.json", saved)
    assert other.page["scene"]["pinned"]["frames"] == desk.page["scene"]["pinned"]["frames"] and other.told == desk.told


def test_a_lesson_kept_without_its_large_table_asks_for_it():
    large = files.measurements(*"abcd", rows=200_000)
    desk = Desk("/svm?lab=margins")
    desk.upload("large.csv", large)
    desk.to_lab("edit-points", kind="add", at=[6, 8], target=1)
    desk.to_lab("add-page")
    kept = desk.download("lesson-to-keep")
    other = Desk()
    other.upload("lesson.json", kept)
    assert len(kept) < 5000 and "Upload it again" in alerts(other)
    other.upload("large.csv", large)
    assert other.told == desk.told


def test_the_blank_canvas_can_be_drawn_on():
    desk = Desk("/svm?lab=margins&data=blank")
    assert "add points" in alerts(desk) and len(desk.page["scene"]["brushes"]) == 2
    for target in (0, 1):
        desk.to_lab("edit-points", kind="add", at=[2 + 5 * target, 3], target=target)
    assert "2 of 2" in desk.told[0]
