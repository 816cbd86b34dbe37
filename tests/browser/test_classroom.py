"""Projector, pin, links, saved experiments, lessons, quiz, exports, language, phone and access."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from byhand.lab import saved
from byhand.lab.run import Setup
from byhand.lab.saved import Experiment
from byhand.pages import find, key_of

MARGINS = "/svm?lab=margins"
SECRET = "secret <b>x</b> $a$,width,kind\n" + "".join(
    f"{i % 7}.5,{i % 5 + 3 * (i % 2)},<i>k{i % 2}</i>\n" for i in range(30)
)


def download(visit, item, folder):
    with visit.page.expect_download() as started:
        visit.share(item)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_language_follows_the_browser_and_a_switch_loses_nothing(visitors):
    visit = visitors(locale="zh-CN")
    visit.open(MARGINS + "&C=5")
    visit.upload("mine.csv", SECRET.encode())
    visit.press("上一步")
    step, numbers = visit.step, re.findall(r"\d+\.\d+", visit.worked)
    with visit.repainting():
        visit.page.get_by_role("tab", name="EN").click()
    expect(visit.page.get_by_role("button", name="Previous step")).to_be_visible()
    assert (visit.step, re.findall(r"\d+\.\d+", visit.worked)) == (step, numbers)
    assert all(part in visit.page.url for part in ("data=upload", "C=2&", "lang=en"))


def test_projector_mode_keeps_pinned_controls_and_a_clicker_steps(visit):
    visit.open(MARGINS)
    caption, type_size = visit.page.locator(".bh-caption"), "text => parseFloat(getComputedStyle(text).fontSize)"
    size, step = caption.evaluate(type_size), visit.step
    with visit.repainting():
        visit.box("projector").check()
    assert caption.evaluate(type_size) > 1.25 * size
    expect(visit.page.locator(".bh-aside")).to_be_hidden()
    expect(visit.page.get_by_text("Related labs")).to_be_hidden()
    expect(visit.page.locator(".bh-bar [name=C]")).to_be_visible()
    for key, moved in (("PageDown", 1), ("PageUp", 0)):
        with visit.repainting():
            visit.page.keyboard.press(key)
        assert visit.step == step + moved


def test_pin_names_the_settings_that_differ(visit):
    visit.open(MARGINS + "&C=0.1")
    visit.press("Pin")
    with visit.repainting():
        visit.slider("C").press("End")
    pinned, live = visit.page.locator(".bh-versus b").all_inner_texts()
    assert "= 0.1" in pinned and "= 100" in live and "Standardise" not in pinned + live
    assert visit.page.locator(".bh-side").first.locator(".bh-graph svg").count() > 0


def test_copy_link_and_what_it_does_not_carry(visitors):
    visit = visitors(permissions=["clipboard-read"])
    visit.open(MARGINS + "&data=moons&C=10")
    visit.share("Copy link")
    assert visit.page.evaluate("navigator.clipboard.readText()") == visit.page.url
    assert all(part in visit.page.url for part in ("data=moons", "n=200", "C=10", "scale=1"))
    expect(visit.page.locator(".bh-menu")).not_to_contain_text("does not carry")
    visit.upload("mine.csv", SECRET.encode())
    visit.share("Copy link")
    expect(visit.page.locator(".bh-menu")).to_contain_text("does not carry")


def test_an_upload_stays_text_and_reaches_another_visitor_only_as_a_saved_experiment(visitors, tmp_path):
    visit, other = visitors(), visitors()
    visit.open(MARGINS + "&C=5")
    visit.upload("mine.csv", SECRET.encode())
    expect(visit.page.locator(".xtitle").first).to_have_text("secret <b>x</b> $a$")
    expect(visit.stage).to_contain_text("<i>k1</i>")
    with visit.repainting():
        visit.page.mouse.click(*visit.pixel(1, 3, 3.5))
    visit.press("Previous step")
    other.open(visit.page.url.removeprefix(visit.url))
    assert "links do not carry" in other.page.inner_text("body") and "k1" not in other.stage.inner_text()
    other.upload("saved.json", download(visit, "Save the experiment", tmp_path).read_bytes())
    assert (other.step, other.worked, other.page.url) == (visit.step, visit.worked, visit.page.url)
    assert "31" in other.page.locator(".bh-caption").inner_text()


def test_a_lesson_is_made_and_walked(visit, visitors):
    visit.open(MARGINS + "&C=5")
    visit.share("Add to my lesson")
    visit.settle()
    visit.go_to("Trees")
    visit.share("Add to my lesson")
    visit.settle()
    visit.page.keyboard.press("Escape")
    visit.unfold("My lesson")
    visit.page.get_by_placeholder("Your notes").first.fill("Watch *this*")
    visit.page.keyboard.press("Enter")
    visit.settle()
    with visit.page.expect_download() as started:
        visit.page.get_by_role("button", name="Download the lesson").click()
    student = visitors()
    student.open("/regression")
    student.upload("lesson.json", started.value.path().read_bytes())
    expect(student.page.locator(".bh-lesson")).to_contain_text("Watch *this*")
    student.page.wait_for_url("**/svm?*C=5&*")
    student.page.get_by_role("button", name="Next", exact=True).click()
    student.page.wait_for_url("**/trees?*")
    student.page.get_by_role("button", name="Previous", exact=True).click()
    student.page.wait_for_url("**/svm?*C=5&*")


def test_downloads_and_the_offline_page(visitors, tmp_path):
    visit = visitors()
    visit.open(MARGINS)
    visit.upload("mine.csv", SECRET.replace("secret", "</script>").encode())
    picture = Image.open(download(visit, "Picture as PNG", tmp_path))
    assert picture.width > 1500 and any(b - r > 120 for _, (r, g, b, _a) in picture.getcolors(1 << 24))
    assert "<i>k1</i>" in "".join(ElementTree.parse(download(visit, "Picture as SVG", tmp_path)).getroot().itertext())
    assert "Margin width" in download(visit, "Steps as CSV", tmp_path).read_text(encoding="utf-8-sig")
    expect(visit.page.locator(".bh-menu")).to_contain_text("contains the rows that the lab uses")
    offline = visitors(offline=True)
    offline.page.goto(download(visit, "Offline page", tmp_path).as_uri())
    offline.page.wait_for_selector("[data-step]")
    offline.page.get_by_role("button", name="Next step").click()
    visit.page.keyboard.press("Escape")
    visit.press("Next step")
    assert (offline.step, offline.worked) == (visit.step, visit.worked)
    expect(offline.page.locator(".xtitle").first).to_have_text("</script> <b>x</b> $a$")


@pytest.mark.parametrize(("width", "height"), [(360, 740), (810, 1080)], ids=["phone", "tablet"])
def test_an_upright_screen_holds_the_picture_the_controls_and_the_menus(visitors, width, height):
    visit = visitors(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
    visit.open("/svm?lab=kernels")
    visit.upload("mine.csv", SECRET.encode())
    step = visit.step
    with visit.repainting():
        visit.page.get_by_role("button", name="Next step").tap()
    assert visit.step == step + 1
    visit.enter("gamma", "2")
    for part in visit.page.locator(".bh-panel, .bh-worked, .bh-slider, .bh-upload").filter(visible=True).all():
        box = part.bounding_box()
        assert box["width"] > 100 and box["x"] >= 0 and box["x"] + box["width"] <= width
    visit.page.get_by_role("button", name="Share").tap()
    menu = visit.page.locator(".bh-menu").bounding_box()
    assert 0 <= menu["x"] <= width - menu["width"] and 0 <= menu["y"] <= height - menu["height"]
    for address in ("/svm", "/", "/data", "/compare"):
        visit.open(address)
        expect(visit.page.locator(".bh-upload")).to_be_visible()
        assert visit.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= width, address


LOWEST_CONTRAST = """() => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const luminance = (layers) => {
        for (const color of layers) { pen.fillStyle = color; pen.fillRect(0, 0, 1, 1); }
        const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => v / 255)
            .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
    return [...document.querySelectorAll(".stApp *")]
        .filter((node) => hasText(node) && node.checkVisibility({ opacityProperty: true }))
        .filter((node) => !node.closest(":disabled, [data-testid=stIconMaterial]")) // an icon is no text
        .map((node) => {
            const behind = [];
            const box = node.getBoundingClientRect();
            for (let at = node; at; at = at.parentElement) {
                const around = at.getBoundingClientRect(); // a slider's value stands clear of its thumb
                const covers = around.height > 40 || (around.top < box.bottom - 3 && around.bottom > box.top + 3);
                if (covers) behind.unshift(getComputedStyle(at).backgroundColor);
            }
            const ink = getComputedStyle(node)[node instanceof SVGElement ? "fill" : "color"];
            const pair = [luminance(["#fff", ...behind]), luminance([ink])];
            return [(Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05), node.textContent];
        })
        .sort((a, b) => a[0] - b[0])[0];
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_contrast_summaries_and_keyboard(visitors, scheme):
    visit = visitors(color_scheme=scheme)
    visit.open(MARGINS + "&C=wrong")
    assert visit.stage.get_attribute("data-theme") == scheme
    ratio, text = visit.page.evaluate(LOWEST_CONTRAST)
    assert ratio >= 4.5, text
    caption = visit.caption
    assert all(caption in body.get_attribute("aria-label") for body in visit.page.locator(".bh-body").all())
    with visit.repainting():
        visit.page.locator(".bh-presets button").first.press("Enter")
    ratio, text = visit.page.evaluate(LOWEST_CONTRAST)
    assert ratio >= 4.5, text
    with visit.repainting():
        visit.page.locator(".bh-action").first.press("Enter")
    expect(visit.page.get_by_role("button", name="Undo")).to_be_enabled()


def test_a_clicker_runs_through_each_pages_steps_and_on_to_the_next_page(visit):
    pages = [
        ("regression/fit", {"mode": "guess"}, 1),
        ("svm/kernels", {"mode": "grid"}, None),  # one still picture
        ("svm/dual", {"mode": "derive"}, 1),
    ]
    experiments = [Experiment(Setup(find(key)[1], values), step) for key, values, step in pages]
    visit.open("/svm")
    visit.upload("lesson.json", saved.dumps(saved.Lesson("Three pages", experiments), key_of))

    def click(key, lab, step):
        visit.page.keyboard.press(key)
        visit.page.wait_for_selector(f'[data-lab="{lab}"][data-step="{step}"]')
        visit.settle()

    visit.page.wait_for_selector('[data-lab="fit"][data-step="1"]')
    click("PageDown", "fit", 2)
    click("ArrowRight", "fit", 2)  # the arrows keep to the page
    click("PageDown", "kernels", 0)
    click("PageDown", "dual", 1)
    click("PageDown", "dual", 2)
    click("PageUp", "dual", 1)
    click("PageUp", "kernels", 0)
    click("PageUp", "fit", 2)
