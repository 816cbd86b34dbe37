"""A lesson as one file of slides, and as a folder."""

import re
import sys

from playwright.sync_api import expect

from byhand.guide.questions import questions_by_topic
from byhand.lab import saved
from byhand.lab.run import Setup
from byhand.pages import find
from byhand.stage import export, site
from tests import driver

TABLE = "pupil,</script><b>x</b>,width,kind\n" + "".join(
    f"Pupil{i}Z,{i % 7}.5,{i % 5 + 3 * (i % 2)},<i>k{i % 2}</i>\n" for i in range(30)
)
NOTES = ["Watch <b>this</b> & *that* </script>", "Second page", "Third page"]


def on_page(visit, number, lab, step):
    visit.page.wait_for_selector(f'[data-page="{number}"][data-lab="{lab}"][data-step="{step}"]')


def test_a_three_page_lesson_with_an_upload_plays_from_its_file_with_no_network(visit, visitors, tmp_path):
    shown = []

    def add():
        shown.append((visit.stage.get_attribute("data-lab"), visit.step, visit.caption))
        visit.share("Add to my lesson")
        visit.page.keyboard.press("Escape")
        visit.settle()

    visit.open("/svm?lab=margins&C=0.1")
    visit.upload("mine.csv", TABLE.encode())
    visit.press("Last step")
    add()
    visit.follow("/trees?lab=grow")
    visit.press("First step")
    add()
    visit.follow("/clustering?lab=kmeans")
    visit.press("Pin")
    add()
    visit.unfold("My lesson")
    for place, notes in enumerate(NOTES):
        visit.page.get_by_placeholder("Your notes").nth(place).fill(notes)
    file = tmp_path / "slides.html"
    file.write_bytes(visit.download(visit.page.get_by_role("button", name="Download as slides").click))

    room, asked = visitors(offline=True), []
    page = room.page
    page.on("request", lambda request: asked.append(request.url))
    page.goto(file.as_uri())
    page.wait_for_selector('[data-sheets="3"]')
    on_page(room, 1, *shown[0][:2])
    expect(page.locator(".bh-said-aloud")).to_have_text(NOTES[0])
    expect(page.locator(".xtitle").first).to_have_text("</script><b>x</b>")
    about = page.locator(".bh-about-slide")
    expect(about).to_contain_text("cannot refit")
    expect(about).to_contain_text("“mine.csv”: 30 of its 30 rows, in the columns </script><b>x</b>, width, kind.")
    assert room.caption == shown[0][2]
    assert page.locator(".bh-caption").evaluate("text => parseFloat(getComputedStyle(text).fontSize)") > 19
    assert page.evaluate("document.documentElement.scrollHeight") == driver.SCREEN["height"]

    lab, first, caption = shown[1]
    page.keyboard.press("PageDown")
    on_page(room, 2, lab, first)
    assert room.caption == caption
    page.keyboard.press("PageDown")
    on_page(room, 2, lab, first + 1)
    page.get_by_role("button", name="Last step").click()
    page.locator(".bh-worked [data-at]").first.click()
    expect(page.locator(".bh-trail[data-opened]")).to_be_visible()
    page.keyboard.press("PageDown")
    on_page(room, 3, *shown[2][:2])
    assert room.caption == shown[2][2]
    for side in (page.locator(".bh-side").nth(i) for i in range(2)):  # the pinned picture and the page's own
        side.locator(".bh-worked [data-at]").first.click()
        expect(side.locator(".bh-trail")).to_be_visible()
        expect(side.locator(".bh-trail")).not_to_contain_text("This copy stops here")
        page.keyboard.press("Escape")
    page.get_by_role("button", name="First step").click()
    page.keyboard.press("PageUp")
    page.wait_for_selector(f'[data-page="2"][data-lab="{lab}"]')
    assert room.step == first + int(room.stage.get_attribute("data-steps")) - 1

    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 3
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    for sheet, notes, (_lab, _step, caption) in zip(page.locator(".bh-leaf").all(), NOTES, shown, strict=True):
        assert notes in sheet.text_content() and caption in sheet.text_content()
        assert sheet.locator(".bh-body img").count() and sheet.locator(".bh-graph svg").count()
    assert page.locator(".bh-leaf .bh-worked math").count()
    assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [file.as_uri()]


def test_the_folder_works_as_files_and_under_a_path_on_a_phone(browser, tmp_path):
    question = questions_by_topic()["regression"][0]
    pages = [saved.Experiment(Setup(find("svm/dual")[1], {"mode": "derive"}), 1, notes={"en": "One", "zh": "一"})] * 2
    export.write(
        tmp_path / "my course", site.parts_of({"svm": saved.Lesson("Twice", pages)}, {"regression": [question]})
    )
    port = driver.free_port()
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    command = [sys.executable, "-m", "http.server", str(port), "--bind", "127.0.0.1"]
    with driver.serving(command, port, cwd=tmp_path):
        visit = driver.Visit(browser, f"http://127.0.0.1:{port}/my%20course/", **phone)
        page, asked = visit.page, []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(visit.url)
        page.get_by_text("Questions and answers").tap()
        page.get_by_role("link", name=question.asks).tap()
        expect(page.locator(".bh-follow-up")).to_contain_text(question.follow_up)
        page.locator(".bh-sight").first.tap()
        page.wait_for_selector("[data-step]")
        step = visit.step
        page.get_by_role("button", name="Previous step").tap()
        expect(visit.stage).to_have_attribute("data-step", str(step - 1))
        expect(page.locator(".bh-said-aloud")).to_have_text(question.see[0].notice)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert [url for url in asked if not url.startswith((visit.url, "data:", "blob:"))] == []

    page.goto((tmp_path / "my course" / "index.html").as_uri())
    page.get_by_role("link", name="中文").tap()
    page.get_by_role("link", name="Twice").tap()
    on_page(visit, 1, "dual", 1)
    expect(page.locator(".bh-said-aloud")).to_have_text("一")
    page.locator("nav button").last.tap()
    page.get_by_role("link", name="EN", exact=True).tap()
    expect(page.locator(".bh-said-aloud")).to_have_text("One")
    on_page(visit, 2, "dual", 1)
    page.goto((tmp_path / "my course" / "zh" / "lessons" / "svm.html").as_uri())
    (tmp_path / "my course" / "zh" / "lessons" / "svm.1.js").unlink()
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("没有加载")
    page.keyboard.press("PageDown")
    on_page(visit, 2, "dual", 1)
    visit.context.close()
    assert visit.errors == []
